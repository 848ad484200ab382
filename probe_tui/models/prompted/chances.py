"""The probabilities of label words as a victim's logits."""

import math
from collections.abc import Iterable

from probe_tui.core.prediction import DECIMALS

LOWEST_LOGIT = -100.0


def as_logits(chances: Iterable[float]) -> tuple[float, ...]:
    return tuple(round(max(LOWEST_LOGIT, math.log(max(p, 1e-300))), DECIMALS) for p in chances)
