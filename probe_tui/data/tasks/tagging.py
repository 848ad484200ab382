"""Token classification: a list of tokens, and a tag for each."""

from functools import cache
from itertools import count
from typing import Any

from probe_tui.core.example import Example, Tag, text_fields
from probe_tui.data import names
from probe_tui.data.column_finder import BOUNDARIES, ColumnFinder
from probe_tui.data.labels import labels_by_name, read_labels
from probe_tui.data.rows import Rows
from probe_tui.data.tasks.parses import with_parses
from probe_tui.data.values import as_text, as_texts, find_tokens, join_tokens
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

_ROWS_TO_COMPARE = 50


def read_tagged(finder: ColumnFinder, rows: Rows) -> list[Example] | None:
    column = finder.peek("text", names.TOKENS)
    if column is None:
        return None
    by_character = (
        finder.given.get("label") == [] and names.fold(rows.source.columns.label or "") == BOUNDARIES
    )
    written = finder.peek("written", names.TEXT)
    head = finder.table.head(column)[:_ROWS_TO_COMPARE]
    has_lists = 2 * sum(as_texts(value) is not None for value in head) > len(head)
    tag_names = [
        name for name in names.TAGS if _tags_the_tokens(finder, finder.peek("label", [name]), column)
    ]
    if not (by_character or tag_names or (has_lists and (written is None or "text" in finder.given))):
        return None
    finder.take("text", names.TOKENS)
    tag_column = finder.take("label", tag_names) if tag_names else None
    label_columns = None if tag_names else labels_by_name(finder)

    # Empty rows are left out before anything else, since that moves the others.
    token_lists = rows.each(_items, rows.values(column))
    rows.keep_filled(["".join(tokens) for tokens in token_lists])
    token_lists = [tokens for tokens in token_lists if "".join(tokens).strip()]
    renamed = cache(rows.label_map.tag)
    begun: list[int] = []
    blanks: list[int] = []

    def make(row: int, name: str, tokens: list[str], listed: Any, as_written: Any, label: Any) -> Example:
        tags = _tags(listed, len(tokens))
        if (mended := _as_iob2(tags)) != tags:
            begun.append(row)
        if not all(map(str.strip, tokens)):
            blanks.append(row)
            mended = _as_iob2([tag for tag, token in zip(mended, tokens, strict=False) if token.strip()])
            tokens = [token for token in tokens if token.strip()]
        text = as_text(as_written) or ""
        if (starts := find_tokens(tokens, text)) is None:
            starts = find_tokens(tokens, text := join_tokens(tokens)) or []
        if by_character:
            spans = _boundaries(tokens, starts)
        else:
            spans = [
                (at, at + len(token), tag) for at, token, tag in zip(starts, tokens, mended, strict=False)
            ]
        gold = tuple(Tag("text", start, end, renamed(tag)) for start, end, tag in spans)
        return Example(name, text_fields(text), label, tags=gold)

    examples = rows.each(
        make,
        count(),
        rows.ids(finder.take_id()),
        token_lists,
        rows.values(tag_column),
        rows.values(written),
        read_labels(rows, label_columns or []),
    )
    rows.note(f"Made I- into B- where an entity starts (IOB1) in {counted(len(begun), 'sentence')}", begun)
    rows.note("Left out tokens that are only spacing", blanks)
    if tag_column is not None:
        rows.note("Found no tags", [row for row, example in enumerate(examples) if not example.tags])
    if (first := examples[0].tags) and all(tag.name.isdecimal() for tag in first):
        rows.source.notes.append(
            "The tags are numbers. To name them, pass --label-map 0=O,1=B-PER and so on."
        )
    return with_parses(examples, token_lists, finder, rows)


def _tags_the_tokens(finder: ColumnFinder, tags: int | None, tokens: int) -> bool:
    """Whether a column has as many items as there are tokens, in most rows. One class a row has not."""
    if tags is None:
        return False
    pairs = list(zip(*(finder.table.values(each, _ROWS_TO_COMPARE) for each in (tokens, tags)), strict=True))
    is_plain = names.fold(finder.table.names[tags]) not in names.LABEL
    if is_plain and any(as_texts(words) and as_texts(marks) for words, marks in pairs):
        return True
    titles = [names.fold(finder.table.names[each]) for each in (tokens, tags)]
    has_lists = any(as_texts(words) for words, _ in pairs)
    if not (has_lists or titles[0] in names.TOKENS or (is_plain and titles[1] in names.TAGS)):
        return False  # a text of two words may well have a class of two words
    lengths = [(len(_split(words) or ()), len(_split(marks) or ())) for words, marks in pairs]
    longer = [words == marks for words, marks in lengths if words > 1 and marks]
    return 2 * sum(longer) > len(longer)


def _split(value: Any) -> list[str] | None:
    """A list, or a text with spaces between the items."""
    if (items := as_texts(value)) is not None:
        return items
    return None if (text := as_text(value)) is None else text.split()


def _items(value: Any) -> list[str]:
    if (items := _split(value)) is None:
        raise ProbeError("Its tokens or tags are not a list of texts.", 'Write them as ["one", "another"].')
    return items


def _tags(value: Any, tokens: int) -> list[str]:
    tags = [tag.strip() for tag in _items(value)]
    if set(tags) <= {"_", ""}:  # how CoNLL-U leaves a column blank
        return []
    if len(tags) != tokens or not all(tags):
        raise ProbeError(
            f"It has {counted(tokens, 'token')} and {counted(sum(map(bool, tags)), 'tag')}.",
            "Give each token one tag.",
        )
    return tags


def _as_iob2(tags: list[str]) -> list[str]:
    return [
        f"B{tag[1:]}" if tag.startswith("I-") and before not in (tag, f"B{tag[1:]}") else tag
        for before, tag in zip(["O", *tags], tags, strict=False)
    ]


def _boundaries(tokens: list[str], starts: list[int]) -> list[tuple[int, int, str]]:
    """Each character begins a word, is in its middle, ends it, or is a single one."""
    spans = []
    for token, start in zip(tokens, starts, strict=True):
        places = [start + offset for offset, character in enumerate(token) if not character.isspace()]
        marks = "S" if len(places) == 1 else f"B{'M' * (len(places) - 2)}E"
        spans += [(place, place + 1, mark) for place, mark in zip(places, marks, strict=True)]
    return spans
