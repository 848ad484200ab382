"""A Sentence Transformers cross-encoder: a classifier of pairs, with an activation on its logits."""

from collections.abc import Sequence
from typing import Any

import torch
from msgspec.structs import replace

from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import Kind
from probe_tui.models.checkpoints import sentence_files as files
from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.heads.base import rounded
from probe_tui.models.heads.classifier import Classifier
from probe_tui.models.victim import Fields
from probe_tui.util.errors import ProbeError

_KEEP_LOGITS = (torch.nn.Identity, torch.nn.Sigmoid, torch.nn.Softmax, torch.nn.LogSoftmax)
"""The activations whose values a task of classes shows anyway, as logits or as probabilities."""


class CrossEncoder(Classifier):
    """As a regression, it gives what the library's `predict` gives."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        device: torch.device,
        labels: tuple[str, ...] = (),
        kind: Kind | None = None,
    ) -> None:
        folder, name = checkpoint.config_folder, checkpoint.name
        if len(files.read_settings(folder / files.MODULES, list)) > 1 or files.default_prompt(checkpoint):
            raise ProbeError(f"The cross-encoder '{name}' has a prompt or further modules.", files.WRAP_IT)
        self._activation = files.activation_named(files.cross_encoder_activation(checkpoint) or "", name)
        super().__init__(checkpoint, device, labels, kind)
        self._activates = self.info.kind == "regression" and type(self._activation) is not torch.nn.Identity
        suffix = f"+{type(self._activation).__name__}" * self._activates
        self.info = replace(self.info, needs_pairs=True, revision=self.info.revision + suffix)

    def _own_kind(self, labels: tuple[str, ...]) -> Kind:
        if not isinstance(self._activation, _KEEP_LOGITS):
            return "regression"
        has_several = isinstance(self._activation, torch.nn.Sigmoid) and self.network.config.num_labels > 1
        return "multi-label" if has_several else super()._own_kind(labels)

    def logits_from(self, fields: Fields, encoded: Any, output: Any, mask: torch.Tensor) -> torch.Tensor:
        logits = super().logits_from(fields, encoded, output, mask)
        return self._activation(logits) if self._activates else logits

    def _run(self, texts: list[Fields]) -> list[Prediction]:
        found = super()._run(texts)
        if not self._activates:
            return found
        rows: Sequence[list[float]] = self._activation(torch.tensor([each.logits for each in found])).tolist()
        return [replace(each, logits=rounded(row)) for each, row in zip(found, rows, strict=True)]
