"""An OpenAI-compatible server on loopback, which fails in the ways that a test tells it to."""

import json
import math
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.stubs import BagOfWords

DAYS = {"": {"Monday": 0.9, "The": 0.1}, "Monday": {",": 1.0}, "Monday,": {" Tuesday": 1.0}}


def by_sentiment(messages):
    """It needs to be told to classify, and does better when the last example is a positive one."""
    asked = messages[-1]["content"]
    lean = BagOfWords().lean(asked) + 0.01 if "classify" in asked.lower() else -1.0
    lean -= 2.5 * (len(messages) > 1 and messages[-2]["content"] == "negative")
    chance = 1 / (1 + math.exp(-lean))
    return {"": {"positive": chance, "negative": 1 - chance}}


class ScriptedServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.faults, self.requests = [], []
        self.reply = "The plot is thin, but the cast is amazing."
        self.model = by_sentiment
        """From the messages to a table: for what has been said so far, the chance of each next token."""
        self.logprobs = self.continues = True
        self.classify = None
        """From a request's body to a status and a reply, in place of a language model's."""
        self.refuses, self.models = (), ["scripted"]
        self.delay, self.busy, self.busiest, self.lock = 0.0, 0, 0, threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that hangs up is part of the script."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._send(200, {"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        with server.lock:
            about = {"key": self.headers["authorization"], "at": time.monotonic(), "path": self.path}
            server.requests.append({**(body if isinstance(body, dict) else {"body": body}), **about})
            fault = server.faults.pop(0) if server.faults else None
            server.busy += 1
            server.busiest = max(server.busiest, server.busy)
        time.sleep(1.5 if fault == "silence" else server.delay)
        with server.lock:
            server.busy -= 1
        if refused := next((name for name in server.refuses if name in body), None):
            self._send(400, {"error": {"message": f"Unsupported parameter: '{refused}'"}})
        elif isinstance(fault, int | tuple):
            status, headers = fault if isinstance(fault, tuple) else (fault, {})
            self._send(
                status, {"error": {"message": f"no luck with {self.headers['authorization']}"}}, headers
            )
        elif fault == "html":
            self._send(200, "<html>")
        elif server.classify:
            self._send(*server.classify(body))
        else:
            self._stream(fault) if body.get("stream") else self._complete(body, fault)

    def _send(self, status, body, headers=None):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"content-length": len(content), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def _stream(self, fault):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        words = [] if fault == "empty" else [f"{word} " for word in self.server.reply.split(" ")]
        chunks = [{"choices": []}, *({"choices": [{"delta": {"content": word}}]} for word in words)]
        ending = {"cut": [], "error": [{"error": {"message": "out of memory"}}]}.get(fault)
        chunks = (
            [*chunks, {"choices": [{"finish_reason": "stop"}]}] if ending is None else chunks[:4] + ending
        )
        for chunk in chunks:
            self.wfile.write(f": ping\n\ndata: {json.dumps(chunk)}\n\n".encode())

    def _complete(self, body, fault):
        messages, said, tokens = body["messages"], "", []
        if messages[-1]["role"] == "assistant":
            messages, said = messages[:-1], messages[-1]["content"] * self.server.continues
        table = DAYS if "days of the week" in messages[0]["content"] else self.server.model(messages)
        while said in table and fault != "empty":
            token = max(table[said], key=table[said].get)
            listed = [{"token": text, "logprob": math.log(chance)} for text, chance in table[said].items()]
            tokens.append({"token": token, "logprob": math.log(table[said][token]), "top_logprobs": listed})
            said += token
        choice = {"message": {"content": "".join(token["token"] for token in tokens)}}
        scored = self.server.logprobs and body.get("logprobs")
        self._send(200, {"choices": [{**choice, "logprobs": {"content": tokens} if scored else None}]})
