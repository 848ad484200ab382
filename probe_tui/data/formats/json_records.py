"""JSON Lines, or one JSON array. A record is an object or a string."""

import json
import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from probe_tui.core.errors import ProbeError
from probe_tui.data.table import PREVIEW_ROWS, Source, Table, excerpt, split_lines

Record = dict[str, object]

_DOCUMENT_START = re.compile(r"\s*(\[|\{[ \t]*[\r\n])")
_RECORDS_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^\n]*"\s*(,\s*"|\]\s*$)')


def looks_like_json(text: str) -> bool:
    return _RECORDS_START.match(text[:10_000]) is not None


def read_json(source: Source) -> Table:
    places: Sequence[int]
    if _DOCUMENT_START.match(source.text):
        document = _parse(source.text, 1, source.name)
        values = document if isinstance(document, list) else [document]
        places, unit = range(1, len(values) + 1), "item"
    else:
        lines = split_lines(source.text)
        places, unit = [number for number, line in enumerate(lines, 1) if line.strip()], "line"
        # Joined files keep their byte-order marks.
        values = [_parse(lines[number - 1].lstrip("\ufeff"), number, source.name) for number in places]

    def error_at(row: int, problem: str, next_step: str) -> ProbeError:
        return ProbeError(f"{source.name}, {unit} {places[row]}, {problem}.", next_step)

    records: list[Record] = []
    for row, value in enumerate(values):
        if not isinstance(value, dict | str):
            raise error_at(row, "is neither an object nor a string", 'Write it as {"text": "..."}.')
        records.append(value if isinstance(value, dict) else {"text": value})
    keys = list(dict.fromkeys(chain.from_iterable(records))) or ["text"]

    def cells(column: int) -> list[str]:
        key = keys[column]
        texts = []
        for row, record in enumerate(records):
            text = _as_text(record.get(key))
            if text is None:
                raise error_at(row, f"has a list or an object in {excerpt(key)}", "Give it a single value.")
            texts.append(text)
        return texts

    def preview(column: int) -> list[str]:
        return [_as_text(record.get(keys[column])) or "" for record in records[:PREVIEW_ROWS]]

    return Table(keys, cells, preview, places, unit)


def _as_text(value: object) -> str | None:
    """None for a list or an object."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):  # pandas writes whole numbers as 1.0, and gaps as NaN
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, int):
        return str(value)
    return "" if value is None else None


class _RepeatedKeyError(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, object]]) -> Record:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise _RepeatedKeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def _parse(text: str, line: int, name: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        before = split_lines(text[: error.pos])
        raise ProbeError(
            f"{name}, line {line + len(before) - 1}, is not valid JSON: "
            f"{error.msg.removesuffix(' at')} at character {len(before[-1]) + 1}.",
            "Correct it. The file must hold one object a line, or one array.",
        ) from None
    except _RepeatedKeyError as error:
        problem, next_step = f"repeats the key {excerpt(str(error))}", "Keep one of them."
    except RecursionError:
        problem, next_step = "is nested too deeply", "Use flat objects."
    except ValueError:
        problem, next_step = "holds a number that is too long", "Put it in quotes."
    raise ProbeError(f"The JSON that starts on line {line} of {name} {problem}.", next_step)
