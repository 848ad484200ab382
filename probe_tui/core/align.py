"""Turns a rewritten text into edits of the original."""

from difflib import SequenceMatcher
from itertools import accumulate

from probe_tui.core.example import Example
from probe_tui.core.variant import Edit, Variant
from probe_tui.core.words import split_words


def align(example: Example, text: str) -> Variant:
    """The variant whose edited field reads `text`. Edits cover whole words."""
    old, new = _tokens(example.text), _tokens(text)
    old_at, new_at = ([0, *accumulate(map(len, tokens))] for tokens in (old, new))
    spans: list[list[int]] = []
    for kind, i1, i2, j1, j2 in SequenceMatcher(str.isspace, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            spans.append([old_at[i1], old_at[i2], new_at[j1], new_at[j2]])
    field = example.edited_field
    return Variant(example, tuple(Edit(field, a, b, example.text[a:b], text[c:d]) for a, b, c, d in spans))


def _tokens(text: str) -> list[str]:
    """Words, and each character between them."""
    tokens: list[str] = []
    reached = 0
    for word in split_words(text):
        tokens += [*text[reached : word.start], word.text]
        reached = word.end
    return [*tokens, *text[reached:]]
