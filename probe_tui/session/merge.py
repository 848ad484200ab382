"""Brings one session's attempts, votes and findings into another. Doing it again changes nothing."""

from collections.abc import Iterator

from msgspec.structs import replace

from probe_tui.core import events as e
from probe_tui.core.errors import ProbeError
from probe_tui.core.variant import Variant
from probe_tui.session.finding import Finding
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState

BY_HAND = "by hand"


def merge_into(session: Session, other: SessionState, name: str) -> None:
    try:
        for event in _missing_from(session.state, other):
            session.add(event)
    except ValueError as error:
        raise ProbeError(f"{name} does not fit the others: {error}.", "Leave it out.") from error


def _missing_from(state: SessionState, other: SessionState) -> Iterator[e.Event]:
    """Each event must be recorded before the next is drawn."""
    rounds, victim = state.rounds, state.victim
    for attempt in other.rounds.attempts.values():
        if attempt.id not in rounds.attempts:
            yield e.Attempted(attempt=attempt)
    for votes in other.rounds.votes.values():
        for vote in votes.values():
            known = rounds.vote_of(vote.attempt, vote.voter)
            if known is None or (known.time, known.ballot) < (vote.time, vote.ballot):
                yield e.Voted(vote=vote)
    for finding in other.findings.values():
        yield from _finding(state, finding)
    if victim is not None and state.victim != victim:
        yield e.ModelLoaded(role="victim", model=victim)


def _finding(state: SessionState, finding: Finding) -> Iterator[e.Event]:
    """Of two reviews, the one that is there stays, unless it has no verdict and the other has."""
    if is_new := finding.id not in state.findings:
        yield from _found(state, finding.unmended or finding)
    own = state.findings[finding.id]
    if is_new or (own.review.verdict is None and finding.review.verdict is not None):
        # A generator's batch does not come along, so the label that it meant is kept as a correction.
        label = finding.label if finding.intent and finding.model.kind == "classes" else finding.review.label
        if (review := replace(finding.review, label=label)) != own.review:
            yield e.Reviewed(finding=finding.id, review=review)
    own = state.findings[finding.id]
    if own.validity is None and finding.validity is not None and own.variant.text == finding.variant.text:
        yield e.Judged(finding=finding.id, validity=finding.validity)


def _found(state: SessionState, finding: Finding) -> Iterator[e.Event]:
    example, model = finding.variant.example, finding.model
    if state.victim is None or state.victim.key != model.key:
        yield e.ModelLoaded(role="victim", model=model)
    if state.examples.get(example.id, example) != example:
        example = replace(example, id=f"{example.id}-{finding.id}")
    if example.id not in state.examples:
        yield e.Added(example=example)
    margin = model.task.lenient_goal(example, finding.before).margin(Variant(example), finding.before)
    yield e.Scored(example=example.id, prediction=finding.before, margin=margin)
    yield e.Found(
        example=example.id,
        edits=finding.variant.edits,
        prediction=finding.after,
        source=finding.recipe or BY_HAND,
    )
