"""A list with a cursor. It asks for rows only as they come into view, so its length costs nothing."""

from collections.abc import Callable

from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.strip import Strip

from probe_tui.ui.draw.cells import Cell, Row
from probe_tui.ui.widgets.panel import Panel


class ChoiceList(Panel, can_focus=True):
    BINDINGS = [
        Binding("up,k", "move(-1)", "up", show=False),
        Binding("down,j", "move(1)", "down", show=False),
        Binding("pageup", "page(-1)", "page up", show=False),
        Binding("pagedown", "page(1)", "page down", show=False),
        Binding("home,g", "page(-1000000000)", "first", show=False),
        Binding("end,G", "page(1000000000)", "last", show=False),
    ]

    class Moved(Message):
        def __init__(self, source: "ChoiceList", index: int) -> None:
            super().__init__()
            self.source, self.index = source, index

    class Chosen(Moved):
        """A double click."""

    def __init__(self, id: str, always_marked: bool = False) -> None:
        super().__init__(id)
        self.cursor = self.count = 0
        self._always_marked = always_marked
        self._header: list[Row] = []
        self._row_at: Callable[[int], Row] = lambda _: []
        self._drawn: object = None

    @property
    def room(self) -> int:
        return super().room - 1  # the cursor's column

    def show(self, rows: list[Row]) -> None:
        """Words in place of a list."""
        if self.count:
            self.count, self._drawn = 0, None
            self.set_height(0)
            self.refresh()
        super().show([[Cell(" "), *row] for row in rows])

    def show_list(self, count: int, row_at: Callable[[int], Row], header: Row | None = None) -> None:
        self.rows, self.count, self._row_at, self._header = [], count, row_at, [header] if header else []
        self.cursor = max(0, min(self.cursor, count - 1))
        self.set_height(count + len(self._header))
        in_view = [self.row_on_screen(y) for y in range(self.size.height)]
        if in_view != self._drawn:
            self._drawn = in_view
            self.refresh()

    def place_cursor(self, index: int) -> None:
        self.reveal(index, 1 + len(self._header))
        if index != self.cursor:
            self.cursor = index
            self.refresh()

    def _index_at(self, y: int) -> int | None:
        index = y - len(self._header) + self.scroll_offset.y
        return index if y >= len(self._header) and index < self.count else None

    def _is_marked(self, y: int) -> bool:
        return self._index_at(y) == self.cursor and (self.has_focus or self._always_marked)

    def row_on_screen(self, y: int) -> Row:
        if not self.count:
            return super().row_on_screen(y)
        if (index := self._index_at(y)) is None:
            return [Cell(" "), *self._header[y]] if y < len(self._header) else []
        return [Cell("▸" if self._is_marked(y) else " ", "accent"), *self._row_at(index)]

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if not self._is_marked(y):
            return strip
        shade = Style(bgcolor=self.get_component_rich_style("tone-cursor").bgcolor)
        return Strip([segment._replace(style=(segment.style or Style()) + shade) for segment in strip])

    def action_move(self, rows: int) -> None:
        if self.count:
            self.place_cursor(max(0, min(self.cursor + rows, self.count - 1)))
            self.post_message(self.Moved(self, self.cursor))

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (index := self._index_at(offset.y)) is not None:
            self.action_move(index - self.cursor)
            if event.chain == 2:
                self.post_message(self.Chosen(self, index))
