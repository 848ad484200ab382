"""Slips of grammar that the lexicon can name without a model."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from probe_tui.core.words import split_words
from probe_tui.judge.written.passages import words_of
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.surface import article_for

_MAY_REPEAT = {
    "had",
    "that",
    "very",
    "really",
    "so",
    "no",
    "ha",
    "blah",
    "bye",
    "many",
    "far",
    "much",
    "long",
}
_LEFTOVER = re.compile(r"_{2,}|\[(?:mask|blank)\]|<\|?/?\w+\|?>|[,;:] ?[,;.]|\b(?:[^\W\d]+ )?\{\w+\}", re.I)
_CUT_OFF = re.compile(
    r"(?:\b(?:the|an?|and|or|but|my|your|our|their|its|because|than|if|although|whose|very|every)\W*|[,;(])$"
)
_NO_PAIR = re.compile(
    r"\b(?:(?:the|an?|my|your|our|their) (?:the|an?|my|your|our|their|is|are|was|were|of|and|to|with)"
    r"|I (?:is|are|has|does)|(?:we|they) (?:is|am|was|has|does)|(?:he|she) (?:are|am))(?![\w-])"
)
_DOUBLED_PHRASE = re.compile(r"\b([a-z'-]+(?: [a-z'-]+){1,2}) \1\b", re.IGNORECASE)
_OPENERS = {"", "and", "but", "that", "because", "if", "when", "so"}
_MODALS = {"can't", "cannot", "could", "would", "should", "must", "won't", "don't", "doesn't", "didn't"}
_TAKE_ANY_SUBJECT = {"can", "will", "may", "might", "must", "need", "dare", "were", "was", "am", "are"}
"""As far as this rule goes. `_NO_PAIR` has the forms of "be"."""
_PHRASE = 4
_CLASHES = [
    re.compile(r"(?<!\S)" + pattern.replace("*", r"[^\s/']+").replace("~", r"(?:\S+/RB )?"))
    for pattern in (
        r"*/NN (?:that/\w+ |which/WDT )?~(?P<at>*/VBP) ",  # the film feel
        r"(?:the|my|these|those)/\S+ (?:*/JJ )?*/NNS ~(?P<at>*/VBZ|was/VBD) ",  # the actors is
        r"(?:an?|this|every|each)/DT (?P<at>*/NNS) (?!*/NN)",  # a films
        r"one/CD of/IN the/DT (?:most/\w+ */JJ|*/JJS) (?P<at>*/NN) (?!*/NN|and/)",  # one of the best movie
        r"(?:is|are|was|were|be|am)/\w+ ~(?P<at>*/VB[PZ]?) ",  # is enjoys
        r"(?:to/TO|*/MD) ~(?P<at>*/VB[ZD]) ",  # can goes
        r"(?:an?|the)/DT ~(?P<at>*/VB[PZ]?) ",  # a very disappoint
        r"(?:is|are|was|were|an?)/\w+ ~(?P<at>*ly/RB) (?:and/CC */(?:JJ|VB[GN])|\./\.|*/NN) ",  # is badly.
    )
]


def slips(text: str, original: str, lexicon: Lexicon) -> list[str]:
    """What is plainly wrong with the text, less what the original has too."""
    excused = set(_slips(original, lexicon))
    return [slip for slip in dict.fromkeys(_slips(text, lexicon)) if slip not in excused]


def _slips(text: str, lexicon: Lexicon) -> Iterator[str]:
    if leftover := _LEFTOVER.search(text):
        yield f"“{leftover[0]}” is left over"
    if _CUT_OFF.search(text):
        yield "it breaks off"
    if text.count("(") > text.count(")") and ":(" not in text:
        yield "a bracket is left open"
    yield from _in_neighbours(text, lexicon)
    for found in _NO_PAIR.finditer(text[:1].lower() + text[1:] if text[:2] != "I " else text):
        yield f"“{found[0]}”"
    words = words_of(text)
    phrases = Counter(zip(*(words[shift:] for shift in range(_PHRASE)), strict=False))
    if len(words) < 40 and (repeated := next((each for each, count in phrases.items() if count > 1), None)):
        yield f"“{' '.join(repeated)}” is repeated"
    doubled = _DOUBLED_PHRASE.search(text)
    if doubled and {"and", "or"}.isdisjoint(doubled[1].split()):  # "on and on and on"
        yield f"“{doubled[1]}” is doubled"


def _in_neighbours(text: str, lexicon: Lexicon) -> Iterator[str]:
    before = ""
    for one, other in pairwise(split_words(text)):
        first, second = one.text.lower(), other.text.lower()
        if text[one.end : other.start] != " ":
            before = ""
            continue
        is_article = first in ("a", "an") and (one.text != "A" or not one.start)
        if first == second and first.isalpha() and first not in _MAY_REPEAT and not other.text.istitle():
            yield f"“{first}” is doubled"
        elif (is_article and lexicon.is_word(second) and first != article_for(other.text)) or _disagree(
            before, first, second, lexicon
        ):
            yield f"“{first} {second}”"
        before = first


def _disagree(before: str, first: str, second: str, lexicon: Lexicon) -> bool:
    """Whether the second word is a verb in a form that cannot follow the first."""
    tags = {reading.tag for reading in lexicon.readings(second)}
    verbs = {tag for tag in tags if tag.startswith("V")}
    if not verbs or any(tag[:2] in ("RB", "JJ") for tag in tags) or second in _TAKE_ANY_SUBJECT:
        return False
    if first in _MODALS:
        return verbs == tags and verbs.isdisjoint({"VB", "VBP"})
    if before not in _OPENERS:
        return False
    if first in ("i", "we", "they"):
        return verbs <= {"VBZ", "VBG"} and (first == "i" or verbs == tags)
    return (
        first in ("he", "she", "it") and verbs <= {"VB", "VBP"} and lexicon.inflect(second, "VBD") != second
    )


def clashes(text: str, lexicon: Lexicon) -> set[int]:
    """Where a word's tag does not go with those before it. The tagger errs, so this is only a signal."""
    words, tags = split_words(text), lexicon.tags(text)
    line, starts = "", {}
    for word, after in pairwise([*words, None]):
        assert word is not None
        starts[len(line)] = word.start
        is_last = after is None or text[word.end : after.start].strip()
        line += f"{word.text.lower()}/{tags.get(word.start, '')} {'./. ' if is_last else ''}"
    return {starts[found.start("at")] for pattern in _CLASHES for found in pattern.finditer(line)}
