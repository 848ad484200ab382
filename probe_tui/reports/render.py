"""A session's findings as a file: a report or training rows, by the file's extension."""

from typing import Any, NamedTuple

from probe_tui.reports.contrast import Which, consistency_words, variant_rows
from probe_tui.reports.squad import to_squad
from probe_tui.session.session import Session
from probe_tui.session.tally import FindingKinds, Standing, handed_on, left_out_words, only, tally
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

SUFFIXES = (".html", ".md", ".csv", ".jsonl")
_REPORTS = (".html", ".md")


class Export(NamedTuple):
    content: bytes
    summary: str
    """What it holds, such as "3 flips, 3 judged valid, 0 confirmed". It is empty for a report of tests."""
    note: str
    """What was left out, or what to beware of. It may be empty."""
    is_masked: bool = False


def export(
    session: Session,
    suffix: str,
    standing: Standing = "valid",
    variants: Which | None = None,
    kinds: FindingKinds = "both",
    mask: bool = True,
) -> Export:
    """It raises ProbeError in place of making a file that would wrongly look like a clean result."""
    from probe_tui.reports import document, html, markdown, masking, training  # slow, and seldom wanted

    state, every = session.state, list(session.state.findings.values())
    if variants is not None:
        return _variants(session, suffix, standing, variants)
    asked_for = only(every, "all", kinds)
    has_verdicts = any(each.validity or each.review.verdict or each.stands for each in asked_for)
    # That no flip is valid is worth a report; that none was judged is not.
    may_be_empty = suffix in _REPORTS and (has_verdicts or not asked_for or state.has_results_of_tests)
    findings = (only if may_be_empty else handed_on)(every, standing, kinds)
    note = left_out_words(every, standing, kinds)
    if suffix in _REPORTS:
        write = html.to_html if suffix == ".html" else markdown.to_markdown
        built = document.build_document(session, findings, note)
        shown = masking.masked_document(built, masking.Masker.of(state)) if mask else built
        summary = "" if state.has_results_of_tests and not every else str(tally(findings))
        return Export(write(shown).encode(), summary, note, shown is not built)
    if invalid := sum(finding.called_invalid for finding in findings):
        note = f"A reviewer or the judge called {invalid:,} of these invalid, so the label may be wrong."
    return Export(render_rows(training.finding_rows(findings), suffix), str(tally(findings)), note)


def _variants(session: Session, suffix: str, standing: Standing, which: Which) -> Export:
    standings: tuple[Standing, ...] = ("all", standing)
    every, rows = (variant_rows(session.state, which, each) for each in standings)
    if not every:
        raise ProbeError(f"The session has no {which} variants.", "Write some with `generate` or in the app.")
    left_out = sum("generator" in row for row in every) - sum("generator" in row for row in rows)
    note = (
        f"Left out: {counted(left_out, 'variant')} whose label neither the judge nor a person has passed. "
        "To take them too, add --only all."
    )
    if not rows:
        raise ProbeError("No variant has a label that can be trusted.", note)
    if suffix == ".json":
        return _questions(rows, note * bool(left_out))
    notes = (note * bool(left_out), consistency_words(session.state))
    return Export(render_rows(rows, suffix), counted(len(rows), "row"), " ".join(filter(None, notes)))


def _questions(rows: list[dict[str, Any]], note: str) -> Export:
    if not (questions := [row for row in rows if "answers" in row]):
        raise ProbeError("A .json file is for written questions, and there is none.", "Write .csv or .jsonl.")
    unconfirmed = sum(row["labelled_by"] == "model" for row in questions)
    summary = f"{counted(len(questions), 'question')}, {unconfirmed:,} model-labelled"
    return Export(to_squad(questions).encode(), summary, note)


def render_rows(rows: list[dict[str, Any]], suffix: str) -> bytes:
    from probe_tui.reports import training

    return (training.to_csv if suffix == ".csv" else training.to_json_lines)(rows).encode()
