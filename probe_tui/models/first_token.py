"""Saves a tenth of a small classifier's work, and changes none of its logits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

# These classify from the first token alone. Each names its last layer's feed-forward step.
_LAST_FEED_FORWARD: dict[str, Callable[[Any], Any]] = {
    "distilbert": lambda base: base.transformer.layer[-1].ffn,
    **dict.fromkeys(
        ("bert", "roberta", "xlm-roberta", "deberta-v2"), lambda base: base.encoder.layer[-1].intermediate
    ),
}
_WANTS_ALL = ContextVar("wants every token", default=False)


def skip_unread_tokens(network: Any) -> None:
    """Adding the residual broadcasts the result, so only the first token's last state stays right."""
    find = _LAST_FEED_FORWARD.get(network.config.model_type)
    if find is not None and not getattr(network.config, "chunk_size_feed_forward", 0):
        find(network.base_model).register_forward_pre_hook(_first_only)


def _first_only(_module: object, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    return inputs if _WANTS_ALL.get() else (inputs[0][:, :1], *inputs[1:])


@contextmanager
def every_token() -> Iterator[None]:
    """For a pass whose last hidden states are read."""
    before = _WANTS_ALL.set(True)
    try:
        yield
    finally:
        _WANTS_ALL.reset(before)
