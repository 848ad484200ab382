"""Edits that put given words for others. They come from the loop's flips, for other rows to test."""

import re
from collections.abc import Iterator
from random import Random

from probe_tui.core.results.weakness import Pattern
from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words
from probe_tui.lexicon.surface import match_case
from probe_tui.scan.edits.base import Applied, Description, EditFamily
from probe_tui.scan.scan_row import ScanRow

_MOST_WORDS = 6


class Replaced(EditFamily):
    """The arguments are the old words and the new ones."""

    family, arity = "replace", 2

    def patterns_in(self, flip: Variant) -> Iterator[Pattern]:
        patterns = (self.pattern(edit.old.strip().lower(), edit.new.strip().lower()) for edit in flip.edits)
        return filter(self.knows, patterns)

    def place_in(self, pattern: Pattern, text: str) -> re.Match[str] | None:
        return re.search(
            rf"(?<![\w'’-]){re.escape(self.arguments(pattern)[0])}(?![\w'’-])", text, re.IGNORECASE
        )

    def knows(self, pattern: Pattern) -> bool:
        old, new = self.arguments(pattern)
        return old != new and all(0 < len(split_words(words)) <= _MOST_WORDS for words in (old, new))

    def describe(self, pattern: Pattern) -> Description:
        old, new = self.arguments(pattern)
        return Description(
            f"“{old}” reworded as “{new}”",
            f"Train on copies of the rows that hold “{old}”, with “{new}” in its place.",
            f"rewording of {old}",
            needs_judge=True,
            is_written=True,
        )

    def apply(self, pattern: Pattern, row: ScanRow, random: Random) -> Applied | None:
        if (found := self.place_in(pattern, row.example.text)) is None:
            return None
        new = match_case(found[0], self.arguments(pattern)[1])
        variant = Variant(row.example).apply(row.example.edited_field, *found.span(), new)
        return None if any(map(row.example.is_locked, variant.edits)) else Applied(variant)
