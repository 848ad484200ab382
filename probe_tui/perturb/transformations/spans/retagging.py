"""Replaces tagged words by others that bring their own tags."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example, Span, Tag
from probe_tui.core.variant import Variant
from probe_tui.perturb.transformations.base import Kit, edited
from probe_tui.perturb.transformations.spans.passages import edit_of, touches


class Replacement(NamedTuple):
    start: int
    end: int
    words: Sequence[tuple[str, str]]
    """Each with its tag."""
    gap: str = " "


def retagged(example: Example, replacements: Iterable[Replacement]) -> Example | None:
    """They are disjoint, and cover whole words. Those that touch a lock are left out."""
    field, edits, added, growth = example.edited_field, [], [], 0
    for start, end, words, gap in sorted(replacements):
        edit = edit_of(example, field, start, end, gap.join(word for word, _ in words))
        if edit.old == edit.new or touches(example.locked, edit):
            continue
        place = start + growth
        for word, name in words:
            added.append(Tag(field, place, place + len(word), name))
            place += len(word) + len(gap)
        edits.append(edit)
        growth += len(edit.new) - len(edit.old)
    if not edits:
        return None
    variant = Variant(replace(example, tags=()), tuple(edits))
    kept = [Tag(field, *variant.locate(tag), tag.name) for tag in example.tags if not touches(edits, tag)]
    return replace(
        edited(variant), tags=tuple(sorted(kept + added, key=lambda tag: tag.start)) if example.tags else ()
    )


def is_free(example: Example, start: int, end: int) -> bool:
    return not touches(example.locked, Span(example.edited_field, start, end))


def scheme(example: Example, kit: Kit) -> set[str]:
    """The tags that the data is known to have."""
    return kit.from_peers(_tag_names) | _tag_names([example])


def _tag_names(rows: Sequence[Example]) -> set[str]:
    return {tag.name for row in rows for tag in row.tags}
