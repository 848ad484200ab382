"""A one-line input that is safe for any text."""

from itertools import accumulate

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Input

from probe_tui.core.visible import mask_hidden
from probe_tui.core.words import graphemes


class _ShowHidden(Highlighter):
    def __init__(self, source: Input) -> None:
        self._source = source

    def highlight(self, text: Text) -> None:
        text.plain = mask_hidden(self._source.value)


class TextInput(Input):
    """Hidden characters are drawn as ␣, an emoji is edited as one unit, and no pasted line is dropped."""

    BINDINGS = [Binding("enter", "submit", "attack")]

    class PastedLines(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(
        self, value: str = "", placeholder: str = "", id: str | None = None, select: bool = False
    ) -> None:
        super().__init__(value, placeholder, id=id, select_on_focus=select, compact=True)
        self.highlighter = _ShowHidden(self)
        self.cursor_blink = False

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        text = event.text.strip("\r\n")
        if "\n" in text or "\r" in text:
            self.post_message(self.PastedLines(text))
        else:
            self.replace(text, *self.selection)

    def _boundary(self, direction: int) -> int:
        here = self.cursor_position
        stops = [0, *accumulate(map(len, graphemes(self.value)))]
        if direction < 0:
            return max((stop for stop in stops if stop < here), default=0)
        return min((stop for stop in stops if stop > here), default=here)

    def action_delete_left(self) -> None:
        self._delete_toward(-1)

    def action_delete_right(self) -> None:
        self._delete_toward(1)

    def _delete_toward(self, direction: int) -> None:
        if self.selection.is_empty:
            self.delete(*sorted((self._boundary(direction), self.cursor_position)))
        else:
            self.delete_selection()

    def action_cursor_left(self, select: bool = False) -> None:
        if select or not self.selection.is_empty:
            super().action_cursor_left(select)
        else:
            self.cursor_position = self._boundary(-1)

    def action_cursor_right(self, select: bool = False) -> None:
        if select or not self.selection.is_empty:
            super().action_cursor_right(select)
        else:
            self.cursor_position = self._boundary(1)
