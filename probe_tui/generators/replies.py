"""Streams the writer's replies to requests that each have their own start, banned words and end."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Protocol

from probe_tui.core.chat import Chat
from probe_tui.generators.base import GeneratorInput
from probe_tui.generators.prompted import REPLIES_AT_ONCE
from probe_tui.models.writing import Reply, Sampling


class ReplyRequest(Protocol):
    @property
    def chat(self) -> Chat: ...
    @property
    def start(self) -> str: ...
    @property
    def banned(self) -> tuple[str, ...]: ...
    @property
    def is_done(self) -> Callable[[str], bool]: ...
    @property
    def tokens(self) -> int: ...


def stream_replies(
    inputs: GeneratorInput, requests: Sequence[ReplyRequest]
) -> Generator[Reply | None, None, None]:
    """A reply's number is its request's place. None is a place where other work may go first."""
    assert inputs.template is not None
    for first in range(0, len(requests), REPLIES_AT_ONCE):
        some = requests[first : first + REPLIES_AT_ONCE]
        sampling = Sampling(
            max(each.tokens for each in some),
            inputs.template.temperature,
            inputs.random.getrandbits(30),
            [each.is_done for each in some],
            [each.start for each in some],
            {number: each.banned for number, each in enumerate(some)},
        )
        with closing(inputs.models.writer.write([each.chat for each in some], sampling)) as stream:
            for replies in stream:
                yield from (reply._replace(number=first + reply.number) for reply in replies)
                yield None
