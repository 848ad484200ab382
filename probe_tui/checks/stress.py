"""Scores rows before and after each transformation, by slice, and in contrast sets (Gui et al. 2021)."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.attacks.toolbox import Toolbox
from probe_tui.checks.filters import passing
from probe_tui.checks.marking import Mark, change_interval, mark, measure_of, total
from probe_tui.checks.slices import slices_of
from probe_tui.checks.transforming import make_kit, open_transformation
from probe_tui.core.battery import Battery, Material, chains_for
from probe_tui.core.board import CASES_KEPT, Case, Line, Transformed
from probe_tui.core.commands import Progress
from probe_tui.core.errors import Cancelled, ProbeError, describe
from probe_tui.core.events import Stressed, StressStarted
from probe_tui.core.example import Example
from probe_tui.core.jobs import Job
from probe_tui.core.plurals import counted
from probe_tui.core.prediction import Prediction
from probe_tui.core.roles import subject_of
from probe_tui.core.tasks.gold import spelt_out
from probe_tui.core.transformations import TRANSFORMATIONS
from probe_tui.models.sliced import score_in_slices
from probe_tui.perturb.transformations.base import Kit

ARTS = ("rev-tgt", "rev-non", "add-diff")
_ROWS_FOR_THE_LANGUAGE = 25


class Marked(NamedTuple):
    example: Example
    answer: str
    mark: Mark


class StressRun:
    def __init__(
        self,
        toolbox: Toolbox,
        battery: Battery,
        material: Material,
        emit: Callable[[StressStarted | Stressed | Progress], None],
    ) -> None:
        self._toolbox, self._battery, self._emit = toolbox, battery, emit
        self._task = toolbox.victim.info.task
        self._material = replace(material, rows=tuple(map(self._task.fit, material.rows)))
        self._originals: list[Marked] = []
        self._variants: dict[str, dict[int, Marked]] = {}
        """By transformation and row, for those that leave a right answer."""

    def job(self) -> Job[None]:
        try:
            yield from self._run()
        finally:
            self._emit(Progress("stress", None))

    @property
    def transformed(self) -> list[Transformed]:
        return [
            Transformed(
                name, self._originals[n].example, each.example, not self._is_labelled(self._material.rows[n])
            )
            for name, variants in self._variants.items()
            for n, each in variants.items()
        ]

    def _is_labelled(self, row: Example) -> bool:
        return row.has_gold and self._task.label_problem(row) is None

    def _run(self) -> Job[None]:
        battery, rows = self._battery, self._material.rows
        subject = battery.subject or subject_of(self._toolbox.victim.info, rows[0])
        chains = chains_for(battery, subject, (yield from self._language()))
        slices = yield from slices_of(self._toolbox, battery, self._material)
        labelled, measure = sum(map(self._is_labelled, rows)), measure_of(self._task)
        self._emit(
            StressStarted(
                battery=battery, subject=subject, measure=measure, rows=len(rows), labelled=labelled
            )
        )
        self._originals = yield from self._marked(rows, "Scoring the originals", spell_out=True)
        kit = yield from make_kit(self._toolbox, subject, [each.example for each in self._originals])
        for number, chain in enumerate(chains, 1):
            doing = f"{'+'.join(chain)} ({number} of {len(chains)})"
            self._emit(Stressed(line=(yield from self._transform(kit, chain, doing))))
        if arts := [self._variants[name] for name in ARTS if name in self._variants]:
            sets = [[each, *(own[n] for own in arts if n in own)] for n, each in enumerate(self._originals)]
            self._emit(Stressed(line=self._contrast("aspect robustness", sets)))
        for name, given in self._material.sets.items():
            self._emit(Stressed(line=(yield from self._given_sets(name, given))))
        lines = []
        for name, places in slices.items():
            yield None
            lines.append(self._slice(name, places))
        for line in lines:  # last and together, since a board that has a slice is taken as finished
            self._emit(Stressed(line=line))

    def _language(self) -> Job[str]:
        names = Counter[str]()
        for row in self._material.rows[:_ROWS_FOR_THE_LANGUAGE]:
            names[(yield from self._toolbox.for_text(row.text)).language.name] += 1
        return names.most_common(1)[0][0]

    def _marked(self, examples: Sequence[Example], doing: str, spell_out: bool = False) -> Job[list[Marked]]:
        def marked(example: Example, prediction: Prediction) -> Marked:
            example = spelt_out(self._task, example, prediction) if spell_out else example
            return Marked(example, self._task.answer(prediction), mark(self._task, example, prediction))

        def report(share: float) -> None:
            self._emit(Progress("stress", doing, share))

        predictions = yield from score_in_slices(
            self._toolbox.victim, [each.fields for each in examples], report
        )
        return list(map(marked, examples, predictions))

    def _transform(self, kit: Kit, chain: tuple[str, ...], doing: str) -> Job[Line]:
        self._emit(Progress("stress", doing))
        name, entries, changed = "+".join(chain), [TRANSFORMATIONS[each] for each in chain], {}
        apply = yield from open_transformation(self._toolbox, kit, chain, self._battery.seed)
        problems: list[str] = []
        for place, original in enumerate(kit.peers):
            yield None
            try:
                example = apply(original)
            except Cancelled:
                raise
            except ProbeError as error:  # every other row would meet it too
                return Line("transformation", name, note=str(error))
            except Exception as error:  # one odd row must not end the run
                problems.append(f"row {original.id}: {describe(error)}")
                continue
            if example is not None and example.fields != original.fields:
                changed[place] = example
        pairs, places = [(kit.peers[n], example) for n, example in changed.items()], list(changed)
        kept = [places[n] for n in (yield from passing(self._toolbox, self._battery, pairs))]
        after = yield from self._marked([changed[n] for n in kept], doing)
        before = [self._originals[n] for n in kept]
        effects = {entry.effect_on(kit.subject) for entry in entries}
        effect = next(each for each in ("probes", "sets", "keeps") if each in effects)
        group = entries[0].group if len({entry.group for entry in entries}) == 1 else ""
        line = Line("transformation", name, group, effect, filtered=len(changed) - len(kept))
        if problems:
            line = replace(line, note=f"{counted(len(problems), 'error')}, the first in {problems[0]}")
        both = list(zip(before, after, strict=True))
        if kept and all(self._task.gold(old.example) == self._task.gold(new.example) for old, new in both):
            line = replace(line, same=round(fmean(old.answer == new.answer for old, new in both), 4))
        if effect == "probes":
            cases = [_case(old, new, "the answer stays") for old, new in both if old.answer == new.answer]
        else:
            self._variants[name] = dict(zip(kept, after, strict=True))
            cases = self._failures(both)
        return _scored(line, [each.mark for each in before], [each.mark for each in after], cases)

    def _slice(self, name: str, places: list[int]) -> Line:
        """A row weighs the same, however many variants it has."""
        own = {n: [each[n] for each in self._variants.values() if n in each] for n in places}
        if any(self._variants.values()):
            own = {n: variants for n, variants in own.items() if variants}
        marks = [[each.mark for each in variants or [self._originals[n]]] for n, variants in own.items()]
        after = [Mark(*map(fmean, zip(*row, strict=True))) for row in marks]
        worst = [
            (self._originals[n], min(each, key=lambda v: v.mark.share)) for n, each in own.items() if each
        ]
        return _scored(
            Line("slice", name), [self._originals[n].mark for n in own], after, self._failures(worst)
        )

    def _given_sets(self, name: str, given: Sequence[Sequence[Example]]) -> Job[Line]:
        given = [[self._task.fit(example) for example in members] for members in given]
        usable = [members for members in given if all(map(self._is_labelled, members))]
        marked = iter(
            (yield from self._marked([e for members in usable for e in members], name, spell_out=True))
        )
        line = self._contrast(name, [[next(marked) for _ in members] for members in usable])
        left_out = (
            f"; {len(given) - len(usable):,} sets lack a usable label" if len(usable) < len(given) else ""
        )
        return replace(line, note=(line.note + left_out).removeprefix("; "))

    def _contrast(self, name: str, sets: list[list[Marked]]) -> Line:
        """Before, the share of originals that are wholly right; after, of sets (Gardner et al. 2020)."""
        sets = [members for members in sets if len(members) > 1]
        right = [[each.mark.share == 1 for each in members] for members in sets]
        others = [is_right for own in right for is_right in own[1:]]
        line = Line(
            "contrast",
            name,
            note=f"{fmean(others):.1%} of the variants are right" if others else "no set has two rows",
        )
        cases = self._failures([(first, each) for first, *rest in sets for each in rest])
        return _scored(line, [Mark(own[0]) for own in right], [Mark(all(own)) for own in right], cases)

    def _failures(self, pairs: Sequence[tuple[Marked, Marked]]) -> list[Case]:
        """The worst first, and among those the shortest, which are the easiest to read."""
        worse = [(old, new) for old, new in pairs if new.mark.share < old.mark.share]
        worse.sort(key=lambda pair: (pair[1].mark.share - pair[0].mark.share, len(pair[1].example.text)))
        return [
            _case(old, new, f"expected {self._task.gold(new.example)}") for old, new in worse[:CASES_KEPT]
        ]


def _case(old: Marked, new: Marked, note: str) -> Case:
    return Case(old.example, old.answer, new.example, new.answer, note)


def _scored(line: Line, before: list[Mark], after: list[Mark], cases: list[Case]) -> Line:
    if not before:
        return line
    return replace(
        line,
        rows=len(before),
        before=round(total(before), 4),
        after=round(total(after), 4),
        interval=change_interval(before, after),
        failures=tuple(cases[:CASES_KEPT]),
    )
