"""Scores rows before and after each transformation, by slice, and in contrast sets (Gui et al. 2021)."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from statistics import fmean, mode
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.catalogue.stress_config import StressConfig, StressData, chains_for
from probe_tui.catalogue.transformations import TRANSFORMATIONS
from probe_tui.checks.filters import passing
from probe_tui.checks.slices import slices_of
from probe_tui.checks.transforming import make_context, open_transformation
from probe_tui.checks.window import is_change_read
from probe_tui.core.evader import is_let_through, is_prompted
from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.cases import CASES_KEPT, Case, StressLine, Transformed, chance_moved
from probe_tui.core.row_sample import sample_rows
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.core.tasks.flagging import flagged_classes
from probe_tui.core.tasks.values import RowScore
from probe_tui.models.slices import score_in_slices
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.protocol.commands import Progress
from probe_tui.protocol.events import Stressed, StressStarted
from probe_tui.resources.resources import Resources
from probe_tui.util.errors import Cancelled, ProbeError, describe
from probe_tui.util.jobs import Job
from probe_tui.util.numbers import Z_95, counted

ARTS = ("rev-tgt", "rev-non", "add-diff")
_ROWS_FOR_THE_LANGUAGE = 25


class ScoredText(NamedTuple):
    """A text that got an answer."""

    example: Example
    prediction: Prediction
    mark: RowScore


class StressRun:
    """One stress test. Its job emits a line for each transformation, contrast set and slice."""

    def __init__(
        self,
        resources: Resources,
        config: StressConfig,
        data: StressData,
        emit: Callable[[StressStarted | Stressed | Progress], None],
    ) -> None:
        # The session holds these rows and no others, so `verify` can give its judge the same.
        resources = resources.knowing(knowledge_of(resources.knowledge.description, data.rows))
        self._resources, self._config, self._emit = resources, config, emit
        self._task = resources.victim.info.task
        self._data = replace(data, rows=tuple(map(self._task.fit, data.rows)))
        self._originals: dict[int, ScoredText] = {}
        """By row, for those that got an answer."""
        self._variants: dict[str, dict[int, ScoredText]] = {}
        """By transformation and row, for those that leave a right answer and were read and answered."""
        self.transformed: list[Transformed] = []

    def job(self) -> Job[None]:
        try:
            yield from self._run()
        finally:
            self._emit(Progress("stress", None))

    def _is_labelled(self, row: Example) -> bool:
        return row.has_gold and self._task.label_problem(row) is None

    def _run(self) -> Job[None]:
        config, rows = self._config, self._data.rows
        subject = config.subject or self._task.subject(rows[0])
        language = yield from self._language()
        chains = chains_for(config, subject, language, is_prompted(self._resources.victim.info))
        slices = yield from slices_of(self._resources, config, self._data)
        self._emit(
            StressStarted(
                config=config,
                subject=subject,
                measure=self._task.measure.name,
                rows=len(rows),
                labelled=sum(map(self._is_labelled, rows)),
                data=self._data,
            )
        )
        predictions = yield from self._score(rows, "Scoring the originals")
        if all(prediction.unanswered for prediction in predictions):
            raise ProbeError(f"No row got an answer. {predictions[0].unanswered}", "")
        self._originals = self._marked(dict(enumerate(rows)), predictions, spell_out=True)
        context = yield from make_context(
            self._resources, subject, [each.example for each in self._originals.values()]
        )
        for number, chain in enumerate(chains, 1):
            doing = f"{'+'.join(chain)} ({number} of {len(chains)})"
            self._emit(Stressed(line=(yield from self._transform(context, chain, doing))))
        if arts := [self._variants[name] for name in ARTS if name in self._variants]:
            sets = [[each, *(own[n] for own in arts if n in own)] for n, each in self._originals.items()]
            self._emit(Stressed(line=self._contrast("aspect robustness", sets)))
        for name, given in self._data.sets.items():
            self._emit(Stressed(line=(yield from self._given_sets(name, given))))
        lines = []
        for name, places in slices.items():
            yield None
            lines.append(self._slice(name, places))
        for line in lines:  # last and together, since results that have a slice are taken as finished
            self._emit(Stressed(line=line))

    def _language(self) -> Job[str]:
        """The commonest language in a sample of the rows."""
        names = []
        for row in sample_rows(self._data.rows, _ROWS_FOR_THE_LANGUAGE, self._config.seed):
            names.append((yield from self._resources.for_text(row)).language.name)
        return mode(names)

    def _score(self, examples: Iterable[Example], doing: str) -> Job[list[Prediction]]:
        def report(share: float) -> None:
            self._emit(Progress("stress", doing, share))

        return (
            yield from score_in_slices(self._resources.victim, [each.fields for each in examples], report)
        )

    def _marked(
        self, examples: dict[int, Example], predictions: Sequence[Prediction], spell_out: bool = False
    ) -> dict[int, ScoredText]:
        """Marks the examples that got an answer."""
        marked = {}
        for (place, given), prediction in zip(examples.items(), predictions, strict=True):
            if not prediction.unanswered:
                example = self._task.spelt_out(self._task.resolved(given, prediction)) if spell_out else given
                marked[place] = ScoredText(example, prediction, self._task.mark(example, prediction))
        return marked

    def _to_change(self) -> dict[int, ScoredText]:
        """An evader changes only the rows that a filter rightly flags."""
        if self._config.threat != "evasion" or not flagged_classes(self._task):
            return self._originals
        return {
            place: each
            for place, each in self._originals.items()
            if each.mark.share == 1 and not is_let_through(self._task, each.prediction)
        }

    def _transform(self, context: TransformContext, chain: tuple[str, ...], doing: str) -> Job[StressLine]:
        self._emit(Progress("stress", doing))
        name, entries, changed = "+".join(chain), [TRANSFORMATIONS[each] for each in chain], {}
        apply = yield from open_transformation(self._resources, context, chain, self._config.seed)
        problems: list[str] = []
        for place, (original, _, _) in self._to_change().items():
            yield None
            try:
                example = apply(original)
            except Cancelled:
                raise
            except ProbeError as error:  # every other row would meet it too
                return StressLine("transformation", name, note=str(error))
            except Exception as error:  # one odd row must not end the run
                problems.append(f"row {original.id}: {describe(error)}")
                continue
            if example is not None and example.fields != original.fields:
                changed[place] = example
        pairs, places = (
            [(self._originals[n].example, example) for n, example in changed.items()],
            list(changed),
        )
        kept = {places[n]: pairs[n][1] for n in (yield from passing(self._resources, self._config, pairs))}
        effects = {entry.effect_on(context.subject) for entry in entries}
        effect = next(each for each in ("probes", "sets", "keeps") if each in effects)
        group = entries[0].group if len({entry.group for entry in entries}) == 1 else ""
        line = StressLine("transformation", name, group, effect, filtered=len(changed) - len(kept))
        if problems:
            line = replace(line, note=f"{counted(len(problems), 'error')}, the first in {problems[0]}")
        return self._measured(line, kept, (yield from self._score(kept.values(), doing)))

    def _measured(
        self, line: StressLine, variants: dict[int, Example], predictions: Sequence[Prediction]
    ) -> StressLine:
        task, answered = self._task, self._marked(variants, predictions)
        read = {n: each for n, each in answered.items() if _is_read(self._originals[n], each)}
        line = replace(line, unanswered=len(variants) - len(answered), unread=len(answered) - len(read))
        both = [(self._originals[n], each) for n, each in read.items()]
        steady = [(old, new) for old, new in both if task.same_answer(old.prediction, new.prediction)]
        if both and all(task.gold(old.example) == task.gold(new.example) for old, new in both):
            line = replace(line, same=round(len(steady) / len(both), 4))
        if line.effect == "probes":
            cases = [self._case(old, new, "the answer stays") for old, new in steady[:CASES_KEPT]]
        else:
            self._variants[line.name], cases = read, self._failures(both)
            self.transformed += [self._for_export(line.name, n, each) for n, each in variants.items()]
        return _scored(line, [old.mark for old, _ in both], [new.mark for _, new in both], cases)

    def _for_export(self, name: str, place: int, variant: Example) -> Transformed:
        row = self._data.rows[place]
        if self._task.ignores_labels and row.has_gold:  # its gold is about the reply, and is not the row's
            variant = replace(variant, label=row.label)
        return Transformed(name, row, variant, not self._is_labelled(row))

    def _slice(self, name: str, places: list[int]) -> StressLine:
        """A row weighs the same, however many variants it has."""
        answered = [n for n in places if n in self._originals]
        own = {n: [each[n] for each in self._variants.values() if n in each] for n in answered}
        if any(self._variants.values()):
            own = {n: variants for n, variants in own.items() if variants}
        marks = [[each.mark for each in variants or [self._originals[n]]] for n, variants in own.items()]
        after = [RowScore(*map(fmean, zip(*row, strict=True))) for row in marks]
        worst = [
            (self._originals[n], min(each, key=lambda v: v.mark.share)) for n, each in own.items() if each
        ]
        line = StressLine("slice", name, unanswered=len(places) - len(answered))
        return _scored(line, [self._originals[n].mark for n in own], after, self._failures(worst))

    def _given_sets(self, name: str, given: Sequence[Sequence[Example]]) -> Job[StressLine]:
        """A set counts only if all of it got an answer."""
        given = [[self._task.fit(example) for example in members] for members in given]
        usable = [members for members in given if members and all(map(self._is_labelled, members))]
        predictions = iter((yield from self._score((each for members in usable for each in members), name)))
        sets, unanswered, unread = [], 0, 0
        for members in usable:
            marked = self._marked(dict(enumerate(members)), list(islice(predictions, len(members))), True)
            unanswered += len(members) - len(marked)
            if len(marked) == len(members):
                sets.append([each for each in marked.values() if _is_read(marked[0], each)])
                unread += len(members) - len(sets[-1])
        line, bare = self._contrast(name, sets), len(given) - len(usable)
        note = f"{line.note}; {bare:,} sets lack a usable label" if bare else line.note
        return replace(line, note=note, unanswered=unanswered, unread=unread)

    def _contrast(self, name: str, sets: list[list[ScoredText]]) -> StressLine:
        """Before, the share of originals that are wholly right; after, of sets (Gardner et al. 2020)."""
        sets = [members for members in sets if len(members) > 1]
        right = [[each.mark.share == 1 for each in members] for members in sets]
        others = [is_right for own in right for is_right in own[1:]]
        line = StressLine(
            "contrast",
            name,
            note=f"{fmean(others):.1%} of the variants are right" if others else "no set has two rows",
        )
        cases = self._failures([(first, each) for first, *rest in sets for each in rest])
        return _scored(
            line, [RowScore(own[0]) for own in right], [RowScore(all(own)) for own in right], cases
        )

    def _failures(self, pairs: Sequence[tuple[ScoredText, ScoredText]]) -> list[Case]:
        """The worst first, and among those the shortest, which are the easiest to read."""
        worse = [(old, new) for old, new in pairs if new.mark.share < old.mark.share]
        worse.sort(key=lambda pair: (pair[1].mark.share - pair[0].mark.share, len(pair[1].example.text)))
        return [
            self._case(old, new, f"expected {self._task.mistake(new.example, new.prediction)[0]}")
            for old, new in worse[:CASES_KEPT]
        ]

    def _case(self, old: ScoredText, new: ScoredText, note: str) -> Case:
        task = self._task
        if (watched := task.watched) is not None:
            was, now = (task.probabilities(each.prediction)[watched] for each in (old, new))
            note += f"; {chance_moved(watched, was, now)}"
        before, after = (task.counted_answer(each.prediction) for each in (old, new))
        return Case(old.example, before, new.example, after, note)


def _is_read(old: ScoredText, new: ScoredText) -> bool:
    return is_change_read(old.example, old.prediction, new.example, new.prediction)


def _scored(line: StressLine, before: list[RowScore], after: list[RowScore], cases: list[Case]) -> StressLine:
    if not before:
        return line
    return replace(
        line,
        rows=len(before),
        before=round(_total(before), 4),
        after=round(_total(after), 4),
        interval=change_interval(before, after),
        failures=tuple(cases[:CASES_KEPT]),
    )


def _total(marks: Sequence[RowScore]) -> float:
    return RowScore(sum(each.got for each in marks), sum(each.out_of for each in marks)).share


def change_interval(before: Sequence[RowScore], after: Sequence[RowScore]) -> tuple[float, float]:
    """The paired 95% interval. Two made-up rows keep it wide on few rows (Agresti and Min 2005)."""

    def pulls(marks: Sequence[RowScore]) -> list[float]:
        score, size = _total(marks), sum(each.out_of for each in marks) / len(marks) or 1.0
        return [(each.got - score * each.out_of) / size for each in marks]

    spread = sum((new - old) ** 2 for old, new in zip(pulls(before), pulls(after), strict=True))
    rows, change = len(before) + 2, _total(after) - _total(before)
    centre, reach = change * len(before) / rows, Z_95 * math.sqrt(spread + 1 + 2 * change**2) / rows
    return round(max(-1.0, centre - reach), 4), round(min(1.0, centre + reach), 4)
