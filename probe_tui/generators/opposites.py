"""Turns a text's praise into blame, or its blame into praise, by the lexicon's opposites and negations."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import cast

from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput
from probe_tui.lexicon import tables
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.negation import any_denial
from probe_tui.lexicon.rephrasing.tokens import look_up
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import match_case
from probe_tui.perturb.substitute import substitute
from probe_tui.perturb.transformations.base import TransformContext, TransformModels
from probe_tui.perturb.transformations.meaning.opinions import ADVERBS, JUDGEMENTS, PRAISE, VERBS
from probe_tui.perturb.transformations.universal.opposites import LONGEST_CLAIM, negation
from probe_tui.perturb.words import common_word_tag

DRAWS = 6
TELLING_SHARE = 0.5
"""Of the weight of the word that the victim leans on most."""
LEAST_WEIGHT = 1.0
"""In logits."""
_HEDGE = re.compile(r"\b(?:but|yet|al?though|despite|however|if|than|too|enough|only|while|even)\b", re.I)
_JOINT = re.compile(r"[,;:]|--|[.!?]\s+\S|\b(?:and|that|who|which)\b", re.IGNORECASE)


@cache
def _opposites() -> dict[str, tuple[int, list[str]]]:
    """For each listed word of praise (1) or blame (-1), its side and its opposites."""
    found = {word: (1 if word in PRAISE else -1, [new]) for word, new in (JUDGEMENTS | ADVERBS).items()}
    for side, section in ((-1, "virtue"), (1, "fault")):
        for word, opposites in look_up(section).items():
            found.setdefault(word, (side, []))[1].extend(opposites)
    return found


def is_a_verdict(word: str, side: int) -> bool:
    """Whether the word plainly praises (1) or blames (-1). "Tragedy" is sad, but blames nothing."""
    word, section = word.lower(), "words of praise" if side > 0 else "words of blame"
    return _opposites().get(word, (0, []))[0] == side or word in tables.word_set("counterfactuals", section)


def side_of(word: str, lexicon: Lexicon) -> int:
    """1 for a word of praise, -1 for one of blame, and 0 for the rest."""
    if is_stop_word(word) or word.lower() == "like":
        return 0
    return next((side for side in (1, -1) if is_a_verdict(word, side)), None) or lexicon.polarity(word)


def sides_in(text: str, lexicon: Lexicon) -> set[int]:
    """Whether the text has praise, blame or both. A denial turns the rest of its clause round."""
    found = set()
    for clause in re.split(r"[,;:.!?]|\bbut\b", text):
        denial = any_denial().search(clause)
        for word in split_words(clause):
            found.add(side_of(word.text, lexicon) * (-1 if denial and denial.end() <= word.start else 1))
    return found - {0}


def telling_words(inputs: GeneratorInput) -> list[Slot]:
    """The words that the victim leans on most."""
    weights = inputs.weigh([slot for slot in inputs.free_words if not is_stop_word(slot.text)])
    least = max(TELLING_SHARE * max(weights.values(), default=0.0), LEAST_WEIGHT)
    return [slot for slot, weight in weights.items() if weight >= least]


def judging_words(inputs: GeneratorInput, side: int) -> list[Slot]:
    """The words that give a text its side: by the lexicon, or because the victim leans on them."""
    lexicon, telling = inputs.models.lexicon, telling_words(inputs)
    if any(side_of(slot.text, lexicon) == side for slot in telling):
        telling = []  # the others may only name what is judged
    return [slot for slot in inputs.free_words if side_of(slot.text, lexicon) == side or slot in telling]


def is_plain(text: str, side: int, lexicon: Lexicon) -> bool:
    """Whether it takes one side only, with no denial or concession that opposites would make nonsense of."""
    return not (_HEDGE.search(text) or any_denial().search(text) or -side in sides_in(text, lexicon))


def with_opposites(inputs: GeneratorInput, words: list[Slot], side: int) -> Iterator[str]:
    """The text with an opposite for each of these words. One word left as it is would keep the label."""
    lexicon, original = inputs.models.lexicon, Variant(inputs.example)
    choices = {slot: _opposites_of(slot, side, original, lexicon) for slot in words}
    if not (words and all(choices.values()) and is_plain(original.text, side, lexicon)):
        return
    texts = (_drawn(original, choices, inputs.random) for _ in range(DRAWS))
    yield from filter(None, dict.fromkeys(texts))


def _opposites_of(slot: Slot, side: int, variant: Variant, lexicon: Lexicon) -> list[str]:
    word, tag = slot.text.lower(), common_word_tag(lexicon, variant, slot) or ""
    if tag.startswith("V"):
        # "Detest" has no opposite of its own, but "hate" has.
        lemmas = [lemma for lemma in lexicon.lemmas(word) if lexicon.can_be(lemma, "VB")]
        alike = (each for lemma in sorted(lemmas) for each in (lemma, *lexicon.equivalents(lemma, "VB")))
        new = (VERBS[each] for each in alike if each in VERBS and (each in PRAISE) == (side > 0))
        return [form for lemma in dict.fromkeys(new) if (form := lexicon.inflect(lemma, tag))]
    own_side, opposites = _opposites().get(word, (0, []))
    return opposites if own_side == side and tag.startswith(("J", "R")) else []


def _drawn(variant: Variant, choices: dict[Slot, list[str]], random: Random) -> str | None:
    """None if two words would get the same opposite."""
    words = {slot: random.choice(opposites) for slot, opposites in choices.items()}
    for slot, word in words.items():
        if now := variant.slot_at(slot.span.start):
            variant = substitute(variant, now, match_case(slot.text, word))
    return variant.text if len(set(words.values())) == len(words) else None


def negated(inputs: GeneratorInput) -> Iterator[str]:
    """The text with its verb denied, or its denial taken out, if it makes one plain claim."""
    example = inputs.example
    if len(split_words(example.text)) > LONGEST_CLAIM or _JOINT.search(example.text):
        return
    helpers = cast(TransformModels, inputs.models)  # a negation asks none of them
    context = TransformContext("other", inputs.models.lexicon, {}, (), helpers, inputs.random)
    if (changed := negation(example, context)) is not None:
        yield changed.text
