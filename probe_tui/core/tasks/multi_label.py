"""Any number of classes at once, each with a sigmoid of its own."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from probe_tui.core.example import Example
from probe_tui.core.prediction import DECIMALS, Prediction
from probe_tui.core.tasks.base import Goal, Score, Task
from probe_tui.core.variant import Variant

NO_CLASS = "none"


@dataclass(frozen=True)
class AnySwitch(Goal):
    """How far the nearest class is from switching on or off."""

    sides: dict[int, int]
    """For each class that counts, 1 if it should be on and -1 if off."""
    bars: Sequence[float]

    def _nearest(self, prediction: Prediction) -> tuple[float, int]:
        return min((side * (prediction.logits[i] - self.bars[i]), i) for i, side in self.sides.items())

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        _, nearest = self._nearest(prediction)
        return [float(self.sides[i]) if i == nearest else 0.0 for i in range(len(self.bars))]

    def margin(self, variant: Variant, prediction: Prediction) -> float:
        return round(self._nearest(prediction)[0], DECIMALS)


class MultiLabel(Task):
    description = "gives any number of classes"
    aims = ("target", "watched")

    @property
    def _bars(self) -> list[float]:
        raised = math.log(self.aim.threshold / (1 - self.aim.threshold))
        return [raised if name == self.aim.watched else 0.0 for name in self.labels]

    def _switched_on(self, prediction: Prediction) -> set[int]:
        return {i for i, bar in enumerate(self._bars) if prediction.logits[i] >= bar}

    def _expected(self, label: str) -> set[int]:
        if (whole := self.find_class(label)) is not None:  # a class's name may hold a comma
            return {whole}
        if label.strip().casefold() == NO_CLASS:
            return set()
        return {self.class_of(name.strip()) for name in re.split("[,;|]", label) if name.strip()}

    def _words(self, classes: set[int]) -> str:
        return ", ".join(self.labels[i] for i in sorted(classes)) or NO_CLASS

    def scores(self, prediction: Prediction) -> list[Score]:
        chosen, logits = self._switched_on(prediction), enumerate(prediction.logits)
        return [Score(self.labels[i], x, (1 + math.tanh(x / 2)) / 2, i in chosen) for i, x in logits]

    def answer(self, prediction: Prediction) -> str:
        return self._words(self._switched_on(prediction))

    def gold(self, example: Example) -> str | None:
        return None if example.label is None else self._words(self._expected(example.label))

    def is_target(self, prediction: Prediction) -> bool:
        return self.find_class(self.aim.target) in self._switched_on(prediction)

    def goal(self, example: Example, original: Prediction) -> Goal:
        expected = self._switched_on(original) if example.label is None else self._expected(example.label)
        only = self.find_class(self.aim.watched or self.aim.target)
        counted = range(len(self.labels)) if only is None else [only]
        return AnySwitch({i: 1 if i in expected else -1 for i in counted}, self._bars)
