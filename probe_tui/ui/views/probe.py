"""The Probe screen's panels: the sentences, the selected one, its logits, candidates and neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from probe_tui.core.example import Example
from probe_tui.core.markers import has_markers
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks.base import without_gold
from probe_tui.core.variant import Variant
from probe_tui.protocol.events import Candidate, LookedUp
from probe_tui.session.history import ExampleHistory
from probe_tui.session.state import SessionState
from probe_tui.ui.draw import status, tables
from probe_tui.ui.draw.arcs import arc_picture
from probe_tui.ui.draw.cells import Cell, Row, clip, paragraph, signed
from probe_tui.ui.draw.links import is_about, is_wrong_arrow, shown_links
from probe_tui.ui.draw.logits import half_panel_rows, logit_rows, logits_title
from probe_tui.ui.draw.model_name import model_name
from probe_tui.ui.draw.sentence import sentence_rows, text_pieces
from probe_tui.ui.views.base import NOT_JUDGED_YET, View
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel, TextPanel

_LINES_FOR_THE_REST = 15
"""The screen's lines that the text cannot use. Each line of text takes three, with its marks and lists."""
_RESULT_LINES = 2
_ARC_LINES = 3
"""What is kept in view over a word, for its arcs."""


@dataclass
class ProbeHints:
    """What the Probe screen shows besides the session's state. The defaults are a replay's."""

    rows: Sequence[Example]
    place: int | None
    """The selected sentence's index in `rows`."""
    neighbours: LookedUp | None
    status: str
    query: str = ""
    """What the rows were narrowed by."""
    no_sentences: str = ""
    no_sentence: str = ""
    welcome: str = ""
    """A sentence to offer while there is none."""
    no_logits: str = ""
    no_pinned: str = "…"
    no_candidates: str = "The substitutes that an attack tries appear here."
    no_neighbours: str = "Those of a picked word appear here."
    try_again: str = ""
    """Shown after a search that found nothing."""
    problem: str = ""
    unjudged: str = NOT_JUDGED_YET


class ProbeView(View):
    NAME = "Probe"

    def __init__(self) -> None:
        self.sentences = ChoiceList("sentences", always_marked=True)
        self.sentence, self.logits = TextPanel("sentence"), Panel("logits")
        self.candidates, self.neighbours = ChoiceList("candidates"), ChoiceList("neighbours")
        super().__init__(self.sentences, self.sentence, self.logits, self.candidates, self.neighbours)
        self.listed_candidates: tuple[Candidate, ...] = ()

    def text_to_copy(self, state: SessionState) -> str | None:
        return state.shown.text if state.shown else None

    def draw(self, state: SessionState, hints: ProbeHints | None = None) -> None:
        if hints is None:
            place = list(state.examples).index(state.selected) if state.selected else None
            paused = "‖ paused" if (run := state.history(state.selected).run) and run.paused else ""
            hints = ProbeHints(list(state.examples.values()), place, current_neighbours(state), paused)
        self._draw_sentences(state, hints)
        self._draw_sentence(state, hints)
        self._draw_candidates(state, hints)
        self._draw_neighbours(state, hints)
        self._draw_logits(state, hints)

    def _draw_sentences(self, state: SessionState, hints: ProbeHints) -> None:
        panel, rows = self.sentences, hints.rows
        self._set_layout(len(rows) > 2 or bool(hints.query), "-many-rows")
        if not rows:
            panel.caption("Sentences")
            panel.show(paragraph(hints.no_sentences, panel.room))
            return
        subtitle, footer = status.tally_words(state.tally, panel.room, panel.depth)
        if not (state.runs or state.findings):
            subtitle, footer = "", []
        place = "" if hints.place is None else f"{hints.place + 1:,}/"
        count = f"{place}{len(rows):,}"
        name = clip(hints.query, panel.room - len(count) - 2) or "Sentences" * (len(count) + 10 < panel.room)
        panel.caption(f"{name} {count}".strip(), subtitle)

        panel.show_list(len(rows), lambda i: tables.sentence_row(state, rows[i], panel.room), footer=footer)
        if hints.place is not None:
            panel.follow(hints.place, (hints.place, hints.query, panel.depth, len(footer)))

    def _make_room_for(self, shown: Variant | None) -> None:
        fitting = self.sentence.room * max(3, (self.screen.size.height - _LINES_FOR_THE_REST) // 3)
        is_long = shown is not None and (len(shown.fields) > 1 or len(shown.text) > fitting)
        has_arc = shown is not None and has_markers(shown.text)
        self._set_layout(is_long or has_arc, "-long-text")

    def _set_layout(self, is_on: bool, name: str) -> None:
        if is_on != self.has_class(name):
            # Textual would restyle all that is inside it too, which stalls the key that moved here.
            self.set_class(is_on, name, update=False)
            self.app.stylesheet.apply(self)

    def _draw_sentence(self, state: SessionState, hints: ProbeHints) -> None:
        panel, room = self.sentence, self.sentence.room
        shown, history, focus = state.shown, state.history(state.selected), state.focus
        prediction, title = history.step.prediction if history.step else None, status.run_title(history)
        if state.drafting:
            shown = Variant(state.typed())
            history, focus, prediction, title = ExampleHistory(), None, state.preview, "Typing"
        self._make_room_for(shown)
        self.set_class(state.victim is not None and state.victim.task.has_links, "-links")
        marks, links = [], []
        if (
            shown
            and prediction
            and state.victim
            and is_about(prediction, shown)
            and not prediction.unanswered
        ):
            task, original = state.victim.task, history.steps[0].prediction if history.steps else prediction
            word = (focus.start, focus.end) if focus and state.word is not None else None
            marks = task.highlights(shown, original, prediction)
            links = shown_links(task, shown, original, prediction, word) if len(shown.fields) == 1 else []
        finding = None if state.drafting else state.finding(state.selected)
        notes = status.cut_rows(shown, prediction, room) if shown else []
        verdicts = status.flip_rows(finding, hints.unjudged, room, 4) if finding else []
        label = status.label_rows(state, shown.example, room) if shown else []
        if shown and links:
            # Two lines are kept for the result before there is one, so that it does not push arcs out.
            result = status.flip_rows(finding, hints.unjudged, room, _RESULT_LINES) if finding else []
            height = panel.depth - len(notes) - max(_RESULT_LINES, len(result))
            pieces = text_pieces(shown, history, prediction, focus, marks)
            rows, drawn = arc_picture(pieces, shown.text, links, room, height)
            label *= len(rows) < height
            rows = label + rows
            title += f" · {drawn:,} of {len(links):,} links" * (drawn < len(links))
        elif shown:
            rows = label + sentence_rows(shown, history, prediction, focus, room, marks)
        else:
            rows = (
                status.welcome_rows(hints.welcome, room)
                if hints.welcome
                else paragraph(hints.no_sentence, room)
            )
        trial = status.trial_rows(history, state, room, panel.depth - len(rows + notes + verdicts))
        depth = max(_RESULT_LINES if links else 3, panel.depth - len(rows)) - len(notes + trial)
        if finding is None:
            notes += status.outcome_rows(history, hints.try_again, room) + trial
        else:
            notes += status.flip_rows(finding, hints.unjudged, room, depth) + trial
        notes += paragraph(hints.problem, room, "bad") if hints.problem else []
        if shown is not None:
            notes += status.further_flip_rows(shown, history, room, panel.depth - len(rows) - len(notes) - 2)
        spare = panel.depth - len(rows) - len(notes)
        rows = (
            [[]] * (spare > 0 and not label)
            + rows
            + [[]] * bool(spare + len(label) > 1 and notes and rows and rows[-1])
        )
        panel.pinned = min(len(notes), max(0, panel.depth - (1 if hints.problem else 2)))
        panel.caption(title + (" · ↕ pgup pgdn" if spare < 0 else ""), hints.status)
        panel.show(rows + notes)
        if panel.subject_changed(
            (state.selected, focus, panel.pinned, state.drafting and len(rows), bool(marks or links))
        ):
            line = len(rows) - 2 if state.drafting else _line_to_show(rows, state.word is not None)
            above = min(_ARC_LINES, max(0, panel.depth - panel.pinned - 2)) * bool(links)
            panel.reveal(max(0, line - above), above + 2 + panel.pinned)

    def _draw_candidates(self, state: SessionState, hints: ProbeHints) -> None:
        panel = self.candidates
        slot = None if state.drafting else state.focus
        tried = state.history(state.selected).tried.get(slot.span.start) if slot else None
        self.listed_candidates = listed = tried.candidates if tried else ()
        title = f"Candidates for “{clip(slot.old, 24)}”" if slot and slot.old else "Candidates"
        panel.caption(title, f"and {tried.left_out} more" if tried and tried.left_out else "")
        if slot is None or not listed:
            panel.show(paragraph(hints.no_candidates, panel.room))
            return
        if panel.subject_changed(tried):
            panel.place_cursor(0)
        panel.show_list(
            len(listed),
            lambda i: tables.candidate_row(listed[i], listed[i].word == slot.text, i == 0, panel.room),
            tables.candidate_header(panel.room),
        )

    def _draw_neighbours(self, state: SessionState, hints: ProbeHints) -> None:
        panel, found, step = self.neighbours, hints.neighbours, state.history(state.selected).step
        if found is None or not found.neighbours:
            panel.caption("Neighbours")
            panel.show(
                paragraph("The model has no vector for this." if found else hints.no_neighbours, panel.room)
            )
            return
        if panel.subject_changed((found.word, found.space, found.start)):
            panel.place_cursor(0)
        antonyms = (
            f" · {tables.ANTONYM} antonym" if any(neighbour.antonym for neighbour in found.neighbours) else ""
        )
        panel.caption(f"Near “{clip(found.word, panel.room - 9)}”", f"{found.space}{antonyms}")

        def row(index: int) -> Row:
            change = found.neighbours[index].change
            flips = step is not None and change is not None and step.margin + change < 0
            return tables.neighbour_row(found.neighbours[index], flips, panel.room)

        panel.show_list(len(found.neighbours), row, tables.neighbour_header(panel.room))

    def _draw_logits(self, state: SessionState, hints: ProbeHints) -> None:
        panel = self.logits
        history = ExampleHistory() if state.drafting else state.history(state.selected)
        now = state.preview if state.drafting else history.step.prediction if history.step else None
        margins = [step.margin for step in history.steps[: history.position + 1]]
        before, title = history.steps[0].prediction if history.position else None, ""
        shown, focus = (Variant(state.typed()), None) if state.drafting else (state.shown, state.focus)
        word = focus.start if focus and state.word is not None else None
        if self.neighbours.has_focus and hints.neighbours and hints.neighbours.neighbours and margins:
            pointed = hints.neighbours.neighbours[self.neighbours.cursor]
            if pointed.prediction is not None and pointed.change is not None:
                before, now, title = now, pointed.prediction, f"If “{clip(pointed.word, panel.room - 7)}”"
                margins.append(margins[-1] + pointed.change)
                if shown and focus:  # the changes are measured from the text as it stands
                    field = shown.example.edited_field
                    current = replace(without_gold(shown.example), fields=shown.fields)
                    shown = Variant(current).apply(field, focus.start, focus.end, pointed.word)
        if state.victim is None or now is None or shown is None:
            panel.caption(title or "Logits")
            panel.show(paragraph(hints.no_logits, panel.room))
        elif state.pinned is not None and not title:
            self._draw_both(state, hints.no_pinned, shown, now, word, margins)
        else:
            rows = logit_rows(state.victim, shown, now, before, margins, panel.room, panel.depth, word)
            title = title or logits_title(state.victim, shown, now, before, word)
            crowded = bool(margins) and len(rows) > panel.depth
            panel.caption(title, "margin " + " ".join(map(signed, margins[-3:])) if crowded else "")
            panel.show([[]] * (len(rows) < panel.depth) + rows)

    def _draw_both(
        self,
        state: SessionState,
        no_pinned: str,
        shown: Variant,
        now: Prediction,
        word: int | None,
        margins: list[float],
    ) -> None:
        panel, victim, pinned, other = self.logits, state.victim, state.pinned, state.pinned_prediction
        assert victim is not None and pinned is not None
        half, title = panel.depth // 2, "Logits"
        rows = half_panel_rows(victim, shown, now, word, panel.room, half)
        rows += [[]] * (len(rows) < half)
        if other is None or not is_about(other, shown):
            rows += [
                [Cell(model_name(pinned, panel.room), "accent")],
                *paragraph(no_pinned, panel.room),
            ]
        else:
            rows += half_panel_rows(pinned, shown, other, word, panel.room, half)
            if not (now.unanswered or other.unanswered):
                agree = (
                    victim.task.counted_answer(now).casefold() == pinned.task.counted_answer(other).casefold()
                )
                title += " · they agree" if agree else " · they differ"
        panel.caption(title, f"margin {signed(margins[-1])}" if margins and not now.unanswered else "")
        panel.show(rows)


def _line_to_show(rows: Sequence[Row], is_word_chosen: bool) -> int:
    """That of the word that the user chose, of a wrong link, of the search's word or of the answer."""
    picked = (i for i, row in enumerate(rows) if any(cell.tone == "picked" for cell in row))
    answers = (i - 1 for i, row in enumerate(rows) if any("its answer" in cell.text for cell in row))
    arrows = (i + 1 for i, row in enumerate(rows) if any(map(is_wrong_arrow, row)))
    return next(chain(picked, answers, arrows) if is_word_chosen else chain(arrows, picked, answers), 0)


def current_neighbours(state: SessionState) -> LookedUp | None:
    """The last look-up, unless the sentence or the selected word has moved on."""
    found, slot, history = state.neighbours, state.focus, state.history(state.selected)
    if found is None or found.example is None:
        return found
    about_this = slot is not None and (found.example, found.start) == (state.selected, slot.span.start)
    return found if about_this and found.edits == history.edits and not state.drafting else None
