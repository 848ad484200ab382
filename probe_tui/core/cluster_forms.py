"""Reads clusters of mentions in the forms that coreference libraries give them."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import index
from typing import Any

from probe_tui.core.prediction import Excerpt
from probe_tui.core.pronouns import is_pronoun, places_of
from probe_tui.core.words import ends_a_word

_CLUSTERS = ("clusters_token_offsets", "predicted_clusters", "clusters")
_TOKENS = ("document", "tokens", "sentences")
_OFFSETS = (("start_char", "end_char"), ("start", "end"))

Mention = tuple[int, int] | str


def read_clusters(text: str, result: Any) -> list[list[Excerpt]]:
    """Each cluster's mentions, from left to right. It raises ValueError or TypeError for any other form."""
    listed, tokens = _unwrapped(result)
    places = None if tokens is None else _token_places(text, tokens)
    clusters = [
        [_mention(each, places) for each in _as_list(cluster, "a cluster")]
        for cluster in _as_list(listed, "the result")
    ]
    named = _placed(text, clusters)
    excerpts = (
        {named[each].pop(0) if isinstance(each, str) else _at(text, *each) for each in cluster}
        for cluster in clusters
    )
    return [sorted(cluster, key=lambda each: (each.start, each.end)) for cluster in excerpts]


def _unwrapped(result: Any) -> tuple[Any, Sequence[str] | None]:
    """The clusters, and the tokens that their numbers count, if they do not count characters."""
    if hasattr(result, "get_clusters"):  # fastcoref
        return result.get_clusters(as_strings=False), None
    if isinstance(groups := getattr(result, "spans", None), Mapping):  # spaCy
        return [list(group) for name, group in groups.items() if name.startswith("coref_clusters")], None
    if not isinstance(result, Mapping):
        return result, None
    if (key := next((key for key in _CLUSTERS if key in result), None)) is None:
        raise ValueError("it has no key 'clusters'")
    tokens = next((result[name] for name in _TOKENS if isinstance(result.get(name), list)), None)
    if tokens and isinstance(tokens[0], list):
        tokens = list(chain.from_iterable(tokens))
    return result[key], tokens


def _as_list(value: Any, what: str) -> Sequence[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple | set | frozenset):
        raise TypeError(f"{what} is not a list")
    return list(value)


def _token_places(text: str, tokens: Sequence[str]) -> list[tuple[int, int]]:
    places, end = [], 0
    for token in tokens:
        if (start := text.find(token, end)) < 0 or any(map(str.isalnum, text[end:start])):
            raise ValueError(f"the token '{token[:30]}' is not the next in the text")
        end = start + len(token)
        places.append((start, end))
    return places


def _mention(given: Any, tokens: list[tuple[int, int]] | None) -> Mention:
    if isinstance(given, str):
        return given.strip()
    if hasattr(given, "start_char"):
        return given.start_char, given.end_char
    if isinstance(given, Mapping):
        keys = next((keys for keys in _OFFSETS if all(key in given for key in keys)), None)
        if keys is None and not isinstance(given.get("text"), str):
            raise ValueError("a mention has neither 'start' and 'end' nor 'text'")
        return (index(given[keys[0]]), index(given[keys[1]])) if keys else given["text"].strip()
    if isinstance(given, int | float) or len(pair := _as_list(given, "a mention")) != 2:
        raise ValueError("a mention is neither some words nor a start and an end")
    first, last = map(index, pair)
    if tokens is None:
        return first, last
    if not 0 <= first <= last < len(tokens):
        raise ValueError(f"there are no tokens {first} to {last}")
    return tokens[first][0], tokens[last][1]


def _at(text: str, start: int, end: int) -> Excerpt:
    if not 0 <= start < end <= len(text) or not (words := text[start:end].strip()):
        raise ValueError(f"({start}, {end}) is no stretch of a text of {len(text)} characters")
    if not (ends_a_word(text, start) and ends_a_word(text, end)):  # as the numbers of tokens would
        raise ValueError(f"({start}, {end}) cuts through a word")
    start = text.index(words, start)
    return Excerpt(start, start + len(words), words)


def _placed(text: str, clusters: list[list[Mention]]) -> dict[str, list[Excerpt]]:
    """A place for each time that some words are listed. It never guesses which of two pronouns is meant."""
    owners: dict[str, list[int]] = {}
    for number, cluster in enumerate(clusters):
        for words in cluster:
            if isinstance(words, str):
                owners.setdefault(words, []).append(number)
    placed = {}
    for words, numbers in owners.items():
        places = places_of(words, text) or places_of(words, text, any_case=True)
        if len(places) < len(numbers):
            raise ValueError(f"the text has '{words[:40]}' {'less often' if places else 'nowhere'}")
        is_known = len(places) == len(numbers) and len(set(numbers)) == 1
        if is_pronoun(words) and not is_known:
            raise ValueError(f"the text repeats '{words}', so only offsets can say which one is meant")
        placed[words] = [Excerpt(a, b, text[a:b], by_words=not is_known) for a, b in places]
    return placed
