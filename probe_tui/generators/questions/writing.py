"""Picks answers in a passage, and has the writer ask for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from probe_tui.core.passages import passage_of
from probe_tui.generators.base import Notice, Output
from probe_tui.generators.growing.rounds import Commission, Labelled, write_in_rounds
from probe_tui.generators.questions.inputs import QuestionInput
from probe_tui.generators.questions.picking import PickedAnswer, pick_answers
from probe_tui.generators.questions.reading import SecondReading
from probe_tui.generators.questions.wording import plain_words_of

REWORDED = "reworded"
_REWORDINGS_A_ROUND = 3
_COST_OF_A_TRY = 1.5
"""In logits, so that the rewordings are spread over the nearest few."""


def questions(inputs: QuestionInput, count: int, rounds: int, failures: int, reader: str) -> Output:
    if inputs.reader.info.name != reader:
        yield Notice(f"The second reader is {inputs.reader.info.short_name}, as the usual one is under test.")
    if not (answers := pick_answers(passage_of(inputs.example), inputs.models.lexicon)):
        yield Notice("No sentence of 5 to 60 words has a name, a date, a number or a phrase to ask for.")
        return
    count = min(count, len(answers))
    rounds = min(rounds, ceil(len(answers) / count) + 1)  # then every answer has been asked for
    own = [each.text for each in inputs.reviewed if each.original == inputs.example.text]
    yield from write_in_rounds(
        inputs, _OnPassage(inputs, answers), [inputs.example.text, *own], count, rounds, failures
    )


@dataclass
class _NearMiss:
    """A sound question that the victim got right."""

    question: str
    answer: str
    margin: float
    tries: int = 0


class _OnPassage:
    """The ways of writing are the kinds of answer, and rewording. One that fools the victim is used more."""

    def __init__(self, inputs: QuestionInput, answers: list[PickedAnswer]) -> None:
        self._passage, self._random = passage_of(inputs.example), inputs.random
        self._reading = SecondReading(self._passage, inputs.reader, inputs.models)
        self._answers = {self._passage[each.span.start : each.span.end]: each for each in answers}
        self._waiting: list[str] = []
        self._near_misses: list[_NearMiss] = []
        self.ways: Sequence[str] = [
            *sorted({each.kind for each in answers}),
            *[REWORDED] * _REWORDINGS_A_ROUND,
        ]

    def commission(self, way: str) -> Commission:
        """If nothing of that way is left, another answer is taken."""
        if way == REWORDED and self._near_misses:
            return self._rewording()
        self._waiting = self._waiting or self._random.sample(list(self._answers), len(self._answers))
        words = next((each for each in self._waiting if self._answers[each].kind == way), self._waiting[0])
        self._waiting.remove(words)
        return self._asking_for(words)

    def _asking_for(self, words: str) -> Commission:
        answer = self._answers[words]
        sentence = self._passage[answer.sentence.start : answer.sentence.end]
        return Commission(answer.kind, sentence, "", words, "", answer.opening, "ask", (words,))

    def _rewording(self) -> Commission:
        """Of the question that came nearest to fooling the victim, without words that it could match."""
        near = min(self._near_misses, key=lambda each: each.margin + _COST_OF_A_TRY * each.tries)
        near.tries += 1
        asked = self._asking_for(near.answer)
        free = plain_words_of(near.question.removeprefix(asked.start).removeprefix(" many"))
        banned = (near.answer, *self._random.sample(free, min(len(free), 2)))
        return asked._replace(
            way=REWORDED, subject=near.question, instruction="reword", banned=banned, may_be_close=True
        )

    def label(self, commission: Commission, text: str) -> Labelled:
        answer = self._answers[commission.words]
        if commission.way == REWORDED:
            return self._label_rewording(text, answer)
        labelled = self._reading.label(text, answer)
        if labelled.answers and (margin := self._reading.victims_lead(text, labelled.answers)) >= 0:
            self._near_misses.append(_NearMiss(text, commission.words, margin))
        return labelled

    def _label_rewording(self, text: str, answer: PickedAnswer) -> Labelled:
        """It is a near copy, so it is worth keeping only if it fools the victim."""
        if self._reading.victims_lead(text, (answer.span,)) < 0:
            labelled = self._reading.label(text, answer, most_new_words=2)
            if not labelled.answers or self._reading.victims_lead(text, labelled.answers) < 0:
                return labelled
        return Labelled(None, "is a rewording that the model gets right too")

    def learn(self, commission: Commission, text: str) -> None:
        """One failure is enough for an answer. The others of its sentence come first."""
        self._near_misses = [each for each in self._near_misses if each.answer != commission.words]
        sentence = self._answers[commission.words].sentence
        self._waiting.sort(key=lambda each: self._answers[each].sentence != sentence)
