"""Turns what a function or a server returned into one plain row for each text."""

import re
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

from probe_tui.core.errors import ProbeError
from probe_tui.core.plurals import counted
from probe_tui.core.prediction import LARGEST

SHAPES = "It should give, for each text, a number or a label, a list of numbers, or numbers by class name."


class Row(NamedTuple):
    numbers: tuple[float, ...] = ()
    names: tuple[str, ...] = ()
    """Of the numbers or, without any, the labels that were given."""
    is_whole: bool = False
    """One integer or truth value, which may be a label."""
    is_best_only: bool = False
    """One label with its score, as a pipeline gives by default."""


def rows_of(output: Any, count: int, who: str) -> list[Row]:
    """`who` begins a sentence."""
    output = _plain(output)
    if count == 1 and not (isinstance(output, list) and len(output) == 1):
        output = [output]  # squeezed, or from a server that takes one text
    if not isinstance(output, list):
        raise ProbeError(f"{who} gave {_what(output)} for {counted(count, 'text')}.", SHAPES)
    if len(output) != count:
        raise ProbeError(f"{who} gave {counted(len(output), 'result')} for {counted(count, 'text')}.", SHAPES)
    return [_row(_plain(item), who) for item in output]


def _plain(value: Any) -> Any:
    """Without NumPy, torch, SciPy or pandas, and without importing them."""
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        return value.to_dict("records")
    if hasattr(value, "toarray"):
        value = value.toarray()
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _row(item: Any, who: str) -> Row:
    if isinstance(item, str):
        return Row(names=(item,))
    if isinstance(item, Real):
        names = (str(item),) if isinstance(item, bool) else ()
        return Row((_number(item, who),), names, is_whole=isinstance(item, Integral))
    if _is_scored_label(item):
        item = [item]
    if isinstance(item, Mapping) and item:
        return _named([(str(name), value) for name, value in item.items()], who, keeps_order=True)
    if not isinstance(item, list):
        raise ProbeError(f"{who} gave {_what(item)} for a text.", SHAPES)
    if all(isinstance(each, str) for each in item):
        return Row(names=tuple(item))
    if all(map(_is_scored_label, item)):
        row = _named([(str(each["label"]), each["score"]) for each in item], who, keeps_order=False)
        return row._replace(is_best_only=len(item) == 1)
    return Row(tuple(_number(each, who) for each in item))


def _is_scored_label(item: Any) -> bool:
    return isinstance(item, Mapping) and "label" in item and "score" in item


def _named(pairs: list[tuple[str, Any]], who: str, keeps_order: bool) -> Row:
    """A pipeline lists the best first, so its order says nothing about the model's."""
    if len({name for name, _ in pairs}) < len(pairs):
        raise ProbeError(f"{who} gave one class twice for a text.", SHAPES)
    if not keeps_order or all(re.fullmatch(r"(LABEL_)?\d+", name) for name, _ in pairs):
        pairs.sort(key=lambda pair: re.sub(r"\d+", lambda digits: digits[0].zfill(9), pair[0].casefold()))
    return Row(tuple(_number(value, who) for _, value in pairs), tuple(name for name, _ in pairs))


def _number(value: Any, who: str) -> float:
    value = value if type(value) is float else _plain(value)
    if not isinstance(value, Real):
        raise ProbeError(f"{who} gave {_what(value)} where a number belongs.", SHAPES)
    if not abs(value) < LARGEST / 4:  # type: ignore[operator]
        what = "NaN" if value != value else "an infinite or huge number"
        raise ProbeError(f"{who} gave {what}.", "Make it give finite numbers for every text.")
    return float(value)


def _what(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"a mapping of {', '.join(str(key)[:30] for key in list(value)[:6]) or 'nothing'}"
    return "nothing" if value is None else f"a value of type {type(value).__name__}"
