"""What labels that are numbers mean for a model. All the labels of a file decide that together."""

import re
from collections.abc import Sequence

from probe_tui.core.example import Example, Numbering
from probe_tui.core.prompt import NO_LABEL
from probe_tui.util.errors import ProbeError
from probe_tui.util.visible import visible

_WHOLE = re.compile(r"\s*([-+]?[0-9]{1,18})(?:\.0*)?\s*")
_LEADING_NUMBER = re.compile(r"([0-9]{1,9})[\s_-]*[^\W\d]")


class UnclearNumbers(ProbeError):
    """It holds for the whole file, so a command stops instead of leaving rows out."""


def split_labels(written: str) -> list[str]:
    """Labels with commas between them. One may have a comma in brackets, as Cause-Effect(e1,e2) does."""
    return [part.strip() for part in re.split(r",(?![^(),]*\))", written)]


def whole_number(label: str) -> int | None:
    return int(match[1]) if (match := _WHOLE.fullmatch(label)) else None


def numbers_in(label: str) -> list[int]:
    """Those among the one or several classes of a label."""
    return [number for part in re.split("[,;|]", label) if (number := whole_number(part)) is not None]


def class_name(label: str, numbering: Numbering | None, classes: Sequence[str]) -> str:
    """The class that a number stands for, where a text or a word has one class. A name stays as it is."""
    if numbering is None or (number := whole_number(label)) is None:
        return label
    classes = [name for name in classes if name != NO_LABEL]
    if len(classes) == 2 and (marked := _marked_class(numbering, classes)) is not None and number in (0, 1):
        return classes[marked if number else 1 - marked]
    return _class_at(number, numbering, classes, takes_several=False)


def switched_classes(example: Example, classes: Sequence[str], watched: str | None) -> dict[int, bool] | None:
    """Where a text has any number of classes: which are on and off, by index. None if the label is in words.

    One column of 0 and 1 switches one class, and says nothing of the others.
    """
    label, numbering = example.label, example.numbering
    if label is None or numbering is None:
        return None
    if not numbering.is_switch or {"0", "1"} <= set(classes):
        if not numbers_in(label):
            return None
        parts = [(part.strip(), whole_number(part)) for part in re.split("[,;|]", label) if part.strip()]
        names = {p if n is None else _class_at(n, numbering, classes, takes_several=True) for p, n in parts}
        return {i: name in names for i, name in enumerate(classes)} if names <= set(classes) else None
    marked = _marked_class(numbering, classes)
    if marked is None and (watched is not None or len(classes) == 1):
        marked = 0 if watched is None else classes.index(watched)
    if (number := whole_number(label)) is None:
        return {marked: True} if marked is not None and label == classes[marked] else None
    if marked is None:
        raise UnclearNumbers(
            f"A label of 0 or 1 does not say which of the model's classes ({listed(classes)}) it is about.",
            f"Name it with --threshold {classes[0]}=0.5, or with --label-map '1={classes[0]},0=none'.",
        )
    return {marked: bool(number)}


def _marked_class(numbering: Numbering, classes: Sequence[str]) -> int | None:
    """The class that a column of 0 and 1 is named after, as `toxic` or `is_toxic`."""
    if not numbering.is_switch or not (column := _bare(numbering.column)):
        return None
    return next((i for i, name in enumerate(classes) if column in (_bare(name), f"is{_bare(name)}")), None)


def _bare(name: str) -> str:
    """A number, which only counts columns or classes, names nothing."""
    return "" if whole_number(name) is not None else re.sub(r"[\W_]", "", name).casefold()


def _class_at(number: int, numbering: Numbering, classes: Sequence[str], takes_several: bool) -> str:
    low, high = min(number, numbering.low), max(number, numbering.high)
    by_number = {own: name for name in classes if (own := whole_number(name)) is not None}
    if by_number:  # an index could be taken for a name
        if {number, low, high} <= by_number.keys():
            return by_number[number]
    elif low >= 0 and high < len(classes) and _count_from_zero(numbering, classes, takes_several):
        return classes[number]
    raise _unclear(numbering, classes)


def _count_from_zero(numbering: Numbering, classes: Sequence[str], takes_several: bool) -> bool:
    """Whether numbers that could all be indexes have no other likely meaning."""
    if numbering.are_indexes:
        return True
    leading = (_LEADING_NUMBER.match(name) for name in classes)
    if numbering.low and any(match and int(match[1]) != i for i, match in enumerate(leading)):
        return False  # 4 may be "4 stars"
    is_unbroken = numbering.distinct == numbering.high - numbering.low + 1
    has_fewer_classes = is_unbroken and 1 < numbering.distinct < len(classes)
    return not (has_fewer_classes and numbering.low in ((1,) if takes_several else (0, 1)))


def _unclear(numbering: Numbering, classes: Sequence[str]) -> UnclearNumbers:
    low, high = numbering.low, numbering.high
    if low == high:
        labels, flag = f"label {low}", f"{low}=CLASS"
    elif numbering.distinct == 2:
        labels, flag = f"labels {low} and {high}", f"{low}=CLASS,{high}=CLASS"
    else:
        labels, flag = f"labels {low} to {high}", f"{low}=CLASS,…,{high}=CLASS"
    return UnclearNumbers(
        f"The {labels} cannot be matched to the model's {len(classes):,} classes ({listed(classes)}).",
        f"Say what each number means with --label-map {flag}. Nothing after = leaves its rows unlabelled.",
    )


def listed(classes: Sequence[str], most: int = 10) -> str:
    return visible(", ".join(classes[:most])) + ", …" * (len(classes) > most)
