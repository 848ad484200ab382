"""Slips of the finger. The first and last letters stay, which keeps a word readable."""

from collections.abc import Iterator
from dataclasses import dataclass

from probe_tui.core.variant import Slot, Variant
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.base import Proposal, Steps

SHORTEST_WORD = 5
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_BESIDE = {key: row[max(0, i - 1) : i] + row[i + 1 : i + 2] for row in _KEY_ROWS for i, key in enumerate(row)}


def typos(word: str) -> Iterator[str]:
    """The likeliest kinds first: two letters swapped, one dropped, one doubled, the key beside it."""
    inner = range(1, len(word) - 1)
    yield from (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in inner[:-1])
    yield from (word[:i] + word[i + 1 :] for i in inner)
    yield from (word[:i] + word[i] + word[i:] for i in inner)
    yield from (word[:i] + key + word[i + 1 :] for i in inner for key in _BESIDE.get(word[i], ""))


@dataclass(frozen=True)
class Typos:
    lexicon: Lexicon
    count: int

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        word = slot.text.lower()
        if len(word) < SHORTEST_WORD or not word.isalpha() or is_stop_word(word):
            return []
        if not self.lexicon.is_common_word(variant.text, slot.start):
            return []
        # A slip that makes another word changes what is said.
        slips = [
            slip for slip in dict.fromkeys(typos(word)) if slip != word and not self.lexicon.is_word(slip)
        ]
        return [Proposal(slip, 0.6, vouched_for=True) for slip in slips[: self.count]]
