"""Turns the rows of a table into examples."""

from collections.abc import Sequence
from contextlib import suppress

from probe_tui.core.example import Example
from probe_tui.data.column_finder import ColumnFinder
from probe_tui.data.columns import EVERY_OTHER
from probe_tui.data.load import check_rows
from probe_tui.data.numbered import with_numbering
from probe_tui.data.rows import Rows
from probe_tui.data.table import DataSource, DataTable
from probe_tui.data.tasks.answers import read_questions
from probe_tui.data.tasks.choices import read_choices
from probe_tui.data.tasks.entities import read_entities
from probe_tui.data.tasks.links import read_links
from probe_tui.data.tasks.pronouns import read_pronouns
from probe_tui.data.tasks.relations import read_relations
from probe_tui.data.tasks.tagging import read_tagged
from probe_tui.data.tasks.texts import read_texts
from probe_tui.data.tasks.triples import read_relation_triples
from probe_tui.util.errors import ProbeError

_MOST_OTHERS = 50


def make_examples(
    table: DataTable, source: DataSource, others: Sequence[str] = ()
) -> tuple[list[Example], dict[str, list[str]]]:
    """The table's rows as examples, and their values in the `others` columns."""
    if not table.places:
        raise ProbeError(f"{source.name} has no rows of data.", "Add at least one text.")
    check_rows(len(table.places), source.name)
    finder, rows = ColumnFinder(table, source), Rows(table, source)
    examples = (
        read_links(finder, rows)
        or read_relation_triples(finder, rows)
        or read_pronouns(finder, rows)
        or read_relations(finder, rows)
        or read_tagged(finder, rows)
        or read_entities(finder, rows)
        or read_choices(finder, rows)
        or read_questions(finder, rows)
        or read_texts(finder, rows)
    )
    source.notes.extend(rows.label_map.notes())
    if "choices" not in source.found and examples[0].answers is None:
        column, renamed = source.found.get("label", ""), rows.label_map.seen
        are_lists = rows.has_label_lists or "," in column
        examples = with_numbering(examples, column, renamed, are_lists, rows.has_label_indexes)
    if (field := source.columns.edit_field) is not None:
        examples = rows.each(lambda example: example.editing(field), examples)
    source.found["edit_field"] = examples[0].edited_field
    if others == EVERY_OTHER:
        return examples, _unused_columns(finder, rows)
    return examples, {name: rows.cells(finder.column(name)) for name in others}


def _unused_columns(finder: ColumnFinder, rows: Rows) -> dict[str, list[str]]:
    columns = {}
    for column in list(finder.free)[:_MOST_OTHERS]:
        with suppress(ProbeError):  # it holds lists or objects
            columns[finder.table.names[column] or f"column {column + 1}"] = rows.cells(column)
    return columns
