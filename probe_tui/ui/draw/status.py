"""Short accounts of where a sentence stands."""

from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.core.visible import counted
from probe_tui.session.state import Finding, Work
from probe_tui.ui.draw.cells import Row, paragraph
from probe_tui.ui.draw.tables import status_mark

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


def outcome_rows(finding: Finding | None, work: Work, width: int) -> list[Row]:
    mark = status_mark(work)
    if finding is not None:
        rows = paragraph(f"✘ Flipped from {finding.label} to {finding.predicted}.", width, "bad")
        return rows + (paragraph(f"Verdict: {finding.verdict}", width) if finding.verdict else [])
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
