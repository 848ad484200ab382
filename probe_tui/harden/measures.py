"""Measures a model before and after hardening, and makes the sections of the report."""

import math
from collections.abc import Callable, Mapping, Sequence, Sized
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from probe_tui.catalogue.plans import Plan
from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.metrics_report import Column, Item, Section, Value
from probe_tui.core.results.weakness import Weakness
from probe_tui.engine.attack_run import AttackRun
from probe_tui.engine.headless import Headless
from probe_tui.evaluate.intervals import estimate, figure, ratio
from probe_tui.evaluate.outcomes import Numbers
from probe_tui.harden.destination import Losses, fingerprint_of
from probe_tui.harden.schedule import Schedule
from probe_tui.harden.training_data import TrainingData
from probe_tui.judge.edition import judge_edition
from probe_tui.models.slices import score_in_slices
from probe_tui.models.victim import Victim
from probe_tui.protocol.commands import Attack
from probe_tui.protocol.events import Planned
from probe_tui.reports.attack_summary import NOT_ATTACKED, WITHOUT_RESULT, has_valid_flip
from probe_tui.scan.remeasuring import label_of_rows
from probe_tui.session.batches import CONFIDENT
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder
from probe_tui.session.results import AttackResult
from probe_tui.session.session import Session
from probe_tui.util.errors import ProbeError
from probe_tui.util.files import writing_to
from probe_tui.util.jobs import ReportProgress, complete
from probe_tui.util.paths import cache_folder
from probe_tui.util.version import __version__

STRETCHES = 12


class Marks(NamedTuple):
    """For each row, whether the thing happened, and whether the row counts."""

    got: Numbers
    out_of: Numbers


Measures = dict[str, Marks]
Failures = dict[Weakness, dict[int, bool]]
"""For each held-out row that a weakness was tried on, by its place, whether it failed."""


def _marks(got: Sequence[bool], counts: Sequence[bool]) -> Marks:
    out_of = np.array(counts, dtype=float)
    return Marks(np.array(got, dtype=float) * out_of, out_of)


def score(victim: Victim, data: TrainingData, report: ReportProgress) -> Measures:
    def predict(rows: Sequence[Example]) -> list[Prediction]:
        texts = [row.fields for row in rows]
        return complete(score_in_slices(victim, texts, lambda share: report("Scoring", share)))

    def right(rows: Sequence[Example]) -> Marks:
        verdicts = list(map(victim.info.task.is_right, rows, predict(rows)))
        return _marks(list(map(bool, verdicts)), [verdict is not None for verdict in verdicts])

    novel = predict(data.held_out_novel)
    sure = [max(each.probabilities) >= CONFIDENT for each in novel]
    (trained, trained_rows), (held_out, held_out_rows) = data.apart(data.findings), data.apart(data.held_out)
    return {
        "clean accuracy": right(data.dev),
        "trained findings right": right(trained),
        "held-out findings right": right(held_out),
        "trained wrong rows right": right(trained_rows),
        "held-out wrong rows right": right(held_out_rows),
        "sure of held-out novel texts": _marks(sure, [not each.unanswered for each in novel]),
    }


def attack_measures(results: Sequence[AttackResult]) -> Measures:
    """A row that the model already gets wrong cannot flip, so it counts only in the last measure."""
    ended = [result.outcome not in WITHOUT_RESULT for result in results]
    right = [result.outcome not in (*WITHOUT_RESULT, "already_wrong") for result in results]
    attacked = [
        is_right and each.reason not in NOT_ATTACKED for is_right, each in zip(right, results, strict=True)
    ]
    valid = [result.outcome == "flipped" and has_valid_flip(result) for result in results]
    held = [is_right and not is_broken for is_right, is_broken in zip(right, valid, strict=True)]
    return {
        "fresh attack: flips": _marks([result.outcome == "flipped" for result in results], attacked),
        "fresh attack: valid flips": _marks(valid, attacked),
        "right, with no valid flip": _marks(held, ended),
    }


def title_of(weakness: Weakness) -> str:
    """With its rows' label, where its direction alone would not tell it from its mirror image."""
    if weakness.direction == "no change" and (label := label_of_rows(weakness)):
        return f"{weakness.name} (stays {label})"
    return weakness.full_name


def data_section(data: TrainingData, made: Mapping[Weakness, Sized], schedule: Schedule | None) -> Section:
    (trained, trained_rows), (held_out, held_out_rows) = data.apart(data.findings), data.apart(data.held_out)
    counts = {f"for: {title_of(weakness)}": len(rows) for weakness, rows in made.items()}
    counts |= {
        "findings trained on": len(trained),
        "their originals": len(data.originals),
        "findings held out": len(held_out),
        "wrong rows trained on": len(trained_rows),
        "wrong rows held out": len(held_out_rows),
        "novel texts trained on": len(data.novel),
        "novel texts held out": len(data.held_out_novel),
        "rows mixed in, over all epochs": schedule.mixed_in if schedule else 0,
        "copies with synonyms, over all epochs": schedule.reworded if schedule else 0,
        "rows held out for the weaknesses": len(data.unseen) if schedule else 0,
    }
    items = tuple(Item({"part": part, "texts": count}) for part, count in counts.items() if count)
    return Section("material", "Material", (Column("part"), Column("texts", "count")), items)


def loss_section(losses: Losses) -> Section:
    parts = list(dict.fromkeys(part for step in losses for part in step))
    size, items = math.ceil(len(losses) / STRETCHES), []
    for first in range(0, len(losses), size):
        stretch = losses[first : first + size]
        means = {part: fmean(step.get(part, 0) for step in stretch) for part in parts}
        figures = {name: figure(mean) for name, mean in {"loss": sum(means.values()), **means}.items()}
        items.append(Item({"first_step": first + 1, "last_step": first + len(stretch), **figures}))
    columns = (
        Column("first_step", "count", "from step"),
        Column("last_step", "count", "to"),
        *(Column(key, "number") for key in ("loss", *(parts if len(parts) > 1 else ()))),
    )
    return Section("loss", "Loss", columns, tuple(items), plotted="loss")


def measure_sections(before: Measures, after: Measures, rule: str, seed: int) -> tuple[Section, Section]:
    names = [name for name, marks in before.items() if len(marks.got)]
    levels = tuple(
        Item({"measure": name, "model": model, "rule": rule or None, **_level(measures[name], seed)})
        for name in names
        for model, measures in (("before", before), ("after", after))
    )
    changes = tuple(Item({"measure": name, **_change(before[name], after[name], seed)}) for name in names)
    counts = Column("count", "count"), Column("out_of", "count", "of")
    return (
        Section(
            "measure",
            "Before and after",
            (Column("measure"), Column("model"), *counts, Column("value", "share", "share")),
            levels,
            plotted="value",
        ),
        Section(
            "change",
            "Change",
            (Column("measure"), Column("value", "change", "points")),
            changes,
            "Both models are resampled on the same rows. An interval that holds zero may be chance.",
            plotted="value",
        ),
    )


def weakness_sections(before: Failures, after: Failures, seed: int) -> list[Section]:
    items = []
    for weakness, old in before.items():
        new = after.get(weakness, {})
        places = sorted({*old, *new})
        marks = [
            _marks([each.get(n, False) for n in places], [n in each for n in places]) for each in (old, new)
        ]
        values: dict[str, Value] = {"weakness": title_of(weakness), "id": weakness.id}
        for name, failed in (("before", old), ("after", new)):
            broke, tried = sum(failed.values()), len(failed)
            values |= {name: figure(broke / tried) if tried else None}
            values |= {f"broke_{name}": broke, f"tried_{name}": tried}
        items.append(Item(values | _change(marks[0], marks[1], seed)))
    columns = (
        Column("weakness"),
        Column("before", "share"),
        Column("tried_before", "count", "of"),
        Column("after", "share"),
        Column("tried_after", "count", "of"),
        Column("value", "change", "points"),
    )
    note = (
        "The share of rows that each weakness breaks. No near copy of them was trained on. "
        "An edit is tried on the rows that each model gets right."
    )
    section = Section(
        "weakness", "Weaknesses, on held-out rows", columns, tuple(items), note, plotted="value"
    )
    return [section] if items else []


def _level(marks: Marks, seed: int) -> dict[str, Value]:
    share = estimate(ratio(*marks), np.flatnonzero(marks.out_of), seed, is_share=True)
    return {"count": int(marks.got.sum()), "out_of": int(marks.out_of.sum()), **share}


def _change(before: Marks, after: Marks, seed: int) -> dict[str, Value]:
    old, new = ratio(*before), ratio(*after)
    return estimate(lambda places: new(places) - old(places), np.arange(len(before.got)), seed)


def cached_attack(
    engine: Headless, rows: Sequence[Example], plan: Plan, on_result: Callable[[AttackResult], None]
) -> tuple[list[AttackResult], Path]:
    """The judged results, and their session. It is kept in the cache, so the attack is done only once."""
    engine.check_attack([Attack("", rows[0], plan, judge=True)])  # loads the helpers, which shape the result
    helpers = sorted((role, model.revision) for role, model in engine.helpers.items())
    judge: tuple[str, ...] = judge_edition(), engine.resources.knowledge.digest
    if (models := engine.resources.models).judge_server:
        judge += (models.judge_server, models.judge, str(models.max_judge_requests))
    name = fingerprint_of(__version__, engine.model.key, helpers, judge, plan, rows)
    path, results = cache_folder() / "attacks" / f"{name}.yaml", []
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        recorder = Recorder(read_session(path))
    except ProbeError:  # it is not there, or is damaged
        recorder = Recorder(Session(plan.seed))
        recorder.record(Planned(plan=plan, rows=len(rows)))
    recorder.record_to(path)
    try:
        with closing(AttackRun(engine, rows, plan, recorder, judge=True).results()) as attack:
            for result in attack:
                results.append(result)
                on_result(result)
    finally:
        recorder.finish()
    return results, path
