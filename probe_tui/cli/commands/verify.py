from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from probe_tui.cli import inputs, model_flags, options, output, writing
from probe_tui.core.errors import ProbeError
from probe_tui.core.plurals import counted
from probe_tui.session import library
from probe_tui.session.session import Session
from probe_tui.session.tally import only, tally

if TYPE_CHECKING:
    from probe_tui.reports.checks import Check


@options.command
@options.argument("session", metavar="SESSION")
@options.flag(
    "--tolerance",
    type=click.FloatRange(min=0),
    default=0.001,
    show_default=True,
    metavar="N",
    help="The drift allowed in a logit.",
)
@options.flag(
    "--expect",
    type=click.Choice(["fixed", "reproduced"]),
    help="Check the findings, and fail on any that is not so.",
)
@options.flag("--rerun", is_flag=True, help="Also repeat the searches, and compare their steps.")
@writing.junit_flag
@writing.only_flag
@model_flags.every
@options.json_flag
def verify(session: str, junit: Path | None, as_json: bool, **flags: Any) -> int:
    """Score a session's texts again, and report drift.

    With --model, --expect or --only, it tells which findings carry over and which are fixed.
    """
    from probe_tui.reports.checks import junit as to_junit

    path = library.find(session)
    writing.check_junit(junit, path)
    recorded = inputs.load_session(path)
    if not (checks := list(_checks(recorded, flags))):
        raise ProbeError("No finding is left to check.", "Review some, or leave --only out.")
    if junit is not None:  # first, in case the output is cut off
        output.write_file(junit, to_junit(path.name, checks))
    for check in checks:
        if as_json:
            output.say_json(check.to_dict())
        elif check.kind == "finding" or not check.passed:
            mark = "FAIL" if not check.passed else "ok  " if flags["expect"] else "    "
            output.say(f"{mark} {check.status.replace('_', ' ')}  {check.id}  {check.text}")
            for line in check.comparison():
                output.say(f"    {line}")
    for line in _summary(recorded, checks, flags["tolerance"]):
        output.tell(line) if as_json else output.say(line)
    return 0 if all(check.passed for check in checks) else output.FAILED


def _summary(session: Session, checks: list["Check"], tolerance: float) -> Iterator[str]:
    from probe_tui.engine.verify import unchecked

    findings = session.state.findings
    yield f"Recorded: {tally(findings.values())}."
    for kind, noun in (
        ("score", f"Texts, to within {tolerance:g}"),
        ("finding", "Findings"),
        ("run", "Searches"),
    ):
        if counts := Counter(check.status.replace("_", " ") for check in checks if check.kind == kind):
            yield f"{noun}: {', '.join(_counted(*each) for each in counts.most_common())}."
    if standing := [findings[check.id] for check in checks if check.status == "carries_over"]:
        yield f"Carried over: {tally(standing)}."
    if remark := unchecked(session):
        yield remark


def _counted(status: str, count: int) -> str:
    return counted(count, status, {"carries over": "carry over"}.get(status, status))


def _checks(session: Session, flags: options.Flags) -> Iterator["Check"]:
    from probe_tui.engine import verify as checks
    from probe_tui.engine.headless import Headless
    from probe_tui.engine.reopen import recorded_models, with_recorded_victim

    recorded, is_other = (
        checks.victims(session),
        model_flags.gives_victim(flags) or bool(flags["threshold"] or flags["shift"]),
    )
    findings = [
        found for found in only(session.state.findings.values(), flags["standing"]) if not found.dismissed
    ]
    about_findings = is_other or flags["expect"] is not None or flags["standing"] != "all"
    if not recorded or (flags["expect"] and not findings):
        lacking = "findings" if recorded else "scored texts"
        raise ProbeError(
            f"The session has no {lacking} to check. {checks.unchecked(session) or ''}".rstrip(),
            "Record some first." if flags["standing"] == "all" else "Review some, or leave --only out.",
        )
    models = model_flags.models_from(flags, recorded_models(session.state, model_flags.models_from(flags)))
    other = Headless(models, output.ProgressLine()) if is_other else None
    if other is not None and not findings and other.model.key not in (model.key for model in recorded):
        raise ProbeError(
            "The session has no findings to try on another model.", "Leave --model out to check for drift."
        )
    for model in recorded:
        engine = other or Headless(with_recorded_victim(models, model), output.ProgressLine())
        same = engine.model.key == model.key
        if not same and other is None:
            output.warn(f"{model.name} has changed since it was recorded ({model.revision[:19]}).")
        victim = engine.toolbox.victim
        if not about_findings or (same and not flags["expect"]):
            yield from checks.check_scores(session, model, victim, flags["tolerance"])
        if about_findings:
            yield from checks.check_findings(
                [f for f in findings if f.model.key == model.key], victim, flags["expect"]
            )
        if flags["rerun"]:
            yield from checks.check_runs(session, model, engine.toolbox)
