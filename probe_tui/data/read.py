"""Reads a file of examples."""

import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePath

from probe_tui.core.errors import ProbeError
from probe_tui.core.example import Example
from probe_tui.core.visible import visible
from probe_tui.data.decode import decode
from probe_tui.data.examples import make_examples
from probe_tui.data.formats import READERS, Reader, read_unknown
from probe_tui.data.load import check_size, load_bytes
from probe_tui.data.table import Columns, Source

__all__ = ["SUFFIXES", "Columns", "Dataset", "read_bytes", "read_file"]

SUFFIXES: tuple[str, ...] = tuple(READERS)
_NO_OVERRIDES = Columns()
_OPENING_FENCE = re.compile(r"```\w*(?=[\r\n])")


@dataclass(frozen=True)
class Dataset:
    examples: list[Example]
    notes: list[str]
    """One line for the user on each thing that was skipped or guessed."""
    sha256: str
    """Of the file's bytes."""


def read_file(path: Path, columns: Columns = _NO_OVERRIDES) -> Dataset:
    return read_bytes(load_bytes(path), str(path), columns)


def read_bytes(content: bytes, name: str, columns: Columns = _NO_OVERRIDES) -> Dataset:
    """`name` appears in errors. Its extension gives the format; without one, the content does."""
    name = visible(name)
    reader = _reader_for(name)
    check_size(len(content), name)
    try:
        text, notes = decode(content, name)
        text = _without_code_fence(text, notes)
        if not text or text.isspace():
            raise ProbeError(f"{name} is empty.", "Give it at least one line of text.")
        source = Source(name, text, columns, notes)
        examples = make_examples(reader(source), source)
    except MemoryError:
        raise ProbeError(f"{name} does not fit in memory.", "Split it into smaller files.") from None
    return Dataset(examples, source.notes, sha256(content).hexdigest())


def _reader_for(name: str) -> Reader:
    suffix = PurePath(name).suffix.lower()
    if not suffix:
        return read_unknown
    if suffix not in READERS:
        raise ProbeError(
            f"Cannot read {name}: {suffix} files are not supported.",
            f"Save it as one of: {', '.join(SUFFIXES)}.",
        )
    return READERS[suffix]


def _without_code_fence(text: str, notes: list[str]) -> str:
    """Data copied from a chat or a README comes between two lines of backticks."""
    opening = _OPENING_FENCE.match(text)
    if not opening or not text.rstrip().endswith(("\n```", "\r```")):
        return text
    notes.append("Skipped the Markdown code fence around the data.")
    return text[opening.end() : text.rindex("```")]
