"""Cells and rows, which all panels are drawn from, and the functions that fit text into them.

Text is never parsed as markup, so the user's stays as it is.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

import regex
from rich.cells import cell_len, chop_cells, set_cell_size

from probe_tui.util.visible import visible

TONES = (
    "plain", "strong", "dim", "accent", "good", "bad", "warning", "key",
    "cursor", "picked", "changed", "added", "heat1", "heat2", "heat3", "calm", "cool1", "cool2", "cool3",
)  # fmt: skip

# A line may break after any Chinese or Japanese character, but not between one and the marks that go with it.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}，。、；：！？）》」』]"
_BREAK = regex.compile(
    rf"(?<={_UNSPACED})(?![\p{{M}}\p{{Pe}}\p{{Pf}}\p{{Po}}ー])|(?<=[\w,.;!?])(?=\p{{Han}})"
)


class Cell(NamedTuple):
    """A run of text in one of the `TONES`, whose styles are in app.tcss."""

    text: str
    tone: str = "plain"
    target: int | str | None = None
    """What a click on it means."""


Row = list[Cell]


def width_of(row: Row) -> int:
    return sum(cell_len(cell.text) for cell in row)


def fit(text: str, width: int) -> str:
    """The text, cut or padded to exactly `width` cells, with hidden characters shown."""
    if width <= 0:
        return ""
    text = visible(text[: 4 * width + 8])
    return set_cell_size(text, width - 1) + "…" if cell_len(text) > width else set_cell_size(text, width)


def clip(text: str, width: int) -> str:
    return fit(text, width).rstrip()


def clip_middle(text: str, width: int) -> str:
    """Cuts the middle out of a text whose end matters too, such as a model's name."""
    text = clip(text, 200)
    if cell_len(text) <= width:
        return text
    width = max(0, width)
    end = last_cells(text, width // 2)
    return fit(text, width - cell_len(end)) + end


def last_cells(text: str, width: int) -> str:
    """As much of the text's end as fits in `width` cells."""
    text = visible(text[max(0, len(text) - width) :])
    while text and cell_len(text) > width:
        text = text[1:]
    return text


def column_widths(lines: Sequence[Sequence[str]], room: int, gap: int) -> list[int]:
    """The widths of a table's columns. If `room` is short, the widest gives way first."""
    widths = [
        max(cell_len(clip(cell, 300)) for cell in column) for column in zip_longest(*lines, fillvalue="")
    ]
    while (excess := sum(widths) + gap * (len(widths) - 1) - room) > 0 and max(widths, default=0) > 3:
        widths[widths.index(max(widths))] -= max(1, min(excess, max(widths) - sorted([3, *widths])[-2]))
    return widths


def spread(left: Row, right: Row, width: int) -> Row:
    return [*left, Cell(" " * max(1, width - width_of(left) - width_of(right))), *right]


def hanging(lead: Cell, rows: Iterable[Row]) -> list[Row]:
    """The rows, with `lead` before the first and as much space before the others."""
    return [[Cell(" " * cell_len(lead.text)) if index else lead, *row] for index, row in enumerate(rows)]


def paragraph(text: str, width: int, tone: str = "dim", most_lines: int | None = None) -> list[Row]:
    lines = [""]  # each begins with the space, if any, at which the one before it broke
    for word in visible(text).split(" "):
        pieces = [word] if word.isascii() else _BREAK.split(word)
        for place, part in enumerate(part for piece in pieces for part in chop_cells(piece, max(2, width))):
            part = part if place else f" {part}"
            if lines[-1] and cell_len(lines[-1].removeprefix(" ") + part) > width:
                lines.append("")
            lines[-1] += part
    if most_lines is not None and len(lines) > most_lines:
        lines[most_lines - 1 :] = [clip("".join(lines[most_lines - 1 :]).removeprefix(" "), width)]
    return [[Cell(line.removeprefix(" "), tone)] for line in lines]


def bar(share: float, width: int) -> str:
    whole, eighths = divmod(round(max(0.0, min(share, 1.0)) * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def signed(number: float) -> str:
    """Two decimals, or three where two would hide a change."""
    return f"{number:+.3f}" if 0.0005 < abs(number) < 0.005 else f"{number:+z.2f}"
