"""HTTP to a model's server: retries, time limits, and errors that say what to do."""

import os
import random
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx2

from probe_tui.config.model_config import NO_ADDRESS, ModelConfig, Role
from probe_tui.core.usage import Usage
from probe_tui.models.remote.parallel import stop_signal
from probe_tui.models.remote.replies import OverLimit, about_the_text, limited_reply, too_deep
from probe_tui.models.secrecy import Secrets, is_this_machine, key_for, named_secrets
from probe_tui.models.time_limits import (
    INTERRUPTED,
    POLL_SECONDS,
    TimedOut,
    TimeLimit,
    raise_if_stopped,
    run_on_thread,
)
from probe_tui.models.victim import Notify
from probe_tui.protocol.commands import Progress, Spent, Used
from probe_tui.util.errors import Interrupted, OutOfRequests, ProbeError, first_line

T = TypeVar("T")

ATTEMPTS, ATTEMPTS_IN_SILENCE = 4, 2
FIRST_WAIT, LONGEST_WAIT = 0.5, 60.0
# In first waits. A busy or cold server gets a minute, in pauses of at most 15 s.
_LONGEST_PAUSE, _LONGEST_TOTAL = 30, 120
_BUSY = (429, 503, 529)
# Hosted models differ in which of these they take, and name the one that they refuse.
_OPTIONAL = ("max_tokens", "logprobs", "temperature", "top_p", "seed")
# Many servers lack these, and word that in many ways.
_EXTRAS = {
    "chat_template_kwargs": "chat_template",
    "reasoning_effort": "reasoning|think",
    "stream_options": "stream_options|include_usage",
    "response_format": "response_format|schema|json|grammar|structured",
}
_FEW_LOGPROBS = 5
# These name max_tokens for its value, so sending it under its other name would not help.
_ABOUT_THE_BUDGET = re.compile(r"max_(completion_)?tokens.*(too large|limit was reached)")


class RequestCounter:
    def __init__(self, most: int | None) -> None:
        self.most, self.spent = most, 0
        self.on_spend: Callable[[int], None] = lambda _: None
        self._lock = threading.Lock()

    def spend(self) -> None:
        """Called before each attempt, since one that fails may be billed too."""
        with self._lock:
            if self.most is not None and self.spent >= self.most:
                raise OutOfRequests(self.most)
            self.spent += 1
            self.on_spend(self.spent)


_COUNTERS: dict[str, RequestCounter] = {}
"""By account, so that the requests to the victim, the writer and the judge count together."""


class TransientError(Exception):
    """Something that may pass if the request is sent again."""

    def __init__(self, what: str, wait: float | None = None) -> None:
        super().__init__(what)
        self.what, self.wait = what, wait


class _Busy(TransientError):
    pass


class _Unreachable(TransientError):
    pass


class RequestFailed(ProbeError):
    """The server is there, but keeps failing on this request. Whether its text is the cause is unknown."""


class RequestRefused(ProbeError):
    def __init__(self, cause: str, next_step: str, said: str, status: int = 0) -> None:
        super().__init__(cause, next_step)
        self.said, self.status = said, status


class TextRefused(RequestRefused):
    """A refusal of one request because of its text. Other texts may still be answered."""


class Server:
    """A connection to a model's server, by default one with an OpenAI-style API."""

    reply_style = "an OpenAI-style reply"
    after_refusal = "Check the model's name, and that the address is the API's, which mostly ends in /v1."
    optional: tuple[str, ...] = _OPTIONAL

    def __init__(self, role: Role, models: ModelConfig, notify: Notify) -> None:
        address, key_variable, flag = {
            "victim": (models.server, "PROBE_TUI_SERVER_KEY", "--server"),
            "writer": (models.writer_server, "PROBE_TUI_WRITER_KEY", "--writer-server"),
            "judge": (models.judge_server, "PROBE_TUI_JUDGE_KEY", "--judge-server"),
        }[role]
        if address in (NO_ADDRESS, ""):
            cause = f"'{models.name_of(role)}' was behind a server, and sessions hold no address."
            raise ProbeError(cause, f"Give it with {flag}.")
        if role == "judge" and address == models.writer_server and key_variable not in os.environ:
            key_variable = "PROBE_TUI_WRITER_KEY"
        notify(Progress(role, "Asking the server"))
        requests = models.requests
        self.concurrency = requests.concurrency
        self._timeout, self._key_variable = requests.timeout, key_variable
        self._counter = counter = _COUNTERS.setdefault(requests.account, RequestCounter(requests.most))
        counter.spent = max(counter.spent, requests.spent)
        counter.on_spend = lambda spent: notify(Spent(spent))
        self.own_cap = RequestCounter(None)
        """A further limit, on the requests to this server alone."""
        self._notify, self._topic = notify, role
        self._refused: set[str] = set()
        self._lists_few = self._must_think = False
        self._listed: dict[str, dict[str, Any]] | None = None
        self.usage, self._counting = Usage(), threading.Lock()
        self._slowest = 0.0
        self._calm_at = 0.0
        """A 429 is about the account, so every thread waits it out."""
        self.url = url = self.read_address(address)
        self._key = key_for(url.scheme, url.host, key_variable)
        self.keep_secret(dict(url.params))
        # Not its address, since errors are recorded in sessions.
        self.name = "The model's server" if role == "victim" else f"The {role}'s server"
        self._client = httpx2.Client(
            base_url=url.copy_with(query=None),
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=requests.timeout + 1,  # only ends the thread of a request that was given up
            trust_env=not is_this_machine(url.host),  # which a proxy cannot reach
        )

    def read_address(self, address: str) -> httpx2.URL:
        """The address is not quoted in errors, since it may hold a password."""
        with suppress(httpx2.InvalidURL, UnicodeError):
            url = httpx2.URL(address.strip())
            if url.scheme in ("http", "https") and url.host and not url.query:
                return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") or "/v1")
        raise ProbeError("The server's address is not one.", "Write it like http://localhost:8080/v1.")

    def keep_secret(self, values: dict[str, Any]) -> None:
        """Hides from now on the key, the address's password, and those values that are named like keys."""
        self.secrets = Secrets([self._key, *named_secrets(values)], self.url.username, self.url.password)

    def refuses(self, setting: str) -> bool:
        return setting in self._refused

    def count(self, more: Usage) -> None:
        with self._counting:
            self.usage += more
            if self._topic != "victim":
                self._notify(Used(self._topic, more))

    def models(self, attempts: int = ATTEMPTS) -> dict[str, dict[str, Any]]:
        """What the server says of each of its models, by name. Asking sends no text, and is free."""

        def by_name(response: httpx2.Response) -> dict[str, dict[str, Any]]:
            listed = response.json()["data"] or []  # Ollama's is null until a model is pulled
            return {self.secrets.hide(str(model["id"])): model for model in listed}

        if self._listed is None:
            self._listed = self.request("models", None, by_name, attempts)
        return self._listed

    def listing(self, name: str) -> dict[str, Any]:
        """Empty if the server lists no such model. It may answer all the same."""
        with suppress(RequestRefused, RequestFailed):
            listed = self.models(attempts=1)
            return listed.get(name) or listed.get(f"{name}:latest") or {}
        return {}

    def only_model(self, flag: str) -> str:
        offered = list(self.models())
        if len(offered) != 1:
            raise ProbeError(
                f"{self.name} offers {', '.join(offered[:8]) or 'no model'}.", f"Choose one with {flag}."
            )
        return offered[0]

    def request(
        self, path: str, body: Any, read: Callable[[httpx2.Response], T], attempts: int = ATTEMPTS
    ) -> T:
        """Sends with retries, and returns what `read` makes of the reply. `read` may raise TransientError."""
        failures = silences = pauses = 0
        wait = waited = 0.0
        while True:
            self._pause(wait)
            sent = self._adapted(body) if body is not None and self.optional else body
            try:
                return self._attempt(path, sent, read)
            except RequestRefused as refusal:
                if isinstance(refusal, TextRefused) or not (self.optional and self._gives_way(refusal, sent)):
                    raise
            except TimedOut:
                if (silences := silences + 1) == ATTEMPTS_IN_SILENCE:
                    raise
            except _Busy as fault:
                pauses += 1
                if pauses >= ATTEMPTS and waited >= _LONGEST_TOTAL * FIRST_WAIT:
                    raise self._still_busy(fault, waited) from None
                wait = self._wait_after(fault, pauses)
                self._calm_at = max(self._calm_at, time.monotonic() + wait)
                self._wait_out(waited, wait)
                wait, waited = 0.0, waited + wait
            except TransientError as fault:
                if (failures := failures + 1) == attempts:
                    raise self._gave_up(fault, failures) from None
                wait = self._wait_after(fault, failures)

    def _wait_after(self, fault: TransientError, times: int) -> float:
        if fault.wait and fault.wait > LONGEST_WAIT:
            raise ProbeError(f"{self.name} {fault.what}.", f"It asks you to wait {fault.wait:,.0f} s.")
        growing = FIRST_WAIT * min(2.0 ** (times - 1) * random.uniform(1, 1.25), _LONGEST_PAUSE)
        return max(fault.wait or 0.0, growing)

    def _wait_out(self, waited: float, wait: float) -> None:
        share = min(1.0, waited / (_LONGEST_TOTAL * FIRST_WAIT))
        self._notify(Progress(self._topic, "Waiting for a busy or cold server", share))
        try:
            self._pause(wait)
        finally:
            self._notify(Progress(self._topic, None))

    def _pause(self, seconds: float) -> None:
        stop, until = stop_signal(), time.monotonic() + seconds
        while not stop.is_set():
            raise_if_stopped()
            if (left := max(until, self._calm_at) - time.monotonic()) <= 0:
                return
            stop.wait(min(left, POLL_SECONDS))
        raise Interrupted

    def _gives_way(self, refusal: RequestRefused, sent: dict[str, Any] | None) -> bool:
        """Whether later requests will do without a setting that the refusal names."""
        if sent is None or _ABOUT_THE_BUDGET.search(refusal.said):
            return False
        if "top_logprobs" in refusal.said and sent.get("top_logprobs", 0) > _FEW_LOGPROBS:
            self._lists_few = True
            return True
        named = [name for name in self.optional if name in refusal.said and name in sent]
        if named or refusal.status not in (400, 422):
            self._refused.update(named[:1])
            return bool(named)
        extras = [name for name in _EXTRAS if name in sent]
        named = [name for name in extras if re.search(_EXTRAS[name], refusal.said, re.IGNORECASE)][:1]
        if named == ["reasoning_effort"] and sent[named[0]] != "low" and re.search(r"\blow\b", refusal.said):
            self._must_think = True
        else:
            self._refused.update(named or extras)
        return bool(extras)

    def _adapted(self, body: dict[str, Any]) -> dict[str, Any]:
        kept = {
            name: value for name, value in body.items() if name.replace("top_log", "log") not in self._refused
        }
        if self._lists_few and "top_logprobs" in kept:
            kept["top_logprobs"] = _FEW_LOGPROBS
        if self._must_think and "reasoning_effort" in kept:
            kept["reasoning_effort"] = "low"
        if "max_tokens" in self._refused and "max_tokens" in body:
            kept["max_completion_tokens"] = body["max_tokens"]
        return kept

    def _attempt(self, path: str, body: Any, read: Callable[[httpx2.Response], T]) -> T:
        if body is not None:  # listing the models is free
            self.own_cap.spend()
            self._counter.spend()
            self.count(Usage(requests=1))
        limit = TimeLimit(self.name, self._timeout, self._slowest)
        stop, given_up = stop_signal(), threading.Event()

        def problem() -> ProbeError | None:
            return Interrupted() if stop.is_set() or INTERRUPTED.is_set() else limit.problem()

        try:
            # On a thread, because a socket's time-out starts again with every byte.
            result = run_on_thread(lambda: self._exchange(path, body, read, given_up), problem)
        except OverLimit as over:
            raise ProbeError(f"{self.name} sent {over}.", "Check that the address is the model's.") from None
        finally:
            given_up.set()
        self._slowest = max(self._slowest, limit.seconds)
        return result

    def _exchange(
        self, path: str, body: Any, read: Callable[[httpx2.Response], T], given_up: threading.Event
    ) -> T:
        try:
            with self._client.stream("GET" if body is None else "POST", path, json=body) as raw:
                response = limited_reply(raw, given_up)
                if not response.is_success:
                    raise self._error(response, _retry_after(raw.headers.get("retry-after")))
                return read(response)
        except (httpx2.ConnectError, httpx2.ProxyError) as error:
            raise _Unreachable(f"cannot be reached ({self.quote(first_line(error))})") from None
        except httpx2.RequestError:
            raise TransientError("cut its reply short") from None
        except RecursionError:
            raise too_deep() from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise TransientError(f"sent something that is not {self.reply_style}") from None

    def _error(self, response: httpx2.Response, retry_after: float | None) -> Exception:
        status, said = response.status_code, self._complaint(response)
        what = f"answered {status}" + (f" ({said})" if said else "")
        if why := about_the_text(status, response.text):
            return TextRefused(f"{self.name} refused {why}: it {what}.", "Try another text.", said)
        if status == 429 and "insufficient_quota" in response.text:
            return ProbeError(f"{self.name} {what}.", "Add credit to the account.")
        if status in _BUSY:
            return _Busy(what, retry_after)
        if status == 408 or status >= 500:
            return TransientError(what, retry_after)
        if status == 401 or (status == 403 and "logprobs" not in said) or "API_KEY_INVALID" in response.text:
            # Its words are left out: some servers quote part of the key.
            return ProbeError(f"{self.name} refused the key ({status}).", f"Put it in {self._key_variable}.")
        if 300 <= status < 400:  # following it would hand the texts to a host that the user never named
            return ProbeError(f"{self.name} {what}.", "Redirects are not followed: give the final address.")
        return RequestRefused(f"{self.name} {what}.", self.after_refusal, said, status)

    def _complaint(self, response: httpx2.Response) -> str:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            body = response.json()
            body = body[0] if isinstance(body, list) else body  # as Gemini wraps it
            return self.quote(body.get("error") or body.get("detail") or body["message"])
        is_plain = response.headers["content-type"].startswith("text/plain") and response.text.strip()
        return self.quote(response.text) if is_plain else response.reason_phrase

    def quote(self, error: object) -> str:
        """A server's error message without secrets or the address, since sessions record it."""
        said = error.get("message", error) if isinstance(error, dict) else error
        text, url = self.secrets.hide(str(self.secrets.hide_within(said))), self.url
        parts = (str(url), url.raw_path.decode(), url.query.decode(), url.path, url.netloc.decode(), url.host)
        for part in (part for part in (*parts, *url.params.values()) if len(part) > 3):
            text = text.replace(part, "[address]")
        return " ".join(text.split())[:200].rstrip(".")

    def _still_busy(self, fault: TransientError, waited: float) -> ProbeError:
        next_step = "Lower --concurrency, or wait." if "answered 429" in fault.what else "Try again later."
        return ProbeError(f"{self.name} still {fault.what} after {waited:.0f} s.", next_step)

    def _gave_up(self, fault: TransientError, failures: int) -> ProbeError:
        cause = f"{self.name} {fault.what}" + (f", {failures} times over." if failures > 1 else ".")
        kind = ProbeError if isinstance(fault, _Unreachable) else RequestFailed
        return kind(cause, "Check the address, and that the server is running.")


def _retry_after(header: str | None) -> float | None:
    """It is a number of seconds, or a date."""
    if header is not None and re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    with suppress(ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(header or "") - datetime.now(UTC)).total_seconds())
    return None
