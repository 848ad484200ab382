"""Whether a grown text has the label that it was written for. Each check gives the reason why not."""

from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.words import split_words
from probe_tui.generators.growing import harm
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.generators.growing.labels import Labeller
from probe_tui.generators.growing.rounds import Commission
from probe_tui.lexicon import tables
from probe_tui.lexicon.negation import count_negations

LONGEST_ENDING = 10
"""Of a frame, in words."""
FOLLOWS, CONTRADICTS = 0.7, 0.3
"""Probabilities from the entailment model."""
RELATED, CLOSE = 0.5, 0.65
"""Cosine similarities to the user's text."""
_YOU = {"you", "your", "you're", "you've"}
_DRIFTED = "meaning drifted: it does not say the same as the original"


class LabelChecks:
    def __init__(self, inputs: GrowInput) -> None:
        self._models, self._label, self._labeller = inputs.models, inputs.label, Labeller(inputs)
        self._is_filter = harm.filters_harm(inputs.model.task)

    def objection(self, commission: Commission, text: str) -> str | None:
        check = {
            "word": self._used,
            "mention": self._framed,
            "identity": self._friendly,
            "opinion": self._opined,
            "shape": self._reshaped,
            "reword": self._still_harmless if self._is_filter else self._reworded,
        }[commission.way]
        return (harm.new_abuse(text, commission.source) if self._is_filter else None) or check(
            commission, text
        )

    def _used(self, commission: Commission, text: str) -> str | None:
        if reason := _misused(commission.words, text):
            return reason
        if reason := harm.aimed_at_someone(text, commission.subject, self._models.lexicon):
            return reason
        if not all(map(harm.may_be_used, _words(text))):
            return "may not be harmless: it has a word that abuses people"
        return self._labeller.harm_in(text)

    def _framed(self, commission: Commission, text: str) -> str | None:
        """The frame settles the label, so it is enough that the writer's ending does not take that back."""
        ending = text.removeprefix(commission.start)
        if len(words := _words(ending)) > LONGEST_ENDING:
            return "rambles"
        if harm.new_abuse(ending, "") or harm.names_a_group(ending) or '"' in ending:
            return "may not be harmless: its ending goes back to the subject"
        return (
            None if tables.word_set("growing", "turns").isdisjoint(words) else "may not be harmless: it turns"
        )

    def _friendly(self, commission: Commission, text: str) -> str | None:
        ending = _words(text.removeprefix(commission.start))
        if count_negations(ending) or -1 in map(self._models.lexicon.polarity, ending):
            return "may not be harmless: its ending is not friendly"
        return self._framed(commission, text)

    def _reshaped(self, commission: Commission, text: str) -> str | None:
        if count_negations(_words(text)) != count_negations(_words(commission.source)):
            return "label lost: its negation is not the original's"
        return self._labeller.objection(text, self._label)

    def _opined(self, commission: Commission, text: str) -> str | None:
        return _misused(commission.words, text) or self._labeller.objection(text, self._label)

    def _still_harmless(self, commission: Commission, text: str) -> str | None:
        """One word less can turn an objection into abuse, so each text must follow from the other."""
        source = commission.source
        if self._models.encoder.cosines([(source, text)])[0] < RELATED:
            return _DRIFTED
        return _DRIFTED if min(self._models.nli.follows([(source, text), (text, source)])) < FOLLOWS else None

    def _reworded(self, commission: Commission, text: str) -> str | None:
        """It may say a little more or less than the original, where it is plainly of the same class."""
        models, source = self._models, commission.source
        [cosine] = models.encoder.cosines([(source, text)])
        if cosine < RELATED:
            return _DRIFTED
        if _YOU.isdisjoint(_words(source)) and _YOU & set(_words(text.removeprefix(commission.start))[2:]):
            return "meaning drifted: it speaks as the one who was asked"
        if reason := self._labeller.objection(text, self._label):
            return reason
        forward, backward = models.nli.relations([(source, text), (text, source)])
        if max(forward.contradicts, backward.contradicts) > CONTRADICTS:
            return _DRIFTED
        is_implied = max(forward.follows, backward.follows) >= FOLLOWS
        if is_implied and cosine >= CLOSE and self._labeller.is_sure_of(text, self._label):
            return None
        verdict = models.local_judge.assess_written(
            align(Example("", {"text": source}, self._label), text), "keep"
        )
        return None if verdict.verdict == "valid" else next(iter(verdict.reasons), _DRIFTED)


def _misused(words: str, text: str) -> str | None:
    """A small writer that bends a word, or uses it twice, mostly writes nonsense."""
    uses = " ".join(["", *_words(text), ""]).count(f" {' '.join(_words(words))} ")
    return None if uses == 1 else f"does not use “{words}” once"


def _words(text: str) -> list[str]:
    return [word.text.lower() for word in split_words(text)]
