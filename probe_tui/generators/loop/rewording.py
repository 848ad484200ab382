"""The move that has a clause said without one of its words."""

import re

from probe_tui.catalogue.template import WorkedExample
from probe_tui.core.variant import Slot
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput
from probe_tui.generators.loop.moves import Move, WriterRequest, content_words
from probe_tui.generators.loop.wording import Clause, Wording
from probe_tui.generators.near_words import changes_person
from probe_tui.generators.reply_filter import ECHO, answer_in, is_complete, objection
from probe_tui.protocol.events import Surroundings

_CLAUSE_END = re.compile(r"[,;:.!?](?:\s|$)|--|—|\n")


class Reword(Move):
    """Has a clause said without a word that the victim leans on."""

    def __init__(self, inputs: GeneratorInput, prior: float, clause: Clause, word: Slot) -> None:
        super().__init__(inputs, prior)
        text, (span, context) = inputs.example.text, clause
        self.span, self.word, self.note = span, word, f"no “{word.text}”"
        self._source, self._sentence = text[span.start : span.end], text[context.start : context.end]
        self._before, self._after = text[context.start : span.start], text[span.end : context.end]
        self._tail = split_words(_CLAUSE_END.split(self._after)[0])
        """The words between a picked span and the end of its clause, which the writer has to copy."""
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
        return WriterRequest(
            chat,
            self._before,
            (self.word.text, *more, *sorted(self.banned)),
            lambda reply: self._end_of(reply) is not None,
            self._most_words,
            Surroundings(text[: self.span.start], text[self.span.end :], self.word.span),
        )

    @property
    def _most_words(self) -> int:
        return 3 * len(split_words(self._source)) // 2 + 5 + len(self._tail)

    def _end_of(self, reply: str) -> int | None:
        """Where the reply has said the clause: at a line's end, or at the mark after the clause."""
        if not self._after:
            return len(reply) if is_complete(reply, self._source) else None
        marks = [mark.start() for mark in _CLAUSE_END.finditer(reply)]
        return next(iter(marks[len(_CLAUSE_END.findall(self._source)) :]), None)

    def read(self, reply: str, was_cut: bool) -> tuple[str, str | None]:
        words = answer_in(reply, self._source)
        words = words[: self._end_of(words)].strip()
        if self._tail:
            copied = split_words(words)[-len(self._tail) :]
            if [each.text.lower() for each in copied] != [each.text.lower() for each in self._tail]:
                return words, "changes words outside the span"
            words = words[: copied[0].start].strip()
        if reason := objection(words, self._source, [self._before, self._after], self._most_words, was_cut):
            return words, reason
        said, source = ([word.text.lower() for word in split_words(each)] for each in (words, self._source))
        if said == source:
            return words, ECHO
        if 3 * len(said) < 2 * len(source) - 3:
            return words, "leaves out too much"
        if self._source.endswith("?") and not words.endswith("?"):
            return words, "is no longer a question"
        if changes_person(self._source, words):
            return words, "speaks of someone else"
        if set(words) & (set("/()[]") - set(self._source)):
            return words, "offers choices or notes"
        if refused := self.banned & set(said):
            return words, f"has “{min(refused)}”, which was refused before"
        return words, None

    def wordings(self, words: str, request: WriterRequest) -> list[Wording]:
        return [Wording(((self.span, words),))]
