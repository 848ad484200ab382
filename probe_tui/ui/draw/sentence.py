"""The sentence as it stands now. Under each line runs a second: importance, old words and trials."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import regex
from rich.cells import cell_len, chop_cells

from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Slot, Variant
from probe_tui.core.visible import visible
from probe_tui.session.state import Work
from probe_tui.ui.draw.cells import Cell, Row, clip, paragraph, width_of

UNREAD_CHARACTERS_SHOWN = 120
MAX_CHARACTERS_SHOWN = 6000
CUT_MARK = "✂"

_GAP_PARTS = regex.compile(r" +|[^ ]+")


class Piece(NamedTuple):
    cell: Cell
    note: Cell | None = None
    """What stands under it."""


def sentence_rows(
    variant: Variant, work: Work, prediction: Prediction | None, focus: Slot | None, width: int
) -> list[Row]:
    cut = prediction.cut if prediction else {}
    rows: list[Row] = []
    for name, text in variant.fields.items():
        if len(variant.fields) > 1:
            locked = name != variant.example.edited_field
            rows.append([Cell(clip(f"{name} (locked)" if locked else name, width), "dim")])
            if locked:
                shown = text[: cut[name]] + f" {CUT_MARK}" if name in cut else text
                rows += paragraph(shown[:MAX_CHARACTERS_SHOWN], width, "plain")
                continue
        rows += _wrap(list(_pieces(variant, work, focus, cut.get(name))), width)
    return rows


def wrap_cells(cells: list[Cell], width: int) -> list[Row]:
    pieces = [piece for cell in cells for piece in _gap(*cell)]
    return [row for row in _wrap(pieces, width) if row]


def _pieces(variant: Variant, work: Work, focus: Slot | None, cut: int | None) -> Iterator[Piece]:
    text, reached = variant.text, 0
    end = min(len(text), MAX_CHARACTERS_SHOWN) if cut is None else cut
    strongest = max(map(abs, work.importance.values()), default=0.0) or 1.0
    for slot in variant.slots:
        if slot.start >= end and end < len(text):
            break
        yield from _gap(text[reached : slot.start], "plain")
        word = _word(
            variant, work, slot, slot == focus, work.importance.get(slot.span.start, 0.0) / strongest
        )
        for index, part in enumerate(_GAP_PARTS.findall(word.cell.text)):  # a phrase may break at its spaces
            yield Piece(word.cell._replace(text=part), None if index else word.note)
        reached = slot.end
    yield from _gap(text[reached:end], "plain")
    if rest := text[max(reached, end) :]:
        yield Piece(Cell(CUT_MARK if cut is not None else "", "warning"))
        more = "…" if len(rest) > UNREAD_CHARACTERS_SHOWN else ""
        yield from _gap(rest[:UNREAD_CHARACTERS_SHOWN] + more, "dim")


def _gap(text: str, tone: str, target: int | str | None = None) -> Iterator[Piece]:
    return (Piece(Cell(visible(part), tone, target)) for part in _GAP_PARTS.findall(text))


def _word(variant: Variant, work: Work, slot: Slot, picked: bool, weight: float) -> Piece:
    text, start = visible(slot.text) or "∅", slot.span.start
    weight = math.copysign(math.sqrt(abs(weight)), weight)  # or one decisive word would hide all the rest
    tone = "heat3" if weight > 0.66 else "heat2" if weight > 0.33 else "heat1" if weight > 0.08 else "plain"
    tried = work.tried.get(start) if work.running and work.trying == start else None
    best = (
        next((candidate for candidate in tried.candidates if not candidate.rejected), None) if tried else None
    )
    note = None
    if variant.example.is_locked(slot.span):
        note = Cell("└ locked", "dim")
    elif slot.edited:
        note = Cell(f"└ was {clip(slot.old, 24)}" if slot.old else "└ added", "dim")
    elif best is not None:
        note = Cell(f"└ {clip(best.word, 24)} ?", "accent")
    elif abs(weight) > 0.08:
        length = max(1, round(min(1.0, abs(weight)) * cell_len(text)))
        note = Cell("▀" * length, "warning") if weight > 0 else Cell("╌" * length, "calm")
    return Piece(Cell(text, "picked" if picked else "changed" if slot.edited else tone, start), note)


def _wrap(pieces: list[Piece], width: int) -> list[Row]:
    lines: list[list[Piece]] = [[]]
    used = 0
    for group in _unbreakable_groups(pieces, width):
        size = sum(cell_len(piece.cell.text) for piece in group)
        if used and used + size > width:
            lines.append([])
            used = 0
            if group[0].cell.text.isspace() and group[0].note is None:
                continue
        lines[-1] += group
        used += size
    return [row for line in lines if line for row in ([piece.cell for piece in line], *_notes(line, width))]


def _unbreakable_groups(pieces: list[Piece], width: int) -> Iterator[list[Piece]]:
    """A word stays with its punctuation, unless together they are wider than the panel."""
    group: list[Piece] = []
    size = 0
    for piece in pieces:
        for index, part in enumerate(chop_cells(piece.cell.text, max(2, width))):
            if group and (part.isspace() or group[-1].cell.text.isspace() or size + cell_len(part) > width):
                yield group
                group, size = [], 0
            group.append(Piece(piece.cell._replace(text=part), None if index else piece.note))
            size += cell_len(part)
    if group:
        yield group


def _notes(line: list[Piece], width: int) -> list[Row]:
    """Worded notes get a further row when they collide. A bar gives way instead."""
    rows: list[Row] = [[]]
    column = 0
    for cell, note in line:
        if note is not None:
            text, worded = note.text, note.text.startswith("└")
            place = column
            if column + cell_len(text) > width and worded:  # mirrored, to hang left of the word's end
                text = f"{text[2:]} ┘"
                place = max(0, column + cell_len(cell.text) - cell_len(text))
            row = next(
                (row for row in rows[: None if worded else 1] if width_of(row) < place or not row), None
            )
            if row is None and worded:
                rows.append(row := [])
            if row is not None:
                row += [Cell(" " * (place - width_of(row))), Cell(text, note.tone, cell.target)]
        column += cell_len(cell.text)
    return rows
