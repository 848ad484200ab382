"""The kinds of task. Each says what a model's outputs mean and what counts as breaking it."""

from typing import TYPE_CHECKING, Literal

from probe_tui.core.tasks.answers import Answers
from probe_tui.core.tasks.base import Task
from probe_tui.core.tasks.choices import Choices
from probe_tui.core.tasks.classes import Classes
from probe_tui.core.tasks.coreference import Coreference
from probe_tui.core.tasks.dependencies import Dependencies
from probe_tui.core.tasks.multi_label import MultiLabel
from probe_tui.core.tasks.regression import Regression
from probe_tui.core.tasks.relations import Relations
from probe_tui.core.tasks.tags import Entities, Tags
from probe_tui.core.tasks.triples import Triples

__all__ = ["KINDS", "TASKS", "Kind", "Task"]

TASKS: dict[str, type[Task]] = {
    "classes": Classes,
    "multi-label": MultiLabel,
    "regression": Regression,
    "answers": Answers,
    "tags": Tags,
    "entities": Entities,
    "choices": Choices,
    "relations": Relations,
    "triples": Triples,
    "dependencies": Dependencies,
    "coreference": Coreference,
}
"""By the name that --task takes and sessions store. A new task is listed here and nowhere else."""
KINDS = tuple(TASKS)

if TYPE_CHECKING:
    Kind = str
else:  # so that msgspec refuses any other name in a stored file
    Kind = Literal[KINDS]
