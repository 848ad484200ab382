"""Perturbations from the tables of phrases: alternations of function words, and neutral additions."""

import re
from dataclasses import dataclass

from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import split_words
from probe_tui.lexicon import phrases
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import CLITICS, is_stop_word
from probe_tui.perturb.base import Proposal, Steps
from probe_tui.perturb.context import CONDITIONS, Context

LONGEST_PHRASE = 5
_LINKING_WORDS = {"and", "but", "or", "so", "yet", "nor", "however", "well", "oh", "yes", "no"}


@dataclass(frozen=True)
class Alternations:
    lexicon: Lexicon

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        slots, text = variant.slots, variant.text
        first = slots.index(slot)
        # The longest phrase wins: "even though" has no "though" of its own.
        earlier = range(max(0, first - LONGEST_PHRASE), first)
        if any(place + _phrase_at(variant, place)[1] > first for place in earlier):
            return []
        phrase, length = _phrase_at(variant, first)
        if not length:
            return []
        context = Context.of(text, slot.start, slots[first + length - 1].end, self.lexicon)
        if context.next == "n't" or context.next in CLITICS:
            return []
        return [
            Proposal(new, 1.0, slots=length, vouched_for=True)
            for new, condition in phrases.alternations()[phrase]
            if CONDITIONS[condition](context, phrase, new)
        ]


def _phrase_at(variant: Variant, first: int) -> tuple[str, int]:
    """The longest phrase of the table that starts at this slot, and how many slots it covers."""
    for length in range(LONGEST_PHRASE, 0, -1):
        covered = variant.slots[first : first + length]
        text = variant.text[covered[0].start : covered[-1].end]
        unbroken = len(covered) == length and re.fullmatch(r"[\w '’]+", text)
        if (
            unbroken
            and not any(slot.edited for slot in covered)
            and phrases.plain(text) in phrases.alternations()
        ):
            return phrases.plain(text), length
    return "", 0


@dataclass(frozen=True)
class Additions:
    """An addition is an edit of the first or the last word, so locks and budgets count it as one."""

    lexicon: Lexicon

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        yield from ()
        text = variant.text
        opens = not text[: slot.start].strip()
        closes = bool(re.fullmatch(r"\s*[.!]?\s*", text[slot.end :]))
        if not (opens or closes) or not self._is_english_statement(text):
            return []
        found = []
        for phrase, is_opener in phrases.additions():
            if is_opener and opens and self._can_open(phrase, text, slot):
                found.append(self._opening(_styled(phrase, text), slot))
            elif not is_opener and closes:
                comma = " , " if re.search(r" [,.!](?:\s|$)", text) else ", "
                found.append(slot.text + comma + _styled(phrase, text))
        return [Proposal(words, 1.0, vouched_for=True, has_its_case=True) for words in found]

    def _is_english_statement(self, text: str) -> bool:
        words = [word.text for word in split_words(text)]
        known = sum(is_stop_word(word) or self.lexicon.is_word(word) for word in words)
        return known * 2 > len(words) and not text.rstrip().endswith("?")

    def _can_open(self, phrase: str, text: str, first: Slot) -> bool:
        if first.text.lower() in _LINKING_WORDS:
            return False
        if not phrase.endswith(" that"):
            return True
        tags = list(self.lexicon.tags(text).values())[:4]
        return tags[0] in ("DT", "PRP") and not {"VBZ", "VBP", "VBD"}.isdisjoint(tags[1:])

    def _opening(self, phrase: str, first: Slot) -> str:
        joint = " " if phrase.lower().endswith(" that") else ", "
        if not first.text[0].isupper():
            return phrase + joint + first.text
        word = first.text
        is_common = (is_stop_word(word) or self.lexicon.is_word(word)) and not re.match(r"I\b", word)
        if is_common and word[1:] == word[1:].lower() and not phrase.isupper():
            word = word.lower()
        return phrase[0].upper() + phrase[1:] + joint + word


def _styled(phrase: str, text: str) -> str:
    """In the text's own manner: all lower case, all capitals, or ordinary."""
    if text.isupper():
        return phrase.upper()
    return phrase if text.islower() else re.sub(r"\bi\b", "I", phrase)
