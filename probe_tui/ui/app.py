"""The application: what holds for every screen."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen

from probe_tui.core.visible import visible
from probe_tui.data.read import SUFFIXES as DATA_SUFFIXES
from probe_tui.engine.desk import Setup
from probe_tui.engine.workbench import Workbench
from probe_tui.session.read import SUFFIXES as SESSION_SUFFIXES
from probe_tui.ui import keys
from probe_tui.ui.filters import DropControlCodes
from probe_tui.ui.paste import keep_pastes_whole
from probe_tui.ui.screens.dialogs import Choice
from probe_tui.ui.screens.help import HelpScreen
from probe_tui.ui.screens.live import LiveScreen
from probe_tui.ui.screens.probe import ProbeScreen
from probe_tui.ui.themes import load_themes


class ProbeApp(App[None], inherit_bindings=False):
    TITLE = "probe-tui"
    CSS_PATH = "app.tcss"
    BINDINGS = keys.EVERYWHERE

    def __init__(self, first_screen: ProbeScreen, setup: Setup) -> None:
        self._control_codes = DropControlCodes()
        keep_pastes_whole()
        super().__init__()
        self.main, self.setup = first_screen, setup
        themes, self._theme_problems = load_themes()
        for theme in themes:
            self.register_theme(theme)
        self.theme = "dark"

    @property
    def bench(self) -> Workbench | None:
        return self.main.bench if isinstance(self.main, LiveScreen) else None

    def on_mount(self) -> None:
        self.push_screen(self.main)
        if not self.is_headless and sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit, None, 143)
        for problem in self._theme_problems:
            self.notify(str(problem), severity="warning")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._control_codes]

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Messages quote the user's text, so none is ever read as markup."""
        timeout = timeout or (3 if severity == "information" else 10)
        super().notify(visible(message), title=title, severity=severity, timeout=timeout, markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.screen is self.main if action in ("open", "help") else True

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.main:
            for owner, listed in ((screen, type(screen).BINDINGS), (self, keys.EVERYWHERE)):
                for binding in keys.bindings(listed):
                    usable = owner is self or screen.check_action(binding.action.partition("(")[0], ())
                    if usable and binding.id is not None:
                        run = partial(owner.run_action, binding.action)
                        yield SystemCommand(binding.tooltip, self._keys_of(binding), run)
        yield SystemCommand("Change the theme", "", self.action_change_theme)

    def get_key_display(self, binding: Binding) -> str:
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

    def _keys_of(self, binding: Binding) -> str:
        return " ".join(self.get_key_display(binding.with_key(key)) for key in binding.key.split(",")[:2])

    def action_help(self) -> None:
        listed = keys.bindings([*type(self.main).BINDINGS, *keys.EVERYWHERE])
        self.push_screen(HelpScreen([(self._keys_of(binding), binding.tooltip) for binding in listed]))

    def action_open(self) -> None:
        from textual_fspicker import FileOpen, Filters

        known = (
            "Known",
            lambda path: path.suffix.lower() in DATA_SUFFIXES + SESSION_SUFFIXES,
        )
        self.push_screen(FileOpen(filters=Filters(known, ("All", lambda _: True))), self._open)

    def _open(self, path: Path | None) -> None:
        if path is not None and isinstance(self.main, LiveScreen):
            self.main.open_data(path)

    async def action_quit(self) -> None:
        self.unless_work_is_lost(self.exit)

    def unless_work_is_lost(self, go_on: Callable[[], object]) -> None:
        live = self.main
        asking = any(screen.id == "unsaved" for screen in self.screen_stack)
        if asking or not isinstance(live, LiveScreen) or not live.bench.keeper.at_risk:
            go_on()
            return
        choice = Choice(
            "This session is not on disk", [("Save it", "", live.action_save), ("Discard it", "", go_on)]
        )
        choice.id = "unsaved"
        self.push_screen(choice)

    def close_bench(self) -> None:
        if (bench := self.bench) is not None:
            bench.close()
