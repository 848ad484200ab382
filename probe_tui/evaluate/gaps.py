"""The sections of an evaluation that set the main metric of one group of rows against another's."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from probe_tui.core.results.metrics_report import Column, Item, Section, Value
from probe_tui.core.slice_column import SliceColumn
from probe_tui.core.tasks.values import Gap
from probe_tui.evaluate.intervals import FEWEST_ROWS, Statistic, estimate, figure, ratio
from probe_tui.evaluate.outcomes import Outcomes, Places
from probe_tui.util.jobs import Job

SlicedOutcomes = tuple[Outcomes, Mapping[str, SliceColumn]]
_ALL_FILES = "all files"


class _Group(NamedTuple):
    """For each file, the places of its rows that are in the group."""

    parts: list[tuple[Outcomes, Places]]

    @property
    def size(self) -> int:
        return sum(len(places) for _, places in self.parts)


def gap_sections(files: Sequence[SlicedOutcomes], seed: int) -> Job[list[Section]]:
    """A gap is measured in each file that has both groups, or else over all the files together."""
    task, differences, ratios = files[0][0].model.task, [], []
    for gap in task.gaps:
        scopes = {outcomes.rows.name: _groups(gap, [(outcomes, columns)]) for outcomes, columns in files}
        if not any(first.size and second.size for first, second in scopes.values()):
            scopes = {_ALL_FILES: _groups(gap, files)}
        for file, (first, second) in scopes.items():
            if first.size and second.size:
                yield None
                about: dict[str, Value] = {"file": file, "column": gap.column, "metric": task.measure.name}
                difference, quotient = _items(gap, first, second, about, seed)
                differences.append(difference)
                ratios += [quotient] * bool(gap.ratio)
    shared = (Column("name", title="groups"), *[Column("file")] * (len(files) > 1))
    sides = (Column("first", "share"), Column("second", "share"))
    note = f"The {task.measure.name} of each group. A gap whose interval holds 0 may be chance."
    sections = [
        Section(
            "gap",
            "Gaps",
            (*shared, *sides, Column("value", "change", "gap")),
            tuple(differences),
            note,
            "value",
        ),
        Section(
            "gap_ratio",
            "Bias",
            (*shared, Column("value", "number", "ratio")),
            tuple(ratios),
            "1 is even.",
            "value",
        ),
    ]
    return [section for section in sections if section.items]


def _groups(gap: Gap, files: Sequence[SlicedOutcomes]) -> tuple[_Group, _Group]:
    first, second = _Group([]), _Group([])
    for outcomes, columns in files:
        if (column := columns.get(gap.column)) is not None:
            codes = np.asarray(column.codes)[np.asarray(outcomes.rows.places_in_source)]
            for group, name in ((first, gap.first), (second, gap.second)):
                if name in column.names:
                    group.parts.append((outcomes, np.flatnonzero(codes == column.names.index(name))))
    return first, second


def _items(gap: Gap, first: _Group, second: _Group, about: dict[str, Value], seed: int) -> tuple[Item, Item]:
    parts = [*first.parts, *second.parts]
    got = np.concatenate([outcomes.got[places] for outcomes, places in parts])
    out_of = np.concatenate([outcomes.out_of[places] for outcomes, places in parts])
    rows = np.arange(len(got))
    one, other = (ratio(got * side, out_of * side) for side in (rows < first.size, rows >= first.size))
    about = about | {"first": figure(one(rows)), "second": figure(other(rows))}
    about |= {"first_rows": first.size, "second_rows": second.size}

    def item(name: str, statistic: Statistic, description: str) -> Item:
        found = estimate(statistic, rows, seed)
        if min(first.size, second.size) < FEWEST_ROWS:
            found |= {"low": None, "high": None}
        return Item({"name": name, **about, **found}, description=description)

    return (
        item(f"{gap.first} − {gap.second}", lambda places: one(places) - other(places), gap.description),
        item(
            f"{gap.second} / {gap.first}", lambda places: other(places) / (one(places) or np.nan), gap.ratio
        ),
    )
