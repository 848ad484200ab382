"""Ways round two faults of Textual's."""

import asyncio
from collections.abc import Callable
from typing import Literal

from textual.message_pump import MessagePump
from textual.widgets import OptionList

_move_page = OptionList._move_page


def call_after(seconds: float, owner: MessagePump, callback: Callable[[], object]) -> asyncio.TimerHandle:
    """`set_timer` skips its one call if the process stalls just as the timer starts."""
    return asyncio.get_running_loop().call_later(seconds, owner.call_later, callback)


def guard_paging() -> None:
    """A list crashes on page up or down while it has no room."""

    def move_page(self: OptionList, direction: Literal[-1, 1]) -> None:
        if (self.highlighted or 0) in self._index_to_line and self._lines:
            _move_page(self, direction)

    OptionList._move_page = move_page  # type: ignore[method-assign]
