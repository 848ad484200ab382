"""Slips of the finger. The first and last letters stay, which keeps a word readable."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from probe_tui.core.variant import Slot, Variant
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.base import Proposal, Steps
from probe_tui.perturb.characters import slips

SHORTEST_WORD = 5


def typos(word: str) -> Iterator[str]:
    """The likeliest kinds first: two letters swapped, one dropped, one doubled, the key beside it."""
    for kind in ("swap", "delete", "double", "beside"):
        yield from slips(word, kind, True, Random(0))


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
        found = [
            slip for slip in dict.fromkeys(typos(word)) if slip != word and not self.lexicon.is_word(slip)
        ]
        return [Proposal(slip, 0.6, vouched_for=True) for slip in found[: self.count]]
