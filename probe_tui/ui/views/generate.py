"""The Generate screen's panels: a sentence, a batch of its variants, and the prompt that wrote them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example, Span
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.reports.contrast import consistency_words
from probe_tui.session.batches import Batch, GeneratedVariant
from probe_tui.session.state import SessionState
from probe_tui.ui.draw import variants as draw
from probe_tui.ui.draw.cells import Row, clip, paragraph
from probe_tui.ui.draw.logits import logit_rows, logits_title
from probe_tui.ui.draw.passages import LEGEND, passage_rows
from probe_tui.ui.draw.round_chart import FLIP_LINE, failure_rows, margin_rows
from probe_tui.ui.views.base import View
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel, TextPanel

ORDER_NAMES = {
    "written": "as written",
    "fooling": "most fooling first",
    "uncertain": "most uncertain first",
    "natural": "most natural first",
}


class GenerateHints(NamedTuple):
    """What the live screen adds to the session's state."""

    span: Span | None
    status: str = ""
    no_variants: str = ""
    no_prompt: str = ""
    to_list_dropped: str = ""
    usage: str = ""
    """What the servers of the writer and the judge have taken."""


class GenerateView(View):
    NAME = "Generate"

    def __init__(self) -> None:
        self.texts = TextPanel("texts")
        self.logits = Panel("logits")
        self.variants = ChoiceList("variants", always_marked=True)
        self.prompt = self.scrolled = Panel("prompt")
        self.chart = Panel("chart")
        super().__init__(self.texts, self.logits, self.variants, self.prompt, self.chart)

    @classmethod
    def is_open(cls, state: SessionState) -> bool:
        return state.batch_view.batch is not None

    def text_to_copy(self, state: SessionState) -> str | None:
        batch, draft = state.shown_batch, state.shown_draft
        return batch.variant(draft).text if batch and draft and draft.scored else None

    def browse_by(self, state: SessionState, lines: int) -> bool:
        drafts = state.listed_drafts
        if state.shown_draft and 0 <= (place := drafts.index(state.shown_draft) + lines) < len(drafts):
            state.batch_view = replace(state.batch_view, draft=drafts[place].number)
            return True
        return False

    def draw(self, state: SessionState, hints: GenerateHints | None = None) -> None:
        batch = state.shown_batch
        hints = hints or GenerateHints(batch.request.span if batch else None)
        self._draw_texts(state, hints)
        self._draw_logits(state)
        self._draw_prompt(state, hints)
        self._draw_chart(batch)
        panel, drafts = self.variants, state.listed_drafts
        if batch is None or not drafts:
            panel.caption("Variants", hints.usage)
            panel.show(_problem(batch, panel.room) or paragraph(hints.no_variants, panel.room))
            return
        seconds = f" · {batch.end.seconds:.1f} s" if batch.end and batch.end.seconds else ""
        title = f"{batch.request.name} · {batch.summary}{seconds} · {ORDER_NAMES[state.batch_view.order]}"
        panel.caption(title, " · ".join(filter(None, [consistency_words(state).rstrip("."), hints.usage])))
        panel.cursor = line = drafts.index(state.shown_draft or drafts[0])
        footer = _problem(batch, panel.room)
        if len(drafts) < len(batch.drafts):
            footer = [draw.dropped_row(batch, panel.room, hints.to_list_dropped), *footer]
        panel.show_list(len(drafts), lambda i: draw.variant_row(batch, drafts[i], panel.room), footer=footer)
        panel.follow(line, (batch.id, line, panel.depth))

    def _draw_chart(self, batch: Batch | None) -> None:
        self.set_class(batch is not None and batch.has_rounds, "-rounds")
        if batch is not None and batch.is_of_new_texts:
            self.chart.caption("Failures by round")
            self.chart.show(failure_rows(batch, self.chart.room, self.chart.depth))
        elif batch is not None and batch.has_rounds:
            self.chart.caption("Margin by round", f"left of {FLIP_LINE} is a flip")
            self.chart.show(margin_rows(batch, self.chart.room, self.chart.depth))

    def _draw_texts(self, state: SessionState, hints: GenerateHints) -> None:
        panel, batch, draft = self.texts, state.shown_batch, state.shown_draft
        if batch is not None and batch.is_of_questions:
            self._draw_passage(batch, draft, hints)
            return
        example = state.examples.get(batch.example.id if batch else state.selected or "")
        aimed = batch.aimed_in(draft.round) if batch and draft and batch.has_rounds else []
        rows = draw.original_rows(example, hints.span, panel.room, aimed) if example else []
        edited = next(
            (line for line, row in enumerate(rows) if any(cell.target is not None for cell in row)), 0
        )
        picked = next(
            (line for line, row in enumerate(rows) if any(cell.tone in ("picked", "heat3") for cell in row)),
            edited,
        )
        notes = []
        if batch is not None and draft is not None:
            notes = draw.account_rows(batch, draft, panel.room)
            chosen = draw.chosen_rows(batch, draft, panel.room)
            # The original gives way to the variant, but for a line with the span that the user picked.
            spare = max(int(hints.span is not None), panel.depth - len(notes + chosen))
            rows = rows[max(0, min(picked, len(rows) - spare)) :][:spare] + chosen
        elif picked >= panel.depth:
            rows = rows[picked - 1 :]
        spare = panel.depth - len(rows + notes)
        panel.pinned = min(len(notes), max(0, panel.depth - 2))
        panel.caption(_title(batch, example, hints.span, aimed), hints.status)
        panel.show([[]] * (spare > 1) + rows + [[]] * (spare > 0) + notes)

    def _draw_passage(self, batch: Batch, draft: GeneratedVariant | None, hints: GenerateHints) -> None:
        panel, scored = self.texts, draft.scored if draft else None
        below = (
            draw.chosen_rows(batch, draft, panel.room) + draw.account_rows(batch, draft, panel.room)
            if draft
            else []
        )
        question = batch.row(draft) if draft and scored else batch.example
        prediction, lines = scored.prediction if scored else None, max(1, panel.depth - len(below))
        rows = passage_rows(question, batch.model.task, prediction, panel.room, lines)
        panel.pinned = 0
        panel.caption("Passage" + f" · {LEGEND}" * bool(draft and batch.fools(draft)), hints.status)
        panel.show(rows + [[]] * (len(rows) < lines) + below)

    def _draw_logits(self, state: SessionState) -> None:
        panel, batch, draft = self.logits, state.shown_batch, state.shown_draft
        steps = state.history(state.selected).steps
        about: tuple[ModelInfo, Variant, Prediction, Prediction | None] | None = None
        if state.victim is not None and state.shown is not None and steps:
            about = state.victim, Variant(state.shown.example), steps[0].prediction, None
        if batch is not None and draft is not None and draft.scored is not None:
            about = batch.model, batch.variant(draft), draft.scored.prediction, batch.before
            if batch.is_of_questions:  # the answer to another question is nothing to compare with
                about = batch.model, Variant(batch.row(draft)), draft.scored.prediction, None
        rows = logit_rows(*about, [], panel.room, panel.depth) if about else []
        surprise = f"surprise {draft.appraisal.surprise:.1f}" if draft and draft.appraisal else ""
        panel.caption(logits_title(*about) if about else "Logits", surprise)
        panel.show([[]] * (len(rows) < panel.depth) + rows)

    def _draw_prompt(self, state: SessionState, hints: GenerateHints) -> None:
        panel, draft = self.prompt, state.shown_draft
        if draft is None:
            panel.caption("Prompt")
            panel.show(paragraph(hints.no_prompt, panel.room))
            return
        if not draft.chats:
            panel.caption("Prompt")
            is_new = draft.scored is not None and draft.scored.intent == "new"
            how = "It varies your own text." if is_new else "It combines the best words of earlier variants."
            panel.show(paragraph(f"None was sent. {how}", panel.room))
            return
        rows = draw.prompt_rows(draft.chats, panel.room)
        panel.caption("Prompt as sent", "↕ pgup pgdn" if len(rows) > panel.depth else "")
        panel.show(rows)
        if panel.subject_changed((tuple(draft.chats), panel.depth, panel.room)):
            panel.reveal(max(0, len(rows) - 1))


def _title(batch: Batch | None, example: Example | None, span: Span | None, aimed: Sequence[Span]) -> str:
    def quoted(spans: Sequence[Span]) -> str:
        return ", ".join(f"“{clip(example.text[s.start : s.end], 24)}”" for s in spans) if example else ""

    parts = [
        clip(batch.label, 20) if batch else "",
        "already wrong" if batch and not batch.was_right else "",
        f"only {quoted([span])} may change" if span else f"aims at {quoted(aimed)}" if aimed else "",
    ]
    return " · ".join(filter(None, ["Sentence", *parts]))


def _problem(batch: Batch | None, width: int) -> list[Row]:
    if batch is None or batch.end is None or not batch.end.reason:
        return []
    return paragraph(batch.end.reason, width, "warning" if batch.end.outcome == "done" else "bad", 3)
