"""What every format is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from probe_tui.core.visible import visible

PREVIEW_ROWS = 1000


@dataclass(frozen=True)
class Columns:
    """The user's choice of columns, each a name in any case or a 1-based number."""

    text: str | None = None
    pair: str | None = None
    label: str | None = None

    @property
    def given(self) -> list[str]:
        return [choice for choice in (self.text, self.pair, self.label) if choice is not None]


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    columns: Columns
    notes: list[str]
    """Each stage of reading adds what it skipped or guessed."""


@dataclass(frozen=True)
class Table:
    names: list[str]
    """One for each column; empty strings where the file has no header."""
    cells: Callable[[int], list[str]]
    """A column's values from top to bottom, with an empty string for a missing one."""
    preview: Callable[[int], list[str]]
    """The first `PREVIEW_ROWS` of `cells`, to guess from. It never raises."""
    places: Sequence[int]
    """Where each row starts in the file, in `unit`s."""
    unit: str = "line"

    @classmethod
    def of_rows(cls, names: list[str], rows: Sequence[Sequence[str]], places: Sequence[int]) -> "Table":
        def column_of(some: Sequence[Sequence[str]]) -> Callable[[int], list[str]]:
            return lambda column: [row[column] if column < len(row) else "" for row in some]

        return cls(names, column_of(rows), column_of(rows[:PREVIEW_ROWS]), places)

    def describe(self, column: int) -> str:
        name = self.names[column]
        return excerpt(name) if name else f"column {column + 1}"


def split_lines(text: str) -> list[str]:
    # str.splitlines would also split on form feeds, U+2028 and others that belong to the text.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def excerpt(text: str) -> str:
    return f"'{visible(text[:40])}{'…' if len(text) > 40 else ''}'"


def list_places(places: Sequence[int], unit: str = "line") -> str:
    more = f" and {len(places) - 5:,} more" if len(places) > 5 else ""
    return f"{unit}{'s' if len(places) > 1 else ''} {', '.join(map(str, places[:5]))}{more}"
