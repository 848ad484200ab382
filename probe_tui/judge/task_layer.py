"""The layer of the judge that knows the task. It asks who would write a text, and whether its label holds."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.core.variant import Variant
from probe_tui.judge.base import Judge, JudgeLayer
from probe_tui.judge.change import Change, changes
from probe_tui.judge.english import is_one_swap
from probe_tui.judge.grades import DOUBTFUL, MOST_REASONS, VALID, Grade, log_odds, logistic, verdict_of
from probe_tui.judge.reasons import CONTRARY
from probe_tui.judge.rules import is_one_slip
from probe_tui.judge.second_opinion import Placing, SecondOpinion
from probe_tui.judge.signals import Signals
from probe_tui.judge.task_words import TaskWords
from probe_tui.judge.written.weights import chance
from probe_tui.lexicon import phrases
from probe_tui.lexicon.english import Lexicon
from probe_tui.protocol.events import Intent, Validity

if TYPE_CHECKING:
    from probe_tui.models.helpers.encoder import Encoder

# What each objection takes from the log-odds. A swap of which the judge is sure outlives the first three.
FOREIGN_QUALITY, FOREIGN_WORD, TERM, OTHER_CLASS, OUT_OF_PLACE = 0.7, 1.5, 2.5, 3.5, 5.0
BEYOND_RESCUE = 0.1
"""Rows cannot raise a rewording that scores less."""


class Objection(NamedTuple):
    weight: float
    reason: str


class TaskLayer(JudgeLayer):
    """It never lowers a score below `doubtful`: rows show what is usual, not what is wrong.

    It raises one only for a rewording that the rows of many classes place in its own.
    """

    def __init__(self, under: Judge, knowledge: TaskKnowledge, lexicon: Lexicon, encoder: "Encoder") -> None:
        super().__init__(under)
        self._lexicon, self._has_rows = lexicon, bool(knowledge.rows)
        self._words = TaskWords(knowledge, lexicon)
        self._second_opinion = (
            SecondOpinion(knowledge.rows, self._words, encoder) if knowledge.classes else None
        )

    def revise(self, variants: Sequence[Variant], verdicts: list[Validity], is_quick: bool) -> list[Validity]:
        return [
            self._revised(variant, verdict, is_quick) if verdict.score > DOUBTFUL else verdict
            for variant, verdict in zip(variants, verdicts, strict=True)
        ]

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        """A rewording is meant to bring new words, so only its class is asked after."""
        verdict = self.under.assess_written(variant, intent, label)
        if intent != "keep":
            return verdict
        if is_one_swap(variant) and not self._swaps_within_the_class(variant, verdict):
            return self.revise([variant], [verdict], is_quick=False)[0]
        is_covered = self._words.cover(variant.example.text, self._words.own_rows(variant.example))
        if not is_covered or not is_open_to_rows(verdict):
            return verdict
        if not self._words.has_many_classes:
            return _lowered(verdict, self._moved(variant)) if verdict.verdict == "valid" else verdict
        placed = self.placing(variant)
        if placed is None or (verdict.verdict == "valid" and placed.after >= placed.before):
            return verdict
        score = max(chance("class", class_signals(verdict, placed)), min(verdict.score, DOUBTFUL))
        reason = verdict.reasons[0] if verdict.reasons else _reads_like(placed.rival)
        return verdict_of([Grade(score, reason)])

    def _swaps_within_the_class(self, variant: Variant, verdict: Validity) -> bool:
        """Whether the judge doubts a word that other rows of this class use: "processing" for "pending"."""
        label, own = variant.example.label, self._words.own_rows(variant.example)
        if verdict.verdict != "doubtful" or label is None or not self._words.has_many_classes:
            return False
        gained = self._words.content_stems(" ".join(edit.new for edit in variant.edits))
        return bool(gained) and all(self._words.is_used_in(stem, [label], own) for stem in gained)

    def placing(self, variant: Variant) -> Placing | None:
        """Where the labelled rows put a text and its original."""
        return self._second_opinion.placing(variant) if self._second_opinion else None

    def _moved(self, variant: Variant) -> list[Objection]:
        other = self._second_opinion.other_class(variant) if self._second_opinion else None
        return [Objection(OTHER_CLASS, _reads_like(other))] if other else []

    def _revised(self, variant: Variant, verdict: Validity, is_quick: bool) -> Validity:
        own = self._words.own_rows(variant.example)
        if self._has_rows and not self._words.cover(variant.example.text, own):
            return verdict
        found = (
            self._objections(change, variant.example.label, own) for change in changes(variant, self._lexicon)
        )
        objections = [max(each) for each in map(list, found) if each]
        is_open = not is_quick and _lowered(verdict, objections).score >= VALID
        return _lowered(verdict, objections + self._moved(variant) if is_open else objections)

    def _objections(self, change: Change, label: str | None, own: set[int]) -> Iterator[Objection]:
        if change.is_listed_addition:
            if self._has_rows and not self._suits_the_rows(" ".join(change.difference[1])):
                yield Objection(OUT_OF_PLACE, f"out of place: {change} is not how your rows are written")
            return
        old, new = (self._words.content_stems(" ".join(words)) for words in change.difference)
        lost, gained = [stem for stem in old if stem not in new], [stem for stem in new if stem not in old]
        if not lost or not gained or self._is_a_spelling(change):
            return
        if term := self._broken_phrase(change, own) or self._lost_term(change, lost, gained, own):
            yield Objection(TERM, f"term of the trade: {change}, where this task's word is “{term}”")
        if self._blurs_the_class(label, lost, gained, own):
            yield Objection(OTHER_CLASS, f"wrong class: {change} loses what sets “{label}” apart")
        pairs = () if change.is_listed_phrase else pairwise(self._words.stems(" ".join(change.difference[1])))
        if any(self._is_foreign(stem, own) for stem in gained) or not all(
            self._words.has_pair(pair, own) for pair in pairs
        ):
            weight = FOREIGN_QUALITY if self._is_a_judgement(change) else FOREIGN_WORD
            reason = f"out of place: {change} is a wording that none of your rows has"
            yield Objection(weight * self._words.repetitiveness, reason)

    def _suits_the_rows(self, addition: str) -> bool:
        """No one writes "make no mistake" to their bank, or opens a review with "hi there"."""
        return (
            phrases.suits_a_request(addition)
            if self._words.are_requests
            else not phrases.is_greeting(addition)
        )

    def _is_a_spelling(self, change: Change) -> bool:
        """A slip, or the other side of the Atlantic's spelling, is still the same word."""
        old, new = change.old.strip().lower(), change.new.strip().lower()
        return is_one_slip(old, new) and (
            not self._lexicon.is_word(new) or new in self._lexicon.equivalents(old, change.tag)
        )

    def _is_a_judgement(self, change: Change) -> bool:
        """Writers vary their praise and abuse far more than the names of things."""
        return not change.tag.startswith("N") and self._lexicon.has_sentiment(change.old.strip())

    def _is_foreign(self, stem: str, own: set[int]) -> bool:
        return not (self._words.rows_with(stem, own) or self._words.is_named(stem))

    def _broken_phrase(self, change: Change, own: set[int]) -> str | None:
        """A phrase of the rows that the change turns into one which they lack."""
        words = self._words
        left, right = change.left.split()[-1:], change.right.split()[:1]
        old, new = change.old.split(), change.new.split()
        for before, after in ((left + old[:1], left + new[:1]), (old[-1:] + right, new[-1:] + right)):
            was, becomes = (words.stems(" ".join(each)) for each in (before, after))
            is_phrase = len(was) == 2 <= len(becomes) and words.is_phrase((was[0], was[1]), own)
            if is_phrase and not any(words.has_pair(pair, own) for pair in pairwise(becomes)):
                return phrases.plain(" ".join(before))
        return None

    def _blurs_the_class(self, label: str | None, lost: list[str], gained: list[str], own: set[int]) -> bool:
        """Whether a word of the class's own name gives way to one that marks only other classes."""
        if label is None or set(self._words.stems(label)).isdisjoint(lost):
            return False
        marked = [self._words.classes_marked_by(stem, own) for stem in gained]
        return any(marked) and not any(label in classes for classes in marked)

    def _lost_term(self, change: Change, lost: list[str], gained: list[str], own: set[int]) -> str | None:
        """A word that names or marks a class, unless the rows of that class use the new one too."""
        words = self._words
        for stem in lost:
            if marked := words.classes_marked_by(stem, own):
                is_kept = all(words.is_used_in(new, marked, own) for new in gained)
            else:
                is_term = words.is_named(stem) and not self._is_a_judgement(change)
                is_kept = not is_term or not any(self._is_foreign(new, own) for new in gained)
            if not is_kept:
                return " ".join(change.difference[0])
        return None


def is_open_to_rows(verdict: Validity) -> bool:
    """Whether rows may overrule it. They say nothing of grammar, and the encoder overlooks a denial."""
    are_of_meaning = all(each.startswith(("meaning drifted", "wrong sense")) for each in verdict.reasons)
    return are_of_meaning and CONTRARY not in verdict.reasons and verdict.score >= BEYOND_RESCUE


def class_signals(verdict: Validity, placed: Placing) -> Signals:
    return {"meaning": log_odds(verdict.score), "lead": placed.after}


def _reads_like(label: str) -> str:
    return f"wrong class: it now reads like your rows of “{label}”"


def _lowered(verdict: Validity, objections: list[Objection]) -> Validity:
    if not (weight := sum(objection.weight for objection in objections)):
        return verdict
    lowered = verdict_of([Grade(max(DOUBTFUL, logistic(log_odds(verdict.score) - weight)))])
    own = [each.reason for each in sorted(objections, reverse=True) if each.weight]
    reasons = () if lowered.verdict == "valid" else tuple(dict.fromkeys([*verdict.reasons, *own]))
    return replace(verdict, verdict=lowered.verdict, score=lowered.score, reasons=reasons[:MOST_REASONS])
