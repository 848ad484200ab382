"""The input at the foot of a screen, where letters are commands whenever it lacks the focus."""

from typing import TYPE_CHECKING, cast

from textual.binding import Binding
from textual.reactive import var

from probe_tui.ui.keys import NO_KEY
from probe_tui.ui.widgets.text_input import TextInput

if TYPE_CHECKING:
    from probe_tui.ui.app import ProbeApp


class SentenceInput(TextInput):
    """Without the focus, its invitation to type names the key to press first."""

    invitation = var("")

    def __init__(self, way_in: Binding, value: str = "", invitation: str = "", id: str | None = None) -> None:
        super().__init__(value, id=id)
        self._way_in = way_in
        self.set_reactive(SentenceInput.invitation, invitation)

    def on_mount(self) -> None:
        self.watch(self, "has_focus", self._invite)
        self.watch(self, "invitation", self._invite)

    def _invite(self) -> None:
        key, text = cast("ProbeApp", self.app).keys_shown(self._way_in)[0], self.invitation
        way = "Click" if key == NO_KEY else f"Press {key}"
        self.placeholder = text if self.has_focus else f"{way} to {text[:1].lower()}{text[1:]}"
