"""The sentences on offer. A data file's rows stay here, and join the session only when touched."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from probe_tui.core.errors import ProbeError
from probe_tui.core.events import FileOpened
from probe_tui.core.example import Example
from probe_tui.data.read import Columns, Dataset, read_file


class Shelf:
    def __init__(self, locked_words: tuple[str, ...] = ()) -> None:
        self.rows: list[Example] = []
        self.places: dict[str, int] = {}
        self._locked_words = locked_words
        self._numbers = count(1)

    def extend(self, examples: Iterable[Example]) -> None:
        for example in examples:
            if example.id not in self.places:
                self.places[example.id] = len(self.rows)
                self.rows.append(example)

    def take(self, example_id: str) -> Example:
        """A row as it joins the session."""
        return self.rows[self.places[example_id]].locking(self._locked_words)

    def add_new(self, example: Example) -> str:
        """Shelves an example under an id of its own, and returns that."""
        fresh = next(name for number in self._numbers if (name := f"s{number}") not in self.places)
        self.extend([replace(example, id=fresh)])
        return fresh

    def add_file(self, path: Path, dataset: Dataset, columns: Columns) -> FileOpened:
        prefixes = (f"{number}:" if number > 1 else "" for number in count(1))
        prefix = next(p for p in prefixes if not any(p + row.id in self.places for row in dataset.examples))
        self._add_rows(dataset, prefix)
        return reference_to(path, dataset, columns, prefix)

    def restore_file(self, reference: FileOpened) -> None:
        """Only the very same bytes are accepted, so a stranger's session cannot show some other file."""
        given = reference.columns
        dataset = read_file(
            Path(reference.path), Columns(given.get("text"), given.get("pair"), given.get("label"))
        )
        if dataset.sha256 != reference.sha256:
            raise ProbeError(f"{reference.path} has changed.", "Open it again to list its other rows.")
        self._add_rows(dataset, reference.id_prefix)

    def _add_rows(self, dataset: Dataset, prefix: str) -> None:
        self.extend(replace(row, id=prefix + row.id) if prefix else row for row in dataset.examples)


def reference_to(path: Path, dataset: Dataset, columns: Columns, id_prefix: str = "") -> FileOpened:
    given = {role: name for role, name in vars(columns).items() if name is not None}
    return FileOpened(
        path=str(path.resolve()),
        sha256=dataset.sha256,
        rows=len(dataset.examples),
        id_prefix=id_prefix,
        columns=given,
    )
