"""Prints results to standard output and the rest to standard error, with hidden characters made visible."""

import errno
import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, TextIO

import click

from probe_tui.cli import guard
from probe_tui.core.results.metrics_report import SLICE_KINDS, MetricsReport
from probe_tui.core.usage import Usage
from probe_tui.protocol.commands import Progress, Spent, Status, Used, Warned
from probe_tui.reports.metrics_reports import table_of
from probe_tui.reports.overwriting import write_over
from probe_tui.reports.parts import ReportTable
from probe_tui.reports.sweep import Sweep
from probe_tui.util.errors import ProbeError, first_line
from probe_tui.util.visible import json_line, visible

FAILED, BAD_INPUT, PIPE_CLOSED = 1, 2, 141
"""Exit statuses."""
SECONDS_BETWEEN_LOG_LINES = 15
LINES_OF_A_SECTION, LINES_OF_SLICES = 24, 200
_WIDEST_PLOT = 107
_CLEAR_LINE = "\r\x1b[K"


def stdout(text: str = "") -> None:
    _print_result(visible(text))


def print_styled(parts: Iterable[tuple[str, str]]) -> None:
    """Each part is a text and a Rich style, which only a terminal gets."""
    from rich.style import Style

    is_plain = not sys.stdout.isatty() or bool(os.environ.get("NO_COLOR"))
    painted = (Style.parse("none" if is_plain else style).render(visible(text)) for text, style in parts)
    _print_result("".join(painted).rstrip())


def _print_result(line: str) -> None:
    status("")
    try:
        print(line, flush=True)
    except OSError as error:
        _abandon(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EIO):  # `head` has read enough, or the terminal has gone
            sys.exit(PIPE_CLOSED)
        raise ProbeError(
            f"Cannot write the output: {first_line(error)}.", "Send it somewhere else."
        ) from error


def _write_stderr(text: str) -> None:
    """A closed standard error must stop neither the work nor its saving."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Points a broken stream at the null device, or Python would flush it again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_json(*records: dict[str, Any]) -> None:
    for record in records:
        _print_result(json_line(record) if sys.stdout.encoding.lower() == "utf-8" else json.dumps(record))


def print_table(rows: Sequence[Sequence[str]], write: Callable[[str], None] = stdout) -> None:
    from rich.cells import cell_len, set_cell_size

    shown = [[visible(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*shown, strict=True)]
    for row in shown:
        write("  ".join(map(set_cell_size, row, widths)).rstrip())


def print_tables(tables: Iterable[tuple[str, ReportTable]]) -> None:
    for title, table in tables:
        stdout(title)
        print_table([table.header, *table.rows] if any(table.header) else table.rows)
        stdout()


def print_report(report: MetricsReport) -> None:
    stdout(report.title)
    for section in report.sections:
        stdout()
        stdout(section.title)
        if sweep := Sweep.of(section):
            for line in sweep.in_characters(min(shutil.get_terminal_size().columns - 1, _WIDEST_PLOT)):
                stdout(line)
        elif section.items:
            header, rows = table_of(section)
            most = LINES_OF_SLICES if section.kind in SLICE_KINDS else LINES_OF_A_SECTION
            print_table([header, *rows[:most]])
            if len(rows) > most:
                stdout(f"… and {len(rows) - most:,} more, in --json and --out.")
        if section.note:
            stdout(section.note)


def stderr(text: str) -> None:
    status("")
    _write_stderr(visible(text) + "\n")


def warn(text: str) -> None:
    stderr(f"Note: {text}")


def warn_of(*problems: str | None) -> None:
    for problem in filter(None, problems):
        warn(problem)


def status(text: str) -> None:
    """A line that the next output replaces. Only a terminal gets it."""
    if sys.stderr.isatty():
        _write_stderr(_CLEAR_LINE + visible(text)[: shutil.get_terminal_size().columns - 1])


def write_file(path: Path, content: bytes) -> None:
    guard.check_again(path)
    mention_backup(path, write_over(path, content))


def mention_backup(path: Path, backup: Path | None) -> None:
    if backup is not None:
        warn(f"{path} existed. What it held is now in {backup}.")


class ProgressLine:
    """Shows the engine's progress and warnings. In a log, each long piece of work is announced once."""

    def __init__(self) -> None:
        self._announced: set[str] = set()
        self._usage: dict[str, Usage] = {}
        if (command := click.get_current_context(silent=True)) is not None:
            command.call_on_close(self._tell_usage)

    def _tell_usage(self) -> None:
        for role, usage in sorted(self._usage.items(), reverse=True):
            stderr(f"The {role}'s server: {usage}.")

    def __call__(self, progress: Status) -> None:
        if isinstance(progress, Warned):
            warn(progress.text)
        elif isinstance(progress, Used):
            self._usage[progress.role] = self._usage.get(progress.role, Usage()) + progress.more
        elif isinstance(progress, Spent):
            return
        elif sys.stderr.isatty():
            status(str(progress))
        elif progress.text and progress.share is not None and progress.text not in self._announced:
            self._announced.add(progress.text)
            stderr(f"{progress.text}…")

    def report(self, text: str, share: float | None) -> None:
        self(Progress("work", text, share))


class RowProgress:
    """Shows how far a run over many rows has come: always on a terminal, and now and then in a log."""

    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._began = self._logged = time.monotonic()

    def advance(self, remark: str = "") -> None:
        self._done, now = self._done + 1, time.monotonic()
        left = timedelta(seconds=round((now - self._began) / self._done * (self._total - self._done)))
        line = " · ".join(filter(None, [f"{self._done:,} of {self._total:,}", remark, f"about {left} to go"]))
        status(line)
        if not sys.stderr.isatty() and now - self._logged >= SECONDS_BETWEEN_LOG_LINES:
            self._logged = now
            stderr(line)
