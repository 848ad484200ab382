"""Gathers edits of an example, and knows which of its words must stay."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from probe_tui.core.example import Example, Span, Tag
from probe_tui.core.tasks.entities import OUTSIDE
from probe_tui.core.variant import Edit, Variant
from probe_tui.core.words import Word, split_words
from probe_tui.lexicon.languages import has_han
from probe_tui.lexicon.surface import article_for, match_case
from probe_tui.perturb.substitute import MOST_WORDS, edit_of, fixed_spans
from probe_tui.perturb.transformations.base import TransformContext, edited, options, tag_names

T = TypeVar("T")

_ARTICLE = re.compile(r"(?<![\w'’-])(an?) [\"'“‘(]?$", re.IGNORECASE)
_TOKEN = re.compile(r"\S+")


class Draft:
    """The edits that a transformation has made so far. `done` turns them into the changed example."""

    def __init__(self, example: Example, context: TransformContext) -> None:
        self.example, self.context = example, context
        self.field, self.text = example.edited_field, example.text
        self.edits: list[Edit] = []

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return split_words(self.text)

    @cached_property
    def _fixed(self) -> list[Span]:
        entities = self.example.tags if self.context.subject == "entities" else ()
        # A parse links every word, and its links outlast a change of one.
        ends = self.example.link_ends if self.context.subject != "parsing" else ()
        return [*fixed_spans(self.example), *ends, *(tag for tag in entities if tag.name != OUTSIDE)]

    @cached_property
    def _in_choices(self) -> frozenset[str]:
        choices = options(self.example).values()
        return frozenset(word.text.lower() for text in choices for word in split_words(text))

    def is_free(self, start: int, end: int, field: str | None = None) -> bool:
        """Whether a span may be edited. An empty one may, unless it lies within something fixed."""
        field = field or self.field
        spans = (*self._fixed, *self.edits)
        return not any(each.start < end and start < each.end and each.field == field for each in spans)

    def may_change(self, word: Word) -> bool:
        """Whether a word is free, is repeated by no choice, and is one token of the gold tags."""
        if word.text.lower() in self._in_choices or not self.is_free(word.start, word.end):
            return False
        if not self.example.tags or has_han(word.text):
            return True
        return any(tag.start == word.start and tag.end == word.end for tag in self.example.tags)

    def put(self, start: int, end: int, new: str, field: str | None = None) -> None:
        self.edits.append(edit_of(self.example, start, end, new, field))

    def swap(self, start: int, end: int, new: str, field: str | None = None) -> None:
        """Like `put`, and keeps the article before it right."""
        self.put(start, end, new, field)
        article = _ARTICLE.search(self.example.fields[field or self.field], max(0, start - 4), start)
        if article and article[1].lower() != article_for(new) and self.is_free(*article.span(1), field):
            self.put(*article.span(1), match_case(article[1], article_for(new)), field)

    def respell(self, start: int, end: int, new: str) -> None:
        """Like `put`, but Chinese goes a character at a time, since gold tags may divide a word anywhere."""
        old = self.text[start:end]
        if not has_han(old) or len(old) != len(new):
            self.put(start, end, new)
            return
        for place, (was, now) in enumerate(zip(old, new, strict=True), start):
            if was != now:
                self.put(place, place + 1, now)

    def some_changes(
        self, words: Iterable[Word], share: float, change: Callable[[Word], T | None]
    ) -> Iterator[tuple[Word, T]]:
        """Changes for that share of the text's words, from one to ten, drawn from `words`."""
        pool = list(words)
        self.context.random.shuffle(pool)
        changes = ((word, new) for word in pool if self.may_change(word) and (new := change(word)))
        return islice(changes, min(MOST_WORDS, max(1, int(share * len(self.words)))))

    def change_some(
        self,
        words: Iterable[Word],
        share: float,
        change: Callable[[Word], str | None],
        *,
        is_literal: bool = False,
    ) -> Example | None:
        for word, new in self.some_changes(words, share, change):
            (self.respell if is_literal else self.swap)(word.start, word.end, new)
        return self.done()

    @property
    def variant(self) -> Variant:
        ordered = sorted(self.edits, key=lambda edit: (edit.field, edit.start, edit.end))
        return Variant(self.example, tuple(ordered))

    def done(self, label: str | None = None, added_tag: str = OUTSIDE) -> Example | None:
        """The changed example, or None without edits. Words that are added get `added_tag`."""
        if not self.edits:
            return None
        variant = self.variant
        if not self.example.tags:
            return edited(variant, label)
        untagged = edited(Variant(replace(self.example, tags=()), variant.edits), label)
        return replace(untagged, tags=_retagged(variant, added_tag))


def _retagged(variant: Variant, added_tag: str) -> tuple[Tag, ...]:
    text, field = variant.text, variant.example.edited_field
    reworded = [edit for edit in variant.edits if not _keeps_its_tag(edit, variant.example.tags)]
    kept = (tag for tag in variant.example.tags if not any(edit.overlaps(tag) for edit in reworded))
    tags = [Tag(field, *variant.locate(tag), tag.name) for tag in kept]
    if reworded:
        uncovered = list(text)
        for tag in tags:
            uncovered[tag.start : tag.end] = " " * (tag.end - tag.start)
        tags += [Tag(field, *found.span(), added_tag) for found in _TOKEN.finditer("".join(uncovered))]
    return tuple(sorted(tags, key=lambda tag: tag.start))


def _keeps_its_tag(edit: Edit, tags: Iterable[Tag]) -> bool:
    is_within_a_word = any(tag.start <= edit.start < edit.end <= tag.end for tag in tags)
    return is_within_a_word and _TOKEN.fullmatch(edit.new) is not None


def tag_in_use(context: TransformContext, *names: str) -> str | None:
    """Whichever of these the rows' tag set has. Words outside entities all have the same."""
    if context.subject == "parsing":  # its parts of speech are universal, and are not scored
        return names[0]
    if context.subject != "tagging":
        return OUTSIDE
    return next((name for name in names if name in context.from_peers(tag_names)), None)
