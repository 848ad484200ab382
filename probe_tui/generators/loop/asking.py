"""Sends one round's requests to the writer, and streams the replies."""

from collections.abc import Generator, Sequence
from contextlib import closing

from probe_tui.generators.base import GeneratorInput, Message, PartialText, PromptSent
from probe_tui.generators.loop.moves import WriterRequest
from probe_tui.generators.replies import stream_replies
from probe_tui.models.writing import Reply


def ask_writer(
    inputs: GeneratorInput, requests: Sequence[WriterRequest], first: int
) -> Generator[Message, object, list[Reply]]:
    """The replies, in the order of the requests. Their drafts are numbered from `first`."""
    for number, request in enumerate(requests, first):
        yield PromptSent(request.chat, (number,), request.around)
    ended: dict[int, Reply] = {}
    with closing(stream_replies(inputs, requests)) as stream:
        for reply in stream:
            if reply is None:
                yield None
            elif reply.end is None:
                yield PartialText(first + reply.number, reply.text.lstrip())
            else:
                ended[reply.number] = reply
    return [ended[number] for number in range(len(requests))]
