"""A language model behind an OpenAI-style API: streamed replies for generators, whole ones for victims."""

import json
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import httpx2
from msgspec.structs import replace

from probe_tui.config.model_config import SERVED_REPLY_TOKENS, ModelConfig, Role
from probe_tui.core.chat import Chat, Turn, without_thinking
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.core.usage import Usage
from probe_tui.models.remote.parallel import stop_signal, stream_results
from probe_tui.models.remote.server import RequestFailed, RequestRefused, Server, TextRefused, TransientError
from probe_tui.models.victim import Notify
from probe_tui.models.writing import Replies, Reply, Sampling, cut_off

ALTERNATIVES = 20
"""The most that OpenAI's API lists for a token."""
THINKING_TOKENS = 1024
"""Allowed besides the reply, which is cut off here once it has said enough."""
_TRIAL = (Turn("user", "List the days of the week, from Monday. Say nothing else."),)
LEAST_ROOM = 128
"""A server with a short context is asked for less and less room, down to this many tokens."""

_EMPTY = "sent an empty reply"
_WITHHELD = "The server's filter withheld the reply."
# Values of finish_reason.
_FILTERED = re.compile("filter|safety|refusal|prohibited|block|recitation|guardrail", re.IGNORECASE)
_TOO_LONG = re.compile("length|max_tokens", re.IGNORECASE)
_BROKEN = re.compile("error|abort|insufficient", re.IGNORECASE)
# Words of a refused request.
_RAN_OUT = re.compile("output limit was reached", re.IGNORECASE)
_NO_ROOM = re.compile(r"too long|max_\w*tokens\b.*(too large|less than|at most|range|exceed)", re.IGNORECASE)


class ReplyToken(NamedTuple):
    text: str
    alternatives: list[tuple[str, float]]
    """With their log-probabilities, which a broken model gives as NaN. The token is one of them."""


class Completion(NamedTuple):
    """A served model's whole reply to one chat."""

    text: str = ""
    """Without its thoughts."""
    tokens: Sequence[ReplyToken] = ()
    """They may hold the thoughts too. Empty if the server gives no log-probabilities."""
    problem: str | None = None
    """Why it is no answer, whatever its text says."""
    is_cut: bool = False
    has_thought: bool = False
    lacks_room: bool = False
    """The server has no room for so long a reply to this chat."""


class ServedModel:
    def __init__(self, role: Role, models: ModelConfig, notify: Notify) -> None:
        self.server, self.thinks = Server(role, models, notify), False
        if (name := models.name_of(role)) == ModelConfig().name_of(role):
            name = self.server.only_model(
                {"victim": "--model", "judge": "--judge-model"}.get(role, "--writer")
            )
        self._room = (role == "victim" and models.reply_tokens) or SERVED_REPLY_TOKENS
        self.info = ModelInfo(name, f"served:{name}", "unknown", SERVER)
        self.size: int | None = None
        self.usage = Usage()
        self._trial: list[str] = []
        self._continues: bool | None = None
        self._asking = threading.Lock()

    def _body(self, chat: Chat, **settings: Any) -> dict[str, Any]:
        # JSON as UTF-8 cannot hold a lone surrogate.
        turns = [{"role": t.role, "content": t.content.encode(errors="replace").decode()} for t in chat]
        return {"model": self.info.name, "messages": turns, **settings}

    def answer(self, chat: Chat, logprobs: bool, **extras: Any) -> Completion:
        """The whole reply, with all the room for thinking that the server allows beside this chat."""
        room = self._room
        while (reply := self.complete(chat, room, logprobs, **extras)).lacks_room and room > LEAST_ROOM:
            room = max(LEAST_ROOM, room // 2)
        if chat is _TRIAL:
            self._room = room
        return reply

    def complete(self, chat: Chat, max_tokens: int, logprobs: bool, **extras: Any) -> Completion:
        """Without sampling. An empty reply is asked for once more."""
        wanted = {"logprobs": True, "top_logprobs": ALTERNATIVES} if logprobs else {}
        body = self._body(chat, max_tokens=max_tokens, temperature=0, **wanted, **extras)
        seen: list[Completion] = []

        def read(response: httpx2.Response) -> Completion:
            response.read()
            seen.append(reply := self._completion(response.json()["choices"], max_tokens))
            if not (reply.text or reply.tokens or reply.problem) and len(seen) == 1:
                raise TransientError(_EMPTY)
            return reply

        try:
            return self.server.request("chat/completions", body, read)
        except RequestFailed as failure:
            if chat is _TRIAL:
                raise
            return Completion(problem=failure.cause)
        except TextRefused as refusal:
            return Completion(problem=refusal.cause, lacks_room=bool(_NO_ROOM.search(refusal.cause)))
        except RequestRefused as refusal:
            if _RAN_OUT.search(refusal.said):
                return Completion(problem=cut_off(max_tokens), is_cut=True, has_thought=True)
            if _NO_ROOM.search(refusal.said) and max_tokens > LEAST_ROOM:
                return Completion(problem=refusal.cause, lacks_room=True)
            raise

    def _completion(self, choices: list[dict[str, Any]], max_tokens: int) -> Completion:
        if choices == []:
            return Completion(problem=_WITHHELD)
        choice = choices[0]
        ending = str(choice.get("finish_reason") or "")
        problem = _WITHHELD if _FILTERED.search(ending) else None
        message = (choice.get("message") or {}) if problem else choice["message"]
        whole = self.server.secrets.hide(_content(message))
        text = without_thinking(whole)
        if is_cut := bool(_TOO_LONG.search(ending)):
            problem = cut_off(max_tokens)
        elif _BROKEN.search(ending):
            problem = "The server broke off its reply."
        elif message.get("refusal"):
            problem = "It refused to answer."
        tokens = [_token(each) for each in (choice.get("logprobs") or {}).get("content") or []]
        apart = message.get("reasoning") or message.get("reasoning_content")
        written = "".join(token.text for token in tokens)
        has_thought = bool(apart) or text != whole or without_thinking(written) != written
        return Completion(text.strip(), tokens, problem, is_cut, has_thought or (is_cut and not whole))

    def try_out(self, logprobs: bool) -> bool:
        """Learns whether the model thinks and samples. Returns whether it gave log-probabilities."""
        reply = self.answer(_TRIAL, logprobs)
        self.thinks, self._trial = reply.has_thought, [token.text for token in reply.tokens]
        self.info = replace(self.info, samples=self.server.refuses("temperature"))
        return any(len(token.alternatives) > 1 for token in reply.tokens)

    def go_on(self, chat: Chat, said: str, max_tokens: int) -> Sequence[ReplyToken]:
        """The tokens after `said`, as if the model had begun its reply so."""
        flags = {"continue_final_message": True, "add_generation_prompt": False}
        return self.complete((*chat, Turn("assistant", said)), max_tokens, True, **flags).tokens

    def can_continue(self) -> bool:
        """Whether the server can continue a begun reply. It is tried, since some silently start anew."""
        with self._asking:
            if self._continues is None:
                first = self._trial
                try:
                    rest = self.go_on(_TRIAL, "".join(first[:2]), 2) if len(first) > 2 else []
                except RequestRefused:
                    rest = []
                self._continues = bool(rest) and rest[0].text == first[2] != first[0]
            return self._continues

    def write(self, chats: Sequence[Chat], sampling: Sampling) -> Replies:
        def stream(number: int, report: Callable[[Reply], None]) -> None:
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
                    report(reply)
                else:
                    raise TransientError("cut its reply short")
                if not reply.text.strip() and attempts == 1:
                    raise TransientError(_EMPTY)
                return reply

            report(self.server.request("chat/completions", body, read))

        return stream_results(len(chats), self.server.concurrency, stream)

    def _read_stream(self, number: int, response: httpx2.Response, sampling: Sampling) -> Iterator[Reply]:
        text = ""
        for chunk in _chunks(response):
            if chunk is None:
                yield Reply(number, text, "stop")
                return
            if chunk.get("error"):
                raise TransientError(f"failed in mid-reply ({self.server.quote(chunk['error'])})")
            for choice in chunk["choices"][:1]:
                text = self.server.secrets.hide(
                    text + _content(choice.get("delta") or choice.get("message") or {})
                )
                reason = "stop" if sampling.has_ended(text, number) else choice.get("finish_reason")
                is_partial = any(each.search(reason or "") for each in (_TOO_LONG, _FILTERED, _BROKEN))
                if is_partial or len(without_thinking(text)) > 6 * sampling.max_tokens:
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


def _token(listed: dict[str, Any]) -> ReplyToken:
    others = listed.get("top_logprobs") or [listed]
    # Servers write minus infinity as null or as -9999.
    scored = [(str(other["token"]), other["logprob"]) for other in others]
    finite = [(text, float(p)) for text, p in scored if p is not None and not float(p) <= -1000]
    return ReplyToken(str(listed["token"]), finite)
