"""A second opinion of a text's class, from the labelled rows that the judge's encoder finds nearest to it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from probe_tui.core.task_knowledge import KnownRow
from probe_tui.core.variant import Variant
from probe_tui.judge.task_words import TaskWords
from probe_tui.models.cache import fetch_all

if TYPE_CHECKING:
    from probe_tui.models.helpers.encoder import Encoder

NEAREST = 3
OWN_ROWS, OTHER_ROWS = 8, 16
"""How many are encoded for one variant. Shared words choose them, so that a large file costs no more."""
LONGEST_TEXT = 300
"""In characters. In a longer text, a few edits hardly move the encoder."""
CLEAR_MOVE = 0.12
"""In cosine similarity."""
REMEMBERED_TEXTS = 4096


class Placing(NamedTuple):
    """How much nearer a text is to the rows of its own class than to others, before and after the edits."""

    before: float
    after: float
    rival: str
    """The other class that it ends nearest to."""


class SecondOpinion:
    def __init__(self, rows: Sequence[KnownRow], words: TaskWords, encoder: "Encoder") -> None:
        self._rows, self._words, self._encoder = rows, words, encoder
        self._vectors = LRUCache[str, NDArray[np.float32]](REMEMBERED_TEXTS)

    def other_class(self, variant: Variant) -> str | None:
        """The class that the edits move the text to, if the rows place the original in its own."""
        alike, others = self._neighbours(variant, OWN_ROWS, OTHER_ROWS)
        if not alike:
            return None

        def lead(text: str) -> float:
            return self._nearness(text, alike) - self._nearness(text, others)

        before, after = lead(variant.example.text), lead(variant.text)
        if not after < 0 < before or before - after < CLEAR_MOVE:
            return None
        return max(others, key=lambda row: self._nearness(variant.text, [row])).label

    def placing(self, variant: Variant) -> Placing | None:
        """For a rewording, which strays further than an edit, and so needs more rows."""
        alike, others = self._neighbours(variant, 3 * OWN_ROWS, 2 * OTHER_ROWS)
        by_class = defaultdict[str, list[KnownRow]](list)
        for row in others:
            by_class[row.label or ""].append(row)
        rivals = {label: rows for label, rows in by_class.items() if len(rows) > 1}
        if not rivals:
            return None

        def lead(text: str) -> tuple[float, str]:
            nearness, rival = max((self._nearness(text, rows), label) for label, rows in rivals.items())
            return self._nearness(text, alike) - nearness, rival

        return Placing(lead(variant.example.text)[0], *lead(variant.text))

    def _neighbours(self, variant: Variant, own: int, other: int) -> tuple[list[KnownRow], list[KnownRow]]:
        """Encoded rows of the original's class, and of others. None at all if there are too few to tell."""
        example = variant.example
        if example.label is None or len(example.fields) > 1 or len(variant.text) > LONGEST_TEXT:
            return [], []
        near = self._sharing_words(f"{example.text} {variant.text}", self._words.own_rows(example))
        alike = [row for row in near if row.label == example.label][:own]
        others = [row for row in near if row.label != example.label][:other]
        if min(len(alike), len(others)) < NEAREST:
            return [], []
        texts = [example.text, variant.text, *(row.texts[0] for row in alike + others)]
        fetch_all(self._vectors, texts, self._encode)  # in one batch
        return alike, others

    def _sharing_words(self, text: str, own: set[int]) -> list[KnownRow]:
        """The short labelled rows that share the rarest words with it first."""
        shared = Counter[int]()
        for stem in dict.fromkeys(self._words.content_stems(text)):
            rows = self._words.rows_with(stem, own)
            shared.update(dict.fromkeys(rows, (len(self._rows) // max(1, len(rows))).bit_length()))
        ranked = (
            self._rows[number] for number in sorted(shared, key=lambda number: (-shared[number], number))
        )
        return [
            row
            for row in ranked
            if row.label is not None and len(row.texts) == 1 and len(row.texts[0]) <= LONGEST_TEXT
        ]

    def _nearness(self, text: str, rows: Sequence[KnownRow]) -> float:
        own, *others = fetch_all(self._vectors, [text, *(row.texts[0] for row in rows)], self._encode)
        cosines = sorted(float(own @ other) for other in others)[-NEAREST:]
        return sum(cosines) / len(cosines)

    def _encode(self, texts: list[str]) -> list[NDArray[np.float32]]:
        vectors = self._encoder.word_vectors(texts)
        return [np.asarray(each / max(float(np.linalg.norm(each)), 1e-9), np.float32) for each in vectors]
