"""A finding's verdicts in plain words, the same on the screen and in reports."""

from probe_tui.core.events import Review, RuleTried, Validity
from probe_tui.core.visible import counted


def judge_words(validity: Validity) -> str:
    reasons = "; ".join(validity.reasons)
    return f"{validity.verdict} ({reasons})" if reasons else validity.verdict


def review_details(review: Review) -> list[tuple[str, str]]:
    """All but the verdict."""
    details = [
        ("right label", review.label),
        ("plausibility", review.plausibility and f"{review.plausibility}/5"),
        ("grammar", review.grammar and f"{review.grammar}/5"),
        ("tags", ", ".join(review.tags)),
        ("note", review.note),
    ]
    return [(name, value) for name, value in details if value]


def trial_words(trial: RuleTried) -> str:
    seen = counted(trial.rows, "sentence")
    seen = seen if trial.seen == trial.rows else f"the first {trial.seen:,} of {seen}"
    wrong = f" ({trial.already_wrong:,} already wrong)" if trial.already_wrong else ""
    return f"applies to {trial.applied:,} of {seen}{wrong} and breaks {trial.broken:,}"
