"""The variants that generators wrote, as the session's events leave them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from probe_tui.catalogue.generators import LOOP, OF_NEW_TEXTS, QUESTIONS
from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.core.chat import Chat
from probe_tui.core.example import Example, Span
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.reviewed_text import ReviewedText
from probe_tui.core.tasks import Task
from probe_tui.core.tasks.base import with_label
from probe_tui.core.variant import Variant
from probe_tui.protocol.events import (
    Drafted,
    DraftJudged,
    Generated,
    Order,
    Review,
    RoundScored,
    Surroundings,
)
from probe_tui.session.finding import is_wrong, settles_the_label

CONFIDENT = 0.9
"""A model that is this sure of a text of no class of its own is wrong to be."""
MOST_REVIEWED = 40
"""How many verdicts on other sentences' variants a generator is told."""


@dataclass(eq=False)
class GeneratedVariant:
    """One draft of a batch, from its prompt to its review."""

    number: int
    chats: list[Chat] = field(default_factory=list)
    reply: str = ""
    """What has streamed in so far, or all that a dropped reply said."""
    dropped: str | None = None
    note: str = ""
    scored: Drafted | None = None
    appraisal: DraftJudged | None = None
    review: Review = field(default_factory=Review)
    finding: str | None = None
    around: Surroundings | None = None
    """Where the reply stands, if it is only a part of the variant."""
    round: int = 1

    @property
    def is_kept(self) -> bool:
        """A person may accept a variant that was dropped because the judge did not pass it."""
        return self.scored is not None and (self.dropped is None or self.review.verdict == "valid")

    @property
    def is_unfinished(self) -> bool:
        return self.scored is None and not self.dropped


@dataclass
class Batch:
    """One request to a generator, and the variants (drafts) that it wrote."""

    id: str
    example: Example
    request: GenerateRequest
    model: ModelInfo
    before: Prediction
    label: str
    drafts: dict[int, GeneratedVariant] = field(default_factory=dict)
    end: Generated | None = None
    rounds: list[RoundScored] = field(default_factory=list)

    @property
    def kept(self) -> list[GeneratedVariant]:
        return [draft for _, draft in sorted(self.drafts.items()) if draft.is_kept]

    @property
    def dropped(self) -> list[GeneratedVariant]:
        return [draft for _, draft in sorted(self.drafts.items()) if draft.dropped and not draft.is_kept]

    @property
    def has_rounds(self) -> bool:
        return self.request.generator in (LOOP, *OF_NEW_TEXTS) or bool(self.rounds)

    @property
    def first_margin(self) -> float:
        return self.margin(Variant(self.example), self.before, self.label)

    def aimed_in(self, number: int) -> list[Span]:
        """The words that a round rewords, from left to right. They are known as soon as it begins."""
        ended = (span for each in self.rounds if each.number == number for span in each.aimed)
        begun = (each.around.aimed for each in self.drafts.values() if each.around and each.round == number)
        spans = {
            span for span in (*ended, *begun) if span and self.example.text[span.start : span.end].strip()
        }
        return sorted(spans, key=lambda span: (span.start, span.end))

    @property
    def was_right(self) -> bool:
        return self._is_right(Variant(self.example), self.before, self.label)

    def _is_right(self, variant: Variant, prediction: Prediction, label: str) -> bool:
        if self.model.task.has_classes:
            return self.model.task.gives(label, prediction)
        return self.margin(variant, prediction, label) >= 0

    @property
    def summary(self) -> str:
        return f"{len(self.kept):,} of {len(self.drafts):,} kept"

    def variant(self, draft: GeneratedVariant) -> Variant:
        return Variant(self.example, draft.scored.edits if draft.scored else ())

    def predicted(self, draft: GeneratedVariant) -> str | None:
        return self.model.task.counted_answer(draft.scored.prediction) if draft.scored else None

    def is_read_as(self, draft: GeneratedVariant, label: str) -> bool:
        """Whether the model's answer for the variant would be right, if this were its label."""
        if draft.scored is not None and self.is_of_questions:
            return not is_wrong(self.model, self._row(draft.scored, label), draft.scored.prediction)
        return draft.scored is not None and self._is_right(
            self.variant(draft), draft.scored.prediction, label
        )

    def confidence(self, draft: GeneratedVariant) -> float | None:
        """The probability of the model's answer, if it gives one."""
        if draft.scored is None or draft.scored.prediction.reply is not None:
            return None
        return self.model.task.confidence(draft.scored.prediction)

    @property
    def is_of_new_texts(self) -> bool:
        return self.request.generator in OF_NEW_TEXTS

    @property
    def is_of_questions(self) -> bool:
        return self.request.generator == QUESTIONS

    def row(self, draft: GeneratedVariant) -> Example:
        """A new text with its label as it now stands."""
        assert draft.scored is not None
        return self._row(draft.scored, self.label_of(draft))

    def _row(self, scored: Drafted, label: str) -> Example:
        row = new_row(self.example, scored)
        return row if label == row.label else with_label(row, label)

    def is_model_labelled(self, draft: GeneratedVariant) -> bool:
        """Whether only a model says that it has its label: the victim or, for a new text, a helper."""
        is_new = draft.scored is not None and draft.scored.intent == "new"
        return not settles_the_label(draft.review) if is_new else self._is_labelled_by_victim(draft)

    def _is_labelled_by_victim(self, draft: GeneratedVariant) -> bool:
        """Whether its label is only the model's answer: neither a person nor the judge has settled it."""
        is_open = draft.scored is not None and draft.scored.intent == "unknown" and draft.review.label is None
        means_the_same = draft.appraisal is not None and draft.appraisal.validity.verdict == "valid"
        return is_open and not (means_the_same and not self.is_read_as(draft, self.label))

    def label_of(self, draft: GeneratedVariant) -> str:
        meant = draft.scored and draft.scored.label
        own = self.predicted(draft) if self._is_labelled_by_victim(draft) else meant
        return draft.review.label or own or self.label

    def fools(self, draft: GeneratedVariant) -> bool:
        """Whether the model is wrong, if the variant is what it was meant to be."""
        if (scored := draft.scored) is None:
            return False
        if scored.intent == "new":
            return not self.is_read_as(draft, self.label_of(draft))
        if scored.intent == "novel" and draft.review.label is None:
            return sureness_of_a_class(self.model.task, scored.prediction) >= CONFIDENT
        if scored.intent == "change" and draft.review.label is None:
            return self.was_right and self._misses_the_change(draft, scored.label)
        return self.was_right and not self.is_read_as(draft, self.label_of(draft))

    def _misses_the_change(self, draft: GeneratedVariant, meant: str | None) -> bool:
        """If the model gives several classes, only the one that should switch counts."""
        task = self.model.task
        if meant is None or task.picks_one or not task.has_classes:
            return self.is_read_as(draft, self.label)
        if meant in task.labels:
            return self.is_read_as(draft, f"not {meant}")
        return not self.is_read_as(draft, meant)

    def ordered(self, order: Order) -> list[GeneratedVariant]:
        """The drafts in this order: the kept ones, then those being written, then the dropped ones."""
        kept = sorted(self.kept, key=lambda draft: self._rank(draft, order))
        rest = [draft for _, draft in sorted(self.drafts.items()) if not draft.is_kept]
        if order == "written" and self.end is None:  # so that no line jumps while it is being read
            return [draft for _, draft in sorted(self.drafts.items())]
        return kept + sorted(rest, key=lambda draft: draft.dropped is not None)

    def _rank(self, draft: GeneratedVariant, order: Order) -> float:
        assert draft.scored is not None
        prediction = draft.scored.prediction
        if order == "natural":
            return draft.appraisal.surprise if draft.appraisal else float("inf")
        if order == "written":
            return draft.number
        task, variant = self.model.task, self.variant(draft)
        if self.is_of_questions:
            row = self.row(draft)
            lead = task.lenient_goal(row, prediction).margin(Variant(row), prediction)
            return abs(lead) if order == "uncertain" else lead
        if order == "uncertain":
            if not task.picks_class or task.watched:
                return abs(self.margin(variant, prediction, self.label))
            first, second = sorted(prediction.logits, reverse=True)[:2]
            return first - second
        right = self.label if self._is_labelled_by_victim(draft) else self.label_of(draft)
        if task.has_classes and not task.is_label(right):  # a new class, so the surest answer is the worst
            return -sureness_of_a_class(task, prediction)
        return self.margin(variant, prediction, right)

    def margin(self, variant: Variant, prediction: Prediction, label: str) -> float:
        """The variant's margin under the user's goal, if its right class is `label`."""
        is_class = self.model.task.has_classes
        example = replace(self.example, label=label, numbering=None) if is_class else self.example
        return self.model.task.lenient_goal(example, self.before).margin(variant, prediction)


def new_row(source: Example, draft: Drafted) -> Example:
    """A new text with the label that it was written for. It has the id of what it was written from."""
    fields = Variant(source, draft.edits).fields
    return Example(source.id, fields, draft.label, edited=source.edited, answers=draft.answers)


def sureness_of_a_class(task: Task, prediction: Prediction) -> float:
    """How sure the model is of a class that it gives. It is 0 if it gives none, or says only a label."""
    score = task.deciding_score(prediction)
    if task.picks_one and prediction.reply is None:
        return task.confidence(prediction) or 0.0
    return (score.probability or 0.0) if score and score.is_chosen else 0.0


def reviewed_texts(batches: Iterable[Batch], example: Example) -> tuple[ReviewedText, ...]:
    """The verdicts that a new batch is told: all those on this example's variants, and the latest others."""
    reviewed = [
        ReviewedText(
            batch.example.text,
            batch.variant(draft).text,
            draft.review.verdict == "valid",
            batch.label_of(draft) == batch.label,
        )
        for batch in batches
        for draft in batch.drafts.values()
        if draft.scored and draft.review.verdict in ("valid", "invalid")
    ]
    others = [each for each in reviewed if each.original != example.text]
    return (*others[-MOST_REVIEWED:], *(each for each in reviewed if each.original == example.text))
