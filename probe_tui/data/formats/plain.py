"""Plain text: one text a line, perhaps after a numeric label."""

import re

from probe_tui.data.formats.delimited import QUOTED_CELL, read_csv, read_tsv
from probe_tui.data.formats.layout import has_clear_header
from probe_tui.data.table import Columns, Source, Table, split_lines

_LABELLED = re.compile(r"(-1|[0-9]{1,2})[ \t](.*)")
_WHOLE_LINES = Columns(text="1")


def read_plain(source: Source) -> Table:
    if has_clear_header(source, fewest_columns=2):  # spreadsheets save tables as .txt too
        return read_tsv(source)
    every_line = split_lines(source.text)
    places = [number for number, line in enumerate(every_line, 1) if line.strip()]
    lines = [every_line[number - 1] for number in places]
    has_tabs = all("\t" in line for line in lines)
    if has_tabs and source.columns.given:
        return read_tsv(source)

    if source.columns != _WHOLE_LINES:
        if rows := _labelled_rows(lines, source.notes):
            return Table.of_rows(["label", "text"], rows, places)
        if source.columns.given and any("," in line or ";" in line for line in lines):
            return read_csv(source)
    if has_tabs:
        source.notes.append("Read each line whole. If its tabs separate columns, pass --text-column.")
    return Table(["text"], lambda _: lines, lambda _: lines[:1], places)


def _labelled_rows(lines: list[str], notes: list[str]) -> list[tuple[str, str]] | None:
    labels, texts = [], []
    for line in lines:
        if not (match := _LABELLED.fullmatch(line)):
            return None
        labels.append(match[1])
        texts.append(match[2])
    if len(lines) == 1:  # "5 stars from me" is no evidence of a pattern
        return None
    notes.append("Took the number that starts each line as its label; --text-column 1 keeps lines whole.")
    if _were_csv_cells(texts):
        notes.append("Removed the CSV quotes around texts.")
        texts = [text[1:-1].replace('""', '"') if text.startswith('"') else text for text in texts]
    return list(zip(labels, texts, strict=True))


def _were_csv_cells(texts: list[str]) -> bool:
    """True if every text with a comma or a quote is quoted as CSV requires, which prose would not be."""
    special = [text for text in texts if "," in text or '"' in text]
    return sum("," in text for text in special) > 1 and all(map(QUOTED_CELL.fullmatch, special))
