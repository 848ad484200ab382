"""`Remeasuring`: puts an earlier scan's rows and edits to a new model, just as that scan made them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from msgspec.structs import replace

from probe_tui.core.results.weakness import Weakness
from probe_tui.core.variant import Variant
from probe_tui.protocol.events import ScanMarked, WeaknessStruck
from probe_tui.scan import statistics
from probe_tui.scan.edit_trials import EditTrials, Outcome
from probe_tui.scan.measured import FEWEST_EXAMPLES, MOST_EXAMPLES, Measured, brevity, weakness_id
from probe_tui.scan.row_pool import RowPool
from probe_tui.scan.scan_row import ScanRow
from probe_tui.scan.scorer import Allowance
from probe_tui.scan.slices.base import Slice
from probe_tui.scan.slices.finder import SliceFinder
from probe_tui.scan.trends import Change, Pair, paired_change, unpaired_change
from probe_tui.util.jobs import Job

_ROUNDS = ((150, 12), (400, 25), (1000, 50), (10**6, 100), (10**6, 200))
"""By the end of each, so many unedited rows, and so many rows for each weakness. The first is a must."""
_SHARE = 0.55
"""Of the allowance, after which the rest is left to the search."""
_ROWS_AT_ONCE = 100


@dataclass(eq=False)
class OldWeakness:
    weakness: Weakness
    before: Mapping[int, bool]
    """Whether each row failed then. It is empty if that was on rows which the session does not hold."""
    places: Sequence[int]
    asked: int = 0
    unanswered: int = 0
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def is_measured(self) -> bool:
        return self.asked >= min(_ROUNDS[0][1], len(self.places)) and 2 * self.unanswered <= self.asked


class Remeasuring:
    """The pool and the trials have the earlier scan's rows, seed and judge."""

    def __init__(self, pool: RowPool, trials: EditTrials, marks: ScanMarked, has_same_rows: bool) -> None:
        self.pool, self._trials, self._marks, self._has_same_rows = pool, trials, marks, has_same_rows
        self.old: list[OldWeakness] = []
        self.rows_wanted = len(marks.right) + len(marks.wrong)

    @property
    def has_enough_rows(self) -> bool:
        return self.pool.asked >= min(_ROUNDS[0][0], self.rows_wanted) - 1

    def add(self, weakness: Weakness, finder: SliceFinder) -> Job[None]:
        places = self.pool.confirming.places
        before: dict[int, bool] = {}
        if trials := self._marks.trials.get(weakness.id):
            before = dict.fromkeys(trials.held, False) | dict.fromkeys(trials.broke, True)
            places = [place for place in (*places, *self.pool.finding.places) if place in before]
        elif weakness.evidence == "slice" and weakness.pattern.family != "class":
            places = yield from finder.members(Slice(weakness.pattern), places)
        self.old.append(OldWeakness(weakness, before, places))

    def run(self, allowance: Allowance) -> Job[None]:
        for number, (rows, each) in enumerate(_ROUNDS):
            while (left := min(rows, self.rows_wanted) - self.pool.asked) > 0 and not self.pool.is_scored:
                if number and _is_spent(allowance):
                    return
                self._trials.library.observe((yield from self.pool.grow(min(left, _ROWS_AT_ONCE))))
            for old in self.old:
                # With no record of its rows, many of those that it is offered are not its own.
                while old.asked < min(len(old.places), each * (1 if old.before else 3)):
                    if number and _is_spent(allowance):
                        return
                    yield from self._ask(old, old.places[old.asked : old.asked + _ROUNDS[0][1]])

    def _ask(self, old: OldWeakness, places: Sequence[int]) -> Job[None]:
        weakness, unanswered = old.weakness, self._trials.unanswered
        answered = yield from self.pool.rows_at(places)
        rows = [row for row in answered if old.before or label_of_rows(weakness) in ("", row.label)]
        if weakness.evidence == "slice":
            rows = [row for row in rows if Slice(weakness.pattern).has_label(row.label)]
        if weakness.evidence == "edit":
            old.outcomes += yield from self._trials.measure(weakness.pattern, rows)
        else:
            old.outcomes += [
                Outcome(weakness.pattern, row, Variant(row.example), row.margin, is_struck(weakness, row))
                for row in rows
            ]
        old.asked += len(places)
        old.unanswered += len(places) - len(answered) + self._trials.unanswered - unanswered

    def change(self, old: OldWeakness, now: Weakness) -> Change:
        if not old.before:
            cases = len({each.row.group for each in old.outcomes})
            return unpaired_change(old.weakness.tried, old.weakness.broke, cases, now.rate)
        return paired_change(Pair(x.row.group, old.before[x.row.place], x.broke) for x in old.outcomes)

    def measured(self, old: OldWeakness) -> Measured:
        """With today's counts and examples. With too few examples, it is only a lead."""
        was, outcomes = old.weakness, old.outcomes
        is_edit = was.evidence == "edit"
        baseline = fmean([x.is_frail for x in outcomes] or [0]) if is_edit else self._rate_of_others(old)
        now = with_counts(was, [x.row.group for x in outcomes], [x.broke for x in outcomes])
        severity = was.severity * (now.rate / was.rate) ** 1.5 if was.rate else was.severity
        now = replace(now, baseline=round(baseline, 4), severity=round(severity, 6), earlier=None)
        examples = self.examples(was.id, [each for each in outcomes if each.broke])
        if len(examples) < FEWEST_EXAMPLES:
            now = replace(now, status="lead", note="Too few rows failed here to confirm it again.")
        elif was.status != "confirmed":
            now = replace(now, status="confirmed", note="")
        kept = outcomes if self._has_same_rows else []  # otherwise its places mean nothing in this scan
        return Measured(
            now,
            self._trials.describe(was.pattern) if is_edit else None,
            frozenset(each.row.place for each in kept),
            {each.row.place: each.variant for each in kept if each.broke},
            examples,
        )

    def examples(self, weakness: str, failures: Sequence[Outcome]) -> list[WeaknessStruck]:
        """The clearest first, and no two of them near copies."""
        distinct = {each.row.group: self._struck(weakness, each) for each in reversed(failures)}
        return sorted(distinct.values(), key=lambda each: -each.clarity)[:MOST_EXAMPLES]

    def _rate_of_others(self, old: OldWeakness) -> float:
        own, labels = set(old.places), {each.row.label for each in old.outcomes}
        rows = [row for row in self.pool.confirming.rows if row.is_labelled]
        if old.weakness.pattern.family == "class":
            return fmean(
                [not r.is_right for r in rows if r.label not in old.weakness.pattern.arguments] or [0]
            )
        others = (row for row in rows if row.place not in own)
        return fmean([not r.is_right for r in others if not old.weakness.label or r.label in labels] or [0])

    def _struck(self, weakness: str, failure: Outcome) -> WeaknessStruck:
        row, edits = failure.row, failure.variant.edits
        example = self.pool.examples[row.place]
        if not self._has_same_rows:  # the new input may use its id for another text
            example = replace(example, id=f"baseline:{example.id}")
        return WeaknessStruck(
            weakness, example, row.prediction, row.margin, edits,
            failure.after, failure.validity, self._trials.label_after(failure) if edits else None,
            round(brevity(example.text) + self.pool.firmness(row) * bool(edits) - failure.is_frail, 3),
        )  # fmt: skip


def with_counts(weakness: Weakness, groups: Sequence[int], failed: Sequence[bool]) -> Weakness:
    rows = statistics.rows_per_case(groups, failed)
    interval = statistics.exact_interval(sum(failed) / rows, len(failed) / rows)
    return replace(weakness, tried=len(failed), broke=sum(failed), interval=interval)


def label_of_rows(weakness: Weakness) -> str:
    """The label that its rows have before any edit. It is empty if they may have any."""
    labels = [name for name in (weakness.label, weakness.predicted) if name]
    own = [name for name in labels if weakness_id(weakness.pattern, name) == weakness.id]
    return next(iter(own or labels), "")


def is_struck(weakness: Weakness, row: ScanRow) -> bool:
    """A slice whose id holds a wrong answer counts only that answer."""
    counts_any = weakness.id != weakness_id(weakness.pattern, weakness.label, weakness.predicted)
    return not row.is_right and (counts_any or weakness.predicted in ("", row.answer))


def _is_spent(allowance: Allowance) -> bool:
    is_late = allowance.seconds >= _SHARE * allowance.max_seconds
    return is_late or allowance.queries >= _SHARE * (allowance.queries + allowance.queries_left)
