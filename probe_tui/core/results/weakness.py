"""`Weakness`: a cause that many findings share, with its measured rate, as sessions store it."""

from typing import Literal

from msgspec import Struct

from probe_tui.core.results.cases import Count, Share
from probe_tui.core.threat import Threat

Evidence = Literal["edit", "slice"]
WeaknessStatus = Literal["checking", "confirmed", "lead", "held", "merged"]
"""`checking` becomes `lead` if the scan ends first. `held` did no more harm than its baseline."""
Trend = Literal["fixed", "better", "same", "worse", "new"]


class Pattern(Struct, frozen=True, omit_defaults=True):
    """Which edit to make, or which rows to take. With it, other rows and models can be measured."""

    family: str
    arguments: tuple[str, ...] = ()


REWORDED = Pattern("reworded")
"""Stands for the loop's flips. It makes no edit, so it is never more than a lead."""


class Earlier(Struct, frozen=True, omit_defaults=True):
    """How a weakness compares with the scan that was given as the baseline."""

    trend: Trend
    tried: Count = 0
    broke: Count = 0


class Weakness(Struct, frozen=True, omit_defaults=True):
    """The counts are from rows that played no part in finding it, unless its status is `held`."""

    id: str
    """The same in every scan that has this pattern and direction."""
    name: str
    evidence: Evidence
    pattern: Pattern
    status: WeaknessStatus
    threat: Threat = "natural"
    label: str = ""
    """The right answer of the rows that it strikes. Empty if it strikes several."""
    predicted: str = ""
    """What the model answers instead. Empty if that varies."""
    direction: str = ""
    """In words: `miss`, `false alarm`, or such as `POSITIVE → NEGATIVE`."""
    tried: Count = 0
    broke: Count = 0
    interval: tuple[Share, Share] = (0.0, 1.0)
    """Of the rate, allowing for the number of things tried."""
    baseline: Share = 0.0
    """For an edit, how often a harmless one breaks the same rows. For a slice, the other rows' rate."""
    reach: Share = 0.0
    """The share of all rows that the edit has a place in, or that are in the slice."""
    severity: float = 0.0
    """How many rows it hits, and how badly. Weaknesses are ranked by it."""
    next_step: str = ""
    note: str = ""
    """Such as how many more rows a lead needs."""
    merged_into: str = ""
    earlier: Earlier | None = None

    @property
    def full_name(self) -> str:
        """With its direction, as one edit may be a weakness both ways."""
        return self.name + f" ({self.direction})" * bool(self.direction)

    @property
    def rate(self) -> float:
        return min(1.0, self.broke / self.tried) if self.tried else 0.0
