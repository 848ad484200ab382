"""Asks the lexicon which words can stand for one another, to propose fills and to check them."""

import re

from probe_tui.core.variant import Slot, Variant
from probe_tui.generators.base import GeneratorInput
from probe_tui.generators.frames import content_words
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.languages import ENGLISH
from probe_tui.perturb.words import listed_equivalents

LEAST_CLOSENESS = 0.2
MOST_RELATED = 15
_PERSONS = [
    re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for words in ("i|me|my|we|us|our", "you|your", "he|him|his", "she|her")
]


def is_english(inputs: GeneratorInput) -> bool:
    """Whether the lexicon's tables speak of this text."""
    lexicon = inputs.models.lexicon
    return lexicon.language is ENGLISH and lexicon.is_english(inputs.example.text)


def near_words(lexicon: Lexicon, variant: Variant, slot: Slot) -> list[str]:
    """The listed equivalents that suit the word's grammar here."""
    if lexicon.is_mostly_a_name(slot.text):
        return []
    return listed_equivalents(lexicon, variant, slot)


def drift(lexicon: Lexicon, old: str, new: str) -> str | None:
    """Why the new words may not say what the old did, or None. It errs on the side of dropping."""
    lost, gained = _unmatched(lexicon, old, new)
    if lost:
        return f"strays: nothing stands for “{lost[0]}”"
    if gained:
        return f"strays: “{gained[0]}” stands for nothing"
    if changes_person(old, new):
        return "strays: it speaks of someone else"
    return "strays: it is no longer a question" if "?" in old and "?" not in new else None


def changes_person(old: str, new: str) -> bool:
    return any(bool(person.search(old)) != bool(person.search(new)) for person in _PERSONS)


def _unmatched(lexicon: Lexicon, old: str, new: str) -> tuple[list[str], list[str]]:
    """The content words of each text that are akin to none in the other."""
    before, after = content_words(old), content_words(new)
    lost = [word for word in before if word not in after]
    gained = [word for word in after if word not in before]
    pairs = [(a, b) for a in lost for b in gained if _are_akin(lexicon, a, b)]
    return (
        [word for word in lost if all(word != a for a, _ in pairs)],
        [word for word in gained if all(word != b for _, b in pairs)],
    )


def _are_akin(lexicon: Lexicon, one: str, other: str) -> bool:
    if not lexicon.lemmas(one).isdisjoint(lexicon.lemmas(other)):
        return True
    if lexicon.are_antonyms(one, other):
        return False
    for a, b in ((one, other), (other, one)):
        for tag in {reading.tag for reading in lexicon.readings(a)} or {"JJ"}:
            near = [*lexicon.equivalents(a, tag), *lexicon.related(a, tag)[:MOST_RELATED]]
            listed = {part for each in near for part in content_words(each)}
            if any(not lexicon.lemmas(b).isdisjoint(lexicon.lemmas(each)) for each in listed):
                return True
            if lexicon.closeness(a, b, tag).shared >= LEAST_CLOSENESS:
                return True
    return False
