"""Whether a text is sound English. It costs one pass of the causal LM and one of the masked LM."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache

from probe_tui.core.words import Word, split_words
from probe_tui.judge import reasons
from probe_tui.judge.grades import Grade
from probe_tui.judge.signals import SignalModels, Signals
from probe_tui.judge.written.passages import changed_stretch, plain
from probe_tui.judge.written.slips import clashes, slips
from probe_tui.judge.written.weights import chance
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.models.cache import fetch_all

if TYPE_CHECKING:
    from probe_tui.models.helpers.token_fits import TokenFit, TokenReadings

SLIP = 0.1
"""The most that a text with a plain slip scores."""
LONGEST_READ = 1500
REMEMBERED_TEXTS = 512
_LAST_MARKS = re.compile(r"""[\s.!?…"')]*$""")
_MOST_NATS, _USUAL_END = 10.0, 3.0


class WordFit(NamedTuple):
    """What speaks against one word in its place, in nats. The end of a text counts as a word."""

    word: str
    misfit: float
    """How much less likely it is here than anywhere, so that a rare or a rude word is not blamed."""
    doubt: float
    """The masked LM's surprise, though it sees the word."""
    other_form: float
    """How much likelier the causal LM finds another form of it."""
    other_form_seen: float
    """The same by the masked LM, which also sees what follows."""
    clash: float = 0.0
    """1 if its part of speech does not go with those before it."""


_NO_FAULTS = [0.0] * (len(WordFit._fields) - 1)


class GrammarCheck:
    """Reads each text beside its original, if it has one, and does not blame it for the original's faults."""

    def __init__(self, models: SignalModels) -> None:
        self._models, self._lexicon = models, models.lexicon
        self._readers: tuple[TokenReadings, TokenReadings] | None = None
        self._fits = LRUCache[str, list[WordFit]](REMEMBERED_TEXTS)

    def grades(self, texts: Sequence[str], original: str = "") -> list[Grade]:
        pairs = [_as_read(original, text) for text in texts]
        ruled = [self._by_rule(*pair) for pair in pairs]
        weighed = iter(self._weighed([pair for pair, grade in zip(pairs, ruled, strict=True) if not grade]))
        return [grade or next(weighed) for grade in ruled]

    def signals(self, pairs: Sequence[tuple[str, str]]) -> list[Signals]:
        """For each original, which may be empty, and its text."""
        return [_signals(fits) for fits in self._excess([_as_read(*pair) for pair in pairs])]

    def _by_rule(self, old: str, new: str) -> Grade | None:
        if not split_words(new):
            return Grade(0.0, reasons.NO_WORDS)
        found = slips(new, old, self._lexicon)
        return Grade(SLIP, f"broken grammar: {found[0]}") if found else None

    def _weighed(self, pairs: Sequence[tuple[str, str]]) -> list[Grade]:
        grades = []
        for fits in self._excess(pairs):
            *words, end = fits
            worst = max([*words, end._replace(misfit=end.misfit - _USUAL_END)], key=_blame).word
            fault = f"it reads oddly at “{worst}”" if worst else "it breaks off"
            grades.append(Grade(chance("grammar", _signals(fits)), f"broken grammar: {fault}"))
        return grades

    def _excess(self, pairs: Sequence[tuple[str, str]]) -> list[list[WordFit]]:
        texts = list(dict.fromkeys(text for pair in pairs for text in pair if text))
        fits = dict(zip(texts, fetch_all(self._fits, texts, self._read), strict=True))
        return [_beyond(fits.get(old, []), fits[new]) for old, new in pairs]

    def _read(self, texts: list[str]) -> list[list[WordFit]]:
        from probe_tui.models.helpers.token_fits import TokenReadings

        self._readers = self._readers or (
            TokenReadings(self._models.causal_lm, is_causal=True),
            TokenReadings(self._models.masked_lm, is_causal=False),
        )
        ended = [_LAST_MARKS.sub("", text) + ("?" if "?" in text[-3:] else ".") for text in texts]
        causal, masked = (reader.fits(ended) for reader in self._readers)
        return [_word_fits(*each, self._lexicon) for each in zip(ended, causal, masked, strict=True)]


def _blame(fit: WordFit) -> float:
    return sum(max(0.0, nats) for nats in fit[1:])


def _as_read(original: str, text: str) -> tuple[str, str]:
    old, new = changed_stretch(original, text) if original else ("", plain(text))
    return _shortened(old), _shortened(new)


def _shortened(text: str) -> str:
    """Whole sentences where it can, so that the cut is not taken for the writer's."""
    return (
        text if len(text) <= LONGEST_READ else text[: text.rfind(". ", 0, LONGEST_READ) + 1 or LONGEST_READ]
    )


def _word_fits(
    text: str, causal: Sequence["TokenFit"], masked: Sequence["TokenFit"], lexicon: Lexicon
) -> list[WordFit]:
    fits, clashing = [], clashes(text, lexicon)
    for word in split_words(text):
        left, both = _within(causal, word), _within(masked, word)
        if left and both:
            other, other_seen = (_other_form(word.text.lower(), tokens, lexicon) for tokens in (left, both))
            doubt = max(token.nats for token in both)
            misfit, clash = left[0].nats - left[0].rarity, float(word.start in clashing)
            fits.append(WordFit(word.text.lower(), misfit, doubt, other, other_seen, clash))
    # Any mark that ends a sentence will do: many a question is written without its own.
    stop = min([causal[-1].nats, *(nats for mark, nats in causal[-1].rivals if mark in (".", "?", "!"))])
    return [*fits, WordFit("", stop, masked[-1].nats if masked else 0.0, 0.0, 0.0)]


def _within(tokens: Sequence["TokenFit"], word: Word) -> list["TokenFit"]:
    return [token for token in tokens if token.start < word.end and word.start < token.end]


def _other_form(word: str, tokens: Sequence["TokenFit"], lexicon: Lexicon) -> float:
    lemmas, first = lexicon.lemmas(word), tokens[0]
    leads = (
        first.nats - nats
        for rival, nats in first.rivals
        if nats < first.nats and not word.startswith(rival.lower() + "'") and rival.lower() != word
        if rival.isalpha() and not lemmas.isdisjoint(lexicon.lemmas(rival))
    )
    return max(leads, default=0.0)


def _beyond(old: list[WordFit], new: list[WordFit]) -> list[WordFit]:
    """Each word's faults, less those that the same word has in the original."""
    excused: dict[str, list[float]] = {}
    for fit in old:
        excused[fit.word] = list(map(max, excused.get(fit.word, _NO_FAULTS), fit[1:]))
    return [
        WordFit(fit.word, *(a - b for a, b in zip(fit[1:], excused.get(fit.word, _NO_FAULTS), strict=True)))
        for fit in new
    ]


def _signals(fits: list[WordFit]) -> Signals:
    *words, end = fits
    small = [fit for fit in words if is_stop_word(fit.word)]
    others = [fit for fit in words if not is_stop_word(fit.word)]

    is_open = bool(words) and is_stop_word(words[-1].word)

    def worst(values: Sequence[float]) -> float:
        return min(_MOST_NATS, max([0.0, *values]))

    return {
        "small_word_misfit": worst([fit.misfit for fit in small]),
        "other_word_misfit": worst([fit.misfit for fit in others]),
        "mean_misfit": sum(fit.misfit for fit in words) / (len(words) + 2),
        "doubt": math.log(0.01 + worst([fit.doubt for fit in others])),
        "clash": worst([fit.clash for fit in words]),
        "other_form": worst([fit.other_form for fit in words]),
        "other_form_seen": math.sqrt(worst([fit.other_form_seen for fit in words])),
        "unfinished": worst([end.misfit - _USUAL_END]) * is_open,
        "odd_end": worst([end.misfit - _USUAL_END]) * (not is_open),
        "length": math.log(min(len(fits), 40)),
    }
