"""Results go to standard output, the rest to standard error. No hidden character gets out raw."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from typing import Any

from probe_tui.core.commands import Progress
from probe_tui.core.visible import visible

PIPE_CLOSED = 141
_CLEAR_LINE = "\r\x1b[K"


def say(text: str = "") -> None:
    _print_result(visible(text))


def _print_result(line: str) -> None:
    _clear_status()
    try:
        print(line, flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Without this, Python complains at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED)


def say_json(value: dict[str, Any]) -> None:
    text = json.dumps(value, ensure_ascii=False)
    readable = visible(text) == text and sys.stdout.encoding.lower() == "utf-8"
    _print_result(text if readable else json.dumps(value).replace("\x7f", "\\u007f"))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len, set_cell_size

    shown = [[visible(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*shown, strict=True)]
    for row in shown:
        say("  ".join(map(set_cell_size, row, widths)).rstrip())


def tell(text: str) -> None:
    _clear_status()
    print(visible(text), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    tell(f"Note: {text}")


def status(text: str) -> None:
    """A line that the next output replaces. Only a terminal gets it."""
    if sys.stderr.isatty():
        print(
            _CLEAR_LINE + visible(text)[: shutil.get_terminal_size().columns - 1],
            end="",
            file=sys.stderr,
            flush=True,
        )


def _clear_status() -> None:
    status("")


class ProgressLine:
    """In a log, each long piece of work is announced once."""

    def __init__(self) -> None:
        self._announced: set[str] = set()

    def __call__(self, progress: Progress) -> None:
        if sys.stderr.isatty():
            status(str(progress))
        elif progress.text and progress.share is not None and progress.text not in self._announced:
            self._announced.add(progress.text)
            tell(f"{progress.text}…")
