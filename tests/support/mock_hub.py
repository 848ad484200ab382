"""As much of the Hub as an upload needs, on loopback."""

import base64
import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "hf_" + "madeUpForTests" * 2


class MockHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories, self.requests, self.proposals = {}, [], []
        self.ignores_privacy, self.refusal, self.on_post = False, None, lambda: None

    def answer(self, method, path, query, body):
        if path == "/api/repos/create":
            asked = json.loads(body)
            name = f"{asked.get('type', 'model')}s/{asked['organization']}/{asked['name']}"
            is_private = bool(asked.get("private") or asked.get("visibility") == "private")
            self.repositories[name] = {"private": is_private and not self.ignores_privacy, "files": {}}
            return {"url": f"{self.url}/{name.removeprefix('models/')}"}
        if path == "/api/validate-yaml":
            return {}
        name = "/".join(path.split("/")[2:5])
        if (repository := self.repositories.get(name)) is None:
            return None
        if method == "GET":
            listed = [{"rfilename": file} for file in repository["files"]]
            return {"id": name.partition("/")[2], "private": repository["private"], "siblings": listed}
        if "/preupload/" in path:
            files = json.loads(body)["files"]
            return {
                "files": [{"path": f["path"], "uploadMode": "regular", "shouldIgnore": False} for f in files]
            }
        lines = (line["value"] for line in map(json.loads, body.splitlines()) if line["key"] == "file")
        files = {line["path"]: base64.b64decode(line["content"]) for line in lines}
        home = f"{self.url}/{name.removeprefix('models/')}"
        done = {"commitUrl": f"{home}/commit/{'a' * 40}", "commitOid": "a" * 40}
        if "create_pr=1" in query:
            self.proposals.append(files)
            return done | {"pullRequestUrl": f"{home}/discussions/1"}
        repository["files"] |= files
        return done


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, (path, _, query) = self.server, self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hub.requests.append((self.command, path))
        if self.command == "POST":
            hub.on_post()
        if hub.refusal and self.command == "POST":
            status, answer = hub.refusal, {"error": f"Bad token: {self.headers['Authorization']}"}
        else:
            answer = hub.answer(self.command, path, query, body)
            status = 404 if answer is None else 200
        content = json.dumps(answer or {}).encode()
        self.send_response(status)
        if status == 404:
            self.send_header("X-Error-Code", "RepoNotFound")
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serving(monkeypatch):
    """While it runs it is the Hub's endpoint, and no other address can be looked up."""
    from huggingface_hub import constants

    with MockHub() as hub:
        look_up, strays = socket.getaddrinfo, []

        def only_the_mock(host, port, *more, **named):
            if (host, port) != hub.server_address:
                strays.append((host, port))
                raise OSError("only the mock can be reached")
            return look_up(host, port, *more, **named)

        monkeypatch.setattr(socket, "getaddrinfo", only_the_mock)
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        for name, value in {"HF_ENDPOINT": hub.url, "HF_TOKEN": TOKEN, "no_proxy": "127.0.0.1"}.items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
        assert not strays
