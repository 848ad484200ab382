"""Perturbations that swap one word for another."""

from dataclasses import dataclass

from probe_tui.catalogue.plans import Space
from probe_tui.core.variant import Slot, Variant
from probe_tui.lexicon import usage
from probe_tui.lexicon.context import Context
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.base import AskMaskedLM, AskNeighbours, Proposal, Steps


@dataclass(frozen=True)
class WordNetSynonyms:
    lexicon: Lexicon
    count: int
    any_form: bool = False
    """Every lemma of every sense, uninflected and whatever its part of speech."""

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        if self.any_form:
            return [Proposal(*pair) for pair in self._lemmas(slot.text)[: self.count]]
        tag = self.lexicon.tags(variant.text).get(slot.start, "")
        return [Proposal(*synonym) for synonym in self.lexicon.synonyms(slot.text, tag)[: self.count]]

    def _lemmas(self, word: str) -> list[tuple[str, float]]:
        wordnet, found = self.lexicon.wordnet, dict[str, float]()
        for reading in self.lexicon.readings(word):
            for number, share in wordnet.sense_shares(reading.lemma, reading.part).items():
                for lemma in map(str.lower, wordnet.synset(number).lemmas):
                    found[lemma] = max(share, found.get(lemma, 0.0))
        return sorted(found.items(), key=lambda pair: -pair[1])


@dataclass(frozen=True)
class Inflections:
    lexicon: Lexicon

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        tag = self.lexicon.tags(variant.text).get(slot.start, "")
        return [Proposal(form, 0.8, vouched_for=True) for form in self.lexicon.inflections(slot.text, tag)]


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
    """A perturbation that offers near-equivalents from the project's own tables."""

    lexicon: Lexicon

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        found = listed_equivalents(self.lexicon, variant, slot)
        return [Proposal(new, 0.9, vouched_for=True) for new in found]


def listed_equivalents(lexicon: Lexicon, variant: Variant, slot: Slot) -> list[str]:
    """The tables' near-equivalents of a word that suit its grammar and its neighbours."""
    tag = common_word_tag(lexicon, variant, slot)
    if tag is None:
        return []
    context = Context.of(variant.text, slot.start, slot.end, lexicon)
    return [
        new
        for new in lexicon.equivalents(slot.text, tag)
        if (" " not in new or _has_room(tag, context))
        and not usage.echoes_a_neighbour(new, context, lexicon)
        and usage.takes_the_same_grammar(slot.text, new, tag, context, lexicon)
    ]


def _has_room(tag: str, context: Context) -> bool:
    """Whether a phrase fits in a word's place: no one writes "a very out of date plan" or "put off it"."""
    if tag.startswith("J") and context.follows_a_denial:
        return False  # many of the phrases deny an opposite: "wasn't far from good"
    if tag.startswith("V"):
        return bool(context.next) and context.next_tag not in ("PRP", "IN", "RP", "TO")
    if tag.startswith("J"):
        is_predicate = context.previous_tag[:2] in ("VB", "CC", "") and (
            not context.next or context.next_tag == "CC"
        )
        return is_predicate and not {"NN", "NNS", "IN"} & set(context.tags_to_pause[:3])
    return not context.next_tag.startswith(("NN", "JJ")) and context.previous_tag not in ("RB", "RBR", "RBS")


@dataclass(frozen=True)
class LooseSynonyms:
    """For words of praise and blame: the table's looser relatives, and WordNet's synonyms."""

    lexicon: Lexicon
    count: int

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        tag = common_word_tag(self.lexicon, variant, slot)
        # A verb's near synonyms seldom take the same grammar, and a noun's name another thing.
        if tag is None or not tag.startswith(("J", "R")) or not self.lexicon.has_sentiment(slot.text):
            return []
        listed = self.lexicon.equivalents(slot.text, tag)
        synonyms = [synonym.word for synonym in self.lexicon.synonyms(slot.text, tag)]
        sources = self.lexicon.related(slot.text, tag), synonyms
        fresh = ([word for word in source if word.isalpha() and word not in listed] for source in sources)
        return [Proposal(word, 0.5) for words in fresh for word in words[: self.count]]


def common_word_tag(lexicon: Lexicon, variant: Variant, slot: Slot) -> str | None:
    """The word's tag; None for a function word, a name, or a word that is bound to its neighbour."""
    tag = lexicon.role_at(variant.text, slot.start)
    is_name = tag.startswith("NNP") or (
        slot.text.istitle() and not lexicon.is_common_word(variant.text, slot.start)
    )
    if is_stop_word(slot.text) or is_name:
        return None
    context = Context.of(variant.text, slot.start, slot.end, lexicon)
    is_bound = (
        (
            context.next == "of"
            and (tag.startswith("V") or slot.text.lower() in ("kind", "sort", "lot", "lots"))
        )
        or (tag.startswith("V") and context.next_tag == "RP")
        or (tag == "RB" and context.is_denied)
        or usage.is_in_a_set_phrase(slot.text, context)
        or slot.text.lower() == "little"  # small, or not much: the table of alternations has the second
    )
    return None if is_bound else tag
