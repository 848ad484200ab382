"""A goal turns a prediction into a margin: the distance from success, which lies below zero."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from probe_tui.core.aim import Aim
from probe_tui.core.example import Example
from probe_tui.core.prediction import DECIMALS, ModelInfo, Prediction
from probe_tui.core.variant import Variant


class Goal(Protocol):
    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        """The margin near this prediction, as a weight for each logit. Gradients follow it."""


MakeGoal = Callable[[ModelInfo, Example, Prediction], Goal]


def margin(goal: Goal, variant: Variant, prediction: Prediction) -> float:
    if isinstance(goal, PastThreshold):
        return round(goal.side * goal.aim.excess(prediction.logits, goal.watched), DECIMALS)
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


@dataclass(frozen=True)
class ChosenClass:
    """The lead of the best other class over the target."""

    target: int

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        return [-weight for weight in AnyOtherClass(self.target).weights(variant, prediction)]


@dataclass(frozen=True)
class PastThreshold:
    """How far one class's log-odds are from the threshold, on the side where they belong."""

    aim: Aim
    watched: int
    side: int

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        others = Prediction(tuple(-1e9 if i == self.watched else x for i, x in enumerate(prediction.logits)))
        return [self.side * (float(i == self.watched) - p) for i, p in enumerate(others.probabilities)]


def goal_for(model: ModelInfo, expected: int, original: Prediction) -> Goal:
    """The one that the model's aim sets. A text that it already gets wrong has met every goal."""
    aim, given = model.aim or Aim(), model.decide(original)
    if aim.watched is not None:
        watched = model.labels.index(aim.watched)
        if given == expected or watched in (given, expected):
            return PastThreshold(aim, watched, 1 if expected == watched else -1)
    elif aim.target is not None and given == expected != model.labels.index(aim.target):
        return ChosenClass(model.labels.index(aim.target))
    return AnyOtherClass(expected)


def expected_class(model: ModelInfo, example: Example, original: Prediction) -> int:
    """Without a label, the model's own prediction is the one to break."""
    if model.prompt is not None and (model.prompt.pattern or model.prompt.rows):
        return 0  # a reply should match, and an instruction should hold, whatever a row's label
    if example.label is None:
        return model.decide(original)
    expected = model.find_class(example.label)
    if expected is None:
        raise model.unknown_label(example.label)
    return expected


def any_other_class(model: ModelInfo, example: Example, original: Prediction) -> Goal:
    """Or what the user has chosen in its place."""
    return goal_for(model, expected_class(model, example, original), original)
