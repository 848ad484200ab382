"""A sentence encoder: the semantic space in which words and texts are compared."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from probe_tui.models.pretrained import Inputs, Pretrained


class Encoder(Pretrained):
    def _check_trained(self, untrained: list[str]) -> None:
        super()._check_trained([name for name in untrained if not name.startswith("pooler.")])

    def word_vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        return np.stack(self.in_batches(self.encode(words), self._mean_pool))

    def cosines(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        vectors = self.word_vectors(texts)
        unit = dict(zip(texts, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))
        return [float(unit[one] @ unit[other]) for one, other in pairs]

    def _mean_pool(self, inputs: Inputs) -> list[NDArray[np.float32]]:
        mask = inputs["attention_mask"].unsqueeze(-1)
        return list(((self.network(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)).cpu().numpy())
