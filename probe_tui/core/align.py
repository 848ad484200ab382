"""Turns a rewritten text into edits of the original."""

from difflib import SequenceMatcher
from itertools import accumulate
from os.path import commonprefix

from probe_tui.core.example import Example
from probe_tui.core.variant import Edit, Variant
from probe_tui.core.words import split_words

_LONGEST_MATCHED_BY_RUNS = 1000
"""In tokens. Taking runs first mostly gives the most natural edits. Where words repeat, it is cubic, and may
pair a word with a far copy of itself."""

Run = tuple[int, int, int]


def align(example: Example, text: str) -> Variant:
    """The variant whose edited field reads `text`. Edits cover whole words."""
    old, new = _tokens(example.text), _tokens(text)
    old_at, new_at = ([0, *accumulate(map(len, tokens))] for tokens in (old, new))
    spans: list[list[int]] = []
    head = len(commonprefix([old, new]))  # noqa: RUF071 (these are tokens, not paths)
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    i1 = j1 = 0
    for i2, j2, size in _slid_together(old, new, shared_runs(old, new)):
        if i1 < i2 or j1 < j2:
            spans.append([old_at[head + i1], old_at[head + i2], new_at[head + j1], new_at[head + j2]])
        i1, j1 = i2 + size, j2 + size
    field = example.edited_field
    return Variant(example, tuple(Edit(field, a, b, example.text[a:b], text[c:d]) for a, b, c, d in spans))


def replaced_whole(example: Example, text: str) -> Variant:
    """The variant for a text that is no rewording, where shared words are chance and mean nothing."""
    return Variant(example, (Edit(example.edited_field, 0, len(example.text), example.text, text),))


def shared_runs(old: list[str], new: list[str]) -> list[Run]:
    """Where each run of equal tokens starts in both lists, and its length. The last is empty, at the ends."""
    from rapidfuzz.distance import Levenshtein

    def kept(runs: list[Run]) -> int:
        return sum(not token.isspace() for start, _, size in runs for token in old[start : start + size])

    blocks = Levenshtein.opcodes(old, new).as_matching_blocks()
    nearest = [(run.a, run.b, run.size) for run in blocks if run.size != 1 or not old[run.a].isspace()]
    if max(len(old), len(new)) > _LONGEST_MATCHED_BY_RUNS:
        return nearest
    by_runs = SequenceMatcher(str.isspace, old, new, autojunk=False).get_matching_blocks()
    return max([(a, b, size) for a, b, size in by_runs], nearest, key=kept)


def _slid_together(old: list[str], new: list[str], runs: list[Run]) -> list[Run]:
    """A phrase that is added or dropped stays one edit, even if it repeats the words that follow it."""
    slid = runs[-1:]
    for i, j, size in reversed(runs[:-1]):
        next_i, next_j, next_size = slid[-1]
        is_one_sided = i + size == next_i or j + size == next_j
        if is_one_sided and old[next_i - size : next_i] == new[next_j - size : next_j]:
            slid[-1] = next_i - size, next_j - size, next_size + size
        else:
            slid.append((i, j, size))
    return slid[::-1]


def _tokens(text: str) -> list[str]:
    """Words, and each character between them."""
    tokens: list[str] = []
    reached = 0
    for word in split_words(text):
        tokens += [*text[reached : word.start], word.text]
        reached = word.end
    return [*tokens, *text[reached:]]
