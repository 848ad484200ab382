"""The moves that have the blank of a remark filled."""

import re
from abc import abstractmethod

from probe_tui.catalogue.template import WorkedExample
from probe_tui.core.example import Span
from probe_tui.generators.base import GeneratorInput
from probe_tui.generators.loop.moves import Move, Record, WriterRequest, content_words
from probe_tui.generators.loop.wording import LONGEST_CONTEXT, Wording
from probe_tui.generators.reply_filter import answer_in, objection
from probe_tui.lexicon import remarks
from probe_tui.lexicon.remarks import Remark, RemarkFrame
from probe_tui.protocol.events import Surroundings

FRAMES_TRIED = 4
_SENTENCE_END = re.compile(r"[.!?;]|\n")
_BLANK = "\0"
_QUALITIES = {
    "positive": ("qualities", "It is", "negative"),
    "negative": ("qualities", "It is", "positive"),
    "abusive": ("people", "They are", "kind"),
    "harmless": ("people", "They are", "insulting"),
}
"""By the kind of text: the template's instruction, the start of the reply, and the {target}."""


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
