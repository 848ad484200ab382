"""Moved to `tensors`."""

from probe_tui.models.tensors import encode as encode
from probe_tui.models.tensors import logits_of as logits_of
