"""A suite's verdicts as tables, examples, plain data and JUnit XML."""

from collections.abc import Sequence
from typing import Any, Literal

from probe_tui.core.board import TEST_TYPES, Verdict
from probe_tui.core.plurals import counted
from probe_tui.reports.cases import cards_of, lines_of, record_of
from probe_tui.reports.checks import Outcome, junit_of
from probe_tui.reports.parts import Group, Table
from probe_tui.session.boards import SuiteBoard


def status_of(verdict: Verdict) -> Literal["passed", "failed", "skipped", "unfinished"]:
    if not verdict.is_done:
        return "unfinished"
    return "skipped" if verdict.skipped else "passed" if verdict.passed else "failed"


def _percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")


def account_of(verdict: Verdict) -> str:
    if verdict.skipped or not verdict.cases:
        return verdict.skipped or "Not run."
    rate, allowed = _percent(verdict.rate), _percent(verdict.allowed)
    return f"{verdict.failed:,} of {counted(verdict.cases, 'case')} failed ({rate}; {allowed} allowed)."


def cell_of(verdicts: Sequence[Verdict]) -> str:
    """The tests of one capability and type, together."""
    is_done = all(verdict.is_done for verdict in verdicts)
    if not (cases := sum(verdict.cases for verdict in verdicts)):
        return "" if not verdicts else "– skipped" if is_done else "· not run"
    mark = "◐" if not is_done else "✔" if all(verdict.passed for verdict in verdicts) else "✘"
    return f"{mark} {sum(verdict.failed for verdict in verdicts) / cases:6.1%} of {cases:,}"


def matrix(board: SuiteBoard) -> Table:
    rows = [
        (capability, *(cell_of(board.cell(row, column)) for column in range(len(TEST_TYPES))))
        for row, capability in enumerate(board.capabilities)
    ]
    return Table(("Failure rate", *TEST_TYPES.values()), rows)


def summary(board: SuiteBoard) -> str:
    statuses = [status_of(verdict) for verdict in board.verdicts.values()]
    order = ("passed", "failed", "skipped", "unfinished")
    counts = (f"{statuses.count(each)} {each}" for each in order if each in statuses)
    return f"{counted(len(statuses), 'test')}: {', '.join(counts)}"


def suite_tables(board: SuiteBoard) -> list[tuple[str, Table]]:
    rows: list[tuple[str, ...]] = [
        (each.capability, each.type.upper(), each.name, status_of(each), f"{account_of(each)} {each.note}")
        for each in board.verdicts.values()
    ]
    tests = Table(("capability", "type", "test", "outcome", ""), rows)
    return [(f"Suite: {board.name}", matrix(board)), ("Tests", tests)]


def suite_examples(board: SuiteBoard) -> list[Group]:
    failing = sorted((each for each in board.verdicts.values() if each.failures), key=lambda each: -each.rate)
    return [Group(each.name, account_of(each), cards_of(each.failures)) for each in failing]


def verdict_record(verdict: Verdict) -> dict[str, Any]:
    return {
        "kind": "test",
        "name": verdict.name,
        "capability": verdict.capability,
        "type": verdict.type,
        "status": status_of(verdict),
        "cases": verdict.cases,
        "failed": verdict.failed,
        "failure_rate": round(verdict.rate, 6) if verdict.cases else None,
        "max_failure_rate": verdict.allowed,
        "note": verdict.skipped or verdict.note,
        "examples": list(map(record_of, verdict.failures)),
    }


def to_junit(board: SuiteBoard) -> bytes:
    """A test that did not finish fails, so that an interrupted run cannot pass."""
    outcomes = [
        Outcome(
            f"{verdict.capability}.{verdict.type}",
            verdict.name,
            "It did not finish." if not verdict.is_done else "" if verdict.passed else account_of(verdict),
            [line for case in verdict.failures for line in lines_of(case)],
            verdict.skipped or None,
        )
        for verdict in board.verdicts.values()
    ]
    return junit_of(board.name, outcomes)
