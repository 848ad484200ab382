"""The plain values that a task takes and returns: scores, marks, metrics and highlights."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct

from probe_tui.core.example import Example, Span, Tag
from probe_tui.core.prediction import Prediction


class ScoredRow(NamedTuple):
    """An example with the model's prediction for it."""

    example: Example
    prediction: Prediction


class Score(NamedTuple):
    """One possible answer, or part of one, with the model's logit for it."""

    name: str
    logit: float
    probability: float | None
    is_chosen: bool
    excess: float | None = None
    """How far it is past the point where it is chosen, if a threshold moves that point from 0."""
    note: str = ""
    """Shown in place of its bar."""


class RowScore(NamedTuple):
    """The mark that one row gets. Over many rows, the score is the sum of `got` over the sum of `out_of`."""

    got: float
    out_of: float = 1.0

    @property
    def share(self) -> float:
        return self.got / self.out_of if self.out_of else 1.0


class Measure(NamedTuple):
    """The name of a task's main metric, and a sentence or two on what it measures and where it misleads."""

    name: str
    description: str


class TaskMetric(NamedTuple):
    """A further metric of a task, which `evaluate` works out from two numbers for each row."""

    name: str
    description: str
    of_row: Callable[[Example, Prediction], tuple[float, float]]
    form: Literal["share", "error", "correlation"] = "share"
    """A share or an error is the sum of the first numbers over that of the second. Less error is better."""


class MacroRule(NamedTuple):
    """How a task counts its classes in macro F1, if not each by itself."""

    groups: tuple[str | None, ...]
    """The class that each label counts under, or None to leave it out. Only the same label is a hit."""
    description: str


class Gap(NamedTuple):
    """Two values of one of `Task.slice_columns`, whose rows `evaluate` sets against each other."""

    column: str
    first: str
    second: str
    description: str
    """Of the first group's main metric less the second's."""
    ratio: str = ""
    """Describes the second's over the first's, if that is to be reported too."""


class Highlight(NamedTuple):
    """A span of the text as it now stands, and the caption that the Probe screen draws under it."""

    span: Span
    caption: str
    tone: Literal["good", "bad", "calm", "dim"]
    is_tag: bool = False
    """A tag widens its word. Any other highlight colours the span."""
    expected: str = ""
    """The caption that would have been right, if this one is wrong."""


class Arc(NamedTuple):
    """A link between two spans of the text as it now stands, which the Probe screen draws."""

    source: Span
    target: Span
    """The same as the source for the root of a parse."""
    name: str
    state: Literal["right", "wrong", "missing"]
    """The model gives a right or a wrong one, and lacks a missing one."""


class TaggedWord(Struct, frozen=True, omit_defaults=True):
    """A word and its tag, as JSON results give them."""

    word: str
    start: int
    end: int
    tag: str
    logits: dict[str, float] | None = None


@dataclass(frozen=True)
class ExplainedText:
    """The original or its variant, with its gold spelt out, as an explanation sees it."""

    name: str
    example: Example
    prediction: Prediction
    focus: int | None = None
    """Where the selected word starts."""
    edits: tuple[Span, ...] = ()
    tags_before: dict[int, Tag] = field(default_factory=dict)
    """The original's tags, by where each starts now."""
