from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from msgspec.structs import replace

from probe_tui.cli import engines, inputs, model_flags, options, output, recording, resuming, search_flags
from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.protocol.events import Planned
from probe_tui.reports.attack_summary import WITHOUT_RESULT, summary_rows
from probe_tui.session.attack_setup import DROP, instruction_attack, plan_for
from probe_tui.session.label_check import LabelCheck
from probe_tui.session.recorder import Recorder
from probe_tui.session.results import AttackResult, Flip
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState
from probe_tui.session.tally import tally
from probe_tui.session.wording import change_words, edit_words, outcome_words
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

EARLY_LOOK = 30


@options.command
@inputs.source_argument
@inputs.input_flags
@search_flags.every
@model_flags.every
@engines.ray_flags
@options.json_flag
@recording.findings_flag
@options.flag("--resume", is_flag=True, help="Go on with the interrupted run that --out holds.")
@options.judge_flag("Give flips a verdict. The probe recipe always does.")
@options.description_flag
@options.flag("--instruction", is_flag=True, help="Attack the prompt, scoring each wording over INPUT.")
@options.flag("--drop", type=float, metavar="N", help=f"{DROP.description}  [default: {DROP.default}]")
def attack(source: str | None, **flags: Any) -> None:
    """Search for small edits that change the model's answer.

    INPUT is a file, or - for standard input.
    """
    from probe_tui.attacks.preparation import is_steered_by_the_judge
    from probe_tui.cli.first_look import look_while_the_judge_arrives
    from probe_tui.engine.attack_run import AttackRun
    from probe_tui.session.recorded_models import recorded_models

    out = next(filter(recording.is_session, flags["outs"]), None)
    if flags["resume"] and out is None:
        raise ProbeError("--resume needs the session to go on with.", "Add --out SESSION.yaml.")
    session = inputs.load_session(out) if flags["resume"] and out is not None and out.exists() else None
    models = model_flags.models_from(flags)
    if out is not None and session is not None and session.entries:
        earlier = resuming.ResumedAttack(session.state, out)
        flags = earlier.with_choices(flags)
        plan, given = earlier.plan(flags), earlier.input(source, flags)
        planned = earlier.planned_for(given)
        recorded = recorded_models(session.state, models)
        is_instruction = recorded.prompt is not None and bool(recorded.prompt.rows)
        models = recorded if is_instruction else model_flags.models_from(flags, recorded)
    else:
        plan, given, earlier = search_flags.plan_from(flags), inputs.input_from(source, flags), None
        planned = Planned(
            plan=plan,
            rows=len(given.examples),
            lock=flags["lock"],
            trace=flags["trace"],
            choices=resuming.choices_to_keep(),
        )
    if flags["drop"] is not None and not flags["instruction"]:
        raise ProbeError("--drop goes with --instruction.", "Add that, or leave --drop out.")
    if flags["instruction"] and earlier is None:
        models, example = instruction_attack(models, given.examples, flags["drop"])
        plan = plan_for(example, plan, keeps_time_limit=flags["max_seconds"] is not None)
        given, planned = inputs.Input([example]), replace(planned, plan=plan, rows=1)
    models = replace(models, precision="auto" if plan.fast else "float32")  # a resumed run keeps its own
    knowledge = TaskKnowledge(flags["task_description"] or "", given.known)
    engine = engines.open_engine(flags, models).knowing(knowledge)
    examples = engine.fitted(given.examples, planned.lock, must_be_usable=True)
    if earlier is not None:
        earlier.check(examples, engine.model, models.vectors)
    if flags["ray"] is None and (flags["judge"] or is_steered_by_the_judge(plan)):
        look_while_the_judge_arrives(engine, examples, plan)
    recorder = recording.Recording(flags, session or Session(plan.seed))
    run = AttackRun(engine, examples, plan, recorder, planned.trace, flags["judge"])
    if trigger := run.trigger:
        output.stderr(
            f"The trigger “{trigger.words}” was fitted on {len(trigger.fitted_on):,} of the rows labelled "
            f"{trigger.label}. It is scored on the other {len(run.examples):,} that the model gets right."
        )
    if given.file is not None and earlier is None:
        recorder.record(given.file)
    recorder.record(planned)
    with recorder, closing(run.results()) as results:
        seen = _report(run.examples, results, engine.model, flags["as_json"], recorder)
    if seen and all(result.outcome in WITHOUT_RESULT for result in seen):
        raise ProbeError("No row has a result.", seen[0].reason)


def _report(
    examples: Sequence[Example],
    results: Iterator[AttackResult],
    model: ModelInfo,
    as_json: bool,
    recorder: Recorder,
) -> list[AttackResult]:
    seen: list[AttackResult] = []
    label_check, rule = LabelCheck(model), model.task.rule
    progress, flipped = output.RowProgress(len(examples)), 0
    for example, result in zip(examples, results, strict=True):
        output.print_json(result.to_dict()) if as_json else _print_result(result, recorder.session.state)
        if recorder.problem is not None:
            raise ProbeError(recorder.problem.cause, "The run stopped there: add --resume to go on.")
        seen.append(result)
        flipped += result.outcome == "flipped"
        if result.logits_before is not None:
            label_check.see(example, result.logits_before)
        if len(seen) == EARLY_LOOK < len(examples):  # before a long run is wasted
            output.warn_of(*label_check.warnings())
        progress.advance(f"{flipped:,} flipped")
    outcomes = Counter(outcome_words(result.outcome) for result in seen)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common())
    if len(seen) > 1:
        output.stderr("")
        is_a_selection = recorder.session.state.trigger is not None
        has_labels = any(example.has_gold for example in examples)
        output.print_table(summary_rows(seen, has_labels, is_a_selection, rule), output.stderr)
    texts = counted(len(examples), "text") + f" at {rule}" * bool(rule)
    output.stderr(f"{texts}: {counts}. {tally(recorder.session.state.findings.values())}.")
    output.warn_of(*label_check.warnings())
    return seen


def _print_result(result: AttackResult, state: SessionState) -> None:
    cost = f"{counted(result.queries, 'query', 'queries')}, {result.seconds:.1f} s"
    finding = state.finding(result.id) if result.outcome == "flipped" else None
    change = change_words(finding.original_label, finding.predicted) if finding else result.reason
    if result.accuracy_before is not None and result.accuracy_after is not None:
        rate = "undefined" if result.drop_rate is None else f"{result.drop_rate:.1%}"
        figures = f"accuracy {result.accuracy_before:.1%} → {result.accuracy_after:.1%}, drop rate {rate}"
        change = figures if result.adversarial else f"{figures}. {result.reason}"
    output.stdout(f"{result.id}  {outcome_words(result.outcome)}: {change} ({cost})")
    output.stdout(f"   {'  ›  '.join(result.fields.values())}")
    if result.adversarial is not None:
        _print_flip(result)
        for other in result.alternatives:
            if other.validity is not None and other.validity.verdict == "valid":
                _print_flip(other)
    elif result.edits:
        output.stdout(f"   best attempt: {edit_words(result.edits)}")
    if result.reply_before is not None:
        is_new = result.reply_after not in (None, result.reply_before)
        later = f" → “{result.reply_after}”" if is_new else ""
        output.stdout(f"   it said “{result.reply_before}”{later}")
    if result.truncated:
        output.warn(f"Row {result.id} is longer than the model reads, so only its start was attacked.")


def _print_flip(flip: AttackResult | Flip) -> None:
    output.stdout(f" → {flip.adversarial}")
    if any(edit.new for edit in flip.edits):  # what a reduction took out needs no list
        output.stdout(f"   {edit_words(flip.edits)}")
    if (validity := flip.validity) is not None:
        verdict = f"judged {validity.verdict} ({validity.score:.2f}) under the {validity.threat} threat"
        output.stdout("; ".join([f"   {verdict}", *validity.reasons]))
