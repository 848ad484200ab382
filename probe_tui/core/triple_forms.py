"""Reads triples in the forms that models return them and data files hold them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from numbers import Integral, Real
from typing import Any, NamedTuple

from probe_tui.core.example import Link, Tag
from probe_tui.core.words import ends_a_word

_SUBJECT = ("subject", "head", "source", "subj", "h", "from_id", "em1Text")
_OBJECT = ("object", "tail", "target", "obj", "t", "to_id", "em2Text")
_RELATION = ("relation", "predicate", "type", "label", "name")
_TYPE = ("type", "label", "entity_group", "tag")
_WORDS = ("text", "word", "name")
_SCORE = ("score", "probability", "confidence")
LISTS = ("relations", "triples", "triple_list", "spo_list", "relationMentions")
"""What a list of triples may be called."""
_MOST_PLACES = 50

Places = Sequence[tuple[int, int]]


class Triple(NamedTuple):
    link: Link
    score: float | None


def read_triples(text: str, value: Any, tokens: Places | None = None) -> list[Triple]:
    """From a list, or from a mapping of `relations` and `entities`. It raises ValueError for anything else.

    Offsets count characters or, if there are any, `tokens`.
    """
    entities: Sequence[Any] = ()
    if isinstance(value, Mapping):
        if tokens is None and value.get("tokens") is not None:
            tokens = _token_places(text, value["tokens"])
        entities, value = value.get("entities") or (), _first(value, LISTS)
    if not isinstance(value, list | tuple | set | frozenset):
        raise ValueError("it is not a list of triples")
    finder, found = _EndFinder(text, entities, tokens), dict[Link, Triple]()
    for item in value:
        triple = _triple(finder, item)
        found.setdefault(triple.link, triple)
    return sorted(found.values(), key=lambda each: _order(each.link))


def _order(link: Link) -> tuple[int | str, ...]:
    return link.source.start, link.target.start, link.name, link.source.end, link.target.end


def _first(record: Mapping[str, Any], keys: Sequence[str]) -> Any:
    return next((record[key] for key in keys if record.get(key) is not None), None)


def _is_index(value: Any) -> bool:
    """pandas writes 1 as 1.0."""
    return (
        value.is_integer()
        if isinstance(value, float)
        else isinstance(value, Integral) and not isinstance(value, bool)
    )


def _token_places(text: str, tokens: Sequence[str]) -> Places:
    places, end = [], 0
    for token in tokens:
        if (start := text.find(token, end)) < 0:
            raise ValueError(f"the token '{token[:40]}' is not in the text")
        places.append((start, end := start + len(token)))
    return places


def _triple(finder: "_EndFinder", item: Any) -> Triple:
    types, score = ["", ""], None
    if hasattr(item, "_asdict") and _first(item._asdict(), _SUBJECT) is not None:
        item = item._asdict()
    if isinstance(item, Mapping):
        subject, name, target, score = (_first(item, keys) for keys in (_SUBJECT, _RELATION, _OBJECT, _SCORE))
        types = [_first(item, [f"{key}_type" for key in keys]) or "" for keys in (_SUBJECT, _OBJECT)]
    elif isinstance(item, list | tuple) and len(item) in (3, 4):
        subject, name, target, score = (*item, None)[:4]
    else:
        raise ValueError(f"{repr(item)[:40]} is not a triple")
    if subject is None or target is None or not isinstance(name, str) or not name.strip():
        raise ValueError("a triple lacks its subject, its object or the name of its relation")
    if score is not None and not isinstance(score := getattr(score, "item", lambda: score)(), Real):
        raise ValueError("a triple's score is not a number")
    sources, targets = finder.places(subject, types[0]), finder.places(target, types[1])
    # Of words that are repeated, the nearest two are drawn.
    ends = min(product(sources, targets), key=lambda two: (two[0].overlaps(two[1]), _distance(*two)))
    link = Link(*ends, name.strip(), by_words=len(sources) > 1 or len(targets) > 1)
    return Triple(link, None if score is None else float(score))


def _distance(one: Tag, other: Tag) -> int:
    return max(one.start, other.start) - min(one.end, other.end)


class _EndFinder:
    """Finds where a triple's subject or object may lie."""

    def __init__(self, text: str, entities: Sequence[Any], tokens: Places | None) -> None:
        self._text, self._tokens = text, tokens
        has_ids = all(isinstance(each, Mapping) and "id" in each for each in entities)
        self._entities = {each["id"] if has_ids else place: each for place, each in enumerate(entities)}

    def places(self, end: Any, kind: str) -> list[Tag]:
        if _is_index(end) or (isinstance(end, str) and end in self._entities):
            if end not in self._entities:
                raise ValueError(f"a relation names the entity {end}, and there is no such entity")
            end = self._entities[end]
        start, stop, words, own_kind = _parts(end)
        if start is None and stop is None and isinstance(words, str):
            spans = list(_mentions(self._text, words))[:_MOST_PLACES]
            if not spans:
                raise ValueError(f"'{words[:40]}' is not in the text")
        else:
            spans = [self._span(start, stop, words)]
        return [Tag("text", *span, str(own_kind or kind)) for span in spans]

    def _span(self, start: Any, end: Any, words: Any) -> tuple[int, int]:
        size, unit = (
            (len(self._text), "characters") if self._tokens is None else (len(self._tokens), "tokens")
        )
        if not (_is_index(start) and _is_index(end)):
            raise ValueError("an entity has neither words nor a start and an end")
        if not 0 <= start < end <= size:
            raise ValueError(f"an entity goes from {start} to {end} in a text of {size} {unit}")
        start, end = int(start), int(end)
        if self._tokens is not None:
            start, end = self._tokens[start][0], self._tokens[end - 1][1]
        found = self._text[start:end]
        if self._tokens is None and not (words or all(ends_a_word(self._text, at) for at in (start, end))):
            raise ValueError(f"the characters {start} to {end}, '{found[:40]}', are not whole words")
        return start + len(found) - len(found.lstrip()), start + len(found.rstrip())


def _parts(end: Any) -> tuple[Any, Any, Any, Any]:
    """An entity's start, end, words and type, each None if it is not given."""
    if isinstance(end, str):
        return None, None, end, None
    if hasattr(end, "start_char"):  # spaCy's Span
        return end.start_char, end.end_char, end.text, getattr(end, "label_", None)
    if isinstance(end, Mapping):
        start, stop = (_first(end, (side, f"{side}_offset")) for side in ("start", "end"))
        return start, stop, _first(end, _WORDS), _first(end, _TYPE)
    if isinstance(end, list | tuple) and len(end) == 2 and isinstance(end[0], str):
        return None, None, end[0], end[1]
    if isinstance(end, list | tuple) and len(end) in (2, 3):
        return end[0], end[1], None, (*end, None)[2]
    raise ValueError(f"{repr(end)[:40]} is not an entity")


def _mentions(text: str, words: str) -> Iterator[tuple[int, int]]:
    """Whole words as written or, failing that, in any spacing and case, as tokenizers leave them."""
    letters = "".join(words.split())
    loose = "(?i)" + r"\s*".join(map(re.escape, letters))
    for pattern in (re.escape(words.strip()), loose) if letters else ():
        spans = (found.span() for found in re.finditer(pattern, text))
        if whole := [span for span in spans if all(ends_a_word(text, at) for at in span)]:
            yield from whole
            return
    yield from (found.span() for found in re.finditer(loose, text) if letters)
