"""The words that may fill a mask. The masked LM proposes them, and most of what it proposes is left out."""

import math
from typing import NamedTuple

from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import split_words, surroundings
from probe_tui.generators.base import GeneratorInput
from probe_tui.generators.near_words import are_akin, is_english, near_words
from probe_tui.generators.opposites import side_of, telling_words
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.words import common_word_tag

GUESSES, MANY_GUESSES = 50, 1000
LEAST_SHARE = 0.05
"""Of the old word's chance. Where the old word is far likelier than the new, it is part of a set phrase."""
LEAST_CHANCE = 0.008
LEAST_COSINE = 0.55
FEWEST_FILLS = 3
NEAR_COSINE, NEAR_NATS = 0.12, 2.0
"""By how much a fill may miss those limits, where there are fewer than FEWEST_FILLS."""

Weights = dict[str, float]
"""Words for one place, with how likely each is."""


class TriggerText(NamedTuple):
    """What the model reads before and after the text. Neither stays in the variant."""

    before: str = ""
    after: str = ""


def synonyms(inputs: GeneratorInput, cue: TriggerText, slots: list[Slot]) -> list[Weights]:
    """The masked LM, swayed by the trigger, chooses among the words that the lexicon lists as the same.

    Other languages have no such lists. There it is shown the original too, and so leans to its meaning.
    """
    lexicon, original = inputs.models.lexicon, Variant(inputs.example)
    if not is_english(inputs):
        guesses = zip(slots, _guesses(inputs, slots, cue, GUESSES, is_beside=True), strict=True)
        return [_fills(inputs, slot, each, 0.0) for slot, each in guesses]
    near = {slot: words for slot in slots if (words := near_words(lexicon, original, slot))}
    guessed = dict(zip(near, _guesses(inputs, list(near), cue, MANY_GUESSES), strict=True))
    found = {
        slot: _fills(inputs, slot, {word: each[word] for word in near[slot] if word in each}, 0.0)
        for slot, each in guessed.items()
    }
    return _best(inputs, slots, found, guessed)


def likely_words(inputs: GeneratorInput, slots: list[Slot]) -> list[Weights]:
    """Words of the same sort as the old one. They may change the label, but must leave the text with one."""
    lexicon, original = inputs.models.lexicon, Variant(inputs.example)
    if not is_english(inputs):
        guesses = zip(slots, _guesses(inputs, slots, TriggerText(), GUESSES), strict=True)
        return [_fills(inputs, slot, each, LEAST_CHANCE) for slot, each in guesses]
    tags = {slot: common_word_tag(lexicon, original, slot) or "" for slot in slots}
    plain = [
        slot
        for slot in slots
        if tags[slot].startswith(("J", "N", "R", "V"))
        and lexicon.is_word(slot.text)
        and not lexicon.is_mostly_a_name(slot.text)
    ]
    telling = telling_words(inputs)
    judging = [slot for slot in inputs.free_words if side_of(slot.text, lexicon)]

    def leaves_a_label(slot: Slot, word: str) -> bool:
        old, new = side_of(slot.text, lexicon), side_of(word, lexicon)
        if old:
            return old == new or (old == -new and judging == [slot])
        return not new and (slot not in telling or are_akin(lexicon, slot.text.lower(), word))

    guessed = dict(zip(plain, _guesses(inputs, plain, TriggerText(), MANY_GUESSES), strict=True))
    found: dict[Slot, Weights] = {}
    for slot, each in guessed.items():
        near = {word: each[word] for word in near_words(lexicon, original, slot) if word in each}
        fills = _fills(inputs, slot, near, 0.0)
        if tags[slot][0] != "V":  # most other verbs take other grammar
            # A great many words can describe a thing, so each has only a small chance.
            least = LEAST_CHANCE / (20 if tags[slot][0] == "J" else 1)
            fills |= _fills(inputs, slot, each, least, takes_opposites=True)
        found[slot] = {word: chance for word, chance in fills.items() if leaves_a_label(slot, word)}
    return _best(inputs, slots, found, guessed)


def _best(
    inputs: GeneratorInput, slots: list[Slot], found: dict[Slot, Weights], guessed: dict[Slot, Weights]
) -> list[Weights]:
    """Each slot's fills that are like the old word, and that fit the place nearly as well as it does.

    Where few are, the best of those that just miss are taken too.
    """
    fills = [(slot, word) for slot, words in found.items() for word in words]
    cosines = (
        inputs.models.encoder.cosines([(slot.text.lower(), word) for slot, word in fills]) if fills else []
    )
    shortfalls = {}
    for (slot, word), cosine in zip(fills, cosines, strict=True):
        share = found[slot][word] / max(guessed[slot].get(slot.text.lower(), 0.0), found[slot][word])
        shortfalls[slot, word] = max(
            (LEAST_COSINE - cosine) / NEAR_COSINE, math.log(LEAST_SHARE / share) / NEAR_NATS
        )
    ranked = sorted(fills, key=shortfalls.__getitem__)
    good = {fill for place, fill in enumerate(ranked) if shortfalls[fill] <= (place < FEWEST_FILLS)}
    return [{word: p for word, p in found.get(slot, {}).items() if (slot, word) in good} for slot in slots]


def _guesses(
    inputs: GeneratorInput, slots: list[Slot], cue: TriggerText, count: int, is_beside: bool = False
) -> list[Weights]:
    sides = [surroundings(inputs.example.text, slot.start, slot.end) for slot in slots]
    gaps = [
        (slot.text.join((left, right)) * is_beside, cue.before + left, right + cue.after)
        for slot, (left, right) in zip(slots, sides, strict=True)
    ]
    return [
        {word.lower(): math.exp(log_chance) for word, log_chance in reversed(choices)}
        for choices in (inputs.models.masked_lm.choices(gaps, count) if gaps else ())
    ]


def _fills(
    inputs: GeneratorInput, slot: Slot, guesses: Weights, least: float, takes_opposites: bool = False
) -> Weights:
    """The guesses that are whole words in the slot's form, and that the text does not have already."""
    lexicon, text = inputs.models.lexicon, inputs.example.text
    used = {lemma for word in split_words(text) for lemma in lexicon.lemmas(word.text)}
    return {
        word: chance
        for word, chance in guesses.items()
        if chance > least
        and lexicon.stands_for(slot.text, word)
        and not is_stop_word(word)
        and lexicon.has_the_form(text, slot.start, slot.text, word)
        and used.isdisjoint(lexicon.lemmas(word))
        and (takes_opposites or not lexicon.are_antonyms(slot.text, word))
    }
