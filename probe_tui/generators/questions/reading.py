"""Has a second model answer each question, and looks hardest at those that the victim gets wrong."""

from typing import NamedTuple

from probe_tui.core.example import Example, Span
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.generators.growing.rounds import Labelled
from probe_tui.generators.questions.picking import FIELD, PickedAnswer
from probe_tui.generators.questions.wording import (
    gives_away,
    is_another_wording,
    misfit,
    objection_to,
    stand_together,
    statement,
)
from probe_tui.models.victim import Victim
from probe_tui.resources.resources import Resources

LEAST_LEAD = 4.5
"""In logits, of the reader's answer over its next. Its probabilities are near 1 even for nonsense."""
LEAST_LEAD_OF_A_FAILURE = 5.5
LEAST_SUPPORT = 0.5
LONGEST_READING = 10
"""In words."""


class _Reading(NamedTuple):
    span: Span
    text: str
    lead: float


def _best(prediction: Prediction) -> _Reading | None:
    if prediction.unanswered:
        return None
    found, (first, *others) = prediction.excerpts[prediction.top], sorted(prediction.logits, reverse=True)
    text = found.text.rstrip(",;:")
    return _Reading(
        Span(FIELD, found.start, found.start + len(text)), text, first - max(others, default=first)
    )


class SecondReading:
    """Decides the right answer of each question on one passage, or why it has none to rely on."""

    def __init__(self, passage: str, reader: Victim, models: Resources) -> None:
        self._passage, self._reader, self._models = passage, reader, models

    def label(self, question: str, picked: PickedAnswer, most_new_words: int = 1) -> Labelled:
        """The label is the reader's wording, since a picked answer may be only a part of a name."""
        passage, fields = self._passage, {"question": question, FIELD: self._passage}
        row = Example("", fields, answers=(picked.span,))
        if objection := objection_to(
            question, row.text_at(picked.span), passage, self._models.lexicon, most_new_words
        ):
            return Labelled(None, objection)
        [prediction] = self._reader.score([fields])
        if (read := _best(prediction)) is None or not read.text:
            return Labelled(None, "has no answer for the second reader")
        is_same = self._reader.info.task.is_right(row, prediction)
        if not is_same or len(read.text.split()) > LONGEST_READING:
            return Labelled(None, "has another answer for the second reader")
        if gives_away(question, read.text):
            return Labelled(None, "gives its answer away")
        if objection := misfit(question, read.span, passage, self._models.lexicon):
            return Labelled(None, objection)
        if read.lead < LEAST_LEAD:
            return Labelled(None, "leaves the second reader unsure")
        if self._support(question, read) < LEAST_SUPPORT:
            return Labelled(None, "assumes what the passage does not say")
        return self._against_the_victim(Example("", fields, answers=(read.span,)), read, picked)

    def _against_the_victim(self, row: Example, read: _Reading, picked: PickedAnswer) -> Labelled:
        """A badly labelled question is likely to "fool" the victim, so these must pass more."""
        passage, victim, question = self._passage, self._models.victim, row.fields["question"]
        [prediction] = victim.score([row.fields])
        given = _best(prediction)
        if given is None or victim.info.task.is_right(row, prediction):
            return Labelled(read.text, None, (read.span,))
        if given.text:
            is_as_picked = given.span.overlaps(picked.span)
            if is_as_picked or is_another_wording(read.text, given.text, passage):
                return Labelled(read.text, None, (read.span, given.span))
            if stand_together(read.span, given.span, passage) or (
                self._support(question, given) >= LEAST_SUPPORT
            ):
                return Labelled(None, "may have a second right answer")
        if read.lead < LEAST_LEAD_OF_A_FAILURE:
            return Labelled(None, "leaves the second reader unsure")
        return Labelled(read.text, None, (read.span,))

    def victims_lead(self, question: str, answers: tuple[Span, ...]) -> float:
        """Its margin, which is below zero if it gives another answer."""
        victim, row = (
            self._models.victim,
            Example("", {"question": question, FIELD: self._passage}, answers=answers),
        )
        [prediction] = victim.score([row.fields])
        return victim.info.task.goal(row, prediction).margin(Variant(row), prediction)

    def _support(self, question: str, answer: _Reading) -> float:
        """How surely the question, with this answer put in, follows from the text around that answer."""
        return self._models.nli.follows([(self._around(answer.span), statement(question, answer.text))])[0]

    def _around(self, span: Span) -> str:
        start = self._passage.rfind(". ", 0, max(0, span.start - 200))
        end = self._passage.find(". ", span.end)
        return self._passage[start + 2 if start >= 0 else 0 : end + 1 if end >= 0 else None]
