"""The application: what holds for every screen."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.filter import LineFilter, Monochrome, NoColor
from textual.notifications import SeverityLevel
from textual.screen import Screen

from probe_tui.core.errors import ProbeError, suggest
from probe_tui.core.settings import Settings
from probe_tui.core.visible import visible
from probe_tui.data.read import SUFFIXES as DATA_SUFFIXES
from probe_tui.data.read import holds_session
from probe_tui.engine.desk import Setup
from probe_tui.engine.reopen import reopen
from probe_tui.engine.workbench import Workbench
from probe_tui.session.read import SUFFIXES as SESSION_SUFFIXES
from probe_tui.session.read import read_session
from probe_tui.ui import keys
from probe_tui.ui.filters import DropColour, DropControlCodes
from probe_tui.ui.keymap import with_room_made
from probe_tui.ui.paste import keep_pastes_whole
from probe_tui.ui.screens import sessions
from probe_tui.ui.screens.dialogs import Choice, Form
from probe_tui.ui.screens.help import HelpScreen
from probe_tui.ui.screens.live import LiveScreen
from probe_tui.ui.screens.panels import PanelScreen
from probe_tui.ui.screens.probe import ProbeScreen
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.ui.themes import load_themes


class ProbeApp(App[None], inherit_bindings=False):
    TITLE = "probe-tui"
    CSS_PATH = "app.tcss"
    BINDINGS = keys.EVERYWHERE

    parting_words: str | None = None

    def __init__(
        self,
        first_screen: ProbeScreen,
        setup: Setup,
        settings: Settings | None = None,
        unfinished: Path | None = None,
    ) -> None:
        settings = settings or Settings()
        no_colour = bool(os.environ.get("NO_COLOR"))  # an empty value does not count
        self._own_filters = [DropControlCodes(), *([DropColour()] if no_colour else [])]
        keep_pastes_whole()
        super().__init__()
        self.main, self.setup, self._unfinished = first_screen, setup, unfinished
        self.set_class(no_colour, "-no-colour", update=False)
        themes, self._theme_problems = load_themes()
        for theme in themes:
            self.register_theme(theme)
        if settings.theme not in self.available_themes:
            missing = ProbeError(
                f"There is no theme '{settings.theme}'.", suggest(settings.theme, self.available_themes)
            )
            raise self._theme_problems[0] if self._theme_problems else missing
        self.theme, self._keys = settings.theme, with_room_made(settings.keymap)

    @property
    def bench(self) -> Workbench | None:
        return self.main.bench if isinstance(self.main, LiveScreen) else None

    def on_mount(self) -> None:
        self.set_keymap(self._keys)
        self.push_screen(self.main)
        if self._unfinished is not None:
            self.push_screen(sessions.offer_unfinished(self, self._unfinished))
        if not self.is_headless and sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit, None, 143)
        for problem in self._theme_problems:
            self.notify(str(problem), severity="warning")

    def get_line_filters(self) -> Sequence[LineFilter]:
        textuals = (each for each in super().get_line_filters() if not isinstance(each, Monochrome | NoColor))
        return [*textuals, *self._own_filters]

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
        return isinstance(self.screen, PanelScreen) if action in ("open", "recent", "help") else True

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, PanelScreen):
            for owner, listed in ((screen, type(screen).BINDINGS), (self, keys.EVERYWHERE)):
                for binding in keys.bindings(listed):
                    usable = owner is self or screen.check_action(binding.action.partition("(")[0], ())
                    if usable and binding.id is not None:
                        run = partial(owner.run_action, binding.action)
                        yield SystemCommand(binding.tooltip, self._keys_of(binding), run)
            yield SystemCommand("Open a Hugging Face dataset", "By name or folder", self.action_open_dataset)
        yield SystemCommand("Change the theme", "", self.action_change_theme)

    def get_key_display(self, binding: Binding) -> str:
        if binding.key.startswith("unbound_"):
            return "–"
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

    def _keys_of(self, binding: Binding) -> str:
        wanted = self._keys.get(binding.id or "", binding.key).split(",")
        return " ".join(self.get_key_display(binding.with_key(key.strip())) for key in wanted[:2])

    def action_help(self) -> None:
        listed = keys.bindings([*type(self.screen).BINDINGS, *keys.EVERYWHERE])
        self.push_screen(HelpScreen([(self._keys_of(binding), binding.tooltip) for binding in listed]))

    def action_open(self) -> None:
        from textual_fspicker import FileOpen, Filters

        known = (
            "Known",
            lambda path: path.suffix.lower() in DATA_SUFFIXES + SESSION_SUFFIXES,
        )
        self.push_screen(FileOpen(filters=Filters(known, ("All", lambda _: True))), self._open)

    def action_open_dataset(self) -> None:
        def accept(answers: dict[str, str]) -> None:
            if not (name := answers[""].strip()):
                raise ProbeError("The name is empty.", "Give a dataset's name or its folder.")
            folder = os.path.expanduser(name)  # noqa: PTH111 (it never raises)
            is_local = os.path.exists(folder)  # noqa: PTH110
            self.call_later(self._open, Path(folder if is_local else f"hf:{name.removeprefix('hf:')}"))

        note = "A name such as nyu-mll/glue:sst2, or a folder."
        self.push_screen(Form("Open a Hugging Face dataset", {"": ""}, accept, note))

    async def _open(self, path: Path | None) -> None:
        if path is not None and holds_session(path):
            self.offer_session(path)
        elif path is not None:
            if not isinstance(self.main, LiveScreen):
                await self._show(LiveScreen(Workbench(self.setup)))
            cast(LiveScreen, self.main).open_data(path)

    def action_recent(self) -> None:
        self.push_screen(sessions.picker(self))

    def offer_session(self, path: Path) -> None:
        self.push_screen(sessions.how_to_open(self, path))

    def open_session(self, path: Path, live: bool) -> None:
        async def go_on() -> None:
            try:
                session = read_session(path)
            except ProbeError as error:
                self.notify(str(error), severity="error")
                return
            self.close_bench()  # first, since it may be the one that holds the file
            await self._show(LiveScreen(reopen(self.setup, session, path)) if live else ReplayScreen(session))

        self.unless_work_is_lost(partial(self.call_later, go_on))

    async def on_replay_screen_take_over(self) -> None:
        if isinstance(self.main, ReplayScreen):
            player = self.main.player
            await self._show(LiveScreen(reopen(self.setup, player.so_far(), None, player.session.state)))
            self.notify("You are live, in a new session. The recording is untouched.")

    async def _show(self, screen: ProbeScreen) -> None:
        while self.screen is not self.main:
            await self.pop_screen()
        self.main = screen
        await self.switch_screen(screen)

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
            try:
                bench.close()
            except ProbeError as error:
                self.parting_words = f"{error.cause} It holds the session up to the last event that fitted."
