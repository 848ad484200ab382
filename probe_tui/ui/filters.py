"""Filters that every line passes on its way to the terminal."""

import re

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

# All are zero cells wide, so dropping them after layout moves nothing.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class DropControlCodes(LineFilter):
    """A last guard for widgets that draw raw text, such as the file picker's names."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isprintable()
            else segment._replace(text=_SURROGATE.sub("?", _CONTROL.sub("", segment.text)))
            for segment in segments
        ]


class DropColour(LineFilter):
    """For NO_COLOR. Textual's own filter sends greys, which are colours all the same."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(style=segment.style and segment.style.without_color) for segment in segments]
