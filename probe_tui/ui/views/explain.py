"""The Explain screen's panels: the list of methods, the explanation, and the text that it is about."""

import re

from probe_tui.catalogue.explainers import EXPLAINERS, ExplainSpec
from probe_tui.core.results.figures import Scatter
from probe_tui.session.state import SessionState
from probe_tui.session.wording import change_words
from probe_tui.ui.draw.cells import Cell, Row, clip, fit, paragraph
from probe_tui.ui.draw.figures import figure_rows
from probe_tui.ui.draw.sentence import wrap_cells
from probe_tui.ui.views.base import View
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel, TextPanel

_NAMES = list(EXPLAINERS)


class ExplainView(View):
    NAME = "Explain"
    COPIES = "the view"

    def __init__(self) -> None:
        self.menu = ChoiceList("menu", always_marked=True)
        self.figures = self.scrolled = TextPanel("figures")
        self.words = Panel("words")
        super().__init__(self.menu, self.figures, self.words)
        self._subject: object = None
        """The model, sentence and method that `_rows` are of."""
        self._fitted_to: object = None
        self._rows: list[Row] = []

    @classmethod
    def is_open(cls, state: SessionState) -> bool:
        return state.explanation_view is not None

    def text_to_copy(self, state: SessionState) -> str | None:
        lines = ("".join(cell.text for cell in row).rstrip() for row in self.figures.rows)
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) if state.explanation else None

    def draw_nothing(self, method: str, hint: str) -> None:
        self._draw_menu(method)
        self.figures.caption("Explain")
        self.figures.show([[], *paragraph(hint, self.figures.room, "plain")])
        self.words.caption("Sentence")
        self.words.show(paragraph("The one that is selected on the Probe screen.", self.words.room))

    def draw(self, state: SessionState, waiting: str = "Working…") -> None:
        """`waiting` is shown until the figures come."""
        if (spec := state.explanation_view) is None:
            return
        panel, entry = self.figures, EXPLAINERS.get(spec.method)
        self._draw_menu(spec.method)
        self._draw_text(state)
        found, subject = state.explanation, (state.victim, state.selected, spec.method)
        reading = paragraph(entry.description, panel.room, "dim") if entry else []
        is_stale = found is None and subject == self._subject  # kept, or each step of a layer would flicker
        if found is not None and not found.problem:
            if (layout := (id(found), panel.room, panel.depth)) != self._fitted_to:
                self._rows = figure_rows(found.figures, panel.room, panel.depth - len(reading))
            self._subject, self._fitted_to = subject, layout
        elif not is_stale:
            note = paragraph(found.problem if found else waiting, panel.room, "warning" if found else "dim")
            self._rows, self._subject, self._fitted_to = [[], *note], None, None
        rows = [[cell._replace(tone="dim") for cell in row] for row in self._rows] if is_stale else self._rows
        tight = [row for row in rows if row]
        if len(rows) > panel.depth - len(reading) >= len(tight):
            rows = rows if found and any(isinstance(each, Scatter) for each in found.figures) else tight
        spare = panel.depth - len(rows) - len(reading)
        panel.pinned = min(len(reading), max(0, panel.depth - 2))
        title = f"{entry.title if entry else spec.method}{' · more: pgdn' * (spare < 0)}"
        panel.caption(title, clip(waiting if is_stale else _settings(spec), panel.room - 4))
        panel.show(rows + [[]] * spare + reading)
        if panel.subject_changed(subject):
            panel.reveal(0)

    def _draw_menu(self, method: str) -> None:
        menu = self.menu
        menu.caption("Views")
        menu.show_list(len(_NAMES), lambda n: [Cell(fit(EXPLAINERS[_NAMES[n]].title, menu.room))])
        if method in EXPLAINERS:
            menu.follow(_NAMES.index(method), (method, menu.depth))

    def _draw_text(self, state: SessionState) -> None:
        """The text as it stands. A click's target is the word's start."""
        panel, shown, victim = self.words, state.shown, state.victim
        if shown is None:
            return
        cells, reached = [], 0
        for slot in shown.slots:
            tone = "picked" if slot.span.start == state.word else "changed" if slot.edited else "plain"
            cells += [Cell(shown.text[reached : slot.start]), Cell(slot.text or "∅", tone, slot.span.start)]
            reached = slot.end
        rows: list[Row] = wrap_cells([*cells, Cell(shown.text[reached:])], panel.room)
        history, note = state.history(state.selected), ""
        if victim is not None and history.step is not None:
            was, now = victim.task.contrast(shown, history.steps[0].prediction, history.step.prediction)
            note = clip(was if was == now else change_words(was, now), panel.room - 4)
        panel.caption("Variant" if shown.edits else "Sentence", note)
        lines = (
            n for tone in ("picked", "changed") for n, row in enumerate(rows) for c in row if c.tone == tone
        )
        picked = next(lines, 0)
        panel.show(rows[max(0, picked + 1 - panel.depth) :])


def _settings(spec: ExplainSpec) -> str:
    chosen = (f"{name} {value}" for name, value in spec.options.items() if value)
    return " · ".join(filter(None, [*chosen, spec.source]))
