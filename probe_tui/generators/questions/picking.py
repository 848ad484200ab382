"""Picks the stretches of a passage that can be a question's answer."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from probe_tui.core.example import Span
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.names import CITIES, COUNTRIES
from probe_tui.lexicon.rephrasing.tokens import Token, sentences
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.transformations.spans.answer_kinds import DATE, NUMBER, YEAR, is_person

FIELD = "context"
SENTENCE_WORDS = range(5, 61)
"""A shorter sentence says too little to ask about, and the writer loses its thread in a longer one."""
LONGEST_ANSWER = 6
"""In words."""

_FIGURE = re.compile(
    rf"(?<![\w.,:/–-])(?:(?P<date>{DATE})|(?P<year>{YEAR})"
    rf"|(?P<amount>[$£€]?{NUMBER}(?: (?:[mb]illion|thousand|hundred))?(?P<share> ?%| per ?cent)?))"
    r"(?![\w/–-]|[.,:]\d)"
)
_NAME = re.compile(r"N(?:(?: ?o)? ?N| d)*")
_PHRASE = re.compile(r"(?:[an] )+n")
_SHAPES = {"NNP": "N", "NNPS": "N", "NN": "n", "NNS": "n", "JJ": "a", "CD": "d", "POS": "s"}
_IN_A_LIST = re.compile(r"(?:\b(?:and|or|including|such as|e\.g\.,?) (?:the |an? )?|/)$")
_LIST_GOES_ON = re.compile(r",? (?:and|or) (?:the )?[A-Z\d]|,(?: [\w-]+){1,3},? (?:and|or) |/")


class PickedAnswer(NamedTuple):
    span: Span
    kind: str
    """`name`, `date`, `number` or `phrase`."""
    opening: str
    """How a question that has this answer begins."""
    sentence: Span


def pick_answers(passage: str, lexicon: Lexicon) -> list[PickedAnswer]:
    """In the passage's order, each wording once. One item of a list is left out: the others would do too."""
    picked: dict[str, PickedAnswer] = {}
    for sentence in sentences(passage, lexicon):
        tokens = sentence[1:-1]
        start, end = tokens[0].start, tokens[-1].end
        whole = Span(FIELD, start, end + passage.startswith((".", "!", "?"), end))
        if len(passage[start:end].split()) not in SENTENCE_WORDS:
            continue
        taken: list[Span] = []
        for span, kind, opening in (*_figures(passage, whole, tokens), *_nouns(passage, tokens, lexicon)):
            before, words = passage[start : span.start], passage[span.start : span.end]
            is_listed = _IN_A_LIST.search(before) or _LIST_GOES_ON.match(passage, span.end)
            is_aside = before.count("(") > before.count(")") or before.count("[") > before.count("]")
            if not (is_listed or is_aside or any(map(span.overlaps, taken))):
                picked.setdefault(words.casefold(), PickedAnswer(span, kind, opening, whole))
            taken.append(span)
    return sorted(picked.values(), key=lambda each: each.span.start)


def _figures(passage: str, sentence: Span, tokens: Sequence[Token]) -> Iterator[tuple[Span, str, str]]:
    for found in _FIGURE.finditer(passage, sentence.start, sentence.end):
        span = Span(FIELD, *found.span())
        before = next((token.tag for token in reversed(tokens) if token.end <= span.start), "")
        after = next((token.tag for token in tokens if token.start >= span.end), "")
        if found["date"] or found["year"]:
            yield span, "date", "When" if found["date"] else "In what year"
        elif found["share"]:
            yield span, "number", "What percentage"
        elif found[0][0] in "$£€":
            yield span, "number", "How much"
        elif not (before.startswith("NNP") or after in ("NN", "NNP")):  # as in "Apollo 11", which is a name
            yield span, "number", "How"


def _nouns(passage: str, tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[tuple[Span, str, str]]:
    """Names and noun phrases, found by a pattern over one letter for each token."""
    shapes = " ".join(_shape(token, passage) for token in tokens)
    for pattern in (_NAME, _PHRASE):
        for found in pattern.finditer(shapes):
            first, last = tokens[found.start() // 2], tokens[found.end() // 2]
            span, words = Span(FIELD, first.start, last.end), passage[first.start : last.end]
            is_a_part = re.match(r" [Nns]", shapes[found.end() :]) or passage.startswith("-", last.end)
            if is_a_part or len(words.split()) > LONGEST_ANSWER or len(words) < 3:
                continue
            if pattern is _PHRASE:
                yield span, "phrase", "What"
            elif is_person(words, passage, lexicon):
                yield span, "name", "Who"
            else:
                yield span, "name", "Which" if words in CITIES + COUNTRIES else "What"


def _shape(token: Token, passage: str) -> str:
    if token.plain == "of":
        return "o"
    shape = _SHAPES.get(token.tag, "-")
    if shape in "Nna" and is_stop_word(token.plain):
        return "-"
    return "n" if shape == "N" and passage[token.start].islower() else shape
