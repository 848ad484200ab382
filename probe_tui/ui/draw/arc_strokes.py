"""Stacks the arcs over one line of text, and draws them in box-drawing characters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from probe_tui.ui.draw.cells import Cell, Row, clip
from probe_tui.ui.draw.links import ArcStyle

ACROSS, UPRIGHT, LEFT, RIGHT, LOW_LEFT, LEFT_FORK, RIGHT_FORK, ARROW = range(8)
"""The places of the characters in `ArcStyle.strokes`."""


class Foot(NamedTuple):
    """Where an arc comes down on a word."""

    column: int
    has_arrow: bool


@dataclass(eq=False)
class Stretch:
    """The level part of an arc. It joins two feet, or one foot and the margin, or names a root."""

    feet: tuple[Foot, ...]
    name: str
    style: ArcStyle
    is_from_margin: bool = False
    level: int = 0
    name_at: int = 0

    @property
    def start(self) -> int:
        return 0 if self.is_from_margin else self.feet[0].column

    @property
    def end(self) -> int:
        return self.feet[-1].column

    @property
    def is_root(self) -> bool:
        return len(self.feet) == 1 and not self.is_from_margin

    @property
    def extent(self) -> tuple[int, int]:
        """Its first and last column, with its name."""
        if not self.name:
            return self.start, self.end
        return min(self.start, self.name_at), max(self.end, self.name_at + cell_len(self.name) - 1)


def stack(stretches: Sequence[Stretch], width: int) -> int:
    """Puts each above the shorter ones that it meets, and finds its name a place. Returns the top level."""
    ordered = sorted(stretches, key=lambda each: (each.is_root, each.is_from_margin, each.end - each.start))
    for index, stretch in enumerate(ordered):
        stretch.name = stretch.name if cell_len(stretch.name) < width else clip(stretch.name, width - 2)
        size, places = cell_len(stretch.name), list(_name_places(stretch, width)) or [0]
        passing = {foot.column for higher in ordered[index + 1 :] for foot in higher.feet}
        stretch.name_at = min(places, key=lambda place: not passing.isdisjoint(range(place, place + size)))
        first, last = stretch.extent
        below = (each for each in ordered[:index] if each.extent[0] <= last and first <= each.extent[1])
        stretch.level = 1 + max((each.level for each in below), default=0)
    return max((each.level for each in ordered), default=0)


def _name_places(stretch: Stretch, width: int) -> Iterator[int]:
    """The best first: on the arc and near its middle, and then beside its arrow."""
    size, start, end = cell_len(stretch.name), stretch.start, stretch.end
    if stretch.is_root:
        yield max(0, min(start - (size - 1) // 2, width - size))
        return
    middle = end - size - 2 if stretch.is_from_margin else (start + end + 1 - size) // 2
    yield from sorted(range(start + 1, end - size + 1), key=lambda place: abs(place - middle))
    beside = [end + 2, start - size - 1][:: 1 if stretch.feet[-1].has_arrow else -1]
    yield from (place for place in beside if 0 <= place <= width - size)


class Canvas:
    """Lines of single cells. Each line starts `margin` cells left of column 0."""

    def __init__(self, margin: int) -> None:
        self._margin = margin
        self._cells_by_line: dict[int, dict[int, Cell]] = {}

    def put(self, y: int, column: int, text: str, tone: str) -> None:
        line = self._cells_by_line.setdefault(y, {})
        line[column] = Cell(text, tone)
        line.update((column + covered, Cell("", tone)) for covered in range(1, cell_len(text)))

    def stroke(self, y: int, column: int, style: ArcStyle, part: int) -> None:
        self.put(y, column, style.strokes[part], style.tone)

    def row(self, y: int, end: int | None = None) -> Row:
        line = self._cells_by_line.get(y, {})
        columns = range(-self._margin, max(line, default=-self._margin - 1) + 1 if end is None else end)
        cells = (line.get(column, Cell(" ")) for column in columns)
        runs = groupby(cells, key=lambda cell: cell.tone)
        return [Cell("".join(cell.text for cell in run), tone) for tone, run in runs]

    def draw(self, stretches: Sequence[Stretch], floor: int) -> None:
        """`floor` is the line of the arrows. Where two arcs cross, the level one is in front."""
        tops: dict[int, int] = {}
        for each in stretches:
            for column, has_arrow in each.feet:
                tops[column] = max(tops.get(column, 0), each.level)
                for y in range(floor - each.level + 1, floor + 1):
                    self.stroke(y, column, each.style, ARROW if has_arrow and y == floor else UPRIGHT)
        for each in stretches:
            y = floor - each.level
            if not each.is_root:
                for column in range(each.start, each.end):
                    self.stroke(y, column, each.style, ACROSS)
                self.stroke(y, each.end, each.style, RIGHT_FORK if tops[each.end] > each.level else RIGHT)
            if len(each.feet) == 2:
                self.stroke(y, each.start, each.style, LEFT_FORK if tops[each.start] > each.level else LEFT)
            if each.name:
                self.put(
                    y, each.name_at, each.name, "plain" if each.style.tone == "calm" else each.style.tone
                )
