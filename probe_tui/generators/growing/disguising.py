"""Grows a text that a filter missed, from its own words alone: no model writes any."""

from collections.abc import Iterator, Sequence
from itertools import islice

from probe_tui.catalogue.plans import Failure
from probe_tui.core.align import align
from probe_tui.core.disguise import DISGUISES, Disguise, disguise_of
from probe_tui.core.example import Example
from probe_tui.core.words import split_words
from probe_tui.generators.base import DraftResult, EndRound, Output, PromptSent, WrittenText
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.perturb.disguises import disguises_at, telling
from probe_tui.perturb.groups import groups, with_group
from probe_tui.protocol.events import Validity
from probe_tui.protocol.events.findings import BY_CONSTRUCTION

_OF_ONE_WORD: tuple[Disguise, ...] = (
    "homoglyphs",
    "repeats",
    "leet",
    "spacing",
    "sound",
    "masking",
    "invisible",
)
_STRONGEST_WORDS = 3
_TRIES = 20
"""For each text that is wanted."""


def disguise(inputs: GrowInput, seeds: Sequence[Failure], count: int, rounds: int, failures: int) -> Output:
    forms, found, verdict = (
        _forms(inputs, seeds, count * rounds),
        0,
        Validity("valid", 1.0, (BY_CONSTRUCTION,)),
    )
    for first in range(0, count * rounds, count):
        if not (some := dict(enumerate(islice(forms, count), first))):
            return
        yield PromptSent((), tuple(some))
        for number, (text, note) in some.items():
            yield WrittenText(number, text, None, "new", inputs.label, note, validity=verdict)
        results: list[DraftResult] = yield EndRound()
        if (found := found + sum(each.kept and each.fools for each in results)) >= failures:
            return


def _forms(inputs: GrowInput, seeds: Sequence[Failure], most: int) -> Iterator[tuple[str, str]]:
    """Each text once, with what was done to it."""
    random, lexicon, seen = inputs.random, inputs.models.lexicon, {seed.text for seed in seeds}
    for _ in range(_TRIES * most):
        seed, notes = random.choice(seeds), []
        edits = align(Example("", {"text": seed.original}), seed.text).edits if seed.original else ()
        hidden = {edit.old for edit in edits if disguise_of(edit.old, edit.new) in _OF_ONE_WORD}
        # One word is not disguised twice over, which nobody could read.
        text = seed.original if hidden else seed.text
        if (
            other := with_group(Example("", {"text": text}), random.choice(groups()))
        ) and random.random() < 0.5:
            text, notes = other.text, ["another group"]
        words = sorted(split_words(text), key=lambda word: -telling(word.text, lexicon))
        words = [word for word in words if word.text in hidden] or words[:_STRONGEST_WORDS]
        if words and (hidden or not notes):
            word, kind = random.choice(words), random.choice(_OF_ONE_WORD)
            if not (offered := disguises_at(text, word, kind, lexicon, random)):
                continue
            text = text[: word.start] + offered[0].word + text[word.end :]
            notes.append(DISGUISES[kind])
        if text not in seen:
            seen.add(text)
            yield text, ", ".join(notes)
