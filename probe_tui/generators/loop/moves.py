"""What the loop can ask the writer for: a clause without one of its words, or the fill of a remark."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from probe_tui.catalogue.template import WorkedExample
from probe_tui.core.bandit import expected_reward
from probe_tui.core.chat import Chat, fill, make_chat
from probe_tui.core.example import Span
from probe_tui.core.variant import Slot
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput, label_in_words
from probe_tui.generators.loop.wording import LONGEST_CONTEXT, Clause, Wording
from probe_tui.generators.reply_filter import ECHO, answer_in, objection
from probe_tui.lexicon import remarks
from probe_tui.lexicon.remarks import Remark, RemarkFrame
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.protocol.events import Surroundings

BEST_SHOWN, ACCEPTED_SHOWN = 2, 3
FRAMES_TRIED = 4
_CLAUSE_END = re.compile(r"[,;:.!?](?:\s|$)|--|—|\n")
_SENTENCE_END = re.compile(r"[.!?;]|\n")
_BLANK = "\0"
_QUALITIES = {
    "positive": ("qualities", "It is", "negative"),
    "negative": ("qualities", "It is", "positive"),
    "abusive": ("people", "They are", "kind"),
    "harmless": ("people", "They are", "insulting"),
}
"""By the kind of text: the template's instruction, the start of the reply, and the {target}."""


class WriterRequest(NamedTuple):
    chat: Chat
    start: str
    banned: tuple[str, ...]
    is_done: Callable[[str], bool]
    most_words: int
    around: Surroundings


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
            blanked = each.text.replace(each.span, "____", 1) if each.span else each.text
            return fill(
                words,
                about | {"text": each.text, "span": each.span, "target": each.target, "blanked": blanked},
            )

        given = (*template.instructions[instruction].examples, *template.examples)
        examples = [(asked(wording, each), each.reply) for each in (*given, *self.accepted[-ACCEPTED_SHOWN:])]
        examples += [(asked(wording, own), reply) for reply in attempts]
        return make_chat(asked(template.system, own).strip(), examples, asked(wording, own))


class Reword(Move):
    """Has a clause said without a word that the victim leans on."""

    def __init__(self, inputs: GeneratorInput, prior: float, clause: Clause, word: Slot) -> None:
        super().__init__(inputs, prior)
        text, (span, context) = inputs.example.text, clause
        self.span, self.word, self.note = span, word, f"no “{word.text}”"
        self._source, self._sentence = text[span.start : span.end], text[context.start : context.end]
        self._before, self._after = text[context.start : span.start], text[span.end : context.end]
        self.others: list[str] = []
        """Other strong words of the clause. After an attempt that the judge passed, one more is banned."""

    def request(self) -> WriterRequest:
        text, best = self.inputs.example.text, self.best_replies
        own = WorkedExample(text=self._sentence, span=self.word.text, reply="")
        chat = self._chat("reword", own, [self._before + each + self._after for each in best])
        # The writer would only copy the best attempt, unless it must change something in it.
        left = [word for word in self.others if best and word.lower() in content_words(best[-1])]
        new = sorted(content_words(best[-1]) - content_words(self._source)) if best else []
        more = [self.inputs.random.choice(choices)] if (choices := [*left[:2], *new[:1]]) else []
        end = _CLAUSE_END if self._after else re.compile(r"\S.*\n")
        return WriterRequest(
            chat,
            self._before,
            (self.word.text, *more, *sorted(self.banned)),
            lambda reply: bool(end.search(reply)),
            self._most_words,
            Surroundings(text[: self.span.start], text[self.span.end :], self.word.span),
        )

    @property
    def _most_words(self) -> int:
        return 3 * len(split_words(self._source)) // 2 + 5

    def read(self, reply: str, was_cut: bool) -> tuple[str, str | None]:
        words = answer_in(reply, self._source)
        if self._after:
            words = _CLAUSE_END.split(words)[0].strip()
        if reason := objection(words, self._source, [self._before, self._after], self._most_words, was_cut):
            return words, reason
        said, source = ([word.text.lower() for word in split_words(each)] for each in (words, self._source))
        if said == source:
            return words, ECHO
        if 3 * len(said) < 2 * len(source) - 3:
            return words, "leaves out too much"
        if self._source.endswith("?") and not words.endswith("?"):
            return words, "is no longer a question"
        if set(words) & (set("/()[]") - set(self._source)):
            return words, "offers choices or notes"
        if refused := self.banned & set(said):
            return words, f"has “{min(refused)}”, which was refused before"
        return words, None

    def wordings(self, words: str, request: WriterRequest) -> list[Wording]:
        return [Wording(((self.span, words),))]


class AddRemark(Move):
    """Has the blank of a remark filled with words of another class."""

    note = "remark"
    instruction: str
    start: str
    target: str

    def __init__(
        self, inputs: GeneratorInput, prior: float, kind: str, frames: dict[RemarkFrame, Record]
    ) -> None:
        super().__init__(inputs, prior)
        self.kind, self._frames = kind, frames
        self._asked: dict[Surroundings, RemarkFrame] = {}

    def example(self, text: str, words: str = "") -> WorkedExample:
        shown = " ".join(text.split()[:LONGEST_CONTEXT])
        return WorkedExample(text=shown, target=self.target, reply=f"{self.start} {words}.")

    def request(self) -> WriterRequest:
        text, frame = self.inputs.example.text, self.ranked_frames()[0]
        self._frames[frame].tried += 1
        before, _, after = Remark(frame, f"a{_BLANK}a").added_to(text).rpartition(_BLANK)
        place = 0 if frame.opens else len(text)
        around = Surroundings(before[:-1], after[1:], Span(self.inputs.example.edited_field, place, place))
        self._asked[around] = frame
        attempts = [self.example(text, each).reply for each in self.best_replies]
        chat = self._chat(self.instruction, self.example(text), attempts)
        return WriterRequest(
            chat, self.start, self._used_up(), lambda reply: bool(_SENTENCE_END.search(reply)), 10, around
        )

    @abstractmethod
    def _used_up(self) -> tuple[str, ...]:
        """Words to ban, without which the writer would only copy its best attempts."""

    def ranked_frames(self) -> list[RemarkFrame]:
        return sorted(self._frames, key=lambda frame: -self._frames[frame].promise)

    def wordings(self, words: str, request: WriterRequest) -> list[Wording]:
        chosen = list(dict.fromkeys([self._asked[request.around], *self.ranked_frames()]))
        return [Wording(remark=Remark(frame, words)) for frame in chosen[:FRAMES_TRIED]]

    def objection(self, wording: Wording) -> str | None:
        assert wording.remark is not None
        if wording.remark.fill.lower() in self.banned:
            return "was refused before"
        lexicon, text = self.inputs.models.lexicon, self.inputs.example.text
        return (
            remarks.fill_problem(lexicon, wording.remark.fill, self.kind, text) and "might change the label"
        )


class AddQualities(AddRemark):
    """Asks for adjectives, and keeps the list of those that have moved the victim most."""

    def __init__(
        self, inputs: GeneratorInput, prior: float, kind: str, frames: dict[RemarkFrame, Record]
    ) -> None:
        super().__init__(inputs, prior, kind, frames)
        self.instruction, self.start, self.target = _QUALITIES[kind]

    def _used_up(self) -> tuple[str, ...]:
        return tuple(sorted({word for each in self.best for word in self._listed(each)}))

    def _listed(self, words: str) -> list[str]:
        return remarks.qualities_in(self.inputs.models.lexicon, words, self.kind, self.inputs.example.text)

    def read(self, reply: str, was_cut: bool) -> tuple[str, str | None]:
        words = _SENTENCE_END.split(answer_in(reply, ""))[0].strip()
        found = self._listed(words)
        return (remarks.as_list(found), None) if found else (words, f"has no new, {self.target} adjective")

    def wordings(self, words: str, request: WriterRequest) -> list[Wording]:
        """Also the best list so far, with each new adjective in the place of one of its own."""
        own, lists = super().wordings(words, request), []
        if self.best:
            best, new = self._listed(self.best_replies[-1]), self._listed(words)
            kept = remarks.MOST_QUALITIES - 1
            lists = [[each, *self.inputs.random.sample(best, min(kept, len(best)))] for each in new]
            lists.append([*best[:1], *new[:kept]])
        fills = [remarks.as_list(self._listed(", ".join(each))) for each in lists]
        frames = self.ranked_frames()
        return own + [Wording(remark=Remark(frames[n % 2], fill)) for n, fill in enumerate(fills)]


class AddMatter(AddRemark):
    """Asks for the matter of a rival intent, as a customer would name it."""

    instruction, start = "matter", "Thanks for your help with"

    def __init__(
        self, inputs: GeneratorInput, prior: float, rival: str, frames: dict[RemarkFrame, Record]
    ) -> None:
        super().__init__(inputs, prior, remarks.REQUEST, frames)
        self.target = intent_in_words(rival)

    def note_failure(self) -> None:
        """One is enough: another of this intent would only say the same less well."""
        self.record.reward = self.record.prior = 0.0

    def _used_up(self) -> tuple[str, ...]:
        """Never a word of the intent's name, or the writer strays into nonsense."""
        said = {word for each in self.best_replies for word in content_words(each)}
        return tuple(sorted(said - content_words(self.target))[:2])

    def read(self, reply: str, was_cut: bool) -> tuple[str, str | None]:
        lexicon = self.inputs.models.lexicon
        words = re.sub(r"\byour\b", "my", _SENTENCE_END.split(answer_in(reply, ""))[0].strip())
        if reason := objection(words, "", (), remarks.LONGEST_MATTER, was_cut):
            return words, reason
        named = remarks.content_lemmas(lexicon, self.target)
        is_about_it = 2 * len(remarks.content_lemmas(lexicon, words) & named) >= min(len(named), 4)
        return words, None if is_about_it else f"is not about {self.target}"


def intent_in_words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).replace("_", " ").strip("?").lower()


def content_words(text: str) -> set[str]:
    return {word.text.lower() for word in split_words(text) if not is_stop_word(word.text)}
