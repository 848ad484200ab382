"""Sends one round's requests to the writer, and streams the replies."""

from collections.abc import Generator, Sequence
from contextlib import closing

from probe_tui.generators.base import GeneratorInput, Message, PartialText, PromptSent
from probe_tui.generators.loop.moves import WriterRequest
from probe_tui.generators.prompted import REPLIES_AT_ONCE
from probe_tui.models.writing import Reply, Sampling


def ask_writer(
    inputs: GeneratorInput, requests: Sequence[WriterRequest], first: int
) -> Generator[Message, object, list[Reply]]:
    """The replies, in the order of the requests. Their drafts are numbered from `first`."""
    assert inputs.template is not None
    for number, request in enumerate(requests, first):
        yield PromptSent(request.chat, (number,), request.around)
    ended: dict[int, Reply] = {}
    for offset in range(0, len(requests), REPLIES_AT_ONCE):
        some = requests[offset : offset + REPLIES_AT_ONCE]
        sampling = Sampling(
            3 * max(each.most_words for each in some) // 2 + 8,
            inputs.template.temperature,
            inputs.random.getrandbits(30),
            [each.is_done for each in some],
            [each.start for each in some],
            {number: each.banned for number, each in enumerate(some)},
        )
        with closing(inputs.models.writer.write([each.chat for each in some], sampling)) as stream:
            for replies in stream:
                for reply in replies:
                    if reply.end is None:
                        yield PartialText(first + offset + reply.number, reply.text.lstrip())
                    else:
                        ended[offset + reply.number] = reply
                yield None
    return [ended[number] for number in range(len(requests))]
