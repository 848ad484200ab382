"""The writer, when it is behind an OpenAI-style API: its replies are streamed, several at once."""

import json
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import httpx2

from probe_tui.config.model_config import ModelConfig
from probe_tui.core.chat import Chat, Turn, without_thinking
from probe_tui.core.usage import Usage
from probe_tui.models.remote import chat_api as api
from probe_tui.models.remote.parallel import stop_signal, stream_results
from probe_tui.models.remote.server import RequestFailed, RequestRefused, TransientError
from probe_tui.models.remote.structured import FIELD, in_json, plain_text, response_format
from probe_tui.models.victim import Notify
from probe_tui.models.writing import Replies, Reply, Sampling

THINKING_TOKENS = 1024
"""Allowed besides the reply, which is cut off here once it has said enough."""
CHUNKS_FOR_THE_COUNT = 8
"""How many more are read after a reply has ended, since the count of its tokens comes last."""
_CHARACTERS_A_TOKEN = 6
_BEGUN = "Gladly, they are Monday, Tuesday"
_SIZE = re.compile(r"(?<![a-z0-9.])(\d+(?:\.\d+)?)([mb])(?![a-z0-9])", re.IGNORECASE)


class _Order(NamedTuple):
    """One reply to be written."""

    number: int
    sampling: Sampling
    is_continued: bool
    """The server goes on from the start. If not, the model is asked to write the start too."""
    is_json: bool


class ServedWriter:
    def __init__(self, models: ModelConfig, notify: Notify) -> None:
        self._model = api.ServedModel("writer", models, notify)
        self._server, self.info = self._model.server, self._model.info
        listed = self._server.listing(self.info.name)
        self.size = size_of(self.info.name, listed)
        # llama.cpp then counts in every chunk, so a reply that is broken off is counted too.
        self._own = {"timings_per_token": True} if listed.get("owned_by") == "llamacpp" else {}
        self._continues: bool | None = None
        self._trying = threading.Lock()

    @property
    def usage(self) -> Usage:
        return self._server.usage

    def write(self, chats: Sequence[Chat], sampling: Sampling) -> Replies:
        def work(number: int, report: Callable[[Reply], None]) -> None:
            is_continued = bool(sampling.start_of(number)) and self._can_continue()
            is_json = not (sampling.schema is None or is_continued or self._server.refuses("response_format"))
            report(self._ask(chats[number], _Order(number, sampling, is_continued, is_json), report))

        return stream_results(len(chats), self._server.concurrency, work)

    def _can_continue(self) -> bool:
        """It is tried, since some servers silently begin a new reply. That would not open with a comma."""
        with self._trying:
            if self._continues is None:
                order = _Order(0, Sampling(1, is_done=bool, start=_BEGUN), is_continued=True, is_json=False)
                try:
                    self._continues = self._ask(api.TRIAL, order, lambda _: None).text.startswith(",")
                except (RequestRefused, RequestFailed):
                    self._continues = False
            return self._continues

    def _ask(self, chat: Chat, order: _Order, report: Callable[[Reply], None]) -> Reply:
        body, attempts, stop = self._body(chat, order), 0, stop_signal()

        def read(response: httpx2.Response) -> Reply:
            nonlocal attempts
            attempts += 1
            meter, said = api.TokenMeter(body), ""
            try:
                chunks = (meter.noting(chunk) for chunk in _chunks(response))
                for said, reason in self._texts(chunks):
                    reply = _reply(said, reason, order)
                    if reply.end is not None or stop.is_set():
                        break
                    report(reply._replace(text=self._server.secrets.hide(reply.text)))
                else:
                    raise TransientError("cut its reply short")
                if not (stop.is_set() or (self._own and not reason)):
                    _wait_for_the_count(chunks)
            finally:
                self._server.count(meter.usage)
            if not said.strip() and attempts == 1:
                raise TransientError(api.EMPTY)
            return reply._replace(text=self._server.secrets.hide(reply.text))

        return self._server.request("chat/completions", body, read)

    def _body(self, chat: Chat, order: _Order) -> dict[str, Any]:
        sampling, start = order.sampling, order.sampling.start_of(order.number).rstrip(" ")
        rules, extras = [], dict[str, Any](self._own)
        if banned := sampling.banned_of(order.number):
            rules.append(f"Do not use these words: {', '.join(banned)}.")
        if start and not order.is_continued:
            rules.append(f"Begin your answer with exactly these words, and go on from them: {start}")
        chat = (*chat[:-1], Turn(chat[-1].role, "\n\n".join([chat[-1].content, *rules])))
        if order.is_continued:
            chat, extras = (*chat, Turn("assistant", start)), extras | api.CONTINUE
        elif order.is_json and sampling.schema is not None:
            chat = in_json(chat, sampling.schema)
            extras["response_format"] = response_format(FIELD, {FIELD: sampling.schema})
        return self._model.body(
            chat,
            max_tokens=sampling.max_tokens + THINKING_TOKENS,
            temperature=sampling.temperature,
            top_p=0.95,
            seed=(sampling.seed + order.number) % 2**31,
            stream=True,
            stream_options={"include_usage": True},
            **extras,
        )

    def _texts(self, chunks: Iterator[Any]) -> Iterator[tuple[str, str]]:
        """All that has been said so far, and the reason why it ended, if it has."""
        text = ""
        for chunk in chunks:
            if chunk is None:
                yield text, "stop"
            elif chunk.get("error"):
                raise TransientError(f"failed in mid-reply ({self._server.quote(chunk['error'])})")
            else:
                for choice in chunk["choices"][:1]:
                    text += api.content_of(choice.get("delta") or choice.get("message") or {})
                    yield text, choice.get("finish_reason") or ""


def _reply(said: str, reason: str, order: _Order) -> Reply:
    number, sampling, start = order.number, order.sampling, order.sampling.start_of(order.number)
    text = without_thinking(said)
    is_runaway = len(text) > _CHARACTERS_A_TOKEN * (sampling.max_tokens + 8) + len(start)
    text, is_closed = plain_text(text) if order.is_json else (text, False)
    if start.strip():
        rest = _after(start, text, order.is_continued)
        if rest is None:
            return Reply(number, text, "length")
        text = rest.removeprefix(" " * start.endswith(" "))
    if is_closed or (text and sampling.has_ended(text, number)):
        return Reply(number, text, "stop")
    if is_runaway or api.is_partial(reason):
        return Reply(number, text, "length")
    return Reply(number, text, "stop" if reason else None)


def _after(start: str, text: str, is_continued: bool) -> str | None:
    """What follows the start. None if the model was asked to begin with it, and did not."""
    spaced = r"\s*".join(map(re.escape, "".join(start.split())))
    if found := re.match(rf"\s*{spaced}", text, re.IGNORECASE):  # some servers repeat what they continue
        return text[found.end() :]
    if is_continued:
        return text
    return "" if "".join(start.casefold().split()).startswith("".join(text.casefold().split())) else None


def _wait_for_the_count(chunks: Iterator[Any]) -> None:
    with suppress(httpx2.RequestError, ValueError):  # the reply itself is whole
        for _, chunk in zip(range(CHUNKS_FOR_THE_COUNT), chunks, strict=False):
            if chunk is None:
                return


def _chunks(response: httpx2.Response) -> Iterator[Any]:
    """None marks the stream's proper end. A server that does not stream sends one whole reply."""
    if "event-stream" not in response.headers.get("content-type", ""):
        yield json.loads(response.read())
        yield None
        return
    for event in httpx2.EventSource(response):
        if event.data.strip():
            yield None if event.data.strip() == "[DONE]" else json.loads(event.data)


def size_of(name: str, listed: dict[str, Any]) -> int | None:
    """The number of weights that llama.cpp lists, or else that the name gives, as in `qwen3:0.6b`."""
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        return int(listed["meta"]["n_params"])
    sizes = (float(number) * (1e6 if unit in "mM" else 1e9) for number, unit in _SIZE.findall(name[:200]))
    return max((round(size) for size in sizes if size >= 5e7), default=None)  # "1M" is a context's length
