"""Revisions, adapters and code on a small Hub on loopback."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

OLD, NEW, LORA = "1" * 40, "2" * 40, "3" * 40
PLAIN = {"config.json": b'{"auto_map": {"AutoModel": "own.Net"}}', "vocab.txt": b"a", "own.py": b"pass"}
BASE = json.dumps({"base_model_name_or_path": "acme/base", "revision": "v1"}).encode()
COMMITS = {("base", "v1"): OLD, ("base", "main"): NEW, ("lora", "main"): LORA}
FILES = {
    OLD: {**PLAIN, "model.safetensors": b"old"},
    NEW: {**PLAIN, "model.safetensors": b"new"},
    LORA: {"adapter_config.json": BASE, "adapter_model.safetensors": b"lora"},
}
LOCATE = """
import json, sys
from probe_tui.core.errors import ProbeError
from probe_tui.models.hub import locate
for name, revision, trusted in json.loads(sys.argv[1]):
    try:
        found = locate(name, lambda *_: None, revision, trusted)
        weights = (found.folder / "model.safetensors").read_text()
        print(found.revision, found.pinned or "-", weights, (found.folder / "own.py").exists())
    except ProbeError as error:
        print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = re.search(r"acme/(\w+)(?:/(?:revision|resolve)/(\w+))?(?:/([\w.]+))?", self.path)
        name, revision, file = asked.groups() if asked else ("", "", "")
        commit, body = COMMITS.get((name, revision or "main"), revision), None
        if commit in FILES:
            listing = {"id": name, "sha": commit, "siblings": [{"rfilename": each} for each in FILES[commit]]}
            body = FILES[commit].get(file) if file else json.dumps(listing).encode()
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def locate(tmp_path):
    def locate(*wanted, offline="0"):
        place = {"HF_HOME": str(tmp_path / "hf"), "HF_HUB_CACHE": str(tmp_path / "hub")}
        address = f"http://127.0.0.1:{server.server_port}"
        env = {**os.environ, **place, "HF_ENDPOINT": address, "HF_HUB_OFFLINE": offline}
        command = [sys.executable, "-c", LOCATE, json.dumps(wanted)]
        return subprocess.run(
            command, env=env, capture_output=True, text=True, check=True
        ).stdout.splitlines()

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield locate
        server.shutdown()


def test_a_revision_and_an_adapters_base_are_fetched_and_then_work_offline(locate):
    wanted = [("acme/lora", "", False), ("acme/base", "", False), ("acme/base", "v1", False)]
    found = [f"{LORA}+{OLD} - old False", f"{NEW} - new False", f"{OLD} {OLD} old False"]
    assert locate(*wanted) == found
    assert locate(*wanted, ("acme/base", OLD, False), offline="1") == [*found, found[-1]]


def test_code_is_fetched_only_once_it_is_trusted_and_a_wrong_revision_is_named(locate):
    plain, trusted, wrong = locate(
        ("acme/base", "", False), ("acme/base", "", True), ("acme/base", "v9", False)
    )
    assert plain.endswith("False") and trusted.endswith("True") and "at the revision 'v9'" in wrong
