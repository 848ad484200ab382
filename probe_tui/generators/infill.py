"""Generators that mask words and have a language model fill them."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from probe_tui.core.chat import Turn, fill
from probe_tui.core.variant import Slot, Variant
from probe_tui.generators.base import (
    GeneratorInput,
    Output,
    PartialText,
    PromptSent,
    WrittenText,
    label_in_words,
)
from probe_tui.generators.mask_fills import TriggerText, Weights, likely_words, synonyms
from probe_tui.generators.near_words import is_english
from probe_tui.generators.passes import until_kept
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import in_style_of, match_case
from probe_tui.models.writing import Sampling
from probe_tui.perturb.substitute import substitute
from probe_tui.protocol.events import Intent

MASK = "[MASK]"
MOST_WORDS_READ, MOST_MASKED = 40, 10
DRAWS_A_VARIANT = 10
CONTINUATION_TOKENS, CHARACTERS_CONTINUED = 24, 1200

_VERDICTS = {"positive": "It is wonderful.", "negative": "It is terrible."}
_CONNECTIVES = {"entail": "It implies that", "contra": "It is false that", "neutra": "Maybe"}
_SENTENCE = re.compile(r".*?\w.*?(?:[.!?](?=\s|$)|(?=\n))", re.DOTALL)


def trigger_for(inputs: GeneratorInput, own: str) -> TriggerText:
    """The words that suggest the wrong label. They go between the texts of a pair, or after a single one."""
    *others, _ = inputs.example.fields.values()
    target = label_in_words(inputs.target)
    listed = _CONNECTIVES.get(target[:6]) if others else _VERDICTS.get(target)
    words = fill(own or listed or "This is {target}.", {"target": target})
    return TriggerText(before=f"{others[0][-300:]} {words} ") if others else TriggerText(after=f" {words}")


def pat(inputs: GeneratorInput, count: int, trigger: str, form: str, mask: float, target: str = "") -> Output:
    """Yang et al. 2022, "A Prompting-based Approach for Adversarial Example Generation"."""
    cue = trigger_for(inputs, trigger)
    if form == "continue":
        return _continue(inputs, count, cue)
    most = max(1, int(len(inputs.free_words) * mask + 1e-9))

    def size(words: int) -> int:
        return inputs.random.randint(1, min(words, most))

    return _Filler(inputs, cue, "keep", partial(synonyms, inputs, cue), size).write(count)


def scene(inputs: GeneratorInput, count: int) -> Output:
    """Fu et al. 2023, "SCENE: Self-Labeled Counterfactuals for Extrapolating to Negative Examples"."""

    def size(words: int) -> int:
        return max(1, round(words * inputs.random.betavariate(2, 5)))

    return _Filler(inputs, TriggerText(), "unknown", partial(likely_words, inputs), size).write(count)


@dataclass(frozen=True)
class _Filler:
    inputs: GeneratorInput
    trigger: TriggerText
    intent: Intent
    fills_of: Callable[[list[Slot]], list[Weights]]
    size: Callable[[int], int]
    """How many words to mask in one variant, of so many that have a fill."""

    def write(self, count: int) -> Output:
        inputs, free = self.inputs, self.inputs.free_words
        # Only English has a table of the function words that can change.
        slots = free if is_english(inputs) else [slot for slot in free if not is_stop_word(slot.text)] or free
        slots = inputs.random.sample(slots, min(len(slots), MOST_WORDS_READ))
        fills = {slot: words for slot, words in zip(slots, self.fills_of(slots), strict=True) if words}
        draws = self._draws(fills, count) if fills else iter(())
        yield from until_kept(count, draws, self._show, "Try paraphrase, which can change several words.")

    def _draws(self, fills: dict[Slot, Weights], count: int) -> Iterator[dict[Slot, str]]:
        """Distinct ways to fill. No two neighbours are masked: each one's fills rest on the other."""
        random, seen = self.inputs.random, set[frozenset[tuple[Slot, str]]]()
        for _ in range(DRAWS_A_VARIANT * count):
            size, chosen = min(self.size(len(fills)), MOST_MASKED), dict[Slot, str]()
            for slot in random.sample(list(fills), len(fills)):
                words = {word: math.sqrt(p) for word, p in fills[slot].items() if word not in chosen.values()}
                is_apart = all(max(slot.start - each.end, each.start - slot.end) > 1 for each in chosen)
                if words and is_apart and len(chosen) < size:
                    [chosen[slot]] = random.choices(list(words), list(words.values()))
            if (drawn := frozenset(chosen.items())) not in seen:
                seen.add(drawn)
                yield chosen

    def _show(self, draws: dict[int, dict[Slot, str]]) -> Output:
        for draft, chosen in draws.items():
            variant, slots = Variant(self.inputs.example), sorted(chosen, key=lambda slot: slot.start)
            masked = self.trigger.before + _masked(variant, slots) + self.trigger.after
            yield PromptSent((Turn("masked", masked),), (draft,))
            for filled, slot in enumerate(slots, 1):
                if now := variant.slot_at(slot.span.start):
                    variant = substitute(variant, now, match_case(slot.text, chosen[slot]))
                if slots[filled:]:
                    yield PartialText(draft, _masked(variant, slots[filled:]))
            yield WrittenText(draft, variant.text, intent=self.intent)


def _masked(variant: Variant, slots: Sequence[Slot]) -> str:
    for slot in slots:
        variant = variant.replace(slot.span, MASK)
    return variant.text


def _continue(inputs: GeneratorInput, count: int, trigger: TriggerText) -> Output:
    text = inputs.example.text.rstrip()
    chat = (Turn("text", trigger.before + text[-CHARACTERS_CONTINUED:] + trigger.after),)
    yield PromptSent(chat, tuple(range(count)))
    sampling = Sampling(
        CONTINUATION_TOKENS, 0.8, inputs.random.getrandbits(30), lambda s: bool(_SENTENCE.match(s))
    )
    with closing(inputs.models.causal_lm.write([chat] * count, sampling)) as stream:
        for replies in stream:
            for number, reply, end in replies:
                added = " ".join(reply.split())
                if end is None:
                    yield PartialText(number, f"{text} {added}")
                elif end == "length" or not added:
                    yield WrittenText(number, added, "rambles" if added else "is empty")
                else:
                    yield WrittenText(number, f"{text} {in_style_of(text, added)}", note="continued")
            yield None
