"""A masked language model as a source of substitutes."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any, NamedTuple

import torch
from cachetools import LRUCache
from transformers.modeling_outputs import BaseModelOutputWithPoolingAndCrossAttentions as BaseModelOutput

from probe_tui.models.cache import fetch_all
from probe_tui.models.network.pretrained import Pretrained
from probe_tui.models.network.tensors import Inputs, encode

# BERT-Attack's limits for a word of several pieces.
MAX_PIECES = 12
MAX_COMBINATIONS = 24
REMEMBERED_BLANKS, REMEMBERED_CHOICES = 64, 100_000

Blank = tuple[str, str, str]
"""The text before a word, the word, and the text after it."""
Gap = tuple[str, str, str]
"""A text that the model reads beside it, if any, and the texts before and after it."""
Choices = list[tuple[str, float]]
"""Words or pieces with their log-probabilities, the likeliest first."""


class Fit(NamedTuple):
    """How well a word fits a blank: the rank of its first piece among the model's guesses."""

    rank: int
    is_one_piece: bool


class MaskedLM(Pretrained):
    auto_class = "AutoModelForMaskedLM"
    purpose = "a masked language model"
    tries_batching = True

    def forget(self) -> None:
        self._blanks = LRUCache[Blank, torch.Tensor](REMEMBERED_BLANKS)
        self._choices = LRUCache[tuple[Gap, int], Choices](REMEMBERED_CHOICES, len)
        self._texts = LRUCache[str, Any](REMEMBERED_BLANKS)  # many searches take turns

    def _unmasked(self, parts: Sequence[str]) -> list[str]:
        """A mask token in the user's text is not a blank, and a separator there ends nothing."""
        return list(map(self.plain.escaped, parts))

    def _encode_masked(self, *columns: Sequence[str]) -> Any:
        """For `_unmasked` parts with real masks between them."""
        return encode(self.tokenizer, self.info.max_tokens, *columns)

    def blanks(self, blanks: Sequence[Blank]) -> list[torch.Tensor]:
        """Log-probabilities of the vocabulary in each blank.

        The model reads the original beside the masked copy, so it favours words that mean the same.
        """
        return fetch_all(self._blanks, blanks, self._read_blanks)

    def _read_blanks(self, blanks: Sequence[Blank]) -> list[torch.Tensor]:
        mask, plain = self.tokenizer.mask_token, list(map(self._unmasked, blanks))
        encoded = self._encode_masked(
            list(map("".join, plain)), [left + mask + right for left, _, right in plain]
        )
        # Copies, since a remembered row would keep its whole batch in memory.
        return self.in_batches(encoded, lambda inputs: [row.clone() for row in self._fill(inputs).cpu()])

    def _fill(self, inputs: Inputs) -> Any:
        places = (inputs["input_ids"] == self.tokenizer.mask_token_id).int().argmax(1)
        rows = torch.arange(len(places), device=self.device)
        return self.logits_at(inputs, rows, places).float().log_softmax(-1)

    def choices(self, gaps: Sequence[Gap], count: int) -> list[Choices]:
        keys = [(gap, count) for gap in gaps]
        return fetch_all(self._choices, keys, lambda new: self._choose([gap for gap, _ in new], count))

    def _choose(self, gaps: Sequence[Gap], count: int) -> list[Choices]:
        mask, plain = self.tokenizer.mask_token, list(map(self._unmasked, gaps))
        besides, masked = [each[0] for each in plain], [mask.join(each[1:]) for each in plain]
        encoded = self._encode_masked(besides, masked) if all(besides) else self._encode_masked(masked)
        return self.in_batches(encoded, lambda inputs: self._likeliest_pieces(self._fill(inputs), count))

    def _likeliest_pieces(self, scores: torch.Tensor, count: int) -> list[Choices]:
        """For each row of log-probabilities over the vocabulary."""
        top = scores.topk(min(count, scores.shape[-1]))
        names = (map(str.strip, self.tokenizer.batch_decode(ids[:, None].tolist())) for ids in top.indices)
        return [list(zip(*row, strict=True)) for row in zip(names, top.values.tolist(), strict=True)]

    def pieces(
        self, beside: str, left: str, right: str, sizes: Sequence[int], count: int
    ) -> list[list[Choices]]:
        """For each size, the likeliest pieces under each of that many masks in a row."""
        mask = self.tokenizer.mask_token
        beside, left, right = self._unmasked((beside, left, right))
        masked = [left + mask * size + right for size in sizes]
        encoded = self._encode_masked(*[[beside] * len(masked)] * bool(beside), masked)
        return [self._likeliest_pieces(each, count) for each in self.in_batches(encoded, self._under_masks)]

    def likelihoods(self, blanks: Sequence[Blank]) -> list[float]:
        """The mean log-probability of each word's pieces, with all of them hidden at once."""
        plain = list(map(self._unmasked, blanks))
        encoded = self.encode(["".join(parts) for parts in plain])
        hidden = []
        for row, (left, word, _) in enumerate(plain):
            ids = encoded["input_ids"][row]
            places = self.pieces_within(encoded, len(left), len(left + word), row=row)
            hidden.append([ids[place] for place in places])
            for place in places:
                ids[place] = self.tokenizer.mask_token_id
        found = zip(self.in_batches(encoded, self._under_masks), hidden, strict=True)
        return [float(scores[range(len(ids)), ids].mean()) if ids else 0.0 for scores, ids in found]

    def _under_masks(self, inputs: Inputs) -> list[torch.Tensor]:
        """For each row, log-probabilities of the vocabulary at each of its masks."""
        is_masked = inputs["input_ids"] == self.tokenizer.mask_token_id
        scores = self.logits_at(inputs, *is_masked.nonzero(as_tuple=True)).float().log_softmax(-1).cpu()
        return list(scores.split(is_masked.sum(1).tolist()))

    def fillers(self, blank: Blank, count: int) -> list[str]:
        [scores] = self.blanks([blank])
        return [word for word, _ in self._likeliest_pieces(scores[None], count)[0]]

    def fits(self, blanks: Sequence[Blank], words: Sequence[str]) -> list[Fit]:
        found = []
        for scores, pieces in zip(self.blanks(blanks), self.piece_ids(words), strict=True):
            score = scores[pieces[0]] if pieces else scores.min()
            found.append(Fit(int((scores > score).sum()), len(pieces) == 1))
        return found

    def substitutes(self, text: str, start: int, end: int, count: int) -> list[tuple[str, float]]:
        """At most `count` words for a span, best first, each with a fit from 0 to 1.

        The text is not masked, so the model leans toward words that mean the same.
        """
        # Windows on a fixed grid, so that the words of one text share a forward pass.
        stride = self.info.max_tokens // 2
        left = 0 if len(text) <= 3 * stride else max(0, (start // stride - 1) * stride)
        window = text[left : left + 3 * stride]
        [(encoded, states)] = fetch_all(self._texts, [window], lambda _: [self._read_text(window)])
        positions = self.pieces_within(encoded, start - left, end - left)
        if not 0 < len(positions) <= MAX_PIECES:
            return []
        logits = self._output_at(encoded, states, positions)
        if len(positions) == 1:
            ids = logits[0].topk(min(count, logits.shape[-1])).indices.tolist()
            ranked = [[token] for token in ids]
        else:
            ranked = self._by_perplexity(_likeliest(logits, min(count, MAX_COMBINATIONS)))
        words = self.tokenizer.batch_decode(ranked)
        return [(word.strip(), 1 - rank / len(words)) for rank, word in enumerate(words)]

    def _read_text(self, text: str) -> tuple[Any, torch.Tensor]:
        encoded = self.encode([text])
        return encoded, self.in_batches(encoded, lambda inputs: self.runner.base_model(**inputs)[0])[0]

    def _output_at(self, encoded: Any, states: torch.Tensor, positions: list[int]) -> torch.Tensor:
        """The output layer alone, for one word. Its name varies, so it is the body that is bypassed."""
        body = self.runner.base_model
        body.forward = lambda *_, **__: BaseModelOutput(last_hidden_state=states[None, positions])
        try:
            logits: torch.Tensor = self.in_batches(encoded, lambda x: self.runner(**x).logits)[0]
            return logits
        finally:
            del body.forward

    def _by_perplexity(self, combinations: list[list[int]]) -> list[list[int]]:
        def surprise(inputs: Inputs) -> list[float]:
            logits = self.runner(**inputs).logits.transpose(1, 2)
            losses = torch.nn.functional.cross_entropy(logits, inputs["input_ids"], reduction="none")
            return losses.sum(1).tolist()

        losses = self.in_batches({"input_ids": combinations}, surprise)
        return [pieces for _, pieces in sorted(zip(losses, combinations, strict=True))]


def _likeliest(logits: torch.Tensor, count: int) -> list[list[int]]:
    """The best combinations of a piece for each place, without listing them all."""
    beam: list[tuple[float, list[int]]] = [(0.0, [])]
    best = logits.topk(min(count, logits.shape[-1]))
    for scores, pieces in zip(best.values.tolist(), best.indices.tolist(), strict=True):
        choices = list(zip(scores, pieces, strict=True))
        beam = nlargest(
            count, ((total + score, [*own, piece]) for total, own in beam for score, piece in choices)
        )
    return [pieces for _, pieces in beam]
