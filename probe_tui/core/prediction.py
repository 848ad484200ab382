"""`Prediction`: a model's output for one text. Its task says what the numbers mean."""

import math

from msgspec import Struct

# Other batch shapes move float32 logits in the sixth decimal, so further digits are noise.
DECIMALS = 5
# No number in a session is larger, so arithmetic on them cannot overflow.
LARGEST = 1e15
NOT_SAID = -10.0


class Excerpt(Struct, frozen=True, omit_defaults=True):
    """A stretch of the text that was scored."""

    start: int
    end: int
    text: str
    start_logit: float | None = None
    end_logit: float | None = None
    tag: str = ""
    """Its type, if it is the end of a link."""
    by_words: bool = False
    """As for a `Link`: its place is a guess."""


class ExcerptLink(Struct, frozen=True, array_like=True):
    """A named link from one of a prediction's excerpts to another, by their places."""

    source: int
    target: int
    name: str


class Prediction(Struct, frozen=True, omit_defaults=True):
    logits: tuple[float, ...]
    cut: dict[str, int] = {}
    """For each field too long for the model, the first character that it did not read."""
    reply: str | None = None
    """What a language model said, if the logits stand for no more than that."""
    accuracy: float | None = None
    """Of an instruction, over the rows that it is scored on."""
    excerpts: tuple[Excerpt, ...] = ()
    """The answers, or the words, that the logits are about."""
    unanswered: str | None = None
    """Why the model gave no answer, if it gave none. The logits are then placeholders."""
    links: tuple[ExcerptLink, ...] = ()

    def __post_init__(self) -> None:
        if not self.logits:
            raise ValueError("a prediction needs logits")

    @property
    def top(self) -> int:
        return self.logits.index(max(self.logits))

    @property
    def probabilities(self) -> tuple[float, ...]:
        highest = max(self.logits)
        weights = [math.exp(logit - highest) for logit in self.logits]
        total = sum(weights)
        return tuple(weight / total for weight in weights)


def said(index: int, classes: int, reply: str, cut: dict[str, int]) -> Prediction:
    """The prediction of a model that names a class and gives no scores."""
    return Prediction(tuple(0.0 if each == index else NOT_SAID for each in range(classes)), cut, reply)


def no_answer(
    width: int, reason: str, reply: str | None = None, cut: dict[str, int] | None = None
) -> Prediction:
    """The prediction for a text whose answer was withheld, cut off, refused or unreadable."""
    return Prediction((0.0,) * max(1, width), cut or {}, reply, unanswered=reason)
