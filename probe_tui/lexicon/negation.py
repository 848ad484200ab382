"""The English words that deny. The lists differ because each errs on the side that is safe for its use."""

import re

from probe_tui.lexicon.tables import word_set

NEGATORS = word_set(
    "no not never none nothing nobody nowhere neither nor without cannot hardly barely scarcely"
)
"""Each turns a claim round, so the judge refuses an edit that adds or drops one."""

DENIAL = re.compile(
    r"\b(?:not|no|never|nothing|none|nobody|neither|nor|cannot|without|hardly|barely|scarcely|rarely|seldom"
    r"|(?:do|does|did|is|ca|wo|was)nt)\b|n['’]t\b",
    re.IGNORECASE,
)
"""Wider, for rules that must leave a text alone in doubt: it has "rarely", and "dont" as people type it."""

CLAUSE_DENIAL = re.compile(r"\b(?:not|no|nothing|never)\b|n't")
"""Narrower: those that reach over the rest of their clause. For text in lower case."""

IDLE_DENIAL = re.compile(r"\b(?:no|not|nothing|without)\b|n't", re.IGNORECASE)
"""Those in the table of additions, where they deny nothing: "no joke", "without a doubt"."""

DENIAL_BEFORE = re.compile(r"\b(?:\w+ ?n['’]t|(?:(?:do|does|did) )?not|never|no) $", re.IGNORECASE)
"""One that ends a text, with the auxiliary that would have to go with it."""

_DENYING_PHRASE = re.compile(r"\b(?:far from|anything but|fail(?:s|ed)? to)\b")


def count_negations(words: list[str]) -> int:
    """They are in lower case."""
    phrases = _DENYING_PHRASE.findall(" ".join(words))
    return len(phrases) + sum(word in NEGATORS or word.endswith("n't") for word in words)
