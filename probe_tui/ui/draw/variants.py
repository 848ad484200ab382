"""Rows of the Generate screen: the original, each variant, and the prompt that wrote it."""

from collections.abc import Sequence

from rich.cells import cell_len

from probe_tui.core.chat import Chat
from probe_tui.core.example import Example, Span
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import Task
from probe_tui.core.variant import Variant
from probe_tui.reports.parts import ReportPart, marked
from probe_tui.session.batches import Batch, GeneratedVariant
from probe_tui.session.wording import dropped_words, judged_words
from probe_tui.ui.draw.cells import Cell, Row, clip, fit, hanging, last_cells, paragraph, width_of
from probe_tui.ui.draw.review import shortened
from probe_tui.ui.draw.sentence import MAX_CHARACTERS_SHOWN, wrap_cells
from probe_tui.ui.draw.status import VERDICT_MARKS, VERDICT_TONES
from probe_tui.util.visible import visible

_DECISIONS = {"valid": Cell("✓ accepted", "good"), "invalid": Cell("✗ rejected", "dim")}
_LEAD_IN = 16
"""Characters kept before the first change, where a line has to skip ahead to it."""
_CLASS_WIDTH = 9
_WHOLLY_NEW = ("novel", "new")
_CARET = Cell("▌", "accent")
DROPPED = "dropped"
"""What a click on the count of dropped texts means."""


def original_rows(example: Example, span: Span | None, width: int, aimed: Sequence[Span] = ()) -> list[Row]:
    """A click's target is the word's place. The picked span stands in brackets."""
    text, reached, cells = example.text[:MAX_CHARACTERS_SHOWN], 0, []
    for place, slot in enumerate(slot for slot in Variant(example).slots if slot.end <= len(text)):
        is_picked = span is not None and span.overlaps(slot.span)
        within = is_picked and span is not None and span.start < slot.start
        cells.append(Cell(text[reached : slot.start], "picked" if within else "plain"))
        tone = "picked" if is_picked else "dim" if example.is_locked(slot.span) else "plain"
        tone = "heat3" if tone == "plain" and any(map(slot.span.overlaps, aimed)) else tone
        opens, closes = is_picked and not within, span is not None and slot.start < span.end <= slot.end
        cells.append(Cell("⟦" * opens + slot.text + "⟧" * closes, tone, place))
        reached = slot.end
    context = (f"{name}: {each}" for name, each in example.context.items())
    rows = [row for line in context for row in paragraph(line, width, most_lines=2)]
    return rows + hanging(Cell("  "), wrap_cells([*cells, Cell(text[reached:])], width - 2))


def chosen_rows(batch: Batch, draft: GeneratedVariant, width: int) -> list[Row]:
    if draft.is_unfinished:
        words = [cell._replace(text=cell.text[:MAX_CHARACTERS_SHOWN]) for cell in _growing(batch, draft)]
        words[0] = words[0]._replace(text=_lead_in(draft, 2 * width))
    elif draft.scored is None:
        words = [Cell(draft.reply[:MAX_CHARACTERS_SHOWN], "dim")]
    elif draft.scored.intent in _WHOLLY_NEW:
        words = [Cell(batch.variant(draft).text[:MAX_CHARACTERS_SHOWN], "accent")]
    else:
        words = [shortened(part) for part in _marked(batch.variant(draft))]
    return hanging(Cell("→ ", "dim"), wrap_cells(words, width - 2))


def _marked(variant: Variant) -> list[ReportPart]:
    """The space before added words counts as kept, so that it is not underlined."""
    parts: list[ReportPart] = []
    for part in marked(variant, "added"):
        if part.change == "added" and part.text.startswith(" ") and part.text.strip() and parts:
            parts[-1], part = parts[-1]._replace(text=f"{parts[-1].text} "), part._replace(text=part.text[1:])
        parts.append(part)
    return parts


def _growing(batch: Batch, draft: GeneratedVariant) -> Row:
    """The reply so far, in its place in the sentence."""
    caret = [_CARET] * (batch.end is None)
    if draft.around is None:
        return [Cell(""), Cell(draft.reply), *caret]
    return [Cell(draft.around.before), Cell(draft.reply, "added"), *caret, Cell(draft.around.after)]


def _lead_in(draft: GeneratedVariant, most: int) -> str:
    before = draft.around.before if draft.around else ""
    return before if len(before) <= most else f"…{before[-most:]}"


def account_rows(batch: Batch, draft: GeneratedVariant, width: int) -> list[Row]:
    """What the model made of the variant, and what the judge did."""
    if draft.scored is None:
        return paragraph(f"Dropped: it {draft.dropped}.", width, "warning", 2) if draft.dropped else []
    predicted, label, intent = batch.predicted(draft), batch.label_of(draft), draft.scored.intent
    if intent == "novel" and draft.review.label is None:
        confidence = batch.confidence(draft)
        sure = "" if confidence is None else f", {confidence:.0%} sure"
        account = f"Written as “{label}”; read as {predicted}{sure}."
    elif batch.is_of_questions:
        account = f"{'Model-labelled' if batch.is_model_labelled(draft) else 'The answer is'} “{label}”"
        account += f", but the model says “{predicted}”." if batch.fools(draft) else ", as the model says."
    elif batch.is_model_labelled(draft):
        account = f"Model-labelled {label}{f', but read as {predicted}' * batch.fools(draft)}."
    elif not batch.model.task.has_classes:
        was, now = batch.model.task.contrast(batch.variant(draft), batch.before, draft.scored.prediction)
        account = f"Read as {now}, but meant as {was}." if batch.fools(draft) else f"Read as {now}."
    elif batch.is_read_as(draft, label):
        account = f"{'Stays' if label == batch.label else 'Now'} {label}, as it should."
    else:
        verb = "Stays" if batch.is_read_as(draft, batch.label) else "Read as"
        account = f"{verb} {predicted}, but meant as {label}."
    is_best = batch.end is not None and batch.end.best == draft.number and not draft.scored.by_hand
    account += " The ensemble's choice." * is_best + " Reworded by hand." * draft.scored.by_hand
    rows = paragraph(account, width, "bad" if _variant_mark(batch, draft).tone == "bad" else "plain", 2)
    if draft.appraisal is None or (batch.is_of_questions and draft.appraisal.validity.verdict == "valid"):
        return rows  # of a question the judge reads only the grammar, so "valid" would promise too much
    validity = draft.appraisal.validity
    verdict = f"{'' if draft.is_kept else 'Dropped. '}{judged_words(validity)}."
    return rows + paragraph(verdict, width, "good" if validity.verdict == "valid" else "warning", 2)


def _variant_mark(batch: Batch, draft: GeneratedVariant) -> Cell:
    """The sign before a variant. As on the Probe screen, a person's verdict outranks the judge's."""
    if not batch.fools(draft):
        return Cell("·", "dim")
    if draft.review.verdict == "valid" and not draft.review.scripted:
        return Cell("★", "bad")
    judged = draft.appraisal.validity.verdict if draft.appraisal else ""
    return VERDICT_MARKS.get(draft.review.verdict or judged, Cell("◌", "warning"))


def variant_row(batch: Batch, draft: GeneratedVariant, width: int) -> Row:
    if draft.scored is None:
        if draft.dropped:
            reason = f"  {clip(draft.dropped, width // 2)}"
            return [Cell("– ", "dim"), Cell(fit(draft.reply, width - 2 - cell_len(reason)) + reason, "dim")]
        if batch.end is not None:
            return [Cell("■ " + fit(draft.reply or "not written", width - 2), "dim")]
        if draft.around is None:
            return [Cell("◐ ", "accent"), Cell(last_cells(draft.reply, width - 3)), _CARET]
        return [
            Cell("◐ ", "accent"),
            *_round_cell(batch, draft),
            *_on_one_line(_growing(batch, draft), width - 4),
        ]
    verdict = draft.appraisal.validity.verdict if draft.appraisal else ""
    by_judge = Cell(verdict, VERDICT_TONES.get(verdict, "dim"))
    unreviewed = Cell("by model", "dim") if batch.is_model_labelled(draft) else by_judge
    unreviewed = unreviewed if draft.is_kept else Cell("dropped", "dim")
    standing = _DECISIONS.get(draft.review.verdict or "", unreviewed)
    sign = _variant_mark(batch, draft)
    right = [
        *_answer_cells(batch.model.task, draft.scored.prediction, "warning" if batch.fools(draft) else "dim"),
        Cell(fit(standing.text, 10), standing.tone),
    ]
    note_width = min(11, max((cell_len(each.note.partition(",")[0]) for each in batch.kept), default=0))
    note = [Cell(f"{fit(draft.note.partition(',')[0], note_width)} ", "calm")] if note_width else []
    note = _round_cell(batch, draft) or note
    return [sign, Cell(" "), *note, *_one_line(batch, draft, width - 2 - width_of(note + right)), *right]


def _round_cell(batch: Batch, draft: GeneratedVariant) -> Row:
    return [Cell(f"{draft.round} ", "calm")] * batch.has_rounds


def dropped_row(batch: Batch, width: int, hint: str) -> Row:
    """One line for all the dropped texts, with their commonest reasons."""
    hint = f"  {hint}" * bool(hint)
    words = f"– {len(batch.dropped):,} dropped: {dropped_words(each.dropped or '' for each in batch.dropped)}"
    return [Cell(fit(words, width - cell_len(hint)), "dim", DROPPED), Cell(hint, "key", DROPPED)]


def _answer_cells(task: Task, prediction: Prediction, tone: str) -> Row:
    """A class with its own probability. Where it may be a class that is not given, ▸ marks one that is."""
    if task.has_classes and not task.picks_one and task.watched is None:  # every class counts
        return [Cell(f" {fit(task.answer(prediction), 2 * _CLASS_WIDTH)} ", tone)]
    if (score := task.deciding_score(prediction)) is None:
        return [Cell(f" {fit(task.counted_answer(prediction), _CLASS_WIDTH)} ", tone)]
    needs_mark = task.watched is not None or not score.is_chosen or score.excess is not None
    name = ("▸ " if score.is_chosen else "  ") * needs_mark + score.name
    return [Cell(f" {fit(name, _CLASS_WIDTH - 1)} ", tone), Cell(f"{score.probability:.2f} ", "dim")]


def _one_line(batch: Batch, draft: GeneratedVariant, width: int) -> Row:
    variant = batch.variant(draft)
    if draft.scored is None or draft.scored.intent in _WHOLLY_NEW or not variant.edits:
        return [Cell(fit(variant.text, width))]
    return changes_on_one_line(variant, width)


def changes_on_one_line(variant: Variant, width: int) -> Row:
    parts = _marked(variant)
    return _on_one_line(
        [Cell(part.text, "plain" if part.change == "kept" else "added") for part in parts], width
    )


def _on_one_line(cells: Row, width: int) -> Row:
    """If the text is too long, its start gives way to the first change."""
    length = sum(len(cell.text) for cell in cells)
    if length > width and cells[0].tone == "plain" and len(cells[0].text) > width // 2:
        keep = max(_LEAD_IN, width - length + len(cells[0].text) - 1)
        piece, _, words = cells[0].text[-keep:].partition(" ")
        cells = [Cell(f"…{words or piece}"), *cells[1:]]
    row: Row = []
    for cell in cells:
        text, room = visible(cell.text[: 4 * width]), width - width_of(row)
        row.append(cell._replace(text=text if cell_len(text) <= room else fit(text, room)))
    return [*row, Cell(" " * (width - width_of(row)))]


def prompt_rows(chats: list[Chat], width: int) -> list[Row]:
    rows: list[Row] = []
    for chat in chats:
        for turn in chat:
            tone = "plain" if turn is chat[-1] else "dim"
            lines = turn.content[:MAX_CHARACTERS_SHOWN].split("\n")
            wrapped = (row for line in lines for row in paragraph(line, width - 10, tone))
            rows += hanging(Cell(fit(turn.role, 10), "calm"), wrapped)
    return rows
