"""Finds the words of a text by their character spans. Text is never split and rejoined."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import regex

from probe_tui.core.markers import blanked, without_markers
from probe_tui.core.segmenter import segment

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_LETTERS = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]*"
# Invisible characters join too, so that a word with one hidden inside stays one word.
_JOINER = r"(?:['’_-]|(?<=\d)[.,](?=\d)|[\p{Cf}\x08]+)"
_EMOJI = r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X"
_WORD = regex.compile(rf"{_EMOJI}|{_UNSPACED}+|{_LETTERS}(?:{_JOINER}{_LETTERS})*", regex.VERSION1)
_SPACED_PAIR = regex.compile(rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}--\p{{Thai}}]{{2}}", regex.VERSION1)
_HAN, _HAN_RUN = regex.compile(r"\p{Han}"), regex.compile(r"\p{Han}{2,}")
_SENTENCE_END = regex.compile(r"[.!?]\s|[。！？]")
_WORDS_BEFORE, _WORDS_AFTER = 12, 9


class Word(NamedTuple):
    text: str
    start: int
    end: int


@lru_cache(maxsize=256)
def split_words(text: str) -> tuple[Word, ...]:
    """Contractions, hyphenated words, decimals and whole emoji each count as one word."""
    words = (Word(match[0], *match.span()) for match in _WORD.finditer(blanked(text)))
    return tuple(words if text.isascii() else (part for word in words for part in _segmented(word)))


def _segmented(word: Word) -> Iterator[Word]:
    """A run with kana in it is Japanese, which the segmenter does not know."""
    start = word.start
    for part in segment(word.text) if _HAN_RUN.fullmatch(word.text) else [word.text]:
        yield Word(part, start, start + len(part))
        start += len(part)


def kept_words(old: str, new: str) -> tuple[int, bool]:
    """How many of one text's words the other has too, and whether they stand in another order there."""
    was, now = ([word.text.casefold() for word in split_words(text)] for text in (old, new))
    if (kept := (Counter(was) & Counter(now)).total()) < 2:
        return kept, False
    from rapidfuzz.distance import LCSseq  # slow to import

    return kept, LCSseq.similarity(was, now) < kept


def graphemes(text: str) -> list[str]:
    """The characters as a reader counts them."""
    return regex.findall(r"\X", text)


def surroundings(text: str, start: int, end: int) -> tuple[str, str]:
    """The nearest words on each side of a span, within its sentence unless that leaves very few."""
    left, right = map(without_markers, (text[max(0, start - 300) : start], text[end : end + 200]))
    if len(words := split_words(left)) > _WORDS_BEFORE:
        left = left[words[-_WORDS_BEFORE].start :]
    if len(words := split_words(right)) > _WORDS_AFTER:
        right = right[: words[_WORDS_AFTER - 1].end]
    if stop := _SENTENCE_END.search(right):
        right = right[: stop.start() + 1]
    starts = [stop.end() for stop in _SENTENCE_END.finditer(left)]
    sentence = left[starts[-1] :] + right if starts else ""
    if len(split_words(sentence) if _HAN.search(sentence) else sentence.split()) >= 5:
        left = left[starts[-1] :]
    return left, right


def ends_a_word(text: str, place: int) -> bool:
    """Whether a word may begin or end here. In a script without spaces, one may anywhere."""
    return not (place and _SPACED_PAIR.fullmatch(text[place - 1 : place + 1]))


def folded(text: str) -> str:
    """The text with letter case, spacing and the encoding of accents evened out, to find duplicates."""
    return " ".join(normalize("NFC", text).casefold().split())
