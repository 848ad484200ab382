"""Decides what an output may replace, for the command line and the app alike.

It never replaces what the run or its session reads. Anything but an earlier output of its own kind needs
the user's word. A session that is replaced is kept as a backup.
"""

import csv
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from probe_tui.config.model_choice import python_target
from probe_tui.protocol import events as e
from probe_tui.session.recorder import back_up
from probe_tui.session.session import Session
from probe_tui.util import input_paths
from probe_tui.util.errors import ProbeError
from probe_tui.util.files import encoding_of, write_atomically, writing_to
from probe_tui.util.input_paths import InputPath
from probe_tui.util.paths import typed_path

_MOST_FILES = 10_000
"""Of a folder, that are looked through for links."""
_ROWS = (".csv", ".jsonl", ".json")
JUNIT = "junit"
"""A kind of output. The others are named by their suffixes."""

_HEAD_BYTES = 1 << 20
_ROW_COLUMNS = (
    {"id", "original", "predicted", "recipe", "cause"},  # findings
    {"id", "group", "labelled_by"},  # generated variants and transformed rows
    {"id", "label", "model_A", "model_B"},  # disagreements
    {"id", "original", "changed", "judge", "judge_score"},  # verdicts
)


def path_of(name: str | Path) -> Path:
    """The path of a file, a folder, or the file in FILE.py:NAME. For a Hub id it leads nowhere."""
    target = python_target(str(name))
    return typed_path(target[0] if target else name)


def named_by(session: Session) -> Iterator[InputPath]:
    """A session's data files, and the files and folders of every model that it has used."""
    for _, event, _ in session.entries:
        if isinstance(event, e.FileOpened):
            yield InputPath(Path(event.path))
        elif isinstance(event, e.TaskDescribed) and event.train:
            yield InputPath(Path(event.train))
        elif isinstance(event, e.ModelLoaded | e.Pinned) and event.model is not None:
            yield InputPath(path_of(event.model.name), is_model=True)


def check_not_read(path: Path, others: Iterable[InputPath] = ()) -> None:
    """Refuses a path that is an input: one that the command has noted, or one of `others`."""
    if not os.path.exists(path):  # noqa: PTH110 (it never raises: writing will say what is wrong)
        return
    suffix = path.suffix.lower()
    is_ours = is_earlier_output(path, suffix)
    for source, is_model in dict.fromkeys((*input_paths.noted(), *others)):
        if is_same_file(path, source):
            what = "the input" if path.name == source.name else f"the input {source.name}"
            raise ProbeError(f"{path} is {what}, and writing would destroy it.", "Give another name.")
        only_lies_there = is_ours and (is_model or suffix not in _ROWS)
        if not only_lies_there and _is_within(path, source):
            raise ProbeError(
                f"{path} is part of the input {source}, and writing would destroy it.", "Give another name."
            )


def is_same_file(one: Path, other: Path) -> bool:
    """Through symbolic and hard links too."""
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def _is_within(path: Path, folder: Path) -> bool:
    if not os.path.isdir(folder):  # noqa: PTH112 (it never raises)
        return False
    within = (Path(at, name) for at, _, names in os.walk(folder) for name in names)
    return path.resolve().is_relative_to(folder.resolve()) or any(
        is_same_file(path, each) for each in islice(within, _MOST_FILES)
    )


def write_over(path: Path, content: bytes) -> Path | None:
    """Writes the file. If a session was there, it is kept as a backup, whose path is returned."""
    backup = back_up(path) if holds_session(path) else None
    with writing_to(path):
        write_atomically(path, content)
    return backup


def is_earlier_output(path: Path, kind: str) -> bool:
    """Whether its content shows a file to be an output of probe-tui. An empty file counts too."""
    try:
        if not path.is_file():  # a pipe would never open
            return False
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        text = head.decode(encoding_of(head), "replace")
        return not head or (is_known(kind) and bool(_TESTS[kind](text)))
    except (OSError, ValueError, csv.Error, RecursionError):
        return False


def is_known(kind: str) -> bool:
    return kind in _TESTS


def holds_session(path: Path) -> bool:
    return is_earlier_output(path, ".yaml") and path.stat().st_size > 0


def _is_session(text: str) -> bool:
    """In any layout. A suite begins with a format too."""

    def has(key: str) -> bool:
        return re.search(rf"""(?:^|[\r\n]|[{{,] ?)["']?{key}""", text) is not None

    return has(r"""format["']?: ?\d""") and has(
        r"""(?:status["']?: ?["']?(?:recording|finished)|events["']?:)"""
    )


def _is_csv(text: str) -> bool:
    """A spreadsheet that saves the file drops the quotes, and it is the user's from then on."""
    header = text.partition("\n")[0]
    return header.startswith('"id",') and _are_ours(next(csv.reader([header])), text)


def _is_json_lines(text: str) -> bool:
    line = text.partition("\n")[0]
    return line.startswith('{"id":') and _are_ours(list(json.loads(line)), line)


def _are_ours(columns: list[str], text: str) -> bool:
    is_of_rounds = "metadata_json" in columns and "standing" in text  # which Dynabench's own files lack
    return is_of_rounds or any(wanted <= set(columns) for wanted in _ROW_COLUMNS)


_TESTS: dict[str, Callable[[str], object]] = {
    ".yaml": _is_session,
    ".yml": _is_session,
    ".csv": _is_csv,
    ".jsonl": _is_json_lines,
    ".json": re.compile(r'\[\n \{\n  "kind": |\[\]\n\Z|\{\n "written_by": "probe-tui",\n').match,
    ".html": re.compile(r"(?s).{,1000}<title>probe-tui report(</title>|: )").match,
    ".md": re.compile(r"# probe-tui report(\n|: )").match,
    ".cast": re.compile(r'\{"version": 2, .*"title": "probe-tui"').match,
    ".svg": re.compile(r'(?s)<svg xml:space="preserve" .*>probe-tui</text>').match,
    ".gif": re.compile(r"(?s)GIF89a.{,2000}\tprobe-tui\x00").match,
    JUNIT: re.compile(r'(?s)<\?xml .{,2000}<testcase classname="probe-tui\.').match,
}
