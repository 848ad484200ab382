"""`TaskKnowledge`: what the user has given that tells the judge about their task."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from probe_tui.core.example import Example
from probe_tui.core.markers import without_markers
from probe_tui.core.row_sample import sample_rows
from probe_tui.util.errors import ProbeError

LONGEST_DESCRIPTION = 500
FEWEST_ROWS = 20
"""Fewer show nothing of how a task's texts are written."""
MOST_ROWS = 4000
LONGEST_TEXT = 600
"""In characters. The rest of a row's text is left out."""


class KnownRow(Struct, frozen=True, array_like=True, gc=False):
    """One of the user's rows."""

    texts: tuple[str, ...]
    label: str | None = None
    """As the file writes it."""


class TaskKnowledge(Struct, frozen=True, dict=True):
    """Any part may be empty."""

    description: str = ""
    rows: tuple[KnownRow, ...] = ()
    classes: tuple[str, ...] = ()
    """`Resources.knowledge` fills them in from the victim."""

    @cached_property
    def digest(self) -> str:
        """The same for the same description and rows, and empty without either."""
        if not (self.description or self.rows):
            return ""
        given = ascii((self.description, [(row.texts, row.label) for row in self.rows]))
        return hashlib.sha256(given.encode()).hexdigest()[:12]


def known_rows(examples: Sequence[Example]) -> tuple[KnownRow, ...]:
    """Of very many it takes a sample, which no seed changes."""
    if len(examples) < FEWEST_ROWS:
        return ()
    return tuple(KnownRow(known_texts(row), row.label) for row in sample_rows(examples, MOST_ROWS, seed=0))


def known_texts(example: Example) -> tuple[str, ...]:
    return tuple(without_markers(text)[:LONGEST_TEXT] for text in example.fields.values())


def checked_description(description: str | None) -> str:
    """On one line."""
    line = " ".join((description or "").split())
    if len(line) > LONGEST_DESCRIPTION:
        raise ProbeError(
            f"The task's description has {len(line):,} characters; the limit is {LONGEST_DESCRIPTION}.",
            "Say in a sentence or two what the model is for.",
        )
    return line


def knowledge_of(description: str | None, examples: Sequence[Example] = ()) -> TaskKnowledge:
    return TaskKnowledge(checked_description(description), known_rows(examples))
