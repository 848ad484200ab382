"""Finds slices: parts of the data, such as the longest rows, that get a score of their own."""

from collections.abc import Sequence

import regex

from probe_tui.catalogue.stress_config import StressConfig, StressData
from probe_tui.checks.filters import surprises
from probe_tui.core.example import Example
from probe_tui.core.slice_column import SliceColumn, slice_name
from probe_tui.core.words import split_words
from probe_tui.lexicon.negation import plain_denial
from probe_tui.resources.resources import Resources
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import Job

EVERY_ROW = "all rows"
TAIL = 0.2
_SECONDS_TO_MATCH = 2.0
_FEMALE = r"\b(?:she|hers?|herself|wom[ae]n|girls?|mother|wife|sister|daughter|lady)\b|她"
_MALE = r"\b(?:he|him|his|himself|m[ae]n|boys?|father|husband|brother|son)\b|(?<!其)他"


def slices_of(resources: Resources, config: StressConfig, data: StressData) -> Job[dict[str, list[int]]]:
    """The places of each slice's rows, by the slice's title."""
    rows = data.rows
    found = {EVERY_ROW: list(range(len(rows)))}
    if "length" in config.slices:
        lengths = [sum(len(split_words(text)) for text in row.fields.values()) for row in rows]
        found |= _tails(lengths, "shortest fifth", "longest fifth")
    if "perplexity" in config.slices:
        found |= _tails((yield from surprises(resources, rows)), "lowest perplexity", "highest perplexity")
    by_name = {
        "negation": {"with a negation": f"{plain_denial()}|[不没]"},
        "questions": {"with a question": "[?？]"},
        "gender": {"with female words": _FEMALE, "with male words": _MALE},
    }
    patterns = {title: each for name in config.slices for title, each in by_name.get(name, {}).items()}
    for title, pattern in (patterns | {f"/{pattern}/": pattern for pattern in config.patterns}).items():
        yield None
        found[title] = _matching(rows, pattern)
    derived = resources.victim.info.task.columns_of(rows) if config.slices else {}
    for name, cells in (derived | data.columns).items():
        column = SliceColumn.of(cells)
        titles = [slice_title(name, value) for value in column.names]
        found |= {title: [] for title in titles}
        for place, code in enumerate(column.codes):
            found[titles[code]].append(place)
    return found


def slice_title(column: str, cell: str) -> str:
    return f"{column} = {slice_name(cell)}"


def _tails(values: Sequence[float], low: str, high: str) -> dict[str, list[int]]:
    """Equal values stay together, and so a tail may be over its share."""
    ranked, size = sorted(values), int(len(values) * TAIL)
    if not size or ranked[size - 1] == ranked[-size]:
        return {}
    return {
        low: [place for place, value in enumerate(values) if value <= ranked[size - 1]],
        high: [place for place, value in enumerate(values) if value >= ranked[-size]],
    }


def _matching(rows: Sequence[Example], pattern: str) -> list[int]:
    compiled = regex.compile(pattern, regex.IGNORECASE)
    texts = ("\n".join(row.fields.values()) for row in rows)
    try:
        return [place for place, text in enumerate(texts) if compiled.search(text, timeout=_SECONDS_TO_MATCH)]
    except TimeoutError as error:
        raise ProbeError(f"The pattern '{pattern[:60]}' takes too long to match.", "Simplify it.") from error
