"""Dependency parses as links: each word has one, from its head. A root's link comes from the root itself."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

ROOT = "root"
Scheme = Literal["", "universal", "other"]
"""Whether parses follow Universal Dependencies. It is empty where their relations do not tell."""

_ONLY_UNIVERSAL = frozenset(
    "obj obl cop iobj flat fixed clf discourse dislocated goeswith list orphan reparandum vocative".split()  # noqa: SIM905
)
_UNIVERSAL = _ONLY_UNIVERSAL | frozenset(
    "acl advcl advmod amod appos aux case cc ccomp compound conj csubj dep det expl mark nmod nsubj nummod "  # noqa: SIM905
    "parataxis punct root xcomp".split()
)
_STRAY_SHARE = 0.05
"""Of the relations, which may be a treebank's own."""


def plain_relation(name: str) -> str:
    """Without its subtype, so `nsubj:pass` is `nsubj`, as the CoNLL 2018 shared task scores it."""
    return name.partition(":")[0].casefold()


def not_universal(relations: Iterable[str]) -> list[str]:
    return [name for name in relations if plain_relation(name) not in _UNIVERSAL]


def scheme_of(relations: Sequence[str]) -> Scheme:
    if len(not_universal(relations)) > _STRAY_SHARE * len(relations):
        return "other"
    return "" if _ONLY_UNIVERSAL.isdisjoint(map(plain_relation, relations)) else "universal"


def divided(start: int, end: int, words: int) -> list[tuple[int, int]]:
    """A span for each word that one token stands for, as `du` does for `de le`. None if it is too short."""
    if end - start < words:
        return []
    return list(pairwise(start + (end - start) * n // words for n in range(words + 1)))


def check_heads(heads: Sequence[int]) -> None:
    """Raises ValueError unless every word leads to a root. Words count from 1, and a root's head is 0."""
    rooted = {0}
    for word in range(1, len(heads) + 1):
        path = set()
        while word not in rooted:
            if not 0 < word <= len(heads):
                raise ValueError(f"the head {word} is not one of the {len(heads)} words")
            if word in path:
                raise ValueError(f"the heads lead from word {word} back to itself")
            path.add(word)
            word = heads[word - 1]
        rooted |= path
