"""The controller of the Tests screen, and of adding tests to the user's own suite."""

from pathlib import Path

from msgspec.structs import replace

from probe_tui import suites
from probe_tui.catalogue.stress_config import StressConfig, StressData
from probe_tui.core.aim import Aim
from probe_tui.core.example import Example
from probe_tui.core.prompt import is_instruction
from probe_tui.core.results.cases import Case, Page
from probe_tui.core.results.weakness import Weakness
from probe_tui.core.row_sample import sample_each_class, sample_rows
from probe_tui.core.rule import Rule
from probe_tui.protocol import commands as c
from probe_tui.protocol import events as e
from probe_tui.reports.weakness_exports import weakness_test
from probe_tui.session.finding import ALREADY_WRONG, Finding, WrittenRow
from probe_tui.session.own_sets import own_sets
from probe_tui.suites.library import find_suite, own_folder
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted
from probe_tui.workbench.controllers.screen import ScreenController
from probe_tui.workbench.listing import Listing
from probe_tui.workbench.session_sync import SessionSync

USUAL_ROWS = 100
OWN_SUITE = "mine"


class TestsController(ScreenController):
    def __init__(self, sync: SessionSync, listing: Listing) -> None:
        super().__init__(sync)
        self._listing = listing
        self._chosen: str | None = None
        self.config, self.most_rows = StressConfig(seed=sync.setup.plan.seed), USUAL_ROWS
        self.suggested: c.Suggested | None = None

    @property
    def view(self) -> e.ResultsViewed:
        return self._sync.state.results_view

    @property
    def is_running(self) -> bool:
        return self._sync.awaits(c.RunSuite, c.Stress, c.SuggestWords)

    @property
    def suite_name(self) -> str | None:
        """The one that was chosen, or else the one that suits the model."""
        victim = self._sync.state.victim
        return self._chosen or (suites.default_suite(victim) if victim else None)

    @property
    def case(self) -> Case | None:
        failures = self._sync.state.shown_failures[self.view.failure or 0 :]
        return failures[0][1] if failures else None

    # Moving about

    def _show(self, view: e.ResultsViewed) -> None:
        if view != self.view:
            self._sync.record(view)

    def open(self, page: Page | None = None) -> None:
        """Each page opens where the user left it."""
        left = self._sync.state.last_results_views
        page = page or (list(left)[-1] if left else "suite")
        self._show(left.get(page, e.ResultsViewed(page=page)))

    def close(self) -> None:
        self._show(e.ResultsViewed())

    def point_at(self, row: int, column: int) -> None:
        self._show(replace(self.view, row=row, column=column, failure=None))

    def point_at_failure(self, place: int | None) -> None:
        """None closes the cell."""
        count = len(self._sync.state.shown_failures)
        if place is not None and not count:
            raise ProbeError("Nothing failed here.", "Pick one that has failures.")
        self._show(replace(self.view, failure=place and max(0, min(place, count - 1))))

    def move(self, rows: int, columns: int = 0) -> None:
        self._show(self._sync.state.moved_in_results(rows, columns))

    # Running

    def _need_model(self) -> None:
        if self._sync.model_problem is not None or self._sync.state.victim is None:
            raise ProbeError("There is no model to test yet.", "Wait for it to load, or choose one with f2.")

    def _suite(self) -> suites.Suite:
        self._need_model()
        if (name := self.suite_name) is None:
            raise ProbeError("No shipped suite is for this kind of model.", "Press c to choose one.")
        return suites.read_suite(name)

    def choose_suite(self, name: str) -> None:
        suites.read_suite(name)  # refuses a bad one
        self._chosen = name

    def _rows(self, of_each_class: bool = False) -> tuple[Example, ...]:
        victim, sample = self._sync.state.victim, sample_each_class if of_each_class else sample_rows
        rows = sample(self._listing.rows, self.most_rows, self._sync.setup.plan.seed)
        rows = [row for row in rows if not is_instruction(row)]
        return tuple(row for row in rows if victim is None or victim.task.can_read(victim.task.fit(row)))

    def run(self) -> None:
        sync, page = self._sync, self.view.page or "suite"
        if page == "suite":
            suite = self._suite()
            sync.connection.send(c.RunSuite(suite, sync.setup.plan.seed, self._rows(suite.picks_rows)))
        elif rows := self._rows():
            self._need_model()
            sets, config = own_sets(sync.state), replace(self.config, threat=sync.setup.plan.threat)
            sync.connection.send(
                c.Stress(config, StressData(rows, sets={"your own edits": sets} if sets else {}))
            )
        else:
            raise ProbeError("There are no sentences to stress.", "Open a file with ctrl+o.")
        self._show(e.ResultsViewed(page=page))

    # Writing suites

    def masked_tests(self) -> list[tuple[int, str]]:
        return [(number, test.name) for number, test in enumerate(self._suite().tests) if test.has_mask]

    def suggest(self, number: int) -> None:
        self._sync.connection.send(c.SuggestWords(self._suite(), number, self._sync.setup.plan.seed))

    def keep_mask_words(self, test: str, words: list[str]) -> None:
        if not words:
            raise ProbeError("No word is ticked.", "Tick some with space.")
        source = self.suite_name or ""
        target = _own(f"my-{Path(source).stem}") if suites.is_shipped(source) else find_suite(source)
        suites.save_mask_words(source, target, test, words)
        self._chosen = str(target)
        self._sync.notify(f"Kept {counted(len(words), 'word')} in {target}.")

    def keep_findings(self) -> None:
        state = self._sync.state
        confirmed = [each for each in state.findings.values() if each.confirmed]
        if not confirmed:
            noun = "finding" if state.tally.wrong else "flip"
            raise ProbeError(f"No {noun} is confirmed yet.", "Press v on one that is a real failure.")
        self._keep_as_tests(confirmed)

    def keep_wrong_row(self, row: Finding) -> None:
        if row.dismissed:
            raise ProbeError("Its review says that this is no bug.", "Press v if the model is wrong.")
        self._keep_as_tests([row])

    def _keep_as_tests(self, findings: list[Finding]) -> None:
        """One test for each goal, with the flips apart from the wrong rows."""
        cases: dict[tuple[str, Aim | None], list[Example]] = {}
        for each in findings:
            name = "confirmed findings" if each.is_flip else ALREADY_WRONG
            name = "confirmed new texts" if isinstance(each, WrittenRow) else name
            cases.setdefault((name, each.model.aim), []).append(each.as_case)
        self._keep(*(suites.test_from_findings(name, own, aim) for (name, aim), own in cases.items()))

    def keep_weakness(self, weakness: Weakness) -> None:
        self._keep(weakness_test(self._sync.state, weakness))

    def keep_rule(self, rule: Rule, source: Example) -> None:
        others = (row for row in self._rows() if row.fields != source.fields)
        victim = self._sync.state.victim
        self._keep(suites.test_from_rule(rule, [source, *others], victim.aim if victim else None))

    def _keep(self, *tests: suites.Test) -> None:
        name = self._chosen
        target = find_suite(name) if name and not suites.is_shipped(name) else _own(OWN_SUITE)
        for test in tests:
            suites.add_test(target, test)
        self._chosen = str(target)
        added, them = ("a test", "it") if len(tests) == 1 else (counted(len(tests), "test"), "them")
        self._sync.notify(f"Added {added} to {target}. Press 3 to run {them}.")


def _own(name: str) -> Path:
    return own_folder() / f"{name}.yaml"
