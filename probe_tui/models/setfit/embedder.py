"""A Sentence Transformers model as its folder describes it: a network, pooling, and further layers."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional
from transformers.modeling_utils import load_state_dict

from probe_tui.models.checkpoints import sentence_files as files
from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.checkpoints.hub import further_file
from probe_tui.models.helpers.encoder import Encoder
from probe_tui.models.network.tensors import Inputs, token_mask
from probe_tui.util.errors import ProbeError, first_line

Layer = Callable[[torch.Tensor], torch.Tensor]


def _weighted_mean(tokens: torch.Tensor) -> torch.Tensor:
    weights = torch.arange(1, len(tokens) + 1).to(tokens)
    return weights @ tokens / weights.sum()


# By name: the switch of older releases, and the pooling of one text's tokens. Switches apply in this order.
_POOLINGS: dict[str, tuple[str, Layer]] = {
    "cls": ("cls_token", lambda tokens: tokens[0]),
    "max": ("max_tokens", lambda tokens: tokens.amax(0)),
    "mean": ("mean_tokens", lambda tokens: tokens.mean(0)),
    "mean_sqrt_len_tokens": ("mean_sqrt_len_tokens", lambda tokens: tokens.sum(0) / len(tokens) ** 0.5),
    "weightedmean": ("weightedmean_tokens", _weighted_mean),
    "lasttoken": ("lasttoken", lambda tokens: tokens[-1]),
}


class SentenceEmbedder(Encoder):
    purpose = "a Sentence Transformers model"

    def __init__(self, checkpoint: Checkpoint, device: torch.device) -> None:
        self._checkpoint = checkpoint
        self.digest = hashlib.sha256(checkpoint.revision.encode())
        """Of every file that decides its vectors."""
        self._body = self._settings(files.BODY_SETTINGS)
        self._prompt = files.default_prompt(checkpoint)
        self.digest.update(ascii(self._prompt).encode())
        try:
            self._poolings, self._layers = self._read_modules()
        except (LookupError, TypeError, ValueError, AttributeError, OSError) as error:
            raise ProbeError(
                f"Cannot read the modules of '{checkpoint.name}': {first_line(error)}.",
                "Save the model again.",
            ) from error
        super().__init__(checkpoint, device)

    def _max_tokens(self) -> int:
        most, own = super()._max_tokens(), self._body.get("max_seq_length")
        if not isinstance(own, int) or own < 1:
            return most
        self.tokenizer.model_max_length = own  # it overrules the tokenizer's, in either direction
        return super()._max_tokens()

    def _file(self, name: str) -> Path | None:
        if (path := further_file(self._checkpoint, name)) is not None:
            self.digest.update(path.read_bytes())
        return path

    def _settings(self, name: str, kind: type = dict) -> Any:
        is_at_hand = "/" in name or (self._checkpoint.folder / name).exists()
        return files.read_settings(self._file(name) if is_at_hand else None, kind)

    def _read_modules(self) -> tuple[list[Layer], list[Layer]]:
        if not (modules := self._settings(files.MODULES, list)):
            return [_POOLINGS["mean"][1]], []  # as the library takes a bare checkpoint
        kinds = [each["type"].rpartition(".")[2] for each in modules]
        is_own = all(each["type"].startswith("sentence_transformers.") for each in modules)
        if not is_own or kinds[:2] != ["Transformer", "Pooling"] or set(kinds[2:]) - {"Dense", "Normalize"}:
            raise ProbeError(
                f"'{self._checkpoint.name}' has the modules {', '.join(kinds)}. Only the library's own "
                "Transformer, Pooling, Dense and Normalize can be read.",
                files.WRAP_IT,
            )
        later = zip(kinds[2:], modules[2:], strict=True)
        normalise = partial(functional.normalize, dim=-1)
        layers = [self._dense(each["path"]) if kind == "Dense" else normalise for kind, each in later]
        return self._pooling(modules[1]["path"]), layers

    def _pooling(self, folder: str) -> list[Layer]:
        if not (settings := self._settings(f"{folder}/config.json")):
            raise ValueError(f"{folder}/config.json is missing")
        if self._prompt and not settings.get("include_prompt", True):
            raise ProbeError(f"'{self._checkpoint.name}' pools without its prompt.", files.WRAP_IT)
        switched = [name for name, (key, _) in _POOLINGS.items() if settings.get(f"pooling_mode_{key}")]
        names = settings.get("pooling_mode") or switched or "mean"
        return [_POOLINGS[name][1] for name in ([names] if isinstance(names, str) else names)]

    def _dense(self, folder: str) -> Layer:
        settings, model = self._settings(f"{folder}/config.json"), self._checkpoint.name
        activation = files.activation_named(settings["activation_function"], model)
        path = self._file(f"{folder}/model.safetensors") or self._file(f"{folder}/pytorch_model.bin")
        if path is None:
            raise ValueError(f"{folder} has no weights")
        weights = {key: value.float() for key, value in load_state_dict(str(path)).items()}
        if settings.get("use_residual") or weights.keys() - {"linear.weight", "linear.bias"}:
            raise ProbeError(f"'{model}' has more than a plain layer in {folder}.", files.WRAP_IT)
        weight, bias = weights["linear.weight"], weights.get("linear.bias")
        return lambda vectors: activation(functional.linear(vectors, weight, bias))

    def embed(self, texts: Sequence[str]) -> torch.Tensor:
        """One vector for each text, on the CPU."""

        def pooled(inputs: Inputs) -> list[torch.Tensor]:
            states = zip(self.runner(**inputs).last_hidden_state, token_mask(inputs), strict=True)
            own = (row[mask].float() for row, mask in states)
            return [torch.cat([pool(tokens) for pool in self._poolings]) for tokens in own]

        texts = [self._prompt + text for text in texts]
        texts = [text.lower() for text in texts] if self._body.get("do_lower_case") else texts
        with torch.inference_mode():
            vectors = torch.stack(self.in_batches(self.encode(texts), pooled)).cpu()
            for layer in self._layers:
                vectors = layer(vectors)
        return vectors
