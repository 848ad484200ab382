"""The reducer's part for generators' events."""

from msgspec.structs import replace

from probe_tui.catalogue.generators import QUESTIONS
from probe_tui.core.example import MAX_CHARACTERS
from probe_tui.core.passages import answers_questions, editing_the_question, passage_of
from probe_tui.core.tasks.base import with_label
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.protocol import events as e
from probe_tui.session.batches import Batch, GeneratedVariant, new_row
from probe_tui.session.event_checks import check_edits, check_gold, example_of, victim_of
from probe_tui.session.finding import Finding, WrittenRow, WrongRow, finding_id, wrong_row_id
from probe_tui.session.state import SessionState


def reduce_batch(state: SessionState, event: e.BatchEvent) -> None:
    if isinstance(event, e.GenerateStarted):
        _begin(state, event)
        return
    batch = batch_of(state, event.batch)
    match event:
        case e.Prompted():
            for number in event.drafts:
                new = GeneratedVariant(number, around=event.around, round=len(batch.rounds) + 1)
                batch.drafts.setdefault(number, new).chats += [event.chat] if event.chat else []
        case e.ReplyGrew():
            draft = _draft(batch, event.draft)
            if len(reply := draft.reply[: event.keep] + event.add) > 2 * MAX_CHARACTERS:
                raise ValueError("the reply is too long")
            draft.reply = reply
        case e.Dropped():
            draft = _draft(batch, event.draft)
            if draft.scored is None or not draft.scored.by_hand:  # or the verdict was about other words
                draft.reply, draft.dropped, draft.note = event.reply, event.reason, event.note
        case e.Drafted():
            _score(state, batch, event)
        case e.DraftJudged():
            draft = _scored(batch, event.draft)
            draft.appraisal, state.threat = event, event.validity.threat
            _find(state, batch, draft)
        case e.DraftReviewed():
            _decide(state, batch, _scored(batch, event.draft), event.review)
        case e.RoundScored():
            _end_round(batch, event)
        case e.Generated():
            batch.end = event
            for draft in batch.kept if batch.is_of_new_texts else ():
                if draft.appraisal is None:  # no verdict is coming
                    _find(state, batch, draft)


def batch_of(state: SessionState, batch_id: str) -> Batch:
    if batch_id not in state.batches:
        raise ValueError(f"the batch '{batch_id}' was never begun")
    return state.batches[batch_id]


def _begin(state: SessionState, event: e.GenerateStarted) -> None:
    example, victim = example_of(state, event.example), victim_of(state)
    if not (steps := state.history(example.id).steps):
        raise ValueError("variants are written before their example is scored")
    if event.batch in state.batches or (victim.task.picks_class and event.label not in victim.labels):
        raise ValueError(f"the batch '{event.batch}' is begun twice, or has no class of the model's")
    if event.request.generator == QUESTIONS:
        if not (answers_questions(victim.task) and victim.task.can_read(example)):
            raise ValueError("questions are written without a passage, or a model that answers them")
        example = editing_the_question(example)
    batch = Batch(event.batch, example, event.request, victim, steps[0].prediction, event.label)
    state.batches[batch.id] = state.latest_batches[victim.key, example.id] = batch
    if state.batch_view.batch is not None and state.selected == example.id:
        state.batch_view = replace(state.batch_view, batch=batch.id, draft=None)


def _end_round(batch: Batch, event: e.RoundScored) -> None:
    if event.best is not None:
        _scored(batch, event.best)
    if not all(0 <= span.start <= span.end <= len(batch.example.text) for span in event.aimed):
        raise ValueError("a round aims at words outside the text")
    batch.rounds.append(event)


def _draft(batch: Batch, number: int) -> GeneratedVariant:
    if number not in batch.drafts:
        raise ValueError(f"there is no prompt for draft {number}")
    return batch.drafts[number]


def _scored(batch: Batch, number: int) -> GeneratedVariant:
    if (draft := _draft(batch, number)).scored is None:
        raise ValueError(f"draft {number} has no text")
    return draft


def _score(state: SessionState, batch: Batch, event: e.Drafted) -> None:
    draft = _draft(batch, event.draft)
    check_edits(batch.example, event.edits)
    if not batch.model.task.accepts(event.prediction):
        raise ValueError("the logits do not match the model's classes")
    if batch.is_of_questions:
        if event.by_hand and draft.scored is not None:  # a reworded question keeps its answers
            event = replace(event, answers=draft.scored.answers)
        if event.intent != "new" or event.label is None:
            raise ValueError("a written question has no answer")
    check_gold(new_row(batch.example, event))
    if event.intent != "novel":
        _check_label(batch, event.label)
    note = event.note or draft.note
    state.reviews += draft.review.verdict is not None
    # The verdict was about other words, but the label is what the user is writing toward.
    review = (
        e.Review()
        if draft.review.label is None
        else e.Review(label=draft.review.label, author=draft.review.author)
    )
    batch.drafts[draft.number] = draft = GeneratedVariant(
        draft.number,
        draft.chats,
        note=note,
        scored=event,
        review=review,
        around=draft.around,
        round=draft.round,
    )
    _find(state, batch, draft)


def _check_label(batch: Batch, label: str | None) -> None:
    if batch.is_of_questions:
        if label is not None and batch.model.task.label_problem(with_label(batch.example, label)):
            raise ValueError(f"the answer '{label[:40]}' is not in the passage")
    elif label is not None and not batch.model.task.is_label(label):
        raise ValueError(f"the label '{label[:40]}' is not one of the model's classes")


def _decide(state: SessionState, batch: Batch, draft: GeneratedVariant, review: e.Review) -> None:
    _check_label(batch, review.label)
    draft.review, state.reviews = review, state.reviews + 1
    _find(state, batch, draft)
    if draft.finding is not None:
        finding = state.findings[draft.finding]
        state.set_review(finding, replace(review, wording=finding.review.wording))


def _new_finding(batch: Batch, draft: GeneratedVariant, scored: e.Drafted, threat: Threat) -> Finding:
    model, variant, after = batch.model, batch.variant(draft), scored.prediction
    if scored.intent == "new":
        row = replace(new_row(batch.example, scored), label=scored.label or batch.label)
        return WrittenRow(
            wrong_row_id(model, row), Variant(row), model, after, after, batch.request.generator,
            threat=threat, source=passage_of(batch.example),
        )  # fmt: skip
    return Finding(
        finding_id(model, variant), variant, model, batch.before, after, batch.request.name,
        intent=scored.intent, meant=scored.label, threat=threat,
    )  # fmt: skip


def _find(state: SessionState, batch: Batch, draft: GeneratedVariant) -> None:
    """A variant that fools the model is a finding, unless it has no class that the model could have given."""
    scored = draft.scored
    if scored is None or scored.intent == "novel" or (draft.finding is None and not batch.fools(draft)):
        return
    # A prediction that stays is nothing of note until something says that the label has changed.
    is_credible = draft.appraisal is not None and draft.appraisal.validity.verdict != "invalid"
    if scored.intent == "change" and not (is_credible or draft.review.verdict == "valid" or draft.finding):
        return
    # A new text waits for its verdict, since one that is not sound has no label to get wrong.
    is_passed = draft.appraisal.validity.verdict == "valid" if draft.appraisal else batch.end is not None
    if scored.intent == "new" and not (is_passed or draft.review.verdict == "valid" or draft.finding):
        return
    new = _new_finding(batch, draft, scored, state.threat)
    draft.finding = identity = new.id
    finding = state.findings.get(identity) or new
    is_of_the_data = type(finding) is WrongRow  # the writer hit on one of the user's rows
    verdict = draft.appraisal.validity if draft.appraisal and not is_of_the_data else None
    if verdict is not None and finding.verdict_under(verdict.threat) is None and finding.unmended is None:
        finding = finding.judged(verdict)
    state.put_finding(finding)
    if draft not in (sharing := state.drafts_of.setdefault(identity, [])):
        sharing.append(draft)
    if draft.review == e.Review():
        draft.review = finding.review
    elif finding.review == e.Review():
        state.set_review(finding, draft.review)
