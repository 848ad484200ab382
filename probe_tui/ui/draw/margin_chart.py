"""The chart of a batch's margin, with a bar for each round. A bar to the left of the line is a flip."""

from probe_tui.session.batches import Batch
from probe_tui.ui.draw.cells import Cell, Row, bar, signed
from probe_tui.ui.draw.logits import leftward_bar

FLIP_LINE = "│"
_NAME, _FIGURE = len("start"), len(" -00.00")
_LEAST_LEFT = 2
"""Cells left of the line, so that there is plainly another side to reach."""


def margin_rows(batch: Batch, width: int, height: int) -> list[Row]:
    """Where they do not all fit, the start stays and the earliest rounds give way."""
    margins = [batch.first_margin, *(each.margin for each in batch.rounds)]
    room = max(2 * _LEAST_LEFT, width - _NAME - len(FLIP_LINE) - _FIGURE)
    below, above = max(0.0, -min(margins)), max(0.0, *margins)
    per_cell = max(below + above, 1e-9) / room
    left = min(max(_LEAST_LEFT, round(below / per_cell)), room - _LEAST_LEFT)
    per_cell = max(below / left, above / (room - left), 1e-9)
    rows = []
    for number, margin in enumerate(margins):
        # However small a margin is, its side of the line shows.
        cells = max(abs(margin) / per_cell, 0.5 if margin < 0 else 0.125)
        tone = "bad" if margin < 0 else "accent" if number == len(margins) - 1 else "dim"
        rows.append(
            [
                Cell(str(number or "start").rjust(_NAME), "dim"),
                Cell(leftward_bar(cells / left * (margin < 0), left), tone),
                Cell(FLIP_LINE),
                Cell(bar(cells / (room - left) * (margin >= 0), room - left).ljust(room - left), tone),
                Cell(signed(margin).rjust(_FIGURE), "bad" if margin < 0 else "plain"),
            ]
        )
    if batch.end is None:
        name = Cell(str(len(margins)).rjust(_NAME).ljust(_NAME + left), "dim")
        rows.append([name, Cell(FLIP_LINE), Cell(" ◐ writing…", "accent")])
    return rows if len(rows) <= height else [rows[0], *rows[len(rows) - max(1, height - 1) :]]
