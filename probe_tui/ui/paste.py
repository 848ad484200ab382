"""Keeps a paste whole. Textual's parser reads an escape code inside one as key presses."""

import sys
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.message import Message


class WholePasteParser(XTermParser):
    _pasted: str | None = None

    def feed(self, data: str) -> Iterator[Message]:
        if not data:
            yield from super().feed(data)
        while data:
            if self._pasted is None:
                keys, started, data = data.partition(BRACKETED_PASTE_START)
                yield from super().feed(keys) if keys else ()
                self._pasted = "" if started else None
            else:
                self._pasted, ended, data = (self._pasted + data).partition(BRACKETED_PASTE_END)
                if ended:
                    yield events.Paste(self._pasted)
                    self._pasted = None


def keep_pastes_whole() -> None:
    """The driver offers no hook for its parser, which is one reason for the narrow Textual range."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        linux_driver.XTermParser = WholePasteParser  # type: ignore[attr-defined]
