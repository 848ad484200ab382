"""Makes a replacement look right where it lands: its capitals, and the article before it."""

import re
import unicodedata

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


def match_case(model: str, word: str) -> str:
    """The word with the model's capitals. A lone capital, as in "A", counts as an initial."""
    letters = [character for character in model if character.isalpha()]
    if len(letters) > 1 and model.isupper():
        return word.upper()
    if letters and letters[0].isupper():
        return word[:1].upper() + word[1:]
    return word


def match_manner(text: str, words: str) -> str:
    """In the text's own manner: its capitals, and the space before a joining comma if it was tokenised."""
    if words.startswith(",") and re.search(r" [,.!](?:\s|$)", text):
        words = f" {words}"
    if text.isupper():
        return words.upper()
    return re.sub(r"\b[iI]\b(?!\.\w)", "i" if text.islower() else "I", words)


def article_for(word: str) -> str:
    """Whether "a" or "an" goes before the word, by its sound."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word))
    opening = re.search(r"[0-9]+|[^\W\d_]+", unaccented)
    return "an" if opening and _starts_with_vowel_sound(opening[0]) else "a"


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
