"""A live screen that stands in front of the Probe screen, and goes back to it."""

from probe_tui.ui import live_view
from probe_tui.ui.screens.bench import BenchScreen
from probe_tui.ui.screens.panels import TABS
from probe_tui.ui.widgets.panel import Panel


class SideScreen(BenchScreen):
    AUTO_FOCUS = ""
    TAB = ""

    def __init__(self, home: BenchScreen) -> None:
        super().__init__()
        self.bench, self._home = home.bench, home
        for panel in (self.sentences, self.sentence, self.candidates, self.neighbours):
            panel.can_focus = panel is self.sentence and bool(self.AUTO_FOCUS)  # the arrows are the screen's

    def update(self) -> None:
        self._home.update()

    def draw(self) -> None:
        bench = self.bench
        if not bench.closed and self in self.app.screen_stack:
            self.draw_panels()
            self.draw_top_bar(
                self.TAB, bench.state.victim, live_view.activity(bench), live_view.badges(bench)
            )

    def draw_panels(self) -> None:
        raise NotImplementedError

    def record_leaving(self) -> None:
        raise NotImplementedError

    def action_back(self) -> None:
        if self.is_active:
            self.record_leaving()
            self.app.pop_screen()

    def _go_to(self, tab: str) -> None:
        self.action_back()
        if tab != TABS[0]:
            self.app.call_later(self._home.run_action, tab.lower())

    def action_review(self) -> None:
        self._go_to("Review")

    def action_explain(self) -> None:
        self._go_to("Explain")

    def action_tests(self) -> None:
        self._go_to("Tests")

    def action_evaluate(self) -> None:
        self._go_to("Evaluate")

    def action_challenge(self) -> None:
        self._go_to("Challenge")

    def action_keep_findings(self) -> None:
        self.act(self.bench.tester.keep_findings)

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        """Textual calls a subclass's handler too."""
        if message.panel is self.top_bar and message.target == "save":
            self.action_save()
        elif message.panel is self.top_bar and message.target in TABS and message.target != self.TAB:
            self._go_to(str(message.target))
