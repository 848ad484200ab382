"""Finds what a suite's classes are called by the victim, and whether it can take a test at all."""

from collections.abc import Sequence

from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.roles import class_roles
from probe_tui.core.tasks.base import Task


class Unfit(Exception):
    """Why a test is skipped."""


def _find(task: Task, name: str) -> str | None:
    if (index := task.find_class(name)) is not None:
        return task.labels[index]
    roles = class_roles(task.labels)
    return next((roles.get(role) for role in class_roles([name])), None)


def class_named(task: Task, name: str) -> str:
    """By the model's own name for it, or by its role."""
    if (found := _find(task, name)) is None:
        own = ", ".join(task.labels[:6]) + (", …" if len(task.labels) > 6 else "")
        raise Unfit(f"The model has no class '{name[:60]}'" + (f", only {own}." if own else "."))
    return found


def classes_meant(task: Task, expected: Sequence[str]) -> tuple[str, ...]:
    """All that pass. `not X` is every class but X."""
    meant: set[str] = set()
    for name in expected:
        word, _, rest = name.strip().replace("_", " ", name.lower() == "not_entailment").partition(" ")
        if _find(task, name) is None and word.lower() == "not":
            meant |= set(task.labels) - {class_named(task, rest.strip())}
        else:
            meant.add(class_named(task, name))
    return tuple(label for label in task.labels if label in meant)


def check_shape(model: ModelInfo, example: Example) -> None:
    names = list(example.fields)
    if names == ["question", "context"] and model.kind != "answers":
        raise Unfit(f"It asks questions about a context, and the model {model.task.description}.")
    if model.kind == "answers" and names != ["question", "context"]:
        raise Unfit("The model reads a question and a context, and the test has none.")
    if not model.task.can_read(example):
        raise Unfit(f"The model {model.task.description}, and the test gives it none.")
    if model.reads_pairs and len(names) == 1:
        raise Unfit("The model reads pairs, and the test has single texts.")
