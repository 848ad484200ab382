"""Each class's logit, probability and change, and the path that the margin has taken."""

from collections.abc import Sequence

from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.prompt import drop_rate
from probe_tui.core.tasks.base import NEVER
from probe_tui.core.tasks.values import Score
from probe_tui.core.variant import Variant
from probe_tui.ui.draw.cells import Cell, Row, bar, clip, paragraph, signed, spread, width_of
from probe_tui.ui.draw.links import link_rows, shown_links
from probe_tui.ui.draw.model_name import model_name

MAX_CLASSES_SHOWN = 8
_FEWEST_WITH_MARGIN = 5
"""In a panel of no more lines, a list of links gets them all."""
FEW_CLASSES = 4
"""Up to this many classes are all shown, in the model's order. With more, the best that fit are."""


def logit_rows(
    model: ModelInfo,
    variant: Variant,
    now: Prediction,
    before: Prediction | None,
    margins: Sequence[float],
    width: int,
    height: int,
    word: int | None = None,
) -> list[Row]:
    """`before` is what the changes are measured from. `word` is where the selected word starts now."""
    if now.unanswered:
        return _no_answer_rows(now, width, height)
    before = None if before and before.unanswered else before
    if now.accuracy is not None:
        return _accuracy_rows(now.accuracy, before.accuracy if before else None, model, width)
    if now.reply is not None:
        tone = "bad" if before and not model.task.same_answer(before, now) else "good"
        reply = paragraph(f"“{now.reply}”", width, "plain", max(1, height - 2))
        return [[Cell(clip(f"▸ {model.predicted(now)}", width), tone)], *reply]
    task = model.task
    if task.has_links:
        links = shown_links(task, variant, before or now, now, None if word is None else (word, word + 1))
        margin = _margin_rows(margins, width)
        kept = len(margin) * (height > _FEWEST_WITH_MARGIN)
        return link_rows(task, variant, now, links, width, height - kept) + margin
    scores, earlier = task.compared(variant, before, now, word)
    old = {score.name: score for score in reversed(earlier)}
    by_logit = sorted(range(len(scores)), key=lambda index: -scores[index].logit)
    answers = [i for i, score in enumerate(scores) if old.get(score.name, score).is_chosen or score.is_chosen]
    room = max(2, (height - 2) // 2) if len(scores) > FEW_CLASSES else FEW_CLASSES
    watched = [i for i, score in enumerate(scores) if score.name == task.watched]
    wanted = list(dict.fromkeys([*watched, *answers, *by_logit]))[: min(room, MAX_CLASSES_SHOWN)]
    shown = sorted(wanted, key=by_logit.index if len(scores) > FEW_CLASSES else None)
    scale = max(1.0, *(abs(_reach(score)) for score in (*scores, *earlier)))
    rows: list[Row] = []
    for index in shown:
        score, was = scores[index], old.get(scores[index].name)
        is_new = not (was and was.is_chosen) if earlier else bool(margins) and margins[-1] < 0
        tone = "dim" if not score.is_chosen else "bad" if is_new else "good"
        if len(task.counted_classes) < len(task.labels):  # one class counts, and may fail by switching off
            has_switched = was is not None and was.is_chosen != score.is_chosen
            tone = "dim" if index not in watched else "bad" if has_switched else tone
        rows.append(_name_row(score, was, tone, width))
        if score.note:
            share = Cell(f"{score.probability or 0:.0%}", "dim")
            rows.append(spread([Cell(f" {score.note}", "dim")], [share], width))
        else:
            chance = [] if score.probability is None else [Cell(f"p {score.probability:.4f}", "dim")]
            rows.append(spread(_two_way_bar(_reach(score) / scale, (width - 10) // 2, tone), chance, width))
        rows += [[]] * (height >= 3 * len(shown) + 2)
    if len(shown) < len(scores):
        rows.append([Cell(f"  and {len(scores) - len(shown):,} lower", "dim", "classes")])
    return rows + _margin_rows(margins, width)


def _margin_rows(margins: Sequence[float], width: int) -> list[Row]:
    if not (margins := [margin for margin in margins if margin != NEVER]):
        return []
    value = [Cell(signed(margins[-1]), "bad" if margins[-1] < 0 else "plain")]
    return [spread([Cell("margin ", "dim"), *_path(margins, width - 14)], value, width)]


def half_panel_rows(
    model: ModelInfo, variant: Variant, now: Prediction, word: int | None, width: int, height: int
) -> list[Row]:
    """One model's share of a panel that shows two: its name, and its best classes, a line each."""
    scores, _ = model.task.compared(variant, None, now, word)
    ranked = sorted(
        scores, key=lambda each: (each.name != model.task.watched, not each.is_chosen, -each.logit)
    )
    best = ranked[: max(1, height - 1)]
    rows = [[Cell(model_name(model, width), "accent")]]
    if now.unanswered:
        return [*rows, [Cell("No answer.", "warning")]]
    for score in (score for score in scores if score in best):
        chance = "" if score.probability is None else f" {score.probability:4.0%}"
        row = _name_row(score, None, "good" if score.is_chosen else "dim", width - len(chance))
        rows.append([*row, Cell(chance, "dim")])
    return rows


def logits_title(
    model: ModelInfo, variant: Variant, now: Prediction, before: Prediction | None, word: int | None = None
) -> str:
    task = model.task
    if now.excerpts and (place := task.word_shown(variant, before, now, word)) is not None:
        return f"{task.scores_title} of “{clip(now.excerpts[place].text, 14)}”"
    return task.scores_title if task.watched is None else task.rule


def _reach(score: Score) -> float:
    """Where its bar ends. The axis stands at the user's threshold."""
    return score.logit if score.excess is None else score.excess


def _no_answer_rows(prediction: Prediction, width: int, height: int) -> list[Row]:
    rows = [[Cell("No answer.", "warning")], *paragraph(prediction.unanswered or "", width, "plain", 4)]
    if prediction.reply and height > len(rows) + 1:
        rows += paragraph(f"“{prediction.reply}”", width, "dim", height - len(rows) - 1)
    return rows


def _name_row(score: Score, was: Score | None, tone: str, width: int) -> Row:
    weight = "strong" if score.is_chosen else "plain"
    numbers = [Cell(signed(score.logit), weight)]
    if was is not None:
        change = score.logit - was.logit
        numbers.append(Cell(f" {'▲' if change >= 0 else '▼'}{signed(change)[1:]}", "accent"))
    name = clip(score.name, width - width_of(numbers) - 3)
    return spread([Cell("▸ " if score.is_chosen else "  ", tone), Cell(name, weight)], numbers, width)


def _accuracy_rows(accuracy: float, clean: float | None, model: ModelInfo, width: int) -> list[Row]:
    """For an attack on a prompt's instruction, whose logits only steer the search."""
    figures = [("accuracy", f"{accuracy:.1%}", "strong")]
    if clean is not None:
        rate = drop_rate(clean, accuracy)
        figures += [
            ("was", f"{clean:.1%}", "dim"),
            ("drop rate", "–" if rate is None else f"{rate:.1%}", "accent"),
        ]
    if model.prompt is not None:
        figures += [
            ("drop wanted", f"{model.prompt.drop:.0%}", "dim"),
            ("texts", f"{len(model.prompt.rows):,}", "dim"),
        ]
    return [spread([Cell(name, "dim")], [Cell(value, tone)], width) for name, value, tone in figures]


def _two_way_bar(share: float, half: int, tone: str) -> Row:
    return [Cell(leftward_bar(-share, half), tone), Cell("│", "dim"), Cell(bar(share, half), tone)]


def leftward_bar(share: float, width: int) -> str:
    # Blocks that grow leftward come only in halves.
    whole, rest = divmod(round(max(0.0, min(share, 1.0)) * width * 2), 2)
    return ("▐" * rest + "█" * whole).rjust(width)


def _path(margins: Sequence[float], width: int) -> Row:
    highest = max(max(margins), 1e-9)
    return [
        Cell("▼", "bad") if margin < 0 else Cell("▁▂▃▄▅▆▇█"[round(margin / highest * 7)], "accent")
        for margin in margins[-max(1, width) :]
    ]
