"""Downloads, against a small Hub on loopback."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

FILES = {"config.json": b"{}", "vocab.txt": b"a", "model.safetensors": b"0" * 25_000_000, "tf_model.h5": b"x"}
LOCATE = """
import sys
from probe_tui.core.errors import ProbeError
from probe_tui.models.hub import locate
try:
    found = locate(sys.argv[1], lambda text, share: print(text, share))
    print(found.revision, sorted(file.name for file in found.folder.iterdir()))
except ProbeError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        if path == "/api/models/acme/tiny":
            body = json.dumps(
                {"id": "acme/tiny", "siblings": [{"rfilename": name} for name in FILES]}
            ).encode()
        else:
            body = FILES.get(path.rpartition("/")[2]) if "acme/tiny/" in path else None
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def locate(hub, tmp_path):
    def locate(name, **extra):
        place = {"HF_HOME": str(tmp_path / "hf"), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        env = {**os.environ, "HF_HUB_OFFLINE": "0", "HF_HUB_CACHE": str(tmp_path / "hub"), **place, **extra}
        return subprocess.run(
            [sys.executable, "-c", LOCATE, name], env=env, capture_output=True, text=True
        ).stdout

    return locate


def test_a_download_shows_progress_takes_only_what_is_needed_and_then_works_offline(locate):
    found = f"{'a' * 40} ['config.json', 'model.safetensors', 'vocab.txt']\n"
    first = locate("acme/tiny")
    assert "Downloading tiny (25 MB) 1.0" in first and first.endswith(found)
    assert locate("acme/tiny", HF_HUB_OFFLINE="1") == found


def test_a_mistyped_name_is_told_apart_from_no_network(locate):
    assert "Check the spelling" in locate("acme/tinny")
    assert "'acme/tiny' is not downloaded, and the Hugging Face Hub cannot" in locate(
        "acme/tiny", HF_HUB_OFFLINE="1"
    )
