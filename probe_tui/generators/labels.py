"""The label that a generator starts from, and the one that it steers toward."""

from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.prompt import NO_LABEL
from probe_tui.core.tasks.flagging import flagged_classes


def label_and_target(
    model: ModelInfo, example: Example, original: Prediction, wanted: str = ""
) -> tuple[str, str]:
    """The example's right answer, and the wrong one that is nearest or that the user wants."""
    task, logits = model.task, model.task.by_name(original)
    is_set = task.has_classes and not task.picks_one
    given = task.label_problem(example) is None and (task.counted_gold if is_set else task.gold)(example)
    right = given or task.counted_answer(original)
    if is_set:  # the wrong answer is one class switched, as from "toxic" to "not toxic"
        switches = task.class_switches(task.resolved(example, original), original)
        named = [task.class_of(name) for name in ([wanted] if wanted else flagged_classes(task))]
        nearest = min(switches, key=lambda index: abs(original.logits[index]))
        index = next((index for index in named if index in switches), nearest)
        return right, "not " * switches[index][0] + model.labels[index]
    rivals = (label for label in logits if label not in (right, NO_LABEL))
    target = max(rivals, key=logits.__getitem__, default=right)
    if wanted := wanted or task.aim.target or task.watched or "":
        chosen = model.labels[task.class_of(wanted)]
        target = target if chosen == right else chosen  # in a file, some rows have that class already
    return right, target


def rivals_of(model: ModelInfo, original: Prediction, label: str) -> tuple[str, ...]:
    """The wrong classes, nearest first. There are none if the goal names one, or the model picks no class."""
    task, logits = model.task, model.task.by_name(original)
    if not task.picks_class or task.aim.target or task.watched:
        return ()
    return tuple(sorted(logits.keys() - {label, NO_LABEL}, key=lambda name: (-logits[name], name)))
