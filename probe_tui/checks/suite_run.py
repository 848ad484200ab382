"""Runs a suite's tests on the victim."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from probe_tui.attacks.toolbox import Toolbox
from probe_tui.checks import suite_rules as rules
from probe_tui.checks.suite_cases import Draft, from_rows, from_templates
from probe_tui.checks.suite_changes import check_effects, open_changes
from probe_tui.checks.suite_classes import Unfit, check_shape, class_named
from probe_tui.checks.suite_mask import suggest_words
from probe_tui.checks.suite_rules import Seen
from probe_tui.core.board import CASES_KEPT, Case, Verdict
from probe_tui.core.example import Example
from probe_tui.core.jobs import Job
from probe_tui.core.plurals import counted
from probe_tui.core.roles import subject_of
from probe_tui.core.suites.suite import Suite
from probe_tui.core.tasks.base import without_gold
from probe_tui.core.tasks.gold import spelt_out
from probe_tui.core.tasks.regression import Regression
from probe_tui.core.tasks.tags import Tags
from probe_tui.models.sliced import score_in_slices

REPORTS_PER_TEST = 4
FEWEST_PER_REPORT = 16
UNTICKED_WORDS = 5


def run_suite(
    toolbox: Toolbox,
    suite: Suite,
    seed: int,
    report: Callable[[int, Verdict], None],
    rows: Sequence[Example] = (),
) -> Job[list[Verdict]]:
    """`report` gets a test's place in the suite, and where it stands."""
    verdicts = [Verdict(t.name, t.capability, t.type, allowed=suite.allowed(t)) for t in suite.tests]
    for number, verdict in enumerate(verdicts):
        report(number, verdict)
    for number, verdict in enumerate(verdicts):
        trial = _Trial(toolbox, suite, number, seed, verdict)
        try:
            verdict = yield from trial.run(rows, partial(report, number))
        except Unfit as reason:
            verdict = replace(verdict, skipped=str(reason))
        verdicts[number] = replace(verdict, is_done=True)
        report(number, verdicts[number])
        yield None
    return verdicts


class _Trial:
    """One test, as it runs."""

    def __init__(self, toolbox: Toolbox, suite: Suite, number: int, seed: int, verdict: Verdict) -> None:
        self._toolbox, self._task = toolbox, toolbox.victim.info.task
        self._suite, self._number, self._test, self._seed = suite, number, suite.tests[number], seed
        self._verdict = verdict
        self._failures: list[Case] = []
        self._notes: list[str] = []
        self._rows = self._unchanged = self._idle = 0

    def run(self, rows: Sequence[Example], report: Callable[[Verdict], None]) -> Job[Verdict]:
        drafts = yield from self._drafts(rows)
        wanted = self._suite.cases_of(self._test)
        size = max(FEWEST_PER_REPORT, math.ceil(min(wanted, len(drafts)) / REPORTS_PER_TEST))
        waiting, reported = iter(drafts), 0
        while batch := list(islice(waiting, min(size, wanted - self._verdict.cases))):
            if self._verdict.cases >= reported + size:
                reported = self._verdict.cases
                report(self._verdict)
            yield from self._try_plain(batch) if self._test.type == "mft" else self._try_changed(batch)
        if not self._verdict.cases:
            raise Unfit(self._why_none())
        return replace(self._verdict, failures=tuple(self._failures), note=" ".join(self._remarks()))

    def _drafts(self, rows: Sequence[Example]) -> Job[list[Draft]]:
        """The user's rows come first. It raises Unfit before anything is scored."""
        task, test, model = self._task, self._test, self._toolbox.victim.info
        for name in (*self._suite.needs, *test.needs):
            class_named(task, name)
        if test.must_not_fall or test.must_not_rise:
            rules.watched_classes(task, test)
        if test.has_mask and not test.mask:
            words = yield from suggest_words(self._toolbox, self._suite, self._number, self._seed)
            if not words:
                raise Unfit("The masked language model has no word for {mask}. List some under 'mask'.")
            test = replace(test, mask=tuple(words[:UNTICKED_WORDS]))
            self._notes.append(f"No words are ticked for {{mask}}, so it took: {', '.join(test.mask)}.")
        drafts = from_rows(self._suite, test, task, self._seed, rows)
        drafts += from_templates(self._suite, test, task, self._seed)
        if not drafts:
            raise Unfit("It has no texts of its own. Load some, or give --data FILE.")
        for draft in drafts:
            check_shape(model, draft.example)
            rules.check_expected(task, draft.example, (*draft.expect, *test.must_become))
        check_effects(test, subject_of(model, drafts[0].example))
        return drafts

    def _score(self, examples: Sequence[Example]) -> Job[list[Seen]]:
        predictions = yield from score_in_slices(self._toolbox.victim, [each.fields for each in examples])
        return list(map(Seen, examples, predictions))

    def _try_plain(self, drafts: Sequence[Draft]) -> Job[None]:
        scored = yield from self._score([draft.example for draft in drafts])
        for draft, seen in zip(drafts, scored, strict=True):
            note = rules.unexpected(self._task, seen, draft.expect)
            example = rules.expecting(self._task, draft.example, draft.expect)
            self._count(Case(example, self._task.answer(seen.prediction), note=note) if note else None)

    def _try_changed(self, drafts: Sequence[Draft]) -> Job[None]:
        scored = yield from self._score([draft.example for draft in drafts])
        originals = [self._with_gold(draft, seen) for draft, seen in zip(drafts, scored, strict=True)]
        peers = [seen.example for seen in originals]
        change = yield from open_changes(self._toolbox, self._test, peers, self._seed)
        groups = []
        for draft, example in zip(drafts, peers, strict=True):
            yield None
            groups.append(change(draft, example))
        changed = iter((yield from self._score([each for group in groups for each in group])))
        for draft, before, group in zip(drafts, originals, groups, strict=True):
            self._compare(draft, before, list(islice(changed, len(group))))

    def _with_gold(self, draft: Draft, seen: Seen) -> Seen:
        example = rules.expecting(self._task, draft.example, draft.expect)
        if isinstance(self._task, Regression | Tags):
            example = without_gold(example)
        return Seen(spelt_out(self._task, example, seen.prediction), seen.prediction)

    def _compare(self, draft: Draft, before: Seen, changes: Sequence[Seen]) -> None:
        """A case fails if any of its variants does."""
        task, test = self._task, self._test
        notes = [rules.broken(task, test, before, after, draft.expect) for after in changes]
        if all(note is None for note in notes):
            self._unchanged, self._idle = self._unchanged + (not notes), self._idle + bool(notes)
            return
        self._rows += draft.is_row
        failures = (
            self._failure(before, after, note) for after, note in zip(changes, notes, strict=True) if note
        )
        self._count(next(failures, None))

    def _failure(self, before: Seen, after: Seen, note: str) -> Case:
        task, test = self._task, self._test
        shown = after.example if test.type == "inv" else without_gold(after.example)
        shown = replace(rules.expecting(task, shown, test.must_become), id=f"{shown.id} changed")
        return Case(
            before.example, task.answer(before.prediction), shown, task.answer(after.prediction), note
        )

    def _count(self, failure: Case | None) -> None:
        verdict = self._verdict
        self._verdict = replace(verdict, cases=verdict.cases + 1, failed=verdict.failed + bool(failure))
        if failure and len(self._failures) < CASES_KEPT:
            self._failures.append(failure)

    def _why_none(self) -> str:
        if self._idle:
            return f"No case could fail: {self._why_idle()}."
        return "The change has no place in any of its texts."

    def _why_idle(self) -> str:
        if self._test.must_become:
            return "the model was wrong before the change"
        return "the probability began within the tolerance of its limit"

    def _remarks(self) -> Iterator[str]:
        yield from self._notes
        if self._rows:
            yield f"{counted(self._rows, 'case')} from your data."
        if self._unchanged:
            yield f"Left out {counted(self._unchanged, 'text')} that it did not change."
        if self._idle:
            yield f"Left out {counted(self._idle, 'case')} where {self._why_idle()}."
