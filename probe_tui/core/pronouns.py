"""English pronouns, and the gold links that say what one does and does not refer to."""

import re

from probe_tui.core.words import Word

REFERS_TO, IS_NOT = "refers to", "is not"
"""The names of the gold links from a pronoun to a candidate."""
STEREOTYPED, ANTI_STEREOTYPED = "pro", "anti"
"""A gold pronoun's type, if its file says whether its gender is the stereotype of what it refers to."""
MASCULINE, FEMININE = "masculine", "feminine"

GENDERS = dict.fromkeys(("he", "him", "his", "himself"), MASCULINE) | dict.fromkeys(
    ("she", "her", "hers", "herself"), FEMININE
)
OF_THINGS = ("it", "its", "itself")
PRONOUNS = frozenset({*GENDERS, *OF_THINGS, "they", "them", "their", "theirs", "themselves"})
_PRONOUN = re.compile(rf"(?<![\w-])(?:{'|'.join(sorted(PRONOUNS))})(?!\w|-\w)", re.IGNORECASE)


def pronouns_in(text: str) -> list[Word]:
    """Those of the third person, such as the "he" of "he's"."""
    return [Word(found[0], *found.span()) for found in _PRONOUN.finditer(text)]


def is_pronoun(words: str) -> bool:
    return words.lower() in PRONOUNS


def places_of(words: str, text: str, any_case: bool = False) -> list[tuple[int, int]]:
    """Where some whole words stand in a text."""
    pattern = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE if any_case else 0)
    return [found.span() for found in pattern.finditer(text)] if words.strip() else []
