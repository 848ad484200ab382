"""Turns signals into a score from 0 to 1. scripts/calibrate_judge.py fits the weights."""

import json
import math
from functools import cache
from importlib.resources import files
from typing import Literal

from probe_tui.judge.signals import Signals

Stage = Literal["cheap", "full"]


@cache
def _weights() -> dict[Stage, dict[str, float]]:
    weights: dict[Stage, dict[str, float]] = json.loads(
        (files("probe_tui.judge") / "weights.json").read_bytes()
    )
    return weights


def weigh(stage: Stage, signals: Signals) -> float:
    weights = _weights()[stage]
    return logistic(sum(weight * {**signals, "bias": 1.0}[name] for name, weight in weights.items()))


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 50.0)))
