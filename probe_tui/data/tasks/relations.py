"""Relation classification: a text with two marked entities, or tokens with the places of two."""

from collections.abc import Callable, Mapping
from typing import Any

from probe_tui.core.example import Example, text_fields
from probe_tui.core.markers import marked_entities, with_markers
from probe_tui.data import names
from probe_tui.data.column_finder import ColumnFinder
from probe_tui.data.labels import labels_by_content, read_labels
from probe_tui.data.rows import Rows
from probe_tui.data.values import as_text, as_texts, find_tokens, join_tokens, unpacked
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

_LABEL = (*names.LABEL, "relation", "relationtype", "rel")
_TOKENS = ("token", *names.TOKENS)
_ROWS_TO_LOOK_AT = 20
Places = list[tuple[Any, Any]]


def _of_tacred(subject_start: Any, subject_end: Any, object_start: Any, object_end: Any) -> Places:
    """Its ends are the last tokens, and not those after."""
    pairs = ((subject_start, subject_end), (object_start, object_end))
    return [(_index(start), _index(end) + 1) for start, end in pairs]


def _of_opennre(head: Any, tail: Any) -> Places:
    places = [each.get("pos") if isinstance(each, Mapping) else None for each in map(unpacked, (head, tail))]
    if not all(isinstance(place, list) and len(place) == 2 for place in places):
        raise ProbeError("An entity has no place.", 'Write it as "h": {"pos": [0, 2]}.')
    return [(_index(place[0]), _index(place[1])) for place in places if place]


def _index(value: Any) -> int:
    if not (written := (as_text(value) or "").strip()).isdecimal():
        raise ProbeError("An entity's place is not a whole number.", "Count the tokens from 0.")
    return int(written)


_FORMS: dict[tuple[str, ...], Callable[..., Places]] = {
    ("subjstart", "subjend", "objstart", "objend"): _of_tacred,
    ("h", "t"): _of_opennre,
}


def read_relations(finder: ColumnFinder, rows: Rows) -> list[Example] | None:
    texts = _from_tokens(finder, rows) or _already_marked(finder, rows)
    if texts is None:
        return None
    label = finder.take("label", _LABEL)
    id_column = finder.take_id()
    columns = finder.given.get("label", labels_by_content(finder) if label is None else [label])
    (texts,) = rows.keep_filled(texts)
    unmarked = [row for row, text in enumerate(texts) if marked_entities(text) is None]
    rows.note(f"Found no two marked entities in {counted(len(unmarked), 'row')}", unmarked)
    return list(map(Example, rows.ids(id_column), map(text_fields, texts), read_labels(rows, columns)))


def _already_marked(finder: ColumnFinder, rows: Rows) -> list[str] | None:
    column = finder.peek("text", names.TEXT)
    if column is None or finder.given.get("pair") or not finder.named("relation"):
        return None  # the reader of plain texts does as well
    if not any(
        marked_entities(as_text(each) or "") for each in finder.table.values(column, _ROWS_TO_LOOK_AT)
    ):
        return None
    finder.claim("text", column)
    return rows.cells(column)


def _from_tokens(finder: ColumnFinder, rows: Rows) -> list[str] | None:
    column = finder.peek("text", _TOKENS)
    keys = next((keys for keys in _FORMS if all(map(finder.named, keys))), None)
    if column is None or keys is None:
        return None
    finder.claim("text", column)

    def marked(listed: Any, *places: Any) -> str:
        if (tokens := as_texts(listed)) is None:
            raise ProbeError("Its tokens are not a list of texts.", 'Write them as ["one", "another"].')
        starts, spans = find_tokens(tokens, text := join_tokens(tokens)) or [], []
        for start, end in _FORMS[keys](*places):
            if not start < end <= len(starts):
                raise ProbeError(
                    f"An entity lies outside its {counted(len(tokens), 'token')}.", "Correct its place."
                )
            spans.append((starts[start], starts[end - 1] + len(tokens[end - 1])))
        return with_markers(text, *spans)

    return rows.each(marked, rows.values(column), *(rows.values(finder.named(key)[0]) for key in keys))
