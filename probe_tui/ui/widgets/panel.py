"""A widget that draws rows of cells, and only the ones in view."""

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from probe_tui.core.visible import visible
from probe_tui.ui.draw.cells import TONES, Row


class Panel(ScrollView, can_focus=False, inherit_bindings=False):
    COMPONENT_CLASSES = {f"tone-{tone}" for tone in TONES}
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, panel: "Panel", target: int | str) -> None:
            super().__init__()
            self.panel, self.target = panel, target

    class Resized(Message):
        """Its rows were laid out for another size."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.rows: list[Row] = []
        self._captions = ("", "")

    @property
    def room(self) -> int:
        return max(8, self.scrollable_content_region.width)

    def caption(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._captions:
            self._captions = title, subtitle
            self.border_title, self.border_subtitle = Content(visible(title)), Content(visible(subtitle))

    def show(self, rows: list[Row]) -> None:
        if rows != self.rows:
            self.rows = rows
            self.set_height(len(rows))
            self.refresh()

    def set_height(self, lines: int) -> None:
        # A new virtual size lays the whole screen out again, so it is set only when scrolling needs it.
        size = Size(0, lines) if lines > self.size.height else Size(0, 0)
        if size.height != self.virtual_size.height:
            self.virtual_size = size

    def reveal(self, line: int, height: int = 1) -> None:
        if not self.scroll_offset.y <= line <= self.scroll_offset.y + self.size.height - height:
            self.call_after_refresh(
                self.scroll_to_region, Region(0, line, 1, height), animate=False, immediate=True
            )

    def row_on_screen(self, y: int) -> Row:
        line = y + self.scroll_offset.y
        return self.rows[line] if line < len(self.rows) else []

    def render_line(self, y: int) -> Strip:
        segments = [
            Segment(c.text, self.get_component_rich_style(f"tone-{c.tone}")) for c in self.row_on_screen(y)
        ]
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    def on_resize(self) -> None:
        self.set_height(len(self.rows))
        self.post_message(self.Resized())

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        reached = 0
        for cell in self.row_on_screen(offset.y):
            reached += cell_len(cell.text)
            if offset.x < reached:
                if cell.target is not None:
                    self.post_message(self.Clicked(self, cell.target))
                return


class SentencePanel(Panel, can_focus=True):
    """Its last `pinned` rows stay in view while the rest scroll."""

    BINDINGS = [Binding("pageup", "page_up", show=False), Binding("pagedown", "page_down", show=False)]

    pinned = 0

    def row_on_screen(self, y: int) -> Row:
        from_bottom = self.size.height - y
        if len(self.rows) > self.size.height and 0 < from_bottom <= self.pinned:
            return self.rows[-from_bottom]
        return super().row_on_screen(y)
