"""A language model behind an OpenAI-style API, and its whole replies, for a victim or the judge."""

import math
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import httpx2
from msgspec.structs import replace

from probe_tui.config.model_config import SERVED_REPLY_TOKENS, ModelConfig, Role
from probe_tui.core.chat import Chat, Turn, without_thinking
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.core.usage import Usage
from probe_tui.models.remote.server import RequestFailed, RequestRefused, Server, TextRefused, TransientError
from probe_tui.models.victim import Notify
from probe_tui.models.writing import cut_off

ALTERNATIVES = 20
"""The most that OpenAI's API lists for a token."""
CONTINUE = {"continue_final_message": True, "add_generation_prompt": False}
"""vLLM needs these to go on from a last assistant's turn. llama.cpp does so by itself."""
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
"""Ollama and OpenAI read the first, and llama.cpp and vLLM the second."""
TRIAL = (Turn("user", "List the days of the week, from Monday. Say nothing else."),)
LEAST_ROOM = 128
"""A server with a short context is asked for less and less room, down to this many tokens."""

EMPTY = "sent an empty reply"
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
        self._usual = {} if role == "victim" else _NO_THINKING
        self._trial: list[str] = []
        self._continues: bool | None = None
        self._asking = threading.Lock()

    def body(self, chat: Chat, **settings: Any) -> dict[str, Any]:
        # JSON as UTF-8 cannot hold a lone surrogate.
        turns = [{"role": t.role, "content": t.content.encode(errors="replace").decode()} for t in chat]
        return {"model": self.info.name, "messages": turns, **self._usual, **settings}

    def answer(self, chat: Chat, logprobs: bool, **extras: Any) -> Completion:
        """The whole reply, with all the room for thinking that the server allows beside this chat."""
        room = self._room
        while (reply := self.complete(chat, room, logprobs, **extras)).lacks_room and room > LEAST_ROOM:
            room = max(LEAST_ROOM, room // 2)
        if chat is TRIAL:
            self._room = room
        return reply

    def complete(self, chat: Chat, max_tokens: int, logprobs: bool, **extras: Any) -> Completion:
        """Without sampling. An empty reply is asked for once more."""
        wanted = {"logprobs": True, "top_logprobs": ALTERNATIVES} if logprobs else {}
        body = self.body(chat, max_tokens=max_tokens, temperature=0, **wanted, **extras)
        seen: list[Completion] = []

        def read(response: httpx2.Response) -> Completion:
            response.read()
            whole = (meter := TokenMeter(body)).noting(response.json())
            self.server.count(meter.usage)
            seen.append(reply := self._completion(whole["choices"], max_tokens))
            if not (reply.text or reply.tokens or reply.problem) and len(seen) == 1:
                raise TransientError(EMPTY)
            return reply

        try:
            return self.server.request("chat/completions", body, read)
        except RequestFailed as failure:
            if chat is TRIAL:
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
        whole = self.server.secrets.hide(content_of(message))
        text = without_thinking(whole)
        if is_cut := bool(_TOO_LONG.search(ending)):
            problem = cut_off(max_tokens)
        elif _BROKEN.search(ending):
            problem = "The server broke off its reply."
        elif message.get("refusal"):
            problem = "It refused to answer."
        tokens = [_token(each) for each in (choice.get("logprobs") or {}).get("content") or []]
        apart = _thoughts_of(message)
        written = "".join(token.text for token in tokens)
        has_thought = bool(apart) or text != whole or without_thinking(written) != written
        return Completion(text.strip(), tokens, problem, is_cut, has_thought or (is_cut and not whole))

    def try_out(self, logprobs: bool) -> bool:
        """Learns whether the model thinks and samples. Returns whether it gave log-probabilities."""
        reply = self.answer(TRIAL, logprobs)
        self.thinks, self._trial = reply.has_thought, [token.text for token in reply.tokens]
        self.info = replace(self.info, samples=self.server.refuses("temperature"))
        return any(len(token.alternatives) > 1 for token in reply.tokens)

    def go_on(self, chat: Chat, said: str, max_tokens: int) -> Sequence[ReplyToken]:
        """The tokens after `said`, as if the model had begun its reply so."""
        return self.complete((*chat, Turn("assistant", said)), max_tokens, True, **CONTINUE).tokens

    def can_continue(self) -> bool:
        """Whether the server can continue a begun reply. It is tried, since some silently start anew."""
        with self._asking:
            if self._continues is None:
                first = self._trial
                try:
                    rest = self.go_on(TRIAL, "".join(first[:2]), 2) if len(first) > 2 else []
                except RequestRefused:
                    rest = []
                self._continues = bool(rest) and rest[0].text == first[2] != first[0]
            return self._continues


class TokenMeter:
    """The tokens of one request, as the server counts them. Failing that, about four characters each."""

    def __init__(self, body: dict[str, Any]) -> None:
        self._asked, self._said = sum(len(turn["content"]) for turn in body["messages"]), 0
        self._counted: Usage | None = None

    def noting(self, chunk: Any) -> Any:
        """Takes a whole reply, or a chunk of a stream, and gives it back."""
        with suppress(LookupError, TypeError, AttributeError):
            choice = chunk["choices"][0]
            part = choice.get("delta") or choice["message"]
            self._said += len(content_of(part) + _thoughts_of(part))
        with suppress(LookupError, TypeError, AttributeError):
            if usage := chunk.get("usage"):
                counts = usage["prompt_tokens"], usage["completion_tokens"]
            else:
                own = chunk["timings"]
                counts = own["cache_n"] + own["prompt_n"], own["predicted_n"]
            if all(type(count) is int and 0 <= count < 1e9 for count in counts):
                self._counted = Usage(0, *counts)
        return chunk

    @property
    def usage(self) -> Usage:
        estimate = Usage(0, math.ceil(self._asked / 4), math.ceil(self._said / 4), estimated=True)
        return estimate if self._counted is None else self._counted


def is_partial(finish_reason: str) -> bool:
    return any(each.search(finish_reason) for each in (_TOO_LONG, _FILTERED, _BROKEN))


def content_of(message: dict[str, Any]) -> str:
    content = message.get("content") or message.get("refusal") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def _thoughts_of(message: dict[str, Any]) -> str:
    return str(message.get("reasoning") or message.get("reasoning_content") or "")


def _token(listed: dict[str, Any]) -> ReplyToken:
    others = listed.get("top_logprobs") or [listed]
    # Servers write minus infinity as null or as -9999.
    scored = [(str(other["token"]), other["logprob"]) for other in others]
    finite = [(text, float(p)) for text, p in scored if p is not None and not float(p) <= -1000]
    return ReplyToken(str(listed["token"]), finite)
