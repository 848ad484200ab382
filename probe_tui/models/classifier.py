"""A Hugging Face sequence classifier as a victim."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
import torch
from msgspec.structs import replace
from numpy.typing import NDArray

from probe_tui.core.errors import ProbeError
from probe_tui.core.prediction import DECIMALS, LARGEST, Prediction
from probe_tui.models.first_token import skip_unread_tokens
from probe_tui.models.hub import Checkpoint
from probe_tui.models.memo import Memo
from probe_tui.models.pretrained import Pretrained
from probe_tui.models.scoring import logits_of
from probe_tui.models.victim import Fields, Sensitivity, Swaps


class Classifier(Pretrained):
    auto_class = "AutoModelForSequenceClassification"
    purpose = "a classifier"

    def __init__(self, checkpoint: Checkpoint, device: torch.device, labels: tuple[str, ...] = ()) -> None:
        super().__init__(checkpoint, device)
        self.info = replace(self.info, labels=self._class_names(labels))
        self.forget()
        skip_unread_tokens(self.network)
        if self.padding_id is None:
            self.batcher.max_tokens = 1  # such models refuse a batch, since they find its ends by the padding

    def forget(self) -> None:
        self._memo = Memo(self._run)
        self._last_gradient: tuple[str, torch.Tensor] | None = None
        self._last_words: tuple[Sequence[str], torch.Tensor] | None = None

    def _class_names(self, given: tuple[str, ...]) -> tuple[str, ...]:
        config = self.network.config
        if config.num_labels < 2 or config.problem_type in ("regression", "multi_label_classification"):
            raise ProbeError(
                f"'{self.info.name}' gives scores that do not pick one class among several.",
                "Choose a single-label classifier with two or more classes.",
            )
        if any(name.endswith("ForTokenClassification") for name in config.architectures or ()):
            raise ProbeError(f"'{self.info.name}' tags words, not texts.", "Choose a sequence classifier.")
        names = given or tuple(str(config.id2label[index]) for index in range(config.num_labels))
        if len(names) != config.num_labels or len(set(names)) != len(names):
            raise ProbeError(
                f"The model has {config.num_labels} classes, but their names are: {', '.join(names)}.",
                "Give --labels one distinct name for each class, in the model's order.",
            )
        return names

    @property
    def batch_tokens(self) -> int:
        return self.batcher.max_tokens

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        return self._memo.score(texts)

    def _encode_fields(self, texts: Sequence[Fields]) -> Any:
        return self.encode(*zip(*(fields.values() for fields in texts), strict=True))

    def _run(self, texts: list[Fields]) -> list[Prediction]:
        encoded = self._encode_fields(texts)
        if not all(encoded["input_ids"]):
            raise ProbeError("The model's tokenizer finds nothing to read in a text.", "Give it some words.")
        rows = logits_of(self.network, self.batcher, encoded)
        if not all(abs(logit) < LARGEST / 4 for row in rows for logit in row):
            raise ProbeError("The model's logits are not finite numbers.", "Check its weights for NaN.")
        return [
            Prediction(
                tuple(round(logit, DECIMALS) for logit in row), self._cut(encoded, index, texts[index])
            )
            for index, row in enumerate(rows)
        ]

    def _cut(self, encoded: Any, row: int, fields: Fields) -> dict[str, int]:
        if len(encoded["input_ids"][row]) < self.info.max_tokens:
            return {}
        if not encoded.encodings:  # a tokenizer without offsets: the place is an estimate
            read = len(self.tokenizer.decode(encoded["input_ids"][row], skip_special_tokens=True))
            return {
                name: read // len(fields) for name, text in fields.items() if len(text) > read // len(fields)
            }
        encoding = encoded.encodings[row]
        ends = {owner: end for owner, (_, end) in zip(encoding.sequence_ids, encoding.offsets, strict=True)}
        read_to = {name: ends.get(index, 0) for index, name in enumerate(fields)}
        return {name: end for name, end in read_to.items() if fields[name][end:].strip()}

    def word_vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        vectors: NDArray[np.float32] = self._mean_embeddings(self.piece_ids(words)).cpu().numpy()
        return vectors

    def _mean_embeddings(self, pieces: list[list[int]]) -> torch.Tensor:
        ids = torch.tensor([token for word in pieces for token in word], dtype=torch.long, device=self.device)
        starts = torch.tensor([0, *map(len, pieces)], device=self.device).cumsum(0)[:-1]
        return torch.nn.functional.embedding_bag(ids, self.network.get_input_embeddings().weight, starts)

    def estimate(self, fields: Fields, weights: Sequence[float], swaps: Sequence[Swaps]) -> list[Sensitivity]:
        encoded = self._encode_fields([fields])
        if not encoded.encodings:
            raise ProbeError(
                "This model's tokenizer does not say where words lie.", "Use pwws or bert-attack."
            )
        asked = ascii((fields, weights))
        if self._last_gradient is None or self._last_gradient[0] != asked:
            self._last_gradient = asked, self._gradient(encoded, weights)
        gradient = self._last_gradient[1]
        found = []
        for start, end, words in swaps:
            positions = self.pieces_within(encoded, start, end, sequence=len(fields) - 1)
            pull = gradient[positions].sum(0)
            old = [encoded["input_ids"][0][position] for position in positions]
            along = (self._embedded(words) - self._mean_embeddings([old])) @ pull
            found.append(torch.cat([pull.norm()[None], along]))
        numbers = iter(torch.cat(found).tolist() if found else [])  # one trip from the device
        return [Sensitivity(next(numbers), list(islice(numbers, len(swap.words)))) for swap in swaps]

    def _embedded(self, words: Sequence[str]) -> torch.Tensor:
        """A trigger's search asks about the same whole vocabulary many times."""
        if not words:
            return self._mean_embeddings([[0]])[:0]
        if self._last_words is None or self._last_words[0] is not words:
            self._last_words = words, self._mean_embeddings(self.piece_ids(words))
        return self._last_words[1]

    def _gradient(self, encoded: Any, weights: Sequence[float]) -> torch.Tensor:
        """A hook, not `inputs_embeds`: some architectures need the ids too."""
        table = self.network.get_input_embeddings().weight
        lookups = [
            m for m in self.network.modules() if isinstance(m, torch.nn.Embedding) and m.weight is table
        ]
        embedded: list[torch.Tensor] = []

        def track(_module: object, _inputs: object, output: torch.Tensor) -> torch.Tensor:
            embedded.append(output.detach().requires_grad_())
            return embedded[-1].clone()

        hooks = [lookup.register_forward_hook(track) for lookup in lookups]
        try:
            with torch.enable_grad():
                logits = self.network(**self.pad(encoded, [0])).logits[0]
                return torch.autograd.grad(logits @ logits.new_tensor(weights), embedded[0])[0].flatten(0, 1)
        finally:
            for hook in hooks:
                hook.remove()
