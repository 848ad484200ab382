"""Turns a table's rows into examples."""

from itertools import compress

from probe_tui.core.errors import ProbeError
from probe_tui.core.example import Example, text_fields
from probe_tui.core.visible import counted
from probe_tui.data.roles import find_roles
from probe_tui.data.table import Source, Table, list_places


def make_examples(table: Table, source: Source) -> list[Example]:
    if not table.places:
        raise ProbeError(f"{source.name} has no rows of data.", "Add at least one text.")
    roles = find_roles(table, source)
    has_text, fields = _fields(table, source, roles.text, roles.pair)

    def kept_cells(column: int) -> list[str]:
        return list(map(str.strip, compress(table.cells(column), has_text)))

    ids = [] if roles.id is None else kept_cells(roles.id)
    if roles.id is not None and (not all(ids) or len(set(ids)) < len(ids)):
        source.notes.append(f"Numbered the examples, as {table.describe(roles.id)} has gaps or repeats.")
        ids = []
    ids = ids or list(map(str, range(1, len(fields) + 1)))
    if roles.label is None:
        return list(map(Example, ids, fields))
    return list(map(Example, ids, fields, [label or None for label in kept_cells(roles.label)]))


def _fields(
    table: Table, source: Source, text_column: int, pair_column: int | None
) -> tuple[list[bool], list[dict[str, str]]]:
    """Which rows have text, and the fields of those that do."""
    columns = [table.cells(column) for column in (text_column, pair_column) if column is not None]
    has_text = [text.strip() != "" for text in columns[0]]
    if pair_column is not None:
        has_text = [kept and pair.strip() != "" for kept, pair in zip(has_text, columns[1], strict=True)]

    if not any(has_text):
        raise ProbeError(
            f"Every row of {source.name} has an empty text.",
            "Fill them in, or choose another column with --text-column or --pair-column.",
        )
    if not all(has_text):
        empty = [place for place, kept in zip(table.places, has_text, strict=True) if not kept]
        source.notes.append(
            f"Skipped {counted(len(empty), 'row')} with an empty text: {list_places(empty, table.unit)}."
        )

    fields: list[dict[str, str]] = []
    try:
        for row_fields in map(text_fields, *(compress(column, has_text) for column in columns)):
            fields.append(row_fields)
    except ProbeError as error:
        place = list(compress(table.places, has_text))[len(fields)]
        raise ProbeError(f"{source.name}, {table.unit} {place}: {error.cause}", error.next_step) from None
    return has_text, fields
