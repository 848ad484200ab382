"""Turns what a function or a server returned into one plain row for each text."""

import re
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

from probe_tui.core.prediction import LARGEST, Prediction
from probe_tui.core.tasks import Task
from probe_tui.util.errors import ProbeError, first_line
from probe_tui.util.numbers import counted

Text = str | tuple[str, ...]

SHAPES = "It should give, for each text, a number or a label, a list of numbers, or numbers by class name."


class OutputRow(NamedTuple):
    numbers: tuple[float, ...] = ()
    names: tuple[str, ...] = ()
    """Of the numbers or, without any, the labels that were given."""
    is_whole: bool = False
    """One integer or truth value, which may be a label."""
    is_best_only: bool = False
    """One label with its score, as a pipeline gives by default."""
    problem: ProbeError | None = None
    """Why the text has no result."""
    prediction: Prediction | None = None
    """Where the task has read the result itself."""

    @classmethod
    def of(cls, prediction: Prediction) -> "OutputRow":
        return cls(prediction.logits, tuple(each.text for each in prediction.excerpts), prediction=prediction)


class MalformedOutput(ProbeError):
    """An output that does not hold a readable result for each text."""


class OutputReader:
    """Calls a model and reads its output. `who` begins a sentence."""

    def __init__(self, who: str, task: Task | None = None) -> None:
        self._who, self._task = who, task
        self._is_by_class: bool | None = None
        """Whether a list of lists has one for each class, and not for each text."""

    def rows(self, call: Callable[[list[Text]], Any], texts: list[Text]) -> list[OutputRow]:
        output, count = _plain(call(texts)), len(texts)
        if isinstance(output, list) and any(isinstance(each, OutputRow) for each in output):  # from spaCy
            return [each if isinstance(each, OutputRow) else _row(each, self._who) for each in output]
        if self._task is not None:
            results = zip(texts, _items(output, count, self._who, self._task.result_shape), strict=True)
            return [_read_by_task(self._task, text, result, self._who) for text, result in results]
        if self._is_by_class is None and count > 1:
            # With as many classes as texts both readings fit, so another number of texts decides.
            self._is_by_class = bool(_columns(output, count) and _columns(_plain(call(texts[1:])), count - 1))
        if isinstance(output, Mapping) and (columns := _columns(list(output.values()), count)):
            output = [dict(zip(output, row, strict=True)) for row in zip(*columns, strict=True)]
        elif self._is_by_class and (columns := _columns(output, count)):
            output = list(zip(*columns, strict=True))
        elif self._is_by_class and count > 1:
            raise MalformedOutput(f"{self._who} did not score all {count} texts for each class.", SHAPES)
        return [_row_or_problem(item, self._who) for item in _items(output, count, self._who)]


def _columns(output: Any, count: int) -> list[list[Any]]:
    """Empty unless the output is a list of lists that each have `count` items."""
    columns = list(map(_plain, output)) if isinstance(output, list) else []
    return columns if all(isinstance(each, list) and len(each) == count for each in columns) else []


def _items(output: Any, count: int, who: str, shape: str = SHAPES) -> list[Any]:
    if count == 1 and not (isinstance(output, list) and len(output) == 1):
        return [output]  # squeezed, or from a server that takes one text
    if not isinstance(output, list):
        raise MalformedOutput(f"{who} gave {_what(output)} for {counted(count, 'text')}.", shape)
    if len(output) != count:
        raise MalformedOutput(
            f"{who} gave {counted(len(output), 'result')} for {counted(count, 'text')}.", SHAPES
        )
    return output


def _read_by_task(task: Task, text: Text, result: Any, who: str) -> OutputRow:
    try:
        prediction = task.read_result(text if isinstance(text, str) else text[-1], _plain(result))
        logits = tuple(_number(logit, who) for logit in prediction.logits)
        if not task.accepts(prediction):
            raise ValueError("it has the wrong shape")
    except Exception as error:  # the result is the user's, and may be anything
        cause = f"{who} gave {_what(result)} that cannot be read: {first_line(error)}."
        return OutputRow(problem=ProbeError(cause, task.result_shape))
    return OutputRow(logits, tuple(each.text for each in prediction.excerpts), prediction=prediction)


def _row_or_problem(item: Any, who: str) -> OutputRow:
    try:
        return _row(_plain(item), who)
    except MalformedOutput as error:
        return OutputRow(problem=error)


def _plain(value: Any) -> Any:
    """Without NumPy, torch, SciPy or pandas, and without importing them."""
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        return value.to_dict("records")
    if hasattr(value, "toarray"):
        value = value.toarray()
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _row(item: Any, who: str) -> OutputRow:
    if isinstance(item, str):
        return OutputRow(names=(item,))
    if isinstance(item, Real):
        names = (str(item),) if isinstance(item, bool) else ()
        return OutputRow((_number(item, who),), names, is_whole=isinstance(item, Integral))
    if _is_scored_label(item):
        item = [item]
    if isinstance(item, Mapping) and isinstance(item.get("error"), str):
        raise MalformedOutput(
            f"{who} gave an error in place of a text's scores.", "See what it returns for that text."
        )
    if isinstance(item, Mapping) and item:
        return _named([(str(name), value) for name, value in item.items()], who, keeps_order=True)
    if not isinstance(item, list):
        raise MalformedOutput(f"{who} gave {_what(item)} for a text.", SHAPES)
    if all(isinstance(each, str) for each in item):
        return OutputRow(names=tuple(item))
    if all(map(_is_scored_label, item)):
        row = _named([(str(each["label"]), each["score"]) for each in item], who, keeps_order=False)
        return row._replace(is_best_only=len(item) == 1)
    return OutputRow(tuple(_number(each, who) for each in item))


def _is_scored_label(item: Any) -> bool:
    return isinstance(item, Mapping) and "label" in item and "score" in item


def _named(pairs: list[tuple[str, Any]], who: str, keeps_order: bool) -> OutputRow:
    """A pipeline lists the best first, so its order says nothing about the model's."""
    if len({name for name, _ in pairs}) < len(pairs):
        raise MalformedOutput(f"{who} gave one class twice for a text.", SHAPES)
    if not keeps_order or all(re.fullmatch(r"(LABEL_)?\d+", name) for name, _ in pairs):
        pairs.sort(key=lambda pair: re.sub(r"\d+", lambda digits: digits[0].zfill(9), pair[0].casefold()))
    return OutputRow(tuple(_number(value, who) for _, value in pairs), tuple(name for name, _ in pairs))


def _number(value: Any, who: str) -> float:
    value = value if type(value) is float else _plain(value)
    if not isinstance(value, Real):
        raise MalformedOutput(f"{who} gave {_what(value)} where a number belongs.", SHAPES)
    if not abs(value) < LARGEST / 4:  # type: ignore[operator]
        what = "NaN" if value != value else "an infinite or huge number"
        raise MalformedOutput(f"{who} gave {what}.", "Make it give finite numbers for every text.")
    return float(value)


def _what(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"a mapping of {', '.join(str(key)[:30] for key in list(value)[:6]) or 'nothing'}"
    return "nothing" if value is None else f"a value of type {type(value).__name__}"
