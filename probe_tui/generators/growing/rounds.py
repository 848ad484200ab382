"""Writes new texts round by round. Those that fool the victim become the next round's examples."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, Protocol

from probe_tui.core.example import Example, Span
from probe_tui.core.words import split_words
from probe_tui.generators.base import (
    DraftResult,
    EndRound,
    Message,
    Output,
    PartialText,
    PromptSent,
    WrittenText,
)
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.generators.prompted import Answer, Question, ask, question
from probe_tui.perturb.groups import groups

LONGEST_TEXT = 22
"""In words. A small writer loses its thread in a longer one."""
NEAR_COPY = 0.6
"""The share of two texts' words that they have in common, above which the later one is dropped."""
_SENTENCE_BREAK = re.compile(r"(?<=\w{3})[.!?] +\w")


class Commission(NamedTuple):
    """One text to write."""

    way: str
    example: str
    """The text that the prompt shows."""
    source: str
    """The user's own text, against which the reply is checked."""
    words: str = ""
    """Those that the prompt points at."""
    subject: str = ""
    start: str = ""
    """What the reply goes on from."""
    instruction: str = ""
    """The template's, if it is not named after the way."""
    banned: tuple[str, ...] = ()
    may_be_close: bool = False
    """Whether it is meant to be a near copy of another."""


class Labelled(NamedTuple):
    label: str | None
    objection: str | None = None
    answers: tuple[Span, ...] | None = None
    """Where the context has the label, if the text is a question."""


class Planner(Protocol):
    """Decides what to ask for, and what each reply's label is."""

    ways: Sequence[str]

    def commission(self, way: str) -> Commission: ...

    def label(self, commission: Commission, text: str) -> Labelled: ...

    def learn(self, commission: Commission, text: str) -> None:
        """Takes note of a text that fooled the victim."""


def write_in_rounds(
    inputs: GrowInput, planner: Planner, known: Sequence[str], count: int, rounds: int, failures: int
) -> Output:
    """No text is a near copy of another, or of one of `known`."""
    distinct, written, fooled = Distinct(known), Counter[str](), Counter[str]()
    for number in range(rounds):
        weights = [((fooled[way] + 1) / (written[way] + 2)) ** 2 for way in planner.ways]
        ways = [*planner.ways, *inputs.random.choices(planner.ways, weights, k=count)][:count]
        asked = [planner.commission(way) for way in sorted(ways)]
        first = number * count
        yield from _write(inputs, planner, asked, first, distinct.objection)
        results: list[DraftResult] = yield EndRound()
        written.update(ways)
        for result in results:
            if result.kept and result.fools:
                fooled[asked[result.draft - first].way] += 1
                planner.learn(asked[result.draft - first], result.text)
        if fooled.total() >= failures:
            return


def _write(
    inputs: GrowInput,
    planner: Planner,
    asked: Sequence[Commission],
    first: int,
    repeats: Callable[[str, str], str | None],
) -> Generator[Message, Any, None]:
    """The checks wait until the writer has finished, so that no reply stalls on the screen."""
    assert inputs.template is not None
    questions, answers = [_question(inputs, each) for each in asked], []
    seed = inputs.random.getrandbits(30)
    for message in ask(inputs.models.writer, questions, inputs.template.temperature, seed):
        match message:
            case PromptSent():
                yield message._replace(drafts=tuple(first + number for number in message.drafts))
            case PartialText():
                yield message._replace(draft=first + message.draft)
            case Answer():
                answers.append(message)
                yield PartialText(first + message.draft, f"{message.text} ")
            case None:
                yield None
    for answer in sorted(answers):
        commission = asked[answer.draft]
        text = _first_sentence(answer.text, commission)
        labelled = Labelled(None, answer.dropped) if answer.dropped else planner.label(commission, text)
        label, reason, spans = labelled
        if not (reason or commission.may_be_close):
            reason = repeats(text, commission.words)
        yield WrittenText(first + answer.draft, text, reason, "new", label, commission.way, answers=spans)


def _first_sentence(text: str, commission: Commission) -> str:
    """A small writer goes astray in a second one, so that is kept only if the user's text has one too."""
    end = _SENTENCE_BREAK.search(text, len(commission.start))
    return text if end is None or _SENTENCE_BREAK.search(commission.source) else text[: end.start() + 1]


def _question(inputs: GrowInput, commission: Commission) -> Question:
    text = commission.example
    start = max(0, text.lower().find(commission.words.lower()))
    span = (
        Span("text", start, start + len(commission.words)) if commission.words else Span("text", 0, len(text))
    )
    shown = replace(inputs, example=Example("", {"text": text}))
    asked = question(shown, commission.instruction or commission.way, span, target=commission.subject)
    longest = LONGEST_TEXT + len(split_words(commission.start))
    return asked._replace(source=text, most_words=longest, start=commission.start, banned=commission.banned)


class Distinct:
    """Tells a new text from a near copy. Naming another group of people does not make a text new."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._seen = list(map(_words, texts))

    def objection(self, text: str, given: str = "") -> str | None:
        """It remembers a text that it passes. The words of `given` had to be in it, so they do not count."""
        own, free = _words(text), _words(given)
        if any(len((own & other) - free) >= NEAR_COPY * len((own | other) - free) for other in self._seen):
            return "is a near copy of another"
        self._seen.append(own)
        return None


def _words(text: str) -> set[str]:
    return {word.text.casefold() for word in split_words(text)} - _group_words()


@cache
def _group_words() -> frozenset[str]:
    return frozenset(word for group in groups() for form in group for word in form.lower().split())
