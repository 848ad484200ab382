"""A served language model as a victim, by the log-probabilities that the server lists for each token."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probe_tui.core.chat import Chat
from probe_tui.core.errors import ProbeError
from probe_tui.core.prediction import Prediction
from probe_tui.core.prompt import Prompt
from probe_tui.core.words import ends_a_word
from probe_tui.models.chat_api import ServedModel, Token
from probe_tui.models.fan_out import in_order
from probe_tui.models.memo import Memo
from probe_tui.models.prompted.chances import as_logits
from probe_tui.models.victim import Fields

# Quotes, asterisks and line breaks may come before the label.
_LEAD = " \t\n\"'*`"
_SPARE_TOKENS = 3
MOST_FOLLOW_UPS = 8
NEGLIGIBLE = 0.05
"""A branch with less than this share of what its labels already have is not worth a request."""


class ServedLabels:
    def __init__(self, model: ServedModel, prompt: Prompt) -> None:
        self._model, self._prompt = model, prompt
        self.info = replace(model.info, labels=prompt.classes, prompt=prompt)
        self.fingerprint = model.info.revision
        self.batch_tokens = 30 * model.server.concurrency
        self._memo = Memo(self._run)
        self._words = [word.casefold() for word in prompt.label_words]
        self._max_tokens = _SPARE_TOKENS + max(len(word.encode()) // 3 + 1 for word in self._words)

    def with_prompt(self, prompt: Prompt) -> "ServedLabels":
        return ServedLabels(self._model, prompt)

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        return self._memo.score(texts)

    def _run(self, texts: list[Fields]) -> Iterator[Prediction]:
        chats, at_once = [self._prompt.chat(fields) for fields in texts], self._model.server.concurrency
        return in_order(len(chats), at_once, lambda n: Prediction(as_logits(self._chances(chats[n]))))

    def _chances(self, chat: Chat) -> list[float]:
        """The reply shows one path. Where a label leaves it, the model is made to go on from there."""
        chances, branches = [0.0] * len(self._words), dict[str, float]()
        tokens = self._model.complete(chat, self._max_tokens, logprobs=True).tokens
        if not tokens or not tokens[0].alternatives:
            raise ProbeError(f"{self._model.server.name} sent no log-probabilities for a text.", "Try again.")
        unlisted = math.exp(min(p for _, p in tokens[0].alternatives))
        self._walk("", 1.0, tokens, chances, branches)
        follow_ups = 0
        while branches:
            said = max(branches, key=branches.__getitem__)
            chance, open_labels = branches.pop(said), self._labels_from(said)
            matters = chance > NEGLIGIBLE * min(chances[label] for label in open_labels)
            if matters and follow_ups < MOST_FOLLOW_UPS and self._model.can_continue():
                follow_ups += 1
                unlisted = min(unlisted, chance)
                self._walk(said, chance, self._model.go_on(chat, said, self._max_tokens), chances, branches)
            elif matters:
                whole = [label for label in open_labels if self._words[label] == _plain(said)] or open_labels
                for label in whole:
                    chances[label] += chance / len(whole)
        if not any(chances):
            reply = self._model.server.quote("".join(token.text for token in tokens))
            raise ProbeError(
                f"The model began “{reply}”, and no label was among its likely words.",
                "Ask for the label alone in the prompt, or add --label-only to read its whole reply.",
            )
        # All that is known of a label that was never listed is that it is less likely than any that was.
        least = min([unlisted, *filter(None, chances)]) / 2
        return [chance or least for chance in chances]

    def _walk(
        self, said: str, chance: float, tokens: list[Token], chances: list[float], branches: dict[str, float]
    ) -> None:
        for token in tokens:
            ended = self._words.index(_plain(said)) if _plain(said) in self._words else None
            onward, left = 0.0, chance
            for text, logprob in token.alternatives:
                longer, share = said + text, chance * math.exp(logprob)
                open_labels = self._labels_from(longer) if text else []
                if (label := self._label_said(longer)) is not None and label != ended:
                    chances[label] += share
                elif open_labels and label is None and text == token.text:
                    onward += share
                elif open_labels and label is None and _plain(longer):
                    branches[longer] = branches.get(longer, 0.0) + share
                else:
                    continue
                left -= share
            if ended is not None:
                chances[ended] += max(0.0, left)
            if not onward:
                return
            said, chance = said + token.text, onward
        if _plain(said) in self._words:
            chances[self._words.index(_plain(said))] += chance
        elif _plain(said) and tokens:
            branches[said] = chance

    def _labels_from(self, said: str) -> list[int]:
        return [label for label, word in enumerate(self._words) if word.startswith(_plain(said))]

    def _label_said(self, said: str) -> int | None:
        """None while the words may yet become a longer label."""
        plain = _plain(said)
        if any(word.startswith(plain) and word != plain for word in self._words):
            return None
        whole = [w for w in self._words if plain.startswith(w) and ends_a_word(plain, len(w))]
        return self._words.index(max(whole, key=len)) if whole else None


def _plain(said: str) -> str:
    return said.lstrip(_LEAD).casefold()
