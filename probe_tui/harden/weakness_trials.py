"""`WeaknessTrials`: puts a stored scan's edits and slices to other rows, with one model."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from probe_tui.catalogue.scan_config import ScanData
from probe_tui.core.example import Example
from probe_tui.core.results.weakness import Pattern, Weakness
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.core.threat import THREATS
from probe_tui.harden.training_data import TrainingSources
from probe_tui.resources.resources import Resources
from probe_tui.scan.edit_trials import EditTrials
from probe_tui.scan.edits.base import Applied
from probe_tui.scan.edits.library import EditLibrary
from probe_tui.scan.remeasuring import is_struck, label_of_rows
from probe_tui.scan.row_pool import RowPool
from probe_tui.scan.scan_row import ScanRow
from probe_tui.scan.scorer import Allowance, Scorer
from probe_tui.scan.slices.base import Slice
from probe_tui.scan.slices.finder import SliceFinder
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import complete

ROWS_AT_ONCE = 64
MOST_MEASURED = 200
"""Rows, for one weakness."""
_ROWS_FOR_THE_LIBRARY = 2000


class WeaknessTrials:
    """A row is scored when it is first needed. Give the rows in a random order."""

    def __init__(self, resources: Resources, sources: TrainingSources, rows: Sequence[Example]) -> None:
        assert sources.scan is not None
        config, own_rows = sources.scan.start.config, sources.scan.start.data.rows
        resources = resources.knowing(knowledge_of(resources.knowledge.description, own_rows))
        self.task, self.examples = resources.victim.info.task, rows
        complete(resources.open_cheaper_victim())
        self.scorer = Scorer(resources.victim, Allowance(math.inf, None), resources.cheaper_victim)
        subject = config.subject or self.task.subject(self.task.fit(own_rows[0]))
        self.library = EditLibrary(resources, rows[:_ROWS_FOR_THE_LIBRARY], subject, THREATS, config.seed)
        complete(self.library.prepare())
        self.edits = EditTrials(resources, self.library, self.scorer, config.judge)
        self._pool = RowPool(self.task, rows, range(len(rows)), self.scorer, config.seed)
        self._finder = SliceFinder(resources, ScanData(tuple(rows), sources.columns_of(rows)))
        self._scored: dict[int, ScanRow | None] = {}

    def rows_at(self, places: Iterable[int]) -> Iterator[ScanRow]:
        """Those that get an answer."""
        waiting = iter(places)
        while part := list(islice(waiting, ROWS_AT_ONCE)):
            new = [place for place in part if place not in self._scored]
            answered = complete(self._pool.rows_at(new))
            self._scored |= dict.fromkeys(new) | {row.place: row for row in answered}
            yield from filter(None, map(self._scored.get, part))

    def label_at(self, place: int) -> str:
        """Empty if the row has none."""
        return self.task.counted_gold(self.examples[place]) or ""

    def members(self, weakness: Weakness) -> tuple[list[int], list[int]]:
        """The labelled rows in a slice, and those that would be in it but for their label."""
        own, label = Slice(weakness.pattern), label_of_rows(weakness)
        places = [place for place, row in enumerate(self.examples) if row.has_gold]
        if weakness.pattern.family == "class":
            inside = [
                n for n in places if own.has_label(self.label_at(n)) and label in ("", self.label_at(n))
            ]
            return inside, [n for n in places if self.label_at(n) == weakness.predicted]
        places = complete(self._finder.members(own, places))
        return (
            [place for place in places if label in ("", self.label_at(place))],
            [place for place in places if label not in ("", self.label_at(place))],
        )

    def right_rows(self, label: str, most: int, has_label: bool = True) -> Iterator[ScanRow]:
        """Among the first `most` that may have the label, or may lack it, those that the model gets right."""

        def fits(own: str) -> bool:
            return (label in ("", own)) == has_label

        places = (n for n in range(len(self.examples)) if not (own := self.label_at(n)) or fits(own))
        return (row for row in self.rows_at(islice(places, most)) if row.is_right and fits(row.label))

    def draw(self, pattern: Pattern, row: ScanRow, number: int) -> Applied | None:
        try:
            edit = self.library.draw(pattern, row, number)
        except ProbeError:
            raise
        except Exception:  # as in a scan, one odd row must not end the work
            return None
        return edit if edit and edit.variant.fields != row.example.fields else None

    def failures(self, weakness: Weakness) -> dict[int, bool]:
        """For each row that it was tried on, whether it failed, counted as a scan counts."""
        if weakness.evidence == "slice":
            rows = self.rows_at(self.members(weakness)[0][:MOST_MEASURED])
            return {row.place: is_struck(weakness, row) for row in rows}
        rows = self.right_rows(label_of_rows(weakness), len(self.examples))
        plans = filter(None, (self.edits.plan(weakness.pattern, row, roughly=True) for row in rows))
        outcomes = list(filter(None, complete(self.edits.run(list(islice(plans, MOST_MEASURED))))))
        complete(self.edits.judge([each for each in outcomes if each.broke]))
        return {each.row.place: each.broke for each in outcomes}
