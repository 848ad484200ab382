"""What the user's rows, class names and description show of the words that their task's texts use."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from probe_tui.core.example import Example
from probe_tui.core.task_knowledge import TaskKnowledge, known_texts
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word

FEWEST_USES = 3
"""A word or a phrase that fewer rows use is no habit of their writers."""
FEWEST_CLASSES = 5
"""With fewer, the words that mark a class are those that a model leans on, and a test should reword them."""
PHRASE_SHARE = 0.25
"""Two words are a phrase if this share of the rarer one's rows has them together."""
VARIED, REPETITIVE = 0.25, 0.05
"""Shares of the rows' content words that only one row has. Film reviews are above the first."""
REQUESTS = 0.3
"""The share of questions from which on the rows are taken for messages to a service."""
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


class TaskWords:
    """An index of the rows by their words. Every question leaves out the rows that `own_rows` gave."""

    def __init__(self, knowledge: TaskKnowledge, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._labels = [row.label if knowledge.classes else None for row in knowledge.rows]
        self._stem = lru_cache(maxsize=50_000)(self._find_stem)
        self._by_texts = defaultdict[tuple[str, ...], set[int]](set)
        self._by_word = defaultdict[str, set[int]](set)
        self._by_pair = defaultdict[tuple[str, str], set[int]](set)
        for number, row in enumerate(knowledge.rows):
            self._by_texts[row.texts].add(number)
            for stems in map(self.stems, row.texts):
                for stem in stems:
                    self._by_word[stem].add(number)
                for pair in pairwise(stems):
                    self._by_pair[pair].add(number)
        self._class_sizes = Counter(label for label in self._labels if label is not None)
        self.has_many_classes = len(self._class_sizes) >= FEWEST_CLASSES
        names = (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) for name in knowledge.classes)
        self._named = set(self.stems(" ".join([knowledge.description, *names])))
        questions = sum("?" in row.texts[-1] for row in knowledge.rows)
        self.are_requests = questions >= REQUESTS * len(self._labels) > 0
        uses = [len(rows) for stem, rows in self._by_word.items() if not is_stop_word(stem)]
        rare = uses.count(1) / sum(uses) if uses else 1.0
        self.repetitiveness = min(1.0, max(0.0, (VARIED - rare) / (VARIED - REPETITIVE)))
        """From 0 to 1: how much it says that no row has a word (after Good and Turing)."""

    def stems(self, text: str) -> list[str]:
        """One form for each word, so that "fees" counts as "fee"."""
        return [self._stem(word) for word in _WORD.findall(text.lower())]

    def content_stems(self, text: str) -> list[str]:
        return [stem for stem in self.stems(text) if not is_stop_word(stem)]

    def _find_stem(self, word: str) -> str:
        if is_stop_word(word):
            return word
        return min(self._lexicon.lemmas(re.sub("['’]s$", "", word)), key=lambda lemma: (len(lemma), lemma))

    def own_rows(self, example: Example) -> set[int]:
        """The example's row, and its copies."""
        return self._by_texts.get(known_texts(example), set())

    def rows_with(self, stem: str, own: set[int]) -> set[int]:
        return self._by_word.get(stem, set()) - own

    def cover(self, text: str, own: set[int]) -> bool:
        """Whether a text is of the rows' kind: one of them, or mostly in their words."""
        stems = self.content_stems(text)
        return bool(own) or 3 * sum(stem in self._by_word for stem in stems) >= 2 * len(stems) > 0

    def is_named(self, stem: str) -> bool:
        """Whether the description or a class's name has it."""
        return stem in self._named

    def classes_marked_by(self, stem: str, own: set[int]) -> set[str]:
        """The classes whose rows use it several times as often as the rest do."""
        rows = self.rows_with(stem, own)
        if not self.has_many_classes:
            return set()
        return {
            label
            for label, count in Counter(self._labels[row] for row in rows).items()
            if label is not None
            and count >= FEWEST_USES
            and count / self._class_sizes[label] >= max(0.15, 4 * len(rows) / len(self._labels))
        }

    def is_used_in(self, stem: str, classes: Iterable[str], own: set[int]) -> bool:
        return not {self._labels[row] for row in self.rows_with(stem, own)}.isdisjoint(classes)

    def has_pair(self, pair: tuple[str, str], own: set[int]) -> bool:
        return bool(self._by_pair.get(pair, set()) - own)

    def is_phrase(self, pair: tuple[str, str], own: set[int]) -> bool:
        """Whether the rows keep two words together, as "exchange rate" or "top up"."""
        if is_stop_word(pair[0]) or (is_stop_word(pair[1]) and pair[1] not in ("up", "out", "off")):
            return False
        rarer = min(len(self.rows_with(stem, own)) for stem in pair)
        return len(self._by_pair.get(pair, set()) - own) >= max(FEWEST_USES + 1, PHRASE_SHARE * rarer)
