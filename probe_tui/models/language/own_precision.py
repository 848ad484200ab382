"""Keeps a language model's weights in the half precision of its files, and still computes in float32.

The logits are those of a float32 copy, so they can be checked on another machine, in half the memory.
"""

import json
from typing import Any

import torch

from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.network.decoder import PLAIN_DECODERS
from probe_tui.models.network.linear import LinearModule, Wide
from probe_tui.models.network.machine import quick_kernels
from probe_tui.models.network.runner import rebuilt

_HALVES = {"bfloat16": torch.bfloat16, "float16": torch.float16}


def stored_precision(checkpoint: Checkpoint) -> torch.dtype:
    """float32 for a family whose code may read its weights' type, and where an adapter is added to them."""
    try:
        config = json.loads((checkpoint.folder / "config.json").read_bytes())
        is_plain = config["model_type"] in PLAIN_DECODERS and "quantization_config" not in config
        if is_plain and not checkpoint.trusted and checkpoint.adapter is None:
            return _HALVES[config.get("dtype") or config["torch_dtype"]]
    except (OSError, ValueError, KeyError, TypeError):  # loading will say if anything is wrong
        pass
    return torch.float32


def computing_in_float32(network: Any) -> Any:
    kernel = quick_kernels(network.device)[0]

    def widened(module: Any) -> Any:
        if type(module) is torch.nn.Linear:
            return LinearModule(module, Wide(kernel, module.weight, module.bias))
        return None

    # Every later step takes its type from its input.
    network.get_input_embeddings().register_forward_hook(lambda _, __, vectors: vectors.float())
    return rebuilt(network, widened)
