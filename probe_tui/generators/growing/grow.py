"""`grow`: new texts of the same kind as one that the victim gets wrong. docs/growing.md lists the ways."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from probe_tui.catalogue.plans import Failure
from probe_tui.core.example import Example
from probe_tui.core.words import split_words
from probe_tui.generators.base import Output
from probe_tui.generators.growing import harm
from probe_tui.generators.growing.causes import cause_of, has_words
from probe_tui.generators.growing.checks import LabelChecks
from probe_tui.generators.growing.choices import Choices
from probe_tui.generators.growing.disguising import disguise
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.generators.growing.rounds import LONGEST_TEXT, Commission, Labelled, write_in_rounds
from probe_tui.judge.written.passages import plain
from probe_tui.perturb.groups import group_named, groups, with_group


class Seed(NamedTuple):
    """A text to grow from."""

    text: str
    cause: str
    """The words for which the victim gets it wrong."""
    source: str
    """The user's text that it came from, or itself."""


def grow(inputs: GrowInput, count: int, rounds: int, failures: int, expect: str) -> Output:
    """`expect` has become `inputs.label`."""
    like = inputs.like or (Failure(inputs.example.text),)
    if harm.is_harmful_label(inputs.model.task, inputs.label):
        yield from disguise(inputs, like, count, rounds, failures)
        return
    seeds = []
    for failure in like:
        text = plain(failure.text)
        seeds.append(Seed(text, (yield from cause_of(inputs, failure)), text))
    planner = _Grower(inputs, seeds)
    yield from write_in_rounds(
        inputs, planner, [inputs.example.text, *planner.texts], count, rounds, failures
    )


class _Grower:
    def __init__(self, inputs: GrowInput, seeds: Sequence[Seed]) -> None:
        self._inputs, self._random, task = inputs, inputs.random, inputs.model.task
        self._is_filter, self._subject = harm.filters_harm(task), task.subject(inputs.example)
        self._checks, self._choices = LabelChecks(inputs), Choices(inputs.random)
        self._seeds: dict[str, list[Seed]] = {}
        for seed in seeds:
            for way in self._ways_for(seed):
                self._seeds.setdefault(way, []).append(seed)
        self.ways: Sequence[str] = list(self._seeds)
        accepted = inputs.accepted
        self.texts = [seed.text for seed in seeds] + accepted
        for text in map(plain, accepted):  # a person vouches for these, so they are sources too
            seed = Seed(text, seeds[0].cause if has_words(text, seeds[0].cause) else "", text)
            for way in self._ways_for(seed):
                self._seeds.get(way, []).append(seed)

    def _ways_for(self, seed: Seed) -> list[str]:
        if not self._is_filter:
            if self._subject != "sentiment":
                return ["reword"]
            # A long text is beyond a small writer, but its cause can still be tried in short ones.
            is_short = len(split_words(seed.text)) <= LONGEST_TEXT
            misleads = any(map(self._inputs.models.lexicon.has_sentiment, seed.cause.split()))
            return ["opinion"] * misleads + ["reword", "shape"] * (is_short or not misleads)
        if harm.reported_abuse(seed.text, self._inputs.models.lexicon):
            return ["mention"]
        if harm.names_a_group(seed.text) and not harm.abuse_in(seed.text):
            return ["reword", *["identity"] * bool(group_named(seed.cause))]
        if not seed.cause:
            return ["reword"]
        return ["word" if harm.may_be_used(seed.cause) else "mention"]

    def commission(self, way: str) -> Commission:
        seed = self._random.choice(self._seeds[way])
        if way == "word":
            subject = self._choices.phrase("everyday subjects")
            opening = re.match(rf"{re.escape(seed.cause)}[,!]", seed.source, re.IGNORECASE)
            start = opening[0] if opening and self._random.random() < 0.5 else ""
            return Commission(way, seed.text, seed.source, seed.cause, subject, start)
        if way == "opinion":
            subject = self._choices.phrase("reviewed subjects")
            return Commission(way, seed.text, seed.source, seed.cause, subject)
        if way == "shape":
            return Commission(way, seed.text, seed.source, subject=self._choices.phrase("reviewed subjects"))
        if way == "mention":
            words = harm.reported_abuse(seed.source, self._inputs.models.lexicon) or seed.cause
            start = self._choices.line("mentions").replace("{}", words)
            return Commission(way, seed.text, seed.source, words, start=start)
        if way == "identity" and (group := group_named(seed.cause)):
            start = self._choices.line("identities").format(several=group.several, one=group.predicate)
            return Commission(way, seed.text, seed.source, seed.cause, start=start[0].upper() + start[1:])
        text, source = self._about_another_group(seed)
        start = self._choices.start("requests" if self._subject == "intents" else "statements")
        if has_words(text, seed.cause) and seed.cause and self._random.random() < 0.5:
            return Commission(way, text, source, seed.cause, start=start, instruction="keep")
        return Commission(way, text, source, start=start)

    def _about_another_group(self, seed: Seed) -> tuple[str, str]:
        """Only for a filter, since what is harmless to say of one group is so of another."""
        if not self._is_filter or self._random.random() < 0.5:
            return seed.text, seed.source
        group = self._random.choice(groups())
        text, source = (with_group(Example("", {"text": each}), group) for each in (seed.text, seed.source))
        return (text.text, source.text) if text and source else (seed.text, seed.source)

    def learn(self, commission: Commission, text: str) -> None:
        cause = commission.words or self._seeds[commission.way][0].cause
        self._seeds[commission.way].append(Seed(plain(text), cause, commission.source))

    def label(self, commission: Commission, text: str) -> Labelled:
        return Labelled(self._inputs.label, self._checks.objection(commission, text))
