"""Draws a text with its links as named arcs over the words. An arc between two lines goes by the margin."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from rich.cells import cell_len

from probe_tui.core.example import Span
from probe_tui.core.markers import MARKER
from probe_tui.ui.draw import arc_strokes as strokes
from probe_tui.ui.draw.arc_strokes import Canvas, Foot, Stretch
from probe_tui.ui.draw.cells import Cell, Row, clip
from probe_tui.ui.draw.links import STYLES, ShownLink
from probe_tui.ui.draw.sentence import Piece, line_rows, wrap_lines
from probe_tui.util.visible import visible

MOST_ARCS = 120
LONGEST_NAME = 24
PASSAGE_LINES = 4
"""A text of so many lines may be scrolled to make room for its arcs. A shorter one stays whole in view."""
_SCROLLING_ARC_LINES = 8
_MOST_TELLING = 24
_ROOMY, _TIGHT = 3, 1
"""How much longer an arc is than its name, at the least."""


class ArcPicture(NamedTuple):
    rows: list[Row]
    drawn: int
    """How many of the links it shows."""


class _End(NamedTuple):
    """One of the columns over a piece in which arcs stand."""

    piece: int
    place: int


def arc_picture(
    pieces: Sequence[Piece],
    text: str,
    links: Sequence[ShownLink],
    width: int,
    height: int,
    may_scroll: bool = True,
) -> ArcPicture:
    """All the links if they fit in `height`, or else as many of the first as do. The text comes first."""
    pieces = list(_split(pieces, text, links))
    links = [link for link in links if all(_covered(pieces, end) for end in link[:2])]
    if len(links) <= MOST_ARCS and (rows := _arc_rows(pieces, links, width, _ROOMY)) and len(rows) <= height:
        return ArcPicture(rows, len(links))
    # The bars of importance go first, since the words' shades say the same.
    pieces = [piece if piece.is_noted_in_words else piece._replace(note=None) for piece in pieces]

    def fitting(some: Sequence[ShownLink], lines: int) -> list[Row]:
        rows = [row for row in _arc_rows(pieces, some, width, _TIGHT) if row]
        return rows if len(rows) <= lines else []

    def most(lines: int) -> ArcPicture:
        if len(links) <= MOST_ARCS and (rows := fitting(links, lines)):
            return ArcPicture(rows, len(links))
        count = bisect_left(range(len(telling)), True, key=lambda n: not fitting(telling[: n + 1], lines))
        return ArcPicture(fitting(telling[:count], lines) or bare, count)

    telling = _telling(links)[:_MOST_TELLING]
    bare = [row for row in _arc_rows(pieces, (), width, _TIGHT) if row]
    picture = most(height)
    if (
        may_scroll
        and picture.drawn < min(2, len(telling))
        and len(wrap_lines(pieces, width)) >= PASSAGE_LINES
    ):
        return most(len(bare) + _SCROLLING_ARC_LINES)
    return picture


def _telling(links: Sequence[ShownLink]) -> Sequence[ShownLink]:
    """The mistakes and the selected word's links. Without any, those nearest to a root come first."""
    if marked := [link for link in links if link.standing != "right"]:
        return marked
    ordered = [link for link in links if link.source == link.target]
    for reached in ordered:
        ordered += (link for link in links if link.source == reached.target and link not in ordered)
    return ordered or links


def _split(pieces: Sequence[Piece], text: str, links: Sequence[ShownLink]) -> Iterator[Piece]:
    """Cuts pieces where a link's end does, as in "don't", and dims the markers of entities."""
    cuts = {place for link in links for end in link[:2] for place in (end.start, end.end)}
    cuts |= {place for marker in MARKER.finditer(text) for place in marker.span()}
    for piece in pieces:
        if not piece.places:
            yield piece
            continue
        edges = [
            piece.places.start,
            *(place for place in piece.places[1:] if place in cuts),
            piece.places.stop,
        ]
        for start, end in pairwise(edges):
            tone = "dim" if MARKER.fullmatch(text, start, end) else piece.cell.tone
            cell = Cell(visible(text[start:end]), tone, piece.cell.target)
            part = piece._replace(cell=cell, places=range(start, end))
            yield part if start == edges[0] else part._replace(note=None, tag=None)


def _covered(pieces: Sequence[Piece], span: Span) -> list[int]:
    return [n for n, piece in enumerate(pieces) if piece.places and span.start <= piece.places[0] < span.end]


def _ends(pieces: Sequence[Piece], links: Sequence[ShownLink]) -> list[tuple[_End, _End]]:
    """Orders the arcs over each word so that a tree has no crossing. Those that leave it together are one."""
    anchors = {}
    for span in {end for link in links for end in link[:2]}:
        covered = _covered(pieces, span)
        words = [n for n in covered if pieces[n].cell.text[:1].isalnum()] or covered
        anchors[span] = words[len(words) // 2]
    over: dict[int, list[tuple[int, int, int, bool, int]]] = {}
    for n, link in enumerate(links):
        for is_target in (True,) if link.source == link.target else (False, True):
            own, other = (anchors[end] for end in (link[:2][::-1] if is_target else link[:2]))
            side = 0 if own == other else -1 if other < own else 1
            over.setdefault(own, []).append((side, -other, -n * side, is_target, n))
    found: dict[tuple[int, bool], _End] = {}
    for piece, feet in over.items():
        groups = groupby(sorted(feet), key=lambda f: f if f[3] else (f[0], links[f[4]].standing))
        for place, (_, group) in enumerate(groups):
            found.update(((n, is_target), _End(piece, place)) for *_, is_target, n in group)
    return [(found.get((n, False), found[n, True]), found[n, True]) for n in range(len(links))]


def _name(link: ShownLink) -> str:
    name = f"{STYLES[link.standing].lead}{clip(link.name, LONGEST_NAME)}".strip()
    return f" {name} " if " " in name else name


def _arc_rows(pieces: Sequence[Piece], links: Sequence[ShownLink], width: int, slack: int) -> list[Row]:
    """It is empty if too many arcs pass between lines."""
    ends = _ends(pieces, links)
    pieces = list(pieces)
    for end in (end for pair in ends for end in pair):
        pieces[end.piece] = pieces[end.piece]._replace(feet=max(pieces[end.piece].feet, end.place + 1))
    _move_apart(pieces, links, ends, slack, width)
    margin = 0
    while margin <= width // 4:
        rows, needed = _wrapped(pieces, links, ends, width - margin, margin)
        if needed <= margin:
            return rows
        margin = needed
    return []


def _offset(piece: Piece, place: int) -> int:
    return max(0, cell_len(piece.cell.text) - piece.feet) // 2 + place


def _move_apart(
    pieces: list[Piece], links: Sequence[ShownLink], ends: Sequence[tuple[_End, _End]], slack: int, width: int
) -> None:
    """Widens the spaces between words until each name fits on its arc."""
    named = [(min(pair), max(pair), _name(link)) for link, pair in zip(links, ends, strict=True)]
    for left, right, name in sorted(named, key=lambda each: each[1].piece - each[0].piece):
        between = range(left.piece, right.piece)
        length = sum(pieces[n].width for n in between)
        length += _offset(pieces[right.piece], right.place) - _offset(pieces[left.piece], left.place)
        wanted = cell_len(name) + slack
        if between and length < wanted <= width // 2:
            gaps = [n for n in between if pieces[n].cell.text.isspace()] or [between[-1]]
            for turn in range(wanted - length):
                n = gaps[turn % len(gaps)]
                pieces[n] = pieces[n]._replace(padding=pieces[n].padding + 1)


def _wrapped(
    pieces: Sequence[Piece],
    links: Sequence[ShownLink],
    ends: Sequence[tuple[_End, _End]],
    width: int,
    margin: int,
) -> tuple[list[Row], int]:
    """The rows, and the margin that their arcs need."""
    lines = wrap_lines(pieces, width)
    found: dict[int, tuple[int, int, Piece]] = {}
    for number, line in enumerate(lines):
        for piece, column in zip(line, accumulate((each.width for each in line), initial=0), strict=False):
            if piece.places:
                found[piece.places.start] = number, column, piece

    def foot(end: _End, has_arrow: bool) -> tuple[int, Foot]:
        number, column, piece = found.get(pieces[end.piece].places.start, (0, 0, pieces[end.piece]))
        return number, Foot(min(column + _offset(piece, end.place), width - 1), has_arrow)

    over: list[list[Stretch]] = [[] for _ in lines]
    passing: dict[_End, list[Stretch]] = {}
    for link, (source, target) in zip(links, ends, strict=True):
        (first, tail), (last, head), style = foot(source, False), foot(target, True), STYLES[link.standing]
        feet = (head,) if first != last or source == target else tuple(sorted((tail, head)))
        over[last].append(Stretch(feet, _name(link), style, is_from_margin=first != last))
        if first != last:
            if source not in passing:
                over[first].append(Stretch((tail,), "", style, is_from_margin=True))
            passing.setdefault(source, [over[first][-1]]).append(over[last][-1])

    canvas, heights = Canvas(margin), dict[Stretch, int]()
    phrases = [end for link in links for end in link[:2]]
    rows: list[Row | None] = []
    for line, stretches in zip(lines, over, strict=True):
        if stretches:
            floor = len(rows) + strokes.stack(stretches, width)
            _mark_phrases(canvas, floor, line, phrases)
            canvas.draw(stretches, floor)
            heights.update((each, floor - each.level) for each in stretches)
            rows += [None] * (floor + 1 - len(rows))
        rows += line_rows(line, width)
    lanes = _draw_margin(canvas, list(passing.values()), heights)
    drawn = [
        canvas.row(y) if row is None else [*canvas.row(y, 0), *row] if row else []
        for y, row in enumerate(rows)
        if row != [] or not canvas.row(y)
    ]
    return drawn[: -1 if drawn and not drawn[-1] else None], lanes + bool(lanes)


def _mark_phrases(canvas: Canvas, floor: int, line: Sequence[Piece], ends: Sequence[Span]) -> None:
    """Rules a line over each end that has several words, to show how far it reaches."""
    columns = list(accumulate((piece.width for piece in line), initial=0))
    for end in set(ends):
        covered = _covered(line, end)
        is_whole = covered and (line[covered[0]].places.start, line[covered[-1]].places.stop) == (
            end.start,
            end.end,
        )
        if covered and (not is_whole or any(line[n].cell.text.isspace() for n in covered)):
            for column in range(
                columns[covered[0]], columns[covered[-1]] + cell_len(line[covered[-1]].cell.text)
            ):
                canvas.put(floor, column, "▁", "dim")


def _draw_margin(canvas: Canvas, passing: Sequence[Sequence[Stretch]], heights: dict[Stretch, int]) -> int:
    """Joins the stretches that leave one word for other lines. Returns how many columns that takes."""
    lanes: list[tuple[int, int, int]] = []
    stops = [(sorted(heights[each] for each in stretches), stretches[0].style) for stretches in passing]
    for ys, style in sorted(stops, key=lambda each: each[0][-1] - each[0][0]):
        top, bottom = ys[0], ys[-1]
        lane = 1 + max((own for own, first, last in lanes if first <= bottom and top <= last), default=0)
        lanes.append((lane, top, bottom))
        for y in range(top, bottom + 1):
            canvas.stroke(y, -lane - 1, style, strokes.UPRIGHT)
        for y in ys:
            corner = strokes.LEFT if y == top else strokes.LOW_LEFT if y == bottom else strokes.LEFT_FORK
            canvas.stroke(y, -lane - 1, style, corner)
            for column in range(-lane, 0):
                canvas.stroke(y, column, style, strokes.ACROSS)
    return max((lane for lane, _, _ in lanes), default=0)
