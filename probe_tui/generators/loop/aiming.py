"""Finds the words that the victim leans on, by leaving each out."""

from collections.abc import Generator, Sequence
from typing import Any

from probe_tui.core.example import Span
from probe_tui.core.tasks.base import NEVER
from probe_tui.core.variant import Slot
from probe_tui.generators.base import GeneratorInput, ScoreTexts
from probe_tui.generators.loop.wording import Clause
from probe_tui.lexicon.stopwords import is_stop_word

MOST_WEIGHED = 40


def strongest_words(
    inputs: GeneratorInput, clauses: Sequence[Clause], margin: float
) -> Generator[ScoreTexts, Any, list[Slot]]:
    """The words that could be said another way, strongest first. A long text's clauses go first."""
    free, lexicon = inputs.free_words, inputs.models.lexicon
    words = [
        each
        for each in free
        if not is_stop_word(each.text) and lexicon.is_common_word(inputs.example.text, each.start)
    ] or free
    if inputs.is_costly:
        return sorted(words, key=lambda each: (not lexicon.has_sentiment(each.text), -len(each.text)))
    if len(words) > MOST_WEIGHED:
        spans = [each.span for each in clauses[:MOST_WEIGHED]]
        weights = yield from _weights(inputs.example.text, spans, margin)
        ranked = sorted(spans, key=weights.__getitem__, reverse=True)
        words = [each for span in ranked for each in words if each.span.overlaps(span)][:MOST_WEIGHED]
    weights = yield from _weights(inputs.example.text, [each.span for each in words], margin)
    return sorted(words, key=lambda each: -weights[each.span])


def _weights(
    text: str, spans: Sequence[Span], margin: float
) -> Generator[ScoreTexts, Any, dict[Span, float]]:
    without = {span: text[: span.start] + text[span.end :].removeprefix(" ") for span in spans}
    without = {span: rest for span, rest in without.items() if rest.strip()}
    margins = dict(zip(without, (yield ScoreTexts(list(without.values()))), strict=True))
    return {span: -NEVER if margins.get(span, NEVER) >= NEVER else margin - margins[span] for span in spans}
