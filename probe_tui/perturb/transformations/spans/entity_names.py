"""Transformations that respell or replace the names in a text whose entities are tagged."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import MAX_CHARACTERS, Example, Tag
from probe_tui.core.tasks.entities import OUTSIDE, entities
from probe_tui.lexicon import tables
from probe_tui.lexicon.languages import has_han
from probe_tui.lexicon.names import CITIES, FIRST_NAMES, SURNAMES, Gender, gender_in
from probe_tui.perturb.characters import slips
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.spans.invented_names import invented, scrambled
from probe_tui.perturb.transformations.spans.retagging import Replacement, is_free, retagged, scheme

_TABLE = "transformations/entities"
_TYPE_OF = {name: kind for kind, names in tables.keyed_words(_TABLE, "types").items() for name in names}
_EVERYDAY = tables.keyed_lines(_TABLE, "everyday")
_UNSEEN = tables.keyed_lines(_TABLE, "unseen")
_LONGER = tables.keyed_lines(_TABLE, "longer")
_BORROWED = tables.keyed_lines(_TABLE, "borrowed")
_NAMESAKES = tables.keyed_words(_TABLE, "namesakes")
_DETERMINED = re.compile(r"(?i)(?:\b(?:an?|the|my|your|his|our|their)|[@#/_]) ?$")
_AMOUNTS = ("date", "time", "percent", "money", "quantity", "ordinal", "cardinal")
"""OntoNotes' types that are no names, and so are lost if their words change."""
_SHORTEST_MISTYPED = 4
_LONG_NAME = 6
NameStyle = Literal["everyday", "unseen", "longer"]


class Mention(NamedTuple):
    tags: list[Tag]
    words: list[str]

    @property
    def type(self) -> str:
        return self.tags[0].name[2:]


def mentions(example: Example) -> list[Mention]:
    """The example's tagged names in any scheme of prefixes, less those that are locked."""
    found = []
    for first, last, kind in sorted(entities([tag.name for tag in example.tags])):
        tags = list(example.tags[first : last + 1])
        is_a_name = tags[0].name != kind and kind.lower() not in _AMOUNTS
        if is_a_name and is_free(example, tags[0].start, tags[-1].end):
            found.append(Mention(tags, list(map(example.text_at, tags))))
    return found


def entity_typos(example: Example, context: TransformContext) -> Example | None:
    def mistyped(mention: Mention) -> list[str]:
        words = list(mention.words)
        word = max(words, key=len)
        if len(word) >= _SHORTEST_MISTYPED and word.isalpha():
            # A short name with a letter lost or changed is another name.
            kinds = ("swap", "double") if len(word) < _LONG_NAME else ("swap", "double", "delete", "beside")
            typos = [
                typo
                for typo in slips(word, context.random.choice(kinds), True, context.random)
                if typo != word
            ]
            typo = context.random.choice(typos or [word])
            words[words.index(word)] = word if context.lexicon.is_word(typo) else typo
        return words

    return _respelt(example, mistyped)


def name_permutation(example: Example, context: TransformContext) -> Example | None:
    """The name itself is the seed, so that it gets the same letters in every row."""

    def permuted(mention: Mention) -> list[str]:
        random = Random(ascii(" ".join(mention.words).lower()))
        return [scrambled(word, random) for word in mention.words]

    return _respelt(example, permuted)


def mention_permutation(example: Example, context: TransformContext) -> Example | None:
    return _respelt(example, lambda mention: [scrambled(word, context.random) for word in mention.words])


def unseen_names(example: Example, context: TransformContext) -> Example | None:
    return _renamed(example, context, lambda kind, length: [_UNSEEN[kind][length > 1]])


def longer_names(example: Example, context: TransformContext) -> Example | None:
    return _renamed(
        example, context, lambda kind, length: [s for s in _LONGER[kind] if len(s.split()) > length]
    )


def cross_category_names(example: Example, context: TransformContext) -> Example | None:
    return _renamed(example, context, lambda kind, _: _BORROWED[kind])


def concatenation(example: Example, context: TransformContext) -> Example | None:
    """One or two other rows follow this one."""
    field, text, tags = example.edited_field, example.text, list(example.tags)
    others = context.random.sample(context.peers, min(len(context.peers), 3))
    others = [row for row in others if row.tags and row.text != text][: context.random.randint(1, 2)]
    if not tags or not others:
        return None
    stop, gap = ("。", "") if has_han(text) else (".", " ")
    for other in others:
        if text.rstrip()[-1:].isalnum() and OUTSIDE in scheme(example, context):
            text += gap + stop
            tags.append(Tag(field, len(text) - 1, len(text), OUTSIDE))
        shift = len(text + gap)
        tags += [Tag(field, tag.start + shift, tag.end + shift, tag.name) for tag in other.tags]
        text += gap + other.text
    if len(text) > MAX_CHARACTERS:
        return None
    return replace(example, fields=example.fields | {field: text}, tags=tuple(tags))


def _respelt(example: Example, spell: Callable[[Mention], list[str]]) -> Example | None:
    return retagged(
        example,
        [
            Replacement(tag.start, tag.end, [(word, tag.name)])
            for mention in mentions(example)
            for tag, word in zip(mention.tags, spell(mention), strict=True)
            if not example.text.startswith(("'", "’"), tag.start)
        ],
    )


def _renamed(
    example: Example, context: TransformContext, shapes_for: Callable[[str, int], Sequence[str]]
) -> Example | None:
    """A name that comes twice gets one new name. One after an article stays: the new ones take none."""
    known, replacements = scheme(example, context), []
    names: dict[tuple[str, str], str] = {}
    for mention in mentions(example):
        start, end, old = mention.tags[0].start, mention.tags[-1].end, " ".join(mention.words)
        kind = _TYPE_OF.get(mention.type.lower())
        if kind is None or _DETERMINED.search(example.text[max(0, start - 7) : start]):
            continue
        if not (shapes := shapes_for(kind, len(mention.words))):
            continue
        filled = _filled(
            context.random.choice(shapes), gender_in(example.text, mention.words), context.random
        )
        new = names.setdefault((kind, old.lower()), filled)
        words = (new.lower() if old.islower() else new.upper() if example.text.isupper() else new).split()
        opening = "I" if mention.tags[0].name[0] == "I" else "B"
        tags = [f"{opening}-{mention.type}", *[f"I-{mention.type}"] * (len(words) - 1)]
        if known.issuperset(tags) or mention.tags[-1].name[0] not in "BI":  # BILUO has both
            replacements.append(Replacement(start, end, list(zip(words, tags, strict=True))))
    return retagged(example, replacements)


def new_name(type_: str, words: Sequence[str], text: str, style: NameStyle, random: Random) -> str | None:
    """For a name in a text. It is None if the type is not a known one."""
    if (kind := _TYPE_OF.get(type_.lower())) is None:
        return None
    shapes = {
        "everyday": _EVERYDAY[kind],
        "unseen": [_UNSEEN[kind][len(words) > 1]],
        "longer": [shape for shape in _LONGER[kind] if len(shape.split()) > len(words)],
    }[style]
    return _filled(random.choice(shapes), gender_in(text, words), random) if shapes else None


def _filled(shape: str, gender: Gender, random: Random) -> str:
    listed: dict[str, Sequence[str]] = {
        "given": FIRST_NAMES[gender],
        "family": SURNAMES,
        "city": CITIES,
        "namesake": _NAMESAKES[gender],
    }

    def name(slot: re.Match[str]) -> str:
        if slot[1] in listed:
            return random.choice(listed[slot[1]])
        return invented(gender if slot[1] == "first" else slot[1], random)

    return re.sub(r"{(\w+)}", name, shape)
