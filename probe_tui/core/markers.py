"""The markers around two entities in a text, as in "<e1>tea</e1> in a <e2>cup</e2>". They are not words."""

import re
from typing import NamedTuple

MARKER = re.compile(r"</?[eE][12]>|\[/?E[12]\]")
STYLES = (("<e{}>", "</e{}>"), ("[E{}]", "[/E{}]"), ("<E{}>", "</E{}>"), ("[e{}]", "[/e{}]"))
"""They are all of one length, so a change of style moves no word."""
Style = tuple[str, str]


class Marked(NamedTuple):
    """An entity's place, with and without its markers."""

    start: int
    end: int
    outer: tuple[int, int]


def has_markers(text: str) -> bool:
    return ("<" in text or "[" in text) and MARKER.search(text) is not None


def marked_entities(text: str) -> tuple[Marked, Marked] | None:
    """The first and the second entity. It is None unless each is opened once, and then closed once."""
    found = list(MARKER.finditer(text))
    by_name = {marker[0][1:-1].lower(): marker for marker in found}
    if not len(found) == len(by_name) == 4:
        return None

    def entity(name: str) -> Marked:
        opens, closes = by_name[name], by_name[f"/{name}"]
        inside = text[opens.end() : closes.start()]
        start = opens.end() + len(inside) - len(inside.lstrip())
        return Marked(start, start + len(inside.strip()), (opens.start(), closes.end()))

    if any(by_name[name].start() > by_name[f"/{name}"].start() for name in ("e1", "e2")):
        return None
    return entity("e1"), entity("e2")


def without_markers(text: str) -> str:
    return MARKER.sub("", text) if has_markers(text) else text


def only_markers(text: str) -> str:
    return "".join(MARKER.findall(text))


def blanked(text: str) -> str:
    """With spaces for the markers, so that every word keeps its place."""
    return MARKER.sub(lambda marker: " " * len(marker[0]), text) if has_markers(text) else text


def in_style(text: str, style: Style) -> str:
    return MARKER.sub(lambda marker: style["/" in marker[0]].format(marker[0][-2]), text)


def with_markers(text: str, first: tuple[int, int], second: tuple[int, int]) -> str:
    spans = enumerate((first, second), 1)
    marks = [(span[side], -side, STYLES[0][side].format(n)) for n, span in spans for side in (0, 1)]
    for place, _, marker in sorted(marks, reverse=True):
        text = text[:place] + marker + text[place:]
    return text
