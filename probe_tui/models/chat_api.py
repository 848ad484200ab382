"""A language model behind an OpenAI-style API: streamed replies for generators, whole ones for victims."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import httpx2

from probe_tui.core.chat import Chat, Turn, without_thinking
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.models.fan_out import as_told, stop_signal
from probe_tui.models.server import Fault, Refused, Server
from probe_tui.models.writing import Replies, Reply, Sampling

ALTERNATIVES = 20
"""The most that OpenAI's API lists for a token."""
THINKING_TOKENS = 1024
"""Allowed besides the reply, which is cut off here once it has said enough."""
_TRIAL = (Turn("user", "List the days of the week, from Monday."),)


class Token(NamedTuple):
    text: str
    alternatives: list[tuple[str, float]]
    """With their log-probabilities. The token is one of them."""


class Completion(NamedTuple):
    text: str
    tokens: list[Token]
    """Empty if the server gives no log-probabilities."""


class _Empty(Fault):
    def __init__(self) -> None:
        super().__init__("sent an empty reply")


class ServedModel:
    def __init__(self, server: Server, name: str) -> None:
        self.server = server
        self.info = ModelInfo(name, f"served:{name}", "unknown", SERVER)
        self._trial: list[str] = []
        self._continues: bool | None = None
        self._asking = threading.Lock()

    def _body(self, chat: Chat, **settings: Any) -> dict[str, Any]:
        # JSON as UTF-8 cannot hold a lone surrogate.
        turns = [{"role": t.role, "content": t.content.encode(errors="replace").decode()} for t in chat]
        return {"model": self.info.name, "messages": turns, **settings}

    def complete(self, chat: Chat, max_tokens: int, logprobs: bool, **extras: Any) -> Completion:
        """Without sampling. An empty reply is asked for once more, and then taken as the answer."""
        wanted = {"logprobs": True, "top_logprobs": ALTERNATIVES} if logprobs else {}
        body = self._body(chat, max_tokens=max_tokens, temperature=0, **wanted, **extras)
        seen: list[Completion] = []

        def read(response: httpx2.Response) -> Completion:
            response.read()
            choice = response.json()["choices"][0]
            tokens = (choice.get("logprobs") or {}).get("content") or []
            seen.append(
                Completion(self.server.redact(_content(choice["message"])), list(map(_token, tokens)))
            )
            if not (seen[-1].text.strip() or seen[-1].tokens) and len(seen) == 1:
                raise _Empty
            return seen[-1]

        return self.server.request("chat/completions", body, read)

    def gives_logprobs(self) -> bool:
        tokens = self.complete(_TRIAL, 4, logprobs=True).tokens
        self._trial = [token.text for token in tokens]
        return bool(tokens) and len(tokens[0].alternatives) > 1

    def go_on(self, chat: Chat, said: str, max_tokens: int) -> list[Token]:
        """The tokens after `said`, as if the model had begun its reply so."""
        flags = {"continue_final_message": True, "add_generation_prompt": False}
        return self.complete((*chat, Turn("assistant", said)), max_tokens, True, **flags).tokens

    def can_continue(self) -> bool:
        """Tried, because a server that cannot may start a new reply without a word of warning."""
        with self._asking:
            if self._continues is None:
                first = self._trial
                try:
                    rest = self.go_on(_TRIAL, "".join(first[:2]), 2) if len(first) > 2 else []
                except Refused:
                    rest = []
                self._continues = bool(rest) and rest[0].text == first[2] != first[0]
            return self._continues

    def write(self, chats: Sequence[Chat], sampling: Sampling) -> Replies:
        def stream(number: int, tell: Callable[[Reply], None]) -> None:
            body = self._body(
                chats[number],
                max_tokens=sampling.max_tokens + THINKING_TOKENS,
                temperature=sampling.temperature,
                top_p=0.95,
                seed=(sampling.seed + number) % 2**31,
                stream=True,
            )
            attempts, stop = 0, stop_signal()

            def read(response: httpx2.Response) -> Reply:
                nonlocal attempts
                attempts += 1
                for reply in self._read_stream(number, response, sampling):
                    if reply.end is not None or stop.is_set():
                        break
                    tell(reply)
                else:
                    raise Fault("cut its reply short")
                if not reply.text.strip() and attempts == 1:
                    raise _Empty
                return reply

            tell(self.server.request("chat/completions", body, read))

        return as_told(len(chats), self.server.concurrency, stream)

    def _read_stream(self, number: int, response: httpx2.Response, sampling: Sampling) -> Iterator[Reply]:
        text = ""
        for chunk in _chunks(response):
            if chunk is None:
                yield Reply(number, text, "stop")
                return
            if chunk.get("error"):
                raise Fault(f"failed in mid-reply ({self.server.quote(chunk['error'])})")
            for choice in chunk["choices"][:1]:
                text = self.server.redact(text + _content(choice.get("delta") or choice.get("message") or {}))
                reason = "stop" if sampling.is_done(text) else choice.get("finish_reason")
                if reason == "length" or len(without_thinking(text)) > 6 * sampling.max_tokens:
                    yield Reply(number, text, "length")
                yield Reply(number, text, "stop" if reason else None)


def _chunks(response: httpx2.Response) -> Iterator[Any]:
    """None marks the stream's proper end. A server that does not stream sends one whole reply."""
    if "event-stream" not in response.headers.get("content-type", ""):
        yield json.loads(response.read())
        yield None
        return
    for event in httpx2.EventSource(response):
        if event.data.strip():
            yield None if event.data.strip() == "[DONE]" else json.loads(event.data)


def _content(message: dict[str, Any]) -> str:
    content = message.get("content") or message.get("refusal") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def _token(listed: dict[str, Any]) -> Token:
    others = listed.get("top_logprobs") or [listed]
    # Servers write minus infinity as null or as -9999.
    scored = [(str(other["token"]), other["logprob"]) for other in others]
    return Token(
        str(listed["token"]), [(text, float(p)) for text, p in scored if p is not None and p > -1000]
    )
