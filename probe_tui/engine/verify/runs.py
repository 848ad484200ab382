"""Checks that a session's searches take the same steps again."""

import dataclasses
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import takewhile, zip_longest
from pathlib import Path

from msgspec.structs import replace

from probe_tui.attacks.driver import Driver
from probe_tui.attacks.preparation import is_steered_by_the_judge
from probe_tui.catalogue.recipes import checked_plan, uses_the_loop
from probe_tui.config.model_config import Precision
from probe_tui.core.experience import Experience
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.variant import Variant
from probe_tui.engine.knowledge import RecordedKnowledge
from probe_tui.judge.edition import WITH_A_SERVER, judge_edition
from probe_tui.protocol import events as e
from probe_tui.protocol.commands import Attack
from probe_tui.protocol.events.findings import WITHOUT_THE_JUDGE
from probe_tui.reports.checks import INCONCLUSIVE, SKIPPED, Check, unchecked
from probe_tui.resources.resources import Resources
from probe_tui.resources.rounding import other_rounding, recorded_precision
from probe_tui.session.history import Step
from probe_tui.session.learning.lessons import NO_LESSONS
from probe_tui.session.learning.teacher import past_lessons
from probe_tui.session.searches import RecordedSearch, experience_of, searches
from probe_tui.session.session import Session
from probe_tui.session.wording import outcome_words
from probe_tui.util.jobs import slices


def check_runs(session: Session, recorded: ModelInfo, resources: Resources) -> Iterator[Check]:
    knowledge = RecordedKnowledge(session.state)
    every = searches(session)
    lessons = past_lessons(session, {search.lessons for search in every})
    in_precision, statuses = cache(resources.in_precision), set()
    for number, search in enumerate(every, 1):
        if search.model.key == recorded.key:
            name = search.end.run if search.end else f"r{number}"
            informed = in_precision(_precision(search)).knowing(knowledge.of(search))
            informed = informed.taught(lessons.get(search.lessons, NO_LESSONS))
            check = _explained(name, search, informed, experience_of(search, every, session.state))
            statuses.add(check.status)
            yield check
    if INCONCLUSIVE in statuses and "same" not in statuses:
        why = "None of them could be repeated here. Record with --exact to repeat a search on any machine."
        yield unchecked("run", "the searches", why)


def _precision(search: RecordedSearch) -> Precision:
    recorded = search.end.precision if search.end else ""
    return "auto" if search.plan.fast and not recorded else recorded_precision(recorded)


def _explained(name: str, search: RecordedSearch, resources: Resources, experience: Experience) -> Check:
    check = _check(name, search, resources, experience)
    if check.status != "differs":
        return check
    if experience.digest != search.experience:
        return unchecked(
            "run",
            name,
            "It cannot be repeated. The rows or the scan that it learned from are not in the session. "
            "Verify the session that it was merged from, or leave --rerun out.",
        )
    if why := _why_unrepeatable(search, resources):
        return unchecked("run", name, f"It cannot be repeated. {why}")
    is_same_model = resources.victim.info.revision == search.model.revision
    if is_same_model and (why := _other_rounding(search, resources)):
        return dataclasses.replace(check, status=INCONCLUSIVE, passed=True, lines=(*check.lines, why))
    return check


def _other_rounding(search: RecordedSearch, resources: Resources) -> str:
    """Why its estimates need not be the same here, although the model is."""
    if search.end is None or not search.end.precision:
        return "it was steered by estimates whose precision was not recorded" * search.plan.fast
    return other_rounding(search.end.machine, resources)


def _why_unrepeatable(search: RecordedSearch, resources: Resources) -> str:
    """What, other than the model, can have made the search take other steps."""
    if not is_steered_by_the_judge(search.plan):
        return ""
    if search.judge == WITHOUT_THE_JUDGE:
        return "This search ran before the judge had been downloaded. Attack again, or leave --rerun out."
    if search.judge == WITH_A_SERVER:
        return "A judge server steered this search. Give the same --judge-server, or leave --rerun out."
    if resources.models.judge_server:
        return 'No judge server steered this search when it was recorded. Give --judge-server "".'
    if search.judge != judge_edition():
        return (
            "The judge steers this search, and it has changed since the session was recorded. "
            "Record the attack again, or leave --rerun out."
        )
    if search.lessons != resources.lessons.digest:
        return (
            "The reviews that steered this search are not in the session as they were then. "
            "Verify the session that it was merged from, or leave --rerun out."
        )
    if search.knowledge != resources.knowledge.digest:
        paths = [file.path for file in search.files] + [search.described.train]
        names = " or ".join(Path(path).name for path in paths if path)
        lost = f"{names} is gone or has changed. Put it back" if names else ""
        return (
            "The judge steers this search by the rows of the whole input, and "
            f"{lost or 'the session does not hold them all. Attack a file again'}, or leave --rerun out."
        )
    return ""


def _check(name: str, search: RecordedSearch, resources: Resources, experience: Experience) -> Check:
    """A search that was steered or cut short is compared as far as it went on its own."""
    example, plan, end = search.example, search.plan, search.end
    own = list(takewhile(lambda move: isinstance(move, Step) and move.run is not None, search.moves))
    then = [Variant(example, step.edits).text for step in own if isinstance(step, Step)]
    outcome = end.outcome if end is not None and len(own) == len(search.moves) else None
    if end is not None and outcome is not None and end.timed_out:
        outcome, then = None, then[:-1]  # its last step may be its best attempt, not a step of the search
    is_whole = outcome not in (None, "cancelled", "error", "out_of_time", "unanswered")

    def check(status: str, *lines: str, **steps: list[str]) -> Check:
        details = {"recipe": plan.recipe, **steps}
        return Check("run", name, status, status != "differs", lines, details, example.fields, example.edited)

    if uses_the_loop(plan) or search.model.samples:
        return check(SKIPPED, "sampled words differ from one run to the next")
    if not (is_whole or then):
        return check(SKIPPED, "it stopped before its first step")
    command = Attack(name, example, plan, search.start.edits if search.start else (), experience=experience)
    now, ending = _search_again(command, resources, None if is_whole else len(then))
    if ending is not None and ending.outcome == "error":
        return unchecked("run", name, f"It cannot be repeated. {ending.reason}")
    for number, (old, new) in enumerate(zip_longest(then, now, fillvalue="(none)"), 1):
        if old != new:
            return check("differs", f"step {number} was: {old}", f"and now is: {new}", recorded=then, new=now)
    if is_whole and ending is not None and ending.outcome != outcome:
        change = f"it ended as {outcome_words(outcome or '')}, and now as {outcome_words(ending.outcome)}"
        return check("differs", change, recorded=then, new=now)
    return check("same", recorded=then, new=now)


def _search_again(
    command: Attack, resources: Resources, most_steps: int | None
) -> tuple[list[str], e.Finished | None]:
    plan = replace(checked_plan(command.plan), max_seconds=1e9)  # this machine may be slower
    steps: list[str] = []
    endings: list[e.Finished] = []

    def note(event: e.Event) -> None:
        if isinstance(event, e.Stepped):
            steps.append(Variant(command.example, event.edits).text)
        elif isinstance(event, e.Finished):
            endings.append(event)

    with closing(slices(Driver(resources, note).run_all([replace(command, plan=plan)]))) as searching:
        for _ in searching:
            if len(steps) == most_steps:
                break
        return list(steps), next(iter(endings), None)  # before closing, which cancels the search
