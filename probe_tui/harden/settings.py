"""The training settings, and their checks. It imports nothing heavy."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from probe_tui.core.options import Option
from probe_tui.util.errors import ProbeError, suggest


class TrainingSettings(Struct, frozen=True):
    epochs: int = 3
    learning_rate: float = 2e-5
    batch_size: int = 16
    mix: int = 3
    """Rows of the training data for each finding or row of a weakness, drawn anew in each epoch."""
    hold_out: float = 0.2
    synonyms: bool = False
    contrastive: float = 0.0
    conal: float = 0.0
    """The weights of those two losses, beside cross-entropy's 1."""
    seed: int = 0
    per_weakness: int = 200
    """The most rows that are made for one weakness."""
    distil: bool = False
    """Whether a row that is mixed in keeps the original's outputs, unless the original gets it wrong."""


FOR_FINDINGS = TrainingSettings()
FOR_WEAKNESSES = TrainingSettings(epochs=1, learning_rate=3e-5, mix=1, distil=True)
"""A weakness gives many different rows, so none needs repeating."""

_RANGES = {
    "epochs": (1, 1000),
    "learning_rate": (1e-9, 1),
    "batch_size": (1, 4096),
    "mix": (0, 1e6),
    "hold_out": (0, 0.5),
    "contrastive": (0, 100),
    "conal": (0, 100),
    "per_weakness": (1, 1e6),
}


def make_settings(given: Mapping[str, object], has_weaknesses: bool) -> TrainingSettings:
    """A setting that is None or missing takes its default."""
    values = msgspec.structs.asdict(FOR_WEAKNESSES if has_weaknesses else FOR_FINDINGS)
    for name, value in given.items():
        if name not in values:
            raise ProbeError(f"There is no training option '{name}'.", suggest(name, values))
        if value is not None:
            is_ranged = name in _RANGES
            values[name] = Option(name, values[name], "", *_RANGES[name]).check(value) if is_ranged else value
    return TrainingSettings(**values)
