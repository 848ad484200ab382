"""Checks that a run measures the model, and not a mix-up of labels."""

from collections import Counter
from collections.abc import Iterator, Sequence

from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.numbering import UnclearNumbers
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks.flagging import likely_label_map
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

ENOUGH_ROWS = 10
NEAR_CHANCE = 0.1
"""Of the way from chance to all right."""
BETTER_BY, GOOD_ENOUGH = 0.25, 0.6
"""What another mapping must gain, and reach, to be worth suggesting."""
_MOST_LISTED = 5


def label_note(
    model: ModelInfo, examples: Sequence[Example], must_be_usable: bool = False, only_shown: bool = False
) -> str | None:
    """Counts and names the rows without a usable label. If all have a wrong one, it may raise instead.

    It raises at numbers whose meaning is unclear, unless the labels are `only_shown`.
    """
    if model.task.ignores_labels:
        return None
    known: dict[str | None, ProbeError | None] = {}
    is_per_row = not model.task.scores_labels

    def problem(example: Example) -> ProbeError | None:
        if is_per_row or example.label not in known:
            known[example.label] = model.task.label_problem(example)
        return known[example.label]

    unusable = [(example, error) for example in examples if (error := problem(example))]
    if unclear := next((error for _, error in unusable if isinstance(error, UnclearNumbers)), None):
        if only_shown:
            return str(unclear)
        raise unclear
    reason = _with_label_map(model, unusable[0][1], [row for row, _ in unusable]) if unusable else None
    if reason and must_be_usable and len(unusable) == len(examples):
        raise reason
    notes = []
    if unusable:
        labels = Counter(row.label for row, _ in unusable if row.label is not None and not is_per_row)
        kinds = ", ".join(f"{n:,}× '{label[:30]}'" for label, n in labels.most_common(_MOST_LISTED))
        rows = _listed([row for row, _ in unusable])
        notes.append(f"No usable label in {rows}{f': {kinds}' if kinds else ''}. {reason}")
    if 0 < len(bare := [example for example in examples if not example.has_gold]) < len(examples):
        notes.append(f"No label in {_listed(bare)}, so the model's own answer stands in.")
    return " ".join(notes) or None


def _with_label_map(model: ModelInfo, problem: ProbeError, rows: Sequence[Example]) -> ProbeError:
    """The problem, with the very flag to add where the labels are other words for the classes."""
    labels = dict.fromkeys(row.label for row in rows if row.label is not None)
    if len(labels) <= _MOST_LISTED and (offer := likely_label_map(model.task, sorted(labels))):
        return ProbeError(problem.cause, f"If they mean the same, add --label-map '{offer}'.")
    return problem


def _listed(rows: Sequence[Example]) -> str:
    ids = ", ".join(row.id[:30] for row in rows[:_MOST_LISTED])
    return f"{counted(len(rows), 'row')} ({ids}{', …' * (len(rows) > _MOST_LISTED)})"


class LabelCheck:
    """Watches the logits of the unedited rows, and warns if the model or the labels look wrong."""

    def __init__(self, model: ModelInfo) -> None:
        self._model = model
        self._texts: set[str] = set()
        self._outputs: set[tuple[float, ...]] = set()
        self._confusion = Counter[tuple[str, str]]()
        """Each label as it was written, with the model's answer."""
        self._labelled = self._right = 0
        self._chance = 0.0
        self._has_scores = model.has_scores

    def see(self, example: Example, logits: dict[str, float]) -> None:
        task = self._model.task
        if len(self._outputs) < 2 and not task.has_links:  # whose scores are often placeholders
            self._texts.add(" ".join(example.fields.values()).casefold().strip())
            self._outputs.add(
                tuple(dict.fromkeys(logits.values()) if task.scores_each_word else logits.values())
            )
        if example.label is None or task.ignores_labels or not task.picks_one:
            return
        answer = task.answer(Prediction(tuple(logits.values())))
        self._confusion[example.label, answer] += 1
        if task.label_problem(example) is None:
            self._labelled += 1
            self._right += task.gold(example) == answer
            self._chance += 1 / len(logits)

    def warnings(self) -> Iterator[str]:
        # A model that is known only by its replies has no logits of its own to vary.
        if len(self._texts) > 1 and self._has_scores and len(self._outputs) == 1:
            yield "Every text got the same logits: the output does not depend on the input. Check the model."
            return
        right, labelled, mapping = self._right, self._labelled, self._better_mapping()
        is_poor = labelled >= ENOUGH_ROWS and right <= self._chance + NEAR_CHANCE * (labelled - self._chance)
        level = f", which is {'below' if right < self._chance else 'near'} chance" if is_poor else ""
        score = f"The model gets {right:,} of {labelled:,} labels right{level}. " if labelled else ""
        if mapping:
            yield score + mapping
        elif is_poor:
            order = ", ".join(self._model.labels[:10]) or "from 0"
            yield f"{score}Check that the model is for this task, and that the file's classes go: {order}."

    def _better_mapping(self) -> str | None:
        """Suggests a --label-map. No two labels get one class, or a constant model would fit."""
        mapping: dict[str, str] = {}
        for (label, answer), _ in self._confusion.most_common():
            if label not in mapping and answer not in mapping.values():
                mapping[label] = answer
        rows, right = self._confusion.total(), sum(self._confusion[pair] for pair in mapping.items())
        if (
            rows < ENOUGH_ROWS
            or len(mapping) < 2
            or right < max(GOOD_ENOUGH * rows, self._right + BETTER_BY * rows)
        ):
            return None
        flag = ",".join(f"{label}={answer}" for label, answer in sorted(mapping.items()))
        flag = f"'{flag}'" if " " in flag else flag
        return (
            f"With --label-map {flag} it would get {right:,} of {rows:,} right; check that those names agree."
        )
