"""What people write to fool a model, and what other people make of it (Dynabench; Kiela et al. 2021)."""

import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct

from probe_tui.core.example import Example

Ballot = Literal["correct", "incorrect", "flagged", "retracted", "restored"]
"""The first three are for others to give, and the last two for the author."""
AUTHORS_BALLOTS = ("retracted", "restored")
LONGEST_THOUGHT = 300.0
"""Seconds. More than this on one attempt is taken for a break."""


class Challenge(Struct, frozen=True, omit_defaults=True):
    target: str
    context: Example | None = None
    """Its edited field is the one to write. The others stay. A single text is only for ideas."""

    @property
    def shown(self) -> dict[str, str]:
        return {} if self.context is None else self.context.context or self.context.fields

    def example(self, name: str, text: str) -> Example:
        if self.context is None:
            return Example(name, {"text": text}, self.target)
        fields = self.context.fields | {self.context.edited_field: text}
        return Example(name, fields, self.target, edited=self.context.edited)


class Attempt(Struct, frozen=True, omit_defaults=True):
    """It stands alone, so that it can move from one session to another."""

    id: str
    challenge: Challenge
    text: str
    author: str
    time: str
    """In UTC, as ISO 8601, which sorts."""
    seconds: Annotated[float, Meta(ge=0, le=LONGEST_THOUGHT)]
    generator: str = ""
    model: str = ""
    model_key: str = ""
    """One round is all the attempts against one model."""
    predicted: str = ""
    probabilities: dict[str, Annotated[float, Meta(ge=0, le=1)]] = {}

    @property
    def fooled(self) -> bool:
        return self.predicted != self.challenge.target

    @property
    def example(self) -> Example:
        return self.challenge.example(self.id, self.text)


class Vote(Struct, frozen=True):
    attempt: str
    voter: str
    ballot: Ballot
    time: str


def person(name: str) -> str:
    """The same for all the ways of typing one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
