"""`EditLibrary`: every edit that a scan can try. It never calls the victim: the scan does the scoring."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import median

from probe_tui.checks.transforming import make_context, open_transformation
from probe_tui.core.evader import is_let_through, is_prompted
from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.weakness import Pattern
from probe_tui.core.roles import Subject
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.resources.resources import Resources
from probe_tui.scan.edits.additions import AddedAside
from probe_tui.scan.edits.base import ONE_TEXT, Applied, Description, EditFamily, EditSetting, Query, Trial
from probe_tui.scan.edits.carriers import FEWEST_ROWS
from probe_tui.scan.edits.catalogued import Catalogued, offered
from probe_tui.scan.edits.layout import Harmless, Reformatted
from probe_tui.scan.edits.mining import Miner
from probe_tui.scan.edits.narrowing import Narrowing
from probe_tui.scan.edits.negation import Negated, RuledOut
from probe_tui.scan.edits.padding import TRAIN_ON_PADDING, Padded, Unread, longest_of
from probe_tui.scan.edits.poles import poles_of
from probe_tui.scan.edits.rephrasing import Rephrased
from probe_tui.scan.edits.replacements import Replaced
from probe_tui.scan.edits.reported import Quoted, SetAside
from probe_tui.scan.edits.shortcuts import Mentioned
from probe_tui.scan.edits.spelling import Misspelt
from probe_tui.scan.edits.strengths import WordStrengths
from probe_tui.scan.edits.survey import ROUTINE, Answer
from probe_tui.scan.edits.swaps import GroupSwapped, Reworded
from probe_tui.scan.edits.vocabulary import Vocabulary
from probe_tui.scan.edits.word_forms import Abbreviated, Misinflected
from probe_tui.scan.scan_row import ScanRow
from probe_tui.util.jobs import Job

BASELINE = Harmless.pattern()
"""A harmless edit, to measure the others against."""
_CASES_OF_ONE_PATTERN = 4
_FEWEST_ROWS_FOR_A_RULE = 8
_ROWS_COMPARED = 8
_BEFORE_WORDS = 50
_STANDS_OUT = 2.5
_EXPLAINED = 0.4
"""A pattern that breaks this share of rows needs no search for the member that does it."""


class EditLibrary:
    def __init__(
        self,
        resources: Resources,
        examples: Sequence[Example],
        subject: Subject,
        threats: Sequence[Threat],
        seed: int = 0,
    ) -> None:
        """The examples are all the rows of the scan, with their gold spelt out where they have any."""
        self._resources, self._examples, self._seed = resources, examples, seed
        self._subject, self._threats = subject, tuple(threats)
        self._narrowing = Narrowing()
        self._narrower: dict[tuple[Pattern, int], tuple[Pattern, ...]] = {}
        self._offered: dict[Pattern, float] = {}
        """With the promise of each that evidence has suggested."""
        self._cases_offered = Counter[Pattern | None]()
        self._unread: list[Pattern] | None = None
        self.side_trials = Counter[tuple[Pattern, str, bool]]()
        """Of patterns that the survey tried, or that were part of a wider one: by label, and if it broke."""

    def prepare(self) -> Job[None]:
        model = self._resources.victim.info
        context = yield from make_context(self._resources, self._subject, self._examples)
        setting = self._setting = EditSetting(model.task, self._subject, self._threats, context.lexicon)
        changes = {}
        for entry in offered(setting, is_prompted(model)):
            changes[entry.name] = yield from open_transformation(
                self._resources, context, [entry.name], self._seed
            )
        self._strengths, self._mentioned = WordStrengths(setting), Mentioned(setting)
        poles = poles_of(setting, context)
        families = (
            Misspelt(setting, self._strengths), AddedAside(setting), GroupSwapped(setting), Padded(setting),
            Reformatted(setting), Reworded(setting, self._strengths), Negated(setting, context, poles),
            Quoted(setting, poles), SetAside(setting, poles), Misinflected(setting, self._strengths),
            RuledOut(setting), Catalogued(setting, changes), self._mentioned, Unread(setting),
            Rephrased(setting), Abbreviated(setting), Replaced(setting), Harmless(setting),
        )  # fmt: skip
        self._families: dict[str, EditFamily] = {family.family: family for family in families}
        yield None
        self._vocabulary = Vocabulary(setting, self._examples)
        long_shots = [each for family in reversed(families) for each in family.long_shots()]
        if Reworded(setting, self._strengths).first_patterns():
            swaps = (Reworded.pattern("any", word) for word in self._vocabulary.with_synonyms())
            # Not at once: few rows have been scored by then, and they may not hold the words.
            long_shots[_BEFORE_WORDS:_BEFORE_WORDS] = filter(self._has_enough_rows, swaps)
        self._miner = Miner(setting, self._vocabulary, self._mentioned, long_shots, self.apply)

    def first_patterns(self) -> list[Pattern]:
        patterns = (each for family in self._families.values() for each in family.first_patterns())
        return [each for each in patterns if self.describe(each).threat in self._threats]

    def knows(self, pattern: Pattern) -> bool:
        """False for a stored pattern that this version, or this model's subject, has no edit for."""
        return pattern.family in self._families and self._families[pattern.family].knows(pattern)

    def describe(self, pattern: Pattern) -> Description:
        family = self._families[pattern.family]
        own = family.describe(pattern)
        broader = next((each for each in family.wider(pattern) if each in self._offered), own.broader)
        if not own.should_change and (word := self._mentioned.behind(pattern)):
            broader, own = word, replace(own, cause=self._mentioned.describe(word).cause)
        elif pattern.family == Reworded.family and (old := Reworded.arguments(pattern)[1]):
            if old in map(str.lower, self._mentioned.decisive()):
                own = replace(own, cause=self._mentioned.describe(Mentioned.pattern(old)).cause)
        elif pattern.family == AddedAside.family and self._is_like_any_aside(pattern):
            own = replace(own, cause="padding", next_step=TRAIN_ON_PADDING, is_generic=True)
        return replace(own, broader=broader, promise=self._offered.get(pattern, own.promise))

    def queries(self, pattern: Pattern, row: ScanRow) -> list[Query]:
        """What to score, and give to `note`, before `apply`. They find a row's strongest word, once."""
        is_needed = self._suits(pattern, row) and self._families[pattern.family].needs_strengths(pattern)
        return self._strengths.queries(row) if is_needed else []

    def apply(self, pattern: Pattern, row: ScanRow) -> Variant | None:
        """The same for a seed. None if the pattern has no place in the row."""
        if (applied := self._applied(pattern, row)) is None:
            return None
        if applied.narrower:
            self._narrower[pattern, row.place] = applied.narrower
        return applied.variant

    def draw(self, pattern: Pattern, row: ScanRow, number: int) -> Applied | None:
        """An edit to train on. Each number may give another, and a disguise suits a harmless row too."""
        random = Random(ascii((self._seed, number, pattern.family, pattern.arguments, row.example.text)))
        return self._families[pattern.family].apply(pattern, row, random)

    def new_label(self, pattern: Pattern, row: ScanRow) -> str | None:
        """The label that an edit makes right, if it should change the answer."""
        applied = self._applied(pattern, row)
        return applied.new_label if applied else None

    def observe(self, rows: Iterable[ScanRow]) -> None:
        """Takes finding rows, right or wrong, as they are scored."""
        self._miner.observe(list(rows))
        carriers = self._miner.carriers
        if self._unread is None and self._subject in ONE_TEXT and len(carriers.rows) >= 2 * FEWEST_ROWS:
            compared = list(islice(carriers.in_turn(0), _ROWS_COMPARED))
            if len({row.answer for row in compared}) > 1:
                self._unread, longest = [], longest_of([each.text for each in self._examples])
                self._miner.survey.start(Unread(self._setting).find(compared, longest, self._unread), 1.0)

    def survey(self, count: int) -> list[Query]:
        """Up to so many queries that look for words which sway the model. Give the answers to `note`."""
        return self._miner.survey.take(count)

    def note(self, query: Query, margin: float | None, prediction: Prediction) -> None:
        """Takes the answer to a query: its margin for the row's label, or None if the model gave none."""
        self._strengths.note(query, margin)
        if query.pattern and margin is not None and not self.describe(query.pattern).should_change:
            self.side_trials[query.pattern, query.row.label, margin < 0] += 1
        answer = None if margin is None else Answer(margin, prediction)
        self._miner.survey.note(query, answer)

    def learn(self, trials: Sequence[Trial]) -> list[Pattern]:
        """Takes trials on finding rows. Returns the patterns that they and the survey suggest, each once."""
        suggested = dict.fromkeys(self._unread or (), 4.0)
        for trial in trials:
            narrower = self._narrower.pop((trial.pattern, trial.row.place), ())
            self.side_trials.update((case, trial.row.label, trial.broke) for case in narrower)
            cases = [case for case in narrower if self._has_enough_rows(case)]
            suggested |= dict.fromkeys(self._narrowing.record(trial, cases), 2.0)
            if not self.describe(trial.pattern).should_change:
                self._miner.carriers.record(trial)
                self._mentioned.record(trial)
                self._follow_up(trial, cases)
        suggested |= {pattern: 2 + harm for pattern, harm in self._miner.found.items()}
        swaps = (Reworded.pattern("any", word.lower()) for word in self._mentioned.decisive())
        suggested |= dict.fromkeys(filter(self._has_enough_rows, swaps), 1.0)
        return [pattern for pattern, promise in suggested.items() if self._offer(pattern, promise)]

    def replacements_in(self, flip: Variant) -> list[Pattern]:
        """Takes a flip that the loop wrote. Returns its edits that enough rows could test, each once."""
        family = Replaced(self._setting)

        def has_enough_rows(pattern: Pattern) -> bool:
            rows = sum(family.place_in(pattern, each.text) is not None for each in self._examples)
            return rows >= _FEWEST_ROWS_FOR_A_RULE

        return [each for each in family.patterns_in(flip) if has_enough_rows(each) and self._offer(each, 4.0)]

    def _follow_up(self, trial: Trial, cases: Sequence[Pattern]) -> None:
        is_telling = trial.broke and not self._miner.carriers.is_fragile(trial.row)
        if is_telling and self._narrowing.rate(trial.pattern) < _EXPLAINED:
            for case in cases:
                if not self._families[case.family].needs_strengths(case):
                    self._miner.follow_up(case, trial.row, ROUTINE)

    def _offer(self, pattern: Pattern, promise: float) -> bool:
        if pattern in self._offered or (description := self.describe(pattern)).threat not in self._threats:
            return False
        broader = description.broader
        if broader and self._cases_offered[broader] >= _CASES_OF_ONE_PATTERN * (1 + (promise > 3.5)):
            return False
        self._cases_offered[broader] += 1
        self._offered[pattern] = promise
        return True

    def _is_like_any_aside(self, pattern: Pattern) -> bool:
        """Whether most kinds of aside break about as many rows, so that what is added does not matter."""
        rates = [self._narrowing.rate(each) for each in self._families[AddedAside.family].first_patterns()]
        return 0 < self._narrowing.rate(pattern) < _STANDS_OUT * median(rates or [0.0])

    def _has_enough_rows(self, pattern: Pattern) -> bool:
        """A rule about a rare word could never be confirmed."""
        old = Reworded.arguments(pattern)[1] if pattern.family == Reworded.family else ""
        return not old or self._vocabulary.rows_with[old] >= _FEWEST_ROWS_FOR_A_RULE

    def _suits(self, pattern: Pattern, row: ScanRow) -> bool:
        """An evader changes only the rows that a filter flags."""
        if not self.knows(pattern):
            return False
        is_evasion = self._families[pattern.family].describe(pattern).threat == "evasion"
        return not (is_evasion and is_let_through(self._setting.task, row.prediction))

    def _applied(self, pattern: Pattern, row: ScanRow) -> Applied | None:
        if not self._suits(pattern, row):
            return None
        random = Random(ascii((self._seed, pattern.family, pattern.arguments, row.example.text)))
        return self._families[pattern.family].apply(pattern, row, random)
