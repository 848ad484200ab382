"""The clauses of a text, and a wording of it: some clauses said anew, and perhaps a remark."""

import re
from typing import NamedTuple

from probe_tui.core.example import Span
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput
from probe_tui.lexicon.remarks import Remark
from probe_tui.lexicon.surface import in_place_of

LONGEST_WHOLE = 16
"""In words. A small writer rewords a longer sentence badly, so it gets one clause at a time."""
LONGEST_CONTEXT = 60
_SENTENCE = re.compile(r"\S.*?(?:(?<!\.\.)[.!?](?=\s|\Z)|$)", re.MULTILINE)
_BETWEEN_CLAUSES = re.compile(r"\s*(?:[,;:]|\.{3}|--|—)\s+")


class Clause(NamedTuple):
    span: Span
    context: Span
    """What the writer is shown: the clause's sentence or, if that is very long, the clause alone."""


def clauses_of(inputs: GeneratorInput) -> list[Clause]:
    """The parts that are reworded one at a time. A span that the user picked is the only one."""
    text, field = inputs.example.text, inputs.example.edited_field
    if inputs.span is not None:
        span, found = inputs.span, [each.span() for each in _SENTENCE.finditer(text)]
        around = [each for each in found if each[0] < span.end and span.start < each[1]]
        context = Span(field, min(span.start, around[0][0]), max(span.end, around[-1][1])) if around else span
        is_short = len(split_words(text[context.start : context.end])) <= LONGEST_CONTEXT
        return [Clause(span, context if is_short else span)]
    clauses = []
    for sentence in _SENTENCE.finditer(text):
        whole = Span(field, sentence.start(), sentence.start() + len(sentence[0].rstrip()))
        words = len(split_words(sentence[0]))
        gaps = list(_BETWEEN_CLAUSES.finditer(text, whole.start, whole.end)) if words > LONGEST_WHOLE else []
        starts, ends = (
            [whole.start, *(gap.end() for gap in gaps)],
            [*(gap.start() for gap in gaps), whole.end],
        )
        spans = (Span(field, start, end) for start, end in zip(starts, ends, strict=True) if start < end)
        clauses += [Clause(span, whole if words <= LONGEST_CONTEXT else span) for span in spans]
    return clauses


class Wording(NamedTuple):
    reworded: tuple[tuple[Span, str], ...] = ()
    remark: Remark | None = None

    def over(self, other: "Wording") -> "Wording":
        """Its changes, and those of the other that are elsewhere."""
        both = dict(other.reworded) | dict(self.reworded)
        return Wording(
            tuple(sorted(both.items(), key=lambda each: each[0].start)), self.remark or other.remark
        )

    def applied_to(self, text: str) -> str:
        for span, words in reversed(self.reworded):
            text = in_place_of(text, span.start, span.end, words)
        return self.remark.added_to(text) if self.remark else text
