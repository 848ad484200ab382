"""Victims that are known only by what they say: a label, or text that should match a pattern."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import regex
from msgspec.structs import replace

from probe_tui.core.chat import without_thinking
from probe_tui.core.errors import ProbeError
from probe_tui.core.prediction import Prediction, said
from probe_tui.core.prompt import NO_LABEL, PATTERN_CLASSES, Prompt
from probe_tui.core.words import ends_a_word
from probe_tui.models.chat_api import ServedModel
from probe_tui.models.fan_out import in_order
from probe_tui.models.memo import Memo
from probe_tui.models.victim import Fields
from probe_tui.models.writing import Sampling

if TYPE_CHECKING:  # a served model should not wait for torch
    from probe_tui.models.language_model import LanguageModel

LOCAL_TOKENS, SERVED_TOKENS = 64, 1024
"""How long a reply may be. A served model may spend most of it on thinking."""
REPLIES_AT_ONCE = 8
LONGEST_RECORDED = 400


class Replying:
    def __init__(self, model: "LanguageModel | ServedModel", prompt: Prompt) -> None:
        self._model, self._prompt = model, prompt
        classes = PATTERN_CLASSES if prompt.kind == "pattern" else (*prompt.classes, NO_LABEL)
        self.info = replace(model.info, labels=classes, prompt=prompt)
        self.fingerprint = getattr(model, "fingerprint", model.info.revision)
        self.batch_tokens = 30 * (model.server.concurrency if isinstance(model, ServedModel) else 4)
        self._memo = Memo(self._run)

    def with_prompt(self, prompt: Prompt) -> "Replying":
        return Replying(self._model, prompt)

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        return self._memo.score(texts)

    def _run(self, texts: list[Fields]) -> Iterator[Prediction]:
        model, chat = self._model, self._prompt.chat
        if isinstance(model, ServedModel):
            chats, at_once = list(map(chat, texts)), model.server.concurrency
            replies = in_order(len(chats), at_once, lambda n: model.complete(chats[n], SERVED_TOKENS, False))
            yield from (self._read(reply.text, {}) for reply in replies)
            return
        for first in range(0, len(texts), REPLIES_AT_ONCE):
            some = texts[first : first + REPLIES_AT_ONCE]
            cuts = [model.fit(self._prompt, each, model.info.max_tokens - LOCAL_TOKENS)[1] for each in some]
            chats = [
                chat({name: text[: cut.get(name)] for name, text in fields.items()})
                for fields, cut in zip(some, cuts, strict=True)
            ]
            last = {r.number: r.text for news in model.write(chats, Sampling(LOCAL_TOKENS)) for r in news}
            yield from (self._read(last[number], cut) for number, cut in enumerate(cuts))

    def _read(self, reply: str, cut: dict[str, int]) -> Prediction:
        reply = without_thinking(reply).strip()
        index = self._by_pattern(reply) if self._prompt.kind == "pattern" else self._by_label(reply)
        return said(index, len(self.info.labels), reply[:LONGEST_RECORDED], cut)

    def _by_pattern(self, reply: str) -> int:
        try:
            return int(regex.search(self._prompt.pattern, reply, regex.IGNORECASE, timeout=1) is None)
        except TimeoutError as error:
            raise ProbeError("The pattern takes over a second to match.", "Make it simpler.") from error

    def _by_label(self, reply: str) -> int:
        """The first that it names; of two at one place, the longer."""
        words = self._prompt.label_words
        found = [
            (match.start(), -len(word), index)
            for index, word in enumerate(words)
            for match in re.finditer(re.escape(word), reply, re.IGNORECASE)
            if all(ends_a_word(reply, edge) for edge in match.span())
        ]
        return min(found)[2] if found else len(words)
