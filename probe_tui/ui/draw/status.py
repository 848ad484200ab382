"""Marks and short accounts that say where a sentence stands, and how far a flip can be trusted."""

from rich.cells import cell_len

from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.rule import rules_of
from probe_tui.core.variant import Variant
from probe_tui.session.finding import ALREADY_WRONG, NO_CAUSE, Finding, WrongRow
from probe_tui.session.history import ExampleHistory
from probe_tui.session.state import SessionState
from probe_tui.session.tally import Tally
from probe_tui.session.wording import judged_words, trial_words
from probe_tui.ui.draw.cells import Cell, Row, clip, paragraph
from probe_tui.util.numbers import counted

VERDICT_TONES = {"valid": "good", "doubtful": "warning", "unsure": "warning", "invalid": "dim"}
VERDICT_MARKS = {
    "valid": Cell("✘", "bad"),
    "doubtful": Cell("?", "warning"),
    "unsure": Cell("?", "warning"),
    "invalid": Cell("⊘", "dim"),
}
OUTCOME_MARKS = {
    "reduced": Cell("▾", "accent"),
    "already_wrong": Cell("≠", "warning"),
    "nothing_to_edit": Cell("∅", "dim"),
    "exhausted": Cell("✔", "good"),
    "out_of_queries": Cell("◔", "warning"),
    "out_of_time": Cell("◔", "warning"),
    "cancelled": Cell("■", "dim"),
    "error": Cell("!", "warning"),
    "unanswered": Cell("…", "warning"),
}
_HEADLINES = {
    "already_wrong": "Already wrong.",
    "nothing_to_edit": "Nothing to edit.",
    "exhausted": "No flip.",
    "out_of_queries": "Out of queries.",
    "out_of_time": "Out of time.",
    "cancelled": "",
    "error": "Error.",
    "unanswered": "No answer.",
    "reduced": "Reduced.",
}
_FOUND_NOTHING = ("exhausted", "out_of_queries", "out_of_time")


def status_mark(history: ExampleHistory, finding: Finding | None = None) -> Cell:
    if history.running:
        return Cell("◐", "accent")
    if finding is not None:
        return flip_mark(finding)
    return OUTCOME_MARKS.get(history.outcome or "", Cell("·", "dim"))


def flip_mark(finding: Finding) -> Cell:
    """A finding's sign. A person's verdict outranks the judge's, and the data's label."""
    if finding.confirmed:
        return Cell("★", "bad")
    judged = finding.validity.verdict if finding.validity else ""
    verdict = finding.review.verdict or judged if finding.is_failure else "invalid"
    return VERDICT_MARKS.get(
        verdict, Cell("◌", "warning") if finding.is_flip else OUTCOME_MARKS["already_wrong"]
    )


def true_label(state: SessionState, example: Example) -> str:
    """The row's label in the model's words, or a person's in its place. One that is of no use gets a `?`."""
    if state.victim is None:
        return example.label or ""
    task, row = state.victim.task, state.wrong_row(example.id)
    example = row.labelled if row else example
    if task.ignores_labels or not example.has_gold:
        return ""
    return f"{example.label or ''}?" if task.label_problem(example) else task.brief_gold(example) or ""


def label_rows(state: SessionState, example: Example, width: int) -> list[Row]:
    if not (label := true_label(state, example)):
        return []
    row = state.wrong_row(example.id)
    lead = "corrected label " if row is not None and row.review.label is not None else "label "
    return [[Cell(lead, "dim"), Cell(clip(label, width - len(lead)), "accent")]]


def wrong_row_rows(row: WrongRow, width: int) -> list[Row]:
    mark, kind = flip_mark(row), "" if row.cause == ALREADY_WRONG else f": a {row.cause}"
    if not row.is_failure:
        return paragraph(f"{mark.text} No failure: after review, the model is right.", width, mark.tone)
    rows = paragraph(f"{mark.text} Already wrong{kind}. It says {row.predicted}.", width, mark.tone, 2)
    if row.verdict:
        rows += paragraph(
            f"{'Confirmed' if row.confirmed else 'Reviewed'}: {row.verdict}.", width, "plain", 2
        )
    return rows


_FEWEST_LISTED = 2


def tally_words(counts: Tally, width: int, depth: int) -> tuple[str, list[Row]]:
    """A list's subtitle where the counts fit in one, and otherwise rows under it, if it can spare them."""
    flips, valid, confirmed = counts.flip_counts
    bare = counts._replace(wrong_confirmed=0, wrong_rejected=0, written_confirmed=0, written_rejected=0)
    for wrong in (counts.wrong_words, bare.wrong_words):
        if cell_len(line := " · ".join(filter(None, [flips, valid, confirmed, wrong]))) <= width - 2:
            return line, []
    lines = (
        [f"{flips} · {valid}", confirmed] if len(flips + valid) + 3 <= width else [flips, valid, confirmed]
    )
    rows = [[Cell("─" * width, "dim")], *(row for line in lines for row in paragraph(line, width))]
    rows += paragraph(counts.wrong_words, width) if counts.wrong else []
    return ("", rows) if len(rows) + _FEWEST_LISTED <= depth else (clip(line, width - 2), [])


def welcome_rows(sentence: str, width: int) -> list[Row]:
    return [
        *paragraph("Press enter to fool the model on this:", width, "key"),
        [],
        *paragraph(sentence, width, "strong"),
        [],
        *paragraph("Or type a sentence of your own below.", width),
    ]


def run_title(history: ExampleHistory) -> str:
    if history.run is None:
        return f"Sentence · step {history.position}" if history.position else "Sentence"
    run, queries = history.run, counted(history.run.queries, "query", "queries")
    return f"{run.plan.recipe} · step {history.position} · {queries} · {run.seconds:.1f} s"


def flip_rows(finding: Finding, unjudged: str, width: int, lines: int) -> list[Row]:
    """A finding and its verdicts, cut to fit in `lines`. `unjudged` is shown until the judge gives one."""
    if isinstance(finding, WrongRow):
        return wrong_row_rows(finding, width)
    found = finding.unmended or finding
    clean, attacked = finding.before.accuracy, found.after.accuracy
    change = (
        f"Flipped from {finding.original_label} to {found.predicted}"
        if clean is None or attacked is None
        else f"Accuracy fell from {clean:.0%} to {attacked:.0%}"
    )
    headline = paragraph(f"✘ {change}.", width, "bad")
    if finding.model.task.has_links and len(headline) > 1:
        sides = (("✘ Flipped from ", finding.original_label), ("to ".rjust(15), found.predicted))
        both = [[Cell(lead + clip(links, width - len(lead)), "bad")] for lead, links in sides]
        headline = both if lines > 2 else paragraph(f"✘ {change}.", width, "bad", 1)
    remarks = [
        "Mended on the Review screen." if finding.unmended else None,
        finding.verdict and f"{'★ Confirmed' if finding.confirmed else 'Reviewed'}: {finding.verdict}.",
        finding.review.label and f"Right label: {finding.label}.",
    ]
    review = paragraph(text, width, "plain", 2) if (text := " ".join(filter(None, remarks))) else []
    if found is not finding and found.validity is None:
        return headline + review
    verdict, tone = unjudged, "dim"
    if found.validity is not None:
        other = found.other_validity
        verdict = f"{judged_words(found.validity)}." + (
            f" Under {other.threat}: {other.verdict}." if other else ""
        )
        tone = "good" if found.validity.verdict == "valid" else "warning"
    return headline + paragraph(verdict, width, tone, max(1, lines - len(headline + review))) + review


def trial_rows(history: ExampleHistory, state: SessionState, width: int, lines: int) -> list[Row]:
    if history.trial is None or history.trial.end.edits != history.edits:
        return []
    rule = clip(str(history.trial.end.rule), 60)
    rows = paragraph(f"As a rule, {rule} {trial_words(history.trial, state)}.", width, "accent")
    if len(rows) <= lines:
        return rows
    return paragraph(f"As a rule it {trial_words(history.trial, state, brief=True)}.", width, "accent")


def further_flip_rows(variant: Variant, history: ExampleHistory, width: int, lines: int) -> list[Row]:
    """What else the run came across, as far as it fits in `lines`."""
    end = history.run.end if history.run and history.run.last_step == history.step else None
    if history.run is None or end is None or not end.alternatives or lines < 3:
        return []
    rows: list[Row] = [[], [Cell("It also flips with", "dim")]]
    for other in end.alternatives[: lines - 2]:
        causes = (
            rule.cause for _, rule in rules_of(Variant(variant.example, other.edits), history.run.plan.threat)
        )
        verdict = other.validity.verdict if other.validity else "not judged"
        change = clip("; ".join(causes) or NO_CAUSE, width - len(verdict) - 4)
        rows.append([Cell(f"  {change}  "), Cell(verdict, VERDICT_TONES.get(verdict, "dim"))])
    return rows


def outcome_rows(history: ExampleHistory, try_again: str, width: int) -> list[Row]:
    mark = status_mark(history)
    end = history.run.end if history.run and history.run.last_step == history.step else None
    if end is None or end.outcome == "flipped":
        return []
    headline = _HEADLINES[end.outcome] * ("no flip" not in end.reason.lower())
    rows = paragraph(" ".join(filter(None, (mark.text, headline, end.reason))), width, mark.tone)
    return rows + (paragraph(try_again, width) if try_again and end.outcome in _FOUND_NOTHING else [])


def cut_rows(variant: Variant, prediction: Prediction | None, width: int) -> list[Row]:
    if prediction is None or not prediction.cut:
        return []
    unread = sum(len(variant.fields.get(name, "")[start:]) for name, start in prediction.cut.items())
    return paragraph(f"✂ Too long: the model misses {counted(unread, 'character')}.", width, "warning")
