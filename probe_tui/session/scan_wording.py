"""A scan's results in plain words, the same on the screen, in the terminal and in reports."""

from collections import Counter
from typing import get_args

from probe_tui.core.results.weakness import Trend, Weakness
from probe_tui.session.finding import Finding
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.wording import change_words
from probe_tui.util.numbers import counted

FAILING_TRENDS: tuple[Trend, ...] = ("new", "worse")
_ENDINGS = {
    "done": "The scan tried all that it knows.",
    "out_of_time": "The scan used all its time, so a longer scan may find more.",
    "out_of_queries": "The scan used all its queries, so a longer scan may find more.",
    "cancelled": "The scan was stopped early, so there may be more to find.",
    "error": "The scan ended with an error, so there may be more to find.",
}


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    if 0 < share < 0.0095:
        return f"{share:.1%}" if share >= 0.001 else "<0.1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def count_words(weakness: Weakness) -> str:
    return f"{weakness.broke:,} of {weakness.tried:,}"


def interval_words(weakness: Weakness) -> str:
    return " to ".join(map(percent, weakness.interval))


def kind_words(weakness: Weakness) -> str:
    """Such as "miss, under evasion"."""
    kind = weakness.direction or "any class"
    return kind + ", under evasion" * (weakness.threat == "evasion" and weakness.evidence == "edit")


def rate_sentence(weakness: Weakness) -> str:
    """The rate, with its interval and its baseline."""
    rate = f"{count_words(weakness)} rows ({percent(weakness.rate)}; likely {interval_words(weakness)})"
    if weakness.evidence == "slice":
        return f"The model is wrong on {rate}, against {percent(weakness.baseline)} of the other rows."
    return f"It breaks {rate}, against {percent(weakness.baseline)} for a harmless edit."


def reach_sentence(weakness: Weakness) -> str:
    """It is empty if the reach is not known."""
    subject = "These are" if weakness.evidence == "slice" else "The edit fits"
    return f"{subject} {percent(weakness.reach)} of all rows." * bool(weakness.reach)


def trend_words(weakness: Weakness) -> str:
    """Such as "better (was 88%, 53 of 60)". It is empty without a baseline."""
    if (earlier := weakness.earlier) is None:
        return ""
    if not earlier.tried:
        return earlier.trend
    rate = percent(min(1.0, earlier.broke / earlier.tried))
    return f"{earlier.trend} (was {rate}, {earlier.broke:,} of {earlier.tried:,})"


def trend_summary(scan: ScanResults) -> str:
    """Such as "1 new, 2 same, 3 fixed". It is empty without a baseline."""
    trends = Counter(each.earlier.trend for each in compared(scan) if each.earlier)
    return ", ".join(f"{trends[trend]:,} {trend}" for trend in reversed(get_args(Trend)) if trends[trend])


def compared(scan: ScanResults) -> list[Weakness]:
    """The weaknesses that have a trend against a baseline, the new and the worse first."""
    order = get_args(Trend)
    every = scan.ranked("confirmed", "checking", "lead", "held", "merged")
    places = [(-order.index(each.earlier.trend), each) for each in every if each.earlier]
    return [each for _, each in sorted(places, key=lambda pair: pair[0])]


def gate_failures(scan: ScanResults) -> list[Weakness]:
    return [each for each in compared(scan) if each.earlier and each.earlier.trend in FAILING_TRENDS]


def effort_words(scan: ScanResults) -> str:
    return f"{counted(scan.progress.queries, 'query', 'queries')} in {scan.progress.seconds:,.0f} s"


def ending_sentence(scan: ScanResults) -> str:
    return (
        _ENDINGS[scan.end.outcome] if scan.end else "The scan has not finished, so there may be more to find."
    )


def answer_words(finding: Finding, brief: bool = False) -> str:
    """What the model said of an example, such as "toxic 0.98 → 0.41" or "labelled A, read as B (0.93)".

    `brief` suits a column: it has only the watched score, or only the two answers.
    """
    task, variant = finding.model.task, finding.variant
    now, then = task.compared(variant, finding.before, finding.after, None)
    after, before = ({score.name: score.probability for score in side} for side in (now, then))
    if not finding.model.has_scores:
        after = before = {}
    watched = task.watched or ""
    old, new = before.get(watched), after.get(watched)
    if finding.is_flip and old is not None and new is not None:
        places = 3 if task.aim.threshold in (round(old, 2), round(new, 2)) else 2  # to show which side
        return f"{watched} {old:.{places}f} → {new:.{places}f}"
    if brief and new is not None:
        return f"{watched} {new:.2f}"
    if brief:
        if not finding.is_flip or finding.meant is not None:
            return f"{finding.label} read as {finding.predicted}"
        return change_words(finding.label, finding.predicted)

    def scored(name: str, chance: float | None) -> str:
        return name if chance is None else f"{name} ({chance:.2f})"

    answer = scored(finding.predicted, after.get(finding.predicted))
    if not finding.is_flip:
        answer = answer if new is None else f"{finding.predicted} ({watched} {new:.2f})"
        return f"labelled {finding.label}, read as {answer}"
    if finding.meant is not None:
        return f"should be {finding.label}, read as {answer}"
    return change_words(scored(finding.original_label, before.get(finding.original_label)), answer)
