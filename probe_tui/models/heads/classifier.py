"""A Hugging Face sequence classifier as a victim: of one class, of several, or a regression."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch

from probe_tui.core.markers import STYLES, Style, in_style
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import Kind
from probe_tui.models.heads.base import NetworkVictim, check_names, rounded
from probe_tui.models.network.tensors import UnreadableText, start_logits
from probe_tui.models.victim import Fields
from probe_tui.util.errors import ProbeError

_UNNAMED = "LABEL_0"
TEXTS_IN_A_PART = 512


class Classifier(NetworkVictim):
    auto_class = "AutoModelForSequenceClassification"
    purpose = "a classifier"
    kinds = ("classes", "multi-label", "regression", "relations")
    reads_one_token = True

    def _own_kind(self, labels: tuple[str, ...]) -> Kind:
        """As a Transformers pipeline reads the head."""
        kinds: dict[str, Kind] = {"regression": "regression", "multi_label_classification": "multi-label"}
        is_yes_or_no = self.network.config.num_labels == 1 and len(labels) == 2
        one_class: Kind = "relations" if self._marker_style else "classes"
        return one_class if is_yes_or_no else kinds.get(self.network.config.problem_type, one_class)

    @cached_property
    def _marker_style(self) -> Style | None:
        """How it marks entities, if its tokenizer has tokens for that."""
        added = self.tokenizer.get_added_vocab()
        return next((s for s in STYLES if all(form.format(n) in added for form in s for n in (1, 2))), None)

    @property
    def _has_one_logit(self) -> bool:
        """If so it stands against a fixed 0, and softmax gives its sigmoid."""
        return self.info.kind in ("classes", "relations") and self.network.config.num_labels == 1

    def _class_names(self, given: tuple[str, ...]) -> tuple[str, ...]:
        if self._has_one_logit:
            name = given[0] if given else str(self.network.config.id2label[0])
            own = ("no", "yes") if name == _UNNAMED else (f"not {name}", name)
            return check_names(given, 2) if len(given) > 1 else own
        names = super()._class_names(given)
        return ("score",) if names == (_UNNAMED,) else names

    def encode_fields(self, texts: Sequence[Fields]) -> Any:
        if len(texts[0]) > 2:
            raise ProbeError(
                f"This model reads one text or a pair, and the row has {len(texts[0])}.",
                "Choose a multiple-choice model, or pick texts with --text-column and --pair-column.",
            )
        if style := self._marker_style:
            texts = [{name: in_style(text, style) for name, text in fields.items()} for fields in texts]
        return self.encode(*zip(*(fields.values() for fields in texts), strict=True))

    def logits_from(self, fields: Fields, encoded: Any, output: Any, mask: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.pad(output.logits[0], (int(self._has_one_logit), 0))

    def _run(self, texts: list[Fields]) -> list[Prediction]:
        """A GPU works on one part while the host tokenizes the next."""
        size, parts = len(texts) if self.device.type == "cpu" else TEXTS_IN_A_PART, []
        for first in range(0, len(texts), size):
            encoded = self.encode_fields(own := texts[first : first + size])
            if not all(encoded["input_ids"]):
                raise UnreadableText(
                    "The model's tokenizer finds nothing to read in the text.", "Give it some words."
                )
            finish = start_logits(self.runner, self.batcher, encoded)
            parts.append((finish, [self._cut(encoded, n, fields) for n, fields in enumerate(own)]))
        zero = [0.0] * self._has_one_logit
        return [
            Prediction(rounded(zero + row), cut)
            for finish, cuts in parts
            for row, cut in zip(finish(), cuts, strict=True)
        ]
