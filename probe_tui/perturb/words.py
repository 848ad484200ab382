"""Perturbations that swap one word for another."""

from dataclasses import dataclass

from probe_tui.core.events import Space
from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import surroundings
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.base import AskFillers, AskMaskedLM, AskNeighbours, Proposal, Steps
from probe_tui.perturb.context import Context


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


@dataclass(frozen=True)
class ListedEquivalents:
    """From the project's own table."""

    lexicon: Lexicon

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        tag = _common_word_tag(self.lexicon, variant, slot)
        if tag is None:
            return []
        context = Context.of(variant.text, slot.start, slot.end, self.lexicon)
        found = self.lexicon.equivalents(slot.text, tag)
        return [
            Proposal(new, 0.9, vouched_for=True) for new in found if " " not in new or _has_room(tag, context)
        ]


def _has_room(tag: str, context: Context) -> bool:
    """For a phrase in a word's place: no one writes "a very out of date plan" or "put off it"."""
    if tag.startswith("V"):
        return context.next_tag not in ("PRP", "IN", "RP", "TO")
    return not context.next_tag.startswith(("NN", "JJ")) and (
        tag.startswith("N") or context.previous_tag not in ("RB", "RBR", "RBS", "DT")
    )


@dataclass(frozen=True)
class FitInContext:
    """WordNet's synonyms, and what a masked LM puts in the blank when it can see the original."""

    lexicon: Lexicon
    count: int

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        tag = _common_word_tag(self.lexicon, variant, slot)
        if tag is None:
            return []
        left, right = surroundings(variant.text, slot.start, slot.end)
        fillers: list[str] = yield AskFillers((left, slot.text, right), 2 * self.count)
        own = self.lexicon.lemmas(slot.text)
        fitting = [word.lower() for word in fillers if own.isdisjoint(self.lexicon.lemmas(word))]
        synonyms = [synonym.word for synonym in self.lexicon.synonyms(slot.text, tag)]
        return [Proposal(word, 0.5) for word in (*synonyms[: self.count], *fitting[: self.count])]


def _common_word_tag(lexicon: Lexicon, variant: Variant, slot: Slot) -> str | None:
    """None for a function word or a name."""
    tag = lexicon.tags(variant.text).get(slot.start, "")
    return None if is_stop_word(slot.text) or tag.startswith("NNP") else tag
