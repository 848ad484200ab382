"""A person's verdict on a written variant, in the form in which a generator learns from it."""

from msgspec import Struct


class ReviewedText(Struct, frozen=True):
    original: str
    """The text that it is a variant of."""
    text: str
    accepted: bool
    keeps_label: bool = True
