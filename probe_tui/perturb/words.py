"""Perturbations that swap one word for another."""

from dataclasses import dataclass

from probe_tui.core.events import Space
from probe_tui.core.variant import Slot, Variant
from probe_tui.lexicon.english import Lexicon
from probe_tui.perturb.base import AskMaskedLM, AskNeighbours, Proposal, Steps


@dataclass(frozen=True)
class WordNetSynonyms:
    lexicon: Lexicon
    count: int

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        tag = self.lexicon.tags(variant.text).get(slot.start, "")
        return [Proposal(*synonym) for synonym in self.lexicon.synonyms(slot.text, tag)[: self.count]]


@dataclass(frozen=True)
class MaskedLMSubstitutes:
    count: int

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        found = yield AskMaskedLM(variant.text, slot.start, slot.end, self.count)
        return [Proposal(word.lower(), fit) for word, fit in found]


@dataclass(frozen=True)
class EmbeddingNeighbours:
    space: Space
    count: int

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        found = yield AskNeighbours(slot.text, self.space, self.count)
        return [Proposal(*neighbour) for neighbour in found]
