"""The controller of the Evaluate screen."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.config.metric_names import module_target
from probe_tui.config.model_choice import python_target
from probe_tui.core.example import Example
from probe_tui.core.numbering import listed
from probe_tui.core.results.dynascore import MOST_WEIGHT, WEIGHTS, weights_in
from probe_tui.core.results.metrics_report import ReportKind
from probe_tui.core.tasks import Task
from probe_tui.core.tasks.flagging import likely_label_map
from probe_tui.data.row_store import RowStore, file_of
from probe_tui.protocol import commands as c
from probe_tui.protocol import events as e
from probe_tui.util.errors import ProbeError
from probe_tui.util.paths import typed_path
from probe_tui.workbench.controllers.screen import ScreenController
from probe_tui.workbench.session_sync import SessionSync

PAGES: tuple[ReportKind, ...] = ("evaluate", "compare", "audit")


class UnusableFile(NamedTuple):
    file: e.FileOpened
    cause: str
    label_map: str
    """One that is likely to mend it, if any."""


def _unusable(
    task: Task, name: str, rows: Sequence[Example], opened: Sequence[e.FileOpened]
) -> UnusableFile | None:
    if not task.has_classes or (file := file_of(name, rows[0], opened)) is None:
        return None
    by_label = {row.label: row for row in rows}
    if any(row.has_gold and not task.label_problem(row) for row in by_label.values()):
        return None
    if not (labels := [label for label in by_label if label is not None]):
        return UnusableFile(file, f"No labels were read from {name}.", "")
    cause = f"The labels of {name} ({listed(labels, 4)}) are not the model's ({listed(task.labels, 6)})."
    # The map applies to the file's own labels, which an earlier map has hidden.
    return UnusableFile(file, cause, "" if "label_map" in file.columns else likely_label_map(task, labels))


class EvaluateController(ScreenController):
    def __init__(self, sync: SessionSync, row_store: RowStore) -> None:
        super().__init__(sync)
        self._row_store = row_store
        self._last_view = (
            sync.state.report_view if sync.state.report_view.page in PAGES else e.ReportViewed(page=PAGES[0])
        )
        self._weights = dict(WEIGHTS)
        self.slices: tuple[str, ...] = ()
        """The columns to slice by."""
        self._unusable: tuple[object, UnusableFile | None] = (None, None)

    @property
    def view(self) -> e.ReportViewed:
        return self._sync.state.report_view

    @property
    def is_running(self) -> bool:
        return self._sync.awaits(c.Evaluate)

    @property
    def weighed_metric(self) -> str | None:
        """The metric under the cursor, in the Dynascore table."""
        section, item = self._sync.state.section, self._sync.state.item
        name = str(item.values.get("metric")) if section and item and section.kind == "dynascore" else None
        return name if name in WEIGHTS else None

    @property
    def columns(self) -> list[str]:
        """Those that the open files can be sliced by."""
        return list(dict.fromkeys(chain.from_iterable(self._row_store.column_names.values())))

    @property
    def unusable(self) -> UnusableFile | None:
        """The first open file in which no row has a label that the model knows."""
        state = self._sync.state
        if state.victim is None or self.view.page == "audit":
            return None
        if self._unusable[0] != (key := (state.victim.key, len(state.files), len(self._row_store.rows))):
            task, files = state.victim.task, self._row_store.by_source().items()
            found = (_unusable(task, name, rows, state.files) for name, rows in files)
            self._unusable = key, next(filter(None, found), None)
        return self._unusable[1]

    def toggle_slice(self, column: str) -> None:
        others = tuple(name for name in self.slices if name != column)
        self.slices = others if column in self.slices else (*others, column)
        self.run()

    def _show(self, view: e.ReportViewed) -> None:
        self._last_view = view if view.page else self._last_view
        if view != self.view:
            self._sync.record(view)

    def open(self, page: ReportKind | None = None) -> None:
        """Without a page, it opens where the user left it."""
        self._show(self._last_view if page is None else e.ReportViewed(page=page))

    def close(self) -> None:
        self._show(e.ReportViewed())

    def turn_page(self) -> None:
        self.open(PAGES[(PAGES.index(self.view.page or PAGES[-1]) + 1) % len(PAGES)])

    def move(self, lines: int, across: int) -> None:
        self._show(self._sync.state.moved_in_report(lines, across))

    def point_at(self, section: int, item: int) -> None:
        self._show(replace(self.view, section=section, item=item))

    def set_up(self, train: str, metrics: str) -> None:
        if train and not typed_path(train).exists():
            raise ProbeError(f"{train} does not exist.", "Check the path.")
        own = tuple(filter(None, map(str.strip, metrics.split(","))))
        for name in (name for name in own if python_target(name) is None):
            module_target(name)  # refuses what is no module either
        self._sync.setup.files["--train"], self._sync.setup.metrics = train, own

    def run(self) -> None:
        sync, setup, page = self._sync, self._sync.setup, self.view.page or PAGES[0]
        if not (files := self._row_store.by_source()):
            raise ProbeError("There are no rows to go through.", "Open a labelled file with ctrl+o.")
        if (unusable := self.unusable) is not None:
            raise ProbeError(unusable.cause, "Press l to map its labels.")
        if page == "compare" and sync.state.pinned is None:
            raise ProbeError("There is no second model.", "Pin one with P, or wait for it to load.")
        train, seed, opened = setup.files.get("--train", ""), setup.plan.seed, tuple(sync.state.files)
        choices = (setup.train_columns, setup.metrics, self._weights)
        slices = {
            name: tuple(each for each in self.slices if each in own or each not in self.columns)
            for name, own in self._row_store.column_names.items()
        }
        sync.connection.send(c.Evaluate(page, files, seed, train, *choices, opened, slices))
        self.open(page)

    def weigh(self, change: int) -> None:
        if (name := self.weighed_metric) and (section := self._sync.state.section):
            self._weights = weights_in(section)
            self._weights[name] = max(0.0, min(self._weights[name] + change, MOST_WEIGHT))
            self._sync.record(e.WeightsChanged(weights=dict(self._weights)))
