"""Finds the words for which the victim gets a text wrong."""

import re
from collections.abc import Generator
from typing import Any

from probe_tui.catalogue.plans import Failure
from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.words import Word, split_words
from probe_tui.generators.base import Message, ScoreTexts
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.disguises import telling

MOST_WORDS_WEIGHED = 30


def cause_of(inputs: GrowInput, failure: Failure) -> Generator[Message, Any, str]:
    """What a flip put in or, in any other text, the word whose removal brings the victim nearest to right."""
    text = failure.text
    if failure.original:
        edits = align(Example("", {"text": failure.original}), text).edits
        if added := [each.new.strip(" ,.!?") for each in edits if split_words(each.new)]:
            return max(added, key=len)
    words = [each for each in split_words(text) if not is_stop_word(each.text)]
    words.sort(key=lambda word: -telling(word.text, inputs.models.lexicon))
    if len(split_words(text)) < 2 or inputs.model.is_costly:
        return words[0].text if words else ""
    words = words[:MOST_WORDS_WEIGHED]
    margins: list[float] = yield ScoreTexts([_without(text, word) for word in words])
    return words[margins.index(max(margins))].text if words else ""


def _without(text: str, word: Word) -> str:
    return " ".join((text[: word.start] + text[word.end :]).split())


def has_words(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words)}", text, re.IGNORECASE))
