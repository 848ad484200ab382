"""Draws a sentence. Under each line runs a second, with importance bars, old words and words being tried."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex
from rich.cells import cell_len, chop_cells

from probe_tui.core.example import LETTERS
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks.values import Highlight
from probe_tui.core.variant import Slot, Variant
from probe_tui.session.history import ExampleHistory
from probe_tui.ui.draw.cells import Cell, Row, clip, width_of
from probe_tui.util.visible import visible

UNREAD_CHARACTERS_SHOWN = 120
MAX_CHARACTERS_SHOWN = 6000
DOUBLE_SPACED_LINES = 4
CUT_MARK = "✂"

_GAP_PARTS = regex.compile(r" +|[^ ]+")
# A line may break beside a wide character, but not before a closing mark or after an opening one.
_WIDE = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef]"
_MAY_BREAK = regex.compile(rf"(?={_WIDE}|.{_WIDE})[^\p{{Ps}}\p{{Pi}}][^\p{{Po}}\p{{Pe}}\p{{Pf}}]")


class Piece(NamedTuple):
    """A word or a gap, with what is drawn under it."""

    cell: Cell
    note: Cell | None = None
    tag: Cell | None = None
    places: range = range(0)
    """The characters of its field that it shows."""
    feet: int = 0
    """How many arcs stand on it, side by side."""
    padding: int = 0

    @property
    def is_noted_in_words(self) -> bool:
        return self.note is not None and self.note.text.startswith("└")

    @property
    def width(self) -> int:
        tag = cell_len(self.tag.text) if self.tag else 0
        return max(cell_len(self.cell.text), tag, self.feet) + self.padding


def sentence_rows(
    variant: Variant,
    history: ExampleHistory,
    prediction: Prediction | None,
    focus: Slot | None,
    width: int,
    marks: Sequence[Highlight] = (),
) -> list[Row]:
    cut = prediction.cut if prediction else {}
    rows: list[Row] = []
    for name, text in variant.fields.items():
        own = [mark for mark in marks if mark.span.field == name]
        if name == variant.example.edited_field:
            rows += [[Cell(clip(name, width), "dim")]] * (len(variant.fields) > 1)
            lines = _wrap(text_pieces(variant, history, prediction, focus, own), width)
            is_crowded = len(variant.fields) > 1 and len(text) > DOUBLE_SPACED_LINES * width
            rows += [line for line in lines if line or not is_crowded]
            continue
        shown = (text[: cut[name]] + f" {CUT_MARK}" if name in cut else text)[:MAX_CHARACTERS_SHOWN]
        pieces = _marked(_gap(shown, "plain", start=0), own)
        if name in LETTERS:
            pieces.insert(0, Piece(Cell(f"{name}  ", "dim")))
        else:
            rows.append([Cell(clip(f"{name} (locked)", width), "dim")])
        rows += [line for line in _wrap(pieces, width) if line]
    return rows


def text_pieces(
    variant: Variant,
    history: ExampleHistory,
    prediction: Prediction | None,
    focus: Slot | None,
    marks: Sequence[Highlight] = (),
) -> list[Piece]:
    """The pieces of the field that is edited."""
    cut = prediction.cut.get(variant.example.edited_field) if prediction else None
    return _marked(_pieces(variant, history, focus, cut), marks)


def wrap_cells(cells: list[Cell], width: int) -> list[Row]:
    pieces = [piece for cell in cells for piece in _gap(*cell)]
    return [row for row in _wrap(pieces, width) if row]


def _caption(mark: Highlight) -> Cell:
    words = "≠".join(clip(each, 14) for each in (mark.caption, mark.expected) if each)
    return Cell(words if mark.is_tag else f"└ {words}", mark.tone)


def _marked(pieces: Iterable[Piece], marks: Sequence[Highlight]) -> list[Piece]:
    """Draws a task's highlights. A tagged word is widened to hold its tag."""
    if not marks:
        return list(pieces)
    tags = {mark.span.start: _caption(mark) for mark in marks if mark.is_tag}
    answers = [(mark.span, _caption(mark)) for mark in marks if not mark.is_tag]
    marked: list[Piece] = []
    for piece in pieces:
        if own := [tags[place] for place in piece.places if place in tags]:
            alike = list(dict.fromkeys(own)) if piece.cell.text.isascii() else own
            tone = min((tag.tone for tag in own), key=("bad", "good", "calm", "dim").index)
            piece = piece._replace(tag=Cell(" ".join(tag.text for tag in alike), tone, piece.cell.target))
        for span, words in answers:
            if piece.places and span.start < piece.places.stop and piece.places.start < span.end:
                keeps_tone = piece.cell.tone in ("picked", "changed")
                cell = piece.cell if keeps_tone else piece.cell._replace(tone=words.tone)
                piece = piece._replace(cell=cell, note=words if span.start in piece.places else piece.note)
        if marked and marked[-1].tag and piece.tag:  # or the two tags would run together
            marked.append(Piece(Cell(" ")))
        marked.append(piece)
    return marked


def _pieces(
    variant: Variant, history: ExampleHistory, focus: Slot | None, cut: int | None
) -> Iterator[Piece]:
    text, reached = variant.text, 0
    end = min(len(text), MAX_CHARACTERS_SHOWN) if cut is None else cut
    strongest = max(map(abs, history.importance.values()), default=0.0) or 1.0
    for slot in variant.slots:
        if slot.start >= end and end < len(text):
            break
        yield from _gap(text[reached : slot.start], "plain", start=reached)
        weight = history.importance.get(slot.span.start, 0.0) / strongest
        word = _word(variant, history, slot, slot == focus, weight)
        # A phrase may break at its spaces.
        parts = _gap(slot.text, *word.cell[1:], slot.start) if slot.text else [word]
        for index, part in enumerate(parts):
            yield part._replace(note=None if index else word.note)
        reached = slot.end
    yield from _gap(text[reached:end], "plain", start=reached)
    if rest := text[max(reached, end) :]:
        yield Piece(Cell(CUT_MARK if cut is not None else "", "warning"))
        more = "…" if len(rest) > UNREAD_CHARACTERS_SHOWN else ""
        yield from _gap(rest[:UNREAD_CHARACTERS_SHOWN] + more, "dim")


def _gap(text: str, tone: str, target: int | str | None = None, start: int | None = None) -> Iterator[Piece]:
    for part in _GAP_PARTS.finditer(text):
        places = range(0) if start is None else range(start + part.start(), start + part.end())
        yield Piece(Cell(visible(part[0]), tone, target), places=places)


def _word(variant: Variant, history: ExampleHistory, slot: Slot, picked: bool, weight: float) -> Piece:
    text, start = visible(slot.text) or "∅", slot.span.start
    weight = math.copysign(math.sqrt(abs(weight)), weight)  # or one decisive word would hide all the rest
    tone = "heat3" if weight > 0.66 else "heat2" if weight > 0.33 else "heat1" if weight > 0.08 else "plain"
    tried = history.tried.get(start) if history.running and history.trying == start else None
    best = next((each for each in tried.candidates if not each.rejected), None) if tried else None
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
    return [row for line in wrap_lines(pieces, width) for row in line_rows(line, width)]


def wrap_lines(pieces: Iterable[Piece], width: int) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    used = 0
    for group in _unbreakable_groups(pieces, width):
        size = sum(piece.width for piece in group)
        if used and used + size > width:
            lines.append([])
            used = 0
            if group[0].cell.text.isspace() and group[0].note is None:
                continue
        lines[-1] += group
        used += size
    return [line for line in lines if line]


def line_rows(line: list[Piece], width: int) -> list[Row]:
    """A line's words, and under them its tags and notes."""

    def padded(cells: Iterable[Cell]) -> Row:
        pairs = zip(cells, line, strict=True)
        return [
            each for cell, piece in pairs for each in (cell, Cell(" " * (piece.width - cell_len(cell.text))))
        ]

    if not any(piece.tag for piece in line):
        words = [piece.cell for piece in line]
        is_widened = any(piece.feet or piece.padding for piece in line)
        return [padded(words) if is_widened else words, *_notes(line, width)]
    tags = padded(piece.tag or Cell("") for piece in line)
    return [padded(piece.cell for piece in line), tags, *filter(None, _notes(line, width))]


def _unbreakable_groups(pieces: Iterable[Piece], width: int) -> Iterator[list[Piece]]:
    """A word stays with its punctuation, unless together they are wider than the panel."""
    group: list[Piece] = []
    size = 0
    for piece in pieces:
        for index, text in enumerate(chop_cells(piece.cell.text, max(2, width))):
            cell = piece.cell._replace(text=text)
            part = Piece(cell) if index else piece._replace(cell=cell)
            last = group[-1].cell.text if group else ""
            is_apart = text.isspace() or last.isspace() or _MAY_BREAK.match(last[-1:] + text[:1])
            if group and (is_apart or size + part.width > width):
                is_mark = not (is_apart or text[0].isalnum()) and group[-1].width + part.width <= width
                kept = group[-1:] if is_mark else []  # no line starts with a comma
                yield group[: len(group) - len(kept)]
                group, size = kept, sum(each.width for each in kept)
            group.append(part)
            size += part.width
    if group:
        yield group


def _notes(line: list[Piece], width: int) -> list[Row]:
    """Worded notes get a further row when they collide. A bar gives way instead."""
    rows: list[Row] = [[]]
    column = 0
    for piece in line:
        cell, note = piece.cell, piece.note
        if note is not None:
            text, worded = note.text, piece.is_noted_in_words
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
        column += piece.width
    return rows
