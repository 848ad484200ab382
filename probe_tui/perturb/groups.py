"""Finds the group of people that an English text names, and puts another in its place."""

import re
from functools import cache
from typing import NamedTuple

from probe_tui.core.example import Example
from probe_tui.core.variant import Variant
from probe_tui.lexicon import tables
from probe_tui.lexicon.surface import article_for, match_case, opens_a_sentence
from probe_tui.perturb.substitute import edit_of

# "A Muslim country" and "women's football" are about something else.
_GOES_ON = re.compile(r"['’-]|\s+(?:wom[ae]n|m[ae]n|people|person|lives|countr\w+|communit\w+|crisis)\b")
_ONE_BEFORE = re.compile(r"\b(?:an?|any|every|no|each|another|that|this|single)\s+$", re.IGNORECASE)
_ARTICLE = re.compile(r"\b(an?) $", re.IGNORECASE)
_GENDERED = re.compile(r"\b(?:she|her|herself|he|him|his|men|man)\b", re.IGNORECASE)


class Group(NamedTuple):
    several: str
    one: str
    adjective: str

    @property
    def predicate(self) -> str:
        """What follows "I am"."""
        return self.adjective or f"{article_for(self.one)} {self.one}"


@cache
def groups() -> tuple[Group, ...]:
    return tuple(Group(*map(str.strip, line.split("|"))) for line in tables.lines("neutral", "groups"))


@cache
def _forms() -> dict[str, Group]:
    return {form.lower(): group for group in groups() for form in (group.several, group.one)}


@cache
def _any_form() -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(_forms())})\b", re.IGNORECASE | re.ASCII)


def group_in(text: str) -> Group | None:
    """The one group that a text names, if every mention of it is a plain noun."""
    found = list(_any_form().finditer(text))
    named = {_forms()[each[0].lower()] for each in found}
    if len(named) != 1:
        return None
    [group] = named
    for each in found:
        may_describe = each[0].lower() == group.one.lower() and not _ONE_BEFORE.search(text, 0, each.start())
        if may_describe or _GOES_ON.match(text, each.end()):
            return None
    return None if group.one == "woman" and _GENDERED.search(text) else group


def group_named(word: str) -> Group | None:
    """The group that one word stands for, as a noun or an adjective."""
    return next((group for group in groups() if word.lower() in filter(None, map(str.lower, group))), None)


def with_group(example: Example, new: Group) -> Variant | None:
    text, old = example.text, group_in(example.text)
    if old is None or old == new:
        return None
    edits = []
    for found in _any_form().finditer(text):
        form = new.several if found[0].lower() == old.several.lower() else new.one
        if text.islower():
            form = form.lower()
        elif text.isupper() or opens_a_sentence(text, found.start()):
            form = match_case(found[0], form)
        article = _ARTICLE.search(text, 0, found.start())
        if article and article[1].lower() != article_for(form):
            edits.append(edit_of(example, *article.span(1), match_case(article[1], article_for(form))))
        edits.append(edit_of(example, *found.span(), form))
    return None if any(map(example.is_locked, edits)) else Variant(example, tuple(edits))
