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
    return logistic(weights["bias"] + sum(weights[name] * value for name, value in signals.items()))


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
