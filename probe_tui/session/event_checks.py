"""Checks that an event fits the state before it is folded in. Each raises ValueError."""

from collections.abc import Iterable

from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.cases import Case
from probe_tui.core.results.metrics_report import MetricsReport
from probe_tui.core.variant import Edit
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError


def example_of(state: SessionState, example_id: str) -> Example:
    if example_id not in state.examples:
        raise ValueError(f"the example '{example_id}' was never added")
    return state.examples[example_id]


def victim_of(state: SessionState) -> ModelInfo:
    if state.victim is None:
        raise ValueError("no model has been loaded")
    return state.victim


def check_logits(state: SessionState, predictions: Iterable[Prediction]) -> None:
    if not all(victim_of(state).task.accepts(prediction) for prediction in predictions):
        raise ValueError("the logits do not match the model's classes")


def check_fields(state: SessionState, example: Example) -> None:
    try:
        victim_of(state).task.check_fields(example)
    except ProbeError as error:
        raise ValueError(
            f"the example '{example.id}' does not suit the model. {error.cause.rstrip('.')}"
        ) from error


def check_gold(example: Example) -> None:
    for span in (*(example.answers or ()), *example.tags, *example.link_ends, *example.rationale):
        if span.field not in example.fields or not 0 <= span.start <= span.end <= len(
            example.fields[span.field]
        ):
            raise ValueError(f"a gold span of the example '{example.id}' does not fit its text")


def check_cases(cases: Iterable[Case]) -> None:
    for case in cases:
        check_gold(case.example)
        check_gold(case.changed or case.example)


def check_report(report: MetricsReport) -> None:
    for row in (row for source in report.sources for row in source.rows):
        check_gold(row)
    for section in report.sections:
        cells = len(section.items)
        is_whole = section.across > 0 and cells and not cells % section.across and len(section.columns) == 3
        if section.across and not is_whole:
            raise ValueError("a matrix has cells missing")
        check_cases(case for item in section.items for case in item.cases)


def check_edits(example: Example, edits: Iterable[Edit]) -> None:
    reached: dict[str, int] = {}
    for edit in edits:
        text = example.fields.get(edit.field)
        in_order = text is not None and reached.get(edit.field, 0) <= edit.start <= edit.end <= len(text)
        if not in_order or example.text_at(edit) != edit.old:
            raise ValueError(f"the edit of '{edit.old[:40]}' does not fit its text")
        reached[edit.field] = edit.end
