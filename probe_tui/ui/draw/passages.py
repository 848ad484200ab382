"""A passage, with the right answer to a written question and the model's answer marked in it."""

from probe_tui.core.example import Example
from probe_tui.core.passages import passage_of
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import Task
from probe_tui.core.variant import Variant
from probe_tui.ui.draw.cells import Cell, Row, paragraph
from probe_tui.ui.draw.sentence import MAX_CHARACTERS_SHOWN, wrap_cells

_BRACKETS = {"good": "⟦⟧", "bad": "⟨⟩"}
LEGEND = "⟦right answer⟧ ⟨the model's⟩"


def passage_rows(
    question: Example, task: Task, prediction: Prediction | None, width: int, most_lines: int | None = None
) -> list[Row]:
    """If it has too many lines, those around the right answer are kept."""
    passage, most_lines = passage_of(question)[:MAX_CHARACTERS_SHOWN], most_lines and max(1, most_lines)
    if prediction is None:
        return paragraph(passage, width, "plain", most_lines)
    cells, reached = [], 0
    marks = task.highlights(Variant(question), prediction, prediction)
    for span, _, tone, *_ in sorted(marks, key=lambda mark: mark.span.start):
        if reached <= span.start < span.end <= len(passage):
            opens, closes = _BRACKETS[tone][0], _BRACKETS[tone][1]
            cells += [
                Cell(passage[reached : span.start]),
                Cell(opens + passage[span.start : span.end] + closes, tone),
            ]
            reached = span.end
    rows = wrap_cells([*cells, Cell(passage[reached:])], width)
    if most_lines is None:
        return rows
    marked = [line for line, row in enumerate(rows) if any(cell.tone in _BRACKETS for cell in row)] or [0]
    if marked[-1] - marked[0] >= most_lines:
        marked = [line for line in marked if any(cell.tone == "good" for cell in rows[line])][:1] or marked[
            :1
        ]
    first = (marked[0] + marked[-1] + 1 - most_lines) // 2
    return rows[max(0, min(first, len(rows) - most_lines)) :][:most_lines]
