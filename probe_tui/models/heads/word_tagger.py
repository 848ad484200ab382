"""A Hugging Face token classifier as a victim. A word's logits are those of its first piece."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import torch

from probe_tui.core.prediction import Excerpt, Prediction
from probe_tui.core.units import unit_spans
from probe_tui.models.heads.base import NetworkVictim, rounded
from probe_tui.models.network.tensors import Inputs, token_mask
from probe_tui.models.victim import Fields
from probe_tui.util.errors import ProbeError


class WordTagger(NetworkVictim):
    auto_class = "AutoModelForTokenClassification"
    purpose = "a token classifier"
    kinds = ("tags", "entities")

    def encode_fields(self, texts: Sequence[Fields]) -> Any:
        if len(texts[0]) > 1:
            raise ProbeError("This model tags one text, not a pair.", "Give it one, or use --text-column.")
        return self.need_offsets(self.encode([text for fields in texts for text in fields.values()]))

    def logits_from(self, fields: Fields, encoded: Any, output: Any, mask: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = output.logits[0][list(_first_pieces(fields, encoded.encodings[0]).values())]
        return logits.flatten()

    def _run(self, texts: list[Fields]) -> list[Prediction]:
        def run(inputs: Inputs) -> list[torch.Tensor]:
            rows = zip(self.runner(**inputs).logits.float().cpu(), token_mask(inputs).cpu(), strict=True)
            return [row[kept] for row, kept in rows]

        encoded, predictions = self.encode_fields(texts), []
        for row, (fields, logits) in enumerate(zip(texts, self.in_batches(encoded, run), strict=True)):
            words = _first_pieces(fields, encoded.encodings[row])
            own = rounded(logits[list(words.values())].flatten().tolist())
            predictions.append(Prediction(own, self._cut(encoded, row, fields), excerpts=tuple(words)))
        return predictions


def _first_pieces(fields: Fields, encoding: Any) -> dict[Excerpt, int]:
    """A text with nothing to read has one empty word, since deleting words can lead to it."""
    [text] = fields.values()
    pieces = [(n, start, end) for n, (start, end) in enumerate(encoding.offsets) if start < end]
    ends, words = [end for *_, end in pieces], {}
    for start, end in unit_spans(text):
        if (first := bisect_right(ends, start)) < len(pieces) and pieces[first][1] < end:
            words[Excerpt(start, end, text[start:end])] = pieces[first][0]
    return words or {Excerpt(0, 0, ""): 0}
