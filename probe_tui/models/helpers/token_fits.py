"""How well each token of a text fits its place, from one pass of a causal or a masked language model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import torch

from probe_tui.models.network.pretrained import Pretrained
from probe_tui.models.network.tensors import Inputs

RIVALS = 12
# What a model expects along these texts, on average, stands in for a table of word frequencies.
_ORDINARY_TEXTS = (
    "I think that the new film is very good, but some of its actors were not at their best.",
    "Why has my order not arrived? They said it would be sent to us in a few days.",
    "People who live here have always been kind, and she makes a point of telling you so.",
    "A man with two small dogs is walking down the street, as he does every morning.",
    "It's an old story about how we can't get what we want. Please help me to find one!",
)


class TokenFit(NamedTuple):
    start: int
    end: int
    nats: float
    """Its surprise in this place."""
    rarity: float
    """Its surprise in any place, by a causal model."""
    rivals: tuple[tuple[str, float], ...]
    """The likeliest tokens for the place, with their surprise."""


class TokenReadings:
    """A masked LM reads the text unmasked. It was trained to spot replaced words, so it still doubts them."""

    def __init__(self, model: Pretrained, is_causal: bool) -> None:
        self._model, self._is_causal = model, is_causal

    def fits(self, texts: Sequence[str]) -> list[list[TokenFit]]:
        if not texts:
            return []
        inputs, spans = self._encode(texts)
        rarities = self._rarities if self._is_causal else None

        def read(batch: Inputs) -> list[list[tuple[float, float, Any]]]:
            scores, ids, sizes = self._scores(batch)
            top = scores.topk(min(RIVALS, scores.shape[-1]))
            nats = (-scores.gather(1, ids[:, None])[:, 0]).tolist()
            rare = [0.0] * len(ids) if rarities is None else rarities[ids].tolist()
            names = (self._names(row) for row in top.indices.tolist())
            rivals = (
                tuple(zip(*row, strict=True)) for row in zip(names, (-top.values).tolist(), strict=True)
            )
            tokens = zip(nats, rare, rivals, strict=True)
            return [[next(tokens) for _ in range(size)] for size in sizes]

        return [
            [TokenFit(start, end, *token) for (start, end), token in zip(own, tokens, strict=True)]
            for own, tokens in zip(spans, self._model.in_batches(inputs, read), strict=True)
        ]

    def _names(self, ids: list[int]) -> list[str]:
        """Without the mark that opens a word. Decoding each token would take as long as the pass."""
        return [(name or "").lstrip("Ġ▁") for name in self._model.tokenizer.convert_ids_to_tokens(ids)]

    def _encode(self, texts: Sequence[str]) -> tuple[dict[str, Any], list[list[tuple[int, int]]]]:
        """The inputs, with the tokens to score marked, and those tokens' spans."""
        model, first = self._model, list[int]()
        if self._is_causal:
            first = [model.tokenizer.bos_token_id or model.tokenizer.eos_token_id or 0]
        encoded = model.encode(
            texts, add_special_tokens=not self._is_causal, max_length=model.info.max_tokens - len(first)
        )
        ids = [first + row for row in encoded["input_ids"]]
        owned = [[int(owner == 0) for owner in row.sequence_ids] for row in encoded.encodings]
        inputs = {
            "input_ids": ids,
            "attention_mask": [[1] * len(row) for row in ids],
            "scored": [[0] * len(first) + row for row in owned],
        }
        return inputs, [
            [span for span, is_own in zip(row.offsets, marks, strict=True) if is_own]
            for row, marks in zip(encoded.encodings, owned, strict=True)
        ]

    def _scores(self, inputs: Inputs) -> tuple[torch.Tensor, torch.Tensor, list[int]]:
        """Log-probabilities of the vocabulary for each scored token, its id, and their count in each row."""
        scored = inputs.pop("scored")
        rows, places = scored.nonzero(as_tuple=True)
        given = {**inputs, "use_cache": False} if self._is_causal else inputs
        logits = self._model.logits_at(given, rows, places - int(self._is_causal))
        return logits.float().log_softmax(-1), inputs["input_ids"][rows, places], scored.sum(1).tolist()

    @cached_property
    def _rarities(self) -> torch.Tensor:
        def expected(inputs: Inputs) -> Sequence[torch.Tensor]:
            scores, _, sizes = self._scores(inputs)
            return list(scores.exp().split(sizes))

        return -torch.cat(self._model.in_batches(self._encode(_ORDINARY_TEXTS)[0], expected)).mean(0).log()
