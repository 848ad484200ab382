"""The frame that all full screens share: a top bar, five panels and the key bar."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.containers import Grid
from textual.widget import Widget
from textual.widgets import Input

from probe_tui.core.model_info import ModelInfo
from probe_tui.ui.draw.cells import Cell, Row, clip, clip_middle, spread, width_of
from probe_tui.ui.keys import Sections
from probe_tui.ui.screens.toned import TonedScreen
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.key_bar import KeyBar
from probe_tui.ui.widgets.panel import Panel, SentencePanel

if TYPE_CHECKING:
    from probe_tui.ui.app import ProbeApp

TABS = ("Probe", "Explain", "Tests", "Evaluate", "Review")
_SHORTEST_NAME = 8
_ROOM_FOR_THE_PRODUCT = 36
"""Cells between the tabs and the badge, below which the product's name gives way to the model's."""


class PanelScreen(TonedScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (130, "-wide")]
    KEYS: ClassVar[Sections]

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

    def draw_top_bar(self, tab: str, model: ModelInfo | None, activity: str, badge: Row) -> None:
        room, left = self.top_bar.room, self._tabs(tab)
        if room - width_of(left + badge) >= _ROOM_FOR_THE_PRODUCT:
            left.insert(0, Cell("probe-tui ", "key"))
        spare = room - width_of(left + badge) - 4
        right = [
            Cell(f"{clip_middle(activity, min(room // 2, spare))}   " if activity else "", "accent"),
            *badge,
        ]
        if model is not None and (spare := room - width_of(left + right) - 4) >= _SHORTEST_NAME:
            device = f" · {clip(model.device, 8)}"
            if spare - len(device) < min(len(model.short_name), 2 * _SHORTEST_NAME):
                device = ""
            name = clip_middle(model.short_name, spare - len(device))
            left += [Cell(f"  {name}", "plain", "model"), Cell(device, "dim", "model")]
        self.top_bar.show([spread(left, right, room)])

    def _tabs(self, current: str) -> Row:
        """Each with its key, which is dim while it would be typed."""
        app, is_typing = cast("ProbeApp", self.app), isinstance(self.focused, Input)
        row: Row = []
        for name, binding in zip(TABS, self.KEYS["Screens"], strict=False):
            tones = ("picked", "picked") if name == current else ("dim" if is_typing else "key", "dim")
            row += [Cell(f" {app.keys_shown(binding)[0]}", tones[0], name), Cell(f" {name} ", tones[1], name)]
        if current not in TABS:  # the other screens are parts of Probe
            row[1:2] = [Cell(f" {TABS[0]} ›", "dim", TABS[0]), Cell(f" {current} ", "picked")]
        return row
