"""Scores a file, and keeps a few numbers for each row."""

import math
import time
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from probe_tui.checks.marking import entities, gold_answers, mark, tags_given
from probe_tui.core.board import Case
from probe_tui.core.example import Example
from probe_tui.core.jobs import Job, ReportProgress
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.plurals import counted
from probe_tui.core.prediction import Prediction
from probe_tui.core.sheet import CASES_SHOWN, IDS_KEPT, Item, Value
from probe_tui.core.tasks import Task
from probe_tui.core.tasks.answers import Answers, answer_words
from probe_tui.core.tasks.gold import spelt_out
from probe_tui.core.tasks.regression import Regression
from probe_tui.core.tasks.tags import OUTSIDE, Tags
from probe_tui.evaluate.rows import Rows
from probe_tui.evaluate.spool import Spool
from probe_tui.models.memo import afresh
from probe_tui.models.sliced import score_in_slices
from probe_tui.models.victim import Fields, Victim
from probe_tui.session.watchdog import Watchdog

Numbers = NDArray[np.float64]
Places = NDArray[np.intp]
_COLUMNS = ("got", "out_of", "exact", "confidence", "gold", "said")
_WITH_CLASSES = ("classes", "choices", "multi-label")
_ROWS_WATCHED = 5000


@dataclass
class Outcomes:
    """Each array has a number for each row."""

    model: ModelInfo
    rows: Rows
    got: Numbers
    out_of: Numbers
    """As in a `Mark`."""
    exact: Numbers
    confidence: Numbers
    """NaN where the model gives none."""
    gold: Numbers
    said: Numbers
    """A place in `names`, a regression's first number, or else a checksum."""
    names: list[str]
    answers: Spool[str]
    found: Numbers
    """For each gold entity in turn, whether the model has it."""
    seconds: float
    warnings: list[str]

    @cached_property
    def shares(self) -> Numbers:
        return np.divide(self.got, self.out_of, out=np.ones(len(self.got)), where=self.out_of > 0)

    def case(self, place: int) -> Case:
        row = self.rows[place]
        return Case(row, self.answers[place], note=f"expected {self.model.task.gold(row)}")

    def worst(self, places: Places) -> list[int]:
        places = np.unique(places)
        return [int(place) for place in places[np.argsort(self.shares[places], kind="stable")[:IDS_KEPT]]]

    def item(self, values: dict[str, Value], places: Places, card: str = "") -> Item:
        """It stands for those rows, the worst first."""
        worst = self.worst(places)
        ids = tuple(self.rows[place].id for place in worst)
        return Item(values, ids, tuple(map(self.case, worst[:CASES_SHOWN])), card)


class _Timed:
    """Counts only the model's own time, since the app's engine does other work between batches."""

    def __init__(self, victim: Victim) -> None:
        self._victim, self.info, self.seconds = victim, victim.info, 0.0

    @property
    def batch_tokens(self) -> int:
        return self._victim.batch_tokens

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        began = time.perf_counter()
        with afresh():
            predictions = self._victim.score(texts)
        self.seconds += time.perf_counter() - began
        return predictions


def finds_entities(task: Task) -> bool:
    return isinstance(task, Tags) and OUTSIDE in task.labels


def score_rows(victim: Victim, rows: Rows, report: ReportProgress) -> Job[Outcomes]:
    model, task, timed, watchdog = victim.info, victim.info.task, _Timed(victim), Watchdog(victim.info)
    table, found, answers, cut = np.zeros((len(_COLUMNS), len(rows))), array("d"), Spool[str](), 0
    names = {name: place for place, name in enumerate(task.labels if model.kind == "classes" else ())}

    def code(answer: str) -> float:
        if model.kind in _WITH_CLASSES:
            return names.setdefault(answer, len(names))
        if isinstance(task, Regression):
            return float(answer.partition(",")[0])
        return zlib.crc32(ascii(answer).encode())

    def tell(share: float) -> None:
        report(
            f"Scoring {rows.name} with {model.short_name}", (len(answers) + share * len(chunk)) / len(rows)
        )

    if not model.is_costly:
        victim.score([rows[0].fields])  # a first call is slower, and says nothing of throughput
    for chunk in rows.chunks():
        predictions = yield from score_in_slices(timed, [row.fields for row in chunk], tell)
        said = list(map(task.answer, predictions))
        for place, (row, prediction, answer) in enumerate(
            zip(chunk, predictions, said, strict=True), len(answers)
        ):
            if place < _ROWS_WATCHED:
                watchdog.see(row, task.by_name(prediction))
            row, cut = spelt_out(task, row), cut + bool(prediction.cut)
            marked = mark(task, row, prediction)
            exact = _is_exact(row, prediction) if isinstance(task, Answers) else marked.share == 1
            table[:, place] = (
                *marked,
                exact,
                _confidence(model, prediction),
                code(task.gold(row) or ""),
                code(answer),
            )
            if isinstance(task, Tags) and finds_entities(task):
                given = entities(tags_given(task, row, prediction))
                found.extend(span in given for span in sorted(entities([tag.name for tag in row.tags])))
        answers.extend(said)
    warnings = list(watchdog.warnings())
    if cut:
        warnings.append(f"{model.short_name} reads only the start of {counted(cut, 'row')} of {rows.name}.")
    columns = dict(zip(_COLUMNS, table, strict=True))
    return Outcomes(
        model,
        rows,
        **columns,
        names=list(names),
        answers=answers,
        found=np.array(found),
        seconds=timed.seconds,
        warnings=warnings,
    )


def _is_exact(row: Example, prediction: Prediction) -> bool:
    golds = gold_answers(row) or [""]
    return answer_words(prediction.excerpts[prediction.top].text) in map(answer_words, golds)


def _confidence(model: ModelInfo, prediction: Prediction) -> float:
    has_one = model.kind in ("classes", "choices", "answers") and prediction.reply is None
    return (model.task.confidence(prediction) if has_one else None) or math.nan
