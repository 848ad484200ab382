"""CheckList's pass rules. Each gives the reason for a failure, or "" for a pass."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.checks.suite_classes import Unfit, as_expected, check_spelling, class_named, classes_meant
from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.suites.suite import ORIGINAL, Test
from probe_tui.core.tasks.answers import Answers, word_f1
from probe_tui.core.tasks.base import Task, without_gold
from probe_tui.core.tasks.classes import Classes
from probe_tui.core.tasks.multi_label import MultiLabel
from probe_tui.core.tasks.regression import Regression
from probe_tui.core.tasks.tags import Tags
from probe_tui.core.variant import Variant

_PREPOSITION = re.compile(r"^\W*(?:in|at|on|to|from|by)\s+", re.IGNORECASE)


class Seen(NamedTuple):
    example: Example
    prediction: Prediction


def same_words(one: str, other: str) -> bool:
    """Case, punctuation, articles and an opening preposition aside."""
    return one == other or word_f1(_PREPOSITION.sub("", one), _PREPOSITION.sub("", other)) == 1


def check_expected(task: Task, example: Example, expected: Sequence[str]) -> None:
    if isinstance(task, Classes):
        classes_meant(task, expected)
    elif not isinstance(task, Answers | Tags):
        for label in expected:
            if problem := task.label_problem(replace(example, label=label)):
                for name in label.split(","):
                    check_spelling(task, name.strip())
                raise Unfit(problem.cause)


def expecting(task: Task, example: Example, expected: Sequence[str]) -> Example:
    """With what is expected as its gold, where that is one answer."""
    if not expected:
        return example
    if isinstance(task, Classes):
        expected = classes_meant(task, expected)
        return replace(without_gold(example), label=expected[0] if len(expected) == 1 else None)
    labelled = replace(without_gold(example), label=expected[0])
    return example if task.label_problem(labelled) else labelled


def unexpected(task: Task, seen: Seen, expected: Sequence[str]) -> str:
    answer = task.answer(seen.prediction)
    if isinstance(task, Classes):
        is_met = answer in classes_meant(task, expected)
        expected = as_expected(task, expected)
    elif isinstance(task, Answers):
        is_met = any(same_words(answer, each) for each in expected)
    else:
        labelled = (replace(without_gold(seen.example), label=each) for each in expected)
        is_met = answer in expected or any(_is_right(task, Seen(each, seen.prediction)) for each in labelled)
    return "" if is_met else f"expected {' or '.join(expected)}"


def _is_right(task: Task, seen: Seen) -> bool:
    example, prediction = seen
    if task.label_problem(example):
        return False
    return task.goal(example, prediction).margin(Variant(example), prediction) >= 0


def not_invariant(task: Task, before: Seen, after: Seen, tolerance: float) -> str:
    """The answer must change, and the first answer's probability must move by more than the tolerance."""
    old, new = task.answer(before.prediction), task.answer(after.prediction)
    if isinstance(task, Regression | Tags):  # their gold is the model's first answer
        return "" if _is_right(task, after) else "the answer changed"
    if old == new or (isinstance(task, Answers) and _is_same_span(task, before, after)):
        return ""
    was, now = task.probabilities(before.prediction), task.probabilities(after.prediction)
    if isinstance(task, MultiLabel):
        pairs = zip(task.scores(before.prediction), task.scores(after.prediction), strict=True)
        switched = (one.name for one, other in pairs if one.is_chosen != other.is_chosen)
        old = max(switched, key=lambda name: abs(was[name] - now[name]))
    first, second = was[old], now.get(old, 0.0)
    return _moved(old, first, second) if _exceeds(abs(first - second), tolerance) else ""


def _is_same_span(task: Answers, before: Seen, after: Seen) -> bool:
    """The change may have renamed the answer, or put a typo in it."""
    old, new = task.answer(before.prediction), task.answer(after.prediction)
    old_gold, new_gold = (task.gold(seen.example) or "" for seen in (before, after))
    return same_words(old, new) or same_words(old.replace(old_gold, new_gold), new)


def watched_classes(task: Task, test: Test) -> list[str]:
    """One class, or two whose difference is watched. With none, it is the original answer."""
    written = test.must_not_fall or test.must_not_rise
    is_original = written.lower() == ORIGINAL
    if isinstance(task, Regression | Tags) or (is_original and isinstance(task, MultiLabel)):
        raise Unfit(f"It watches the probability of an answer, and the model {task.description}.")
    if task.find_class(written) is not None:
        return [class_named(task, written)]
    names = [] if is_original else re.split(r"\s+[-−–]\s+", written, maxsplit=1)
    if len(names) == 1:
        check_spelling(task, written, [ORIGINAL])
    return [class_named(task, name) for name in names]


def wrong_direction(task: Task, test: Test, before: Seen, after: Seen) -> str | None:
    """None if the probability began so near its limit that the case could not fail."""
    classes = watched_classes(task, test) or [task.answer(before.prediction)]
    was, now = (_watched(task.probabilities(seen.prediction), classes) for seen in (before, after))
    room = was if test.must_not_fall else 1 - was
    if len(classes) == 1 and not _exceeds(room, test.tolerance):
        return None
    slip = was - now if test.must_not_fall else now - was
    return _moved(") − p(".join(classes), was, now) if _exceeds(slip, test.tolerance) else ""


def _watched(chances: dict[str, float], classes: Sequence[str]) -> float:
    return chances.get(classes[0], 0.0) - sum(chances[name] for name in classes[1:])


def _exceeds(amount: float, tolerance: float) -> bool:
    """Rounded, so that 0.8 − 0.7 does not exceed 0.1."""
    return round(amount, 5) > tolerance


def _moved(name: str, was: float, now: float) -> str:
    return f"p({name}) {'fell' if now < was else 'rose'} from {was:.2f} to {now:.2f}"


def broken(task: Task, test: Test, before: Seen, after: Seen, expected_before: Sequence[str]) -> str | None:
    """Of one variant in an invariance or a directional test. None if it does not count."""
    if test.type == "inv":
        return not_invariant(task, before, after, test.tolerance)
    if not test.must_become:
        return wrong_direction(task, test, before, after)
    if expected_before and unexpected(task, before, expected_before):
        return None
    return unexpected(task, after, test.must_become)
