"""The footer: the keys that work now, as many as fit. Textual's own remounts a widget for each key."""

from textual.binding import Binding

from probe_tui.ui.draw.cells import Cell, Row, spread, width_of
from probe_tui.ui.widgets.panel import Panel

ALWAYS = ("help", "command_palette")


class KeyBar(Panel):
    def redraw(self, order: tuple[str, ...]) -> None:
        """`order` holds the ids of the bindings to offer, the most useful first."""
        active: dict[str, Binding] = {}
        for entry in sorted(self.screen.active_bindings.values(), key=lambda entry: len(entry.binding.key)):
            active.setdefault(entry.binding.id or entry.binding.action, entry.binding)

        def hint(name: str) -> Row:
            binding = active[name]
            key = self.app.get_key_display(binding)
            return [Cell(f" {key}", "key", binding.key), Cell(f" {binding.description} ", "dim", binding.key)]

        right = [cell for name in ALWAYS if name in active for cell in hint(name)]
        left: Row = []
        for name in order:
            if name in active and width_of(left + hint(name) + right) < self.room:
                left += hint(name)
        self.show([spread(left, right, self.room)])

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        message.stop()
        self.app.simulate_key(str(message.target))
