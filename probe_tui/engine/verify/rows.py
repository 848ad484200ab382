"""Checks that a model gets other rows right, so that always giving one class does not pass for a fix."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.row_sample import sample_rows
from probe_tui.data.read import Columns, read_file
from probe_tui.engine.verify.findings import by_class_name, gold_and_predicted
from probe_tui.engine.verify.request import Request
from probe_tui.models.victim import Victim
from probe_tui.reports.checks import Check, unchecked
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError

ALLOWED_OF_KNOWN = 0.2
"""The share that may be wrong, of rows that the recorded model got right."""
ALLOWED_OF_UNKNOWN = 0.5
"""And of rows that it was never asked about."""
_ENOUGH_ROWS = 5
_MOST_FROM_A_FILE = 100
_WRONG_SHOWN = 2


def check_rows(
    state: SessionState,
    recorded: ModelInfo,
    victim: Victim,
    failures: Sequence[Example],
    wrong_rows: Sequence[Example],
    request: Request,
) -> Iterator[Check]:
    """`failures` are the originals and the attempts that are checked one by one, with their gold.

    `wrong_rows` are checked so too, but they stand in a constant answer's way only if they must be fixed.
    """
    task, to_fix = victim.info.task, wrong_rows if request.expect == "fixed" else ()
    failures = failures or to_fix
    users = [row for row in map(task.fit, request.rows) if task.gold(row) is not None]
    if request.rows and not users:
        raise ProbeError("The rows of --data have no labels.", "Name their column with --label-column.")
    taken = {tuple(each.fields.values()) for each in failures}
    known = [row for row in _right_then(state, recorded) if tuple(row.fields.values()) not in taken]

    def check(name: str, rows: Sequence[Example], allowed: float) -> Iterator[Check]:
        if rows:
            limit = allowed if request.max_failure_rate is None else request.max_failure_rate
            yield _check(name, rows, victim, limit)

    sources = (("the session's", known, ALLOWED_OF_KNOWN), ("--data's", users, ALLOWED_OF_UNKNOWN))
    is_unlike, one_answer_would_do = _unlike_test(failures, victim)
    if is_unlike is None:
        for source, rows, allowed in sources:
            yield from check(f"{source} other rows", rows, allowed)
        return
    for source, rows, allowed in sources:
        yield from check(f"{source} rows of other classes", list(filter(is_unlike, rows)), allowed)
        yield from check(f"{source} rows like the findings", list(filterfalse(is_unlike, rows)), allowed)
    unlike = list(filter(is_unlike, known))
    if len(unlike) >= _ENOUGH_ROWS or any(map(is_unlike, users)):
        return
    rows, problem = _file_rows(state, recorded)
    spare = sample_rows(list(filter(is_unlike, rows)), _MOST_FROM_A_FILE, 0)
    yield from check("the data file's rows of other classes", spare, ALLOWED_OF_UNKNOWN)
    if one_answer_would_do and not (unlike or spare or any(map(is_unlike, to_fix))):
        yield unchecked(
            "rows",
            "rows of other classes",
            f"There are none, so a model that always says {task.counted_gold(failures[0])} would pass. "
            f"{problem}Give labelled rows with --data FILE.",
        )


def _right_then(state: SessionState, recorded: ModelInfo) -> Iterator[Example]:
    for name, history in state.histories_by_model.get(recorded.key, {}).items():
        found = state.findings.get(history.wrong_row or "")
        if found is not None and not found.dismissed:  # a person may have overruled its label
            continue
        if history.steps and not (first := history.steps[0].prediction).unanswered:
            row = by_class_name(recorded, recorded.task.resolved(state.examples[name], first))
            if recorded.task.is_right(row, first):
                yield row
    for attempt in state.rounds.attempts.values():
        if attempt.model_key == recorded.key and state.rounds.standing(attempt) == "held":
            yield attempt.example


def _unlike_test(
    failures: Sequence[Example], victim: Victim
) -> tuple[Callable[[Example], bool] | None, bool]:
    """What tells a row of a class that no failure has, and whether one answer is right for all failures."""
    model, task = victim.info, victim.info.task
    if not failures or task.ignores_labels or not task.scores_labels:
        return None, False
    if task.picks_class:
        covered = set(map(task.gold, failures))
        has_others = len(covered) < len(model.labels)
        return (lambda row: task.gold(row) not in covered) if has_others else None, len(covered) == 1
    [answer] = victim.score([failures[0].fields])
    if not all(task.is_right(each, answer) for each in failures):
        return None, False
    return lambda row: task.is_right(row, answer) is False, True


def _file_rows(state: SessionState, recorded: ModelInfo) -> tuple[list[Example], str]:
    """The labelled rows that the session left untouched, and why a file gave none."""
    rows, problem, task = [], "", recorded.task
    histories = state.histories_by_model.get(recorded.key, {})
    asked = {
        tuple(state.examples[name].fields.values()) for name, history in histories.items() if history.steps
    }
    for file in state.files:
        dataset = None
        with suppress(ProbeError):
            dataset = read_file(Path(file.path), Columns.from_record(file.columns))
        if dataset is None or dataset.sha256 != file.sha256:
            problem = f"The session's data file, {Path(file.path).name}, is gone or has changed. "
            continue
        fitted = (task.fit(row) for row in dataset.examples if tuple(row.fields.values()) not in asked)
        rows += [
            by_class_name(recorded, row) for row in fitted if row.has_gold and not task.label_problem(row)
        ]
    return rows, problem


def _check(name: str, rows: Sequence[Example], victim: Victim, allowed: float) -> Check:
    task = victim.info.task
    answers = list(zip(rows, victim.score([row.fields for row in rows]), strict=True))
    wrong = [(row, answer) for row, answer in answers if not task.is_right(row, answer)]
    unanswered = sum(bool(answer.unanswered) for _, answer in wrong)
    passed = len(wrong) <= allowed * len(rows) and unanswered < len(rows)
    silent = f", {unanswered:,} without an answer" if unanswered else ""
    lines = [f"{len(rows) - len(wrong):,} of {len(rows):,} right{silent}; {1 - allowed:.0%} must be"]
    for row, answer in () if passed else wrong[:_WRONG_SHOWN]:
        lines += [row.text, f"  {gold_and_predicted(task, row, answer)}"]
    details = {
        "rows": len(rows),
        "right": len(rows) - len(wrong),
        "unanswered": unanswered,
        "allowed": allowed,
    }
    return Check("rows", name, "right" if passed else "wrong", passed, lines, details | {"rule": task.rule})
