"""A passage to write questions about, as an example that a question-answering model can read."""

from collections.abc import Iterable

from msgspec.structs import replace

from probe_tui.core.example import Example, check_length
from probe_tui.core.tasks import Task

READER_MODEL = "deepset/roberta-base-squad2"
GENERAL_QUESTION = "What is this passage about?"
"""It stands in the question's place until the written ones take it. It has no right answer."""


def passage_of(example: Example) -> str:
    return next(reversed(example.fields.values()))


def passage_example(name: str, passage: str) -> Example:
    check_length(passage)
    return Example(name, {"question": GENERAL_QUESTION, "context": passage})


def answers_questions(task: Task) -> bool:
    return task.subject(passage_example("", "")) == "answers"


def distinct_passages(rows: Iterable[Example]) -> list[Example]:
    """Each passage once, with the id of its first row and without that row's question."""
    first: dict[str, Example] = {}
    for row in rows:
        first.setdefault(passage_of(row), row)
    return [replace(passage_example(row.id, text), language=row.language) for text, row in first.items()]


def editing_the_question(example: Example) -> Example:
    return replace(example, edited=next(iter(example.fields)))
