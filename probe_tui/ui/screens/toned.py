"""A screen whose stylesheet gives the look of each tone, once, for all its panels."""

from functools import cached_property

from rich.style import Style
from textual.screen import Screen

from probe_tui.ui.draw.cells import TONES


class TonedScreen(Screen[None]):
    COMPONENT_CLASSES = {f"tone-{tone}" for tone in TONES}

    @cached_property
    def tones(self) -> dict[str, Style]:
        """A tone has a background only if it sets one, so that it suits any panel."""
        looks = {tone: self.get_component_rich_style(f"tone-{tone}") for tone in TONES}
        backdrop = looks["plain"].bgcolor
        return {
            tone: look.without_color
            + Style(color=look.color, bgcolor=None if look.bgcolor == backdrop else look.bgcolor)
            for tone, look in looks.items()
        }

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.__dict__.pop("tones", None)
