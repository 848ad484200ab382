"""A finding's verdicts in plain words, the same on the screen and in reports."""

from collections import Counter
from collections.abc import Iterable

from probe_tui.core.threat import VALID_IF, Threat
from probe_tui.core.variant import Edit
from probe_tui.protocol.events import Review, Validity
from probe_tui.session.history import RuleState
from probe_tui.session.state import SessionState
from probe_tui.session.tally import Tally, tally
from probe_tui.util.numbers import counted


def outcome_words(outcome: str) -> str:
    """How a search ended. Sessions and JSON keep the stored name."""
    return "no flip" if outcome == "exhausted" else outcome.replace("_", " ")


def judge_words(validity: Validity) -> str:
    reasons = "; ".join(validity.reasons)
    return f"{validity.verdict} ({reasons})" if reasons else validity.verdict


def judged_words(validity: Validity) -> str:
    """Such as "Judged valid (natural threat)"."""
    reasons = "; ".join(validity.reasons)
    return f"Judged {validity.verdict} ({validity.threat} threat){f': {reasons}' * bool(reasons)}"


def threat_words(counts: Tally) -> str:
    """Which threat the counts of flips are under, as a sentence. It is empty if there are none."""
    if counts.mixes_threats:
        return f"The flips are under two threats, natural and evasion: {', '.join(counts.flip_counts)}."
    threat: Threat = "evasion" if counts.evasion_flips else "natural"
    return f"The threat is {threat}: a flip is valid if {VALID_IF[threat]}." * bool(counts.flips)


def change_words(before: str, after: str) -> str:
    """Two answers with an arrow between them, unless they have such signs of their own."""
    has_signs = any(sign in before + after for sign in (" → ", " = "))
    return f"was {before}, now {after}" if has_signs else f"{before} → {after}"


def edit_words(edits: Iterable[Edit]) -> str:
    return "; ".join(f"{edit.old.strip() or '∅'} → {edit.new.strip() or '∅'}" for edit in edits)


def review_details(review: Review) -> list[tuple[str, str]]:
    """The parts of a review other than its verdict, as names and values."""
    details = [
        ("right label", review.label),
        ("plausibility", review.plausibility and f"{review.plausibility}/5"),
        ("grammar", review.grammar and f"{review.grammar}/5"),
        ("tags", ", ".join(review.tags)),
        ("note", review.note),
    ]
    return [(name, value) for name, value in details if value]


def trial_words(trial: RuleState, state: SessionState, brief: bool = False) -> str:
    end, counts = trial.end, tally(state.findings[found] for found in trial.findings)
    fitted = end.applied - end.already_wrong
    stopped = f", stopped after {end.seen:,} of {end.rows:,}" if end.seen < end.rows else ""
    if not fitted:
        return f"fits no sentence{' that the model gets right' * bool(end.applied)}{stopped}"
    if brief:
        return f"breaks {end.broken:,} of {fitted:,} ({counts.valid:,} judged valid){stopped}"
    _, valid, confirmed = counts.flip_counts
    under = " under evasion" * bool(counts.evasion_flips and not counts.mixes_threats)
    standing = f" ({valid}{under}, {confirmed})" if end.broken else ""
    return f"breaks {end.broken:,} of the {counted(fitted, 'sentence')} it fits{standing}{stopped}"


def trial_account(trial: RuleState, state: SessionState) -> str:
    end = trial.end
    wrong = f" Left out: {end.already_wrong:,} that the model already gets wrong." * bool(end.already_wrong)
    return f"Tried as a rule on {counted(end.seen, 'sentence')}, it {trial_words(trial, state)}.{wrong}"


def dropped_words(reasons: Iterable[str]) -> str:
    """Such as "3× broken grammar, 1× refuses", the commonest first."""
    kinds = Counter(reason.partition(":")[0] for reason in reasons)
    return ", ".join(f"{count:,}× {kind}" for kind, count in kinds.most_common())
