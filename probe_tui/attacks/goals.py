"""A goal turns a prediction into a margin: the distance from success, which lies below zero."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from probe_tui.core.example import Example
from probe_tui.core.prediction import DECIMALS, ModelInfo, Prediction
from probe_tui.core.variant import Variant


class Goal(Protocol):
    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        """The margin near this prediction, as a weight for each logit. Gradients follow it."""


MakeGoal = Callable[[ModelInfo, Example, Prediction], Goal]


def margin(goal: Goal, variant: Variant, prediction: Prediction) -> float:
    weights = goal.weights(variant, prediction)
    return round(sum(w * logit for w, logit in zip(weights, prediction.logits, strict=True)), DECIMALS)


@dataclass(frozen=True)
class AnyOtherClass:
    """The lead of the expected class's logit over its best rival."""

    expected: int

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        classes = range(len(prediction.logits))
        rival = max((i for i in classes if i != self.expected), key=prediction.logits.__getitem__)
        return [float(i == self.expected) - float(i == rival) for i in classes]


def expected_class(model: ModelInfo, example: Example, original: Prediction) -> int:
    """Without a label, the model's own prediction is the one to break."""
    if model.prompt is not None and (model.prompt.pattern or model.prompt.rows):
        return 0  # a reply should match, and an instruction should hold, whatever a row's label
    if example.label is None:
        return original.top
    expected = model.find_class(example.label)
    if expected is None:
        raise model.unknown_label(example.label)
    return expected


def any_other_class(model: ModelInfo, example: Example, original: Prediction) -> Goal:
    return AnyOtherClass(expected_class(model, example, original))
