"""Gold links as they are written outside a session: as records in a data file, and as words in a label."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from probe_tui.core.example import Example, Link, Tag
from probe_tui.core.prediction import Excerpt
from probe_tui.util.errors import ProbeError

_NUMBERED = re.compile(r"(.+)#([1-9]\d{0,4})", re.DOTALL)


def link_records(example: Example) -> list[dict[str, Any]]:
    def excerpt(end: Tag) -> Excerpt:
        return Excerpt(end.start, end.end, example.text_at(end), tag=end.name)

    return [
        {"source": excerpt(link.source), "name": link.name, "target": excerpt(link.target)}
        | ({"by_words": True} if link.by_words else {})
        for link in example.links or ()
    ]


def is_link_record(value: Any) -> bool:
    ends = ("source", "target")
    return isinstance(value, Mapping) and all(isinstance(value.get(end), Mapping) for end in ends)


def read_link_record(field: str, text: str, record: Any) -> Link:
    """It raises ValueError unless the record is of this text."""
    if not is_link_record(record) or not isinstance(record.get("name"), str):
        raise ValueError("a link lacks its source, its target or its name")

    def tag(end: Mapping[str, Any]) -> Tag:
        try:
            start, stop = msgspec.convert((end.get("start"), end.get("end")), tuple[int, int], strict=False)
        except msgspec.ValidationError:
            raise ValueError("a link's start or end is not a whole number") from None
        if not 0 <= start < stop <= len(text):
            raise ValueError(f"an end of a link does not lie within the text's {len(text):,} characters")
        if end.get("text") not in (None, words := text[start:stop]):
            raise ValueError(f"the text has '{words[:40]}' at {start}, not '{str(end['text'])[:40]}'")
        return Tag(field, start, stop, str(end.get("tag") or ""))

    return Link(tag(record["source"]), tag(record["target"]), record["name"], record.get("by_words") is True)


def links_in_words(example: Example) -> list[str]:
    """For data that is shown with no model, whose task would word them in its own way."""
    links = example.links or ()
    return [f"{example.text_at(a.source)} → {a.name} → {example.text_at(a.target)}" for a in links]


def _places(text: str, words: str) -> tuple[list[tuple[int, int]], int]:
    """Where some words stand, whole ones first, and how many of those the bare words could mean."""
    found = [each.span(1) for each in re.finditer(f"(?=({re.escape(words)}))", text)] if words else []

    def is_edge(place: int) -> bool:
        return not re.fullmatch(r"\w\w", text[max(0, place - 1) : place + 1])

    whole = [place for place in found if all(map(is_edge, place))]
    return [*whole, *sorted(set(found) - set(whole))], len(whole) or len(found)


def written_end(text: str, end: Tag) -> str:
    """Its words, with a number where they alone would not lead `find_end` to it."""
    places, meant = _places(text, words := text[end.start : end.end])
    number = places.index((end.start, end.end)) + 1 if words else 1
    return words if number == 1 and meant <= 1 else f"{words}#{number}"


def find_end(example: Example, words: str) -> Tag:
    """The place of some words that a label names, such as `dog` or `the#2`. It never guesses between two."""
    places, meant = _places(example.text, words)
    if not places and (numbered := _NUMBERED.fullmatch(words)):
        places, meant = _places(example.text, numbered[1])[0][int(numbered[2]) - 1 :], 1
    if not places and (typed := re.fullmatch(r"(.+)/([\w-]+)", words)):  # as in Ada/PER
        end = find_end(example, typed[1])
        return Tag(end.field, end.start, end.end, typed[2])
    if not places:
        raise ProbeError(f"'{words[:60]}' is not in the text.", "Write it as the text has it.")
    if meant > 1:
        raise ProbeError(
            f"'{words[:60]}' is more than once in the text.", f"Say which is meant, as in {words[:60]}#2."
        )
    return Tag(example.edited_field, *places[0], "")
