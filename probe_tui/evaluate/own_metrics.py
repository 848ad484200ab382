"""The user's metrics: functions of the labels and the predictions, or modules of the `evaluate` library."""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from numbers import Real
from pathlib import Path
from typing import NamedTuple

import numpy as np

from probe_tui.config.model_choice import python_target
from probe_tui.evaluate.intervals import RESAMPLES
from probe_tui.evaluate.library_metrics import LibraryMetric, load_library_metric
from probe_tui.evaluate.metrics import Metric
from probe_tui.evaluate.outcomes import Outcomes, Places
from probe_tui.models.time_limits import TimeLimit, TooSlow
from probe_tui.models.user_code import call_within, load_member, printing_to_stderr, reporting_errors
from probe_tui.util.errors import ProbeError

_MOST_ROWS_DRAWN = 2_000_000
_FEWEST_RESAMPLES = 100
_SIGNATURE = "Define a function of the labels and the predictions, two lists of texts, that returns a number."


class OwnMetric(NamedTuple):
    name: str
    path: Path
    function: Callable[[list[str], list[str]], object]
    timeout: float

    def on(self, outcomes: Outcomes) -> list[Metric]:
        everywhere = range(len(outcomes.rows))
        golds = [sys.intern(outcomes.label(place)) for place in everywhere]
        answers = [sys.intern(outcomes.answer(place)) for place in everywhere]

        def call(places: Places) -> float:
            who, lists = (
                f"The metric '{self.name}'",
                ([each[n] for n in places.tolist()] for each in (golds, answers)),
            )
            with printing_to_stderr(), reporting_errors(who, _SIGNATURE, self.path):
                value = call_within(
                    TimeLimit(who, self.timeout, self.timeout), partial(self.function, *lists)
                )
            if not isinstance(value, Real):
                raise ProbeError(f"{who} returned a {type(value).__name__}.", _SIGNATURE)
            return float(value)

        def statistic(places: Places) -> float:
            try:
                return call(places)
            except TooSlow:
                raise
            except ProbeError:  # such as a resample that has lost a class
                return np.nan

        call(np.arange(len(golds)))
        card = " ".join((inspect.getdoc(self.function) or "Its docstring would stand here.").split())
        resamples = max(_FEWEST_RESAMPLES, min(RESAMPLES, _MOST_ROWS_DRAWN // len(golds)))
        return [Metric(self.name, statistic, card[:400], False, resamples, is_own=True)]


def load_metric(target: str, timeout: float) -> OwnMetric | LibraryMetric:
    if (found := python_target(target)) is None:
        return load_library_metric(target, timeout)
    function, path, _ = load_member(*found, _SIGNATURE, timeout)
    if not callable(function):
        raise ProbeError(f"'{found[1]}' is not a function.", _SIGNATURE)
    return OwnMetric(found[1], path, function, timeout)
