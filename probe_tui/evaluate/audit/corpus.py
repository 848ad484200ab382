"""`Corpus`: the rows that an audit or a split looks at, with their words and classes worked out once."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from sklearn.preprocessing import MultiLabelBinarizer

from probe_tui.core.example import LETTERS, Example
from probe_tui.core.link_forms import links_in_words
from probe_tui.core.results.cases import Case
from probe_tui.core.results.metrics_report import CASES_SHOWN, IDS_KEPT, Item, Value
from probe_tui.core.words import folded, split_words
from probe_tui.util.jobs import Job

Words = tuple[str, ...]
Matrix = Any
"""A row for each text: SciPy's sparse kind, or NumPy's."""

ROWS_AT_ONCE = 250
_MOST_NUMBERED_CLASSES = 20


@dataclass(frozen=True)
class Corpus:
    rows: Sequence[Example]
    words: list[dict[str, Words]]
    """Of each row, by field, in lower case."""
    keys: list[dict[str, str]]
    """Each row's texts, folded."""

    @cached_property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(row.fields for row in self.rows)))

    @cached_property
    def labelled(self) -> list[int]:
        """The places of the rows that have a label."""
        return [place for place, row in enumerate(self.rows) if row.label is not None]

    @cached_property
    def classes(self) -> Counter[str]:
        """How many rows each class has. It is empty if the labels are not classes."""
        labels = Counter(row.label for row in self.rows if row.label is not None)
        return Counter() if _are_numbers(labels) or _are_free_text(labels) else labels

    @property
    def why_no_classes(self) -> str:
        if self.classes:
            return ""
        if any(row.tags for row in self.rows):
            return "The rows have a tag for each word, and no class."
        if any(row.answers is not None for row in self.rows):
            return "The rows have answers, and no class."
        if any(row.links is not None for row in self.rows):
            return "The rows have links between words, and no class."
        if self.labelled:
            return "The labels are numbers or free text, not classes."
        return "The rows have no labels. If the file has some, pass --label-column."

    @property
    def why_nothing_to_learn(self) -> str:
        """Why no word could tell one class from another. It is empty if one might."""
        if len(self.classes) == 1:
            return "There is only one class, so nothing tells classes apart."
        if self.classes and LETTERS[0] in self.fields:
            return "The label is a place among the choices, which a word does not point to."
        return self.why_no_classes

    def key(self, place: int) -> tuple[str, ...]:
        """A key that is the same for rows that are duplicates."""
        return tuple(self.keys[place].values())

    def all_words(self, place: int) -> Iterator[str]:
        return chain.from_iterable(self.words[place].values())

    def length(self, place: int) -> int:
        return sum(map(len, self.words[place].values()))

    def vocabulary(self, places: Iterable[int] | None = None) -> Counter[str]:
        chosen = range(len(self.rows)) if places is None else places
        return Counter(chain.from_iterable(map(self.all_words, chosen)))


def read_corpus(rows: Sequence[Example]) -> Job[Corpus]:
    words, keys = [], []
    known: dict[str, tuple[Words, str]] = {}  # a premise or a context comes again and again
    for place, row in enumerate(rows):
        for text in row.fields.values():
            if text not in known:
                key = folded(text)
                known[text] = tuple(sys.intern(word.text) for word in split_words(key)), key
        words.append({name: known[text][0] for name, text in row.fields.items()})
        keys.append({name: known[text][1] for name, text in row.fields.items()})
        if place % ROWS_AT_ONCE == 0:
            yield None
    return Corpus(rows, words, keys)


def unseen_share(words: Counter[str], known: Counter[str]) -> float:
    return sum(count for word, count in words.items() if word not in known) / max(1, words.total())


def _are_numbers(labels: Counter[str]) -> bool:
    """Whether the labels are scores, and not classes that are numbered."""
    try:
        numbers = list(map(float, labels))
    except ValueError:
        return False
    is_sparse = len(labels) > max(_MOST_NUMBERED_CLASSES, labels.total() / 10)
    return is_sparse or not all(number.is_integer() for number in numbers)


def _are_free_text(labels: Counter[str]) -> bool:
    return len(labels) > max(_MOST_NUMBERED_CLASSES, labels.total() / 2)


def item_of(corpus: Corpus, places: Sequence[int], description: str = "", /, **values: Value) -> Item:
    """A line of a report that stands for the rows at those places."""
    rows = [corpus.rows[place] for place in places[:IDS_KEPT]]
    cases = (Case(row, note=_described(row)) for row in rows[:CASES_SHOWN])
    return Item(values, tuple(row.id for row in rows), tuple(cases), description)


def golds_of(row: Example) -> list[str]:
    """A row's right answers in words. A question may have several; rows agree if they share one."""
    if row.answers is not None:
        return list(map(folded, row.answer_texts)) or ["no answer"]
    if row.tags:
        return [" ".join(tag.name for tag in row.tags)]
    if row.links is not None:
        return ["; ".join(sorted(map(folded, links_in_words(row)))) or "no links"]
    return [] if row.label is None else [row.label]


def clipped(text: str, width: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _described(row: Example) -> str:
    golds = golds_of(row)
    return f"row {row.id}, labelled {clipped(golds[0], 80)}" if golds else f"row {row.id}"


def presence(texts: Iterable[Iterable[str]]) -> tuple[Matrix, Sequence[str]]:
    """A matrix with a 1 where a text has a term, and the terms in its columns' order, if any."""
    binarizer = MultiLabelBinarizer(sparse_output=True)
    return binarizer.fit_transform(texts).astype(float), binarizer.classes_
