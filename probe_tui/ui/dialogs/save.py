"""The dialog that gives the session a name."""

from pathlib import Path
from typing import Any

from textual.app import App

from probe_tui.core.errors import ProbeError
from probe_tui.session.keeper import Keeper, session_path
from probe_tui.ui.dialogs.base import Choice, Dialog, Form, question


def save_form(app: App[Any], keeper: Keeper) -> Form:
    def save(path: Path) -> None:
        keeper.save(path)
        app.notify(f"Saved. Play it with: probe-tui replay {path}")

    def overwrite(path: Path) -> None:
        try:
            save(path)
        except ProbeError as error:
            app.notify(str(error), severity="error")

    def accept(name: str) -> Dialog | None:
        path = session_path(name)
        if path != keeper.name and _exists(path):
            back = ("Choose another name", "", lambda: app.push_screen(save_form(app, keeper)))
            return Choice(f"{path.name} exists", [back, ("Replace it", "", lambda: overwrite(path))])
        save(path)
        return None

    once = (
        "" if keeper.record_as_it_goes else "Recording is off, so this writes the session once, as it stands."
    )
    return question("Save the session as", accept, str(keeper.name or "session.yaml"), once)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # saving will say what is wrong with the name
        return False
