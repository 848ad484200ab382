"""A classifier behind HTTP, in Hugging Face's inference shape or in one that the user describes."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import httpx2

from probe_tui.config.model_config import HTTP_CLASSIFIER, ModelConfig
from probe_tui.core.aim import Aim
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.core.tasks import TASKS, Task
from probe_tui.models.black_box.interpreter import OutputHints
from probe_tui.models.black_box.outputs import SHAPES, MalformedOutput, OutputReader, OutputRow, Text
from probe_tui.models.black_box.victim import TRIAL, TRIAL_PAIRS, BlackBox, row_by_row, trial_results
from probe_tui.models.remote.parallel import in_order
from probe_tui.models.remote.server import ATTEMPTS, RequestFailed, RequestRefused, Server, TextRefused
from probe_tui.models.victim import Notify
from probe_tui.util.errors import ProbeError, first_line

# Text Embeddings Inference takes no more, unless it is told to.
TEXTS_PER_REQUEST = 32
TOKENS_PER_TEXT = 30
_MANY, _ONE, _PAIR = "{texts}", "{text}", "{text_pair}"
_EVERY_CLASS = {"top_k": 10_000}
_CUTTING = {**_EVERY_CLASS, "truncation": True}
_DESCRIBE = "Describe its request with --http-body, and where its reply has the scores with --http-scores."


class ClassifierServer(Server):
    """A server whose address and requests are used exactly as they are given."""

    reply_style = "JSON"
    after_refusal = f"Check the address. {_DESCRIBE}"
    optional = ()

    def read_address(self, address: str) -> httpx2.URL:
        with suppress(httpx2.InvalidURL, UnicodeError):
            url = httpx2.URL(address.strip())
            if url.scheme in ("http", "https") and url.host:
                return url
        raise ProbeError("The model's address is not one.", "Write it like http://localhost:8080/predict.")


def _as_pipeline_takes(parts: list[str]) -> Any:
    return {"text": parts[0], "text_pair": parts[1]} if parts[1:] else parts[0]


class RequestFormat:
    """A request's JSON with places for the texts, and the way to the scores in its reply."""

    def __init__(
        self, body: Any, scores: str, write: Callable[[list[str]], Any] = _as_pipeline_takes
    ) -> None:
        self._body, self._steps, self._write = body, scores.split(".") if scores else [], write
        written = json.dumps(body)
        self.texts_at_once = TEXTS_PER_REQUEST if f'"{_MANY}"' in written else 1
        self.needs_pairs = _PAIR in written
        if (self.texts_at_once > 1) == (_ONE in written) or (self.needs_pairs and _ONE not in written):
            raise ProbeError(
                f'--http-body needs either "{_MANY}" or "{_ONE}".',
                f"""Write it like '{{"input": "{_ONE}"}}'.""",
            )

    def request(self, texts: list[Text]) -> Any:
        # JSON as UTF-8 cannot hold a lone surrogate.
        parts = [
            [part.encode(errors="replace").decode() for part in ([text] if isinstance(text, str) else text)]
            for text in texts
        ]
        if len(parts[0]) > 2 or (self.needs_pairs and len(parts[0]) == 1):
            wanted = "a pair of texts" if self.needs_pairs else "one text or a pair"
            raise ProbeError(f"This model reads {wanted}.", "Give them with --text and --text-pair.")
        return self._filled(self._body, parts)

    def _filled(self, body: Any, texts: list[list[str]]) -> Any:
        if isinstance(body, dict):
            return {key: self._filled(value, texts) for key, value in body.items()}
        if isinstance(body, list):
            return [self._filled(value, texts) for value in body]
        if body == _MANY:
            return list(map(self._write, texts))
        if body == _ONE and not self.needs_pairs:
            return self._write(texts[0])
        if not isinstance(body, str):
            return body
        if _ONE in body and len(texts[0]) > 1 and not self.needs_pairs:
            raise ProbeError("--http-body has no place for a second text.", f"Add {_PAIR} to it.")
        return re.sub(r"\{text(_pair)?\}", lambda found: texts[0][bool(found[1])], body)

    def scores(self, reply: Any) -> Any:
        return _follow(reply, self._steps)


def _follow(value: Any, steps: list[str]) -> Any:
    """A key that meets a list is taken from each of its items."""
    if not steps:
        return value
    if isinstance(value, dict) and steps[0] in value:
        return _follow(value[steps[0]], steps[1:])
    if isinstance(value, list) and not steps[0].isdecimal():
        return [_follow(item, steps) for item in value]
    if isinstance(value, list) and int(steps[0]) < len(value):
        return _follow(value[int(steps[0])], steps[1:])
    has = f", only {', '.join(list(value)[:8])[:200]}" if isinstance(value, dict) and value else ""
    raise MalformedOutput(f"The server's reply has no '{steps[0]}'{has}.", "Mend --http-scores.")


class _Client:
    """Sends texts in one format, which it tries out when it is built."""

    def __init__(
        self,
        server: ClassifierServer,
        shape: RequestFormat,
        trial: tuple[Text, ...],
        task: Task | None,
        tries_once: bool = False,
    ) -> None:
        """`task` reads each result, unless it is None and they are scores."""
        self.server, self.shape, self.who = server, shape, server.name
        self._reader, self._task = OutputReader(server.name, task), task
        texts = list(TRIAL_PAIRS if shape.needs_pairs else trial)
        rows = partial(self._rows, attempts=1 if tries_once else ATTEMPTS)
        self.trial = trial_results(lambda texts: list(self._batched(rows, texts)), texts, (TextRefused,))

    def ask(self, texts: list[Text]) -> Iterator[OutputRow]:
        errors, good = (RequestRefused, RequestFailed, MalformedOutput), next(iter(self.trial))
        again = partial(self._rows, attempts=1)  # the batch has been through its retries
        return self._batched(lambda batch: row_by_row(self._rows, batch, errors, good, again), texts)

    def _batched(
        self, rows: Callable[[list[Text]], list[OutputRow]], texts: list[Text]
    ) -> Iterator[OutputRow]:
        size = self.shape.texts_at_once
        batches = [texts[first : first + size] for first in range(0, len(texts), size)]
        for found in in_order(len(batches), self.server.concurrency, lambda n: rows(batches[n])):
            yield from found

    def _rows(self, texts: list[Text], attempts: int = ATTEMPTS) -> list[OutputRow]:
        return self._reader.rows(partial(self._post, attempts=attempts), texts)

    def _post(self, texts: list[Text], attempts: int) -> Any:
        server = self.server
        sent = self.shape.request(texts)
        reply = server.secrets.hide_within(
            server.request(str(server.url), sent, httpx2.Response.json, attempts)
        )
        if isinstance(reply, dict) and isinstance(error := reply.get("error"), str | dict) and error:
            raise RequestRefused(f"{server.name} failed ({server.quote(error)}).", _DESCRIBE, "")
        results = self.shape.scores(reply)
        # A list of one triple would pass for a batch of one text.
        return [results] if self._task is not None and self.shape.texts_at_once == 1 else results


def load_classifier(models: ModelConfig, notify: Notify) -> BlackBox:
    server = ClassifierServer("victim", models, notify)
    try:
        client = _client(server, models)
    except ProbeError as error:
        if error.next_step != SHAPES:
            raise
        raise ProbeError(error.cause, _DESCRIBE) from None
    shape, hints = client.shape, OutputHints(models.labels, models.task, models.outputs)
    info = ModelInfo(HTTP_CLASSIFIER, HTTP_CLASSIFIER, "unknown", SERVER, needs_pairs=shape.needs_pairs)
    batch_tokens = TOKENS_PER_TEXT * shape.texts_at_once * server.concurrency
    return BlackBox(info, client, hints, batch_tokens, notify)


def _client(server: ClassifierServer, models: ModelConfig) -> _Client:
    """For the user's shape, or else the first of the usual ones that the server takes."""
    scores, trial = models.http_scores, (models.task and TASKS[models.task].trial_texts) or TRIAL
    task = TASKS[models.task](models.labels, Aim()) if models.task else None
    client = partial(_Client, server, trial=trial, task=task if task and task.result_shape else None)
    if models.http_body:
        body = _parsed(models.http_body)
        server.keep_secret({"query": dict(server.url.params), "body": body})
        return client(RequestFormat(body, scores))
    *usual, last = (
        RequestFormat({"inputs": _MANY, "parameters": _CUTTING}, scores),
        RequestFormat({"inputs": _MANY, "parameters": _EVERY_CLASS}, scores),
        RequestFormat({"inputs": _MANY, "truncate": True}, scores, write=list),  # Text Embeddings Inference
        RequestFormat(
            {"inputs": _ONE, "parameters": _CUTTING}, scores
        ),  # Hugging Face promises only one text
        RequestFormat({"inputs": _ONE, "parameters": _EVERY_CLASS}, scores),
    )
    for shape in usual:
        with suppress(RequestRefused, RequestFailed, MalformedOutput):
            return client(shape, tries_once=shape is not usual[0])
    return client(last, tries_once=True)


def _parsed(body: str) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise ProbeError(
            f"--http-body is not JSON: {first_line(error)}.", f"""Write it like '{{"inputs": "{_MANY}"}}'."""
        ) from error
