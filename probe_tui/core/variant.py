"""A variant: an example plus edits, kept as disjoint spans of the original."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Span, Tag
from probe_tui.core.prediction import Prediction
from probe_tui.core.units import differences
from probe_tui.core.words import kept_words, split_words


class Edit(Span, frozen=True):
    """A span of the original, and the text that replaces it."""

    old: str
    new: str


@dataclass(frozen=True)
class Slot:
    """A word of the original, or an edited span: what the user selects and a search replaces."""

    span: Span
    old: str
    text: str
    """What stands there now."""
    start: int
    """Where `text` starts in the variant."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def edited(self) -> bool:
        return self.old != self.text


@dataclass(frozen=True)
class Variant:
    example: Example
    edits: tuple[Edit, ...] = ()

    @cached_property
    def fields(self) -> dict[str, str]:
        fields = dict(self.example.fields)
        for edit in reversed(self.edits):
            text = fields[edit.field]
            fields[edit.field] = text[: edit.start] + edit.new + text[edit.end :]
        return fields

    @property
    def text(self) -> str:
        return self.fields[self.example.edited_field]

    @property
    def words_changed(self) -> int:
        return sum(_words_changed(edit.old, edit.new) for edit in self.edits)

    @property
    def estimated_tokens(self) -> int:
        return 2 + sum(len(text) for text in self.fields.values()) // 5

    @property
    def slots(self) -> tuple[Slot, ...]:
        """The words and edits of the edited field, left to right."""
        return _slots(self.example.edited_field, self.example.text, self.edits)

    def slots_read(self, prediction: Prediction | None) -> list[Slot]:
        """The slots within the part of the text that the model read."""
        end = prediction.cut.get(self.example.edited_field) if prediction else None
        return [slot for slot in self.slots if end is None or slot.start < end]

    def slot_at(self, original_start: int | None) -> Slot | None:
        return next((slot for slot in self.slots if slot.span.start == original_start), None)

    def locate(self, span: Span) -> tuple[int, int]:
        """Where a span of the original lies now. It grows to cover an edit that it cuts through."""
        start, end = span.start, span.end
        for edit in self.edits:
            if edit.field == span.field and edit.end <= span.start:
                start, end = start + _growth(edit), end + _growth(edit)
            elif edit.overlaps(span):
                start -= max(0, span.start - edit.start)
                end += _growth(edit) + max(0, edit.end - span.end)
        return start, end

    @cached_property
    def _narrowed(self) -> "Variant":
        """The same text, by edits that leave out the words that they only repeat."""
        edits = (
            Edit(edit.field, edit.start + start, edit.start + end, edit.old[start:end], new)
            for edit in self.edits
            for start, end, new in differences(edit.old, edit.new)
        )
        return Variant(self.example, tuple(edits))

    def follow(self, span: Span) -> Span:
        """Where gold lies now. Unlike `locate`, it leaves out a word that was added beside it."""
        return Span(span.field, *self._narrowed.locate(span))

    def move_tags(self, tags: Iterable[Tag]) -> list[Tag]:
        """A replacement keeps its word's tag. A word that is deleted, or merged with others, loses it."""
        moved, edits = [], self._narrowed.edits
        for tag in tags:
            start, end = self._narrowed.locate(tag)
            spills = any(
                edit.overlaps(tag) and (edit.start < tag.start or tag.end < edit.end) for edit in edits
            )
            if start < end and not spills:
                moved.append(Tag(tag.field, start, end, tag.name))
        return moved

    def move_links(self, links: Iterable[Link]) -> list[Link]:
        """Each end moves as a tag does. A link that loses an end is gone."""
        moved = ((self.move_tags(link.ends), link) for link in links)
        return [replace(link, source=ends[0], target=ends[1]) for ends, link in moved if len(ends) == 2]

    def is_added(self, span: Span) -> bool:
        """Whether a span of the *current* text lies in words that replace nothing of the original."""
        shift = 0
        for edit in (edit for edit in self._narrowed.edits if edit.field == span.field):
            start = edit.start + shift
            if not edit.old.strip() and start <= span.start and span.end <= start + len(edit.new):
                return True
            shift += _growth(edit)
        return False

    def as_example(self) -> Example:
        """The changed text as an example of its own, with every span moved along."""
        example = self.example
        return replace(
            example,
            fields=self.fields,
            locked=tuple(map(self.follow, example.locked)),
            answers=example.answers and tuple(map(self.follow, example.answers)),
            tags=tuple(self.move_tags(example.tags)) if example.tags else (),
            rationale=tuple(map(self.follow, example.rationale)),
            links=example.links and tuple(self.move_links(example.links)),
        )

    def apply(self, field: str, start: int, end: int, new: str) -> "Variant":
        """Replaces a span of the *current* text, merging with the edits that it touches."""
        current = self.fields[field]
        if not 0 <= start <= end <= len(current):
            raise ValueError(f"{start}:{end} is outside a text of {len(current)} characters")
        kept = [edit for edit in self.edits if edit.field != field]
        left, right = start, end
        shift = growth_before = growth_within = 0
        for edit in (edit for edit in self.edits if edit.field == field):
            edit_start = edit.start + shift
            edit_end = edit_start + len(edit.new)
            shift += _growth(edit)
            if (edit_start < end and start < edit_end) or edit_start <= start == end <= edit_end:
                left, right = min(left, edit_start), max(right, edit_end)
                growth_within += _growth(edit)
            else:
                kept.append(edit)
                growth_before += _growth(edit) if edit_end <= start else 0
        first, last = left - growth_before, right - growth_before - growth_within
        old = self.example.fields[field][first:last]
        merged = current[left:start] + new + current[end:right]
        if merged != old:
            kept.append(Edit(field, first, last, old, merged))
        return Variant(self.example, tuple(sorted(kept, key=_position)))

    def replace(self, span: Span, new: str) -> "Variant":
        """Puts `new` in place of whatever now stands at a span of the original."""
        return self.apply(span.field, *self.locate(span), new)


@lru_cache(maxsize=32)
def _slots(field: str, original: str, all_edits: tuple[Edit, ...]) -> tuple[Slot, ...]:
    edits = [edit for edit in all_edits if edit.field == field]
    words = (Edit(field, word.start, word.end, word.text, word.text) for word in split_words(original))
    untouched = [word for word in words if not any(edit.overlaps(word) for edit in edits)]
    slots, shift = [], 0
    for part in sorted(edits + untouched, key=_position):
        slots.append(Slot(Span(field, part.start, part.end), part.old, part.new, part.start + shift))
        shift += _growth(part)
    return tuple(slots)


@lru_cache(maxsize=4096)
def _words_changed(old: str, new: str) -> int:
    """The words that go. Those that stay cost nothing, unless their order changes: that costs two."""
    kept, are_moved = kept_words(old, new)
    count = len(split_words(old))
    return max(1, count if old.casefold() == new.casefold() else count - kept + 2 * are_moved)


def _growth(edit: Edit) -> int:
    return len(edit.new) - (edit.end - edit.start)


def _position(edit: Edit) -> tuple[str, int, int]:
    return edit.field, edit.start, edit.end
