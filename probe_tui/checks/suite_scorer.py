"""Scores a suite's texts, and none of them twice."""

from collections.abc import Sequence

from probe_tui.checks.suite_rules import Seen
from probe_tui.core.example import Example
from probe_tui.core.jobs import Job
from probe_tui.core.prediction import Prediction
from probe_tui.models.sliced import score_in_slices
from probe_tui.models.victim import Victim

REMEMBERED = 50_000


class Scorer:
    def __init__(self, victim: Victim) -> None:
        self._victim = victim
        self._known: dict[tuple[tuple[str, str], ...], Prediction] = {}

    def score(self, examples: Sequence[Example]) -> Job[list[Seen]]:
        if len(self._known) > REMEMBERED:
            self._known = {}
        keys = [tuple(example.fields.items()) for example in examples]
        new = [key for key in dict.fromkeys(keys) if key not in self._known]
        predictions = yield from score_in_slices(self._victim, list(map(dict, new)))
        self._known.update(zip(new, predictions, strict=True))
        return [Seen(example, self._known[key]) for key, example in zip(keys, examples, strict=True)]
