"""What a session's events add up to. Only the reducer changes it."""

import dataclasses
import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from probe_tui.core.attempt import Attempt
from probe_tui.core.board import TEST_TYPES, Case, Page
from probe_tui.core.events import (
    BoardViewed,
    Browsed,
    Explained,
    FileOpened,
    Finished,
    Generated,
    Intent,
    Lane,
    LaneMoved,
    LookedUp,
    Outcome,
    PinnedScored,
    Plan,
    Planned,
    Review,
    RoundViewed,
    RuleTried,
    SheetViewed,
    Tried,
    Trigger,
    Validity,
)
from probe_tui.core.example import Example, text_fields
from probe_tui.core.explanation import Lens
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.rule import Rule, rules_of
from probe_tui.core.sheet import Item, Section, Sheet, SheetKind
from probe_tui.core.variant import Edit, Slot, Variant
from probe_tui.session.batches import Batch, Draft
from probe_tui.session.boards import StressBoard, SuiteBoard
from probe_tui.session.rounds import Rounds


@dataclass(frozen=True)
class Step:
    edits: tuple[Edit, ...]
    prediction: Prediction
    margin: float
    run: str | None = None
    finding: str | None = None
    """The id of the finding that it is, if it is a flip."""


@dataclass
class RunState:
    id: str
    plan: Plan
    queries: int = 0
    seconds: float = 0.0
    paused: bool = False
    end: Finished | None = None
    last_step: Step | None = None
    """Where it ended."""


@dataclass(frozen=True)
class RuleState:
    end: RuleTried
    findings: tuple[str, ...]
    """The ids of the flips that it made."""


@dataclass
class RaceState:
    example: Example
    model: ModelInfo
    before: Prediction
    plans: tuple[Plan, ...]
    lanes: list[Lane]


@dataclass
class Work:
    """All that was done to one example against one model."""

    steps: list[Step] = field(default_factory=list)
    """The original first. Those past `position` were undone."""
    position: int = 0
    importance: dict[int, float] = field(default_factory=dict)
    tried: dict[int, Tried] = field(default_factory=dict)
    trying: int | None = None
    """The word that the search turned to last."""
    run: RunState | None = None
    trial: RuleState | None = None
    """The last rule that was made from one of its edits."""

    @property
    def step(self) -> Step | None:
        return self.steps[self.position] if self.steps else None

    @property
    def edits(self) -> tuple[Edit, ...]:
        return self.step.edits if self.step else ()

    @property
    def running(self) -> bool:
        return self.run is not None and self.run.end is None

    @property
    def flipped(self) -> bool:
        return self.step is not None and self.step.margin < 0 <= self.steps[0].margin

    @property
    def outcome(self) -> Outcome | None:
        return self.run.end.outcome if self.run and self.run.end else None

    @property
    def ran_its_course(self) -> bool:
        """Whether its last run says something about the model."""
        return self.outcome not in (None, "cancelled", "error")


@dataclass(frozen=True)
class Finding:
    """A flip. Undoing its edits does not take it back."""

    id: str
    variant: Variant
    model: ModelInfo
    before: Prediction
    after: Prediction
    recipe: str | None
    """None for a flip made by hand."""
    validity: Validity | None = None
    """None until the judge has seen it."""
    review: Review = field(default_factory=Review)
    unmended: "Finding | None" = None
    """As it was found, if the review has mended its wording since."""
    intent: Intent | None = None
    """None unless a generator wrote it."""
    meant: str | None = None
    """The class that it was written for, if not the original's."""

    @cached_property
    def causes(self) -> dict[str, Rule]:
        return {rule.cause: rule for _, rule in rules_of(self.variant)}

    @cached_property
    def _contrast(self) -> tuple[str, str]:
        return self.model.task.contrast(self.variant, self.before, self.after)

    @property
    def original_label(self) -> str:
        return self._contrast[0]

    @property
    def presumed_label(self) -> str:
        return self.meant or self.original_label

    @property
    def label(self) -> str:
        """The right class for the changed text."""
        return self.presumed_label if self.review.label is None else self.review.label

    @property
    def predicted(self) -> str:
        return self._contrast[1]

    @property
    def is_failure(self) -> bool:
        """False once the label is corrected to what the model said, or mending has undone the flip."""
        if self.review.label is None and self.unmended is None and self.intent is None:
            return True
        if self.model.kind == "classes":
            return self.label != self.predicted
        return (
            self.model.task.lenient_goal(self.variant.example, self.before).margin(self.variant, self.after)
            < 0
        )

    @property
    def judged_valid(self) -> bool:
        return self.validity is not None and self.validity.verdict == "valid" and self.is_failure

    @property
    def confirmed(self) -> bool:
        return self.review.verdict == "valid" and not self.review.scripted and self.is_failure

    @property
    def called_invalid(self) -> bool:
        """By its review, or by the judge if no person has overruled that."""
        by_judge = self.validity is not None and self.validity.verdict == "invalid"
        return self.review.verdict == "invalid" or (by_judge and not self.confirmed)

    @property
    def dismissed(self) -> bool:
        """Whether its review says that the model made no mistake."""
        return self.review.verdict == "invalid" or not self.is_failure

    @property
    def verdict(self) -> str | None:
        """The review's verdict, with who gave it."""
        who = "scripted" if self.review.scripted else self.review.author
        return self.review.verdict and f"{self.review.verdict} ({who or 'unsigned'})"


def finding_id(model: ModelInfo, variant: Variant) -> str:
    """Reviews refer to it, so this formula is part of the session format."""
    identity = json.dumps([model.key, variant.example.fields, variant.fields])
    return hashlib.sha256(identity.encode()).hexdigest()[:10]


@dataclass
class SessionState:
    victim: ModelInfo | None = None
    helpers: dict[str, ModelInfo] = field(default_factory=dict)
    files: list[FileOpened] = field(default_factory=list)
    examples: dict[str, Example] = field(default_factory=dict)
    work_by_model: dict[str, dict[str, Work]] = field(default_factory=dict)
    findings: dict[str, Finding] = field(default_factory=dict)
    mends: int = 0
    """Counts changes of wording, which may change a finding's cause."""
    mended: set[str] = field(default_factory=set)
    """The findings that were ever mended."""
    trials: dict[tuple[str, str], RuleState] = field(default_factory=dict)
    """The latest for each cause and model key."""
    found_by_rules: list[str] = field(default_factory=list)
    under_review: str | None = None
    """The finding on the Review screen, while that is open."""
    batches: dict[str, Batch] = field(default_factory=dict)
    latest_batches: dict[tuple[str, str], Batch] = field(default_factory=dict)
    """For each model key and example."""
    drafts_of: dict[str, list[Draft]] = field(default_factory=dict)
    """For each finding that a generator wrote."""
    browsed: Browsed = field(default_factory=Browsed)
    race: RaceState | None = None
    """The latest."""
    lane: int | None = None
    """The one that is selected, while the race is on screen."""
    trigger: Trigger | None = None
    """The latest that was fitted."""
    lens: Lens | None = None
    """The view on the Explain screen, while that is open."""
    explanations: dict[tuple[str, str, tuple[Edit, ...], str], Explained] = field(default_factory=dict)
    """By model key, example, edits and lens key."""
    suite: SuiteBoard | None = None
    stress: StressBoard | None = None
    board: BoardViewed = field(default_factory=BoardViewed)
    last_boards: dict[Page, BoardViewed] = field(default_factory=dict)
    """Where each page was left, the latest last."""
    sheets: dict[SheetKind, Sheet] = field(default_factory=dict)
    sheet_view: SheetViewed = field(default_factory=SheetViewed)
    pinned: ModelInfo | None = None
    pinned_score: PinnedScored | None = None
    rounds: Rounds = field(default_factory=Rounds)
    round_view: RoundViewed = field(default_factory=RoundViewed)
    victims: list[ModelInfo] = field(default_factory=list)
    """All that were loaded, in order."""
    runs: int = 0
    plan: Plan | None = None
    """That of the latest run."""
    planned: Planned | None = None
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
    def works(self) -> dict[str, Work]:
        """By example, against the current victim."""
        return self.work_by_model.get(self.victim.key, {}) if self.victim else {}

    def work(self, example_id: str | None) -> Work:
        return self.works.get(example_id or "") or Work()

    def variant(self, example_id: str) -> Variant:
        return Variant(self.examples[example_id], self.work(example_id).edits)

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
        start = self.work(self.selected).trying if self.word is None else self.word
        return shown.slot_at(start) if start is not None and (shown := self.shown) else None

    @property
    def explanation(self) -> Explained | None:
        if self.victim is None or self.selected is None or self.lens is None:
            return None
        return self.explanations.get(
            (self.victim.key, self.selected, self.work(self.selected).edits, self.lens.key)
        )

    @property
    def has_results_of_tests(self) -> bool:
        return self.suite is not None or self.stress is not None or bool(self.sheets)

    @property
    def shown_failures(self) -> list[tuple[str, Case]]:
        """Of the cell or line on the Tests screen, each with its test's name."""
        if self.board.page == "suite":
            return self.suite.failures(self.board.row, self.board.column) if self.suite else []
        lines = self.stress.ranked[self.board.row :][:1] if self.stress else []
        return [(line.name, case) for line in lines for case in line.failures]

    @property
    def board_rows(self) -> list[str]:
        if self.board.page == "suite":
            return self.suite.capabilities if self.suite else []
        return [line.name for line in self.stress.ranked] if self.stress and self.board.page else []

    def moved_board(self, rows: int, columns: int) -> BoardViewed:
        """The view with its cursor moved: among the failures while a cell is open, or else among cells."""
        view = self.board
        if view.failure is not None and rows:
            return replace(view, failure=max(0, min(view.failure + rows, len(self.shown_failures) - 1)))
        row, column = (
            min(view.row + rows, len(self.board_rows) - 1),
            min(view.column + columns, len(TEST_TYPES) - 1),
        )
        return replace(view, row=max(0, row), column=max(0, column), failure=None)

    @property
    def sheet(self) -> Sheet | None:
        return self.sheets.get(self.sheet_view.page) if self.sheet_view.page else None

    @property
    def section(self) -> Section | None:
        return next(iter(self.sheet.sections[self.sheet_view.section :]), None) if self.sheet else None

    @property
    def item(self) -> Item | None:
        return next(iter(self.section.items[self.sheet_view.item :]), None) if self.section else None

    def moved_in_sheet(self, lines: int, across: int) -> SheetViewed:
        """The view with its cursor moved. Sideways it crosses a matrix, and then goes round the sections."""
        view, sheet, section = self.sheet_view, self.sheet, self.section
        if sheet is None or section is None:
            return view
        width = section.across or 1
        if not 0 <= view.item % width + across < width:
            return replace(view, section=(view.section + across) % len(sheet.sections), item=0)
        item = view.item + lines * width + across
        return replace(view, item=item) if 0 <= item < len(section.items) else view

    @property
    def pinned_prediction(self) -> Prediction | None:
        """For the text on screen. While the user types, the latest will do."""
        about = (None, ()) if self.drafting else (self.selected, self.work(self.selected).edits)
        score = self.pinned_score
        return score.prediction if score is not None and (score.example, score.edits) == about else None

    @property
    def holds_work(self) -> bool:
        """Whether there is more in it than a look around."""
        return bool(self.examples or self.rounds.attempts or self.has_results_of_tests)

    @property
    def listed_attempts(self) -> list[Attempt]:
        return self.rounds.listed(self.round_view.person, self.round_view.page == "validate")

    @property
    def shown_attempt(self) -> Attempt | None:
        return self.rounds.attempts.get(self.round_view.attempt or "")

    @property
    def shown_batch(self) -> Batch | None:
        return self.batches.get(self.browsed.batch or "")

    @property
    def shown_draft(self) -> Draft | None:
        """The first, until the user picks one."""
        if (batch := self.shown_batch) is None:
            return None
        picked = None if self.browsed.draft is None else batch.drafts.get(self.browsed.draft)
        return picked or next(iter(batch.ordered(self.browsed.order)), None)

    def finding(self, example_id: str | None) -> Finding | None:
        """The one that the example's current step is, if any."""
        step = self.work(example_id).step
        return self.findings[step.finding] if step and step.finding else None

    def set_review(self, finding: Finding, review: Review) -> None:
        """A finding and the drafts that are that text share one."""
        self.findings[finding.id] = dataclasses.replace(finding, review=review)
        for draft in self.drafts_of.get(finding.id, ()):
            draft.review = review

    def endings_for_open_runs(self, outcome: Outcome, reason: str) -> list[Finished | Generated | LaneMoved]:
        """For when the engine that would have ended them is gone."""
        open_runs = ((name, work.run) for name, work in self.works.items() if work.run and work.running)
        how: Literal["error", "cancelled"] = "error" if outcome == "error" else "cancelled"
        open_batches = (name for name, batch in self.batches.items() if batch.end is None)
        others: list[Finished | Generated | LaneMoved] = [
            Generated(batch=name, outcome=how, seconds=0.0, reason=reason) for name in open_batches
        ]
        if (race := self.race) is not None:
            lanes = (
                (n, replace(lane, outcome=how, reason=reason))
                for n, lane in enumerate(race.lanes)
                if not lane.outcome
            )
            others += [LaneMoved(example=race.example.id, number=n, lane=lane) for n, lane in lanes]
        return others + [
            Finished(
                run=r.id, example=name, outcome=outcome, reason=reason, queries=r.queries, seconds=r.seconds
            )
            for name, r in open_runs
        ]
