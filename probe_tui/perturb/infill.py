"""Words that a masked language model puts in a word's place, beside it, or in the place of two."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import surroundings
from probe_tui.lexicon.english import Lexicon
from probe_tui.perturb.base import AnyOf, AskFills, AskFits, Perturbation, Proposal, Steps

# A sentence's whole text is context. In a longer one, the words nearby are enough.
LONGEST_READ_WHOLE = 300


class _Gap(NamedTuple):
    start: int
    end: int
    form: str
    """What takes the slot's place, with {} for the fill."""
    slots: int = 1


@dataclass(frozen=True)
class Infill:
    lexicon: Lexicon
    action: str
    """replace, insert or merge."""
    count: int
    least: float = 0.0
    """The least probability of a fill."""

    def request(self, variant: Variant, slots: Sequence[Slot]) -> AskFills:
        """Twice as many as are wanted, since some are pieces of words or marks."""
        blanks = [_blank(variant.text, gap) for slot in slots for gap in self._gaps(variant, slot)]
        return AskFills(blanks, 2 * self.count)

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        gaps = list(self._gaps(variant, slot))
        fills: list[list[tuple[str, float]]] = yield self.request(variant, [slot])
        found = []
        for gap, listed in zip(gaps, fills, strict=True):
            whole = [word.lower() for word, logp in listed if word.isalpha() and math.exp(logp) >= self.least]
            for rank, word in enumerate(whole[: self.count]):
                fit = 1 - rank / self.count
                if self.action != "insert":
                    found.append(Proposal(word, fit, gap.slots))
                elif self.lexicon.is_word(word) and word != slot.text.lower():
                    found.append(Proposal(self._beside(variant, slot, gap, word), fit, 1, True, True))
        return found

    def _beside(self, variant: Variant, slot: Slot, gap: _Gap, word: str) -> str:
        """Before a sentence's first word, the new one takes over its capital."""
        if gap.start > slot.start:
            return f"{slot.text} {word}"
        opens = slot.text.istitle() and self.lexicon.is_common_word(variant.text, slot.start)
        return f"{word.capitalize()} {slot.text.lower()}" if opens else f"{word} {slot.text}"

    def _gaps(self, variant: Variant, slot: Slot) -> Iterator[_Gap]:
        if self.action == "replace":
            yield _Gap(slot.start, slot.end, "{}")
        elif self.action == "insert":
            yield from (_Gap(slot.start, slot.start, "{} "), _Gap(slot.end, slot.end, " {}"))
        else:
            tags = self.lexicon.tags(variant.text)
            noun = next(
                (other for other in variant.slots if variant.text[slot.end : other.start] == " "), None
            )
            is_phrase = (
                noun and tags.get(slot.start, "")[:2] in ("JJ", "NN") and tags.get(noun.start, "")[:2] == "NN"
            )
            if noun and is_phrase and not noun.edited:
                yield _Gap(slot.start, noun.end, "{}", slots=2)


def _blank(text: str, gap: _Gap) -> tuple[str, str]:
    is_short = len(text) <= LONGEST_READ_WHOLE
    left, right = (text[: gap.start], text[gap.end :]) if is_short else surroundings(text, gap.start, gap.end)
    before, _, after = gap.form.partition("{}")
    return left + before, after + right


@dataclass(frozen=True)
class BestFitting:
    """Those of another source's words that the masked language model likes best in the sentence."""

    source: Perturbation
    count: int

    def propose(self, variant: Variant, slot: Slot) -> Steps[list[Proposal]]:
        found = yield from self.source.propose(variant, slot)
        if len(found) <= self.count:
            return found
        left, right = surroundings(variant.text, slot.start, slot.end)
        ranks: list[int] = yield AskFits((left, slot.text, right), [proposal.word for proposal in found])
        return [proposal for _, proposal in sorted(zip(ranks, found, strict=True))[: self.count]]


def read_ahead(source: Perturbation, variant: Variant, slots: Sequence[Slot]) -> Steps[None]:
    """Has several words' blanks filled in one batch. The model remembers them for `propose`."""
    if isinstance(source, Infill):
        yield source.request(variant, slots)
    elif isinstance(source, AnyOf):
        for each in source.sources:
            yield from read_ahead(each, variant, slots)
