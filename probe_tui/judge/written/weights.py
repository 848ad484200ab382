"""The fitted regressions of the judge of written texts."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from probe_tui.judge.grades import logistic
from probe_tui.judge.signals import Signals

Question = Literal["grammar", "rewrite", "reordering", "addition", "contrast", "label", "class"]
WEIGHTS = Path(__file__).parent.parent / "written_weights.json"


@cache
def written_weights() -> dict[Question, Signals]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[Question, Signals])


def chance(question: Question, signals: Signals) -> float:
    """From 0 to 1. One half is the line between yes and no."""
    known = {**signals, "bias": 1.0}
    return logistic(sum(weight * known[name] for name, weight in written_weights()[question].items()))
