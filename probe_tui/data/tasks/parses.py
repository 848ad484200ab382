"""Dependency parses: beside a list of tokens, the number of each one's head, and its relation."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Tag
from probe_tui.core.parses import ROOT, check_heads, divided, scheme_of
from probe_tui.data import names
from probe_tui.data.column_finder import ColumnFinder
from probe_tui.data.rows import Rows
from probe_tui.data.values import as_text, as_texts, find_tokens
from probe_tui.util.numbers import counted

_COLUMNS = (("head", "heads"), ("deprel", "deprels", "deps", "dep"), ("upos", "pos"))
_BLANK = {"_", "", "None"}


def with_parses(
    examples: list[Example], token_lists: Sequence[list[str]], finder: ColumnFinder, rows: Rows
) -> list[Example]:
    """The tagged rows with their parses, if the table has any. A faulty parse leaves its tags of use."""
    titles = list(map(names.fold, finder.table.names))
    columns = [next((titles.index(name) for name in known if name in titles), None) for known in _COLUMNS]
    if None in columns[:2] or finder.given.get("label") == []:
        return examples
    renamed = cache(rows.label_map.relation)
    parses: list[tuple[Link, ...] | None] = []
    faults: dict[int, str] = {}
    for example, tokens, *cells in zip(examples, token_lists, *map(rows.values, columns), strict=True):
        try:
            parses.append(_parse(example.text, tokens, renamed, *map(_items, cells)))
        except ValueError as error:
            faults[len(parses)] = str(error)
            parses.append(None)
    if faults:
        what = f"Left out the parses of {counted(len(faults), 'sentence')}"
        rows.note(what, list(faults), f"In the first, {next(iter(faults.values()))}.")
    scheme = scheme_of([link.name for parse in parses for link in parse or ()])
    return [
        replace(example, links=parse, scheme=scheme) if parse else example
        for example, parse in zip(examples, parses, strict=True)
    ]


def _items(value: Any) -> list[str]:
    items = as_texts(value)
    return (as_text(value) or "").split() if items is None else [item.strip() for item in items]


def _parse(
    text: str,
    tokens: list[str],
    renamed: Callable[[str], str],
    heads: list[str],
    relations: list[str],
    classes: list[str],
) -> tuple[Link, ...] | None:
    """Where a token stands for several words, their cells are joined by +. A blank head gives no arc."""
    if _BLANK.issuperset(part for head in heads for part in head.split("+")):
        return None
    if not len(tokens) == len(heads) == len(relations):
        raise ValueError("the tokens, heads and relations differ in number")
    if (starts := find_tokens(tokens, text)) is None or not all(map(str.strip, tokens)):
        raise ValueError("a token is only spacing")
    words: list[Tag] = []
    arcs: list[tuple[str, str]] = []
    for place, (token, start) in enumerate(zip(tokens, starts, strict=True)):
        own = heads[place].split("+")
        named = relations[place].split("+") if own[1:] else [relations[place]]
        kinds = classes[place].split("+") if len(classes) == len(tokens) else []
        if len(named) != len(own) or not (spans := divided(start, start + len(token), len(own))):
            raise ValueError(f"'{token[:20]}' cannot be divided among {len(own)} words")
        kinds = kinds if len(kinds) == len(own) else [""] * len(own)
        words += [Tag("text", *span, kind.strip("_")) for span, kind in zip(spans, kinds, strict=True)]
        arcs += zip(own, named, strict=True)
    if odd := [head for head, _ in arcs if head not in _BLANK and not (head.isdecimal() and len(head) < 9)]:
        raise ValueError(f"the head '{odd[0][:20]}' is not a word's number")
    numbers = [0 if head in _BLANK else int(head) for head, _ in arcs]
    check_heads(numbers)
    return tuple(
        Link(words[number - 1], word, renamed(name)) if number else Link(word, word, ROOT)
        for word, number, (head, name) in zip(words, numbers, arcs, strict=True)
        if head not in _BLANK
    )
