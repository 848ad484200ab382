"""`ScanRun`: one scan. It shares the queries among its kinds of work, and emits what they find."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Protocol

from msgspec.structs import replace

from probe_tui.catalogue.generators import GENERATORS, LOOP
from probe_tui.catalogue.scan_config import ScanConfig, ScanData
from probe_tui.core.results.weakness import Pattern, Weakness
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.core.tasks.flagging import flagged_classes
from probe_tui.core.threat import THREATS, Threat
from probe_tui.models.slices import tokens_in
from probe_tui.protocol import events as e
from probe_tui.protocol.commands import ScanSoFar
from probe_tui.resources.resources import Resources
from probe_tui.resources.rounding import rounding_of
from probe_tui.scan import statistics
from probe_tui.scan.bandit import Bandit
from probe_tui.scan.edit_checks import EditChecks
from probe_tui.scan.edit_trials import EditTrials
from probe_tui.scan.edits.library import EditLibrary
from probe_tui.scan.marks import marks_of
from probe_tui.scan.measured import Measured, weakness_id
from probe_tui.scan.merging import merged
from probe_tui.scan.publisher import Publisher
from probe_tui.scan.resuming import restore_edits, restore_slices
from probe_tui.scan.rewording import LEAD, Rewording
from probe_tui.scan.row_pool import RowPool, has_usable_label
from probe_tui.scan.scorer import Allowance, OutOfQueries, Scorer
from probe_tui.scan.slice_checks import SliceChecks
from probe_tui.scan.slices.finder import SliceFinder
from probe_tui.scan.split import near_copy_groups
from probe_tui.util.errors import Cancelled, OutOfRequests, OutOfTime, ProbeError, describe
from probe_tui.util.jobs import Job
from probe_tui.util.numbers import counted

ENOUGH_ROWS = 200
"""With fewer, only an edit that breaks many of them can be confirmed."""
_SHARES = {"rows": 0.27, "confirm": 0.3, "find": 0.25, "survey": 0.18, "reword": 0.5}
"""Of the tokens. Work that has nothing to do leaves its share to the rest."""
_REWORDING = 1500
"""What the writer's work on one row counts for, in usual rows scored."""
_OPENING = 1000
"""For up to so many queries, finding and confirming a first weakness come before the other work."""
_CAN_WAIT = 3
"""Work that can wait has its share cut by this, and catches up later."""
_SMALLEST_STEP, _LARGEST_STEP, _FIRST_ROWS = 32, 400, 64
_MOST_DIRECTIONS = 4
_BEFORE_THE_LAST_LOOK = 0.95
"""Of the time. The rest is kept for slices."""
_FEWEST_TO_HOLD = 8


class ScanGate(Protocol):
    """Compares a scan with an earlier one."""

    def measure(self, run: "ScanRun") -> Job[None]:
        """Runs before the search, within its allowance."""

    def revised(self, found: Sequence[Measured], is_last: bool) -> tuple[list[Measured], list[Weakness]]:
        """What the search and the gate have measured, and the merged weaknesses to report."""

    def closing_events(self) -> Iterator[e.Event]: ...

    def notes(self) -> Iterator[str]: ...

    def problem(self, outcome: e.ScanOutcome) -> ProbeError | None:
        """After the scan has ended: why it can neither pass nor fail."""


class ScanRun:
    """Its job may be closed at any moment, and still ends the scan. Only queries steer it, never the time."""

    pool: RowPool
    trials: EditTrials
    finder: SliceFinder

    def __init__(
        self,
        resources: Resources,
        config: ScanConfig,
        data: ScanData,
        emit: Callable[[e.Event], None],
        so_far: ScanSoFar | None = None,
        gate: ScanGate | None = None,
        fast: bool = True,
    ) -> None:
        """With `so_far` it resumes a scan, and the config's limits are a new allowance.

        If it is `fast`, and the model has a cheaper copy, estimates steer the work on the finding rows.
        """
        if not data.rows:
            raise ProbeError("There are no rows to scan.", "Give a file with some texts.")
        self._task = resources.victim.info.task
        self.data = replace(data, rows=tuple(map(self._task.fit, data.rows)))
        # The session holds these rows and no others, so `verify` can give its judge the same.
        self.resources = resources.knowing(knowledge_of(resources.knowledge.description, data.rows))
        self._config, self._emit, self._so_far, self._gate = config, emit, so_far, gate
        self._before = so_far.progress if so_far else e.ScanProgressed(queries=0, seconds=0.0)
        self.allowance, self._fast = Allowance(config.max_seconds, config.max_queries), fast
        self._scorer = Scorer(resources.victim, self.allowance)
        self._spent = dict.fromkeys(_SHARES, 0.0)
        """In units of one usual row."""
        self._slices: SliceChecks | None = None
        self._rewording: Rewording | None = None
        self._kept: dict[str, Measured] = {}
        """What was confirmed before the scan was resumed."""
        self._publisher = Publisher(emit, so_far.weaknesses if so_far else ())
        self._has_begun = self._is_ready = self._has_ended = False

    def job(self) -> Job[None]:
        try:
            yield from self._prepare()
            outcome: e.ScanOutcome = "done"
            try:
                share = _BEFORE_THE_LAST_LOOK if self._slices else 1.0
                yield from self.allowance.timed(self._search(), share)
            except OutOfTime:
                outcome = "out_of_time"
            except (OutOfQueries, OutOfRequests):
                outcome = "out_of_queries"
            try:
                if self._slices:
                    yield from self.allowance.timed(self._slices.look(is_last=True))
            except OutOfTime:
                outcome = "out_of_time"
            self._end(outcome)
            if self._gate and (problem := self._gate.problem(outcome)):
                raise problem
        except Cancelled:
            raise
        except Exception as error:
            self._end("error", describe(error))
            raise
        finally:
            self.stop()

    def stop(self) -> None:
        """Reports what is known, and ends the scan unless it has ended. It does not call the model."""
        self._end("cancelled")

    def _prepare(self) -> Job[None]:
        config, task, rows = self._config, self._task, self.data.rows
        self._emit(self._before if self._so_far else e.ScanStarted(config=config, data=self.data))
        self._has_begun = True
        if config.loop:
            yield from self.resources.require(GENERATORS[LOOP].needs)
        self._labelled = sum(has_usable_label(task, row) for row in rows)
        if self._fast:
            yield from self.resources.open_cheaper_victim()
            self._scorer = Scorer(self.resources.victim, self.allowance, self.resources.cheaper_victim)
        self.pool, self.trials = yield from self.open_rows(self.data, config)
        self._groups = len(set(self.pool.groups))
        has_directions = task.has_classes and len(task.counted_classes) <= _MOST_DIRECTIONS
        self._bandit = Bandit(self.pool, self.trials, has_directions)
        self._edits = EditChecks(task, self.pool, self.trials)
        self.finder = SliceFinder(self.resources, self.data)
        if self._labelled:
            self._slices = SliceChecks(task, self.pool, self.finder, self._before.rows)
        if self._so_far:
            self._restore(self._so_far)
        if config.loop:
            parts = self._scorer, self.pool, self.trials.library, self._bandit
            self._rewording = Rewording(self.resources, *parts, config.seed, self._emit)
        self._is_ready = True

    def open_rows(self, data: ScanData, config: ScanConfig) -> Job[tuple[RowPool, EditTrials]]:
        """Some rows and the edits to them. All that are opened share the scan's allowance and its answers."""
        task, rows = self._task, data.rows
        examples = [task.spelt_out(row) if has_usable_label(task, row) else row for row in rows]
        subject, threats = config.subject or task.subject(rows[0]), self._threats(config)
        library = EditLibrary(self.resources, examples, subject, threats, config.seed)
        yield from library.prepare()
        pool = RowPool(task, rows, (yield from near_copy_groups(rows)), self._scorer, config.seed)
        return pool, EditTrials(self.resources, library, self._scorer, config.judge)

    def _threats(self, config: ScanConfig) -> Sequence[Threat]:
        if config.threat == "evasion" or (config.threat is None and flagged_classes(self._task)):
            return THREATS
        return ("natural",)

    def _restore(self, so_far: ScanSoFar) -> None:
        kept = restore_edits(so_far, self.trials, self._bandit, self._edits)
        kept += restore_slices(so_far, self._slices) if self._slices else []
        self._kept = {each.weakness.id: each for each in kept}
        scores = so_far.marks.scores if so_far.marks else ()
        self._scorer.remember((self.data.rows[place].fields, answer) for place, answer in scores)
        # What must be done again comes on top of its share, or it would never get further than before.
        self._spent["rows"] = len(scores) - so_far.progress.rows
        self._spent["survey"] = -int(_SHARES["survey"] * so_far.progress.queries)

    def _search(self) -> Job[None]:
        if self._gate:
            yield from self._gate.measure(self)
        self.trials.library.observe(self.pool.finding.rows)
        yield from self._score_rows(int(min(_FIRST_ROWS, max(2, self.allowance.queries_left / 4))))
        self._bandit.add(self.trials.library.first_patterns())
        steps = {
            "rows": self._score_rows, "confirm": self._confirm, "find": self._find, "survey": self._survey
        }  # fmt: skip
        steps |= {"reword": self._reword} if self._rewording else {}
        idle: set[str] = set()
        reported, usual = 0, fmean(tokens_in(row.fields) for row in self.data.rows)
        while len(idle) < len(steps):
            allowance, name = self.allowance, min((n for n in steps if n not in idle), key=self._used)
            size = min(max(_SMALLEST_STEP, allowance.queries // 40), _LARGEST_STEP)
            before = allowance.work
            if allowance.queries_left < 2:
                raise OutOfQueries
            had_work = yield from steps[name](int(max(1, min(size, allowance.queries_left / 3))))
            self._spent[name] += max((allowance.work - before) / usual, had_work)
            idle = set() if had_work else idle | {name}
            if had_work and allowance.queries >= reported + min(size, 8 * _SMALLEST_STEP):
                self._report()
                reported = allowance.queries
            yield None

    def _used(self, name: str) -> float:
        used = self._spent[name] / _SHARES[name]
        if name == "reword":  # not before the edits have had their turn at the rows
            return used + _REWORDING
        if name == "confirm":
            return used if self._edits.has_news else _CAN_WAIT * used
        if name == "rows" and not self._slices:
            used *= 2  # slices are what needs many rows
        is_opening = name != "find" and not self._edits.confirmed and self.allowance.queries < _OPENING
        return _CAN_WAIT * used if is_opening else used

    def _score_rows(self, size: int) -> Job[bool]:
        if self.pool.is_scored:
            return False
        self.trials.library.observe((yield from self.pool.grow(size)))
        self._bandit.add(())  # a label may be new
        if self._slices and self._slices.is_due:
            yield from self._slices.look()
        return True

    def _find(self, size: int) -> Job[bool]:
        had_rows = yield from self._bandit.step(size)
        nominees = list(self._bandit.nominees())
        for arm in nominees:
            self._edits.add(arm)
        return had_rows or bool(nominees)

    def _confirm(self, size: int) -> Job[bool]:
        return (yield from self._edits.step(size))

    def _survey(self, size: int) -> Job[bool]:
        queries = self.trials.library.survey(size)
        yield from self.trials.answer(queries, roughly=True)
        self._bandit.learn()
        return bool(queries)

    def _reword(self, size: int) -> Job[bool]:
        had_a_row = self._rewording is not None and (yield from self._rewording.step())
        if had_a_row:
            self._spent["reword"] += _REWORDING
            self._emit(self._progress())
        return had_a_row

    def _report(self, is_last: bool = False) -> None:
        found = [*self._edits.measured(is_last), *(self._slices.measured(is_last) if self._slices else ())]
        by_id = self._kept | {
            x.weakness.id: x
            for x in found
            if x.weakness.id not in self._kept or x.weakness.status == "confirmed"
        }
        if self._gate:
            found, weaknesses = self._gate.revised(list(by_id.values()), is_last)
            by_id = {each.weakness.id: each for each in found}
        else:
            weaknesses = merged(list(by_id.values()))
        self._bandit.settled_causes = {
            x.about.cause for x in by_id.values() if x.about and x.weakness.status == "confirmed"
        }
        confirmed = {each.id for each in weaknesses if each.status == "confirmed"}
        self._edits.explained = {each.id for each in weaknesses if each.merged_into in confirmed}
        if is_last:
            weaknesses += [each for each in self._held() if each.id not in by_id]
        self._emit(self._progress())
        self._publisher.publish(weaknesses, by_id, is_last)
        if is_last:
            marks = marks_of(self._task, self.pool, self._bandit, self.trials.library, by_id.values())
            if self._rewording:
                marks.searched[LEAD] = self._rewording.tried, self._rewording.broke
            self._emit(marks)

    def _held(self) -> Iterator[Weakness]:
        """The edits that were tried often enough, and that no direction of which earned a check."""
        tried, broke = Counter[Pattern](), Counter[Pattern]()
        nominated = {arm.pattern for arm in self._bandit.arms.values() if arm.is_nominated}
        for arm in self._bandit.arms.values():
            tried[arm.pattern] += arm.tried
            broke[arm.pattern] += arm.broke
        harmless_broke, harmless_tried = self.trials.harmless_counts("")
        for pattern, times in tried.items():
            if pattern not in nominated and times >= _FEWEST_TO_HOLD and broke[pattern] <= 0.1 * times:
                about = self.trials.library.describe(pattern)
                interval = statistics.exact_interval(broke[pattern], times)
                yield Weakness(
                    weakness_id(pattern, ""), about.name, "edit", pattern, "held", about.threat,
                    tried=times, broke=broke[pattern], interval=interval,
                    baseline=round(harmless_broke / max(1, harmless_tried), 4),
                )  # fmt: skip

    def _progress(self) -> e.ScanProgressed:
        before, pool = self._before, self.pool
        edits = len({arm.pattern for arm in self._bandit.arms.values() if arm.tried})
        rows, wrong = max((pool.scored, pool.wrong), (before.rows, before.wrong))
        return e.ScanProgressed(
            queries=before.queries + self.allowance.queries,
            seconds=round(before.seconds + self.allowance.seconds, 2),
            rows=rows,
            wrong=wrong,
            patterns=max(before.patterns, edits + self.finder.patterns_tried),
        )

    def _end(self, outcome: e.ScanOutcome, *notes: str) -> None:
        if self._has_ended or not self._has_begun:
            return
        self._has_ended = True
        if self._is_ready:
            self._report(is_last=True)
            notes += tuple(self._notes())
            if self._gate:
                notes += tuple(self._gate.notes())
                if outcome not in ("cancelled", "error") and (problem := self._gate.problem(outcome)):
                    outcome, notes = "error", (*notes, describe(problem))
                for event in self._gate.closing_events():
                    self._emit(event)
        estimates = self._scorer.estimator.queries if self._scorer.estimator else 0
        precision, machine = rounding_of(self.resources, estimates > 0)
        self._emit(
            e.ScanEnded(
                outcome=outcome, notes=notes, estimates=estimates, precision=precision, machine=machine
            )
        )

    def _notes(self) -> Iterator[str]:
        trials, rows = self.trials, len(self.data.rows)
        if self._groups < ENOUGH_ROWS:
            distinct = counted(self._groups, "row" if self._groups == rows else "distinct row")
            yield (
                f"With {distinct}, only a weakness that strikes many of them can be confirmed. "
                f"It needs {ENOUGH_ROWS - self._groups:,} more rows to confirm one that strikes 1 in 5."
            )
        if not self._labelled:
            yield "The rows have no labels, so the model's own answers stand in, and no slices were sought."
        if unanswered := trials.unanswered + self.pool.asked - self.pool.scored:
            yield f"{counted(unanswered, 'text')} got no answer, and counted neither way."
        if trials.unread:
            yield f"{counted(trials.unread, 'edit')} lay past what the model reads, and counted neither way."
        if self._rewording:
            yield self._rewording.account
        yield from self.finder.notes
        for family, problem in trials.problems.items():
            yield f"Edits of the kind '{family}' skipped {problem}"
