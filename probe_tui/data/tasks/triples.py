"""Joint extraction: a text or its tokens, with entities and the relations between them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Tag, text_fields
from probe_tui.core.triple_forms import LISTS, read_triples
from probe_tui.data import names
from probe_tui.data.column_finder import ColumnFinder
from probe_tui.data.label_map import LabelMap
from probe_tui.data.rows import Rows
from probe_tui.data.tasks.entities import read_entities
from probe_tui.data.values import as_spans, as_text, as_texts, find_tokens, join_tokens, unpacked
from probe_tui.util.errors import ProbeError

_LISTS = tuple(map(names.fold, LISTS))
_TEXT = (*names.TEXT, "senttext")
_SHAPE = (
    'Write them as "triple_list": [["Ada", "lives_in", "London"]], or as "entities": [{"start": 0, "end": 1, '
    '"type": "PER"}, …] and "relations": [{"head": 0, "tail": 1, "type": "lives_in"}].'
)


def read_relation_triples(finder: ColumnFinder, rows: Rows) -> list[Example] | None:
    column = finder.peek("label", _LISTS)
    if column is None or not any(map(_holds_triples, finder.table.head(column))):
        return None
    is_named = names.fold(finder.table.names[column]) in _LISTS
    tokens, text = finder.peek("tokens", names.TOKENS), finder.peek("text", _TEXT)
    entities = finder.peek("entities", ("entities",))
    if not is_named and (entities == column or any(map(as_spans, finder.table.head(column)))):
        return None  # the flag asks for the entities
    if text is not None and any(map(as_texts, finder.table.head(text))):
        tokens, text = text, None
    if (source := text if text is not None else tokens) is None:
        return None
    if text is not None and tokens is None and (tagged := _entities_as_tags(finder, rows, column)):
        examples = tagged
    else:
        finder.claim("text", source)
        examples = _plain_examples(finder, rows, text, tokens)
    finder.claim("label", column)

    def with_links(example: Example, words: Any, listed: Any, relations: Any) -> Example:
        if as_text(relations) == "":
            return example
        record = {"entities": unpacked(listed), "relations": unpacked(relations), "tokens": as_texts(words)}
        try:
            triples = read_triples(example.text, record)
        except (ValueError, TypeError) as error:
            raise ProbeError(f"Its triples cannot be read: {error}.", _SHAPE) from None
        renamed = (_renamed(triple.link, rows.label_map) for triple in triples)
        return replace(example, links=tuple(link for link in renamed if link.name))

    return rows.each(with_links, examples, *map(rows.values, (tokens, entities, column)))


def _holds_triples(value: Any) -> bool:
    if not isinstance(items := unpacked(value), list) or not items:
        return False
    return isinstance(items[0], Mapping) or (isinstance(items[0], list | tuple) and len(items[0]) in (3, 4))


def _entities_as_tags(finder: ColumnFinder, rows: Rows, relations: int) -> list[Example] | None:
    """An annotation tool's export serves an entity tagger too."""
    return None if relations in finder.given.get("label", ()) else read_entities(finder, rows)


def _plain_examples(finder: ColumnFinder, rows: Rows, text: int | None, tokens: int | None) -> list[Example]:
    def text_of(written: Any, listed: Any) -> str:
        if tokens is None:
            return as_text(written) or ""
        if (words := as_texts(listed)) is None:
            raise ProbeError("Its tokens are not a list of texts.", 'Write them as ["one", "another"].')
        own = as_text(written) or ""
        return own if find_tokens(words, own) is not None else join_tokens(words)

    (texts,) = rows.keep_filled(rows.each(text_of, rows.values(text), rows.values(tokens)))
    return list(map(Example, rows.ids(finder.take_id()), map(text_fields, texts)))


def _renamed(link: Link, label_map: LabelMap) -> Link:
    def typed(end: Tag) -> Tag:
        return replace(end, name=label_map.label(end.name) or "")

    name = label_map.label(link.name) or ""
    return replace(link, source=typed(link.source), target=typed(link.target), name=name)
