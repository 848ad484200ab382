"""The dialogs that ask for the right label of a text."""

from collections.abc import Callable, Mapping
from functools import partial

from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import Task
from probe_tui.core.tasks.base import with_label
from probe_tui.ui.dialogs.base import Choice, Dialog, question
from probe_tui.ui.draw.cells import clip
from probe_tui.util.errors import ProbeError


def label_dialog(
    title: str, task: Task, example: Example, answer: Prediction, use: Callable[[str], object]
) -> Dialog:
    """A list where the task has few labels, and otherwise a field. `example` has its present gold, if any."""
    if task.ignores_labels:
        raise ProbeError("Labels play no part for this model.", "Its prompt says which replies are right.")
    given = task.counted_answer(answer)
    if not (labels := task.possible_labels(example)):
        tags = " ".join(tag.name for tag in example.tags)
        typed = (task.shown_gold(example) or "") if task.has_links else example.label or tags
        note = f"{task.label_shape} The model says: {clip(given, 100)}".strip()
        return question(title, use, typed or next(iter(example.answer_texts), ""), note)
    gold = None if task.label_problem(example) else task.counted_gold(example)
    remarks = {gold: "Its label now.", given: "The model's answer, so it would be no failure."}
    options = [(label, remarks.get(label, ""), partial(use, label)) for label in labels]
    others = (place for place, label in enumerate(labels) if label != given)
    first = labels.index(gold) if gold in labels and gold != given else next(others, 0)
    return Choice(title, options, first, digits="123456789")


def class_dialog(
    title: str, task: Task, now: str, use: Callable[[str], object], remarks: Mapping[str, str] = {}
) -> Dialog:
    """For a changed text, whose label is a class or, if the model gives any number, a set of them."""
    if not task.has_classes:
        raise ProbeError(
            f"Correcting a label needs classes, and this model {task.description}.", "Reject the text with x."
        )
    text = Example("", {"text": ""})
    if labels := task.possible_labels(text):
        options = [(label, remarks.get(label, ""), partial(use, label)) for label in labels]
        return Choice(title, options, labels.index(now) if now in labels else 0, digits="123456789")

    def use_typed(typed: str) -> None:
        if not typed.strip():
            raise ProbeError("The label is empty.", task.label_shape)
        use(task.counted_gold(with_label(text, typed)) or typed)

    return question(title, use_typed, now, task.label_shape)
