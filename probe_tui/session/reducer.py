"""Folds events into state: the one reading of the stream that the screen, replay and reports share.

An event that does not fit what came before raises ValueError and changes nothing.
"""

import dataclasses

from msgspec.structs import replace

from probe_tui.core.example import MAX_CHARACTERS, Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.dynascore import weighed
from probe_tui.core.tasks.base import with_label
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.protocol import events as e
from probe_tui.protocol.events.findings import WITHOUT_THE_JUDGE
from probe_tui.session.batch_reducer import batch_of, reduce_batch
from probe_tui.session.event_checks import (
    check_cases,
    check_edits,
    check_fields,
    check_gold,
    check_logits,
    check_report,
    example_of,
    victim_of,
)
from probe_tui.session.finding import Finding, WrongRow, finding_id, is_wrong
from probe_tui.session.history import ExampleHistory, RaceState, RuleState, RunState, Step
from probe_tui.session.scan_reducer import reduce_scan
from probe_tui.session.state import SessionState
from probe_tui.session.suite_and_stress import StressResults, SuiteResults


def reduce(state: SessionState, event: e.Event) -> None:
    match event:
        case e.RunEvent():
            _run_event(state, event)
        case e.SentenceEvent():
            _sentence_event(state, event)
        case e.BatchEvent():
            reduce_batch(state, event)
        case e.ScanEvent():
            reduce_scan(state, event)
        case e.ScanViewed():
            state.scan_view = event
        case e.BatchViewed():
            if event.batch:
                batch_of(state, event.batch)
            state.batch_view = event
        case e.RaceViewed():
            state.lane, state.race = event.lane, None if event.is_new else state.race
        case e.SuiteStarted() | e.Tested() | e.StressStarted() | e.Stressed():
            _board_event(state, event)
        case e.ResultsViewed():
            state.results_view = event
            if event.page is not None:
                state.last_results_views.pop(event.page, None)
                state.last_results_views[event.page] = event
        case e.Evaluated():
            check_report(event.report)
            state.reports[event.report.kind] = event.report
        case e.ReportViewed():
            state.report_view = event
        case e.WeightsChanged() if "compare" in state.reports:
            state.reports["compare"] = weighed(state.reports["compare"], event.weights)
        case e.Pinned():
            state.pinned, state.pinned_score = event.model, None
        case e.PinnedScored():
            if state.pinned is None or not state.pinned.task.accepts(event.prediction):
                raise ValueError("the logits do not fit the pinned model")
            state.pinned_score = event
        case e.Attempted():
            state.rounds.add(event.attempt)
            if state.round_view.page == "write":
                state.round_view = replace(state.round_view, attempt=event.attempt.id)
        case e.Voted():
            state.rounds.cast(event.vote)
        case e.ScreenViewed():
            state.screen = event.screen
        case e.RoundViewed():
            state.round_view = event
        case e.ExplanationViewed():
            state.explanation_view = event.spec
        case e.Typed():
            _type(state, event)
        case e.Previewed():
            check_logits(state, [event.prediction])
            if event.draft == state.draft and any(state.lines):
                state.preview = event.prediction
        case e.LookedUp():
            if event.example is not None:
                check_edits(example_of(state, event.example), event.edits)
            check_logits(state, (n.prediction for n in event.neighbours if n.prediction))
            state.neighbours = event
        case e.Added():
            if event.example.id in state.examples:
                raise ValueError(f"the example '{event.example.id}' is added twice")
            check_gold(event.example)
            state.examples[event.example.id] = event.example
        case e.ModelLoaded(role="victim"):
            if len(event.model.labels) < event.model.task.fewest_labels:
                raise ValueError("the victim has too few classes")
            state.victim, state.preview, state.neighbours = event.model, None, None
            state.victims.append(event.model)
        case e.ModelLoaded():
            state.helpers[event.role] = event.model
        case e.FileOpened():
            state.files.append(event)
        case e.TaskDescribed():
            state.described = event
        case e.Planned():
            state.planned = event
        case e.Trigger():
            state.trigger = event
        case e.Reviewed():
            _review(state, _finding(state, event.finding), event.review)
        case e.FindingViewed():
            shown = None if event.finding is None else _finding(state, event.finding).id
            if shown is None or state.under_review is None:
                state.as_review_opened = None if shown is None else dict(state.findings)
            state.under_review = shown
        case e.Judged():
            if not (flip := _finding(state, event.finding)).is_flip:
                raise ValueError("an unedited row is given a verdict of the judge")
            state.put_finding(flip.judged(event.validity))
            state.threat = event.validity.threat
        case e.Captioned():
            state.caption = event.text


def _board_event(
    state: SessionState, event: e.SuiteStarted | e.Tested | e.StressStarted | e.Stressed
) -> None:
    match event:
        case e.SuiteStarted():
            state.suite = SuiteResults(event.name, victim_of(state), event)
        case e.StressStarted():
            state.stress = StressResults(event, victim_of(state))
        case e.Tested() if state.suite is not None:
            check_cases(event.verdict.failures)
            state.suite.verdicts[event.number] = event.verdict
        case e.Stressed() if state.stress is not None:
            check_cases(event.line.failures)
            state.stress.lines.append(event.line)
        case _:
            raise ValueError("a result comes before its test begins")


def _review(state: SessionState, finding: Finding, review: e.Review) -> None:
    if not finding.is_flip:
        _review_row(state, finding, review)
        return
    if review.label is not None and not finding.model.task.is_label(review.label):
        raise ValueError(f"the label '{review.label[:40]}' is not one of the model's classes")
    if review.wording != finding.review.wording:
        finding = finding.unmended or finding
        if (wording := review.wording) is not None:
            check_edits(finding.variant.example, wording.edits)
            if not finding.model.task.accepts(wording.prediction):
                raise ValueError("the logits do not match the model's classes")
            variant = Variant(finding.variant.example, wording.edits)
            finding = dataclasses.replace(
                finding,
                variant=variant,
                after=wording.prediction,
                validity=None,
                other_validity=None,
                unmended=finding,
            )
        state.mends += 1
        state.mended.add(finding.id)
    state.set_review(finding, review)


def _review_row(state: SessionState, row: Finding, review: e.Review) -> None:
    if review.wording is not None:
        raise ValueError("an unedited row is given another wording")
    if review.label is not None and row.model.task.label_problem(
        with_label(row.variant.example, review.label)
    ):
        raise ValueError(f"the label '{review.label[:40]}' does not suit the model")
    state.mends += review.label != row.review.label
    state.set_review(row, review)


def _type(state: SessionState, event: e.Typed) -> None:
    if event.line not in (0, 1):
        raise ValueError("the input has only two lines")
    text = state.lines[event.line][: event.keep] + event.add
    if len(text) > MAX_CHARACTERS:
        raise ValueError("the typed text is too long")
    state.lines = (state.lines[0], text) if event.line else (text, state.lines[1])
    state.drafting = any(state.lines)
    if not state.drafting:
        state.draft, state.preview = state.draft + 1, None


def _sentence_event(state: SessionState, event: e.SentenceEvent) -> None:
    example = example_of(state, event.example)
    match event:
        case e.Selected():
            state.selected, state.word, state.drafting = example.id, event.word, False
        case e.Locked():
            state.examples[example.id] = replace(example, locked=event.spans)
        case e.Scored():
            check_logits(state, [event.prediction])
            check_fields(state, example)
            history = _history(state, example.id)
            if not history.steps or (
                history.steps[0].prediction.unanswered and not event.prediction.unanswered
            ):
                history.steps, history.position = [Step((), event.prediction, event.margin)], 0
                if is_wrong(victim_of(state), example, event.prediction):
                    _add_wrong_row(state, example)
        case e.Stepped():
            _step(state, example, event)
        case e.Found():
            _found(state, example, event)
        case e.RuleTried():
            own = state.found_by_rules[max(0, len(state.found_by_rules) - event.broken) :]
            _history(state, example.id).trial = trial = RuleState(event, tuple(own))
            state.trials[event.rule.cause, victim_of(state).key] = trial
        case e.RaceStarted():
            if not (steps := state.history(example.id).steps):
                raise ValueError("an example is raced before it is scored")
            lanes = [e.Lane(plan.recipe) for plan in event.plans]
            state.race = RaceState(example, victim_of(state), steps[0].prediction, event.plans, lanes)
        case e.LaneMoved():
            _move_lane(state.race, example, event)
        case e.Explained():
            check_edits(example, event.edits)
            state.explanations[victim_of(state).key, example.id, event.edits, event.spec.key] = event
        case e.Rewound():
            if not 0 <= event.step < len(state.history(example.id).steps):
                raise ValueError(f"there is no step {event.step} to go back to")
            _history(state, example.id).position = event.step


def _move_lane(race: RaceState | None, example: Example, event: e.LaneMoved) -> None:
    """Updates a lane. A late event from a race that another has replaced is ignored."""
    check_edits(example, event.lane.edits)
    if race is None or race.example.id != example.id:
        return
    prediction = event.lane.prediction or race.before
    if event.number >= len(race.lanes) or not race.model.task.accepts(prediction):
        raise ValueError("the lane does not fit its race")
    race.lanes[event.number] = event.lane


def _check_variant(state: SessionState, example: Example, event: e.Stepped | e.Found) -> None:
    check_logits(state, [event.prediction])
    check_edits(example, event.edits)
    if not state.history(example.id).steps:
        raise ValueError("an example is edited before it is scored")


def _step(state: SessionState, example: Example, event: e.Stepped) -> None:
    _check_variant(state, example, event)
    history = state.history(example.id)
    if event.edits == history.edits:
        return
    if event.run and (changed := [edit for edit in event.edits if edit not in history.edits]):
        history.trying = changed[-1].start  # the last, because an article comes before its word
    found = None
    if event.margin < 0 and history.began_right:
        plan = history.run.plan if history.run and event.run else None
        recipe, threat = (plan.recipe, plan.threat) if plan else (None, None)
        found = _add_finding(state, Variant(example, event.edits), event.prediction, recipe, threat)
    history.steps[history.position + 1 :] = [
        Step(event.edits, event.prediction, event.margin, event.run, found)
    ]
    history.position += 1


def _found(state: SessionState, example: Example, event: e.Found) -> None:
    _check_variant(state, example, event)
    variant = Variant(example, event.edits)
    if event.source == e.BY_PERSON and not event.edits:
        if state.history(example.id).steps[0].prediction.unanswered:
            raise ValueError("a row that got no answer is called wrong")
        _add_wrong_row(state, example)
        return
    if event.source != e.BY_RULE:
        _add_finding(state, variant, event.prediction, event.source, event.threat)
        return
    # A rule made from a mended flip finds that text again, and it must not count twice.
    identity = finding_id(victim_of(state), variant)
    mended = (state.findings[name] for name in state.mended)
    same = min((each.id for each in mended if finding_id(each.model, each.variant) == identity), default=None)
    state.found_by_rules.append(
        same or _add_finding(state, variant, event.prediction, event.source, event.threat)
    )


def _add_finding(
    state: SessionState, variant: Variant, after: Prediction, recipe: str | None, threat: Threat | None
) -> str:
    victim, before = victim_of(state), state.history(variant.example.id).steps[0].prediction
    identity = finding_id(victim, variant)
    if identity not in state.findings:
        state.put_finding(
            Finding(identity, variant, victim, before, after, recipe, threat=threat or state.threat)
        )
    return identity


def _add_wrong_row(state: SessionState, example: Example) -> None:
    history = _history(state, example.id)
    row = WrongRow.of(victim_of(state), example, history.steps[0].prediction)
    if row.id not in state.findings:
        state.put_finding(row)
    history.wrong_row = row.id


def _finding(state: SessionState, identity: str) -> Finding:
    if identity not in state.findings:
        raise ValueError(f"there is no finding '{identity}'")
    return state.findings[identity]


def _run_event(state: SessionState, event: e.RunEvent) -> None:
    example = example_of(state, event.example)
    if isinstance(event, e.Started):
        history = _history(state, example.id)
        history.run, history.importance, history.tried, history.trying = (
            RunState(event.run, event.plan, event.judge == WITHOUT_THE_JUDGE),
            {},
            {},
            None,
        )
        state.runs, state.plan, state.threat = state.runs + 1, event.plan, event.plan.threat
        return
    history = state.history(example.id)
    if history.run is None or history.run.id != event.run:
        raise ValueError(f"the run '{event.run}' was never started")
    match event:
        case e.Tried():
            history.tried[event.start], history.trying = event, event.start
        case e.Ranked():
            history.importance.update(event.importance)
        case e.Paused():
            history.run.paused = event.paused
        case e.Queried():
            check_edits(example, event.edits)
            check_logits(state, [event.prediction])
        case e.Finished():
            for alternative in event.alternatives:
                check_edits(example, alternative.edits)
                check_logits(state, [alternative.prediction])
            history.run.end, history.run.paused, history.run.last_step = event, False, history.step
            if event.learned is not None and history.ran_its_course:
                state.add_experience(victim_of(state), example.id, event.learned)
    if isinstance(event, e.CostedEvent):
        history.run.queries, history.run.seconds = event.queries, event.seconds


def _history(state: SessionState, example_id: str) -> ExampleHistory:
    return state.histories_by_model.setdefault(victim_of(state).key, {}).setdefault(
        example_id, ExampleHistory()
    )
