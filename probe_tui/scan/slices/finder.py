"""`SliceFinder`: proposes slices from the finding rows, and tests them on the confirming rows."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from probe_tui.catalogue.scan_config import ScanData
from probe_tui.core.results.weakness import Pattern
from probe_tui.core.tasks.flagging import flagged_classes
from probe_tui.evaluate.buckets import has_one_class
from probe_tui.resources.resources import Resources
from probe_tui.scan.scan_row import ScanRow
from probe_tui.scan.slices.base import Slice, SliceTest
from probe_tui.scan.slices.candidates import FEWEST_WRONG, Candidates
from probe_tui.scan.slices.meaning import Meanings, clusters
from probe_tui.scan.slices.membership import Mask, Membership
from probe_tui.scan.slices.naming import kinds_note, name_of, next_step_for, themes_of
from probe_tui.scan.slices.search import FEW_LABELS, Choice, SliceSearch
from probe_tui.scan.slices.second_opinion import SecondOpinion
from probe_tui.scan.slices.significance import (
    Codes,
    answers_beyond_noise,
    codes_of,
    design_effect,
    excess_p,
    paired_strata,
)
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import Job

_FEWEST_WRONG_FOR_CLUSTERS = 12
_MOSTLY = 2 / 3
_A_LEAN = 0.1
_MISSED = (Pattern("without", ("a swear word or insult",)),)
_FALSELY_FLAGGED = (Pattern("with", ("a quotation",)), Pattern("with", ("a negation",)))
_KINDS = ("a quotation", "reported speech", "a negation", "a question", "a contrast")


class SliceFinder:
    """With `by_meaning` it also looks for clusters of meaning, which needs the encoder."""

    def __init__(self, resources: Resources, data: ScanData, by_meaning: bool = True) -> None:
        self._task, self._by_meaning = resources.victim.info.task, by_meaning
        self._has_classes = has_one_class(self._task)
        data = replace(data, columns=self._task.columns_of(data.rows) | data.columns)
        self._membership = Membership(data, Meanings(resources))
        self._finding: list[ScanRow] = []
        self._opinion: SecondOpinion | None = None
        self.patterns_tried = 0
        self.notes: list[str] = []
        """What it could not look for."""

    def propose(self, finding: Sequence[ScanRow]) -> Job[list[Slice]]:
        """The slices that best explain the errors on these rows, the best first."""
        self._finding = rows = _marked(finding)
        self._opinion = None
        if not FEWEST_WRONG <= sum(not row.is_right for row in rows) < len(rows):
            return []
        candidates = Candidates(rows)
        yield from candidates.add_surface(self._membership)
        yield from candidates.add_terms(self._membership)
        candidates.add_columns(self._membership)
        if self._has_classes and not self._has_few_labels(rows):
            candidates.add_classes()
        yield from self._add_clusters(candidates, rows)
        self.patterns_tried = max(self.patterns_tried, len(candidates.patterns))
        slices, explained = yield from self._chosen(rows, candidates)
        if self._has_few_labels(rows):  # rows were compared within a label, so a weak label went unseen
            rest = list(_at(rows, ~explained))
            (classes := Candidates(rest)).add_classes()
            slices += (yield from self._chosen(rest, classes))[0]
            known = {(each.pattern, each.label) for each in slices}
            slices += [x for x in (yield from self._usual_faults(rows)) if (x.pattern, x.label) not in known]
        return slices

    def _usual_faults(self, rows: Sequence[ScanRow]) -> Job[list[Slice]]:
        """Those of filters. They were not picked from among many, so a lean is enough to earn a test."""
        flagged, found = flagged_classes(self._task), []
        for label in dict.fromkeys(row.label for row in rows if flagged):
            peers = [row for row in rows if row.label == label]
            wrong, groups = np.array([not x.is_right for x in peers]), codes_of([x.group for x in peers])
            for pattern in _MISSED if label in flagged else _FALSELY_FLAGGED:
                members = yield from self._membership.matching(pattern, [row.place for row in peers])
                if (p := excess_p(members, wrong, np.zeros_like(groups), groups)) < _A_LEAN:
                    name = name_of(self._task, pattern, label, "")
                    found.append(Slice(pattern, label, "", name, next_step_for(pattern), "", 1 - np.log(p)))
        return found

    def _chosen(self, rows: Sequence[ScanRow], candidates: Candidates) -> Job[tuple[list[Slice], Mask]]:
        """The best of the candidates, and which rows are in any of them."""
        slices, explained = list[Slice](), np.zeros(len(rows), dtype=bool)
        if candidates.patterns:
            for choice in (yield from SliceSearch(rows, candidates, self._has_classes).choices()):
                slices.append((yield from self._slice_of(choice, rows)))
                explained |= choice.members
        return slices, explained

    def members(self, slice_: Slice, places: Sequence[int]) -> Job[list[int]]:
        """The places that are worth scoring first. Labels play no part, or `test` would be biased."""
        if slice_.pattern.family == "class":
            return []
        found = yield from self._membership.matching(slice_.pattern, places)
        return [places[index] for index in np.flatnonzero(found).tolist()]

    def test(self, slice_: Slice, confirming: Sequence[ScanRow]) -> Job[SliceTest]:
        """Give it all the confirming rows that were scored, in the slice or not."""
        rows = _marked(confirming)
        matches = yield from self._membership.matching(slice_.pattern, [row.place for row in rows])
        has_label = np.array([slice_.has_label(row.label) for row in rows], dtype=bool)
        if not (inside := matches & has_label).any():
            return SliceTest((), (), 0.0, 1.0)
        is_class, groups = slice_.pattern.family == "class", codes_of([row.group for row in rows])
        wrong = np.array([not row.is_right for row in rows])
        broke = inside & wrong & [slice_.predicted in ("", row.answer) for row in rows]
        peers = np.ones_like(inside) if is_class else has_label
        pairs = None if is_class else paired_strata(_at(rows, peers), inside[peers])
        strata = self._strata(slice_, _at(rows, peers)) if pairs is None else pairs
        p = excess_p(inside[peers], np.where(inside, broke, wrong)[peers], strata, groups[peers])
        # Noise cannot give two answers to copies that differ only in the group that they name.
        if broke.any() and (pairs is None or slice_.pattern.family != "group"):
            p = max(p, self._chance_of_noise(slice_, rows, matches, broke))
        others = wrong[peers & ~inside]
        # Against a rate of a half, since rows that are all wrong still repeat each other.
        rate = (broke.sum() + 1) / (inside.sum() + 2)
        effect = design_effect((broke - rate)[inside], groups[inside])
        baseline = float(others.mean()) if len(others) else 0.0
        return SliceTest(_at(rows, inside), self._clearest_first(_at(rows, broke)), baseline, p, effect)

    def _has_few_labels(self, rows: Sequence[ScanRow]) -> bool:
        return self._has_classes and len({row.label for row in rows}) <= FEW_LABELS

    def _strata(self, slice_: Slice, rows: Sequence[ScanRow]) -> Codes:
        """Rows are compared within a label, unless labels are many. A column may be made from the label."""
        family = slice_.pattern.family
        by_label = self._has_classes and family != "class"
        by_label &= family in ("column", "range") or self._has_few_labels(rows)
        return codes_of([row.label * by_label for row in rows])

    def _chance_of_noise(self, slice_: Slice, rows: Sequence[ScanRow], matches: Mask, broke: Mask) -> float:
        """The p-value of the slice among the rows with the same answer."""
        if self._has_classes:
            sure = answers_beyond_noise([*self._finding, *rows])
            if np.mean([row.answer in sure for row in _at(rows, broke)]) > 0.5:
                return 0.0
        if slice_.pattern.family == "class":
            # Counts cannot tell two classes that the model confuses from two that the labellers did.
            matches = np.any([self._leans(rows, label) > 0 for label in slice_.pattern.arguments], axis=0)
        outcome = np.array([not row.is_right and slice_.has_label(row.label) for row in rows])
        strata = codes_of([row.answer * self._has_classes for row in rows])
        return excess_p(matches, outcome, strata, codes_of([row.group for row in rows]))

    def _leans(self, rows: Sequence[ScanRow], label: str = "") -> NDArray[np.float64]:
        if not (self._has_classes and self._finding):
            return np.zeros(len(rows))
        self._opinion = self._opinion or SecondOpinion(self._finding, self._membership.text)
        return self._opinion.leans(rows, label)

    def _clearest_first(self, rows: Sequence[ScanRow]) -> tuple[ScanRow, ...]:
        """First the usual wrong answer on texts that bear out their labels, and near copies last.

        The model's surest mistakes are no guide: they are often rows with a wrong label.
        """
        answers, copies, ranked = Counter(row.answer for row in rows), Counter[int](), []
        keys = [
            (2 * answers[x.answer] < len(rows), -n, x.margin)
            for x, n in zip(rows, self._leans(rows), strict=True)
        ]
        for row in (rows[index] for index in sorted(range(len(rows)), key=keys.__getitem__)):
            ranked.append((copies[row.group], row))
            copies[row.group] += 1
        return tuple(row for _, row in sorted(ranked, key=lambda pair: pair[0]))

    def _add_clusters(self, candidates: Candidates, rows: Sequence[ScanRow]) -> Job[None]:
        if (
            not self._by_meaning
            or len({r.group for r in rows if not r.is_right}) < _FEWEST_WRONG_FOR_CLUSTERS
        ):
            return
        texts = [self._membership.text(row.place).text for row in rows]
        try:
            vectors = yield from self._membership.meanings.vectors(texts)
        except ProbeError as error:
            self._by_meaning = False
            self.notes.append(f"Rows were not grouped by meaning. {error}")
            return
        for pattern, members in clusters(rows, texts, vectors, self._has_few_labels(rows)):
            candidates.add(pattern, members)

    def _slice_of(self, choice: Choice, rows: Sequence[ScanRow]) -> Job[Slice]:
        pattern, label, predicted, themes = choice.pattern, choice.label, "", []
        if pattern.family == "class" and len(pattern.arguments) == 1:
            label = pattern.arguments[0]
            answers = Counter(row.answer for row in _at(rows, choice.members) if not row.is_right)
            predicted = next((each for each, n in answers.items() if n >= _MOSTLY * answers.total()), "")
        elif pattern.family == "meaning":
            cases = ({row.group: row for row in each}.values() for each in (_at(rows, choice.members), rows))
            themes = themes_of(*([self._membership.text(row.place).words for row in each] for each in cases))
        name = name_of(self._task, pattern, label, predicted, themes)
        note = kinds_note((yield from self._kinds_within(choice, rows)))
        return Slice(pattern, label, predicted, name, next_step_for(pattern), note, choice.score)

    def _kinds_within(self, choice: Choice, rows: Sequence[ScanRow]) -> Job[list[str]]:
        """The kinds of sentence that are common among a slice's mistakes, and rarer elsewhere."""
        mistakes = choice.members & [not row.is_right for row in rows]
        shares = {}
        for name in _KINDS:
            has = yield from self._membership.matching(Pattern("with", (name,)), [r.place for r in rows])
            cases = len({row.group for row in _at(rows, has & mistakes)})
            if cases > FEWEST_WRONG and has[mistakes].mean() > max(0.2, 2 * has[~mistakes].mean()):
                shares[name] = has[mistakes].mean()
        return [name for name in sorted(shares, key=lambda name: -shares[name]) if shares[name] < 1]


def _marked(rows: Sequence[ScanRow]) -> list[ScanRow]:
    """Those that are right or wrong."""
    return [row for row in rows if row.is_labelled and not row.prediction.unanswered]


def _at(rows: Sequence[ScanRow], mask: Mask) -> tuple[ScanRow, ...]:
    return tuple(rows[index] for index in np.flatnonzero(mask).tolist())
