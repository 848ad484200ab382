"""Exports generated variants as contrast sets, and counts the sets that the model gets wholly right."""

from typing import Any, Literal

from probe_tui.reports.training import gold_columns
from probe_tui.session.batches import Batch, GeneratedVariant
from probe_tui.session.state import SessionState
from probe_tui.session.tally import Standing
from probe_tui.util.numbers import counted

Which = Literal["accepted", "kept", "fooling"]
Members = list[tuple[Batch, GeneratedVariant]]


def _sets(state: SessionState, which: Which, standing: Standing = "all") -> list[Members]:
    """A set for each sentence and model. A text that was written twice counts once."""
    sets: dict[tuple[str, str], dict[str, tuple[Batch, GeneratedVariant]]] = {}
    for batch in state.batches.values():
        for draft in batch.kept:
            verdict = draft.review.verdict
            is_wanted = verdict == "valid" or (which != "accepted" and verdict != "invalid")
            is_wanted = is_wanted and (which != "fooling" or batch.fools(draft))
            if is_wanted and _label_stands(batch, draft, standing):
                members = sets.setdefault((batch.model.key, batch.example.id), {})
                members[batch.variant(draft).text] = batch, draft
    return [list(members.values()) for members in sets.values()]


def _label_stands(batch: Batch, draft: GeneratedVariant, standing: Standing) -> bool:
    """Whether the label can be exported. One that a generator meant needs a verdict."""
    if standing == "all" or _is_by_person(draft):
        return True
    is_valid = draft.appraisal is not None and draft.appraisal.validity.verdict == "valid"
    is_the_victims = batch.is_model_labelled(draft) and not batch.is_of_new_texts
    return standing == "valid" and (is_valid or draft.review.verdict == "valid" or is_the_victims)


def _is_by_person(draft: GeneratedVariant) -> bool:
    return not draft.review.scripted and (draft.review.label is not None or draft.review.verdict == "valid")


def variant_rows(state: SessionState, which: Which, standing: Standing = "valid") -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    for members in _sets(state, which, standing):
        first = members[0][0]
        example, predicted = first.example, first.model.task.counted_answer(first.before)
        source = "data" if _has_gold(first) else "model"
        about = {"label": first.label, "labelled_by": source, "predicted": predicted}
        if not all(batch.is_of_new_texts for batch, _ in members):  # which are no variants of it
            rows.append({"id": example.id, "group": example.id, **example.fields, **about})
        rows += [_row(batch, draft) for batch, draft in members]
    return rows


def _has_gold(batch: Batch) -> bool:
    return batch.example.has_gold and not batch.model.task.label_problem(batch.example)


def _labeller(batch: Batch, draft: GeneratedVariant) -> str:
    if batch.is_model_labelled(draft):
        return "model"
    if _is_by_person(draft):
        return "person"
    return "model" if batch.label_of(draft) == batch.label and not _has_gold(batch) else "generator"


def _row(batch: Batch, draft: GeneratedVariant) -> dict[str, Any]:
    review, example = draft.review, batch.example
    return {
        "id": f"{example.id}-{batch.id}-{draft.number + 1}",
        "group": example.id,
        **batch.variant(draft).fields,
        **(gold_columns(batch.model.task.spelt_out(batch.row(draft))) if batch.is_of_questions else {}),
        "label": batch.label_of(draft),
        "labelled_by": _labeller(batch, draft),
        "predicted": draft.scored and batch.model.task.counted_answer(draft.scored.prediction),
        "generator": batch.request.name,
        "note": draft.note,
        "threat": draft.appraisal and draft.appraisal.validity.threat,
        "judge": draft.appraisal and draft.appraisal.validity.verdict,
        "accepted": review.verdict == "valid",
        "fools": batch.fools(draft),
    }


def consistency_words(state: SessionState) -> str:
    """Says how many contrast sets are wholly right, or nothing if there is none.

    A contrast set has an accepted variant whose label differs (Gardner et al. 2020).
    """
    sets = [[pair for pair in members if _has_a_known_label(*pair)] for members in _sets(state, "accepted")]
    sets = [members for members in sets if any(b.label_of(draft) != b.label for b, draft in members)]
    whole = sum(all(b.was_right and b.is_read_as(d, b.label_of(d)) for b, d in members) for members in sets)
    return f"{whole:,} of {counted(len(sets), 'contrast set')} wholly right." if sets else ""


def _has_a_known_label(batch: Batch, draft: GeneratedVariant) -> bool:
    """The model cannot miss a label that it gave itself, nor hit one that it lacks."""
    if batch.is_of_new_texts:  # they are no contrast to their sentence
        return False
    return not batch.is_model_labelled(draft) and batch.model.task.is_label(batch.label_of(draft))
