"""What a victim's numbers mean, and what counts as breaking it: one module for each kind of task."""

from typing import Literal, get_args

from probe_tui.core.tasks.answers import Answers
from probe_tui.core.tasks.base import Task
from probe_tui.core.tasks.choices import Choices
from probe_tui.core.tasks.classes import Classes
from probe_tui.core.tasks.multi_label import MultiLabel
from probe_tui.core.tasks.regression import Regression
from probe_tui.core.tasks.tags import Tags

__all__ = ["KINDS", "TASKS", "Kind", "Task"]

Kind = Literal["classes", "multi-label", "regression", "answers", "tags", "choices"]
KINDS: tuple[Kind, ...] = get_args(Kind)

TASKS: dict[Kind, type[Task]] = {
    "classes": Classes,
    "multi-label": MultiLabel,
    "regression": Regression,
    "answers": Answers,
    "tags": Tags,
    "choices": Choices,
}
