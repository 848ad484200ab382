"""File formats. Each is a function from a DataSource to a DataTable, and is listed in READERS."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from probe_tui.data.decode import decode
from probe_tui.data.formats.arrow import read_parquet
from probe_tui.data.formats.conll import looks_like_conll, read_conll
from probe_tui.data.formats.conllu import looks_like_conllu, read_conllu
from probe_tui.data.formats.delimited import read_csv, read_tsv
from probe_tui.data.formats.json_records import looks_like_json, read_json
from probe_tui.data.formats.layout import has_clear_header
from probe_tui.data.formats.plain import (
    looks_like_fasttext,
    read_fasttext,
    read_labelled,
    read_lines,
    read_plain,
)
from probe_tui.data.formats.semeval import looks_like_semeval, read_semeval
from probe_tui.data.formats.winobias import WINOBIAS_FORMATS, looks_like_winobias, read_winobias
from probe_tui.data.formats.workbook import read_xlsx
from probe_tui.data.formats.yaml_records import looks_like_yaml, read_yaml
from probe_tui.data.load import MAX_ROWS, check_rows, check_size, gunzipped
from probe_tui.data.table import DataSource, DataTable, excerpt
from probe_tui.util.errors import ProbeError

READERS: dict[str, Callable[[DataSource], DataTable]] = {
    "text": read_plain,
    "lines": read_lines,
    "labelled": read_labelled,
    "fasttext": read_fasttext,
    "csv": read_csv,
    "tsv": read_tsv,
    "json": read_json,
    "jsonl": read_json,
    "yaml": read_yaml,
    "conll": read_conll,
    "conllu": read_conllu,
    "semeval": read_semeval,
    **dict.fromkeys(WINOBIAS_FORMATS, read_winobias),
    "parquet": read_parquet,
    "xlsx": read_xlsx,
}
_BY_SUFFIX = {
    ".txt": "text",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".conll": "conll",
    ".iob": "conll",
    ".bio": "conll",
    ".conllu": "conllu",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
}
SUFFIXES = (*_BY_SUFFIX, ".gz")

_BINARY = {"parquet": b"PAR1\x15", "xlsx": b"PK\x03\x04"}
_UNSUPPORTED = (".xls", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".rtf", ".html", ".xml", ".zip", ".tar")
_OPENING_FENCE = re.compile(r"```\w*(?=[\r\n])")


def read_table(content: bytes, source: DataSource) -> DataTable:
    check_size(len(content), source.name)
    suffix = PurePath(source.name.lower().removesuffix(".gz")).suffix
    chosen = _chosen_format(source)
    if chosen is None and suffix in _UNSUPPORTED:
        raise ProbeError(
            f"Cannot read {source.name}: {suffix} files are not supported.",
            "Save it as .csv, .xlsx, .jsonl or .txt, or say what it holds with --format.",
        )
    content = gunzipped(content, source.name)
    by_start = next((name for name, start in _BINARY.items() if content.startswith(start)), None)
    if (name := chosen or by_start or _BY_SUFFIX.get(suffix)) in _BINARY and content:
        source = replace(source, content=content)
    else:
        source = replace(source, text=_text_of(content, source))
        name = chosen or _by_content(source, name)
    assert name is not None
    source.found["format"] = name
    return READERS[name](source)


def _chosen_format(source: DataSource) -> str | None:
    if (written := source.columns.format) is None:
        return None
    name = written.strip().lower().removeprefix(".")
    if (name := _BY_SUFFIX.get(f".{name}", name)) not in READERS:
        raise ProbeError(f"There is no format {excerpt(written)}.", f"Choose from: {', '.join(READERS)}.")
    return name


def _text_of(content: bytes, source: DataSource) -> str:
    text = _without_code_fence(decode(content, source), source.notes)
    if not text or text.isspace():
        raise ProbeError(f"{source.name} is empty.", "Give it at least one line of text.")
    if len(text) > MAX_ROWS:
        check_rows(text.count("\n") or text.count("\r"), source.name, "lines")
    return text


def _by_content(source: DataSource, by_suffix: str | None) -> str:
    """Tagged words and fastText lines come under all sorts of names."""
    if by_suffix in ("json", "jsonl", "yaml", "conllu"):
        return by_suffix
    if looks_like_conllu(source.text):
        return "conllu"
    if by_suffix == "conll":
        return by_suffix
    if source.columns.delimiter is not None or source.columns.header == "yes":
        return "tsv" if by_suffix == "tsv" else "csv"
    if by_suffix in (None, "text") and looks_like_json(source.text):
        return "json"
    if by_suffix in (None, "text") and looks_like_semeval(source.text):
        return "semeval"
    if by_suffix in (None, "text") and looks_like_winobias(source.text):
        return "winobias"
    if looks_like_fasttext(source.text):
        return "fasttext"
    if looks_like_conll(source.text):
        return "conll"
    if by_suffix is None and looks_like_yaml(source.text):
        return "yaml"
    return by_suffix or ("csv" if has_clear_header(source, fewest_columns=1) else "text")


def _without_code_fence(text: str, notes: list[str]) -> str:
    """Data copied from a chat or a README comes between two lines of backticks."""
    opening = _OPENING_FENCE.match(text)
    if not opening or not text.rstrip().endswith(("\n```", "\r```")):
        return text
    notes.append("Skipped the Markdown code fence around the data.")
    return text[opening.end() : text.rindex("```")]
