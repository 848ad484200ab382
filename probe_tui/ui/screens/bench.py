"""What the live screens all do with the workbench."""

from collections.abc import Callable

from probe_tui.core.errors import ProbeError
from probe_tui.engine.workbench import Workbench
from probe_tui.ui.screens import dialogs
from probe_tui.ui.screens.panels import PanelScreen


class BenchScreen(PanelScreen):
    bench: Workbench

    def update(self) -> None:
        """Takes in the engine's news, and redraws."""
        raise NotImplementedError

    def act(self, action: Callable[..., object], *arguments: object) -> bool:
        """Runs a workbench action. If it refuses, says why and returns False."""
        try:
            action(*arguments)
        except ProbeError as error:
            self.notify(str(error), severity="warning")
            return False
        finally:
            self.update()
        return True

    def on_screen_resume(self) -> None:
        self.update()

    def action_cancel(self) -> None:
        self.act(self.bench.cancel)

    def action_pin(self) -> None:
        def accept(answers: dict[str, str]) -> None:
            self.bench.pin(answers[""].strip())

        note = "A Hub id, a folder, FILE.py:NAME or an address. Leave it empty to unpin."
        self.app.push_screen(dialogs.Form("Pin a second model", {"": ""}, accept, note))

    def action_save(self) -> None:
        self.app.push_screen(dialogs.save_form(self.app, self.bench.keeper))
