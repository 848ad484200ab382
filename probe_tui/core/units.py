"""Splits a text into units (words, punctuation, Chinese characters), and compares two texts by them."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

import regex

from probe_tui.core.markers import MARKER, blanked

_LETTERS = r"[[\p{L}\p{N}\p{M}\p{Cf}]--\p{Han}]+"
_UNIT = regex.compile(
    rf"{MARKER.pattern}|{_LETTERS}(?:(?:['’]|(?<=\d)[.,](?=\d)){_LETTERS})*|\s+|\X", regex.VERSION1
)


def unit_spans(text: str) -> list[tuple[int, int]]:
    """Words, single marks of punctuation and single Chinese characters."""
    return [match.span() for match in _UNIT.finditer(blanked(text)) if not match[0].isspace()]


def differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """Spans of `old` and what takes their place: unit for unit, wherever that adds up."""
    before, after = _UNIT.findall(old), _UNIT.findall(new)
    starts = [0, *accumulate(map(len, before))]
    old_folded, new_folded = ([unit.casefold() for unit in units] for units in (before, after))
    for _, i, i_end, j, j_end in SequenceMatcher(None, old_folded, new_folded, autojunk=False).get_opcodes():
        if i_end - i != j_end - j:
            yield starts[i], starts[i_end], "".join(after[j:j_end])
            continue
        for place, unit in enumerate(after[j:j_end], i):
            if unit != before[place]:
                yield starts[place], starts[place + 1], unit
