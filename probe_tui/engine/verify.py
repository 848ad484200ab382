"""Checks a recorded session against a model: its scores, its findings and its searches."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from msgspec.structs import replace

from probe_tui.attacks.driver import Driver
from probe_tui.attacks.toolbox import Toolbox
from probe_tui.core import events as e
from probe_tui.core.commands import Attack
from probe_tui.core.errors import ProbeError
from probe_tui.core.jobs import complete
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.engine.reopen import checked_plan
from probe_tui.models.victim import Victim
from probe_tui.perturb.substitute import substitute
from probe_tui.reports.checks import Check
from probe_tui.session.finding import Finding
from probe_tui.session.reducer import reduce
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState

Expectation = Literal["fixed", "reproduced"]


def victims(session: Session) -> list[ModelInfo]:
    """Those that scored something."""
    loaded = (entry.event for entry in session.entries if isinstance(entry.event, e.ModelLoaded))
    models = {event.model.key: event.model for event in loaded if event.role == "victim"}
    works = session.state.work_by_model
    return [model for key, model in models.items() if any(w.steps for w in works.get(key, {}).values())]


def unchecked(session: Session) -> str | None:
    """What the session holds that is never checked again, as a sentence for the user."""
    state = session.state
    parts = {
        "suite": state.suite,
        "stress test": state.stress,
        "evaluations": state.sheets,
        "challenge rounds": state.rounds.attempts,
    }
    held = [name for name, part in parts.items() if part]
    return f"Not checked: the session's {', '.join(held)}." if held else None


def _against(session: Session, model: ModelInfo) -> Iterator[tuple[e.Event, SessionState]]:
    """The events recorded while `model` was the victim, each with the state that it led to."""
    state = SessionState()
    for _, event, _ in session.entries:
        if event is not None:
            reduce(state, event)
            if state.victim is not None and state.victim.key == model.key:
                yield event, state


def _scored_texts(event: e.Event, state: SessionState) -> Iterator[tuple[Variant, Prediction]]:
    match event:
        case e.Scored():
            yield Variant(state.examples[event.example]), event.prediction
        case e.Stepped() | e.Queried(estimate=False) | e.Found():
            yield Variant(state.examples[event.example], event.edits), event.prediction
        case e.Reviewed() if event.review.wording is not None:
            mended = state.findings[event.finding]
            if state.victim is not None and mended.model.key == state.victim.key:
                yield mended.variant, mended.after
        case e.Drafted():
            yield Variant(state.batches[event.batch].example, event.edits), event.prediction
        case e.Finished():
            for other in event.alternatives:
                yield Variant(state.examples[event.example], other.edits), other.prediction
        case e.LookedUp(example=str(example_id)):
            base = Variant(state.examples[example_id], event.edits)
            for neighbour in event.neighbours:
                if neighbour.prediction is not None and (slot := base.slot_at(event.start)):
                    yield substitute(base, slot, neighbour.word), neighbour.prediction


def check_scores(session: Session, recorded: ModelInfo, victim: Victim, tolerance: float) -> Iterator[Check]:
    texts = {
        (*variant.fields.values(), prediction.logits): (variant, prediction)
        for event, state in _against(session, recorded)
        for variant, prediction in _scored_texts(event, state)
    }
    fresh = victim.score([variant.fields for variant, _ in texts.values()]) if texts else []
    for (variant, then), now in zip(texts.values(), fresh, strict=True):
        drift = max(abs(old - new) for old, new in zip_longest(then.logits, now.logits, fillvalue=math.inf))
        details = {"recorded": recorded.task.by_name(then), "new": victim.info.task.by_name(now)}
        passed = drift <= tolerance
        status = "same" if passed else "drifted"
        yield Check(
            "score", variant.example.id, variant.fields, status, passed, details, variant.example.edited
        )


def check_findings(findings: list[Finding], victim: Victim, expect: Expectation | None) -> Iterator[Check]:
    model = victim.info
    texts = [
        fields for finding in findings for fields in (finding.variant.example.fields, finding.variant.fields)
    ]
    predictions = victim.score(texts) if texts else []
    for finding, before, after in zip(findings, predictions[::2], predictions[1::2], strict=True):
        was_right, is_right = _rightness(finding, model, before, after)
        status = "original_wrong" if not was_right else "fixed" if is_right else "carries_over"
        details = {
            "label": finding.label,
            "predicted": model.predicted(after),
            "judge": finding.validity and finding.validity.verdict,
            "confirmed": finding.confirmed,
            "recorded": finding.model.task.by_name(finding.after),
            "new": model.task.by_name(after),
        }
        passed = expect is None or status == {"fixed": "fixed", "reproduced": "carries_over"}[expect]
        variant = finding.variant
        yield Check("finding", finding.id, variant.fields, status, passed, details, variant.example.edited)


def _rightness(
    finding: Finding, model: ModelInfo, before: Prediction, after: Prediction
) -> tuple[bool, bool]:
    """Whether a model gets the finding's original right, and its changed text."""
    task, then, variant = model.task, finding.model.task, finding.variant
    if model.kind != finding.model.kind:
        raise ProbeError(
            f"The findings are of a model that {then.description}, and this one {task.description}.",
            "Give --model one of the same kind.",
        )
    if model.kind == "classes":
        original, right = (model.labels[task.class_of(n)] for n in (finding.original_label, finding.label))
        return task.answer(before) == original, task.answer(after) == right
    example = then.resolved(variant.example, finding.before)
    goal = task.goal(example, before)
    return goal.margin(Variant(example), before) >= 0, goal.margin(variant, after) >= 0


@dataclass
class _RecordedRun:
    order: Attack
    steps: list[str] = field(default_factory=list)
    outcome: e.Outcome | None = None
    steered: bool = False


def _recorded_runs(session: Session, model: ModelInfo) -> list[_RecordedRun]:
    runs: list[_RecordedRun] = []
    under_way: dict[str, _RecordedRun] = {}
    for event, state in _against(session, model):
        if isinstance(event, e.Started):
            start = state.variant(event.example)
            runs.append(_RecordedRun(Attack(event.run, start.example, event.plan, start.edits)))
            under_way[event.example] = runs[-1]
        elif isinstance(event, e.SentenceEvent) and (run := under_way.get(event.example)):
            if isinstance(event, e.Stepped) and event.run is not None:
                run.steps.append(state.variant(event.example).text)
            elif isinstance(event, e.Finished):
                under_way.pop(event.example).outcome = "out_of_time" if event.timed_out else event.outcome
            elif isinstance(event, e.Stepped | e.Rewound | e.Locked):
                under_way.pop(event.example).steered = True
    return runs


def check_runs(session: Session, recorded: ModelInfo, toolbox: Toolbox) -> Iterator[Check]:
    """A run that was steered or cut short is compared as far as it went on its own."""
    for run in _recorded_runs(session, recorded):
        whole = not run.steered and run.outcome not in (None, "cancelled", "error", "out_of_time")
        # A time-out's last step may be its best attempt, not a step of the search.
        then = run.steps[:-1] if run.outcome == "out_of_time" else run.steps
        order = run.order
        # Sampled words and rough scores differ from one machine to the next.
        may_differ = order.plan.fast or "rewrite" in str(order.plan.options.get("edits"))
        if may_differ or not (whole or then):
            yield _run_check(order, "skipped")
            continue
        now, outcome = _search_again(order, toolbox, None if whole else len(then))
        same = now == then and (outcome == run.outcome or not whole)
        yield _run_check(order, "same" if same else "differs", recorded=then, new=now)


def _run_check(order: Attack, status: str, **steps: list[str]) -> Check:
    example, details = order.example, {"recipe": order.plan.recipe, **steps}
    return Check("run", order.run, example.fields, status, status != "differs", details, example.edited)


def _search_again(
    order: Attack, toolbox: Toolbox, most_steps: int | None
) -> tuple[list[str], e.Outcome | None]:
    plan = replace(checked_plan(order.plan), max_seconds=1e9)  # this machine may be slower
    steps: list[str] = []
    endings: list[e.Finished] = []

    def note(event: e.Event) -> None:
        if isinstance(event, e.Stepped):
            steps.append(Variant(order.example, event.edits).text)
        elif isinstance(event, e.Finished):
            endings.append(event)

    driver = Driver(toolbox, note)
    driver.start(replace(order, plan=plan), complete(toolbox.recipe(plan, order.example.text)))
    while driver.runs and len(steps) != most_steps:
        driver.advance()
    if endings and endings[0].outcome == "error":
        raise ProbeError(f"The run {order.run} cannot be repeated.", endings[0].reason)
    return steps, endings[0].outcome if endings else None
