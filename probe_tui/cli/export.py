import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import click

from probe_tui.cli import output
from probe_tui.core.errors import ProbeError
from probe_tui.core.visible import counted
from probe_tui.reports.contrast import Which, consistency_words, variant_rows
from probe_tui.screencast import look as screencast
from probe_tui.session import library
from probe_tui.session.read import SUFFIXES as SESSION_SUFFIXES
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder, keep_backup
from probe_tui.session.session import Session
from probe_tui.session.state import Finding
from probe_tui.session.tally import Standing, only, tally

_DEFAULT = screencast.Look()
_ROWS = (".csv", ".jsonl")
_LISTS_OF_FINDINGS = (".html", ".md", *_ROWS)
_SUFFIXES = (*SESSION_SUFFIXES, *screencast.SUFFIXES, *_LISTS_OF_FINDINGS)

outs_flag = click.option(
    "--out",
    "outs",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A report (.html, .md, .json), a session (.yaml) or a screencast. Can be repeated.",
)
only_flag = click.option(
    "--only",
    "standing",
    type=click.Choice(get_args(Standing)),
    default="all",
    show_default=True,
    help="Which flips: every one, those judged valid or confirmed, or those that a person confirmed.",
)


@click.command()
@click.argument("session")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=" ".join(_SUFFIXES) + " .json",
)
@click.option(
    "--size", default=f"{_DEFAULT.columns}x{_DEFAULT.lines}", show_default=True, help="Of a screencast."
)
@click.option("--theme", default=_DEFAULT.theme, show_default=True, help="Of a screencast.")
@click.option(
    "--speed", type=click.FloatRange(0.05, 100), default=1.0, metavar="N", help="2 plays twice as fast."
)
@click.option(
    "--at", type=click.FloatRange(min=0), metavar="SECONDS", help="The moment of an .svg.  [default: the end]"
)
@only_flag
@click.option(
    "--variants",
    type=click.Choice(get_args(Which)),
    help="Write generated variants, each set with its original, in place of flips.",
)
def export(
    session: str, out: Path, size: str, standing: Standing, variants: Which | None, **look: Any
) -> None:
    """Write a session as a screencast, a report or training data.

    The extension of --out chooses which.
    """
    path = library.find(session)
    check_out(out, path, takes_json=True)
    if standing != "all" and out.suffix.lower() not in _LISTS_OF_FINDINGS:
        raise ProbeError(
            f"--only cannot filter a {out.suffix} file.",
            f"Leave it out, or write {', '.join(_LISTS_OF_FINDINGS)}.",
        )
    if variants and (standing != "all" or out.suffix.lower() not in _ROWS):
        raise ProbeError("--variants writes rows of its own.", "Write .csv or .jsonl, and leave --only out.")
    match = re.fullmatch(r"(\d{2,3})x(\d{2,3})", size)
    if match is None or int(match[1]) < 80 or int(match[2]) < 24:
        raise ProbeError(f"--size cannot be '{size}'.", "Give columns and lines, from 80x24 to 999x999.")
    write_out(load(path), out, screencast.Look(int(match[1]), int(match[2]), **look), standing, variants)


def load(path: Path) -> Session:
    session = read_session(path)
    if session.torn:
        output.warn(f"The last line of {path} was cut short, so it is left out.")
    return session


def is_session(path: Path) -> bool:
    return path.suffix.lower() in SESSION_SUFFIXES


def check_out(out: Path, source: Path | None = None, takes_json: bool = False) -> None:
    """Called before the work, so that none is wasted."""
    if out.suffix.lower() not in (known := _SUFFIXES + (".json",) * takes_json):
        raise ProbeError(
            f"Cannot tell what to write from the name '{out.name}'.", f"End it in {', '.join(known)}."
        )
    if source is not None and out.resolve() == source.resolve():
        raise ProbeError(f"{out} is the input, and writing would destroy it.", "Give --out another name.")
    screencast.check_installed(out.suffix.lower())
    output.check_writable(out)


def check_reports(outs: Iterable[Path], *sources: str | Path | None, takes_rows: bool = False) -> None:
    for out in outs:
        if out.suffix.lower() in _ROWS and not takes_rows:
            raise ProbeError(f"There are no rows to write to '{out.name}'.", "End it in .html, .md or .json.")
        for source in sources or [None]:
            check_out(out, Path(source) if source else None, takes_json=True)


def write_rows(out: Path, rows: list[dict[str, Any]]) -> None:
    from probe_tui.reports import training

    write = training.to_csv if out.suffix.lower() == ".csv" else training.to_json_lines
    output.write_file(out, write(rows).encode())


def holds_rows(out: Path) -> bool:
    return out.suffix.lower() in _ROWS


def make_room(out: Path) -> None:
    if (backup := keep_backup(out)) is not None:
        output.warn(f"{out} existed. What it held is now in {backup}.")


@contextmanager
def saving(
    recorder: Recorder, out: Path | None, keep_old: bool, variants: Which | None = None
) -> Iterator[None]:
    """However the run ends, what it has done is written."""
    if out is not None and is_session(out):
        if keep_old:
            make_room(out)
        recorder.record_to(out)
        library.remember(out)
    try:
        yield
    finally:
        try:
            recorder.finish()
        except ProbeError as error:
            raise ProbeError(
                error.cause, "It holds the run so far: make room, or move it, and add --resume."
            ) from error
        state = recorder.session.state
        has_results = any(batch.kept for batch in state.batches.values()) if variants else state.works
        if out is not None and not is_session(out) and has_results:
            write_out(recorder.session, out, variants=variants if out.suffix.lower() in _ROWS else None)


def write_out(
    session: Session,
    out: Path,
    look: screencast.Look = _DEFAULT,
    standing: Standing = "all",
    variants: Which | None = None,
) -> None:
    from probe_tui.reports import document, html, markdown, training

    suffix, findings = out.suffix.lower(), only(session.state.findings.values(), standing)
    if variants is not None:
        rows = variant_rows(session.state, variants)
        write_rows(out, rows)
        output.tell(f"Wrote {out} ({counted(len(rows), 'row')}). {consistency_words(session.state)}".rstrip())
        return
    if is_session(out):
        make_room(out)
        Recorder(session).save_copy(out)
    elif suffix in screencast.SUFFIXES:
        output.status("Drawing…")
        output.write_file(out, screencast.render(session, suffix, look))
    elif suffix == ".json":
        output.write_file(out, json.dumps(document.records_of(session.state), indent=1).encode() + b"\n")
    elif suffix in (".html", ".md"):
        write = html.to_html if suffix == ".html" else markdown.to_markdown
        output.write_file(out, write(document.build_document(session, findings)).encode())
    else:
        write_rows(out, training.finding_rows(findings))
        _warn_of_unclean_rows(findings)
    left_out = [
        found
        for found in session.state.findings.values()
        if found.validity is None and not found.review.verdict
    ]
    if standing == "valid" and left_out:
        output.warn(
            f"Left out: {counted(len(left_out), 'flip')} that nobody has judged. "
            "Open the session in probe-tui, and the judge will."
        )
    is_about_tests = suffix == ".json" or (session.state.has_results_of_tests and not session.state.findings)
    output.tell(f"Wrote {out}." if is_about_tests else f"Wrote {out} ({tally(findings)}).")


def _warn_of_unclean_rows(findings: list[Finding]) -> None:
    if invalid := sum(finding.called_invalid for finding in findings):
        output.warn(
            f"A reviewer or the judge called {invalid:,} of {counted(len(findings), 'row')} invalid, so the "
            "label may be wrong. To leave them out, use export with --only valid or --only confirmed."
        )
