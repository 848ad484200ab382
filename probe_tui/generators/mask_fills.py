"""The words that may fill a mask. The masked LM proposes them, and most of what it proposes is left out."""

import math
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from probe_tui.core.example import Example
from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import split_words, surroundings
from probe_tui.generators.base import GeneratorInput, label_in_words
from probe_tui.generators.frames import content_words
from probe_tui.generators.near_words import LEAST_CLOSENESS, is_english, near_words
from probe_tui.generators.opposites import side_of, telling_words
from probe_tui.lexicon.context import alternations_at
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import match_case
from probe_tui.perturb.groups import groups
from probe_tui.perturb.substitute import substitute
from probe_tui.perturb.words import common_word_tag

GUESSES, MANY_GUESSES = 50, 1000
LEAST_SHARE = 0.05
"""Of the old word's chance. Where the old word is far likelier than the new, it is part of a set phrase."""
LEAST_CHANCE, LEAST_CHANCE_OF_AN_ADJECTIVE = 0.008, 0.0004
"""For a word that no table lists. A great many can describe a thing, so each has only a small chance."""
LEAST_COSINE = 0.55
FEWEST_FILLS = 4
"""With fewer, listed words are taken that miss those limits, by up to SPARE_COSINE or SPARE_NATS."""
SPARE_COSINE, SPARE_NATS = 0.22, 5.0
MOST_ADDED_SURPRISE = 4.3
"""In nats. Most fills that surprise the causal LM more break a phrase, as "Fine morning" does."""

Weights = dict[str, float]
"""Words for one place, with how likely each is."""


class TriggerText(NamedTuple):
    """What the model reads before and after the text. Neither stays in the variant."""

    before: str = ""
    after: str = ""


class _Fill(NamedTuple):
    slot: Slot
    word: str
    chance: float
    share: float
    """Of the old word's chance."""
    is_listed: bool


def synonyms(inputs: GeneratorInput, cue: TriggerText, slots: list[Slot]) -> list[Weights]:
    """The masked LM, swayed by the trigger, chooses among the words that the lexicon finds to be the same.

    Other languages have no such lexicon. There it is shown the original too, and so leans to its meaning.
    """
    lexicon = inputs.models.lexicon
    if not is_english(inputs):
        guesses = zip(slots, _guesses(inputs, slots, cue, GUESSES, is_beside=True), strict=True)
        return [_new_words(inputs, slot, each, 0.0) for slot, each in guesses]

    def means_the_same(slot: Slot, word: str, tag: str) -> bool:
        is_close = lexicon.closeness(slot.text, word, tag).shared >= LEAST_CLOSENESS
        return is_close and not lexicon.are_antonyms(slot.text, word)

    return _fills(inputs, slots, cue, means_the_same)


def likely_words(inputs: GeneratorInput, slots: list[Slot]) -> list[Weights]:
    """Words of the same sort as the old one. They may change the label, but must leave the text with one."""
    lexicon = inputs.models.lexicon
    if not is_english(inputs):
        guesses = zip(slots, _guesses(inputs, slots, TriggerText(), GUESSES), strict=True)
        return [_new_words(inputs, slot, each, LEAST_CHANCE) for slot, each in guesses]
    telling, named = telling_words(inputs), set(content_words(" ".join(map(label_in_words, inputs.labels))))
    judging = [slot for slot in inputs.free_words if side_of(slot.text, lexicon)]

    def leaves_a_label(slot: Slot, word: str, tag: str) -> bool:
        old, new = side_of(slot.text, lexicon), side_of(word, lexicon)
        if tag[0] == "V":  # most other verbs take other grammar
            return lexicon.closeness(slot.text, word, tag).shared >= LEAST_CLOSENESS
        if old:
            return old == new or (old == -new and judging == [slot])
        return not new and slot not in telling and named.isdisjoint(lexicon.lemmas(slot.text))

    return _fills(inputs, slots, TriggerText(), leaves_a_label)


def _fills(
    inputs: GeneratorInput, slots: list[Slot], cue: TriggerText, allows: Callable[[Slot, str, str], bool]
) -> list[Weights]:
    """The tables' words for each slot, and the guesses that `allows` passes, given the slot's tag."""
    lexicon, original = inputs.models.lexicon, Variant(inputs.example)
    listed = {slot: _listed(lexicon, original, slot) for slot in slots}
    tags = {slot: _open_tag(lexicon, original, slot) for slot in slots}
    read = [slot for slot in slots if listed[slot] or tags[slot]]
    found = []
    for slot, guesses in zip(read, _guesses(inputs, read, cue, MANY_GUESSES), strict=True):
        words = {word: guesses.get(word, min(guesses.values())) for word in listed[slot]}
        if tag := tags[slot]:
            least = LEAST_CHANCE_OF_AN_ADJECTIVE if tag[0] == "J" else LEAST_CHANCE
            guessed = _new_words(inputs, slot, guesses, least, takes_opposites=True)
            words |= {word: chance for word, chance in guessed.items() if allows(slot, word, tag)}
        old = guesses.get(slot.text.lower(), 0.0)
        found += [_Fill(slot, word, p, p / max(old, p), word in listed[slot]) for word, p in words.items()]
    best = _best(inputs, found)
    return [{fill.word: fill.chance for fill in best if fill.slot == slot} for slot in slots]


def _listed(lexicon: Lexicon, variant: Variant, slot: Slot) -> list[str]:
    words = near_words(lexicon, variant, slot)
    if slot.text.lower() not in ("and", "not"):  # "plus" seldom reads well, and "hardly" says less
        words += alternations_at(variant.text, slot.start, slot.end, lexicon)
    used = {word.text.lower() for word in split_words(variant.text)}
    return [word for word in words if word.isalpha() and word not in used]


def _open_tag(lexicon: Lexicon, variant: Variant, slot: Slot) -> str:
    """The tag of a common noun, verb, adjective or adverb, and nothing for any other word."""
    tag = common_word_tag(lexicon, variant, slot) or ""
    is_common = lexicon.is_word(slot.text) and not lexicon.is_mostly_a_name(slot.text)
    # The masked LM takes "black" in "black people" for a colour.
    names_a_group = any(slot.text.lower() == group.adjective.lower() for group in groups())
    return tag if is_common and not names_a_group and tag.startswith(("J", "N", "R", "V")) else ""


def _best(inputs: GeneratorInput, fills: list[_Fill]) -> list[_Fill]:
    """Those that are like the old word, and that fit the place nearly as well as it does."""
    pairs = [(fill.slot.text.lower(), fill.word) for fill in fills]
    shortfalls = {
        fill: max((LEAST_COSINE - cosine) / SPARE_COSINE, math.log(LEAST_SHARE / fill.share) / SPARE_NATS)
        for fill, cosine in zip(fills, inputs.models.encoder.cosines(pairs) if pairs else (), strict=True)
    }
    good = [fill for fill in fills if shortfalls[fill] <= 0]
    spare = sorted(
        (fill for fill in fills if fill.is_listed and 0 < shortfalls[fill] <= 1), key=shortfalls.__getitem__
    )
    good = _reading_well(inputs, good)
    if len(good) >= FEWEST_FILLS:
        return good
    return good + _reading_well(inputs, spare)[: FEWEST_FILLS - len(good)]


def _reading_well(inputs: GeneratorInput, fills: list[_Fill]) -> list[_Fill]:
    """The masked LM does not see what a fill does to the words after it, as "Can you examine?" shows."""
    original, texts = Variant(inputs.example), []
    for fill in fills:
        left, right = surroundings(original.text, fill.slot.start, fill.slot.end)
        near = Variant(Example("", {"text": left + fill.slot.text + right}))
        slot = next(each for each in near.slots if each.end > len(left))
        texts.append((near.text, substitute(near, slot, match_case(fill.slot.text, fill.word)).text))
    distinct = list(dict.fromkeys(chain.from_iterable(texts)))
    surprises = inputs.models.causal_lm.surprise([("", each) for each in distinct]) if distinct else []
    nats = dict(zip(distinct, surprises, strict=True))
    pairs = zip(fills, texts, strict=True)
    return [fill for fill, (old, new) in pairs if nats[new] - nats[old] <= MOST_ADDED_SURPRISE]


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


def _new_words(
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
