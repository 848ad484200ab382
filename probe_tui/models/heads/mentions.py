"""Finds what a masked model may put for a pronoun: the names in an English text, and words after "the"."""

import re
from typing import NamedTuple

import regex

from probe_tui.core.pronouns import PRONOUNS
from probe_tui.core.words import Word

_DETERMINERS = "the a an my your our his her their its this that"
_OTHER_SMALL_WORDS = """
these those i you we me us there here who whom whose which what when where while why how
and or but so yet nor if because since as although though however then than not no also after before until
about at by during for from in into of off on out over to under up upon with without again
am is are was were be been has have had do does did can could will would should might must
"""
_FUNCTION_WORDS = PRONOUNS.union(_DETERMINERS.split(), _OTHER_SMALL_WORDS.split())
_NAME_WORD = regex.compile(r"(?<![\w'’-])\p{Lu}\p{L}*(?:(?:-|['’](?=\p{Lu}))\p{L}+)*")
_NOUN = re.compile(rf"\b(?:{_DETERMINERS.replace(' ', '|')}) (?=([^\W\d_][\w-]*))", re.IGNORECASE)
_NEXT_WORD = re.compile(r" ([\w-]+)")


class Candidate(NamedTuple):
    start: int
    end: int
    words: tuple[str, ...]
    """Any of these in the blank stands for it."""


def find_candidates(text: str, pronoun: Word) -> dict[str, list[Candidate]]:
    """By the article that goes before the blank. Of several mentions alike, the nearest stands for all."""
    nouns = [
        Candidate(found.start(), found.end(1), (found[1],))
        for found in _NOUN.finditer(text)
        if found[1].lower() not in _FUNCTION_WORDS and found.start() != pronoun.start
    ]
    names: list[Candidate] = []
    for found in _NAME_WORD.finditer(text):
        if found[0].lower() in _FUNCTION_WORDS or len(found[0]) < 2:
            continue
        if names and text[names[-1].end : found.start()] == " ":
            names[-1] = Candidate(names[-1].start, found.end(), (*names[-1].words, found[0]))
        else:
            names.append(Candidate(*found.span(), (found[0],)))
    after_the = {
        noun.end - len(noun.words[0]) for noun in nouns if text[noun.start : noun.start + 4].lower() == "the "
    }
    names = [name for name in names if name.start not in after_the]  # "the CEO" is a noun
    nouns = [noun for noun in nouns if all(name.start != noun.end - len(noun.words[0]) for name in names)]

    def nearest(candidates: list[Candidate]) -> list[Candidate]:
        ordered = sorted(
            candidates, key=lambda each: (each.start > pronoun.start, abs(each.start - pronoun.start))
        )
        kept: dict[tuple[str, ...], Candidate] = {}
        for each in ordered:
            kept.setdefault(tuple(map(str.lower, each.words)), each)
        return list(kept.values())

    return {article: nearest(found) for article, found in (("", names), ("the ", nouns)) if found}


def is_possessive(text: str, pronoun: Word) -> bool:
    if (word := pronoun.text.lower()) != "her":
        return word in ("his", "hers", "their", "theirs", "its")
    following = _NEXT_WORD.match(text, pronoun.end)
    return following is not None and following[1].lower() not in _FUNCTION_WORDS
