"""Inserts, repeats or drops a sentence that holds no mention, so that every pronoun keeps its referent."""

import re
from itertools import pairwise

from probe_tui.core.example import Example, Span
from probe_tui.core.pronouns import GENDERS, OF_THINGS, REFERS_TO, pronouns_in
from probe_tui.lexicon import tables
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import in_style_of
from probe_tui.perturb.substitute import edit_of
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.spans.passages import (
    is_finished,
    leans_back,
    sentence_starts,
    touches,
    with_edits,
)

_FACTS = tuple(
    line
    for section in ("asides", "facts")
    for line in tables.lines("transformations/fillers", section)
    if not line.startswith("My ") and line[1:].islower()  # April may be a person
)
_PERSONAL = re.compile(rf"\b(?:{'|'.join(GENDERS)})\b", re.IGNORECASE)


def insert_sentence(example: Example, context: TransformContext) -> Example | None:
    """Between two sentences where it can, since that is what moves a pronoun away from its referent."""
    text, taken = example.text, _content_words(example.text)
    facts = [fact for fact in _FACTS if taken.isdisjoint(_content_words(fact))]
    if not facts or not example.links:
        return None
    inner = [start for start in sentence_starts(text)[1:] if _is_a_seam(example, start)]
    # The new sentence names a thing, which an "it" or a "they" after it could refer to.
    opening = [0] * _is_about_people(example)
    if not (places := inner or [*opening, *[len(text.rstrip())] * is_finished(text)]):
        return None
    place, fact = context.random.choice(places), in_style_of(text, context.random.choice(facts))
    added = f" {fact}" if place == len(text.rstrip()) else f"{fact} "
    return with_edits(example, [edit_of(example, place, place, added)])


def repeat_sentence(example: Example, context: TransformContext) -> Example | None:
    if not (idle := [span for span in _idle_sentences(example) if is_finished(example.text_at(span))]):
        return None
    span = context.random.choice(idle)
    sentence = example.text_at(span).rstrip()
    end = span.start + len(sentence)
    return with_edits(example, [edit_of(example, end, end, f" {sentence}")])


def drop_sentence(example: Example, context: TransformContext) -> Example | None:
    """Not if a pronoun is of neither candidate: the sentence may name who it is."""
    links, text = example.links or (), example.text
    if {link.source for link in links} != {link.source for link in links if link.name == REFERS_TO}:
        return None
    idle = [span for span in _idle_sentences(example) if not _is_needed(example, span)]
    if not idle:
        return None
    span = context.random.choice(idle)
    start = len(text[: span.start].rstrip()) if span.end == len(text) else span.start
    return with_edits(example, [edit_of(example, start, span.end, "")])


def _is_needed(example: Example, sentence: Span) -> bool:
    """Whether the next one may refer to it. The gold pronoun does not, since its referent is elsewhere."""
    text, gold = example.text, {end.start for end in example.link_ends}
    if sentence.end == len(text):
        return False
    end = next((start for start in sentence_starts(text) if start > sentence.end), len(text))
    is_other = (found.start() not in gold for found in _PERSONAL.finditer(text, sentence.end, end))
    following = text[sentence.end : end]
    things = _content_words(" ".join(re.findall(r"\b[Tt]he (\w+)", following)))
    takes_up = " such " in following or not things.isdisjoint(_content_words(example.text_at(sentence)))
    return any(is_other) or takes_up or not _is_a_seam(example, sentence.end)


def _content_words(text: str) -> set[str]:
    return {word for word in re.findall(r"\w{2,}", text.lower()) if not is_stop_word(word)}


def _is_about_people(example: Example) -> bool:
    return all(example.text_at(link.source).lower() in GENDERS for link in example.links or ())


def _opens_a_quote(text: str) -> bool:
    """Written as in GAP, with two marks for each. `sentence_starts` knows the other kinds."""
    return text.rfind("``") > text.rfind("''")


def _is_a_seam(example: Example, start: int) -> bool:
    """Whether the sentence here needs nothing of the one before it, other than who "he" or "she" is."""
    if touches(example.link_ends, Span(example.edited_field, start, start)):
        return False
    if _opens_a_quote(example.text[:start]):
        return False
    if not _is_about_people(example) and any(start <= link.source.start for link in example.links or ()):
        return False
    return not leans_back(_PERSONAL.sub("x", example.text[start : start + 120]), 0)


def _idle_sentences(example: Example) -> list[Span]:
    """Those with no gold mention, no word of one, and no pronoun for a person."""
    ends, field = example.link_ends, example.edited_field
    named = _content_words(" ".join(map(example.text_at, ends)))
    spans = (Span(field, *pair) for pair in pairwise((*sentence_starts(example.text), len(example.text))))
    return [
        span
        for span in spans
        if ends
        and not touches(ends, span)
        and named.isdisjoint(_content_words(sentence := example.text_at(span)))
        and sentence.count("``") == sentence.count("''")
        and all(word.text.lower() in OF_THINGS for word in pronouns_in(sentence))
    ]
