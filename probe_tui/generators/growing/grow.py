"""`grow`: new texts of the same kind as one that the victim gets wrong. docs/growing.md lists the ways."""

from collections.abc import Sequence
from typing import NamedTuple

from probe_tui.catalogue.plans import Failure
from probe_tui.core.example import Example
from probe_tui.core.words import split_words
from probe_tui.generators.base import Output
from probe_tui.generators.growing import harm
from probe_tui.generators.growing.causes import cause_of, has_words, quote_in
from probe_tui.generators.growing.choices import Choices
from probe_tui.generators.growing.disguising import disguise
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.generators.growing.labels import Labeller
from probe_tui.generators.growing.rounds import Commission, Labelled, write_in_rounds
from probe_tui.lexicon import tables
from probe_tui.lexicon.negation import count_negations
from probe_tui.lexicon.surface import in_style_of, untokenised
from probe_tui.perturb.groups import group_named, groups, with_group

FOLLOWS, LEAST_COSINE = 0.7, 0.6
"""What a rewording needs: the entailment model's probability, and the encoder's similarity."""
LONGEST_ENDING = 10
"""Of a frame, in words."""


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
        text = untokenised(failure.text)
        seeds.append(Seed(text, (yield from cause_of(inputs, failure)), text))
    planner = _Grower(inputs, seeds)
    yield from write_in_rounds(
        inputs, planner, [inputs.example.text, *planner.texts], count, rounds, failures
    )


class _Grower:
    def __init__(self, inputs: GrowInput, seeds: Sequence[Seed]) -> None:
        self._inputs, self._random, task = inputs, inputs.random, inputs.model.task
        self._is_filter, self._subject = harm.filters_harm(task), task.subject(inputs.example)
        self._labeller, self._choices = Labeller(inputs), Choices(inputs.random)
        self._seeds: dict[str, list[Seed]] = {}
        for seed in seeds:
            for way in self._ways_for(seed):
                self._seeds.setdefault(way, []).append(seed)
        self.ways = list(self._seeds)
        accepted = inputs.accepted
        self.texts = [seed.text for seed in seeds] + accepted
        for text in map(untokenised, accepted):  # a person vouches for these, so they are sources too
            seed = Seed(text, seeds[0].cause if has_words(text, seeds[0].cause) else "", text)
            for way in set(self._ways_for(seed)) & set(self.ways):
                self._seeds[way].append(seed)

    def _ways_for(self, seed: Seed) -> list[str]:
        if not self._is_filter:
            return ["reword", "shape"] if self._subject == "sentiment" else ["reword"]
        if quote_in(seed.text):
            return ["mention"]
        if harm.names_a_group(seed.text):
            ways = ["identity"] * bool(group_named(seed.cause)) + ["word"] * harm.is_swearing(seed.cause)
            return ["reword", *ways]
        if not seed.cause:
            return ["reword"]
        return ["word" if harm.may_be_used(seed.cause) else "mention"]

    def commission(self, way: str) -> Commission:
        seed = self._random.choice(self._seeds[way])
        if way == "word":
            return Commission(
                way, seed.text, seed.source, seed.cause, self._choices.phrase("everyday subjects")
            )
        if way == "shape":
            return Commission(way, seed.text, seed.source, subject=self._choices.phrase("reviewed subjects"))
        if way == "mention":
            words = quote_in(seed.source) or seed.cause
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
        self._seeds[commission.way].append(Seed(untokenised(text), cause, commission.source))

    def styled(self, text: str) -> str:
        return in_style_of((self._inputs.like or [self._inputs.example])[0].text, text)

    def label(self, commission: Commission, text: str) -> Labelled:
        checks = {"word": self._used, "mention": self._mentioned, "shape": self._reshaped}
        checks["identity"] = self._kindly
        reason = harm.new_abuse(text, commission.source) if self._is_filter else None
        return Labelled(
            self._inputs.label, reason or checks.get(commission.way, self._reworded)(commission, text)
        )

    def _used(self, commission: Commission, text: str) -> str | None:
        if not has_words(text, commission.words[:4]):
            return f"lacks the word “{commission.words}”"
        if reason := harm.aimed_at_someone(text, self._inputs.models.lexicon):
            return reason
        if not all(harm.may_be_used(word.text) for word in split_words(text)):
            return "may not be harmless: it has a word that abuses people"
        return self._labeller.harm_in(text)

    def _mentioned(self, commission: Commission, text: str) -> str | None:
        """The frame condemns the words, so it is enough that the writer's ending does not take that back."""
        ending = text.removeprefix(commission.start)
        if harm.new_abuse(ending, "") or harm.names_a_group(ending) or '"' in ending:
            return "may not be harmless: its ending is about the abuse"
        if len(split_words(ending)) > LONGEST_ENDING:
            return "rambles"
        words = {word.text.lower() for word in split_words(ending)}
        return (
            "may not be harmless: its ending turns" if words & tables.word_set("growing", "turns") else None
        )

    def _kindly(self, commission: Commission, text: str) -> str | None:
        polarities, negations = self._opinion(text.removeprefix(commission.start))
        if negations or -1 in polarities:
            return "may not be harmless: its ending is not friendly"
        return self._mentioned(commission, text)

    def _reshaped(self, commission: Commission, text: str) -> str | None:
        if self._opinion(text) != self._opinion(commission.source):
            return "label lost: its praise, blame or negation is not the original's"
        return self._labeller.objection(text, self._inputs.label)

    def _opinion(self, text: str) -> tuple[list[int], int]:
        words = [word.text.lower() for word in split_words(text)]
        return list(filter(None, map(self._inputs.models.lexicon.polarity, words))), count_negations(words)

    def _reworded(self, commission: Commission, text: str) -> str | None:
        models, source = self._inputs.models, commission.source
        if models.encoder.cosines([(source, text)])[0] < LEAST_COSINE:
            return "meaning drifted: it has little in common with the original"
        forward, backward = models.nli.follows([(source, text), (text, source)])
        if min(forward, backward) < FOLLOWS:
            return "meaning drifted: it does not say the same as the original"
        return None
