"""SemEval-2010 task 8: a numbered sentence in quotes, then perhaps its relation and a comment."""

import re

from probe_tui.core.markers import marked_entities
from probe_tui.data.table import DataSource, DataTable, excerpt, filled_lines
from probe_tui.util.errors import ProbeError

_SENTENCE = re.compile(r'(\d+)\s+"(.*)"')


def _lines(text: str) -> list[tuple[int, str]]:
    lines, places = filled_lines(text)
    return [(place, line.strip(" \t\ufeff")) for place, line in zip(places, lines, strict=True)]


def looks_like_semeval(text: str) -> bool:
    """A table may start alike, but has its label on the sentence's line."""
    found = (_SENTENCE.fullmatch(line) for _, line in _lines(text[:20_000])[:8])
    return any(marked_entities(each[2]) and '"\t"' not in each[2] for each in found if each)


def read_semeval(source: DataSource) -> DataTable:
    rows: list[list[str]] = []
    places = []
    for place, line in _lines(source.text):
        if sentence := _SENTENCE.fullmatch(line):
            rows.append([sentence[1], sentence[2], "", ""])
            places.append(place)
        elif rows and line.startswith("Comment"):
            rows[-1][3] = line.partition(":")[2].strip()
        elif rows and not rows[-1][2] and '"' not in line:
            rows[-1][2] = line
        elif line:
            raise ProbeError(
                f"{source.name}, line {place}, is not a sentence, relation or comment: {excerpt(line)}.",
                'Write each row as 1<tab>"The <e1>tea</e1> is in a <e2>cup</e2>.", with its relation below.',
            )
    table = DataTable.of_rows(["id", "text", "label", "note"], rows, places)
    return DataTable(table.names, table.values, places, roles={"text": [1]}, idle=frozenset([3]))
