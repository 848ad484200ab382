"""Reads word lists that are written as running text."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def pairs(text: str) -> dict[str, str]:
    """From `old/new old/new`."""
    return dict(pair.split("/") for pair in text.split())
