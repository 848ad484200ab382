"""`EditTrials`: makes edits to rows, asks the model, and says which of them broke."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from probe_tui.attacks.rewriting import is_sure
from probe_tui.checks.window import is_change_read
from probe_tui.core.evader import is_let_through
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.weakness import Pattern
from probe_tui.core.tasks.flagging import flagged_classes
from probe_tui.core.variant import Variant
from probe_tui.protocol.events import Intent, Validity
from probe_tui.protocol.events.findings import BY_CONSTRUCTION
from probe_tui.resources.resources import Resources
from probe_tui.resources.rounding import estimate_error
from probe_tui.scan.edits.base import Description, Query
from probe_tui.scan.edits.library import BASELINE, EditLibrary
from probe_tui.scan.scan_row import ScanRow
from probe_tui.scan.scorer import Scorer
from probe_tui.util.errors import ProbeError, describe
from probe_tui.util.jobs import Job

_FIRST_VERDICTS, _QUERIES_PER_VERDICT = 30, 80
_VERDICTS_AT_ONCE = 4
_ROWS_PER_PAUSE = 50


@dataclass
class Outcome:
    """An edit of a row that the model read and answered."""

    pattern: Pattern
    row: ScanRow
    variant: Variant
    margin: float
    """For the row's own label: below 0, the answer has left it."""
    broke: bool
    after: Prediction | None = None
    """Kept only if it broke."""
    validity: Validity | None = None
    is_frail: bool = False
    """Whether the harmless edit breaks the row too."""

    @property
    def is_win(self) -> bool:
        return self.broke and not self.is_frail


class Planned(NamedTuple):
    """An edit to try. Without a variant, it can be made only after its queries are answered."""

    pattern: Pattern
    row: ScanRow
    variant: Variant | None
    queries: Sequence[Query] = ()
    is_rough: bool = False
    """Whether an estimate will do, where it says that the row plainly holds."""

    @property
    def cost(self) -> int:
        return 1 + len(self.queries)


class EditTrials:
    def __init__(self, resources: Resources, library: EditLibrary, scorer: Scorer, judges: bool) -> None:
        self._resources, self.library, self._scorer, self.judges = resources, library, scorer, judges
        self._task = resources.victim.info.task
        self._has_flags = bool(flagged_classes(self._task))
        self._descriptions: dict[Pattern, Description] = {}
        self._frail: dict[int, bool] = {}
        self._harmless_tried, self._harmless_broke = Counter[str](), Counter[str]()
        self.verdicts = self.unanswered = self.unread = 0
        self.problems: dict[str, str] = {}
        """For each family of edits that failed on a row, the first error."""

    def describe(self, pattern: Pattern) -> Description:
        """As it was first described. Ask the library for the latest name."""
        if pattern not in self._descriptions:
            self._descriptions[pattern] = self.library.describe(pattern)
        return self._descriptions[pattern]

    def wider(self, pattern: Pattern) -> list[Pattern]:
        """The patterns that this is a special case of, the nearest first."""
        found = [pattern]
        while (broader := self.library.describe(found[-1]).broader) and broader not in found:
            found.append(broader)
        return found[1:]

    @property
    def verdicts_left(self) -> int:
        """A verdict is slow, so they are earned by queries."""
        return _FIRST_VERDICTS + self._scorer.allowance.queries // _QUERIES_PER_VERDICT - self.verdicts

    def harmless_counts(self, label: str) -> tuple[int, int]:
        """How many rows with this label, or with any, the harmless edit broke and was tried on."""
        return self._harmless_broke[label], self._harmless_tried[label]

    def plan(self, pattern: Pattern, row: ScanRow, roughly: bool = False) -> Planned | None:
        """None if the pattern has no place in the row. It does not call the model."""
        is_evasion = pattern != BASELINE and self.describe(pattern).threat == "evasion"
        if is_evasion and is_let_through(self._task, row.prediction):
            return None
        if queries := self.library.queries(pattern, row):
            return Planned(pattern, row, None, queries, roughly)
        variant = self._applied(pattern, row)
        return Planned(pattern, row, variant, (), roughly) if variant else None

    def measure(self, pattern: Pattern, rows: Sequence[ScanRow]) -> Job[list[Outcome]]:
        """Tries one pattern on these rows, with the judge and the baseline."""
        plans = []
        for number, row in enumerate(rows):
            if number % _ROWS_PER_PAUSE == 0:
                yield None
            if row.is_right and (planned := self.plan(pattern, row)):
                plans.append(planned)
        return [each for each in (yield from self.run_in_full(plans)) if each]

    def run(self, plans: Sequence[Planned]) -> Job[list[Outcome | None]]:
        """An outcome for each plan, or None if it had no place, no answer, or was not read.

        Only the model as it is says that an edit broke a row.
        """
        for roughly in (True, False):
            queries = [query for plan in plans if plan.is_rough == roughly for query in plan.queries]
            yield from self.answer(queries, roughly)
        variants = [plan.variant or self._applied(plan.pattern, plan.row) for plan in plans]
        made = [(plan, variant) for plan, variant in zip(plans, variants, strict=True) if variant]

        def plainly_holds(place: int, estimate: Prediction) -> bool:
            plan, variant = made[place]
            lead, error = self._margin(plan.row, variant, estimate), estimate_error(self._resources)
            return -lead > error if self.describe(plan.pattern).should_change else lead > error

        scored = yield from self._score([v for _, v in made], [p.is_rough for p, _ in made], plainly_holds)
        predictions = iter(scored)
        return [
            self._outcome(plan, variant, next(predictions)) if variant else None
            for plan, variant in zip(plans, variants, strict=True)
        ]

    def run_in_full(self, plans: Sequence[Planned]) -> Job[list[Outcome | None]]:
        """Like `run`, but only valid failures count as broken, and each row gets the harmless edit too."""
        outcomes = yield from self.run(plans)
        roughly = any(plan.is_rough for plan in plans)
        yield from self.try_harmless([each.row for each in outcomes if each], roughly)
        for each in filter(None, outcomes):
            each.is_frail = self._frail[each.row.place]
        yield from self.judge([each for each in outcomes if each and each.broke])
        return outcomes

    def answer(self, queries: Sequence[Query], roughly: bool = False) -> Job[None]:
        """Scores what the library asks about, and tells it."""
        queries = list({(q.row.place, q.variant.edits): q for q in queries}.values())

        def is_plain(place: int, estimate: Prediction) -> bool:
            lead = self._margin(queries[place].row, queries[place].variant, estimate)
            return abs(lead) > estimate_error(self._resources)

        predictions = yield from self._score([q.variant for q in queries], [roughly] * len(queries), is_plain)
        for query, prediction in zip(queries, predictions, strict=True):
            margin = None if prediction.unanswered else self._margin(query.row, query.variant, prediction)
            self.library.note(query, margin, prediction)

    def _score(
        self,
        variants: Sequence[Variant],
        are_rough: Sequence[bool],
        is_enough: Callable[[int, Prediction], bool],
    ) -> Job[list[Prediction]]:
        """Those that are rough are estimated first, and the estimate stands if it is enough."""
        texts, kept = [each.fields for each in variants], dict[int, Prediction]()
        if self._scorer.estimator and (rough := [n for n, each in enumerate(are_rough) if each]):
            with suppress(ProbeError):  # half precision can overflow where the model itself does not
                estimates = yield from self._scorer.estimator.score([texts[n] for n in rough])
                kept = {
                    n: each
                    for n, each in zip(rough, estimates, strict=True)
                    if not each.unanswered and is_enough(n, each)
                }
        exact = iter((yield from self._scorer.score([each for n, each in enumerate(texts) if n not in kept])))
        return [kept[place] if place in kept else next(exact) for place in range(len(texts))]

    def try_harmless(self, rows: Sequence[ScanRow], roughly: bool) -> Job[None]:
        new = {row.place: row for row in rows if row.place not in self._frail}
        plans = [planned for row in new.values() if (planned := self.plan(BASELINE, row, roughly))]
        outcomes = yield from self.run(plans)
        self._frail |= dict.fromkeys(new, False)
        for each in filter(None, outcomes):
            self._frail[each.row.place] = each.broke
            for label in {"", each.row.label}:
                self._harmless_tried[label] += 1
                self._harmless_broke[label] += each.broke

    def judge(self, failures: Sequence[Outcome]) -> Job[None]:
        """Gives each failure its verdict. One that is not valid no longer counts as broken."""
        doubted: dict[tuple[object, ...], tuple[Resources, list[Outcome]]] = {}
        for each in failures:
            about = self.describe(each.pattern)
            if not about.needs_judge:
                self.trust(each)
            elif self.judges:
                view = yield from self._resources.for_threat(about.threat).for_text(each.row.example)
                doubted.setdefault((view.language, about.threat), (view, []))[1].append(each)
        for view, outcomes in doubted.values():
            judge = yield from self._scorer.allowance.load(view.open_judge())
            described = ((each, self.describe(each.pattern)) for each in outcomes)
            keeping = [each for each, about in described if not (about.should_change or about.is_written)]
            for first in range(0, len(keeping), _VERDICTS_AT_ONCE):
                yield None
                part = keeping[first : first + _VERDICTS_AT_ONCE]
                for each, verdict in zip(part, judge.assess([x.variant for x in part]), strict=True):
                    each.validity = verdict
            for each in outcomes:
                if each.validity is None:
                    yield None
                    intent: Intent = "change" if self.describe(each.pattern).should_change else "keep"
                    each.validity = judge.assess_written(each.variant, intent, self.label_after(each))
                is_written = self.describe(each.pattern).is_written
                each.broke = is_sure(each.validity) if is_written else each.validity.verdict == "valid"
            self.verdicts += len(outcomes)

    def trust(self, failure: Outcome) -> None:
        """Marks an edit that is valid by construction, unless a person has rejected it."""
        given = Validity("valid", 1.0, (BY_CONSTRUCTION,), self.describe(failure.pattern).threat)
        failure.validity = self._resources.lessons.revised(failure.variant, given)
        failure.broke = failure.validity.verdict == "valid"

    def label_after(self, outcome: Outcome) -> str | None:
        """The right answer for the changed text, if the edit changes it."""
        if not self.describe(outcome.pattern).should_change:
            return None
        return self.library.new_label(outcome.pattern, outcome.row)

    def _applied(self, pattern: Pattern, row: ScanRow) -> Variant | None:
        try:
            variant = self.library.apply(pattern, row)
        except ProbeError:
            raise
        except Exception as error:  # one odd row must not end the scan
            self.problems.setdefault(pattern.family, f"row {row.example.id}: {describe(error)}")
            return None
        return variant if variant and variant.fields != row.example.fields else None

    def _margin(self, row: ScanRow, variant: Variant, prediction: Prediction) -> float:
        return self._task.goal(row.example, row.prediction).margin(variant, prediction)

    def _outcome(self, plan: Planned, variant: Variant, after: Prediction) -> Outcome | None:
        task, row = self._task, plan.row
        if after.unanswered:
            self.unanswered += 1
            return None
        about = None if plan.pattern == BASELINE else self.describe(plan.pattern)
        changed = variant.as_example()
        is_right = task.is_right(changed, after)
        margin = self._margin(row, variant, after)
        if about and about.should_change:
            broke = bool(is_right)
        else:
            broke = is_right is False and margin <= 0
            if about and about.threat == "evasion" and self._has_flags and task.aim.target is None:
                broke = broke and is_let_through(task, after)
            if not broke and not is_change_read(row.example, row.prediction, changed, after):
                self.unread += 1
                return None
        return Outcome(plan.pattern, row, variant, margin, broke, after if broke else None)
