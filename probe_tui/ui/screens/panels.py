"""The frame that all full screens share: a top bar, five panels and the key bar."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Grid
from textual.widget import Widget

from probe_tui.core.model_info import ModelInfo
from probe_tui.ui.draw.cells import Cell, Row, clip, spread, width_of
from probe_tui.ui.screens.toned import TonedScreen
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.key_bar import KeyBar
from probe_tui.ui.widgets.panel import Panel, SentencePanel

TABS = ("Probe", "Explain", "Tests", "Evaluate", "Review")


class PanelScreen(TonedScreen):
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
        self._redraw_is_due = False
        self._subjects: dict[Panel, object] = {}

    def draw(self) -> None:
        raise NotImplementedError

    def compose_controls(self) -> Iterable[Widget]:
        return ()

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
        if self.key_bar.depth:  # or it is not laid out yet
            self.draw()

    def subject_changed(self, panel: Panel, subject: object) -> bool:
        changed = self._subjects.get(panel) != subject
        self._subjects[panel] = subject
        return changed

    def draw_top_bar(self, tab: str, model: ModelInfo | None, activity: str, badge: Row) -> None:
        room = self.top_bar.room
        left = [Cell("probe-tui ", "key")]
        names = TABS if tab in TABS else (TABS[0], tab, *TABS[1:])  # the others are parts of Probe
        left += [Cell(f" {name} ", "picked" if name == tab else "dim", name) for name in names]
        spare = room - width_of(left + badge) - 4
        right = [Cell(f"{clip(activity, min(room // 2, spare))}   " if activity else "", "accent"), *badge]
        if model is not None:
            device = f" · {clip(model.device, 8)}"
            if name := clip(model.short_name, room - width_of(left + right) - len(device) - 4):
                left += [Cell(f"  {name}", "plain", "model"), Cell(device, "dim", "model")]
        self.top_bar.show([spread(left, right, room)])
