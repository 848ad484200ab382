"""`Rewording`: has the loop reword the finding rows that no edit has broken.

Each flip is made for its own row, so together they are only a lead. A replacement that one of them holds goes
to the bandit like any other edit, and only the confirming rows can make a weakness of that.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random

from probe_tui.attacks.rewriting import is_sure, loop_questions
from probe_tui.core.align import align
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.weakness import REWORDED, Weakness
from probe_tui.core.variant import Variant
from probe_tui.generators.base import JudgeTexts, ScoreTexts
from probe_tui.protocol import events as e
from probe_tui.resources.resources import Resources
from probe_tui.scan.bandit import Bandit
from probe_tui.scan.edits.library import EditLibrary
from probe_tui.scan.measured import brevity, weakness_id
from probe_tui.scan.row_pool import RowPool
from probe_tui.scan.scan_row import ScanRow
from probe_tui.scan.scorer import Scorer
from probe_tui.util.jobs import Job
from probe_tui.util.numbers import counted

LEAD = weakness_id(REWORDED, "")


class Rewording:
    def __init__(
        self,
        resources: Resources,
        scorer: Scorer,
        pool: RowPool,
        library: EditLibrary,
        bandit: Bandit,
        seed: int,
        emit: Callable[[e.Event], None],
    ) -> None:
        self._resources, self._scorer, self._pool = resources.for_threat("natural"), scorer, pool
        self._library, self._bandit, self._seed, self._emit = library, bandit, seed, emit
        self._task, self._groups = resources.victim.info.task, set[int]()
        self.tried, self.broke = bandit.earlier.get(LEAD, (0, 0))

    @property
    def account(self) -> str:
        if not self.tried:
            return "The loop finished no row. It needs more time or queries, or a row that no edit breaks."
        rows = counted(self.tried, "row")
        caveat = " Each flip was written for its own row, so they confirm no weakness." * bool(self.broke)
        return f"The loop reworded {rows} that no edit had broken, and broke {self.broke:,}.{caveat}"

    def step(self) -> Job[bool]:
        """Rewords one row. Returns whether there was one."""
        if (row := self._next_row()) is None:
            return False
        self._groups.add(row.group)
        flip = yield from self._reword(row)
        self.tried, self.broke = self.tried + 1, self.broke + bool(flip)
        if self.broke:
            next_step = "Review these flips, and grow any that is real into more of its kind."
            name = "Rows that the loop reworded"
            lead = Weakness(LEAD, name, "edit", REWORDED, "lead", next_step=next_step, note=self.account)
            self._emit(e.WeaknessMeasured(weakness=lead))
        if flip:
            self._emit(flip)
            self._bandit.add(self._library.replacements_in(Variant(row.example, flip.edits)))
        return True

    def _next_row(self) -> ScanRow | None:
        """The first rows have met the most edits. A resumed scan passes over as many as it has reworded."""
        arms = (arm for arm in self._bandit.arms.values() if arm.about.threat == "natural")
        done = self._groups.union(*(arm.broken_groups for arm in arms if not arm.about.should_change))
        rows = [row for row in self._pool.finding.right[""] if row.group not in done]
        return next(iter(rows[self._bandit.earlier.get(LEAD, (0, 0))[0] :]), None)

    def _reword(self, row: ScanRow) -> Job[e.WeaknessStruck | None]:
        """Ends at the first valid flip."""
        resources = yield from self._resources.for_text(row.example)
        judge = yield from self._scorer.allowance.load(resources.open_judge())
        seed = Random(ascii((self._seed, row.example.fields))).getrandbits(30)
        with closing(loop_questions(row.example, row.prediction, resources, seed)) as questions:
            answer: list[float] | list[e.Validity] | None = None
            while True:
                try:
                    question = questions.send(answer)
                except StopIteration:
                    return None
                yield None
                answer = None
                if isinstance(question, ScoreTexts):
                    answer = [margin for *_, margin in (yield from self._score(row, question.texts))]
                elif isinstance(question, JudgeTexts):
                    answer = verdicts = list[e.Validity]()
                    for variant, after, margin in (yield from self._score(row, question.texts)):
                        yield None
                        verdicts.append(judge.assess_written(variant, "keep"))
                        if margin < 0 and is_sure(verdicts[-1]):
                            return self._struck(row, variant, after, verdicts[-1])

    def _score(self, row: ScanRow, texts: Sequence[str]) -> Job[list[tuple[Variant, Prediction, float]]]:
        variants, goal = (
            [align(row.example, text) for text in texts],
            self._task.goal(row.example, row.prediction),
        )
        predictions = yield from self._scorer.score([each.fields for each in variants])
        return [
            (each, after, goal.margin(each, after)) for each, after in zip(variants, predictions, strict=True)
        ]

    def _struck(
        self, row: ScanRow, flip: Variant, after: Prediction, verdict: e.Validity
    ) -> e.WeaknessStruck:
        return e.WeaknessStruck(
            weakness=LEAD,
            example=self._pool.examples[row.place],
            before=row.prediction,
            margin=row.margin,
            edits=flip.edits,
            after=after,
            validity=verdict,
            clarity=round(verdict.score + brevity(flip.text), 3),
        )
