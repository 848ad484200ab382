"""Each class's logit, probability and change, and the path that the margin has taken."""

from collections.abc import Sequence

from probe_tui.core.prediction import ModelInfo, Prediction
from probe_tui.core.prompt import drop_rate
from probe_tui.ui.draw.cells import Cell, Row, bar, clip, paragraph, signed, spread, width_of

MAX_CLASSES_SHOWN = 8


def logit_rows(
    model: ModelInfo,
    now: Prediction,
    before: Prediction | None,
    margins: Sequence[float],
    width: int,
    height: int,
) -> list[Row]:
    """`before` is what the changes are measured from."""
    if now.accuracy is not None:
        return _accuracy_rows(now.accuracy, before.accuracy if before else None, model, width)
    if now.reply is not None:
        tone = "bad" if before and before.top != now.top else "good"
        said = paragraph(f"“{now.reply}”", width, "plain", max(1, height - 2))
        return [[Cell(clip(f"▸ {model.predicted(now)}", width), tone)], *said]
    by_logit = sorted(range(len(now.logits)), key=lambda index: -now.logits[index])
    shown = sorted({*by_logit[:MAX_CLASSES_SHOWN], *([before.top] if before else [])})
    scale = max(1.0, *map(abs, now.logits), *map(abs, before.logits if before else ()))
    roomy = height >= 3 * len(shown) + 2
    rows: list[Row] = []
    for index in shown:
        logit, top = now.logits[index], index == model.decide(now)
        tone = "dim" if not top else "bad" if before and model.decide(before) != index else "good"
        numbers = [Cell(signed(logit), "strong" if top else "plain")]
        if before is not None:
            change = logit - before.logits[index]
            numbers.append(Cell(f" {'▲' if change >= 0 else '▼'}{signed(change)[1:]}", "accent"))
        name = clip(model.labels[index], width - width_of(numbers) - 3)
        rows.append(
            spread(
                [Cell("▸ " if top else "  ", tone), Cell(name, "strong" if top else "plain")], numbers, width
            )
        )
        probability = [Cell(f"p {now.probabilities[index]:.4f}", "dim")]
        rows.append(spread(_two_way_bar(logit / scale, (width - 10) // 2, tone), probability, width))
        rows += [[]] * roomy
    if len(shown) < len(now.logits):
        rows.append([Cell(f"  and {len(now.logits) - len(shown):,} lower classes", "dim")])
    if margins:
        value = [Cell(signed(margins[-1]), "bad" if margins[-1] < 0 else "plain")]
        rows.append(spread([Cell("margin ", "dim"), *_path(margins, width - 14)], value, width))
    return rows


def _accuracy_rows(accuracy: float, clean: float | None, model: ModelInfo, width: int) -> list[Row]:
    """An instruction's logits only steer the search."""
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
    # Blocks that grow leftward come only in halves.
    whole, rest = divmod(round(max(0.0, -share) * half * 2), 2)
    left = ("▐" * rest + "█" * whole).rjust(half)
    return [Cell(left, tone), Cell("│", "dim"), Cell(bar(share, half), tone)]


def _path(margins: Sequence[float], width: int) -> Row:
    highest = max(max(margins), 1e-9)
    return [
        Cell("▼", "bad") if margin < 0 else Cell("▁▂▃▄▅▆▇█"[round(margin / highest * 7)], "accent")
        for margin in margins[-max(1, width) :]
    ]
