"""Reads word lists that are written as running text."""


def word_list(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def pairs(text: str) -> dict[str, str]:
    """From `old/new old/new`."""
    return dict(pair.split("/") for pair in text.split())


def both_ways(text: str) -> dict[str, str]:
    """Like `pairs`, and from new to old too. Of several that lead to one word, it leads back to the last."""
    return {new: old for old, new in pairs(text).items()} | pairs(text)
