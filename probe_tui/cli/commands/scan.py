from typing import TYPE_CHECKING, Any

import click

from probe_tui.catalogue.scan_config import ScanConfig
from probe_tui.cli import (
    engines,
    hub,
    inputs,
    model_flags,
    options,
    output,
    recording,
    scan_input,
    scan_output,
    search_flags,
)
from probe_tui.cli.scan_input import StoredScan
from probe_tui.core.roles import SUBJECTS
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.core.threat import THREATS
from probe_tui.reports.scan_records import scan_records
from probe_tui.session import library
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.scan_wording import gate_failures, trend_summary
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError

if TYPE_CHECKING:
    from probe_tui.engine.headless import Headless


@options.command
@inputs.source_argument
@inputs.input_flags
@scan_input.bound_flags
@options.flag(
    "--baseline",
    metavar="SESSION",
    help="An earlier scan. Measure its weaknesses again, and exit with 1 on any that is worse or new.",
)
@options.flag("--resume", is_flag=True, help="Go on with the scan that --out holds, up to the bounds.")
@options.flag(
    "--threat",
    type=click.Choice(THREATS),
    help="Who edits: an honest writer, or someone who wants past a filter.  [default: both, for a filter]",
)
@options.judge_flag("Count only the flips that the judge calls valid.")
@options.description_flag
@options.flag("--subject", type=click.Choice(SUBJECTS), help="The task, if the model's classes do not say.")
@search_flags.exact_flag
@search_flags.loop_flag
@model_flags.every
@engines.ray_flags
@options.json_flag
@options.flag(
    "--top",
    type=click.IntRange(min=0),
    default=5,
    show_default=True,
    metavar="N",
    section="Output",
    help="How many weaknesses are printed with examples. The others get a line each.",
)
@recording.out_flag(
    "A session (.yaml), a report (.html, .md, .json), training rows (.csv, .jsonl) or a screencast.",
    recording.EVERY_SUFFIX,
)
@recording.junit_flag
@recording.suite_flag
@hub.card_flag
def scan(source: str | None, **flags: Any) -> int:
    """Find, confirm and rank the model's distinct weaknesses.

    INPUT is a file, or - for standard input. With --baseline or --resume, it can be left out.
    """
    out = next(filter(recording.is_session, flags["outs"]), None)
    if flags["resume"] and out is None:
        raise ProbeError("--resume needs the session to go on with.", "Add --out SESSION.yaml.")
    resumed = StoredScan.read(out) if flags["resume"] and out and out.exists() else None
    baseline = StoredScan.read(library.find(flags["baseline"])) if flags["baseline"] else None
    config = scan_input.config_from(flags, resumed or baseline)
    data, file = scan_input.data_from(source, flags, config.seed, resumed or baseline)
    allowed: ScanConfig | None = config
    if resumed:
        scan_input.check_resumable(resumed, config, data, baseline is not None)
        config, allowed = scan_input.further_bounds(resumed, config)
    engine = _engine(flags, resumed, baseline)
    recorder = recording.Recording(flags, resumed.session if resumed else Session(config.seed))
    state = recorder.session.state
    if file is not None and not resumed:
        recorder.record(file)
    try:
        with recorder:
            if allowed is None:
                output.warn(f"The scan in {out} has nothing left to do within its bounds.")
            else:
                gate = scan_input.gate_for(baseline.scan if baseline else None)
                run = engine.scan(allowed, data, recorder, resume=resumed is not None, gate=gate)
                scan_output.ScanProgress(state, config, not flags["no_mask"]).follow(run.job())
    finally:  # however it ends, what it knows is shown
        if state.scan is not None and state.scan.progress.queries:
            _print(state, config, flags)
    assert state.scan is not None
    return _status(state.scan, baseline is not None)


def _engine(flags: options.Flags, resumed: StoredScan | None, baseline: StoredScan | None) -> "Headless":
    """What the flags leave out, such as the threshold, is as the earlier scan had it."""
    models, description = None, flags["task_description"]
    if earlier := resumed or baseline:
        state = earlier.session.state
        models = model_flags.models_like(state, flags, earlier.scan.model)
        description = state.described.description if description is None else description
    engine = engines.open_engine(flags, models).knowing(knowledge_of(description))
    if resumed and resumed.scan.model.key != engine.model.key:
        raise ProbeError(
            f"{resumed.path} is a scan of another model or threshold ({resumed.scan.model.name}).",
            "To compare the two, give it as --baseline, with another --out.",
        )
    return engine


def _print(state: SessionState, config: ScanConfig, flags: options.Flags) -> None:
    assert state.scan is not None
    if flags["as_json"]:
        output.print_json(*scan_records(state))
        output.warn_of(*(state.scan.end.notes if state.scan.end else ()))
        output.stderr(scan_output.bound_words(state.scan, config))
    else:
        output.stderr("")
        scan_output.ScanSummary(state, config, not flags["no_mask"], flags["top"]).print()


def _status(results: ScanResults, is_gate: bool) -> int:
    if not results.progress.rows:
        raise ProbeError("No row got an answer.", "Try one with `predict` to see why.")
    if results.end is not None and results.end.outcome == "error":  # and --resume had no budget to mend it
        raise ProbeError("The scan ended with an error.", "Raise --max-queries or --max-seconds to go on.")
    has_failed = bool(gate_failures(results))
    if is_gate:
        trends = trend_summary(results) or "nothing new"
        output.stderr(f"{'Failed' if has_failed else 'Passed'} against the baseline: {trends}.")
    return output.FAILED if has_failed else 0
