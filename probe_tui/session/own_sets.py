"""The contrast sets that a person's own edits make."""

from msgspec.structs import replace

from probe_tui.core.example import Example
from probe_tui.core.variant import Variant
from probe_tui.session.state import SessionState


def own_sets(state: SessionState) -> tuple[tuple[Example, ...], ...]:
    """Each example with its accepted variants and reviewed flips, if one of them has another label."""
    sets: dict[str, dict[str, Example]] = {}

    def join(variant: Variant, was: str, label: str) -> None:
        original = replace(variant.example, label=was)
        members = sets.setdefault(original.id, {original.text: original})
        members[variant.text] = Example(original.id, variant.fields, label, edited=original.edited)

    for batch in state.batches.values():
        for draft in batch.kept:
            if draft.review.verdict == "valid" and not batch.is_model_labelled(draft):
                join(batch.variant(draft), batch.label, batch.label_of(draft))
    for finding in state.flips:
        is_vouched_for = finding.confirmed or (finding.review.label and finding.review.verdict != "invalid")
        if is_vouched_for and finding.has_own_label:
            join(finding.variant, finding.original_label, finding.label)
    return tuple(
        tuple(own.values()) for own in sets.values() if len({each.label for each in own.values()}) > 1
    )
