"""Links between spans of a text, as exported findings and transformed rows hold them."""

from collections.abc import Mapping
from typing import Any

from probe_tui.core.example import Example, text_fields
from probe_tui.core.link_forms import is_link_record, read_link_record
from probe_tui.data import names
from probe_tui.data.column_finder import ColumnFinder
from probe_tui.data.rows import Rows
from probe_tui.data.values import unpacked
from probe_tui.util.errors import ProbeError

_COLUMNS = ("links", names.fold("gold_details"))
_SHAPE = 'Write each as {"source": {"start": 0, "end": 3}, "name": "met", "target": {"start": 8, "end": 11}}.'


def read_links(finder: ColumnFinder, rows: Rows) -> list[Example] | None:
    column = finder.peek("label", _COLUMNS)
    if column is None or finder.peek("text", names.TEXT) is None:
        return None
    if not any(any(map(is_link_record, _records(value) or ())) for value in finder.table.head(column)):
        return None
    finder.claim("label", column)
    id_column, text_column = finder.take_id(), finder.take("text", names.TEXT)
    assert text_column is not None
    (texts,) = rows.keep_filled(rows.cells(text_column))

    def make(name: str, text: str, value: Any) -> Example:
        if value in (None, ""):
            return Example(name, text_fields(text))
        try:
            if (records := _records(value)) is None:
                raise ValueError("they are not a list")
            links = tuple(read_link_record("text", text, record) for record in records)
        except ValueError as error:
            raise ProbeError(f"Its links cannot be read: {error}.", _SHAPE) from None
        return Example(name, text_fields(text), links=links)

    return rows.each(make, rows.ids(id_column), texts, rows.values(column))


def _records(value: Any) -> list[Any] | None:
    value = unpacked(value)
    value = value.get("links") if isinstance(value, Mapping) else value
    return value if isinstance(value, list) else None
