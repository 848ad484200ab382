"""The Probe screen's panels. They draw session state, and cannot tell live work from a replay."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Grid

from probe_tui.core.events import Candidate, LookedUp
from probe_tui.core.example import Example, text_fields
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.core.visible import counted
from probe_tui.session.state import SessionState, Work
from probe_tui.ui.draw import tables
from probe_tui.ui.draw.cells import Cell, Row, clip, paragraph, signed, spread, width_of
from probe_tui.ui.draw.logits import logit_rows
from probe_tui.ui.draw.sentence import sentence_rows
from probe_tui.ui.draw.status import cut_rows, outcome_rows, run_title
from probe_tui.ui.screens.toned import TonedScreen
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.key_bar import KeyBar
from probe_tui.ui.widgets.panel import Panel, SentencePanel


@dataclass
class View:
    """The session's state, and the words around it that differ between live work and replay."""

    state: SessionState
    rows: Sequence[Example]
    place: int | None
    """Of the selected sentence among `rows`."""
    badge: Row
    keys: tuple[str, ...]
    activity: str = ""
    no_sentences: str = ""
    no_sentence: str = ""
    no_logits: str = ""
    no_candidates: str = ""
    no_neighbours: str = ""
    problem: str = ""
    status: str = ""
    neighbours: LookedUp | None = None


class ProbeScreen(TonedScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (130, "-wide")]

    def __init__(self) -> None:
        super().__init__()
        self.top_bar = Panel("top-bar")
        self.sentences = ChoiceList("sentences", always_marked=True)
        self.sentence = SentencePanel("sentence")
        self.logits = Panel("logits")
        self.candidates = ChoiceList("candidates")
        self.neighbours = ChoiceList("neighbours")
        self.key_bar = KeyBar("key-bar")
        self.listed_candidates: tuple[Candidate, ...] = ()
        self._redraw_is_due = False
        self._subjects: dict[Panel, object] = {}

    def view(self) -> View:
        raise NotImplementedError

    def compose_controls(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield Grid(self.sentences, self.sentence, self.logits, self.candidates, self.neighbours, id="panels")
        yield from self.compose_controls()
        yield self.key_bar

    def redraw_soon(self) -> None:
        """However many events come in a burst, they cost one redraw."""
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.call_later(self.redraw)

    on_panel_resized = on_descendant_focus = on_screen_resume = redraw_soon

    def redraw(self) -> None:
        self._redraw_is_due = False
        if not self.key_bar.depth:
            return  # not laid out yet
        view = self.view()
        self._draw_top_bar(view)
        self._draw_sentences(view)
        self._draw_sentence(view)
        self._draw_candidates(view)
        self._draw_neighbours(view)
        self._draw_logits(view)
        self.key_bar.redraw(view.keys)

    def _subject_changed(self, panel: Panel, subject: object) -> bool:
        changed = self._subjects.get(panel) != subject
        self._subjects[panel] = subject
        return changed

    def _draw_top_bar(self, view: View) -> None:
        model, room = view.state.victim, self.top_bar.room
        right = [Cell(f"{clip(view.activity, room // 2)}   " if view.activity else "", "accent"), *view.badge]
        left = [Cell("probe-tui", "key")]
        if model is not None:
            device = f" · {clip(model.device, 8)}"
            name = clip(model.short_name, room - width_of(right) - len(device) - 13)
            left += [Cell(f"  {name}", "plain", "model"), Cell(device, "dim", "model")]
        self.top_bar.show([spread(left, right, room)])

    def _draw_sentences(self, view: View) -> None:
        panel, state, rows = self.sentences, view.state, view.rows
        if not rows:
            panel.caption("Sentences")
            panel.show(paragraph(view.no_sentences, panel.room))
            return
        flipped = sum(work.flipped for work in state.works.values())
        place = "" if view.place is None else f"{view.place + 1:,}/"
        panel.caption(
            f"Sentences {place}{len(rows):,}", counted(flipped, "flip") if state.runs or flipped else ""
        )
        panel.show_list(len(rows), lambda i: tables.sentence_row(rows[i], state.work(rows[i].id), panel.room))
        if view.place is not None and self._subject_changed(panel, (view.place, panel.depth)):
            panel.place_cursor(view.place)
            panel.repaint()

    def _draw_sentence(self, view: View) -> None:
        panel, state, room = self.sentence, view.state, self.sentence.room
        shown, work, focus = state.shown, state.work(state.selected), state.focus
        prediction, title = work.step.prediction if work.step else None, run_title(work)
        if state.drafting:
            shown = Variant(Example("", text_fields(state.lines[0], state.lines[1] or None)))
            work, focus, prediction, title = Work(), None, state.preview, "Typing"
        rows = (
            sentence_rows(shown, work, prediction, focus, room)
            if shown
            else paragraph(view.no_sentence, room)
        )
        finding = None if state.drafting else state.finding(state.selected)
        notes = [*cut_rows(shown, prediction, room), *outcome_rows(finding, work, room)] if shown else []
        notes += paragraph(view.problem, room, "bad") if view.problem else []
        spare = panel.depth - len(rows) - len(notes)
        rows = [[]] * (spare > 0) + rows + [[]] * bool(spare > 1 and notes and rows and rows[-1])
        panel.pinned = min(len(notes), max(0, panel.depth - (1 if view.problem else 2)))
        panel.caption(title + (" · ↕ pgup pgdn" if spare < 0 else ""), view.status)
        panel.show(rows + notes)
        if self._subject_changed(panel, (state.selected, focus, panel.pinned, state.drafting and len(rows))):
            line = next((i for i, row in enumerate(rows) if any(cell.tone == "picked" for cell in row)), 0)
            panel.reveal(max(0, len(rows) - 2) if state.drafting else line, 2 + panel.pinned)

    def _draw_candidates(self, view: View) -> None:
        panel, state = self.candidates, view.state
        slot = None if state.drafting else state.focus
        tried = state.work(state.selected).tried.get(slot.span.start) if slot else None
        self.listed_candidates = listed = tried.candidates if tried else ()
        title = f"Candidates for “{clip(slot.old, 24)}”" if slot else "Candidates"
        panel.caption(title, f"and {tried.left_out} more" if tried and tried.left_out else "")
        if slot is None or not listed:
            panel.show(paragraph(view.no_candidates, panel.room))
            return
        if self._subject_changed(panel, tried):
            panel.place_cursor(0)
        panel.show_list(
            len(listed),
            lambda i: tables.candidate_row(listed[i], listed[i].word == slot.text, i == 0, panel.room),
            tables.candidate_header(panel.room),
        )

    def _draw_neighbours(self, view: View) -> None:
        panel, found, step = self.neighbours, view.neighbours, view.state.work(view.state.selected).step
        if found is None or not found.neighbours:
            panel.caption("Neighbours")
            panel.show(
                paragraph("The model has no vector for this." if found else view.no_neighbours, panel.room)
            )
            return
        if self._subject_changed(panel, (found.word, found.space, found.start)):
            panel.place_cursor(0)
        antonyms = " · ≠ antonym" if any(neighbour.antonym for neighbour in found.neighbours) else ""
        panel.caption(f"Near “{clip(found.word, panel.room - 9)}”", f"{found.space}{antonyms}")

        def row(index: int) -> Row:
            change = found.neighbours[index].change
            flips = step is not None and change is not None and step.margin + change < 0
            return tables.neighbour_row(found.neighbours[index], flips, panel.room)

        panel.show_list(len(found.neighbours), row, tables.neighbour_header(panel.room))

    def _draw_logits(self, view: View) -> None:
        panel, state = self.logits, view.state
        work = Work() if state.drafting else state.work(state.selected)
        now: Prediction | None = (
            work.step.prediction if work.step else state.preview if state.drafting else None
        )
        margins = [step.margin for step in work.steps[: work.position + 1]]
        before, title = work.steps[0].prediction if work.position else None, "Logits"
        if self.neighbours.has_focus and view.neighbours and view.neighbours.neighbours and margins:
            pointed = view.neighbours.neighbours[self.neighbours.cursor]
            if pointed.prediction is not None and pointed.change is not None:
                before, now, title = now, pointed.prediction, f"If “{clip(pointed.word, panel.room - 7)}”"
                margins.append(margins[-1] + pointed.change)
        if state.victim is None or now is None:
            panel.caption(title)
            panel.show(paragraph(view.no_logits, panel.room))
        else:
            rows = logit_rows(state.victim, now, before, margins, panel.room, panel.depth)
            crowded = bool(margins) and len(rows) > panel.depth
            panel.caption(title, "margin " + " ".join(map(signed, margins[-3:])) if crowded else "")
            panel.show([[]] * (len(rows) < panel.depth) + rows)


def current_neighbours(state: SessionState) -> LookedUp | None:
    """The last look-up, unless the sentence or the selected word has moved on."""
    found, slot, work = state.neighbours, state.focus, state.work(state.selected)
    if found is None or found.example is None:
        return found
    about_this = slot is not None and (found.example, found.start) == (state.selected, slot.span.start)
    return found if about_this and found.edits == work.edits and not state.drafting else None
