"""Draws subjects, frames and starts from lexicon/data/growing.txt, each once before any comes again."""

from collections.abc import Sequence
from random import Random

from probe_tui.lexicon import tables

FREE_STARTS = 0.25
"""The share of replies that the writer begins as it likes."""


class Choices:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._left: dict[str, list[str]] = {}

    def phrase(self, section: str) -> str:
        return self._next(section, tables.phrases("growing", section))

    def line(self, section: str) -> str:
        return self._next(section, tables.lines("growing", section))

    def start(self, section: str) -> str:
        return "" if self._random.random() < FREE_STARTS else self.phrase(section)

    def _next(self, section: str, items: Sequence[str]) -> str:
        if not self._left.get(section):
            self._left[section] = self._random.sample(items, len(items))
        return self._left[section].pop()
