"""Makes a replacement look right where it lands: its capitals, and the article before it."""

import re
import unicodedata

from probe_tui.core.markers import without_markers
from probe_tui.core.rule import keeps_its_capital
from probe_tui.core.variant import Edit
from probe_tui.core.words import split_words

_TOKENISED = re.compile(r" (?:[,.!]|n't|'s)(?:\s|$)")

_LETTERS_NAMED_WITH_A_VOWEL = "aefhilmnorsx"
_SILENT_H = re.compile(r"hour|honou?r|honest|heir|hors$|ytt")
_VOWEL_SAID_AS_CONSONANT = re.compile(
    r"""
    eu | ew | one(?:$|s$|self|ness|time) | once$ | oui
    | uni(?!n|m[^o]|d[^i]|ll|r|ss|gn|deal|diom) | unanim | unary
    | u[bfklrstv][aeiou] | ukr | ugand
    """,
    re.VERBOSE,
)
# Capitals that can be pronounced (NASA, SUPERB) are read as a word; the rest (FBI, HTML) are spelled out.
_PRONOUNCEABLE = re.compile(
    r"(?:[^aeiou]?|f[jlr]|ll|mn|r[hw]|s[chklmnpqtvw]|sch[lmn]|s[chpt]r|s[cp][hl])[aeiouy]"
)
_SPELLED_OUT = re.compile("eu|fyi|hiv|mit|nyc|sec|sos|sql|suv|ufo|ui|uk|un|url|usa|usb|uv|ux")


def opens_a_sentence(text: str, start: int, stops: str = ".!?") -> bool:
    """Whether only spaces, quotes and brackets lie between this place and a stop, or the text's start."""
    return without_markers(text[:start]).rstrip(" \t\n\"'“‘(")[-1:] in stops


def match_case(model: str, word: str) -> str:
    """The word with the model's capitals. A lone capital, as in "A", counts as an initial."""
    letters = [character for character in model if character.isalpha()]
    if len(letters) > 1 and model.isupper():
        return word.upper()
    if letters and letters[0].isupper():
        return word[:1].upper() + word[1:]
    return word


def match_manner(text: str, words: str) -> str:
    """The words with the text's capitals, and a space before a joining comma if the text is tokenised."""
    if words.startswith(",") and re.search(r" [,.!](?:\s|$)", text):
        words = f" {words}"
    if text.isupper():
        return words.upper()
    return re.sub(r"\b[iI]\b(?!\.\w)", "i" if text.islower() else "I", words)


def article_for(word: str) -> str:
    """Whether "a" or "an" goes before the word, by its sound."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", without_markers(word)))
    opening = re.search(r"[0-9]+|[^\W\d_]+", unaccented)
    return "an" if opening and _starts_with_vowel_sound(opening[0]) else "a"


def only_mends_an_article(edit: Edit) -> bool:
    """A swap of "a" and "an", which belongs to the edit after it."""
    return {edit.old.lower(), edit.new.lower()} == {"a", "an"}


def _starts_with_vowel_sound(opening: str) -> bool:
    lower = opening.lower()
    if opening.isdigit():
        # Eleven and eighteen open 11, 18000 and the year 1850, but not 110.
        return opening[0] == "8" or (opening[:2] in ("11", "18") and len(opening) in (2, 4, 5, 8))
    if _is_spelled_out(opening):
        return lower[0] in _LETTERS_NAMED_WITH_A_VOWEL
    if lower[0] in "aeiou":
        return not _VOWEL_SAID_AS_CONSONANT.match(lower)
    return bool(_SILENT_H.match(lower))


def _is_spelled_out(letters: str) -> bool:
    lower = letters.lower()
    if len(letters) == 1 or not re.search("[aeiouy]", lower):
        return True
    return letters.isupper() and bool(_SPELLED_OUT.fullmatch(lower) or not _PRONOUNCEABLE.match(lower))


def in_place_of(text: str, start: int, end: int, words: str) -> str:
    """The text with a language model's words in a span, without the tidying that such a model adds."""
    old = text[start:end]
    start, end = start + len(old) - len(old.lstrip()), start + len(old.rstrip())
    before, old, after = text[:start], old.strip(), text[end:]
    words = _without_overlap(before, words, after)
    if old[:1].islower() and not keeps_its_capital(words):
        words = words[:1].lower() + words[1:]
    elif old[:1].isupper() and not before.strip():
        words = words[:1].upper() + words[1:]
    if not old.endswith(tuple(".!?…")):
        words = words.rstrip(".!?" if after.strip() else ".")
    words = in_style_of(text, words)
    if (article := re.search(r"\b[aA]n?(?= $)", before)) and words[:1].isalpha():
        before = before[: article.start()] + match_case(article[0][0], article_for(words)) + " "
    return before + words + after


def in_style_of(text: str, words: str) -> str:
    """The words all in one case if the text is, and tokenised if the text is."""
    if len(text.split()) > 1 and (text.islower() or text.isupper()):
        words = words.lower() if text.islower() else words.upper()
    if _TOKENISED.search(text):
        words = re.sub(r"(?<=[\w)'\"])(n't\b|'(?:s|re|ve|ll|d|m)\b|[,;:.!?]+(?=\s|$))", r" \1", words)
    return words


def _without_overlap(before: str, words: str, after: str) -> str:
    """A model that fills a blank tends to say the words around it again."""
    earlier, own, later = (
        [word.text.lower() for word in split_words(part)] for part in (before, words, after)
    )
    head = max(n for n in range(len(own) or 1) if n == 0 or earlier[-n:] == own[:n])
    tail = max(n for n in range(len(own) - head or 1) if n == 0 or later[:n] == own[-n:])
    spans = split_words(words)
    kept = words[spans[head].start if head else 0 : spans[-tail - 1].end if tail else None]
    return kept.strip()
