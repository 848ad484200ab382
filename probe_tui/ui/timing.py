"""A delayed call that is sure to come."""

import asyncio
from collections.abc import Callable

from textual.message_pump import MessagePump


def call_after(seconds: float, owner: MessagePump, callback: Callable[[], object]) -> asyncio.TimerHandle:
    """Textual's `set_timer` skips its one call if the process stalls just as the timer starts."""
    return asyncio.get_running_loop().call_later(seconds, owner.call_later, callback)
