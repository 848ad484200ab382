"""What a session's events add up to: its data, and the part of it that each screen shows."""

from dataclasses import dataclass, field
from itertools import chain

from msgspec.structs import replace

from probe_tui.catalogue.explainers import ExplainSpec
from probe_tui.core.example import Example, text_fields
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.attempt import Attempt
from probe_tui.core.results.cases import TEST_TYPES, Case, Page
from probe_tui.core.results.metrics_report import Item, MetricsReport, Section
from probe_tui.core.results.weakness import Weakness
from probe_tui.core.variant import Slot, Variant
from probe_tui.protocol.events import (
    BatchViewed,
    Explained,
    LookedUp,
    PinnedScored,
    ReportViewed,
    ResultsViewed,
    RoundViewed,
    ScanViewed,
)
from probe_tui.session.batches import Batch, GeneratedVariant
from probe_tui.session.data import SessionData
from probe_tui.session.finding import Finding


@dataclass
class SessionState(SessionData):
    screen: str | None = None
    """The name of the open screen, if that is none of those that have a view below."""
    under_review: str | None = None
    """The finding on the Review screen, while that is open."""
    as_review_opened: dict[str, Finding] | None = None
    """The findings as they were then. The queue is ordered by these, so that it stands still meanwhile."""
    batch_view: BatchViewed = field(default_factory=BatchViewed)
    lane: int | None = None
    """The one that is selected, while the race is on screen."""
    explanation_view: ExplainSpec | None = None
    """The view on the Explain screen, while that is open."""
    results_view: ResultsViewed = field(default_factory=ResultsViewed)
    last_results_views: dict[Page, ResultsViewed] = field(default_factory=dict)
    """Where each page was left, the latest last."""
    report_view: ReportViewed = field(default_factory=ReportViewed)
    pinned_score: PinnedScored | None = None
    round_view: RoundViewed = field(default_factory=RoundViewed)
    scan_view: ScanViewed = field(default_factory=ScanViewed)
    selected: str | None = None
    word: int | None = None
    """The word that the user picked; None follows the search."""
    neighbours: LookedUp | None = None
    lines: tuple[str, str] = ("", "")
    """The input: a text, and its pair if any."""
    draft: int = 0
    """Counts the times that the input was emptied, so that a late preview is recognised."""
    preview: Prediction | None = None
    drafting: bool = False
    """Whether the input, rather than the selected example, was touched last."""
    caption: str = ""

    @property
    def shown(self) -> Variant | None:
        return None if self.selected is None else self.variant(self.selected)

    def typed(self, label: str | None = None) -> Example:
        """The input as the victim reads it."""
        example = Example("", text_fields(self.lines[0], self.lines[1] or None), label)
        return self.victim.task.fit(example) if self.victim else example

    @property
    def focus(self) -> Slot | None:
        """The word that the candidates and neighbours are about."""
        start = self.history(self.selected).trying if self.word is None else self.word
        return shown.slot_at(start) if start is not None and (shown := self.shown) else None

    @property
    def explanation(self) -> Explained | None:
        if self.victim is None or self.selected is None or self.explanation_view is None:
            return None
        return self.explanations.get(
            (self.victim.key, self.selected, self.history(self.selected).edits, self.explanation_view.key)
        )

    @property
    def shown_failures(self) -> list[tuple[str, Case]]:
        """Of the cell or line on the Tests screen, each with its test's name."""
        if self.results_view.page == "suite":
            return self.suite.failures(self.results_view.row, self.results_view.column) if self.suite else []
        lines = self.stress.ranked[self.results_view.row :][:1] if self.stress else []
        return [(line.name, case) for line in lines for case in line.failures]

    @property
    def result_rows(self) -> list[str]:
        if self.results_view.page == "suite":
            return self.suite.capabilities if self.suite else []
        return [line.name for line in self.stress.ranked] if self.stress and self.results_view.page else []

    def moved_in_results(self, rows: int, columns: int) -> ResultsViewed:
        """The view with its cursor moved: among the failures while a cell is open, or else among cells."""
        view = self.results_view
        if view.failure is not None and rows:
            return replace(view, failure=max(0, min(view.failure + rows, len(self.shown_failures) - 1)))
        row, column = (
            min(view.row + rows, len(self.result_rows) - 1),
            min(view.column + columns, len(TEST_TYPES) - 1),
        )
        return replace(view, row=max(0, row), column=max(0, column), failure=None)

    @property
    def report(self) -> MetricsReport | None:
        return self.reports.get(self.report_view.page) if self.report_view.page else None

    @property
    def section(self) -> Section | None:
        return next(iter(self.report.sections[self.report_view.section :]), None) if self.report else None

    @property
    def item(self) -> Item | None:
        return next(iter(self.section.items[self.report_view.item :]), None) if self.section else None

    def moved_in_report(self, lines: int, across: int) -> ReportViewed:
        """The view with its cursor moved. Sideways it crosses a matrix, and then goes round the sections."""
        view, report, section = self.report_view, self.report, self.section
        if report is None or section is None:
            return view
        width = section.across or 1
        if not 0 <= view.item % width + across < width:
            place = (view.section + across) % len(report.sections)
            return replace(view, section=place, item=report.sections[place].opening)
        item = view.item + lines * width + across
        return replace(view, item=item) if 0 <= item < len(section.items) else view

    @property
    def shown_weakness(self) -> Weakness | None:
        """The one under the Scan screen's cursor, which stays with it as the ranks change."""
        if (scan := self.scan) is None:
            return None
        if (picked := self.scan_view.weakness or "") in scan.weaknesses:
            weakness = scan.shown_as(picked)
            if weakness.status != "merged":
                return weakness
        return next(iter(scan.listed), None)

    @property
    def scan_examples(self) -> list[Finding]:
        scan, weakness = self.scan, self.shown_weakness
        return [self.findings[name] for name in scan.findings_under(weakness)] if scan and weakness else []

    @property
    def shown_scan_example(self) -> Finding | None:
        """The clearest, until the user picks one."""
        examples = self.scan_examples
        return examples[min(self.scan_view.example or 0, len(examples) - 1)] if examples else None

    def moved_in_scan(self, lines: int) -> ScanViewed:
        """The view with its cursor moved: among the examples while they are open, or else the weaknesses."""
        if self.scan is None or (weakness := self.shown_weakness) is None:
            return self.scan_view
        if (place := self.scan_view.example) is not None and (examples := self.scan_examples):
            return ScanViewed(weakness.id, max(0, min(place + lines, len(examples) - 1)))
        listed = self.scan.listed
        return ScanViewed(listed[max(0, min(listed.index(weakness) + lines, len(listed) - 1))].id)

    @property
    def pinned_prediction(self) -> Prediction | None:
        """For the text on screen. While the user types, the latest will do."""
        about = (None, ()) if self.drafting else (self.selected, self.history(self.selected).edits)
        score = self.pinned_score
        return score.prediction if score is not None and (score.example, score.edits) == about else None

    @property
    def listed_attempts(self) -> list[Attempt]:
        return self.rounds.listed(self.round_view.person, self.round_view.page == "validate")

    @property
    def shown_attempt(self) -> Attempt | None:
        return self.rounds.attempts.get(self.round_view.attempt or "")

    @property
    def shown_batch(self) -> Batch | None:
        return self.batches.get(self.batch_view.batch or "")

    @property
    def shown_draft(self) -> GeneratedVariant | None:
        """Until the user picks one, it is one that is being written, or else the first."""
        drafts, is_running = self.listed_drafts, bool(self.shown_batch and not self.shown_batch.end)
        picked = (each for each in drafts if each.number == self.batch_view.draft)
        growing = (each for each in drafts if is_running and each.is_unfinished)
        return next(chain(picked, growing, drafts), None)

    @property
    def listed_drafts(self) -> list[GeneratedVariant]:
        """Dropped ones are left out, unless the user asks for them or the batch ended with nothing else."""
        batch, view = self.shown_batch, self.batch_view
        drafts = batch.ordered(view.order) if batch else []
        if view.dropped or (batch and not batch.kept and (batch.end or len(batch.dropped) == len(drafts))):
            return drafts
        return [each for each in drafts if each.is_kept or each.is_unfinished or each.number == view.draft]
