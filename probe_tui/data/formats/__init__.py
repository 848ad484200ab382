"""A format is a function from a `Source` to a `Table`. To add one, write its module and list it here."""

from collections.abc import Callable

from probe_tui.data.formats.delimited import read_csv, read_tsv
from probe_tui.data.formats.json_records import looks_like_json, read_json
from probe_tui.data.formats.layout import has_clear_header
from probe_tui.data.formats.plain import read_plain
from probe_tui.data.table import Source, Table

Reader = Callable[[Source], Table]

READERS: dict[str, Reader] = {
    ".txt": read_plain,
    ".csv": read_csv,
    ".tsv": read_tsv,
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".json": read_json,
}


def read_unknown(source: Source) -> Table:
    """For standard input, and files without an extension."""
    if looks_like_json(source.text):
        return read_json(source)
    return read_csv(source) if has_clear_header(source, fewest_columns=1) else read_plain(source)
