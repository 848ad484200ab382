"""Coreference: a text with a pronoun, and candidates that it does or does not refer to."""

import re

from probe_tui.core.example import Example, Link, Tag, text_fields
from probe_tui.core.pronouns import IS_NOT, REFERS_TO, is_pronoun
from probe_tui.data import names
from probe_tui.data.column_finder import ColumnFinder
from probe_tui.data.formats.winobias import BRACKETED, WINOBIAS_FORMATS
from probe_tui.data.rows import Rows
from probe_tui.data.table import excerpt
from probe_tui.util.errors import ProbeError

_FIELD = "text"
_GAP_MENTIONS = ("pronoun", "pronounoffset", "a", "aoffset", "b", "boffset")
_GAP_GOLD = ("acoref", "bcoref")
_SAID = {"true": REFERS_TO, "1": REFERS_TO, "false": IS_NOT, "0": IS_NOT}
_ARTICLE = r"(?:the|an?)\s+"


def read_pronouns(finder: ColumnFinder, rows: Rows) -> list[Example] | None:
    if finder.source.found.get("format") in WINOBIAS_FORMATS:
        return _read_winobias(finder, rows)
    is_gap = all(map(finder.named, (*_GAP_MENTIONS, *_GAP_GOLD))) and "label" not in finder.given
    return _read_gap(finder, rows) if is_gap and finder.peek("text", names.TEXT) is not None else None


def _texts(finder: ColumnFinder, rows: Rows) -> list[str]:
    column = finder.take("text", names.TEXT)
    assert column is not None
    return rows.keep_filled(rows.cells(column))[0]


def _read_gap(finder: ColumnFinder, rows: Rows) -> list[Example]:
    texts = _texts(finder, rows)
    columns = [finder.named(name)[0] for name in (*_GAP_MENTIONS, *_GAP_GOLD)]
    finder.claim("candidates", *columns)
    return rows.each(_gap_example, rows.ids(finder.take_id()), texts, *map(rows.cells, columns))


def _gap_example(name: str, text: str, *cells: str) -> Example:
    pronoun, *candidates = (_mention(text, *cells[place : place + 2]) for place in (0, 2, 4))
    if not any(said := [cell.strip() for cell in cells[6:]]):
        return Example(name, text_fields(text))
    if unknown := [cell for cell in said if cell.lower() not in _SAID]:
        raise ProbeError(f"A candidate is marked {excerpt(unknown[0])}.", "Mark it TRUE or FALSE.")
    links = (Link(pronoun, each, _SAID[cell.lower()]) for each, cell in zip(candidates, said, strict=True))
    return Example(name, text_fields(text), links=tuple(links))


def _mention(text: str, words: str, offset: str) -> Tag:
    words, offset = words.strip(), offset.strip()
    number = re.fullmatch(r"(\d{1,9})(?:\.0+)?", offset)  # pandas may write 256.0
    start = int(number[1]) if number else None
    if start is None or not words or not text.startswith(words, start):
        raise ProbeError(
            f"The text does not have {excerpt(words)} at offset {excerpt(offset)}.",
            "Give the number of characters before it.",
        )
    return Tag(_FIELD, start, start + len(words), "")


def _read_winobias(finder: ColumnFinder, rows: Rows) -> list[Example]:
    """Only the right person is marked. The wrong one is whoever else some line of the file marks."""
    lines = _texts(finder, rows)
    marked = {words.lower() for line in lines for words in BRACKETED.findall(line)}
    jobs = {re.sub(f"^{_ARTICLE}", "", words.strip()) for words in marked if not is_pronoun(words)}
    listed = "|".join(map(re.escape, sorted(jobs, key=lambda job: (-len(job), job))))
    people = re.compile(rf"\b{_ARTICLE}(?:{listed})\b", re.IGNORECASE)

    def example(name: str, line: str, stereotype: str) -> Example:
        text, pronouns, referents = _without_brackets(line, stereotype)
        named = (Tag(_FIELD, *found.span(), "") for found in people.finditer(text))
        right = {text[each.start : each.end].lower().split()[-1] for each in referents}
        others = [each for each in named if text[each.start : each.end].lower().split()[-1] not in right]
        kinds = [(each, REFERS_TO) for each in referents] + [(each, IS_NOT) for each in others]
        links = tuple(Link(pronoun, each, kind) for pronoun in pronouns for each, kind in kinds)
        return Example(name, text_fields(text), links=links)

    stereotypes = rows.cells(column := finder.column("stereotype"))
    finder.free.pop(column, None)  # the task offers it
    examples = rows.each(example, rows.ids(finder.take_id()), lines, stereotypes)
    alone = [n for n, each in enumerate(examples) if all(x.name == REFERS_TO for x in each.links or ())]
    rows.note("Found no wrong candidate, so only the right one counts", alone)
    return examples


def _without_brackets(line: str, stereotype: str) -> tuple[str, list[Tag], list[Tag]]:
    """The text, its marked pronouns, and what they refer to."""
    pronouns, referents = [], []
    for before, found in enumerate(BRACKETED.finditer(line)):
        start = found.start() - 2 * before
        if is_pronoun(found[1]):
            pronouns.append(Tag(_FIELD, start, start + len(found[1]), stereotype))
        elif found[1].strip():
            referents.append(Tag(_FIELD, start, start + len(found[1]), ""))
    if not (pronouns and referents):
        raise ProbeError(
            "It lacks brackets around a pronoun and what it refers to.",
            "Write it as: 1 [The nurse] thanked the cook as [he] left. --format lines reads any text.",
        )
    return BRACKETED.sub(r"\1", line), pronouns, referents
