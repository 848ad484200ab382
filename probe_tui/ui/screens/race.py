"""The race at work."""

from collections.abc import Callable

from probe_tui.core.variant import Variant
from probe_tui.engine.workbench import Workbench
from probe_tui.ui import clipboard, keys, live_view
from probe_tui.ui.race_view import draw_race
from probe_tui.ui.screens.bench import BenchScreen
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel

_KEYS = ("race_stop", "race_use", "race_back", "next_lane", "review", "copy", "save")


class RaceScreen(BenchScreen):
    BINDINGS = keys.RACE
    AUTO_FOCUS = None
    DEFAULT_CLASSES = "-racing"

    def __init__(self, bench: Workbench, take_news: Callable[[], None], review: Callable[[], None]) -> None:
        super().__init__()
        self.bench, self._take_news, self._review = bench, take_news, review
        self.candidates.always_marked = True
        for panel in (self.sentences, self.sentence, self.candidates, self.neighbours):
            panel.can_focus = False

    def update(self) -> None:
        self._take_news()

    def draw(self) -> None:
        bench = self.bench
        if not bench.closed and self in self.app.screen_stack:
            self.draw_top_bar("Race", bench.state.victim, live_view.activity(bench), live_view.badges(bench))
            draw_race(self, bench.state)
            self.key_bar.redraw(_KEYS)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cancel":
            return self.bench.is_busy
        return action in ("back", "save", "review") or self.bench.state.race is not None

    def action_back(self) -> None:
        if self.is_active:
            self.bench.racing.show(None)
            self.app.pop_screen()

    def action_review(self) -> None:
        self.action_back()
        self.app.call_later(self._review)

    def action_move(self, places: int) -> None:
        self.act(self.bench.racing.show, (self.bench.state.lane or 0) + places)

    def action_use(self) -> None:
        if self.act(self.bench.racing.use):
            self.action_back()

    def action_copy(self) -> None:
        if (race := self.bench.state.race) is not None:
            clipboard.copy(self.app, Variant(race.example, race.lanes[self.bench.state.lane or 0].edits).text)

    def on_choice_list_moved(self, message: ChoiceList.Moved) -> None:
        self.act(self.bench.racing.show, message.index)

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        actions = {"Probe": self.action_back, "Review": self.action_review, "save": self.action_save}
        if action := actions.get(str(message.target)):
            action()
