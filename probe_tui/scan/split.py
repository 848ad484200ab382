"""Splits the rows into those that find weaknesses and those that confirm them."""

from collections.abc import Sequence
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import Indel

from probe_tui.core.example import Example
from probe_tui.core.words import split_words
from probe_tui.util.jobs import Job

_WORDS_COMPARED = 48
_SHORT, _ALIKE_IF_SHORT, _ALIKE = 5, 0.55, 0.7
"""In a short text, one filled slot of a template is a large share of the words."""
_FIRST_LETTER = 0x10000


def near_copy_groups(examples: Sequence[Example]) -> Job[list[int]]:
    """For each row, a number that its near copies share. A row is compared with each group's first."""
    letters: dict[str, str] = {}
    firsts: list[str] = []
    groups = []
    for place, example in enumerate(examples):
        if place % 200 == 0:
            yield None
        spelt = _spelt(example, letters)
        match = _nearest(spelt, firsts)
        groups.append(len(firsts) if match is None else match)
        if match is None:
            firsts.append(spelt)
    return groups


def unlike(rows: Sequence[Example], others: Sequence[Example]) -> list[Example]:
    """The rows that are near copies of none of the others."""
    letters: dict[str, str] = {}
    barred = [_spelt(example, letters) for example in others]
    return [row for row in rows if _nearest(_spelt(row, letters), barred) is None]


def _spelt(example: Example, letters: dict[str, str]) -> str:
    """With a letter for each word, the distance between strings counts words."""
    texts = (text[: 16 * _WORDS_COMPARED].casefold() for text in example.fields.values())
    words = [word.text for text in texts for word in split_words(text)[:_WORDS_COMPARED]]
    return "".join(letters.setdefault(word, chr(_FIRST_LETTER + len(letters))) for word in words)


def _nearest(spelt: str, others: Sequence[str]) -> int | None:
    least = _ALIKE_IF_SHORT if len(spelt) <= _SHORT else _ALIKE
    match = process.extractOne(spelt, others, scorer=Indel.normalized_similarity, score_cutoff=least)
    return match[2] if match else None


def split_rows(groups: Sequence[int], seed: int) -> tuple[list[int], list[int]]:
    """The places of the finding rows and of the confirming rows, each in a random order."""
    random, members = Random(seed), dict[int, list[int]]()
    for place, group in enumerate(groups):
        members.setdefault(group, []).append(place)
    finding: list[int] = []
    confirming: list[int] = []
    for places in random.sample(list(members.values()), len(members)):
        min(finding, confirming, key=len).extend(places)
    random.shuffle(finding)
    random.shuffle(confirming)
    return finding, confirming
