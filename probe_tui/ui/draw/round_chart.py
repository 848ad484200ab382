"""The chart of a batch, with a bar for each round: its margin or, of new texts, the failures so far."""

from itertools import accumulate

from probe_tui.session.batches import Batch
from probe_tui.ui.draw.cells import Cell, Row, bar, signed
from probe_tui.ui.draw.logits import leftward_bar

FLIP_LINE = "│"
_NAME, _FIGURE = len("start "), len(" -00.00")
_LEAST_LEFT = 2
"""Cells left of the line, so that there is plainly another side to reach."""


def margin_rows(batch: Batch, width: int, height: int) -> list[Row]:
    """A bar to the left of the line is a flip. If lines are short, the earliest rounds give way."""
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
                Cell(f"{number or 'start'} ".rjust(_NAME), "dim"),
                Cell(leftward_bar(cells / left * (margin < 0), left), tone),
                Cell(FLIP_LINE),
                Cell(bar(cells / (room - left) * (margin >= 0), room - left).ljust(room - left), tone),
                Cell(signed(margin).rjust(_FIGURE), "bad" if margin < 0 else "plain"),
            ]
        )
    rows += _round_under_way(batch, _NAME - 1, left + 1)
    return rows if len(rows) <= height else [rows[0], *rows[len(rows) - max(1, height - 1) :]]


def failure_rows(batch: Batch, width: int, height: int) -> list[Row]:
    totals, name = list(accumulate(each.failures for each in batch.rounds)), len("00")
    room, most = width - name - 1 - len(FLIP_LINE) - _FIGURE, max([1, *totals])
    rows = [
        [
            Cell(f"{number:>{name}} ", "dim"),
            Cell(FLIP_LINE),
            Cell(bar(total / most, room).ljust(room), "warning"),
            Cell(f"{total:>{_FIGURE},}"),
        ]
        for number, total in enumerate(totals, 1)
    ]
    return (rows + _round_under_way(batch, name, 1))[-max(1, height) :]


def _round_under_way(batch: Batch, name_width: int, gap: int) -> list[Row]:
    name = Cell(f"{len(batch.rounds) + 1:>{name_width}}{' ' * gap}", "dim")
    return [[name, Cell(FLIP_LINE), Cell(" ◐ writing…", "accent")]] * (batch.end is None)
