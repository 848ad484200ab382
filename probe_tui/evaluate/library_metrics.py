"""Metrics of Hugging Face's `evaluate` library, from a module's folder. Nothing is fetched or reported."""

import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from probe_tui.config.metric_names import module_target
from probe_tui.core.tasks.base import NO_ANSWER
from probe_tui.evaluate.metrics import Metric
from probe_tui.evaluate.outcomes import Outcomes, Places
from probe_tui.models.time_limits import TimeLimit, TooSlow
from probe_tui.models.user_code import TIMEOUTS_TO_LOAD, call_within, printing_to_stderr, reporting_errors
from probe_tui.util import extras
from probe_tui.util.errors import ProbeError

RESAMPLES, _FEWEST_RESAMPLES, _MOST_ROWS_DRAWN = 200, 100, 400_000
"""Fewer than usual, since the library converts every row on each call."""
_OPTIONS = "Give its options after the folder, as in FOLDER:average=macro or FOLDER:config_name=multilabel."
_OTHER_FORMAT = "Choose its format with FOLDER:config_name=NAME, or call it from --metric FILE.py:NAME."
Columns = dict[str, list[Any]]


class LibraryMetric(NamedTuple):
    name: str
    module: Any
    options: dict[str, Any]
    timeout: float

    def on(self, outcomes: Outcomes) -> list[Metric]:
        """One metric for each number in the module's result."""
        who, columns = f"The metric '{self.name}'", self._columns(outcomes)
        results: dict[bytes, dict[str, float]] = {}

        def call(places: Places) -> dict[str, float]:
            chosen = {name: [values[n] for n in places.tolist()] for name, values in columns.items()}
            compute = partial(self.module.compute, **chosen, **self.options)
            with _offline(), reporting_errors(who, _OPTIONS, None):
                found = call_within(TimeLimit(who, self.timeout, self.timeout), compute)
            pairs = found.items() if isinstance(found, dict) else [(self.name, found)]
            return {str(key): float(value) for key, value in pairs if isinstance(value, Real)}

        def statistic(key: str, places: Places) -> float:
            if (drawn := places.tobytes()) not in results:  # every key is asked about the same resamples
                try:
                    results[drawn] = call(places)
                except TooSlow:
                    raise
                except ProbeError:  # such as a resample that has lost a class
                    results[drawn] = {}
            return results[drawn].get(key, np.nan)

        if not (whole := call(np.arange(rows := len(outcomes.rows)))):
            raise ProbeError(f"{who} gave no single number.", _OPTIONS)
        about = " ".join(str(self.module.description or "It has no description.").split())[:400]
        resamples = max(_FEWEST_RESAMPLES, min(RESAMPLES, _MOST_ROWS_DRAWN // rows))
        given = ", ".join([self.name, *(f"{key}={value}" for key, value in self.options.items())])
        return [
            Metric(f"{key} ({given})", partial(statistic, key), about, False, resamples, is_own=True)
            for key in whole
        ]

    def _columns(self, outcomes: Outcomes) -> Columns:
        """The rows in the first of the module's formats that they fit."""
        formats = self.module.features if isinstance(self.module.features, list) else [self.module.features]
        for features in formats:
            columns = {name: _column(outcomes, name, feature) for name, feature in features.items()}
            found = {name: values for name, values in columns.items() if values is not None}
            if len(found) == len(columns):
                return found
        wanted = ", ".join(f"{name} ({_shape(feature)})" for name, feature in formats[0].items())
        raise ProbeError(
            f"The metric '{self.name}' takes {wanted}, and this model {outcomes.model.task.description}.",
            _OTHER_FORMAT,
        )


def _shape(feature: Any) -> str:
    if isinstance(feature, dict):
        return "record"
    if (inner := feature[0] if isinstance(feature, list) else getattr(feature, "feature", None)) is not None:
        return f"list of {_shape(inner)}"
    dtype = str(getattr(feature, "dtype", ""))
    return "text" if "string" in dtype else "integer" if "int" in dtype else "number"


def _column(outcomes: Outcomes, name: str, feature: Any) -> list[Any] | None:
    shape, coding, is_gold = _shape(feature), outcomes.coding, name == "references"
    everywhere = range(len(outcomes.rows))
    if name == "prediction_scores":
        return _second_class_chances(outcomes) if shape == "number" else None
    if not is_gold and name != "predictions":
        return None
    texts = list(map(outcomes.label if is_gold else outcomes.answer, everywhere))
    codes = (outcomes.gold if is_gold else outcomes.said).astype(int).tolist()
    if shape == "text":
        return texts
    if shape in ("integer", "number") and coding.is_one_class:
        return [1 - code for code in codes] if _is_one_switch(outcomes) else codes
    if shape == "number":
        try:
            return list(map(float, texts))
        except ValueError:
            return None
    if shape == "list of integer" and coding.members:
        return [[int(n in coding.members[code]) for n in range(len(outcomes.model.labels))] for code in codes]
    if outcomes.model.task.prompts is None or any(outcomes.rows[n].answers is None for n in everywhere):
        return [[text] for text in texts] if shape == "list of text" and is_gold else None
    rows = map(outcomes.rows.__getitem__, everywhere)
    if shape == "list of text" and is_gold:
        return [row.answer_texts or [""] for row in rows]
    return _squad_records(outcomes, feature, texts) if shape == "record" else None


def _squad_records(outcomes: Outcomes, feature: dict[str, Any], texts: list[str]) -> list[Any] | None:
    makers: dict[str, Callable[[int], Any]] = {
        "id": str,
        "prediction_text": lambda n: "" if texts[n] == NO_ANSWER else texts[n],
        "no_answer_probability": lambda n: float(texts[n] == NO_ANSWER),
        "answers": lambda n: {
            "text": outcomes.rows[n].answer_texts,
            "answer_start": [span.start for span in outcomes.rows[n].answers or ()],
        },
    }
    if not feature.keys() <= makers.keys():
        return None
    return [{key: makers[key](n) for key in feature} for n in range(len(texts))]


def _is_one_switch(outcomes: Outcomes) -> bool:
    """Whether the answers are one class of a multi-label model and its absence. The class is then 1."""
    return outcomes.coding.is_one_class and not outcomes.model.task.picks_one


def _second_class_chances(outcomes: Outcomes) -> list[float] | None:
    coding, confidence = outcomes.coding, outcomes.confidence
    if not coding.is_one_class or len(coding.names) != 2 or np.isnan(confidence).any():
        return None
    about = outcomes.said if coding.watched is None else np.full(len(confidence), coding.watched)
    chances: list[float] = np.where(
        about == 1 - _is_one_switch(outcomes), confidence, 1 - confidence
    ).tolist()
    return chances


@contextmanager
def _offline() -> Iterator[None]:
    """The library's switch stops its downloads and its count of uses. The Hub's stops a module's own."""
    import huggingface_hub
    from evaluate import config

    hub = huggingface_hub.constants
    before = config.HF_EVALUATE_OFFLINE, hub.HF_HUB_OFFLINE
    config.HF_EVALUATE_OFFLINE = hub.HF_HUB_OFFLINE = True
    try:
        with printing_to_stderr(), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # or each resample would repeat them
            yield
    finally:
        config.HF_EVALUATE_OFFLINE, hub.HF_HUB_OFFLINE = before


def _value(text: str) -> Any:
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except ValueError:
        return text


def load_library_metric(target: str, timeout: float) -> LibraryMetric:
    script, given = module_target(target)
    extras.require("evaluate", f"The metric module '{script.stem}'")
    import evaluate

    options = {key: _value(value) for key, value in given.items()}
    options.pop("config_name", None)
    seconds, path = TIMEOUTS_TO_LOAD * timeout, str(script.absolute())
    load = partial(evaluate.load, path, given.get("config_name"), keep_in_memory=True)
    next_step = "Install what it imports. A module that downloads anything must have done so before."
    with _offline(), reporting_errors(f"Loading {script.name}", next_step, None):
        module = call_within(TimeLimit(script.name, seconds, usual=seconds, verb="load"), load)
    return LibraryMetric(script.stem, module, options, timeout)
