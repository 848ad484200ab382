"""Runs a suite as events, for the app's engine and for headless use."""

from collections.abc import Callable

from probe_tui.attacks.toolbox import Toolbox
from probe_tui.checks.suite_run import run_suite
from probe_tui.core.board import Verdict
from probe_tui.core.commands import RunSuite
from probe_tui.core.events import SuiteStarted, Tested
from probe_tui.core.jobs import Job


def suite_job(toolbox: Toolbox, order: RunSuite, emit: Callable[[SuiteStarted | Tested], None]) -> Job[None]:
    def report(number: int, verdict: Verdict) -> None:
        emit(Tested(number=number, verdict=verdict))

    emit(SuiteStarted(name=order.suite.name))
    yield from run_suite(toolbox, order.suite, order.seed, report, order.rows)
