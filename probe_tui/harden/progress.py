"""How a hardening tells its caller what it is doing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from probe_tui.protocol.commands import Progress, Status, Warned


class RowCounter(Protocol):
    def advance(self, remark: str = "") -> None: ...


class _Uncounted:
    def advance(self, remark: str = "") -> None:
        """Nobody is watching."""


@dataclass(frozen=True)
class ProgressCallbacks:
    """How a hardening reports: the engine's status, lines for the log, and a count of rows or steps."""

    notify: Callable[[Status], None]
    log: Callable[[str], None] = lambda _: None
    count_to: Callable[[int], RowCounter] = lambda _: _Uncounted()

    def report(self, text: str, share: float | None) -> None:
        self.notify(Progress("work", text, share))

    def warn(self, text: str) -> None:
        if text:
            self.notify(Warned(text))
