"""Evaluates one model on one or more files. The first file is taken as in-domain."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from probe_tui.core.results.metrics_report import (
    Column,
    Item,
    MetricsReport,
    Section,
    Style,
    Value,
    number,
    with_rule,
)
from probe_tui.core.slice_column import SliceColumn
from probe_tui.core.tasks import Task
from probe_tui.evaluate import buckets
from probe_tui.evaluate.breakdown import breakdown
from probe_tui.evaluate.buckets import TrainingCounts, count_training, has_one_class
from probe_tui.evaluate.costs import cost_section
from probe_tui.evaluate.gaps import gap_sections
from probe_tui.evaluate.intervals import FEWEST_ROWS, estimate, figure
from probe_tui.evaluate.library_metrics import LibraryMetric
from probe_tui.evaluate.metrics import Metric, main_metric, metrics_of
from probe_tui.evaluate.operating_point import error_sections
from probe_tui.evaluate.outcomes import (
    Outcomes,
    check_answered,
    unanswered_ids,
    unanswered_note,
    unanswered_sections,
)
from probe_tui.evaluate.own_metrics import OwnMetric
from probe_tui.evaluate.rows import FileSlices, ListedRows, usable_rows
from probe_tui.evaluate.scoring import score_rows
from probe_tui.evaluate.slices import slice_sections
from probe_tui.models.victim import Victim
from probe_tui.util.jobs import Job, ReportProgress
from probe_tui.util.numbers import counted

WITHOUT_TRAINING = " With --train, there are buckets by unseen words, frequency and label consistency too."


def evaluate(
    victim: Victim,
    files: Mapping[str, ListedRows],
    train: ListedRows | None,
    own: Sequence[OwnMetric | LibraryMetric],
    seed: int,
    report: ReportProgress,
    slices: FileSlices | None = None,
) -> Job[MetricsReport]:
    task, usable, asked = victim.info.task, [], []
    for name, source in files.items():
        usable.append((yield from usable_rows(name, source, [task])))
    trained = None if train is None else (yield from count_training(task, train))
    for rows in usable:
        asked.append((yield from score_rows(victim, rows, report)))
    check_answered(asked)
    scored = [outcomes for outcomes in asked if len(outcomes.rows)]
    report("Resampling", None)
    sections = [
        (yield from _metrics(scored, own, seed)),
        *unanswered_sections("file", {outcomes.asked.name: outcomes for outcomes in asked}),
    ]
    suffixes = [f" {place}" * (len(scored) > 1) for place in range(1, len(scored) + 1)]
    with_columns = [
        (each, {**_task_columns(task, files[each.rows.name]), **(slices or {}).get(each.rows.name, {})})
        for each in scored
    ]
    sections += yield from gap_sections(with_columns, seed)
    for (outcomes, columns), suffix in zip(with_columns, suffixes, strict=True):
        sliced = yield from slice_sections(outcomes, columns, seed, suffix)
        sections += _of_file(outcomes, suffix, [*error_sections(outcomes, suffix), *sliced])
    sections.append((yield from _buckets(scored, trained, seed)))
    for outcomes, suffix in zip(scored, suffixes, strict=True):
        yield None
        sections += _of_file(outcomes, suffix, breakdown(outcomes, seed, suffix))
    notes = [note for outcomes in asked for note in _notes(outcomes)] + training_notes(victim, trained)
    about = ", ".join(f"{each.rows.name} ({rows_used(each)})" for each in asked)
    return MetricsReport(
        "evaluate",
        f"{with_rule(victim.info.short_name, victim.info)} on {about}",
        (*sections, cost_section(victim, asked)),
        tuple(notes),
        models=(victim.info,),
        unanswered=unanswered_ids(asked),
    )


def _task_columns(task: Task, source: ListedRows) -> dict[str, SliceColumn]:
    derived = task.columns_of(map(source.__getitem__, range(len(source))))
    return {name: SliceColumn.of(cells) for name, cells in derived.items()}


def _of_file(outcomes: Outcomes, suffix: str, sections: Iterable[Section]) -> list[Section]:
    """Of several files, each note says which one it is about."""
    return [replace(each, note=f"{outcomes.rows.name}. " * bool(suffix) + each.note) for each in sections]


def rows_used(outcomes: Outcomes) -> str:
    used, asked = len(outcomes.rows), counted(len(outcomes.asked), "row")
    return asked if used == len(outcomes.asked) else f"{used:,} of {asked}"


def training_notes(victim: Victim, trained: TrainingCounts | None) -> list[str]:
    takes_labels = has_one_class(victim.info.task) or victim.info.task.scores_each_word
    if trained is None or trained.labelled or not takes_labels:
        return []
    return ["The training data has no label that the model has, so it gives no label consistency."]


def _notes(outcomes: Outcomes) -> list[str]:
    rows, notes = outcomes.rows, [outcomes.rows.left_out, unanswered_note(outcomes), *outcomes.warnings]
    if 0 < len(rows) < FEWEST_ROWS:
        notes.append(f"{rows.name} has too few rows for intervals, which need {FEWEST_ROWS}.")
    if outcomes.coding.is_one_class and len(np.unique(outcomes.gold)) == 1:
        notes.append(
            f"The rows used from {rows.name} are all of one class, so there is no macro F1, "
            "and accuracy is that class's recall."
        )
    return list(filter(None, notes))


def _metrics(scored: Sequence[Outcomes], own: Sequence[OwnMetric | LibraryMetric], seed: int) -> Job[Section]:
    lines: dict[str, list[Item]] = {}
    for outcomes in scored:
        for metric in (*metrics_of(outcomes), *(metric for each in own for metric in each.on(outcomes))):
            yield None
            others = lines.setdefault(metric.name, [])
            others.append(_metric(outcomes, metric, seed, others[0] if others else None))
    items = tuple(item for each in lines.values() for item in each)
    has_numbers = own or any(metric.form != "share" for metric in scored[0].model.task.metrics)
    style: Style = "number" if has_numbers else "share"
    name, value = Column("name", title="metric"), Column("value", style)
    watched = scored[0].coding.watched_name
    note = f"Precision, recall and F1 are of {watched}." if watched else ""
    if len(scored) == 1:
        return Section("metric", "Metrics", (name, value), items, note, "value")
    columns = (name, Column("file"), Column("change", "change" if style == "share" else "number"), value)
    note = f"{scored[0].rows.name} is taken as in-domain, and each change is from it. {note}".rstrip()
    return Section("metric", "Metrics", columns, items, note, "value")


def _metric(outcomes: Outcomes, metric: Metric, seed: int, first: Item | None) -> Item:
    places = metric.places(len(outcomes.rows))
    found = Item(estimate(metric.statistic, places, seed, metric.is_share, metric.resamples))
    old, new = first and number(first, "value"), number(found, "value")
    values: dict[str, Value] = {
        "name": metric.name,
        "file": outcomes.rows.name,
        "rows": len(outcomes.rows),
        "unanswered": outcomes.unanswered_count,
        "rule": outcomes.model.task.rule or None,
        "is_own": metric.is_own,
        **found.values,
    }
    values["change"] = round(new - old, 6) if isinstance(old, float) and new is not None else None
    lacking = " It has no value on these rows." * (new is None)
    return outcomes.item(values, outcomes.faulty, metric.description + lacking)


def _buckets(scored: Sequence[Outcomes], trained: TrainingCounts | None, seed: int) -> Job[Section]:
    items = []
    for outcomes in scored:
        whole = figure(main_metric(outcomes).statistic(np.arange(len(outcomes.rows))))
        for bucket in (yield from buckets.buckets_of(outcomes.model.task, outcomes.rows, trained)):
            yield None
            attribute, size = bucket.attribute, len(bucket.places)
            names = {"file": outcomes.rows.name, "attribute": attribute, "bucket": bucket.name}
            found = estimate(bucket.statistic(outcomes), bucket.places, seed, is_share=True)
            about = f"{attribute.capitalize()}: {buckets.DESCRIPTIONS[attribute]}"
            items.append(outcomes.item({**names, "size": size, **found, "whole": whole}, bucket.rows, about))
    if not items:
        return Section("bucket", "Buckets", note=buckets.why_none(max(len(each.rows) for each in scored)))
    items.sort(key=lambda item: (number(item, "value") is None, number(item, "value")))
    file = [Column("file")] * (len(scored) > 1)
    measure = Column("value", "share", main_metric(scored[0]).name)
    columns = (*file, Column("attribute"), Column("bucket"), Column("size", "count"), measure)
    note = "Worst first. The stroke is the whole file's figure." + WITHOUT_TRAINING * (trained is None)
    if scored[0].model.task.finds_entities:
        note += " A bucket of entities has the share of them that is found."
    return Section("bucket", "Buckets", columns, tuple(items), note, "value", "whole")
