"""The words on either side of a span, and the conditions that alternations.txt puts on them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from probe_tui.core.words import split_words, surroundings
from probe_tui.lexicon.english import Lexicon

_BE = {"is", "are", "was", "were", "am", "be", "s", "re", "it's", "that's"}
_QUESTION_WORDS = {"what", "who", "how", "where", "when", "which", "whether"}
_NO_DEGREE_AFTER = {
    "not",
    "n't",
    "the",
    "so",
    "too",
    "very",
    "how",
    "as",
    "this",
    "that",
    "far",
    "all",
    "bit",
}
_NO_DEGREE_BEFORE = {
    "much",
    "many",
    "few",
    "little",
    "first",
    "last",
    "own",
    "same",
    "far",
    "as",
    "not",
    "so",
}


@dataclass(frozen=True)
class Context:
    left: str
    right: str
    previous: str
    """The word before, in lower case; empty if punctuation comes between. Likewise `next`."""
    next: str
    previous_tag: str
    next_tag: str

    @classmethod
    def of(cls, text: str, start: int, end: int, lexicon: Lexicon) -> "Context":
        tags, words = lexicon.tags(text), split_words(text)
        before = next((w for w in reversed(words) if w.end <= start), None)
        after = next((w for w in words if w.start >= end), None)
        before = before if before and not text[before.end : start].strip() else None
        after = after if after and not text[end : after.start].strip(" '’") else None
        left, right = surroundings(text, start, end)
        return cls(
            left.strip().lower(),
            right.strip().lower(),
            *(word.text.lower() if word else "" for word in (before, after)),
            *(tags.get(word.start, "") if word else "" for word in (before, after)),
        )

    @property
    def after_comma(self) -> bool:
        return self.left.endswith(",")

    @property
    def before_subject(self) -> bool:
        return self.next_tag in ("PRP", "DT", "EX", "PRP$")

    @property
    def follows_a_denial(self) -> bool:
        """In "not X but Y", no other word can stand for "but"."""
        return bool(re.search(r"\b(?:not|no|nothing|never)\b|n't", self.left))


def _takes_a_degree(c: Context, old: str, new: str) -> bool:
    if c.next_tag not in ("JJ", "RB", "VBN") or c.next in _NO_DEGREE_BEFORE:
        return False
    if c.previous in ("a", "an") and (" " in new or new in ("too", "quite", "just")):
        return False
    completed = old == "too" and "too" not in new and re.search(r"\b(?:to|for)\b", c.right)
    return not (completed or c.previous in _NO_DEGREE_AFTER or c.previous.endswith("n't"))


def _joins(c: Context, old: str, new: str) -> bool:
    between_qualities = c.previous_tag == "JJ" and c.next_tag in ("JJ", "RB")
    return bool(c.next) and (c.after_comma or between_qualities) and not c.follows_a_denial


CONDITIONS: dict[str, Callable[[Context, str, str], bool]] = {
    "": lambda c, *_: True,
    "clause": lambda c, *_: bool(c.next) and c.previous not in ("as", "even"),
    "contrast": lambda c, *_: c.after_comma and c.before_subject,
    "joining": _joins,
    "joining-clause": lambda c, *_: c.after_comma and c.before_subject and not c.follows_a_denial,
    "aside": lambda c, *_: not c.previous and c.right.startswith(","),
    "cause": lambda c, old, _: old == "because" and c.before_subject and c.previous_tag not in ("RB", "VBZ"),
    "degree": _takes_a_degree,
    "quantity": lambda c, *_: (
        c.next_tag in ("NNS", "JJ") and c.previous_tag not in ("RB", "DT", "PRP$", "WRB")
    ),
    "closing": lambda c, *_: not c.next,
    "not-question": lambda c, *_: "?" not in c.right,
    "is": lambda c, *_: bool(c.next) and c.next_tag not in ("VBN", "VBD"),
    "after-be": lambda c, *_: c.previous in _BE,
    "before-article": lambda c, *_: c.previous in _BE and c.next in ("a", "an"),
    "before-noun": lambda c, *_: c.next_tag in ("NN", "NNS"),
    "before-participle": lambda c, *_: c.next_tag == "VBN",
    "before-verb": lambda c, *_: c.next_tag.startswith("VB") and c.previous != "will",
    "before-wh": lambda c, *_: c.next in _QUESTION_WORDS,
}
"""Each is given the context, the old phrase and the new one."""
