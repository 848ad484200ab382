"""Merges one session's examples, searches, findings and votes into another. Doing it twice adds nothing."""

import hashlib
from collections.abc import Iterator

from msgspec.structs import replace

from probe_tui.core.align import replaced_whole
from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.protocol import events as e
from probe_tui.session.finding import Finding, WrittenRow, wrong_row_id
from probe_tui.session.history import ExampleHistory
from probe_tui.session.learning.teacher import Teacher
from probe_tui.session.searches import RecordedSearch, searches
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError

BY_HAND = "by hand"


def merge_into(session: Session, other: Session, name: str) -> None:
    try:
        for event in _missing_from(session, other):
            session.add(event)
    except ValueError as error:
        raise ProbeError(f"{name} does not fit the others: {error}.", "Leave it out.") from error


def _missing_from(session: Session, source: Session) -> Iterator[e.Event]:
    """The events that `session` lacks. The caller must record each before it takes the next."""
    state, other = session.state, source.state
    rounds, victim = state.rounds, state.victim
    for attempt in other.rounds.attempts.values():
        if attempt.id not in rounds.attempts:
            yield e.Attempted(attempt=attempt)
    for votes in other.rounds.votes.values():
        for vote in votes.values():
            known = rounds.vote_of(vote.attempt, vote.voter)
            if known is None or (known.time, known.ballot) < (vote.time, vote.ballot):
                yield e.Voted(vote=vote)
    for role, helper in other.helpers.items():
        if role not in state.helpers:
            yield e.ModelLoaded(role=role, model=helper)
    if other.described.description and not state.described.description:
        yield replace(state.described, description=other.described.description)
    ids = {}
    for example in other.examples.values():
        ids[example.id] = _id_of(state, example)
        if ids[example.id] not in state.examples:
            yield e.Added(example=replace(example, id=ids[example.id]))
    for model in other.victims:
        for name, history in other.histories_by_model.get(model.key, {}).items():
            own = state.histories_by_model.get(model.key, {}).get(ids[name], ExampleHistory())
            if history.steps and (not own.steps or _is_answered(history) > _is_answered(own)):
                yield from _switch_to(state, model)
                yield e.Scored(
                    example=ids[name], prediction=history.steps[0].prediction, margin=history.steps[0].margin
                )
    for finding in other.findings.values():
        if finding.is_flip:
            yield from _flip(
                state, finding, ids[finding.variant.example.id], other.agreement.foreseen(finding)
            )
        elif isinstance(finding, WrittenRow):
            yield from _written_row(state, other, finding, ids[finding.variant.example.id])
        else:
            yield from _wrong_row(state, finding, ids[finding.variant.example.id])
    copied = {_identity(search, search.example.id) for search in searches(session)}
    for search in searches(source):
        if search.end is not None and _identity(search, ids[search.example.id]) not in copied:
            yield from _search(state, search, ids[search.example.id], search.end)
    yield from _weakness_reviews(state, other)
    if victim is not None and state.victim != victim:
        yield e.ModelLoaded(role="victim", model=victim)
    yield from Teacher(state).new_verdicts()  # each side's reviews bear on the other's flips


def _weakness_reviews(state: SessionState, other: SessionState) -> Iterator[e.Event]:
    """Several people may each review a copy of one scan. The verdict that is there stays."""
    if state.scan and other.scan and state.scan.model.key == other.scan.model.key:
        for name, review in other.scan.reviews.items():
            own = state.scan.reviews.get(name)
            if name in state.scan.weaknesses and review.verdict and not (own and own.verdict):
                yield review


def _is_answered(history: ExampleHistory) -> bool:
    return not history.steps[0].prediction.unanswered


def _id_of(state: SessionState, example: Example) -> str:
    """The example's id in the merged session: its own, unless another text has that already."""
    own, there = _content(example), state.examples.get(example.id)
    if there is None or _content(there) == own:
        return example.id
    return f"{example.id}-{hashlib.sha256(repr(own).encode()).hexdigest()[:10]}"


def _content(example: Example) -> Example:
    return replace(example, id="", locked=(), numbering=None, file_languages=())


def _switch_to(state: SessionState, model: ModelInfo) -> Iterator[e.Event]:
    if state.victim is None or state.victim.key != model.key:
        yield e.ModelLoaded(role="victim", model=model)


def _identity(search: RecordedSearch, example_id: str) -> str:
    ending = search.end and (search.end.outcome, search.end.queries, search.end.seconds)
    return repr((search.model.key, example_id, search.plan, ending))


def _search(state: SessionState, search: RecordedSearch, name: str, end: e.Finished) -> Iterator[e.Event]:
    yield from _switch_to(state, search.model)
    if state.history(name).position:
        yield e.Rewound(example=name, step=0)
    if state.examples[name].locked != search.example.locked:
        yield e.Locked(example=name, spans=search.example.locked)
    if (start := search.start) is not None:
        yield e.Stepped(example=name, edits=start.edits, prediction=start.prediction, margin=start.margin)
    run = f"r{state.runs + 1}"
    hashes = {"judge": search.judge, "knowledge": search.knowledge, "lessons": search.lessons}
    started = e.Started(example=name, run=run, plan=search.plan, earlier_rows=search.earlier_rows, **hashes)
    yield replace(started, experience=search.experience)
    for move in search.moves:
        if isinstance(move, e.Locked):
            yield replace(move, example=name)
        else:
            by = move.run and run
            yield e.Stepped(
                example=name, edits=move.edits, prediction=move.prediction, margin=move.margin, run=by
            )
    yield replace(end, example=name, run=run)


def _gives_way(own: e.Review, other: e.Review) -> bool:
    """Of two reviews, the one that is there stays, unless it is empty, or only the other has a verdict."""
    return own == e.Review() or (own.verdict is None and other.verdict is not None)


def _wrong_row(state: SessionState, row: Finding, example_id: str) -> Iterator[e.Event]:
    """Its score has made it a finding already, unless it took a person to."""
    identity = wrong_row_id(row.model, state.examples[example_id])
    if identity not in state.findings:
        yield from _switch_to(state, row.model)
        yield e.Found(example=example_id, edits=(), prediction=row.after, source=e.BY_PERSON)
    if (own := state.findings[identity].review) != row.review and _gives_way(own, row.review):
        yield e.Reviewed(finding=identity, review=row.review)


def _written_row(
    state: SessionState, other: SessionState, row: Finding, example_id: str
) -> Iterator[e.Event]:
    """Only a batch can hold a new text, so it comes along in one of its own."""
    if row.id not in state.findings:
        draft = other.drafts_of[row.id][0]
        source = next(each for each in other.batches.values() if draft in each.drafts.values())
        batch, edits = f"merged-{row.id}", replaced_whole(source.example, row.variant.text).edits
        yield from _switch_to(state, row.model)
        yield e.GenerateStarted(batch=batch, example=example_id, request=source.request, label=source.label)
        yield e.Prompted(batch=batch, drafts=(0,), chat=())
        text = row.variant.example
        yield e.Drafted(batch, 0, edits, row.after, "new", text.label, draft.note, answers=text.answers)
        if draft.appraisal is not None:
            yield replace(draft.appraisal, batch=batch, draft=0)
        yield e.Generated(batch=batch, outcome="done", seconds=0.0)
        if row.id not in state.findings:  # it took a person's verdict or label to make it one
            yield e.DraftReviewed(batch=batch, draft=0, review=row.review)
    own = state.findings[row.id].review if row.id in state.findings else row.review
    if own != row.review and _gives_way(own, row.review):
        yield e.Reviewed(finding=row.id, review=row.review)


def _flip(
    state: SessionState, finding: Finding, example_id: str, foreseen: e.Validity | None
) -> Iterator[e.Event]:
    if is_new := finding.id not in state.findings:
        yield from _found(state, finding.unmended or finding, example_id)
        if foreseen is not None and finding.unmended is None:  # so that the agreement carries over
            yield e.Judged(finding=finding.id, validity=foreseen)
    own = state.findings[finding.id]
    if is_new or (finding.review != e.Review() and _gives_way(own.review, finding.review)):
        # The review is about its own session's threat, so the flip moves there first.
        is_moved = finding.review.verdict is not None and own.threat != finding.threat
        if is_moved and finding.validity is not None and own.variant.text == finding.variant.text:
            yield e.Judged(finding=finding.id, validity=finding.validity)
        # A generator's batch does not come along, so the label that it meant is kept as a correction.
        label = finding.label if finding.intent and finding.has_own_label else finding.review.label
        if (review := replace(finding.review, label=label)) != own.review:
            yield e.Reviewed(finding=finding.id, review=review)
    if state.findings[finding.id].variant.text == finding.variant.text:
        yield from _verdicts(state, finding, is_new)


def _verdicts(state: SessionState, finding: Finding, is_new: bool) -> Iterator[e.Event]:
    """A flip that is there stays under its threat. It gains a verdict under the other, if it lacks one."""
    if (own := state.findings[finding.id]).validity is None or is_new:
        if finding.validity is not None and finding.validity != own.validity:
            yield e.Judged(finding=finding.id, validity=finding.validity)
        own = state.findings[finding.id]
    for verdict in filter(None, (finding.validity, finding.other_validity)):
        if own.validity is not None and own.verdict_under(verdict.threat) is None:
            yield e.Judged(finding=finding.id, validity=verdict)
            if not own.has_fixed_threat:
                yield e.Judged(finding=finding.id, validity=own.validity)


def _found(state: SessionState, finding: Finding, example_id: str) -> Iterator[e.Event]:
    yield from _switch_to(state, finding.model)
    yield e.Found(
        example=example_id,
        edits=finding.variant.edits,
        prediction=finding.after,
        source=finding.recipe or BY_HAND,
        threat=None if finding.threat == state.threat else finding.threat,
    )
