"""The requests that a search yields to the driver. A search never calls a model itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from probe_tui.core.variant import Slot, Variant
from probe_tui.protocol.events import Validity


@dataclass
class Trial:
    """One substitute for one slot, and what became of it."""

    slot: Slot
    word: str
    fit: float
    variant: Variant
    rejected: str | None = None
    margin: float | None = None
    parent: Variant | None = None
    """The variant that it was made in."""
    is_literal: bool = False
    is_estimate: bool = False
    """Its margin comes from the cheaper copy of the model."""
    frame: str = ""
    """As its Proposal has it."""

    def is_under(self, margin: float) -> bool:
        """Whether it has been scored, and got less than that margin. Under 0 it is a flip."""
        return self.margin is not None and self.margin < margin


@dataclass(frozen=True)
class Try:
    """Has the driver give each trial a margin, or a reason why locks or budgets forbid it."""

    trials: Sequence[Trial]
    beat: float | None = None
    """If given, the search promises to take only the best of them, and only if it is under this margin."""
    confirms: bool = True
    """If not, a flip may be only an estimate. The search must try it again before it keeps it."""


@dataclass(frozen=True)
class Occlude:
    """Answered with the margin when each group of slots, in turn, holds unknown words or none."""

    variant: Variant
    groups: Sequence[Sequence[Slot]]
    deletes: bool = False


@dataclass(frozen=True)
class Estimate:
    """Answered with a Sensitivity of the margin for each slot and its substitutes."""

    variant: Variant
    swaps: Sequence[tuple[Slot, Sequence[str]]]


@dataclass(frozen=True)
class AskJudge:
    """Answered with the judge's Validity for each variant. A quick one skips the expensive signals."""

    variants: Sequence[Variant]
    quick: bool = False
    rewritten: bool = False
    """If so, a large change is judged as a whole."""
    parts: int = 0
    """So many of the first are only single edits of a flip. A judge server is not asked about those."""


@dataclass(frozen=True)
class KeepFlip:
    """Keeps a judged flip. However the search ends, it ends on the best of these."""

    variant: Variant
    validity: Validity


@dataclass(frozen=True)
class ShowRanking:
    importance: dict[Slot, float]


@dataclass(frozen=True)
class ShowTrials:
    slot: Slot
    trials: Sequence[Trial]
    margin_before: float


@dataclass(frozen=True)
class Take:
    """Makes a scored variant the current one. If it meets the goal, the search is not resumed.

    Answered with its margin, which may be an estimate unless it meets the goal.
    """

    variant: Variant


@dataclass(frozen=True)
class StartLoop:
    """Starts the loop on the search's first text. Answered with its first question, or None at its end."""

    seed: int
    effort: int


@dataclass(frozen=True)
class AnswerLoop:
    """Gives the loop the margins or verdicts that it asked for. Answered as StartLoop is."""

    answer: Sequence[float | Validity]


@dataclass(frozen=True)
class YieldControl:
    """Has the clock checked, and lets other work go on, where a search may ask for nothing else."""
