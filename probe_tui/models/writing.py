"""What a generator needs from a model that writes, whether it is local or behind a server."""

import re
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from probe_tui.core.chat import Chat
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.usage import Usage

Schema = Mapping[str, Any]
ONE_TEXT: Schema = {"type": "string"}
LINES: Schema = {"type": "array", "items": ONE_TEXT}


class Sampling(NamedTuple):
    max_tokens: int
    temperature: float = 0.0
    seed: int = 0
    is_done: Callable[[str], bool] | Sequence[Callable[[str], bool]] = lambda _: False
    """Whether a reply has said all that is wanted of it: the same for every chat, or one for each."""
    start: str | Sequence[str] = ""
    """Words that the reply goes on from: the same for every chat, or one for each. No `Reply` repeats them.

    A server that cannot continue a reply is asked to begin with them.
    """
    banned: Collection[str] | Mapping[int, Collection[str]] = ()
    """Whole words or phrases, in any letter case: the same for every chat, or by the chat's number.

    A local model cannot write them. A server is only asked not to.
    """
    schema: Schema | None = ONE_TEXT
    """The JSON schema that a server's reply is held to, where the server allows it.

    A `Reply` is plain text all the same, with a list's items on a line each. A local model ignores it.
    """

    def has_ended(self, text: str, number: int) -> bool:
        return (self.is_done if callable(self.is_done) else self.is_done[number])(text)

    def start_of(self, number: int) -> str:
        return self.start if isinstance(self.start, str) else self.start[number]

    def banned_of(self, number: int) -> list[str]:
        words = self.banned.get(number, ()) if isinstance(self.banned, Mapping) else self.banned
        return sorted(filter(None, map(str.strip, words)))

    def banned_in(self, text: str, number: int = 0) -> re.Match[str] | None:
        words = "|".join(map(re.escape, self.banned_of(number)))
        return re.search(rf"(?<!\w)(?:{words})(?!\w)", text, re.IGNORECASE) if words else None


class Reply(NamedTuple):
    number: int
    """Of the chat that it answers."""
    text: str
    """All of it so far. It starts afresh if a server has to be asked again."""
    end: Literal["stop", "length"] | None = None


Replies = Generator[list[Reply], None, None]
"""Yields often, with the replies that have grown or ended since, so that the caller can do other work."""


def cut_off(tokens: int) -> str:
    """Why a reply that ran out of room is no answer."""
    return f"Its reply was cut off at {tokens:,} tokens, thinking included. Raise --reply-tokens."


class Writer(Protocol):
    info: ModelInfo

    @property
    def size(self) -> int | None:
        """How many weights it has. A server may not say."""

    @property
    def usage(self) -> Usage:
        """Since it was loaded."""

    def write(self, chats: Sequence[Chat], sampling: Sampling) -> Replies: ...
