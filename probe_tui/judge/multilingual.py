"""The judge of texts that are not English. Its thresholds are not fitted. See docs/languages.md."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from probe_tui.core.language_id import ENGLISH, SLIGHT_LEAD, language_scores
from probe_tui.core.variant import Edit, Variant
from probe_tui.core.words import split_words, surroundings
from probe_tui.judge import reasons
from probe_tui.judge.change import Change
from probe_tui.judge.english import ADDITION_SCORE, HOPELESS, REMEMBERED_CHANGES, TYPO_SCORE, is_small
from probe_tui.judge.grades import DOUBTFUL, VALID, Grade, joint_score, log_odds, logistic, verdict_of
from probe_tui.judge.rules import is_one_slip, is_transposed
from probe_tui.lexicon import hanzi
from probe_tui.lexicon.foreign import ChineseLexicon, ForeignLexicon
from probe_tui.lexicon.languages import has_han
from probe_tui.protocol.events import Intent, Validity
from probe_tui.util.visible import HOMOGLYPHS, strip_hidden

if TYPE_CHECKING:
    from probe_tui.models.helpers.encoder import Encoder
    from probe_tui.models.helpers.entailment import Entailment
    from probe_tui.models.helpers.masked_lm import MaskedLM

SURE, SURE_OF_WORDS = 0.9, 0.7
"""The entailment, in the weaker direction, that makes a score of one half: of clauses, and of bare words."""
NEAR_WORDS, NEAR_UNSEEN = 0.45, 0.72
"""The cosine between two words that makes a score of one half: with the entailment model, and without."""
ODD_FIT = 5.0
"""In nats a piece, under the original's."""
LISTED_SCORE, UNLISTED_SCORE = 0.92, 0.78
"""The highest scores of a swap. Flips gather where the models err, so two unlisted swaps do not pass."""
LONGEST_READ_WHOLE = 300
_PAUSE = re.compile(r"[，。；！？]|[,.;!?](?!\d)")
_TWINS = str.maketrans(HOMOGLYPHS)


@dataclass(frozen=True)
class _Models:
    masked_lm: "MaskedLM"
    encoder: "Encoder"
    nli: "Entailment"


class MultilingualJudge:
    """Has the methods of `Judge`, and uses multilingual models in place of English tables."""

    def __init__(
        self, lexicon: ForeignLexicon, masked_lm: "MaskedLM", encoder: "Encoder", nli: "Entailment"
    ) -> None:
        self._lexicon = lexicon
        self.models = _Models(masked_lm, encoder, nli)
        self._grades: dict[Change, Grade] = {}
        self._by_rule = lru_cache(maxsize=REMEMBERED_CHANGES)(self._apply_rules)

    def screen(self, variants: Sequence[Variant]) -> list[Validity]:
        """A first opinion, from the rules and the words alone."""
        parts = [_changes(variant) for variant in variants]
        first = self._first_grades((change for part in parts for change in part), NEAR_UNSEEN)
        return [verdict_of([first[change] for change in part]) for part in parts]

    def assess(self, variants: Sequence[Variant]) -> list[Validity]:
        if len(self._grades) > REMEMBERED_CHANGES:
            self._grades = {}
        parts = [_changes(variant) for variant in variants]
        first = self._first_grades((c for part in parts for c in part if c not in self._grades), NEAR_WORDS)
        known = self._grades | first
        # One settled objection spares the expensive models for all of that text's edits.
        hopeful = [part for part in parts if all(known[change].score >= HOPELESS for change in part)]
        self._grade({change: first[change] for part in hopeful for change in part if change in first})
        known |= self._grades
        return [
            self._as_a_whole(variant, [known[change] for change in part])
            for variant, part in zip(variants, parts, strict=True)
        ]

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        """Whether a generator's variant is what it was meant to be: of the class `label`, or the same."""
        old, new, nli = variant.example.text, variant.text, self.models.nli
        if _english_lead(new) > SLIGHT_LEAD + max(0.0, _english_lead(old)):
            return verdict_of([Grade(0.0, "wrong language: it is written in English")])
        if intent == "change":
            opposed = max(nli.contradicts([(old, new), (new, old)]))
            return verdict_of([Grade(opposed, reasons.NOT_OPPOSITE)])
        if intent == "novel":
            [fits] = nli.follows([(new, f"This text is {label}.")])
            return verdict_of([Grade(fits, reasons.wrong_class(label))])
        if is_small(variant):
            return self.assess([variant])[0]
        if self._lexicon.amounts(old) != self._lexicon.amounts(new):
            return verdict_of([Grade(0.0, reasons.OTHER_NUMBERS)])
        return verdict_of(
            [Grade(self._agreement([(old, new)])[0], "meaning drifted: it says something else")]
        )

    def assess_grammar(self, texts: Sequence[str], original: str = "") -> list[Validity]:
        """Only English has a check of grammar, so every text that has words passes."""
        return [verdict_of([Grade(0.9 if split_words(text) else 0.0, reasons.NO_WORDS)]) for text in texts]

    def surprise(self, text: str) -> float:
        """In nats a piece, with every few words hidden in turn."""
        words = split_words(text[:LONGEST_READ_WHOLE])
        blanks = [
            (text[: w.start], w.text, text[w.end : LONGEST_READ_WHOLE]) for w in words[:: 1 + len(words) // 6]
        ]
        return -sum(self.models.masked_lm.likelihoods(blanks)) / len(blanks) if blanks else 0.0

    def _first_grades(self, found: Iterable[Change], near: float) -> dict[Change, Grade]:
        ruled = {change: self._by_rule(change) for change in found}
        unruled = [change for change, grade in ruled.items() if grade is None]
        pairs = [(change.old, change.new) for change in unruled]
        cosines = dict(zip(unruled, self.models.encoder.cosines(pairs) if pairs else [], strict=True))
        return {
            change: grade or self._by_closeness(change, cosines[change] - near)
            for change, grade in ruled.items()
        }

    def _by_closeness(self, change: Change, lead: float) -> Grade:
        if self._is_listed(change):
            return Grade(LISTED_SCORE, reasons.wrong_sense(change))
        if _changes_the_form(change.old, change.new):  # which the entailment model overlooks
            return Grade(0.4, f"broken grammar: {change} may have the wrong form")
        if not change.is_swap:
            return Grade(0.8, reasons.drifted(change))
        return Grade(min(UNLISTED_SCORE, logistic(15 * lead)), reasons.wrong_sense(change))

    def _grade(self, first: dict[Change, Grade]) -> None:
        due = [change for change in first if self._by_rule(change) is None]
        agreements = self._agreement([_clauses(change) for change in due])
        # Between two long texts that differ in a word, the model tends to say yes.
        swaps = [change for change in due if change.is_swap and not self._is_listed(change)]
        alone = dict(zip(swaps, self._agreement([(c.old, c.new) for c in swaps], SURE_OF_WORDS), strict=True))
        blanks = [(change.left, words, change.right) for change in due for words in (change.old, change.new)]
        fits = self.models.masked_lm.likelihoods(blanks) if due else []
        for change, agreement, old, new in zip(due, agreements, fits[::2], fits[1::2], strict=True):
            # The table's words are right, however rare. The mean over an addition hides its odd part.
            grows = change.old in change.new and len(split_words(change.new)) > len(split_words(change.old))
            tolerance = 2.0 if self._is_listed(change) else 0.5 if grows else 1.0
            fluency = logistic(tolerance * ODD_FIT - (old - new)) if change.new.strip() else 1.0
            first[change] = min(
                first[change],
                Grade(agreement, reasons.drifted(change)),
                Grade(max(alone.get(change, 1.0), DOUBTFUL), reasons.wrong_sense(change)),
                Grade(fluency, reasons.reads_oddly(change)),
            )
        self._grades.update(first)

    def _agreement(self, pairs: Sequence[tuple[str, str]], sure: float = SURE) -> list[float]:
        ways = [way for pair in pairs for way in (pair, pair[::-1])]
        found = self.models.nli.follows(ways) if ways else []
        weaker = map(min, found[::2], found[1::2])
        return [logistic(log_odds(chance) - log_odds(sure)) for chance in weaker]

    def _as_a_whole(self, variant: Variant, grades: list[Grade]) -> Validity:
        """Each edit was judged on its own, but they can add up or clash."""
        pair = variant.example.text, variant.text
        rewords = sum(self._by_rule(change) is None for change in _changes(variant))
        if rewords > 1 and joint_score(grades) >= VALID and len(pair[1]) <= LONGEST_READ_WHOLE:
            [agreement] = self._agreement([pair])
            if agreement < VALID:
                grades = [*grades, Grade(max(agreement, 0.3), reasons.drifted_together(len(grades)))]
        return verdict_of(grades)

    def _is_listed(self, change: Change) -> bool:
        old, new = change.old, change.new
        # The segmenter keeps 很差 together, so an edit of 差 comes with its adverb.
        readings = [(old, new), (old[1:], new[1:])] if old[:1] == new[:1] else [(old, new)]
        return any(other in self._lexicon.equivalents(word, "") for word, other in readings)

    def _apply_rules(self, change: Change) -> Grade | None:
        lexicon, old, new = self._lexicon, change.old.strip(), change.new.strip()
        if _as_read(old) == _as_read(new):
            return Grade(1.0)
        if isinstance(lexicon, ChineseLexicon) and new.removesuffix(f"，{old}") in lexicon.openers():
            return Grade(ADDITION_SCORE)
        if self._is_listed(change):
            return None
        if lexicon.amounts(old) != lexicon.amounts(new):
            return Grade(0.0, f"number changed: {change}")
        if lexicon.are_antonyms(old, new):
            return Grade(0.0, f"antonym: “{new}” is the opposite of “{old}”")
        if grade := self._as_a_typo(change):
            return grade
        if any(lexicon.is_plainly_english(word) for word in set(new.split()) - set(old.split())):
            return Grade(0.0, f"wrong language: “{new}” is English")
        # In a swap the entailment model decides, since "not good" may well become "bad".
        only_comes_or_goes = old in new or new in old
        if only_comes_or_goes and (lexicon.negations(old) + lexicon.negations(new)) % 2:
            return Grade(0.0, f"negation changed: {change}")
        return None

    def _as_a_typo(self, change: Change) -> Grade | None:
        old, new = change.old, change.new
        if has_han(old):
            is_swap = len(old) > 1 and is_transposed(old, new) and not self._lexicon.is_word(new)
            is_split = len(new) == len(old) + 1 and "".join(filter(str.isalnum, new)) == old
            if not (is_swap or is_split or hanzi.is_mistaken_for(old, new)):
                return None
            if len(old) == 1:  # no other character of the word shows what was meant
                return Grade(0.4, f"unreadable: {change} may be read as another word")
            if self._lexicon.is_word(new):
                return None
        else:
            # A changed ending is grammar, and a word that the model has whole is another word.
            ending = 1 if is_transposed(old, new) else 2
            keeps_its_ending = old[-ending:] == new[-ending:]
            if (
                not (is_one_slip(old, new) and keeps_its_ending)
                or len(old) < 4
                or self._is_in_the_vocabulary(new)
            ):
                return None
        return Grade(TYPO_SCORE, reasons.one_typo_too_many(change))

    def _is_in_the_vocabulary(self, word: str) -> bool:
        return len(self.models.masked_lm.piece_ids([word])[0]) == 1


def _changes(variant: Variant) -> list[Change]:
    return [_change(variant.example.fields[edit.field], edit) for edit in variant.edits]


def _change(text: str, edit: Edit) -> Change:
    """In whole words: an edit made by hand may cut through one."""
    start, end = edit.start, edit.end
    for word in split_words(text):
        if word.start < edit.start < word.end or word.start < edit.end < word.end:
            start, end = min(start, word.start), max(end, word.end)
    left, right = surroundings(text, start, end)
    return Change(
        left, text[start:end], text[start : edit.start] + edit.new + text[edit.end : end], right, ""
    )


def _clauses(change: Change) -> tuple[str, str]:
    """Before and after. A word that is a clause by itself is read with its neighbours."""
    left, right = _PAUSE.split(change.left)[-1], _PAUSE.split(change.right)[0]
    if len(split_words(left + right)) < 1 + (not change.is_swap):
        left, right = change.left, change.right
    return left + change.old + right, left + change.new + right


def _as_read(words: str) -> list[str]:
    """As a reader sees it: an override turns its letters round, and a backspace hides the one before it."""
    words = re.sub("\u202e([^\u202c]*)\u202c", lambda match: match[1][::-1], re.sub(".\b", "", words))
    return strip_hidden(words).translate(_TWINS).casefold().split()


def _changes_the_form(old: str, new: str) -> bool:
    """Another ending on the same stem, or a capital that comes or goes."""
    if has_han(old) or not (old.isalpha() and new.isalpha()):
        return False
    stem = max(n for n in range(len(old) + 1) if new.lower().startswith(old[:n].lower()))
    return old[0].isupper() != new[0].isupper() or stem >= max(3, len(old) - 3, len(new) - 3)


def _english_lead(text: str) -> float:
    """How much likelier English is than any other language, in nats."""
    scores = language_scores(text)
    return scores.pop(ENGLISH) - max(scores.values())
