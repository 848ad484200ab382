"""The judge of English texts: rules first, then cheap signals, then expensive ones. See docs/judge.md."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words
from probe_tui.judge import reasons, rules
from probe_tui.judge.change import Change, changes, only_rephrased
from probe_tui.judge.grades import DOUBTFUL, VALID, Grade, joint_score, log_odds, logistic, verdict_of
from probe_tui.judge.signals import SignalModels, Signals, text_signals, weigh
from probe_tui.judge.written.passages import without_strays
from probe_tui.judge.written.verdicts import WrittenJudge
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.surface import only_mends_an_article
from probe_tui.protocol.events import Intent, Validity

HOPELESS = 0.05
"""A cheap score under this spares the expensive signals."""
MOST_IN_DOUBT = 0.4
"""Over this, a score that a rule doubts rises only a little: it keeps its order, and never passes."""
ADDITION_SCORE = 0.95
REPHRASING_SCORE = 0.88
"""No model is asked: the entailment model misreads "anything but dull" as often as a classifier does."""
TYPO_SCORE = 0.6
"""One typo passes, and two do not."""
ODD_MISFIT, ODD_SURPRISE = 5.0, 9.0
"""In nats, over the original's."""
LONGEST_READ_WHOLE = 600
REMEMBERED_CHANGES = 4096
FEW_WORDS = 3
"""A generator's variant that changes more is judged as a whole."""


class Reading(NamedTuple):
    """What the judge found in one variant."""

    grades: list[Grade]
    whole: Signals
    """Those of the text as a whole."""


class EnglishJudge:
    """Gives variants their verdicts, and remembers the grade of each change."""

    def __init__(self, lexicon: Lexicon, **models: Any) -> None:
        self._lexicon = lexicon
        self.models = SignalModels(lexicon, **models)
        self.written = WrittenJudge(self.models)
        self._cheap: dict[Change, Signals] = {}
        self._expensive: dict[Change, Signals] = {}
        self._grades: dict[Change, Grade] = {}
        self._by_rule = lru_cache(maxsize=REMEMBERED_CHANGES)(partial(grade_by_rule, lexicon=lexicon))

    def screen(self, variants: Sequence[Variant]) -> list[Validity]:
        """A first opinion, some ten times quicker than `assess`."""
        parts = self._changes(variants)
        first = self._first_grades(change for part in parts for change in part)
        return [verdict_of([first[change] for change in part]) for part in parts]

    def assess(self, variants: Sequence[Variant]) -> list[Validity]:
        """The full verdict on each variant."""
        return [_verdict(reading) for reading in self.read(variants)]

    def read(self, variants: Sequence[Variant]) -> list[Reading]:
        """What each verdict rests on."""
        parts = self._changes(variants)
        # One settled objection spares the models for all of that text's edits.
        settled = [[m for c in part if (m := self._by_rule(c)) and m.score < HOPELESS] for part in parts]
        self._grade(
            change for part, known in zip(parts, settled, strict=True) if not known for change in part
        )
        readings = []
        for variant, part, known in zip(variants, parts, settled, strict=True):
            grades = known or self._as_a_whole(variant, part)
            measured = [] if known else [self._expensive[c] for c in part if c in self._expensive]
            readings.append(Reading(grades, text_signals(variant, grades, measured)))
        return readings

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        """Whether a generator's variant is what it was meant to be: of the class `label`, or the same."""
        if intent == "change":
            return self.written.as_contrast(variant, label)
        if intent == "novel":
            return self.written.as_novel(variant, label)
        variant = without_strays(variant)
        if is_small(variant):
            [by_edit] = self.read([variant])
            verdict = _verdict(by_edit)
            if verdict.verdict == "valid":
                return self._unless_broken(variant, verdict)
            found = changes(variant, self._lexicon)
            if any(map(self._is_settled, found)):
                return verdict
            # The weights for one edit were fitted on single words. A fill of several is read as a whole.
            if is_one_swap(variant):
                return self._of_no_synonym(variant, found[0], verdict)
        return self.written.as_rewrite(variant)

    def assess_grammar(self, texts: Sequence[str], original: str = "") -> list[Validity]:
        """Whether each text is sound English. Edits of an `original` are not blamed for its faults."""
        return [verdict_of([grade]) for grade in self.written.grammar.grades(texts, original)]

    def surprise(self, text: str) -> float:
        return self.written.surprise(text)

    def _of_no_synonym(self, variant: Variant, change: Change, verdict: Validity) -> Validity:
        """A word that is no synonym may still keep the label: praise for praise, or abuse for abuse."""
        if self._by_rule(change) or rules.doubt(change, self._lexicon):
            return verdict
        if (whole := self.written.as_rewrite(variant)).verdict != "valid":
            return verdict
        if self._lexicon.polarity(change.old.strip()) * self._lexicon.polarity(change.new.strip()) > 0:
            return whole
        return replace(verdict, verdict="doubtful", score=max(verdict.score, MOST_IN_DOUBT))

    def _is_settled(self, change: Change) -> bool:
        """Whether a rule refuses it for good. A fill may well deny another word: "can't stand", "detest"."""
        grade = self._by_rule(change)
        if grade is None or grade.score > 0:
            return False
        return not (change.is_swap and (grade.reason or "").startswith("negation"))

    def _unless_broken(self, variant: Variant, verdict: Validity) -> Validity:
        """What the rules passed, such as a typo, is not asked about again."""
        if all(map(self._by_rule, changes(variant, self._lexicon))):
            return verdict
        [sound] = self.assess_grammar([variant.text], variant.example.text)
        return verdict if sound.verdict == "valid" else sound

    def _changes(self, variants: Sequence[Variant]) -> list[list[Change]]:
        if len(self._cheap) + len(self._grades) > REMEMBERED_CHANGES:
            self._cheap, self._expensive, self._grades = {}, {}, {}
        return [changes(variant, self._lexicon) for variant in variants]

    def _first_grades(self, found: Iterable[Change]) -> dict[Change, Grade]:
        """Grades from the rules and the cheap signals."""
        ruled = {change: self._by_rule(change) for change in found}
        swaps = [change for change, grade in ruled.items() if grade is None and _is_weighed(change)]
        new = [change for change in swaps if change not in self._cheap]
        self._cheap.update(zip(new, self.models.cheap(new), strict=True))
        weighed = {change: self._weighed(change, weigh("cheap", self._cheap[change]), {}) for change in swaps}
        return {change: grade or weighed.get(change) or Grade(0.9) for change, grade in ruled.items()}

    def _grade(self, found: Iterable[Change]) -> None:
        """Stores each change's final grade, from the expensive signals where it is still open."""
        first = self._first_grades(change for change in found if change not in self._grades)
        unsettled = [c for c, grade in first.items() if grade.score >= HOPELESS and not self._by_rule(c)]
        for change, expensive in zip(unsettled, self.models.expensive(unsettled), strict=True):
            self._expensive[change] = expensive
            if _is_weighed(change):
                first[change] = self._weighed(
                    change, weigh("full", self._cheap[change] | expensive), expensive
                )
            else:
                first[change] = _by_meaning_and_fluency(change, expensive)
        self._grades.update(first)

    def _weighed(self, change: Change, score: float, expensive: Signals) -> Grade:
        if not rules.is_listed(change, self._lexicon) and (reason := rules.doubt(change, self._lexicon)):
            return Grade(min(score, MOST_IN_DOUBT + score / 12), reason)
        if expensive and min(expensive["entails"], expensive["entailed"]) < 0:
            return Grade(score, reasons.drifted(change))
        if expensive and expensive["misfit"] > ODD_MISFIT:
            return Grade(score, reasons.reads_oddly(change))
        return Grade(score, reasons.wrong_sense(change))

    def _as_a_whole(self, variant: Variant, part: list[Change]) -> list[Grade]:
        """Each edit was judged on its own, but they can add up or clash."""
        grades = [self._grades[change] for change in part]
        pair = only_rephrased(variant, self._lexicon).text, variant.text
        if sum(map(rules.adds_a_denial, part)) > 1:
            grades = [*grades, Grade(0.4, reasons.DENIALS_PILE_UP)]
        if reason := rules.wrong_article(variant):
            grades = [*grades, Grade(0.4, reason)]
        if not self._lexicon.is_english(variant.example.text):
            grades = [*grades, Grade(0.45, reasons.NOT_ENGLISH)]
        is_open = len(grades) > 1 and pair[0] != pair[1] and joint_score(grades) >= VALID
        if is_open and len(pair[1]) <= LONGEST_READ_WHOLE:
            [both_ways] = self.models.both_ways([pair])
            if (weaker := min(both_ways)) < VALID:
                grades = [*grades, Grade(max(weaker, 0.3), reasons.drifted_together(len(grades)))]
        return grades


def grade_by_rule(change: Change, lexicon: Lexicon) -> Grade | None:
    """The grade that a rule gives, or None if the models must decide."""
    if rules.looks_the_same(change) or rules.respells_a_number(change):
        return Grade(1.0)
    if rules.moves_the_emphasis(change):
        return Grade(0.4, f"meaning drifted: {change} moves the emphasis")
    if change.is_rephrasing:
        return Grade(REPHRASING_SCORE)
    if change.is_listed_addition:
        return Grade(ADDITION_SCORE)
    if change.is_listed_phrase or rules.is_listed(change, lexicon):
        return None
    if rules.is_typo(change, lexicon):
        return Grade(TYPO_SCORE, reasons.one_typo_too_many(change))
    reason = rules.objection(change, lexicon)
    return Grade(0.0, reason) if reason else None


def _verdict(reading: Reading) -> Validity:
    """The edits decide the verdict. Among the invalid, the whole text decides the order."""
    validity = verdict_of(reading.grades)
    if validity.verdict != "invalid":
        return validity
    # Squared, so that the usual invalid text stays near zero.
    chance = min(weigh("text", reading.whole), 0.99)
    return replace(validity, score=round(DOUBTFUL * chance**2, 6))


def is_small(variant: Variant) -> bool:
    """Whether its edits can be judged one at a time. The two edits that move a phrase cannot."""
    sizes = [(len(split_words(edit.old)), len(split_words(edit.new))) for edit in variant.edits]
    are_swaps = all(old == new == 1 for old, new in sizes)
    return len(sizes) <= FEW_WORDS if are_swaps else len(sizes) == 1 and max(sizes[0]) <= FEW_WORDS


def is_one_swap(variant: Variant) -> bool:
    """Whether one word takes the place of another, with any article that it needs."""
    edits = [edit for edit in variant.edits if not only_mends_an_article(edit)]
    return len(edits) == 1 and len(split_words(edits[0].old)) == len(split_words(edits[0].new)) == 1


def _is_weighed(change: Change) -> bool:
    """Whether the fitted weights apply. They were fitted on swaps of one word for another."""
    return change.is_swap and not change.is_listed_phrase


def _by_meaning_and_fluency(change: Change, expensive: Signals) -> Grade:
    old, new = change.difference
    ways = expensive["entails"], expensive["entailed"]
    if change.is_listed_phrase:  # small models stumble on idioms such as "no end of", so these get leeway
        excess, meaning = min(expensive["misfit"], expensive["surprise"]) - 2 * ODD_MISFIT, max(ways)
    else:  # each word that comes brings some surprise of its own, however well it fits
        excess = expensive["surprise"] - ODD_SURPRISE - 4.0 * max(0, len(new) - len(old))
        meaning = min(ways) - log_odds(0.9)
    return min(
        Grade(logistic(-excess / 2), reasons.reads_oddly(change)),
        Grade(logistic(meaning), reasons.drifted(change)),
    )
