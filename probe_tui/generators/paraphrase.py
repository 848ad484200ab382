"""Says a text in other words. A small writer rewords a phrase or a short sentence at a time."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, cycle, islice

from probe_tui.core.chat import placeholders
from probe_tui.core.example import Span
from probe_tui.core.variant import Slot, Variant
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput, Output
from probe_tui.generators.frames import (
    ByRule,
    Frame,
    Unusable,
    carry_out,
    content_words,
    forms_of,
    has_ended,
    phrase_frame,
    sentence_around,
)
from probe_tui.generators.near_words import drift, is_english, near_words
from probe_tui.generators.passes import is_small, larger_writer, until_kept
from probe_tui.generators.prompted import chat_about, from_template
from probe_tui.judge.written.passages import plain
from probe_tui.lexicon.morphology import FINITE_TAGS
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import in_place_of
from probe_tui.perturb.rephrase import KINDS, rephrased
from probe_tui.protocol.events import Surroundings

SHORT_SENTENCE = 12
"""In words. A small writer that rewords a longer one as a whole loses a part of it."""


def paraphrase(inputs: GeneratorInput, count: int) -> Output:
    if not takes_frames(inputs):
        return from_template(inputs, count)
    frames = Rewordings(inputs, words_to_reword(inputs)).frames()
    # The writer goes first, and rules make up for what it could not do.
    by_rule = islice(_rephrasings(inputs), (count + 1) // 2)
    tasks: Iterator[Frame | ByRule] = chain(islice(frames, 3 * count // 2), by_rule, frames)
    return until_kept(count, tasks, partial(carry_out, inputs), larger_writer(inputs.models.writer))


def _rephrasings(inputs: GeneratorInput) -> Iterator[ByRule]:
    """One for each place in the text, from the rules that attacks use."""
    found, whole = list(rephrased(inputs.example, inputs.models.lexicon)), inputs.whole
    inputs.random.shuffle(found)
    for each, variant in {each.start: (each, variant) for each, variant in found}.values():
        # An idiom suits only some senses of its word: a transfer does not "miss the mark".
        if each.kind != "idiom" and whole.start <= each.start and each.end <= whole.end:
            yield ByRule(variant.text, f"{KINDS[each.kind]}.", "by rule")


def takes_frames(inputs: GeneratorInput) -> bool:
    """Whether the writer needs frames, and the template's reply is a whole sentence that can have one."""
    template = inputs.template
    assert template is not None
    wordings = " ".join(map(template.wording, template.instructions or [""]))
    return (
        is_small(inputs.models.writer)
        and not placeholders(wordings) & {"span", "blanked"}
        and is_english(inputs)
    )


def words_to_reword(inputs: GeneratorInput) -> list[Slot]:
    """In a random order. Where English has no other word for one, a ban on it only changes the meaning."""
    lexicon, original = inputs.models.lexicon, Variant(inputs.example)
    words = [slot for slot in inputs.free_words if near_words(lexicon, original, slot)]
    words = words or [slot for slot in inputs.free_words if not is_stop_word(slot.text)] or inputs.free_words
    return inputs.random.sample(words, len(words))


class Rewordings:
    """Frames that each ban one word of the text, and the words that were put in its place before."""

    def __init__(self, inputs: GeneratorInput, words: list[Slot], shots: int | None = None) -> None:
        self._inputs, self._words, self._shots = inputs, words, shots
        self._tried = defaultdict[Slot, list[str]](list)

    def frames(self) -> Iterator[Frame]:
        # A fragment comes back as a sentence, with a subject of the writer's own.
        tags = self._inputs.models.lexicon.tags(self._inputs.example.text).values()
        is_a_sentence = any(tag in FINITE_TAGS for tag in tags)
        for word in cycle(self._words):
            yield self.of_phrase(word)
            if is_a_sentence and (frame := self.of_sentence(word)):
                yield frame

    def of_phrase(self, word: Slot, instruction: str = "") -> Frame:
        def check(old: str, new: str) -> str | None:
            self._tried[word] += [each for each in content_words(new) if each not in content_words(old)][:1]
            return drift(self._inputs.models.lexicon, old, new)

        banned = forms_of([word.text, *self._tried[word]], self._inputs.models.lexicon)
        return phrase_frame(self._inputs, word.span, banned, check, instruction, self._shots)

    def of_sentence(self, word: Slot, instruction: str = "") -> Frame | None:
        """None if the word's sentence is long, or is not all free to change."""
        inputs, text = self._inputs, self._inputs.example.text
        start, end = sentence_around(text, word.start)
        old, whole = text[start:end], inputs.whole
        size = len(split_words(old))
        if size > SHORT_SENTENCE or split_words(text[start : whole.start] + text[whole.end : end]):
            return None

        def finish(new: str) -> str | Unusable:
            reason = drift(self._inputs.models.lexicon, old, new)
            return Unusable(reason) if reason else in_place_of(text, start, end, new)

        return Frame(
            chat_about(inputs, instruction, plain(old), self._shots),
            "",
            Surroundings(text[:start], text[end:], Span(whole.field, start, end)),
            finish,
            has_ended,
            forms_of([word.text], inputs.models.lexicon),
            2 * size + 8,
            instruction,
        )
