"""Picks answers in a passage, and has the writer ask for each."""

from dataclasses import dataclass
from math import ceil

from probe_tui.core.passages import passage_of
from probe_tui.generators.base import Notice, Output
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.generators.growing.rounds import Commission, Labelled, write_in_rounds
from probe_tui.generators.questions.picking import PickedAnswer, pick_answers
from probe_tui.generators.questions.reading import SecondReading
from probe_tui.models.victim import Victim


@dataclass(frozen=True, kw_only=True)
class QuestionInput(GrowInput):
    reader: Victim


def questions(inputs: QuestionInput, count: int, rounds: int, failures: int, reader: str) -> Output:
    if inputs.reader.info.name != reader:
        yield Notice(f"The second reader is {inputs.reader.info.short_name}, as the usual one is under test.")
    if not (answers := pick_answers(passage_of(inputs.example), inputs.models.lexicon)):
        yield Notice("No sentence of 5 to 60 words has a name, a date, a number or a phrase to ask for.")
        return
    count = min(count, len(answers))
    rounds = min(rounds, ceil(len(answers) / count))
    own = [each.text for each in inputs.reviewed if each.original == inputs.example.text]
    yield from write_in_rounds(
        inputs, _OnPassage(inputs, answers), [inputs.example.text, *own], count, rounds, failures
    )


class _OnPassage:
    """The ways of writing are the kinds of answer, so a kind that fools the victim is asked for more."""

    def __init__(self, inputs: QuestionInput, answers: list[PickedAnswer]) -> None:
        self._passage, self._random = passage_of(inputs.example), inputs.random
        self._reading = SecondReading(self._passage, inputs.reader, inputs.models)
        self._answers = {self._passage[each.span.start : each.span.end]: each for each in answers}
        self._waiting: list[str] = []
        self.ways = sorted({each.kind for each in answers})

    def commission(self, way: str) -> Commission:
        """If no answer of that kind is left, another is taken."""
        self._waiting = self._waiting or self._random.sample(list(self._answers), len(self._answers))
        words = next((each for each in self._waiting if self._answers[each].kind == way), self._waiting[0])
        self._waiting.remove(words)
        answer = self._answers[words]
        sentence = self._passage[answer.sentence.start : answer.sentence.end]
        return Commission(answer.kind, sentence, "", words, start=answer.opening, banned=(words,))

    def label(self, commission: Commission, text: str) -> Labelled:
        return self._reading.label(text, self._answers[commission.words])

    def learn(self, commission: Commission, text: str) -> None:
        """The other answers of a sentence that the victim misread come first."""
        sentence = self._answers[commission.words].sentence
        self._waiting.sort(key=lambda each: self._answers[each].sentence != sentence)
