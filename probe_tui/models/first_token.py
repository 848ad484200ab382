"""Saves a tenth of a small classifier's work, and changes none of its logits."""

from collections.abc import Callable
from typing import Any

# These classify from the first token alone. Each names its last layer's feed-forward step.
_LAST_FEED_FORWARD: dict[str, Callable[[Any], Any]] = {
    "distilbert": lambda base: base.transformer.layer[-1].ffn,
    **dict.fromkeys(
        ("bert", "roberta", "xlm-roberta", "deberta-v2"), lambda base: base.encoder.layer[-1].intermediate
    ),
}


def skip_unread_tokens(network: Any) -> None:
    """Adding the residual broadcasts the result, so only the first token's last state stays right."""
    find = _LAST_FEED_FORWARD.get(network.config.model_type)
    if find is not None and not getattr(network.config, "chunk_size_feed_forward", 0):
        find(network.base_model).register_forward_pre_hook(lambda _, inputs: (inputs[0][:, :1], *inputs[1:]))
