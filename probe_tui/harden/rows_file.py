"""Writes the rows to train on, for a model that its owner must train."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from probe_tui.core.example import Example
from probe_tui.core.tasks import Task
from probe_tui.harden.destination import taken
from probe_tui.harden.training_data import TrainingData
from probe_tui.harden.weakness_rows import MadeRow
from probe_tui.reports.training import gold_columns, to_csv, to_json_lines
from probe_tui.util.files import write_atomically, writing_to

WRITERS = {".jsonl": to_json_lines, ".csv": to_csv}


def is_rows_file(path: Path) -> bool:
    return path.suffix.lower() in WRITERS


def free_rows_file(to: Path) -> Path:
    """The file that the rows go to. A folder's name gets a suffix."""
    path = to if is_rows_file(to) else to.with_name(f"{to.name}.jsonl")
    if os.path.lexists(path):
        raise taken(path)
    return path


def write_rows(path: Path, task: Task, data: TrainingData, made: Mapping[str, Sequence[MadeRow]]) -> int:
    """`made` has each weakness's rows, under its name. Returns how many rows it wrote."""
    rows = [
        {"id": str(number), **example.fields, **_gold(task, example), "group": group, **origin}
        for number, (example, group, origin) in enumerate(_rows(data, made), 1)
    ]
    with writing_to(path):
        write_atomically(path, WRITERS[path.suffix.lower()](rows).encode())
    return len(rows)


def _rows(
    data: TrainingData, made: Mapping[str, Sequence[MadeRow]]
) -> Iterator[tuple[Example, str, dict[str, str]]]:
    for group, examples in (("finding", data.findings), ("original of a finding", data.originals)):
        yield from ((example, group, {"labelled_by": "session"}) for example in examples)
    for name, rows in made.items():
        for row in rows:
            labeller = "edit" if row.changes_answer else "data" if row.source.is_labelled else "model"
            yield row.example, name, {"labelled_by": labeller}


def _gold(task: Task, example: Example) -> dict[str, Any]:
    """A multi-label model's label names only the classes that count."""
    return {"label": task.counted_gold(example)} if task.has_classes else gold_columns(example)
