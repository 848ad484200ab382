"""Builds a session's report as a `Document`, which html.py and markdown.py then write."""

from collections import Counter
from dataclasses import replace
from typing import Any

from probe_tui.core.prompt import drop_rate
from probe_tui.core.results.metrics_report import without_folders
from probe_tui.core.tasks.flagging import flagged_classes
from probe_tui.core.tasks.values import Score
from probe_tui.core.variant import Variant
from probe_tui.protocol import events as e
from probe_tui.reports.metrics_reports import report_groups, report_records
from probe_tui.reports.parts import Document, ReportExample, ReportGroup, ReportPart, ReportTable, marked
from probe_tui.reports.scan_records import scan_records
from probe_tui.reports.scans import outside_scan, scan_document
from probe_tui.reports.stress import stress_examples, stress_records, stress_tables
from probe_tui.reports.suites import suite_examples, suite_tables, verdict_record
from probe_tui.reports.suites import summary as suite_summary
from probe_tui.session.finding import (
    ALREADY_WRONG,
    FALSE_ALARM,
    MISS,
    Bug,
    Finding,
    WrittenRow,
    WrongRow,
    group_by_cause,
)
from probe_tui.session.searches import RecordedSearch, latest_searches
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState
from probe_tui.session.tally import tally
from probe_tui.session.wording import (
    change_words,
    judge_words,
    outcome_words,
    review_details,
    threat_words,
    trial_account,
)
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted


def build_document(session: Session, findings: list[Finding], left_out: str = "") -> Document:
    """`left_out` says which of the session's findings are not among `findings`."""
    state, attacks = session.state, latest_searches(session)
    outcomes = Counter(outcome_words(each.end.outcome) for each in attacks if each.end)
    every = outside_scan(state.scan, state.findings.values())
    flips, valid, confirmed, wrong = tally(every)[:4]
    counts = [
        _count(len(state.examples), "sentence"),
        _count(flips, "flip"),
        ("judged valid", valid),
        ("confirmed", confirmed),
    ]
    unjudged = sum(finding.validity is None for finding in every if finding.is_flip)
    counts += [("not judged", unjudged)] if unjudged else []
    listed = tally(outside_scan(state.scan, findings))
    counts += [("in this report", listed.flips)] if listed.flips < flips else []
    written = tally(every).written
    counts += [("already wrong", wrong - written)] if wrong > written else []
    counts += [_count(written, "new text", " wrong")] if written else []
    counts += [("of those in this report", listed.wrong)] if listed.wrong < wrong else []
    top, findings = scan_document(state, state.scan, findings) if state.scan else (Document([], []), findings)
    bugs = group_by_cause(findings)
    groups = [_group_of_rows(bug) for bug in bugs if not bug.is_of_flips]
    # The best attested first: by confirmed flips, then by those judged valid, then by all.
    bugs.sort(key=lambda bug: tally(bug.findings)[2::-1], reverse=True)
    groups += _groups_of_flips([bug for bug in bugs if bug.is_of_flips], state)
    endings = ReportTable(("Outcome", "Attacks"), [(name, str(n)) for name, n in outcomes.most_common()])
    appendix = {"How the attacks ended": endings, "Models": _models(session), "Settings": _settings(attacks)}
    rules = (
        f"{model.short_name} is read at {model.task.rule}."
        for model in state.victims
        if model.task.rule and (state.scan is None or model.key != state.scan.model.key)
    )
    lead, notes = [], [*dict.fromkeys(rules), *filter(None, [threat_words(tally(every)), left_out])]
    if state.has_results_of_tests:
        counts = counts if every else []
    if (suite := state.suite) is not None:
        begun = [verdict for verdict in suite.verdicts.values() if verdict.is_done and not verdict.skipped]
        ended = [verdict for verdict in begun if not verdict.unchecked]
        counts += [
            _count(len(ended), "test", " run"),
            ("failed", sum(not verdict.passed for verdict in ended)),
        ]
        counts += [("not checked", len(begun) - len(ended))] * (len(ended) < len(begun))
        notes.append(f"The suite was run on {without_folders(suite.model.name)}. {suite_summary(suite)}.")
        lead += suite_tables(suite)
        groups += suite_examples(suite)
    if (stress := state.stress) is not None:
        counts += [
            _count(stress.start.rows, "row", " stressed"),
            ("with a usable label", stress.start.labelled),
        ]
        notes.append(
            f"The stress test was run on {without_folders(stress.model.name)}. "
            f"Its threat is {stress.start.config.threat}. {stress.caveat}".rstrip()
        )
        lead += stress_tables(stress)
        groups += stress_examples(stress)
    groups += [group for report in state.reports.values() for group in report_groups(report)]
    opening = [ReportGroup(title, table=table) for title, table in lead]
    closing = [ReportGroup(title, table=table) for title, table in appendix.items() if table.rows]
    groups = [each._replace(is_detail=state.scan is not None) for each in (*opening, *groups, *closing)]
    return replace(top, counts=counts, groups=[*top.groups, *groups], notes=(*top.notes, *notes))


def _count(number: int, noun: str, rest: str = "") -> tuple[str, int]:
    return f"{noun if number == 1 else noun + 's'}{rest}", number


def records_of(state: SessionState) -> list[dict[str, Any]]:
    """What `--json` prints for the session's latest suite, stress test, scan and evaluations."""
    if not state.has_results_of_tests:
        raise ProbeError(
            "A .json report holds tests and evaluations, and this session has none.",
            "For findings, write .jsonl.",
        )
    records = list(map(verdict_record, state.suite.verdicts.values())) if state.suite else []
    records += stress_records(state.stress) if state.stress else []
    records += scan_records(state) if state.scan else []
    return records + [record for report in state.reports.values() for record in report_records(report)]


def _groups_of_flips(bugs: list[Bug], state: SessionState) -> list[ReportGroup]:
    """Beside a scan's weaknesses, a cause with one flip and no measured rate is not worth a heading."""
    groups, lone = [], []
    for bug in bugs:
        if state.scan and len(bug.findings) == 1 and (bug.cause, bug.model_key) not in state.trials:
            example = _example(bug.findings[0])
            lone.append(replace(example, facts=[("cause", bug.cause), *example.facts]))
        else:
            groups.append(_group(bug, state))
    about = "These make no edit that a confirmed weakness's examples make, and each has its own cause."
    return groups + [ReportGroup(f"Other flips · {len(lone):,}", about, lone)] * bool(lone)


def _group(bug: Bug, state: SessionState) -> ReportGroup:
    trials = filter(None, (state.trials.get((cause, bug.model_key)) for cause in bug.edits))
    summary = " ".join([f"{tally(bug.findings)}.", *(trial_account(trial, state) for trial in trials)])
    title = f"{bug.cause} · {counted(len(bug.findings), 'example')}"
    return ReportGroup(title, summary, [_example(finding) for finding in bug.findings])


def _group_of_rows(bug: Bug) -> ReportGroup:
    model, rows = bug.findings[0].model, [row for row in bug.findings if isinstance(row, WrongRow)]
    if isinstance(rows[0], WrittenRow):
        summary = (
            f"A generator wrote these, and {model.short_name} gets them wrong. {tally(rows).wrong_words}."
        )
        return ReportGroup(f"{bug.cause} · {counted(len(rows), 'new text')}", summary, list(map(_row, rows)))
    flagged = " or ".join(flagged_classes(model.task))
    name, about = {
        MISS: (": misses", f"does not call these rows {flagged}, and should"),
        FALSE_ALARM: (": false alarms", f"calls these rows {flagged}, and should not"),
        ALREADY_WRONG: ("", "gets these rows wrong"),
    }[bug.cause]
    summary = f"With no edit, {model.short_name} {about}. {tally(rows).wrong_confirmed:,} confirmed."
    rows.sort(key=lambda row: (not row.confirmed, row.label))
    return ReportGroup(f"Already wrong{name} · {counted(len(rows), 'row')}", summary, list(map(_row, rows)))


def _row(row: WrongRow) -> ReportExample:
    example, task = row.variant.example, row.model.task
    facts = [
        ("written by", row.recipe) if row.recipe else ("row", example.id),
        ("model", row.model.short_name),
    ]
    facts += [("label", "model-labelled")] if row.is_model_labelled else []
    facts += [("read at", task.rule)] if task.rule else []
    facts += [("labelled", row.original_label)] if row.review.label is not None else []
    facts += [("review", row.verdict)] if row.verdict else []
    scores, _ = task.compared(Variant(row.labelled), None, row.after, None)
    shown = sorted(scores, key=lambda score: (score.name not in (task.watched, row.label), -score.logit))[:4]
    outcome = f"{row.label} read as {row.predicted}" if row.is_failure else f"{row.label}, no failure"
    return ReportExample(
        f"{outcome} · {row.id}",
        [(name, [ReportPart(text)]) for name, text in example.fields.items()],
        facts + review_details(row.review),
        ReportTable(("Class", "Logit"), [(score.name, _figure(score)) for score in shown]),
    )


def _figure(score: Score | None) -> str:
    chance = "" if score is None or score.probability is None else f" (p {score.probability:.3f})"
    return f"{score.logit:+.2f}{chance}" if score else "–"


def _example(finding: Finding) -> ReportExample:
    variant, model = finding.variant, finding.model
    context = [(name, [ReportPart(text)]) for name, text in variant.example.context.items()]
    facts = [("found by", finding.recipe or "hand"), ("model", model.short_name)]
    facts += [("read at", model.task.rule)] if model.task.rule else []
    facts += [("mended from", finding.unmended.variant.text)] if finding.unmended else []
    facts.append(("threat", finding.threat))
    facts.append(("judge", judge_words(finding.validity) if finding.validity else "not judged"))
    if (other := finding.other_validity) is not None:
        facts.append((f"under {other.threat}", judge_words(other)))
    facts += [("review", finding.verdict)] if finding.verdict else []
    facts += review_details(finding.review)
    change = change_words(finding.label, finding.predicted)
    outcome = change if finding.is_failure else f"{finding.label}, no failure"
    table = _logits(finding)
    if (clean := finding.before.accuracy) and (attacked := finding.after.accuracy) is not None:
        figures = tuple(f"{share:.1%}" for share in (clean, attacked, drop_rate(clean, attacked) or 0.0))
        table = ReportTable(("Accuracy before", "Accuracy after", "Drop rate"), [figures])
    return ReportExample(
        f"{outcome} · {finding.id}",
        [*context, ("before", marked(variant, "removed")), ("after", marked(variant, "added"))],
        facts,
        table,
    )


def _logits(finding: Finding) -> ReportTable:
    task = finding.model.task
    now, then = task.compared(finding.variant, finding.before, finding.after, None)
    before = {score.name: score for score in reversed(then)}

    def row(score: Score) -> tuple[str, ...]:
        old = before.get(score.name)
        return score.name, _figure(old), _figure(score), f"{score.logit - old.logit:+.2f}" if old else "–"

    def rank(score: Score) -> tuple[bool, float]:
        return score.name != task.watched, -max(score.logit, (before.get(score.name) or score).logit)

    shown = sorted(now, key=rank)[:8]
    return ReportTable(
        ("Class", "Logit before", "Logit after", "Change"), [row(each) for each in now if each in shown]
    )


def _models(session: Session) -> ReportTable:
    loads = (entry.event for entry in session.entries if isinstance(entry.event, e.ModelLoaded))
    rows = (
        (role, without_folders(m.name), m.revision[:19], m.dtype, m.device, str(m.aim or ""))
        for role, m in ((load.role, load.model) for load in loads)
    )
    return ReportTable(("Role", "Model", "Revision", "Type", "Device", "Goal"), list(dict.fromkeys(rows)))


def _settings(attacks: list[RecordedSearch]) -> ReportTable:
    plans = (attack.plan for attack in attacks)
    runs = Counter(
        (
            plan.recipe
            + ", evasion" * (plan.threat == "evasion")
            + ", strict" * plan.strict
            + ", exact" * (not plan.fast),
            f"{plan.max_queries:,} queries, {plan.max_seconds:g} s, {plan.max_change:.0%} of words",
            ", ".join(f"{name} {value}" for name, value in plan.options.items()),
            str(plan.seed),
        )
        for plan in plans
    )
    return ReportTable(
        ("Recipe", "Budget", "Options", "Seed", "Runs"), [(*row, str(n)) for row, n in runs.items()]
    )
