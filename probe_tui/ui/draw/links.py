"""A task's links as the screens show them: which an edit broke, and a list of them with their scores."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len

from probe_tui.core.example import Span
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import Task
from probe_tui.core.tasks.links import UNSCORED
from probe_tui.core.variant import Variant
from probe_tui.ui.draw.cells import Cell, Row, clip, clip_middle, signed, spread, width_of

Standing = Literal["broken", "lost", "picked", "wrong", "lacking", "right"]
"""An edit brought a broken link, in place of a lost one. The original had a wrong or a lacking one too."""


class ArcStyle(NamedTuple):
    """How the links of one standing are drawn. A mistake differs by its lead, and not only by its tone."""

    lead: str
    tone: str
    strokes: str = "─│╭╮╰├┤▼"


_DASHED = "╌╎╭╮╰├┤▽"
STYLES: dict[Standing, ArcStyle] = {
    "broken": ArcStyle("✘ now ", "bad", "━┃┏┓┗┣┫▼"),
    "lost": ArcStyle("was ", "good", _DASHED),
    "picked": ArcStyle("", "key"),
    "wrong": ArcStyle("≠ ", "warning"),
    "lacking": ArcStyle("missing ", "warning", _DASHED),
    "right": ArcStyle("", "calm"),
}
"""In the order in which links get the room that there is."""


class ShownLink(NamedTuple):
    source: Span
    target: Span
    name: str
    standing: Standing

    @property
    def is_by_edit(self) -> bool:
        return self.standing in ("broken", "lost")


def is_wrong_arrow(cell: Cell) -> bool:
    return "▽" in cell.text or ("▼" in cell.text and cell.tone in ("bad", "warning"))


def is_about(prediction: Prediction, variant: Variant) -> bool:
    """Whether the prediction's excerpts are of this text. A preview lags behind the typing."""
    text = next(reversed(variant.fields.values()))
    return all(text[each.start : each.end] == each.text for each in prediction.excerpts)


def shown_links(
    task: Task, variant: Variant, original: Prediction, now: Prediction, word: tuple[int, int] | None = None
) -> list[ShownLink]:
    """The links, the most telling first. `word` is where the selected word lies now."""
    if now.unanswered or not is_about(now, variant) or not (arcs := task.arcs(variant, original, now)):
        return []
    unedited = Variant(variant.example)
    earlier = arcs if not variant.edits else []
    if variant.edits and not original.unanswered and is_about(original, unedited):
        earlier = task.arcs(unedited, original, original)
    old = {
        (variant.follow(arc.source), variant.follow(arc.target), arc.name, arc.state)
        for arc in earlier
        if arc.state != "right"
    }

    def is_picked(*ends: Span) -> bool:
        return word is not None and any(end.start < word[1] and word[0] < end.end for end in ends)

    links = []
    for arc in arcs:
        source, target = (Span(end.field, end.start, end.end) for end in (arc.source, arc.target))
        is_old = (source, target, arc.name, arc.state) in old
        standing: Standing = "picked" if is_picked(source, target) else "right"
        if arc.state == "wrong":
            standing = "wrong" if is_old else "broken"
        elif arc.state == "missing":
            standing = "lacking" if is_old else "lost"
        links.append(ShownLink(source, target, arc.name, standing))

    def urgency(link: ShownLink) -> tuple[bool, bool, bool, int]:
        is_its_own = is_picked(link.source, link.target)
        return not link.is_by_edit, not is_its_own, link.standing == "right", link.target.start

    return sorted(links, key=urgency)


def link_rows(
    task: Task, variant: Variant, now: Prediction, links: Sequence[ShownLink], width: int, height: int
) -> list[Row]:
    """A line for each link, with its logit if the model gives one. Then come those that it passed over."""
    scores = task.scores(now) if now.links else []
    is_scored = any(score.logit != UNSCORED for score in scores)
    logits = {score.name: score.logit for score in reversed(scores) if is_scored}
    text = variant.text
    listed = [
        (task.in_words(text[a.source.start : a.source.end], a.name, text[a.target.start : a.target.end]), a)
        for a in links
    ]

    def row(lead: str, tone: str, words: str, is_strong: bool) -> Row:
        logit = [Cell(signed(logits[words]), "dim")] if words in logits else []
        if len(lead) + cell_len(words) + width_of(logit) >= width:  # the words matter more
            logit = []
        name = clip_middle(words, width - len(lead))
        cells = [Cell(lead, tone), Cell(name, "strong" if is_strong else "plain")]
        return spread(cells, logit, width) if logit else cells

    rows = []
    for words, link in listed:
        style = STYLES[link.standing]
        rows.append(row(style.lead or "▸ ", style.tone, words, link.is_by_edit or link.standing == "picked"))
    named = {words for words, _ in listed}
    rows += (row("▸ " if s.is_chosen else "  ", "dim", s.name, False) for s in scores if s.name not in named)
    if len(rows) > height > 3:
        rows[height - 1 :] = [[Cell(f"  and {len(rows) - height + 1:,} more", "dim", "classes")]]
    return rows or [[Cell(clip(task.answer(now), width), "dim")]]
