"""Makes a classifier itself quicker, by skipping tokens that its head does not read."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any

from probe_tui.util.jobs import set_within

# These classify from the first token alone. Each names its last layer's feed-forward step.
_LAST_FEED_FORWARD: dict[str, Callable[[Any], Any]] = {
    "distilbert": lambda base: base.transformer.layer[-1].ffn,
    **dict.fromkeys(
        ("bert", "roberta", "xlm-roberta", "deberta-v2"), lambda base: base.encoder.layer[-1].intermediate
    ),
}
_WANTS_ALL = ContextVar("wants every token", default=False)


def skip_unread_tokens(network: Any) -> None:
    """Runs the last feed-forward step on the first token only: a tenth less work, for the same logits.

    Adding the residual broadcasts the result, so only the first token's last state stays right.
    """
    find = _LAST_FEED_FORWARD.get(network.config.model_type)
    if find is not None and not getattr(network.config, "chunk_size_feed_forward", 0):
        find(network.base_model).register_forward_pre_hook(_first_only)


def _first_only(_module: object, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    return inputs if _WANTS_ALL.get() else (inputs[0][:, :1], *inputs[1:])


def every_token() -> AbstractContextManager[None]:
    """Turns `skip_unread_tokens` off, for a pass whose last hidden states are read."""
    return set_within(_WANTS_ALL, True)
