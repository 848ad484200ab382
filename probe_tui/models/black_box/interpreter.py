"""Decides whether a black box gives labels, probabilities or logits, and turns them into predictions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from probe_tui.config.model_config import Outputs
from probe_tui.core.prediction import DECIMALS, NOT_SAID, Prediction, said
from probe_tui.core.tasks import TASKS, Kind
from probe_tui.core.tasks.base import NO_CLASS
from probe_tui.models.black_box.outputs import SHAPES, OutputRow
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

KINDS = tuple(kind for kind, task in TASKS.items() if task.scores_labels)
LEAST_PROBABILITY = 1e-12
# Servers round what they send, and half precision sums loosely.
SUM_TOLERANCE = 0.02
_ROUNDING = 1e-6


class OutputHints(NamedTuple):
    """What the user, or the model itself, has said about its outputs."""

    labels: tuple[str, ...] = ()
    kind: Kind | None = None
    outputs: Outputs | None = None
    classes: tuple[str, ...] = ()
    """The model's own names, which `labels` may replace."""


class WrongGuess(ProbeError):
    """A result which shows that the trial's guess was wrong, and so puts every other result in doubt."""


class OutputInterpreter:
    """Settles what the outputs mean once, on a trial, and holds every later row to that."""

    def __init__(self, who: str, trial: Sequence[OutputRow], hints: OutputHints) -> None:
        self._who, first = who, trial[0]
        self.kind = hints.kind or "classes"
        self._picks_one = TASKS[self.kind].picks_one
        self.doubt: str | None = None
        if first.prediction is not None:
            seen = TASKS[self.kind].labels_in([row.prediction for row in trial if row.prediction])
            self.labels, self._order = self._named(hints.classes or hints.labels or seen, ())
            if hints.labels not in ((), self.labels):
                raise ProbeError(f"{who} names its own classes.", "Use --label-map in place of --labels.")
            return
        if self.kind not in KINDS:
            raise ProbeError(
                f"{who} cannot be tested as a model that {TASKS[self.kind].description}.",
                f"Give --task one of {', '.join(KINDS)}, or --model a Transformers checkpoint.",
            )
        self._is_best_only = first.is_best_only and self._picks_one
        self.outputs = self._outputs(trial, hints)
        # Scores that sum to 1, and labels in words, leave no doubt. A lone 0 or 1 does.
        is_plain = not first.numbers or (self._picks_one and len(first.numbers) > 1)
        self._unfit = ProbeError if hints.outputs or is_plain else WrongGuess
        if hints.outputs is None and self.outputs == "logits" and self._picks_one and _in_range(trial):
            self.doubt = (
                f"{who} gave numbers between 0 and 1 that do not sum to 1, so they are read as logits. "
                "If each is a probability of its own, add --task multi-label."
            )
        self._width, self._keys = len(first.numbers), () if first.is_whole else first.names
        if self.outputs == "labels" or self._is_best_only:
            self._own = hints.classes or hints.labels or self._unlisted_classes(trial)
            self.labels, self._order = self._named(self._own, hints.labels)
        elif self._width == 1 and self._picks_one:
            self.labels, self._order = self._two_classes(hints)
        else:
            self.labels, self._order = self._named(self._columns(hints), hints.labels)

    def _outputs(self, trial: Sequence[OutputRow], hints: OutputHints) -> Outputs:
        if self.kind == "regression":
            return "logits"
        if self._is_best_only and len(hints.classes or hints.labels) != 2:
            return "labels"  # one score says too little about the other classes
        if hints.outputs is not None:
            return hints.outputs
        if not trial[0].numbers or all(row.is_whole for row in trial):
            return "labels"
        are_chances = _in_range(trial) and all(map(self._sums_up, trial))
        return "probabilities" if are_chances else "labels" if self._is_best_only else "logits"

    def _sums_up(self, row: OutputRow) -> bool:
        return not self._picks_one or len(row.numbers) == 1 or abs(sum(row.numbers) - 1) <= SUM_TOLERANCE

    def _unlisted_classes(self, trial: Sequence[OutputRow]) -> tuple[str, ...]:
        if all(row.is_whole and row.names for row in trial):
            return ("False", "True")
        example = next((f", such as '{name[:40]}'" for row in trial for name in _said(row)), "")
        other_way = ", or return every class's score (a pipeline's top_k=None)" if self._is_best_only else ""
        other_way = "; if these are scores, add --outputs logits" if trial[0].is_whole else other_way
        raise ProbeError(
            f"{self._who} gives only a label{example}.", f"List all its classes with --labels{other_way}."
        )

    def _two_classes(self, hints: OutputHints) -> tuple[tuple[str, ...], list[int]]:
        """One number is about the second of them."""
        if len(hints.classes) == 2:
            return self._named(hints.classes, hints.labels)
        names = hints.labels or self._keys or hints.classes
        pair = ("no", "yes") if names in ((), ("LABEL_0",)) else (f"not {names[0]}", names[0])
        return self._named(("0", "1"), names if len(names) > 1 else pair, by_name=False)

    def _columns(self, hints: OutputHints) -> tuple[str, ...]:
        if not self._width:
            raise ProbeError(f"{self._who} gave a label, where numbers are needed.", SHAPES)
        if self._keys:
            return self._keys
        if hints.classes and len(hints.classes) != self._width:
            raise ProbeError(
                f"{self._who} has {len(hints.classes)} classes, but gave {self._width} numbers for a text.",
                "Make it give one number for each class.",
            )
        unnamed = ("score",) if self._width == 1 else tuple(f"LABEL_{n}" for n in range(self._width))
        return hints.classes or unnamed

    def _named(
        self, own: tuple[str, ...], given: tuple[str, ...], by_name: bool = True
    ) -> tuple[tuple[str, ...], list[int]]:
        """The model's own names in another order reorder its classes. Other names rename them."""
        names, fewest = given or own, TASKS[self.kind].fewest_labels
        if len(names) != len(own) or len(set(names)) != len(names) or len(names) < fewest or "" in names:
            count = max(fewest, len(own))
            raise ProbeError(
                f"The model has {count} classes, but their names are: {', '.join(names[:20])}.",
                "Give --labels one distinct name for each class, in the model's order.",
            )
        for fold in (str, str.casefold) if by_name else ():
            ours, theirs = list(map(fold, own)), list(map(fold, names))
            if set(ours) == set(theirs) and len(set(ours)) == len(ours):
                return names, [ours.index(name) for name in theirs]
        return names, list(range(len(own)))

    def prediction(self, row: OutputRow) -> Prediction:
        if row.prediction is not None:
            return row.prediction
        if self.outputs == "labels":
            return self._from_labels(row)
        numbers = self._best_and_other(row) if self._is_best_only else self._numbers(row)
        if self.outputs == "probabilities":
            numbers = self._from_probabilities(row, numbers)
        logits = [0.0, *numbers] if len(numbers) < len(self.labels) else numbers
        return Prediction(tuple(round(logits[place], DECIMALS) for place in self._order))

    def _numbers(self, row: OutputRow) -> list[float]:
        names = () if row.is_whole else row.names
        if len(row.numbers) != self._width:
            now = counted(len(row.numbers), "number") if row.numbers else "a label"
            raise ProbeError(
                f"{self._who} gave {now} for a text, and {counted(self._width, 'number')} for another.",
                "Make it score every class for every text or, if it is no classifier, give --task.",
            )
        if set(names) != set(self._keys):
            odd = min(set(names) ^ set(self._keys))
            raise ProbeError(
                f"{self._who} scored the class '{odd[:40]}' for some texts only.",
                "Make it score every class for every text (a pipeline's top_k=None).",
            )
        by_name = dict(zip(names, row.numbers, strict=False))
        return [by_name[name] for name in self._keys] if names else list(row.numbers)

    def _best_and_other(self, row: OutputRow) -> list[float]:
        if not row.is_best_only:
            raise ProbeError(f"{self._who} gave one label with its score for some texts only.", SHAPES)
        best, score = self._class_of(row.names[0]), row.numbers[0]
        other = 1 - score if self.outputs == "probabilities" else 0.0
        return [other, score] if best else [score, other]

    def _from_probabilities(self, row: OutputRow, chances: list[float]) -> list[float]:
        if not _in_range([row]) or not self._sums_up(row):
            shown = ", ".join(f"{number:g}" for number in row.numbers[:6])
            raise self._unfit(
                f"{self._who} is read as giving probabilities, but for a text it gave {shown}.",
                "If each class has its own, add --task multi-label."
                if _in_range([row])
                else "If it gives logits, add --outputs logits.",
            )
        if self._picks_one and len(chances) > 1:
            return [_log(chance) for chance in chances]
        return [_log(chance) - _log(1 - chance) for chance in chances]

    def _from_labels(self, row: OutputRow) -> Prediction:
        names = _said(row)
        if row.numbers and not names:
            raise self._unfit(
                f"{self._who} is read as giving labels, but for a text it gave {row.numbers[0]:g}.",
                "If it gives scores, add --outputs logits or --outputs probabilities.",
            )
        chosen = {self._order.index(self._class_of(name)) for name in names}
        reply = ", ".join(self.labels[place] for place in sorted(chosen)) or NO_CLASS
        if self.kind == "multi-label":
            logits = (-NOT_SAID if place in chosen else NOT_SAID for place in range(len(self.labels)))
            return Prediction(tuple(logits), reply=reply)
        if len(chosen) != 1:
            raise ProbeError(
                f"{self._who} gave {len(chosen)} labels for a text.", "If it may, add --task multi-label."
            )
        return said(chosen.pop(), len(self.labels), reply, {})

    def _class_of(self, name: str) -> int:
        """By name in any letter case, and then by index."""
        if name in self._own:
            return self._own.index(name)
        folded, indexes = [own.casefold() for own in self._own], [str(n) for n in range(len(self._own))]
        wanted = name.strip().casefold()
        number = {"false": "0", "true": "1"}.get(wanted, wanted.removeprefix("label_"))
        if wanted in folded or number in indexes:
            return folded.index(wanted) if wanted in folded else int(number)
        raise ProbeError(
            f"{self._who} gave the label '{name[:60]}', which is not among {', '.join(self._own[:10])}.",
            "List all its classes with --labels.",
        )


def _said(row: OutputRow) -> tuple[str, ...]:
    """The labels in a row, if it can be read as labels."""
    if row.names:
        return row.names if row.is_whole or row.is_best_only or not row.numbers else ()
    return (str(int(row.numbers[0])),) if len(row.numbers) == 1 and row.numbers[0].is_integer() else ()


def _in_range(rows: Sequence[OutputRow]) -> bool:
    return all(-_ROUNDING <= number <= 1 + _ROUNDING for row in rows for number in row.numbers)


def _log(chance: float) -> float:
    return math.log(max(chance, LEAST_PROBABILITY))
