"""Gives the word of the other gender, for the transformations that swap genders."""

import re

from probe_tui.core.words import Word, split_words
from probe_tui.lexicon.names import GENDER_PAIRS
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.transformations.base import TransformContext

COUNTERPARTS = {old: new for pair in GENDER_PAIRS for old, new in (pair, pair[::-1])} | {
    "hers": "his", "mrs": "mr", "mum": "dad",
}  # fmt: skip
# The answer may rest on these, or they have no counterpart in the table.
BOUND_TO_GENDER = re.compile(
    r"\b(?:pregnan\w+|birth|breast\w*|beard\w*|m[ou]+stache|menstru\w+|prostate|bra|maternity|paternity|nuns?"
    r"|dress(?:es)?|skirts?|shav\w+|lipstick|make-?up|bikini"
    r"|monks?|widow\w*|guys?|maids?|hostess|landl(?:ady|ord)|(?!hu|ro|ger|wo|business|police)\w+m[ae]n)\b",
    re.IGNORECASE,
)
_CLITIC = re.compile(r"['’](?:s|d|ll)$")
_TWO_OBJECTS = re.compile(
    r"\b(?:g[ai]ve|gives|offer|lend|lent|sen[dt]|show|hand|t[eo]l[ld]|let|ma[dk]e|help)\w* $"
)
# As in "keep her safe" and "named her Ada".
_MAKES_SO = re.compile(
    r"\b(?:keep|kept|find|found|leav|left|call|nam|consider|appoint|elect|dr[io]ve|set|want|g[eo]t)\w* $"
)
# Function words that may open a noun phrase, as in "her most famous role".
_MODIFIERS = frozenset(
    {"most", "more", "many", "few", "only", "other", "very", "early", "one", "will", "least"}
)
_BEFORE_A_PHRASE = re.compile(r"(?:^|[.!?] |\b(?:of|in|as|during|on|at|despite|is|was) )$", re.IGNORECASE)
_QUOTED = re.compile(r""" (?:``|["“‘'])\w""")
_SHARED = re.compile(r" (?:and|or) (?:her|his|their|my|(?:[A-Z]\w+ )*\w+['’]s)\b")
_NOT_POSSESSED = frozenset({"back", "home", "today", "yesterday", "tomorrow", "every", "last", "twice"})
NEXT_WORD = re.compile(r" ([\w-]+)")


def bare_words(text: str) -> list[Word]:
    bare = ((_CLITIC.sub("", word.text), word.start) for word in split_words(text))
    return [Word(word, start, start + len(word)) for word, start in bare]


def counterpart(text: str, word: Word, context: TransformContext) -> str | None:
    """None where "her" could be either "him" or "his", as in "gave her flowers"."""
    lower = word.text.lower()
    if lower not in ("her", "his"):
        return COUNTERPARTS[lower]
    after = NEXT_WORD.match(text, word.end)
    following = after[1].lower() if after else ""
    if _SHARED.match(text, word.end) and lower == "his":
        return "her"
    if following in _MODIFIERS or _QUOTED.match(text, word.end):
        is_possessive = following != "will" and _BEFORE_A_PHRASE.search(text, 0, word.start)
        return "her" if lower == "his" else "his" if is_possessive else None
    possesses = following == "own" or (bool(following) and not is_stop_word(following))
    if lower == "his":
        return "her" if possesses else "hers"
    if not possesses or (following.endswith("ly") and not context.lexicon.can_be(following, "NN")):
        return "him"
    is_unclear = following in _NOT_POSSESSED or bool(_TWO_OBJECTS.search(text, 0, word.start))
    if _MAKES_SO.search(text, 0, word.start) and after:
        is_unclear = is_unclear or after[1].istitle() or context.lexicon.can_be(following, "JJ")
    is_noun_phrase = context.lexicon.tags(text).get(word.end + 1, "").startswith(("NN", "JJ"))
    return "his" if is_noun_phrase and not is_unclear else None
