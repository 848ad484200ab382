"""Edits meant to change the label, under Polyjuice's control codes (Wu et al. 2021)."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import cycle, repeat, zip_longest
from typing import NamedTuple

from probe_tui.core.align import align
from probe_tui.core.example import Span
from probe_tui.core.variant import Slot
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput, Output, WrittenText
from probe_tui.generators.frames import ByRule, Frame, carry_out
from probe_tui.generators.opposites import judging_words, negated, with_opposites
from probe_tui.generators.overruling import SIDES, Direction, added_clauses, direction_of, new_endings
from probe_tui.generators.passes import PASSES, is_small, too_small, until_kept
from probe_tui.generators.prompted import rewrite
from probe_tui.judge.rules import is_amount
from probe_tui.lexicon.negation import DENIAL_BEFORE, any_denial, count_negations
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import only_mends_an_article

WORDS_TRIED = 3
FRAMED_INSTRUCTIONS = {"ending", "praise", "blame", "harmless", "abusive", "request"}
_BEYOND_A_SMALL_WRITER = ("quantifier", "shuffle", "delete", "restructure")
_RULES = {
    "negation": "The verb is denied, or its denial is taken out.",
    "lexical": "Each word of praise or blame gets its opposite.",
}
_ON_A_CLAUSE = ("shuffle", "delete", "restructure")
_QUANTIFIERS = {"all", "every", "most", "many", "much", "some", "few", "little", "more", "less", "once"}
_PAUSE = re.compile(r"\s*[.;:!?](?:\s+|$)")


class Blank(NamedTuple):
    """A span for the writer to fill under a code."""

    code: str
    span: Span


Task = Blank | ByRule | Frame


def counterfactual(inputs: GeneratorInput, count: int, codes: str, target: str = "") -> Output:
    names, writer = codes.split(","), inputs.models.writer
    if is_small(writer) and (beyond := [name for name in names if name in _BEYOND_A_SMALL_WRITER]):
        yield too_small(writer, f"the {'codes' if beyond[1:] else 'code'} {', '.join(beyond)}")
    elif is_small(writer) and inputs.span is None and direction_of(inputs) is None:
        yield too_small(writer, "counterfactuals of these classes")
    tasks, advice = _in_turn([_tasks(inputs, name) for name in names]), "Try other --codes, or a --span."
    yield from until_kept(count, tasks, partial(_write, inputs), advice, PASSES if is_small(writer) else 1)


def _in_turn(sources: list[Iterator[Task]]) -> Iterator[Task]:
    return (task for row in zip_longest(*sources) for task in row if task is not None)


def _tasks(inputs: GeneratorInput, code: str) -> Iterator[Task]:
    """What the lexicon can do, or else a frame. A bare blank is the last resort: few come out well."""
    assert inputs.template is not None
    direction = direction_of(inputs)
    has_frames = inputs.template.instructions.keys() >= FRAMED_INSTRUCTIONS
    if inputs.span is not None:
        yield from repeat(Blank(code, inputs.span))
    elif direction is None or not has_frames or code in _BEYOND_A_SMALL_WRITER:
        if code == "negation":
            yield from (ByRule(text, _RULES[code], code) for text in negated(inputs))
        yield from (Blank(code, _span_for(code, word, inputs)) for word in cycle(_telling_words(inputs)))
    elif code == "insert":
        yield from added_clauses(inputs, direction)
    elif side := -SIDES[direction]:
        words = judging_words(inputs, side)
        if code == "lexical":
            yield from (ByRule(text, _RULES[code], code) for text in with_opposites(inputs, words, side))
        elif code == "resemantic" and direction in ("praise", "blame"):
            yield from new_endings(inputs, words, side)
        elif code == "negation" and _a_denial_will_do(inputs.example.text, direction):
            yield from (ByRule(text, _RULES[code], code) for text in negated(inputs))


def _a_denial_will_do(text: str, direction: Direction) -> bool:
    """To say "not awful" is no praise, and "not happy" is no abuse. To take a denial out may give either."""
    return direction in ("blame", "harmless") or bool(any_denial().search(text))


def _write(inputs: GeneratorInput, tasks: dict[int, Task]) -> Output:
    blanks = {draft: task for draft, task in tasks.items() if isinstance(task, Blank)}
    yield from carry_out(
        inputs, {draft: task for draft, task in tasks.items() if not isinstance(task, Blank)}
    )
    for message in rewrite(inputs, blanks):
        if isinstance(message, WrittenText) and not message.dropped:
            code = code_of(inputs, message.text, message.note)
            message = message._replace(note=code if code == message.note else f"{code}, not {message.note}")
        yield message


def _telling_words(inputs: GeneratorInput) -> list[Slot]:
    """The words most likely to carry the label, since only an edit of those can change it."""
    lexicon, text = inputs.models.lexicon, inputs.example.text
    words = [slot for slot in inputs.free_words if not is_stop_word(slot.text)] or inputs.free_words
    words = [slot for slot in words if "-" in slot.text or lexicon.is_common_word(text, slot.start)] or words
    tags, weights = lexicon.tags(text), inputs.weigh(words)
    strongest = max(weights.values(), default=0.0)

    def rank(slot: Slot) -> float:
        describes = tags.get(slot.start, "").startswith("JJ")
        return -weights.get(slot, 1.0) * (1 + describes) * (1 + 2 * lexicon.has_sentiment(slot.text))

    ranked = sorted(words, key=rank)[:WORDS_TRIED]
    return [slot for slot in ranked if weights.get(slot, 0.0) >= strongest / 5] or ranked


def _span_for(code: str, word: Slot, inputs: GeneratorInput) -> Span:
    text, start, end = inputs.example.text, word.start, word.end
    if code in _ON_A_CLAUSE:
        start = max((pause.end() for pause in _PAUSE.finditer(text, 0, start)), default=0)
        end = pause.start() if (pause := _PAUSE.search(text, end)) else len(text)
    elif code == "resemantic":  # with the noun that it describes
        tags = inputs.models.lexicon.tags(text)
        following = next((slot for slot in inputs.free_words if text[end : slot.start] == " "), None)
        if following and tags.get(start, "") == "JJ" and tags.get(following.start, "").startswith("NN"):
            end = following.end
    if code != "lexical" and (denial := DENIAL_BEFORE.search(text, max(0, start - 20), start)):
        start = denial.start()
    return Span(word.span.field, start, end)


def code_of(inputs: GeneratorInput, text: str, asked: str) -> str:
    """The code that an edit in fact follows. A small model often does something else than it was asked."""
    edits = align(inputs.example, text).edits
    edits = tuple(edit for edit in edits if not only_mends_an_article(edit))
    old, new = (
        Counter(word.text.lower() for word in split_words(" ".join(side)))
        for side in ([edit.old for edit in edits], [edit.new for edit in edits])
    )
    gone, come = list((old - new).elements()), list((new - old).elements())
    fits = {
        "negation": count_negations(gone) != count_negations(come),
        "quantifier": any(word in _QUANTIFIERS or is_amount(word) for word in gone + come),
        "shuffle": not gone and not come,
        "insert": bool(come) and not gone,
        "delete": bool(gone) and not come,
        "lexical": len(gone) == len(come) == 1,
        "restructure": len(edits) > 1,
        "resemantic": bool(gone and come),
    }
    return asked if fits.get(asked) else next(code for code, holds in fits.items() if holds)
