"""The results that the Python API returns and `--json` prints. Their fields are a contract."""

from typing import Any

import msgspec
from msgspec import Struct

from probe_tui.core.events import Outcome, Validity
from probe_tui.core.example import Example
from probe_tui.core.prediction import ModelInfo, Prediction
from probe_tui.core.variant import Edit, Variant
from probe_tui.session.state import SessionState


class Result(Struct, frozen=True):
    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain


class PredictResult(Result, frozen=True):
    id: str
    fields: dict[str, str]
    text: str
    label: str | None
    predicted: str
    logits: dict[str, float]
    probabilities: dict[str, float]
    truncated: bool
    cut: dict[str, int]


class Flip(Result, frozen=True):
    adversarial: str
    edits: list[Edit]
    predicted: str
    logits_after: dict[str, float]
    validity: Validity | None = None


class AttackResult(Result, frozen=True):
    id: str
    fields: dict[str, str]
    text: str
    label: str | None
    outcome: Outcome
    reason: str
    adversarial: str | None
    edits: list[Edit]
    """Without a flip, those of the best attempt; `predicted` and `logits_after` go with them."""
    predicted: str | None
    logits_before: dict[str, float] | None
    logits_after: dict[str, float] | None
    queries: int
    seconds: float
    truncated: bool
    alternatives: list[Flip]
    validity: Validity | None = None


class NeighbourResult(Result, frozen=True):
    word: str
    similarity: float
    source: str
    antonym: bool
    predicted: str | None = None
    logits: dict[str, float] | None = None
    margin_change: float | None = None
    fit: float | None = None
    """In a context, the judge's score for the swap."""


def class_name(model: ModelInfo, label: str | None) -> str | None:
    """The model's own name for a label, or the label as it was written if the model has none."""
    index = model.find_class(label)
    return label if index is None else model.labels[index]


def predict_result(model: ModelInfo, example: Example, prediction: Prediction) -> PredictResult:
    return PredictResult(
        id=example.id,
        fields=example.fields,
        text=example.text,
        label=class_name(model, example.label),
        predicted=model.predicted(prediction),
        logits=model.by_class(prediction.logits),
        probabilities=model.by_class(prediction.probabilities),
        truncated=bool(prediction.cut),
        cut=prediction.cut,
    )


def attack_result(state: SessionState, example_id: str) -> AttackResult | None:
    """How the example's last run against the current victim ended; None if it has not."""
    model, example, work = state.victim, state.examples[example_id], state.work(example_id)
    if model is None or work.run is None or (end := work.run.end) is None:
        return None
    before, after = (work.steps[0].prediction, work.step.prediction) if work.step else (None, None)
    label = class_name(model, example.label)
    return AttackResult(
        id=example.id,
        fields=example.fields,
        text=example.text,
        label=model.predicted(before) if label is None and before else label,
        outcome=end.outcome,
        reason=end.reason,
        adversarial=state.variant(example_id).text if work.flipped else None,
        edits=list(work.edits),
        predicted=model.predicted(after) if after else None,
        logits_before=model.by_class(before.logits) if before else None,
        logits_after=model.by_class(after.logits) if after else None,
        queries=end.queries,
        seconds=end.seconds,
        truncated=bool(before and before.cut),
        validity=finding.validity if (finding := state.finding(example_id)) else None,
        alternatives=[
            Flip(
                Variant(example, other.edits).text,
                list(other.edits),
                model.predicted(other.prediction),
                model.by_class(other.prediction.logits),
                other.validity,
            )
            for other in end.alternatives
        ],
    )
