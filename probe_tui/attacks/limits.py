"""The locks and budgets that hold for every candidate of every search."""

import math
import time

from probe_tui.core.events import Plan
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import split_words
from probe_tui.lexicon.stopwords import is_stop_word


class Limits:
    def __init__(self, start: Variant, plan: Plan) -> None:
        self._start = start
        words = len(split_words(start.example.text))
        # The epsilon keeps 0.29 of 100 words from rounding down to 28.
        self.max_words = max(1, math.floor(words * plan.max_change + 1e-9))

    def editable(self, prediction: Prediction) -> list[Slot]:
        """Content words that are unlocked, not yet edited, and within what the model reads."""
        example = self._start.example
        read_to = prediction.cut.get(example.edited_field, math.inf)
        return [
            slot
            for slot in self._start.slots
            if any(character.isalpha() for character in slot.text)
            and not (slot.edited or is_stop_word(slot.text) or example.is_locked(slot.span))
            and slot.start < read_to
        ]

    def refusal(self, variant: Variant) -> str | None:
        changed = set(variant.edits) ^ set(self._start.edits)
        if any(self._start.example.is_locked(edit) for edit in changed):
            return "locked word"
        return "over budget" if variant.words_changed > self.max_words else None


class Stopwatch:
    """Wall time, less the time spent waiting for the user or slowed down for them to watch."""

    def __init__(self) -> None:
        self._before = 0.0
        self._since: float | None = time.perf_counter()

    @property
    def seconds(self) -> float:
        return self._before + (0.0 if self._since is None else time.perf_counter() - self._since)

    def run(self, running: bool) -> None:
        self._before = self.seconds
        self._since = time.perf_counter() if running else None
