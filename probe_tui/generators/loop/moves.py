"""A move is one thing that the loop can ask the writer for, with a record of how it has done."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from probe_tui.catalogue.template import BLANK, WorkedExample
from probe_tui.core.bandit import expected_reward
from probe_tui.core.chat import Chat, fill, make_chat
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput, label_in_words
from probe_tui.generators.loop.wording import Wording
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.protocol.events import Surroundings

BEST_SHOWN, ACCEPTED_SHOWN = 2, 3


class WriterRequest(NamedTuple):
    chat: Chat
    start: str
    banned: tuple[str, ...]
    is_done: Callable[[str], bool]
    most_words: int
    around: Surroundings

    @property
    def tokens(self) -> int:
        return 3 * self.most_words // 2 + 8


class Record:
    """What a choice has earned. It is tried as if it had earned `prior` once more."""

    def __init__(self, prior: float) -> None:
        self.prior, self.reward, self.tried = prior, 0.0, 0

    @property
    def promise(self) -> float:
        return expected_reward(self.reward, self.tried, self.prior)


class Move(ABC):
    note: str

    def __init__(self, inputs: GeneratorInput, prior: float) -> None:
        self.inputs, self.record = inputs, Record(prior)
        self.best: dict[str, float] = {}
        """The margin of each reply that the judge passed."""
        self.accepted: list[WorkedExample] = []
        self.banned: set[str] = set()

    @abstractmethod
    def request(self) -> WriterRequest: ...

    @abstractmethod
    def read(self, reply: str, was_cut: bool) -> tuple[str, str | None]:
        """The words that the reply gives, and why they are of no use, if so."""

    @abstractmethod
    def wordings(self, words: str, request: WriterRequest) -> list[Wording]:
        """The ways to put the words into the original. The first is the one that was asked for."""

    def objection(self, wording: Wording) -> str | None:
        """Why one of those ways is of no use, or None."""
        return None

    def note_failure(self) -> None:
        self.record.reward += 1.0

    @property
    def best_replies(self) -> list[str]:
        """The best comes last, where a writer heeds it most."""
        return sorted(self.best, key=self.best.__getitem__)[:BEST_SHOWN][::-1]

    def _chat(self, instruction: str, own: WorkedExample, attempts: Sequence[str]) -> Chat:
        template = self.inputs.template
        assert template is not None
        wording, premise = (
            template.wording(instruction),
            " ".join([*self.inputs.example.fields.values()][:-1]),
        )
        about = {"label": label_in_words(self.inputs.label), "premise": premise}
        about["labels"] = ", ".join(map(label_in_words, self.inputs.labels))

        def asked(words: str, each: WorkedExample) -> str:
            blanked = each.text.replace(each.span, BLANK, 1) if each.span else each.text
            return fill(
                words,
                about | {"text": each.text, "span": each.span, "target": each.target, "blanked": blanked},
            )

        given = (*template.instructions[instruction].examples, *template.examples)
        examples = [(asked(wording, each), each.reply) for each in (*given, *self.accepted[-ACCEPTED_SHOWN:])]
        examples += [(asked(wording, own), reply) for reply in attempts]
        return make_chat(asked(template.system, own).strip(), examples, asked(wording, own))


def content_words(text: str) -> set[str]:
    return {word.text.lower() for word in split_words(text) if not is_stop_word(word.text)}
