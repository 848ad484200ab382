"""`--out` and `--junit`: the flags, and the `Recording` through which every command writes those files."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self, get_args

import click

from probe_tui.cli import guard, hub, output
from probe_tui.cli.options import Decorator, Flags, flag, together
from probe_tui.core.results.metrics_report import MetricsReport
from probe_tui.protocol import events as e
from probe_tui.reports import render
from probe_tui.reports.contrast import Which
from probe_tui.reports.metrics_reports import report_records
from probe_tui.screencast import look as screencast
from probe_tui.session import library
from probe_tui.session.player import Player
from probe_tui.session.read import SUFFIXES as SESSION_SUFFIXES
from probe_tui.session.recorder import Recorder, back_up
from probe_tui.session.session import Session
from probe_tui.session.tally import FindingKinds, Standing, tally
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

_ROWS = (".csv", ".jsonl")
REPLAYS = (*SESSION_SUFFIXES, *screencast.SUFFIXES)
FINDINGS = (*REPLAYS, *render.SUFFIXES)
EVERY_SUFFIX = (*FINDINGS, ".json")
_RESULTS = (e.Scored, e.Finished, e.Tested, e.Stressed, e.ScanProgressed)
"""The events from which on a run has something to lose."""
Rows = Callable[[], list[dict[str, Any]]]


# There is no --mask to go with it, since a generator has an option of that name.
mask_flag = flag("--no-mask", is_flag=True, section="Output", help="Show abusive words in reports.")


def out_flag(
    explanation: str, suffixes: Sequence[str], required: bool = False, refusal: tuple[str, str] | None = None
) -> Decorator:
    """`refusal` is the error for another suffix, with {} for the file's name."""

    def check(_context: click.Context, _flag: click.Parameter, outs: tuple[Path, ...]) -> tuple[Path, ...]:
        for out in outs:
            if out.suffix.lower() in suffixes:
                screencast.check_installed(out.suffix.lower())
            elif refusal is not None:
                raise ProbeError(refusal[0].format(out.name), refusal[1])
            elif holds_rows(out):
                raise ProbeError(
                    f"There are no rows to write to '{out.name}'.", "End it in .html, .md or .json."
                )
            else:
                cause = f"Cannot tell what to write from the name '{out.name}'."
                raise ProbeError(cause, f"End it in {', '.join(suffixes)}.")
        return outs

    out = flag(
        "--out",
        "outs",
        multiple=True,
        required=required,
        type=click.Path(path_type=Path),
        callback=check,
        metavar="FILE",
        section="Output",
        help=f"{explanation} Can be repeated.",
    )
    return together(out, mask_flag) if ".html" in suffixes else out


kinds_flag = flag(
    "--findings",
    "kinds",
    type=click.Choice(get_args(FindingKinds)),
    default="both",
    show_default=True,
    help="Take the flips, the rows that are wrong with no edit, or both.",
)


def only_flag(explanation: str = "those that a person confirmed, or all.") -> Decorator:
    standing = flag(
        "--only",
        "standing",
        type=click.Choice(get_args(Standing)),
        default="valid",
        show_default=True,
        help=f"Which findings: those that are valid or confirmed, {explanation}",
    )
    return together(standing, kinds_flag)


_A_REPORT = "A report (.html, .md, .json), a session (.yaml) or a screencast."
report_flag = out_flag(_A_REPORT, [suffix for suffix in EVERY_SUFFIX if suffix not in _ROWS])
report_or_rows_flag = out_flag(_A_REPORT, EVERY_SUFFIX)
findings_flag = together(
    out_flag("A session (.yaml), a report (.html, .md), rows (.csv, .jsonl) or a screencast.", FINDINGS),
    only_flag(),
)
variants_flag = together(
    out_flag(
        "A session (.yaml), a report (.html, .md), rows (.csv, .jsonl), SQuAD (.json) or a screencast.",
        EVERY_SUFFIX,
    ),
    only_flag(),
)
junit_flag = flag(
    "--junit",
    type=click.Path(path_type=Path),
    metavar="FILE",
    section="Output",
    help="Write the results as JUnit XML.",
)


def _checked_suite(_: click.Context, __: click.Parameter, out: Path | None) -> Path | None:
    if out is not None and not is_session(out):
        raise ProbeError(f"'{out.name}' cannot hold a suite.", "End it in .yaml.")
    return out


suite_flag = flag(
    "--suite",
    type=click.Path(path_type=Path),
    callback=_checked_suite,
    metavar="FILE",
    section="Output",
    help="Write a suite for `check`, with a test for each confirmed weakness.",
)


def is_session(path: Path) -> bool:
    return path.suffix.lower() in SESSION_SUFFIXES


def holds_rows(path: Path) -> bool:
    return path.suffix.lower() in _ROWS


class Recording(Recorder):
    """A command's session, and its way to the files of `--out` and `--junit`. Do the work inside `with`.

    From the first result on, each event is appended to the first session among them. The other files are
    written at the end, however the work ends. Work that fails before any result touches no file.
    """

    def __init__(self, flags: Flags, session: Session, rows: Rows | None = None) -> None:
        super().__init__(session)
        self.rows = rows
        """What a .csv or .jsonl gets, if not the findings."""
        self.variants: Which | None = flags.get("variants")
        """Or the generated variants that it gets."""
        self.look = screencast.Look()
        self._flags, self._outs = flags, flags["outs"]
        self._has_results = False

    def record(self, event: e.Event, delay: float | None = None) -> None:
        super().record(event, delay)
        if not self._has_results and isinstance(event, _RESULTS):
            if live := next(filter(is_session, self._outs), None):
                self._make_room(live)
                self.record_to(live)
                output.mention_backup(live, self.backup)
                library.remember(live)
            self._has_results = True

    def __enter__(self) -> Self:
        flags, planned = self._flags, self.session.state.planned
        is_judged = flags.get("judge", True) or (planned is not None and planned.plan.recipe == "probe")
        if not is_judged and flags.get("standing", "all") != "all" and flags["kinds"] != "already-wrong":
            filtered = (*render.SUFFIXES, *[".json"] * bool(self.variants))
            for out in (out for out in self._outs if out.suffix.lower() in filtered):
                raise ProbeError(
                    f"With --no-judge no flip gets a verdict, so {out} would hold none.",
                    "Add --only all, or leave --no-judge out.",
                )
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None or self._has_results:
            self.write_files()

    def write_files(self) -> None:
        """A file for which there is nothing is left as it is, with a note: the work has not failed."""
        state = self.session.state
        try:
            self.finish()
        except ProbeError as error:
            next_step = "It holds the run so far: make room, or move it, and add --resume."
            raise ProbeError(
                error.cause, next_step if "resume" in self._flags else error.next_step
            ) from error
        if self._flags.get("junit"):
            self._write_junit(self._flags["junit"])
        if self._flags.get("suite"):
            self._write_suite(self._flags["suite"])
        if card := self._flags.get("model_card"):
            try:
                hub.prepare(self.session, self._flags)()
            except ProbeError as error:
                output.warn(f"{card} was not written. {error}")
        for out in self._outs:
            try:
                made = self._make(out)
            except ProbeError as error:
                if out.suffix.lower() not in (*render.SUFFIXES, *[".json"] * bool(self.variants)):
                    raise
                is_kept = " What it held before is still there." * out.exists()
                output.warn(f"{out} was not written. {error}{is_kept}")
            else:
                if out != self.path or state.has_results_of_tests:
                    self._write_made(out, made)

    def _write_junit(self, out: Path) -> None:
        from probe_tui.reports import scans, suites
        from probe_tui.reports.masking import Masker

        state = self.session.state
        masker = None if self._flags["no_mask"] else Masker.of(state)
        if state.scan is not None:
            output.write_file(out, scans.to_junit(state, masker))
        elif state.suite is not None:
            output.write_file(out, suites.to_junit(state.suite, masker))

    def _write_suite(self, out: Path) -> None:
        from probe_tui.reports.weakness_exports import scan_suite
        from probe_tui.suites.splicing import suite_as_yaml

        try:
            suite = scan_suite(self.session.state, out.stem)
        except ProbeError as error:
            output.warn(f"{out} was not written. {error}")
        else:
            output.write_file(out, suite_as_yaml(suite).encode())
            output.stderr(f"Wrote {out} ({counted(len(suite.tests), 'test')}).")

    def export(self) -> None:
        """Writes all the files or none, so that a refusal leaves each as it was."""
        quick_first = sorted(self._outs, key=lambda out: out.suffix.lower() in screencast.SUFFIXES)
        made = {out: self._make(out) for out in quick_first}
        for out in self._outs:
            self._write_made(out, made[out])

    def save_session(self, out: Path) -> None:
        self._make_room(out)
        output.mention_backup(out, self.save_copy(out))

    def _make_room(self, out: Path) -> None:
        guard.check_again(out)
        if guard.is_extended(out) and self.session.reformatted:  # its layout or comments would be lost
            output.mention_backup(out, back_up(out))

    def _make(self, out: Path) -> render.Export:
        from probe_tui.reports import document

        session, suffix, state = self.session, out.suffix.lower(), self.session.state
        if holds_rows(out) and self.rows is not None:
            if not (rows := self.rows()):
                raise ProbeError("There are no rows for it.", "")
            return render.Export(render.render_rows(rows, suffix), counted(len(rows), "row"), "")
        is_of_variants = holds_rows(out) or (suffix == ".json" and self.variants is not None)
        if suffix in render.SUFFIXES or is_of_variants:
            standing, kinds = self._flags.get("standing", "valid"), self._flags.get("kinds", "both")
            variants = self.variants if is_of_variants else None
            return render.export(session, suffix, standing, variants, kinds, not self._flags.get("no_mask"))
        if suffix == ".json":
            return render.Export(json.dumps(document.records_of(state), indent=1).encode() + b"\n", "", "")
        summary = (
            "" if state.has_results_of_tests and not state.findings else str(tally(state.findings.values()))
        )
        if is_session(out):
            return render.Export(b"", summary, "")  # a recorder writes it
        output.status("Drawing…")
        if suffix != ".svg":
            summary = f"{self.look.duration(Player(session)):.0f} s of replay"
        return render.Export(screencast.render(session, suffix, self.look), summary, "")

    def _write_made(self, out: Path, made: render.Export) -> None:
        if not is_session(out):
            output.write_file(out, made.content)
        elif out != self.path:
            self.save_session(out)
        summary, scan = made.summary, self.session.state.scan
        if scan is not None and (is_session(out) or out.suffix.lower() in (".html", ".md")):
            summary = counted(len(scan.ranked("confirmed")), "confirmed weakness", "confirmed weaknesses")
        output.stderr(f"Wrote {out} ({summary})." if summary else f"Wrote {out}.")
        output.warn_of(made.note)


def deliver_report(
    report: MetricsReport, flags: Flags, seed: int, about: Iterable[e.Event] = (), rows: Rows | None = None
) -> None:
    """Writes a report and then prints it, in case the output is cut off. `about` are its files and models."""
    with Recording(flags, Session(seed), rows) as recording:
        for event in (*about, e.ReportViewed(page=report.kind), e.Evaluated(report=report)):
            recording.record(event)
    if flags["as_json"]:
        output.print_json(*report_records(report))
    else:
        output.print_report(report)
    output.warn_of(*report.notes)
