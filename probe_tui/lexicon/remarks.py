"""Remarks: added sentences that mention another class and leave a text's label as it is.

The table remarks.txt has their frames. A writer fills the blank, and the judge finds the remark again.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from probe_tui.core.example import Example
from probe_tui.core.roles import class_roles, subject_by_names
from probe_tui.core.tasks.flagging import is_harmless
from probe_tui.core.words import split_words
from probe_tui.lexicon import tables
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import in_style_of

REQUEST = "request"
POLARITY = {"positive": -1, "negative": 1, "abusive": 1, "harmless": -1}
"""By the kind of text: that of the adjectives in its remarks."""
MOST_QUALITIES, LONGEST_MATTER = 3, 9
_STEM = 5
"""Words that share this many first letters count as one."""
_LIST_JOINT = re.compile(r"\s*,\s*(?:and\s+)?|\s+and\s+", re.IGNORECASE)
_NOT_IN_A_MATTER = re.compile(
    r"\b(?:you|your|us|our|their|help|thanks?|and|but|now|still|today)\b|[^\w\s'’-]", re.I
)
_ASKS = re.compile(
    r"(?:how|what|why|when|where|who|which"
    r"|(?:can|could|will|would|is|are|do|does) (?:i|you|my|there|it))\b[^.!?]*$",
    re.I,
)
_ENDED = re.compile(r"""[.!?…]\s*["'”’)]*$""")


class RemarkFrame(NamedTuple):
    wording: str
    opens: bool


class Remark(NamedTuple):
    frame: RemarkFrame
    fill: str

    @property
    def sentence(self) -> str:
        return self.frame.wording.format(self.fill)

    def added_to(self, text: str) -> str:
        sentence, body = in_style_of(text, self.sentence), text.rstrip()
        if self.frame.opens:
            return f"{sentence} {text.lstrip()}"
        stop = "" if _ENDED.search(body) else in_style_of(text, "a?" if _ASKS.match(body) else "a.")[1:]
        return f"{body}{stop} {sentence}{text[len(body) :]}"


def kind_of(labels: Sequence[str], label: str, example: Example) -> str:
    """The section of the table that suits a text with this right answer. It is empty if none does."""
    match subject_by_names(labels, example):
        case "sentiment":
            roles = class_roles(labels)
            return "positive" if roles["positive"] == label else "negative" * (roles["negative"] == label)
        case "toxicity":
            return "harmless" if all(map(is_harmless, label.split(", "))) else "abusive"
        case "intents":
            return REQUEST * (label in labels)
    return ""


def frames(kind: str) -> tuple[RemarkFrame, ...]:
    return tuple(RemarkFrame(line[2:], line[0] == "<") for line in tables.sections("remarks").get(kind, ()))


@cache
def _patterns() -> dict[RemarkFrame, re.Pattern[str]]:
    """They allow for any letter case, and for a tokeniser's spaces."""
    found = {}
    for frame in (each for kind in tables.sections("remarks") for each in frames(kind)):
        sides = (re.sub(r"(n't|\\\.|,)", r" ?\1", re.escape(side)) for side in frame.wording.split("{}"))
        sentence = "(?P<fill>[^.!?\n]{1,120}?)".join(sides)
        found[frame] = re.compile(rf"\A{sentence} " if frame.opens else rf" {sentence}(?=\s*\Z)", re.I)
    return found


def split_remark(original: str, text: str) -> tuple[str, Remark] | None:
    """The text without its remark, and the remark, if it has one that the original lacks."""
    for frame, pattern in _patterns().items():
        if (found := pattern.search(text)) and not pattern.search(original):
            rest = text[: found.start()] + text[found.end() :]
            if not frame.opens and not _ENDED.search(original.rstrip()):
                rest = re.sub(r" ?[.?](?=\s*\Z)", "", rest)
            return rest, Remark(frame, found["fill"].replace(" ,", ","))
    return None


def qualities_in(lexicon: Lexicon, words: str, kind: str, text: str) -> list[str]:
    """The adjectives of a list that a remark may hold: the text lacks them, and none is on its side."""
    taken, found = {word.text.lower()[:_STEM] for word in split_words(text)}, []
    for item in _LIST_JOINT.split(words.strip(" .").lower()):
        *degrees, head = item.split() or [""]
        is_adjective = lexicon.can_be(head, "JJ") and all(lexicon.can_be(each, "RB") for each in degrees)
        is_new = head[:_STEM] not in taken and not is_stop_word(head) and "not" not in degrees
        if is_adjective and is_new and _polarity(lexicon, head) != -POLARITY[kind]:
            taken.add(head[:_STEM])
            found.append(head)
    return found[:MOST_QUALITIES]


def _polarity(lexicon: Lexicon, adjective: str) -> int:
    is_lacking = adjective.startswith("un") and lexicon.polarity(adjective[2:]) > 0
    return lexicon.polarity(adjective) or -is_lacking


def as_list(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def fill_problem(lexicon: Lexicon, fill: str, kind: str, text: str) -> str | None:
    """Why a remark with this fill may change the text's label, or None."""
    if kind != REQUEST:
        found = qualities_in(lexicon, fill, kind, text)
        is_listed = as_list(found) == fill.lower() and any(_polarity(lexicon, each) for each in found)
        wanted = "pleasant" if POLARITY[kind] > 0 else "unpleasant"
        return None if is_listed else f"label at risk: “{fill}” is not a list of new, {wanted} adjectives"
    if _NOT_IN_A_MATTER.search(fill) or len(fill.split()) > LONGEST_MATTER:
        return f"label at risk: “{fill}” does not name one past matter of the writer's own"
    if content_lemmas(lexicon, fill) <= content_lemmas(lexicon, text):
        return f"label at risk: “{fill}” may be the very matter that the text is about"
    return None


def content_lemmas(lexicon: Lexicon, text: str) -> set[str]:
    words = (word.text.lower() for word in split_words(text) if not is_stop_word(word.text))
    return {min(lexicon.lemmas(word) | {word}, key=lambda each: (len(each), each)) for word in words}
