"""Checks what a model makes of a session's failures: its findings, and the examples of challenge rounds."""

import dataclasses
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import DECIMALS, Prediction
from probe_tui.core.results.attempt import Attempt
from probe_tui.core.tasks import Task
from probe_tui.engine.verify.request import Request
from probe_tui.models.victim import Victim
from probe_tui.reports.checks import NO_ANSWER, Check
from probe_tui.session.finding import Finding, WrongRow


def by_class_name(recorded: ModelInfo, example: Example) -> Example:
    """The example with its gold in words, since the next model may have its classes in another order."""
    if recorded.task.has_classes:
        return replace(example, label=recorded.task.gold(example), numbering=None)
    return example


def original_of(finding: Finding) -> Example:
    """The finding's original text, with the label that was taken as right."""
    return by_class_name(finding.model, finding.labelled)


def texts_of(finding: Finding) -> list[Example]:
    """The original and, where its class may be another, the flip, each with its gold."""
    original = original_of(finding)
    if not finding.has_own_label:
        return [original]
    return [original, Example(finding.id, finding.variant.fields, finding.label)]


def check_findings(findings: Sequence[Finding], victim: Victim, request: Request) -> Iterator[Check]:
    texts = [fields for each in findings for fields in (each.variant.example.fields, each.variant.fields)]
    predictions = victim.score(texts) if texts else []
    for finding, before, after in zip(findings, predictions[::2], predictions[1::2], strict=True):
        yield _check(finding, victim.info, before, after, request)


def _check(
    finding: Finding, model: ModelInfo, before: Prediction, after: Prediction, request: Request
) -> Check:
    task, variant, original = model.task, finding.variant, original_of(finding)
    if task.picks_class:
        expected = model.labels[task.class_of(finding.label)]
        is_right = task.answer(after) == expected
    elif task.has_classes and finding.has_own_label:
        changed = Example(finding.id, variant.fields, finding.label)
        expected, is_right = task.counted_gold(changed) or finding.label, bool(task.is_right(changed, after))
    else:
        expected = (not task.scores_each_word and task.counted_gold(original)) or finding.label
        is_right = not before.unanswered and task.goal(original, before).margin(variant, after) >= 0
    # A generator may have started from a text that the recorded model got wrong.
    was_right = finding.model.task.is_right(original, finding.before) is not False
    lines = [expected_and_predicted(task, expected, after)]
    if task.has_links:  # they are named by their words, which the edits may have changed
        changed = task.edited(original, variant.edits)
        expected, lines = task.counted_gold(changed) or expected, [gold_and_predicted(task, changed, after)]
    if before.unanswered or (was_right and not task.is_right(original, before)):
        status = NO_ANSWER if before.unanswered else "original_wrong"
        lines = [
            f"original: {original.text}",
            gold_and_predicted(task, original, before),
        ]
    else:
        status = NO_ANSWER if after.unanswered else "fixed" if is_right else "carries_over"
    details = {
        "label": finding.label,
        "expected": expected,
        "predicted": task.counted_answer(after),
        "predicted_for_original": task.counted_answer(before),
        "rule": task.rule,
        "threat": finding.threat if finding.is_flip else None,
        "judge": finding.validity and finding.validity.verdict,
        "confirmed": finding.confirmed,
        "recorded": finding.model.task.by_name(finding.after),
        "new": task.by_name(after),
    }
    passed = request.accepts(status)
    return Check("finding", finding.id, status, passed, lines, details, variant.fields, original.edited)


def check_wrong_rows(rows: Sequence[WrongRow], victim: Victim, request: Request) -> Iterator[Check]:
    """Whether the rows that the recorded model got wrong with no edit are wrong for this one."""
    task = victim.info.task
    predictions = victim.score([row.variant.fields for row in rows]) if rows else []
    for row, now in zip(rows, predictions, strict=True):
        check = _check_again("already_wrong", replace(original_of(row), id=row.id), task, now, request)
        details = {
            "row": row.variant.example.id,
            "cause": row.cause,
            "confirmed": row.confirmed,
            "recorded": row.model.task.by_name(row.after),
            "new": task.by_name(now),
        }
        yield dataclasses.replace(check, details=check.details | details)


def check_answers(attempts: Sequence[Attempt], victim: Victim, tolerance: float) -> Iterator[Check]:
    """Whether the model answers as it did. An attempt keeps probabilities, which move less than logits."""
    task = victim.info.task
    predictions = victim.score([each.example.fields for each in attempts]) if attempts else []
    for attempt, now in zip(attempts, predictions, strict=True):
        chances = task.probabilities(now)
        drift = max((abs(p - chances.get(name, 2)) for name, p in attempt.probabilities.items()), default=0)
        is_same = task.answer(now) == attempt.predicted and drift <= tolerance + 10**-DECIMALS
        status = NO_ANSWER if now.unanswered else "same" if is_same else "drifted"
        chance = attempt.probabilities.get(attempt.predicted)
        then = attempt.predicted if chance is None else f"{attempt.predicted} {chance:.2f}"
        lines = [f"recorded {then}, now {answer_words(task, now)}"]
        details = {"recorded": attempt.probabilities, "new": chances}
        example = attempt.example
        yield Check(
            "attempt", attempt.id, status, status == "same", lines, details, example.fields, example.edited
        )


def check_failures(attempts: Sequence[Attempt], victim: Victim, request: Request) -> Iterator[Check]:
    """Whether those that fooled the recorded model fool this one."""
    task, examples = victim.info.task, [each.example for each in attempts]
    predictions = victim.score([each.fields for each in examples]) if examples else []
    for example, now in zip(examples, predictions, strict=True):
        yield _check_again("attempt", example, task, now, request)


def _check_again(kind: str, example: Example, task: Task, now: Prediction, request: Request) -> Check:
    status = {None: NO_ANSWER, True: "fixed", False: "carries_over"}[task.is_right(example, now)]
    expected = task.counted_gold(example)
    lines = [gold_and_predicted(task, example, now)]
    details = {"expected": expected, "predicted": task.counted_answer(now), "rule": task.rule}
    passed = request.accepts(status)
    return Check(kind, example.id, status, passed, lines, details, example.fields, example.edited)


def answer_words(task: Task, prediction: Prediction) -> str:
    if prediction.unanswered:
        return f"no answer ({prediction.unanswered})"
    answer, score = task.counted_answer(prediction), task.deciding_score(prediction)
    if score is None:
        return answer
    return (
        f"{answer} {score.probability:.2f}"
        if score.name == answer
        else f"{answer} ({score.name} {score.probability:.2f})"
    )


def expected_and_predicted(task: Task, expected: str | None, prediction: Prediction) -> str:
    return f"expected {expected}, predicted {answer_words(task, prediction)}{by_rule(task.rule)}"


def gold_and_predicted(task: Task, example: Example, prediction: Prediction) -> str:
    """Of links, only those that differ."""
    if task.has_links and task.is_right(example, prediction) is False:
        return "expected {}, predicted {}".format(*task.mistake(example, prediction))
    return expected_and_predicted(task, task.counted_gold(example), prediction)


def by_rule(rule: str) -> str:
    return f", by the rule {rule}" if rule else ""
