"""The entities of a row's relations, and how to put other words in the place of one."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Span, Tag
from probe_tui.core.markers import marked_entities, without_markers
from probe_tui.core.relation_names import means_no_relation
from probe_tui.core.variant import Edit, Variant
from probe_tui.lexicon.surface import article_for, match_case
from probe_tui.perturb.substitute import edit_of

_ARTICLE = re.compile(r"(?<![\w'’-])(an?) (?:<e[12]>|\[E[12]\])? ?$", re.IGNORECASE)
_DETERMINER = re.compile(
    r"\b(?:an?|the|this|that|each|every|my|your|his|her|its|our|their) ?$", re.IGNORECASE
)
_REACH = 16


class Role(NamedTuple):
    """The part that an entity plays. Two entities with one role can stand for each other."""

    relation: str
    side: int
    type: str
    has_determiner: bool


class Argument(NamedTuple):
    """An entity of a relation."""

    start: int
    end: int
    words: str
    role: Role


def related_pairs(example: Example) -> list[tuple[Argument, Argument]]:
    text = example.text

    def argument(start: int, end: int, relation: str, side: int, kind: str = "") -> Argument:
        before = without_markers(text[max(0, start - _REACH) : start])
        return Argument(
            start, end, text[start:end], Role(relation, side, kind, bool(_DETERMINER.search(before)))
        )

    if example.links is not None:
        return [
            (
                argument(link.source.start, link.source.end, link.name, 0, link.source.name),
                argument(link.target.start, link.target.end, link.name, 1, link.target.name),
            )
            for link in example.links
        ]
    if (marked := marked_entities(text)) is None:
        return []
    relation = "" if means_no_relation(example.label or "") else example.label or ""
    first, second = (argument(each.start, each.end, relation, side) for side, each in enumerate(marked))
    return [(first, second)]


def words_by_role(rows: Sequence[Example]) -> dict[Role, Counter[str]]:
    """What the rows have in each role. Entities in no relation have nothing in common."""
    found = defaultdict[Role, Counter[str]](Counter)
    for argument in (each for row in rows for pair in related_pairs(row) for each in pair):
        if argument.role.relation:
            found[argument.role][argument.words] += 1
    return dict(found)


def replaced(example: Example, argument: Argument, new: str) -> Example | None:
    """With new words for every mention of the entity. It is None if that would touch another, or a lock."""
    text, field = example.text, example.edited_field
    places = [found.span() for found in re.finditer(rf"(?<![\w-]){re.escape(argument.words)}(?![\w-])", text)]
    mentions = [Span(field, *place) for place in places]
    others = [Span(field, each.start, each.end) for pair in related_pairs(example) for each in pair]
    markers = {entity.outer for entity in marked_entities(text) or ()}
    fixed = [
        *(span for span in others if span not in mentions),
        *(lock for lock in example.locked if (lock.start, lock.end) not in markers),
    ]
    if (argument.start, argument.end) not in places or any(a.overlaps(b) for a in mentions for b in fixed):
        return None
    edits: list[Edit] = []
    for start, end in places:
        article = _ARTICLE.search(text, max(0, start - _REACH), start)
        if article and article[1].lower() != article_for(new):
            if any(map(Span(field, *article.span(1)).overlaps, (*fixed, *edits))):
                return None
            edits.append(edit_of(example, *article.span(1), match_case(article[1], article_for(new))))
        edits.append(edit_of(example, start, end, new))
    return _with_whole_ends(Variant(example, tuple(edits)))


def _with_whole_ends(variant: Variant) -> Example:
    """`as_example` would leave a word that is added to an entity outside it."""

    def moved(end: Tag) -> Tag:
        return Tag(end.field, *variant.locate(end), end.name)

    def moved_link(link: Link) -> Link:
        return replace(link, source=moved(link.source), target=moved(link.target))

    example = variant.example
    return replace(
        variant.as_example(),
        links=example.links and tuple(map(moved_link, example.links)),
        locked=tuple(Span(lock.field, *variant.locate(lock)) for lock in example.locked),
    )
