"""Prints and writes what `evaluate`, `compare`, `audit`, `split`, `harden` and `rounds` find."""

from collections.abc import Iterable
from pathlib import Path

from probe_tui.cli import output, writing
from probe_tui.core.events import Evaluated, Event, SheetViewed
from probe_tui.core.sheet import Sheet
from probe_tui.reports.sheets import sheet_records, table_of
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session

LINES_SHOWN = 24


def deliver(
    sheet: Sheet, as_json: bool, outs: Iterable[Path], seed: int, about: Iterable[Event] = ()
) -> None:
    """`about` are the files and models that it is of. Files come first, in case the output is cut off."""
    recorder = Recorder(Session(seed))
    for event in (*about, SheetViewed(page=sheet.kind), Evaluated(sheet=sheet)):
        recorder.record(event)
    for out in outs:
        writing.write_out(recorder.session, out)
    if as_json:
        for record in sheet_records(sheet):
            output.say_json(record)
    else:
        _say(sheet)
    output.warn_of(*sheet.notes)


def _say(sheet: Sheet) -> None:
    output.say(sheet.title)
    for section in sheet.sections:
        output.say()
        output.say(section.title)
        if section.items:
            header, rows = table_of(section)
            output.say_table([header, *rows[:LINES_SHOWN]])
            if len(rows) > LINES_SHOWN:
                output.say(f"… and {len(rows) - LINES_SHOWN:,} more, in --json and --out.")
        if section.note:
            output.say(section.note)
