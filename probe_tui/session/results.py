"""The results that the Python API returns and `--json` prints. Their fields are a contract."""

from typing import Any

import msgspec
from msgspec import Struct

from probe_tui.catalogue.explainers import ATTRIBUTIONS
from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Excerpt, Prediction
from probe_tui.core.prompt import drop_rate
from probe_tui.core.results.figures import Figure, Painted
from probe_tui.core.tasks.values import TaggedWord
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Edit, Variant
from probe_tui.protocol.events import Explained, Outcome, Validity
from probe_tui.session.batches import Batch, GeneratedVariant
from probe_tui.session.finding import ALREADY_WRONG
from probe_tui.session.state import SessionState


class Result(Struct, frozen=True):
    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(self)
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if isinstance(value, Validity):  # a session leaves the default out, but a script should find it
                plain[name]["threat"] = value.threat
            elif isinstance(value, list) and value and isinstance(value[0], Result):
                plain[name] = [each.to_dict() for each in value]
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
    reply: str | None = None
    spans: list[Excerpt] | None = None
    """The best answers, for question answering."""
    words: list[TaggedWord] | None = None
    """For tagging."""
    unanswered: str | None = None
    """Why the model gave no answer, if it gave none. There are then no logits."""
    details: Any = msgspec.UNSET
    """What a task adds that is neither spans nor words. The key is absent otherwise."""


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
    reply_before: str | None = None
    reply_after: str | None = None
    """Of a victim that is known only by what it says."""
    accuracy_before: float | None = None
    accuracy_after: float | None = None
    drop_rate: float | None = None
    """Of an instruction."""
    estimates: int = 0
    """How many of the queries went to the cheaper copy of the model."""
    spans: list[Excerpt] | None = None
    words: list[TaggedWord] | None = None
    """As `predict` gives them, after the edits."""
    gold_answers: list[Excerpt] | None = None
    gold_tags: list[TaggedWord] | None = None
    """Where they lie after the edits."""
    unanswered_queries: int = 0
    details: Any = msgspec.UNSET
    gold_details: Any = msgspec.UNSET
    threat: Threat = "natural"
    mistake: str | msgspec.UnsetType = msgspec.UNSET
    """`miss` or `false alarm`, for a row that is already wrong about a watched class."""


class VariantResult(Result, frozen=True):
    text: str
    edits: list[Edit]
    predicted: str
    logits: dict[str, float]
    probabilities: dict[str, float]
    validity: Validity | None
    label: str
    """The class that it should have."""
    model_labelled: bool
    fools: bool
    surprise: float | None
    note: str
    best: bool
    reply: str | None = None
    round: int | None = None
    """The one that wrote it, if the generator works in rounds."""
    answers: list[Excerpt] | msgspec.UnsetType = msgspec.UNSET
    """For a written question, where the passage has `label` and any other right wording."""


class RoundResult(Result, frozen=True):
    number: int
    margin: float
    """The lowest so far of a variant that the judge passed, or else the original's."""
    aimed: list[str]
    written: int
    queries: int
    kept: int
    failures: int


class DroppedResult(Result, frozen=True):
    reply: str
    reason: str
    note: str


class GenerateResult(Result, frozen=True):
    id: str
    fields: dict[str, str]
    text: str
    label: str | None
    generator: str
    outcome: str
    reason: str = ""
    predicted: str | None = None
    logits: dict[str, float] | None = None
    variants: list[VariantResult] = []
    dropped: list[DroppedResult] = []
    seconds: float = 0.0
    margin: float | None = None
    """The original's."""
    rounds: list[RoundResult] = []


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


def predict_result(model: ModelInfo, example: Example, prediction: Prediction) -> PredictResult:
    return PredictResult(
        id=example.id,
        fields=example.fields,
        text=example.text,
        label=model.task.shown_gold(example),
        predicted=model.predicted(prediction),
        logits=model.task.by_name(prediction),
        probabilities=model.task.probabilities(prediction),
        truncated=bool(prediction.cut),
        cut=prediction.cut,
        reply=prediction.reply,
        unanswered=prediction.unanswered,
        **({} if prediction.unanswered else model.task.details(prediction)),
    )


def attack_result(state: SessionState, example_id: str) -> AttackResult | None:
    """How the example's last run against the current victim ended; None if it has not."""
    model, example, history = state.victim, state.examples[example_id], state.history(example_id)
    if model is None or history.run is None or (end := history.run.end) is None:
        return None
    before, after = (history.steps[0].prediction, history.step.prediction) if history.step else (None, None)
    label = model.task.shown_gold(example)
    clean, attacked = (each.accuracy if each else None for each in (before, after))
    row = state.wrong_row(example_id)
    return AttackResult(
        id=example.id,
        fields=example.fields,
        text=example.text,
        label=model.predicted(before) if label is None and before and not before.unanswered else label,
        outcome=end.outcome,
        reason=end.reason,
        adversarial=state.variant(example_id).text if history.flipped or end.outcome == "reduced" else None,
        edits=list(history.edits),
        predicted=model.predicted(after) if after else None,
        logits_before=(before and model.task.by_name(before)) or None,
        logits_after=(after and model.task.by_name(after)) or None,
        queries=end.queries,
        estimates=end.estimates,
        unanswered_queries=end.unanswered,
        seconds=end.seconds,
        truncated=bool(before and before.cut),
        reply_before=before.reply if before else None,
        reply_after=after.reply if after else None,
        accuracy_before=clean,
        accuracy_after=attacked,
        drop_rate=None if clean is None or attacked is None else drop_rate(clean, attacked),
        threat=history.run.plan.threat,
        validity=finding.verdict_under(history.run.plan.threat)
        if (finding := state.finding(example_id))
        else None,
        mistake=row.cause if row and row.cause != ALREADY_WRONG else msgspec.UNSET,
        alternatives=[
            Flip(
                Variant(example, other.edits).text,
                list(other.edits),
                model.predicted(other.prediction),
                model.task.by_name(other.prediction),
                other.validity,
            )
            for other in end.alternatives
        ],
        **(model.task.details(after) if after and not after.unanswered else {}),
        **(
            model.task.gold_details(model.task.resolved(example, before), state.variant(example_id))
            if before and not before.unanswered
            else {}
        ),
    )


def _answers(batch: Batch, draft: GeneratedVariant) -> list[Excerpt]:
    row = batch.model.task.spelt_out(batch.row(draft))
    return [Excerpt(span.start, span.end, row.text_at(span)) for span in row.answers or ()]


def generate_result(batch: Batch) -> GenerateResult:
    model, example, end = batch.model, batch.example, batch.end
    assert end is not None
    variants = [
        VariantResult(
            text=batch.variant(draft).text,
            edits=list(scored.edits),
            predicted=model.predicted(scored.prediction),
            logits=model.task.by_name(scored.prediction),
            probabilities=model.task.probabilities(scored.prediction),
            validity=draft.appraisal.validity if draft.appraisal else None,
            label=batch.label_of(draft),
            model_labelled=batch.is_model_labelled(draft),
            fools=batch.fools(draft),
            surprise=draft.appraisal.surprise if draft.appraisal else None,
            note=draft.note,
            best=draft.number == end.best,
            reply=scored.prediction.reply,
            round=draft.round if batch.has_rounds else None,
            answers=_answers(batch, draft) if batch.is_of_questions else msgspec.UNSET,
        )
        for draft in (batch.ordered("fooling") if batch.has_rounds else batch.kept)
        if draft.is_kept and (scored := draft.scored)
    ]
    rounds = [
        RoundResult(
            each.number, each.margin, [example.text[s.start : s.end] for s in batch.aimed_in(each.number)],
            each.written, each.queries, each.kept, each.failures,
        )
        for each in batch.rounds
    ]  # fmt: skip
    return GenerateResult(
        id=example.id,
        fields=example.fields,
        text=example.text,
        label=batch.label,
        generator=batch.request.name,
        outcome=end.outcome,
        reason=end.reason,
        predicted=model.predicted(batch.before),
        logits=model.task.by_name(batch.before),
        variants=variants,
        dropped=[DroppedResult(d.reply, d.dropped, d.note) for d in batch.dropped if d.dropped],
        seconds=end.seconds,
        margin=batch.first_margin,
        rounds=rounds,
    )


class WordScore(Result, frozen=True):
    word: str
    start: int
    end: int
    score: float | None
    field: str


class Attributed(Result, frozen=True):
    text: str
    words: list[WordScore]
    context_words: list[WordScore]
    """Those of the other fields."""


class ExplainResult(Result, frozen=True):
    id: str
    fields: dict[str, str]
    text: str
    method: str
    target: str | None
    words: list[WordScore]
    context_words: list[WordScore]
    variant: Attributed | None
    figures: tuple[Figure, ...]
    problem: str | None


def explain_result(example: Example, event: Explained) -> ExplainResult:
    method, painted = event.spec.method, [each for each in event.figures if isinstance(each, Painted)]

    def side(text: str, figures: list[Painted]) -> Attributed:
        spans = (span for figure in figures for span in figure.words if span.field)
        words = [WordScore(span.text, span.start, span.end, span.score, span.field) for span in spans]
        own = example.edited_field
        return Attributed(text, [w for w in words if w.field == own], [w for w in words if w.field != own])

    original, changed = (
        side(example.text, painted[:1]),
        side(Variant(example, event.edits).text, painted[1:2]),
    )
    return ExplainResult(
        id=example.id,
        fields=example.fields,
        text=example.text,
        method=method,
        target=painted[0].subject if painted and method in ATTRIBUTIONS else None,
        words=original.words,
        context_words=original.context_words,
        variant=changed if event.edits else None,
        figures=event.figures,
        problem=event.problem or None,
    )
