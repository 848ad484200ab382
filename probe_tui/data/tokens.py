"""Puts a list of tokens together as a text, and finds them in one."""

import re
from collections.abc import Sequence
from itertools import pairwise

# Thai, Japanese and Chinese, with their punctuation.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")


def join_tokens(tokens: Sequence[str]) -> str:
    """With spaces, except in a script that has none. There, only two Latin words are kept apart."""
    text = " ".join(tokens)
    if text.isascii() or 2 * sum(bool(_UNSPACED.search(token)) for token in tokens) < len(tokens):
        return text
    return tokens[0] + "".join(
        f" {token}"
        if len(before + token) > 2 and (before + token).isascii() and (before + token).isalnum()
        else token
        for before, token in pairwise(tokens)
    )


def find_tokens(tokens: Sequence[str], text: str) -> list[int] | None:
    """Where each starts, if the text is these tokens and nothing but spacing besides."""
    starts, place = [], 0
    for token in tokens:
        start = text.find(token, place)
        if start < 0 or text[place:start].strip():
            return None
        starts.append(start)
        place = start + len(token)
    return None if text[place:].strip() else starts
