"""`--out` and `--junit`: the checks before the work, and the writing after it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import click

from probe_tui.cli import output
from probe_tui.cli.options import Decorator, flag
from probe_tui.core.errors import ProbeError
from probe_tui.core.plurals import counted
from probe_tui.reports import render
from probe_tui.reports.contrast import Which, consistency_words, variant_rows
from probe_tui.screencast import look as screencast
from probe_tui.session import library
from probe_tui.session.finding import Finding
from probe_tui.session.player import Player
from probe_tui.session.read import SUFFIXES as SESSION_SUFFIXES
from probe_tui.session.recorder import Recorder, keep_backup
from probe_tui.session.session import Session
from probe_tui.session.tally import Standing, only, tally

_DEFAULT = screencast.Look()
_ROWS = (".csv", ".jsonl")
SUFFIXES = (*SESSION_SUFFIXES, *screencast.SUFFIXES, *render.SUFFIXES)


def out_flag(explanation: str, required: bool = False) -> Decorator:
    return flag(
        "--out",
        "outs",
        multiple=True,
        required=required,
        type=click.Path(path_type=Path),
        metavar="FILE",
        section="Output",
        help=f"{explanation} Can be repeated.",
    )


report_flag = out_flag("A report (.html, .md, .json), a session (.yaml) or a screencast.")
findings_flag = out_flag("A session (.yaml), a report (.html, .md), rows (.csv, .jsonl) or a screencast.")
junit_flag = flag(
    "--junit",
    type=click.Path(path_type=Path),
    metavar="FILE",
    section="Output",
    help="Write the results as JUnit XML.",
)
only_flag = flag(
    "--only",
    "standing",
    type=click.Choice(get_args(Standing)),
    default="all",
    show_default=True,
    help="Which flips: every one, those judged valid or confirmed, or those that a person confirmed.",
)


def is_session(path: Path) -> bool:
    return path.suffix.lower() in SESSION_SUFFIXES


def first_session(outs: Iterable[Path]) -> Path | None:
    """The one that is recorded as the work goes on."""
    return next(filter(is_session, outs), None)


def check(outs: Sequence[Path], *sources: str | Path | None, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Called before the work, so that none is wasted."""
    for number, out in enumerate(outs):
        if out.suffix.lower() not in suffixes:
            raise ProbeError(
                f"Cannot tell what to write from the name '{out.name}'.", f"End it in {', '.join(suffixes)}."
            )
        if out.resolve() in (earlier.resolve() for earlier in outs[:number]):
            raise ProbeError(f"--out names {out} twice.", "Give it once.")
        screencast.check_installed(out.suffix.lower())
        _check_harmless("--out", out, sources)


def check_reports(outs: Sequence[Path], *sources: str | Path | None, takes_rows: bool = False) -> None:
    if not takes_rows and (out := next(filter(holds_rows, outs), None)):
        raise ProbeError(f"There are no rows to write to '{out.name}'.", "End it in .html, .md or .json.")
    check(outs, *sources, suffixes=(*SUFFIXES, ".json"))


def check_junit(junit: Path | None, *sources: str | Path | None) -> None:
    if junit is not None:
        _check_harmless("--junit", junit, sources)


def _check_harmless(flag_name: str, path: Path, sources: Iterable[str | Path | None]) -> None:
    if path.resolve() in (Path(source).resolve() for source in sources if source):
        raise ProbeError(
            f"{path} is the input, and writing would destroy it.", f"Give {flag_name} another name."
        )
    output.check_writable(path)


def write_rows(out: Path, rows: list[dict[str, Any]], remark: str = "") -> None:
    output.write_file(out, render.render_rows(rows, out.suffix.lower()))
    output.tell(f"Wrote {out} ({counted(len(rows), 'row')}). {remark}".rstrip())


def holds_rows(out: Path) -> bool:
    return out.suffix.lower() in _ROWS


def make_room(out: Path) -> None:
    if (backup := keep_backup(out)) is not None:
        output.warn(f"{out} existed. What it held is now in {backup}.")


@contextmanager
def saving(
    recorder: Recorder, outs: Sequence[Path], keep_old: bool, variants: Which | None = None
) -> Iterator[None]:
    """However the run ends, what it has done is written."""
    if (live := first_session(outs)) is not None:
        if keep_old:
            make_room(live)
        recorder.record_to(live)
        library.remember(live)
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
        for out in outs:
            if out != live and has_results:
                write_out(recorder.session, out, variants=variants if holds_rows(out) else None)


def write_out(
    session: Session,
    out: Path,
    look: screencast.Look = _DEFAULT,
    standing: Standing = "all",
    variants: Which | None = None,
) -> None:
    from probe_tui.reports import document

    suffix, findings = out.suffix.lower(), only(session.state.findings.values(), standing)
    if variants is not None:
        write_rows(out, variant_rows(session.state, variants), consistency_words(session.state))
        return
    if is_session(out):
        make_room(out)
        Recorder(session).save_copy(out)
    elif suffix in screencast.SUFFIXES:
        output.status("Drawing…")
        output.write_file(out, screencast.render(session, suffix, look))
        if suffix != ".svg":
            output.tell(f"Wrote {out} ({Player(session).duration / look.speed:.0f} s of replay).")
            return
    elif suffix == ".json":
        output.write_file(out, json.dumps(document.records_of(session.state), indent=1).encode() + b"\n")
    else:
        output.write_file(out, render.render(session, findings, suffix))
        if holds_rows(out):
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
