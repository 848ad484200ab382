"""Short accounts of where a sentence stands."""

from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.core.visible import counted
from probe_tui.session.state import Finding, Work
from probe_tui.session.wording import trial_words
from probe_tui.ui.draw.cells import Row, clip, paragraph
from probe_tui.ui.draw.tables import status_mark
from probe_tui.ui.draw.verdicts import judge_rows

_HEADLINES = {
    "already_wrong": "Already wrong.",
    "nothing_to_edit": "Nothing to edit.",
    "exhausted": "No flip.",
    "out_of_queries": "Out of queries.",
    "out_of_time": "Out of time.",
    "cancelled": "",
    "error": "Error.",
}


def run_title(work: Work) -> str:
    if work.run is None:
        return f"Sentence · step {work.position}" if work.position else "Sentence"
    run, queries = work.run, counted(work.run.queries, "query", "queries")
    return f"{run.plan.recipe} · step {work.position} · {queries} · {run.seconds:.1f} s"


def flip_rows(finding: Finding, unjudged: str, width: int, lines: int) -> list[Row]:
    """The judge's reasons are cut to fit in `lines`. The Review screen has them whole."""
    found = finding.unmended or finding
    headline = paragraph(f"✘ Flipped from {finding.original_label} to {found.predicted}.", width, "bad")
    remarks = [
        finding.unmended and "Mended on the Review screen.",
        finding.verdict and f"Verdict: {finding.verdict}.",
        finding.review.label and f"Right label: {finding.label}.",
    ]
    review = paragraph(said, width, "plain", 2) if (said := " ".join(filter(None, remarks))) else []
    if found is not finding and found.validity is None:
        return headline + review
    return headline + judge_rows(found, unjudged, width, max(1, lines - len(headline + review))) + review


def trial_rows(work: Work, width: int) -> list[Row]:
    if work.trial is None or work.trial.edits != work.edits:
        return []
    return paragraph(f"{clip(str(work.trial.rule), 60)}: {trial_words(work.trial)}.", width, "accent")


def outcome_rows(work: Work, width: int) -> list[Row]:
    mark = status_mark(work)
    end = work.run.end if work.run and work.run.last_step == work.step else None
    if end is None or end.outcome == "flipped":
        return []
    return paragraph(
        " ".join(filter(None, (mark.text, _HEADLINES[end.outcome], end.reason))), width, mark.tone
    )


def cut_rows(variant: Variant, prediction: Prediction | None, width: int) -> list[Row]:
    if prediction is None or not prediction.cut:
        return []
    unread = sum(len(variant.fields.get(name, "")[start:]) for name, start in prediction.cut.items())
    return paragraph(f"✂ Too long: the model misses {counted(unread, 'character')}.", width, "warning")
