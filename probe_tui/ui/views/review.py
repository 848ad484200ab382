"""The Review screen's panels: the queue of flips, and one flip with the judge's and the user's verdicts."""

from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.session.finding import Finding, WrittenRow, WrongRow
from probe_tui.session.state import SessionState
from probe_tui.ui.draw import review as draw
from probe_tui.ui.draw.cells import Cell, Row, clip, paragraph, spread
from probe_tui.ui.draw.logits import logit_rows, logits_title
from probe_tui.ui.draw.model_name import model_name
from probe_tui.ui.draw.status import tally_words
from probe_tui.ui.review_queue import ReviewQueue, has_heading
from probe_tui.ui.views.base import NOT_JUDGED_YET, View
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel, TextPanel


class ReviewView(View):
    NAME = "Review"

    def __init__(self) -> None:
        self.flips = ChoiceList("flips", always_marked=True)
        self.difference = TextPanel("difference")
        self.logits = Panel("logits")
        self.judge = Panel("judge")
        self.review = Panel("review")
        super().__init__(self.flips, self.difference, self.logits, self.judge, self.review)
        self.queue = ReviewQueue()
        self._browsed: str | None = None
        self._cursor = "", 0

    @classmethod
    def is_open(cls, state: SessionState) -> bool:
        return state.under_review is not None

    def _shown(self, state: SessionState) -> str | None:
        self.queue.update(state)
        browsed = self._browsed if self._browsed in state.findings else None
        return browsed or state.under_review or self.queue.first_to_show()

    def text_to_copy(self, state: SessionState) -> str | None:
        return state.findings[shown].variant.text if (shown := self._shown(state)) else None

    def browse_by(self, state: SessionState, lines: int) -> bool:
        self._browsed = (shown := self._shown(state)) and self.queue.moved(shown, lines)
        return shown is not None

    def browse_to_line(self, state: SessionState, panel: Panel, line: int) -> bool:
        self._browsed = self.queue.at_line(line)
        return True

    def stop_browsing(self) -> None:
        self._browsed = None

    def draw(self, state: SessionState, unjudged: str = NOT_JUDGED_YET, live: bool = False) -> None:
        """Without `live` it offers no keys."""
        if (finding_id := self._shown(state)) is None:
            self._draw_nothing()
            return
        queue, judge, review = self.queue, self.judge, self.review
        finding, bug = state.findings[finding_id], queue.bug_of(finding_id)
        self._draw_queue(queue, finding_id)
        self._draw_difference(finding)
        _draw_logits(self.logits, finding, state.victim)

        reasons = draw.reason_rows(finding, unjudged, judge.room)
        cause = draw.cause_rows(bug, finding, state, judge.room, live)
        reasons = draw.agreement_rows(finding, state.agreement, judge.room) + reasons
        spare = judge.depth - len(reasons) - len(cause)
        judge.caption(
            f"Judge · {finding.threat} threat" if finding.is_flip else "Judge",
            "" if spare >= 0 else "↕ ← →" if live else "↕",
        )
        judge.show(reasons + [[]] * (spare > 0) + cause)
        signed = "scripted" if finding.review.scripted else f"by {finding.review.author or 'unsigned'}"
        review.caption("Review", clip(signed, review.room) if finding.review.verdict else "no verdict yet")
        review.show(draw.review_rows(finding, review.room, review.depth, live))
        for panel in (self.difference, judge, review):
            if panel.subject_changed(finding_id):
                panel.reveal(0)

    def _draw_nothing(self) -> None:
        hints = {
            self.flips: ("Flips", "They gather here as attacks find them."),
            self.difference: (
                "Difference",
                "No flips yet. Press 1 for the Probe screen, and attack a sentence.",
            ),
            self.logits: ("Logits", "The model's answer, before and after."),
            self.judge: ("Judge", "Whether the change keeps the meaning, and why."),
            self.review: ("Review", "Your own verdict, which outranks the judge's."),
        }
        for panel, (title, hint) in hints.items():
            panel.caption(title)
            panel.show(paragraph(hint, panel.room, "plain" if panel is self.difference else "dim"))

    def _draw_queue(self, queue: ReviewQueue, finding_id: str) -> None:
        panel, lines, findings = self.flips, queue.lines, queue.state.findings

        def row(index: int) -> Row:
            bug, name = lines[index]
            if name is None:
                return draw.heading_row(bug, panel.room)
            return draw.queue_row(findings[name], None if has_heading(bug) else bug.cause, panel.room)

        name = "Findings" if queue.state.tally.wrong else "Flips"
        subtitle, footer = tally_words(queue.state.tally, panel.room, panel.depth)
        panel.caption(f"{name} {queue.place_of[finding_id] + 1:,}/{len(findings):,}", subtitle)
        line = panel.cursor = queue.line_of[finding_id]
        panel.show_list(len(lines), row, footer=footer)
        if self._cursor[0] == finding_id and line != self._cursor[1]:  # flips came in above it
            panel.scroll_target_y = panel.scroll_y = panel.scroll_y + line - self._cursor[1]
        self._cursor = finding_id, line
        if panel.subject_changed((finding_id, line, panel.depth)):
            panel.reveal(max(0, line - 1))  # its heading too, if it has one
            panel.place_cursor(line)
            panel.repaint()

    def _draw_difference(self, finding: Finding) -> None:
        panel = self.difference
        rows = draw.difference_rows(finding, panel.room, roomy=True)
        if len(rows) > panel.depth:
            rows = draw.difference_rows(finding, panel.room, roomy=False)
        if arcs := draw.arc_rows(finding, panel.room, panel.depth):
            rows = arcs + [[], *rows] * (finding.is_flip and len(arcs) + len(rows) < panel.depth)
        outcome = (
            f"{finding.label} read as {finding.predicted}"
            if finding.is_failure
            else "No failure: the model is right"
        )
        source = f"found by {finding.recipe or 'hand'}" + (", then mended" if finding.unmended else "")
        if isinstance(finding, WrittenRow):
            source = f"written by {finding.recipe}" + " · model-labelled" * finding.is_model_labelled
        elif isinstance(finding, WrongRow):
            source = f"{finding.cause} · row {clip(finding.variant.example.id, 12)}"
        panel.caption(outcome + (" · ↕ pgup pgdn" if len(rows) > panel.depth else ""), source)
        panel.show(rows)


def _draw_logits(panel: Panel, finding: Finding, victim: ModelInfo | None) -> None:
    about: tuple[ModelInfo, Variant, Prediction, Prediction | None]
    about = finding.model, finding.variant, finding.after, finding.before
    if finding.is_flip:
        rows = logit_rows(*about, [], panel.room, panel.depth)
        rows += [] if finding.model.task.has_links else [_earlier_answer(finding, panel.room)]
    else:
        about = finding.model, Variant(finding.labelled), finding.after, None
        margin = finding.model.task.lenient_goal(finding.labelled, finding.after).margin(
            about[1], finding.after
        )
        rows = logit_rows(*about, [margin], panel.room, panel.depth)
    is_current = victim is not None and victim.key == finding.model.key
    panel.caption(logits_title(*about), "" if is_current else model_name(finding.model, panel.room))
    panel.show([[]] * (len(rows) < panel.depth) + rows)


def _earlier_answer(finding: Finding, width: int) -> Row:
    score, label = finding.model.task.deciding_score(finding.before), finding.original_label
    if score is None:
        chance = ""
    elif score.name == label:
        chance = f"p {score.probability:.4f}"
    else:
        chance = f"{clip(score.name, 8)} {score.probability:.2f}"
    return spread([Cell(clip(f"was {label}", width - len(chance) - 1), "dim")], [Cell(chance, "dim")], width)
