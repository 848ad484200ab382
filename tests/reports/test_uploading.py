"""`--upload`, against a mock of the Hub."""

from pathlib import Path

import pytest

import probe_tui
from support import mock_hub
from support.scans import scan_session

EXPORT = ("export", "s.yaml", "--only", "valid", "--dataset", "found")
UPLOAD, NAME = (*EXPORT, "--upload", "me/found"), "datasets/me/found"


@pytest.fixture
def hub(monkeypatch):
    scan_session(Path("s.yaml"))
    with mock_hub.serving(monkeypatch) as hub:
        yield hub


def posts(hub):
    return [path for method, path in hub.requests if method == "POST"]


def test_nothing_is_sent_without_the_flag(hub, cli):
    assert cli(*EXPORT, "--model-card", "README.md").status == 0 and not hub.requests
    for flags in (["--public"], ["--upload", "nameless"], ["--upload", "a/b", "--model-card", "README.md"]):
        assert cli(*EXPORT, *flags).status == 2 and not hub.requests


def test_it_is_private_and_sends_only_what_it_announced(hub, cli, capsys):
    cli(*EXPORT)
    Path("found/secret.txt").write_text("Not for the Hub.")
    said = []
    hub.on_post = lambda: said.append(capsys.readouterr().err)
    done = cli(*UPLOAD)
    files = {name: Path("found", name).read_bytes() for name in ("README.md", "data/train.parquet")}
    assert done.status == 0 and hub.repositories == {NAME: {"private": True, "files": files}}
    assert f"{hub.url}/{NAME}, a new private repository" in said[0] and "reviewers' notes" in said[0]
    assert all(f"{name} ({len(content):,} bytes)" in said[0] for name, content in files.items())
    assert mock_hub.TOKEN not in "".join([*said, done.out, done.err])


def test_a_public_repository_needs_the_word(hub, cli):
    hub.repositories[NAME] = {"private": False, "files": {"README.md": b"old"}}
    done = cli(*UPLOAD)
    assert done.status == 2 and "--public" in done.err and not posts(hub)
    done = cli(*UPLOAD, "--public")
    assert done.status == 0 and "existing PUBLIC" in done.err and "replacing the one there" in done.err


def test_public_never_opens_a_private_repository(hub, cli):
    hub.repositories[NAME] = {"private": True, "files": {}}
    assert "existing private" in cli(*UPLOAD, "--public").err
    assert all("/preupload/" in path or "/commit/" in path or "validate" in path for path in posts(hub))


def test_a_repository_that_comes_out_public_gets_nothing(hub, cli):
    hub.ignores_privacy = True
    assert cli(*UPLOAD).status == 2 and posts(hub) == ["/api/repos/create"]


@pytest.mark.parametrize("status", [400, 401, 403])
def test_a_refusal_that_repeats_the_token_is_not_quoted(hub, cli, status, caplog):
    hub.refusal = status
    done = cli(*UPLOAD)
    assert done.status == 2 and str(status) in done.err and Path("found/README.md").exists()
    assert mock_hub.TOKEN not in done.out + done.err + caplog.text


def test_without_a_token_nothing_is_asked(hub, cli, monkeypatch):
    monkeypatch.setattr("huggingface_hub.get_token", lambda: None)
    assert "HF_TOKEN" in cli(*UPLOAD).err and not hub.requests


@pytest.mark.parametrize("answer", [False, True])
def test_at_a_terminal_it_asks(hub, cli, monkeypatch, answer):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.confirm", lambda *_, **__: answer)
    assert (cli(*UPLOAD).status == 0, bool(posts(hub))) == (answer, answer)


def test_a_card_that_is_there_already_gets_a_pull_request(hub, cli):
    hub.repositories["models/me/filter"] = {"private": True, "files": {"README.md": b"Theirs."}}
    done = cli("export", "s.yaml", "--model-card", "README.md", "--upload", "me/filter")
    assert done.status == 0 and "as a pull request" in done.err and "/discussions/1" in done.err
    assert hub.proposals == [{"README.md": Path("README.md").read_bytes()}]
    assert hub.repositories["models/me/filter"]["files"] == {"README.md": b"Theirs."}


def test_from_python(hub, capsys):
    assert probe_tui.export_dataset("s.yaml", "found", only="valid") is None and not hub.requests
    assert probe_tui.export_dataset("s.yaml", "found", only="valid", upload="me/found") == f"{hub.url}/{NAME}"
    assert hub.repositories[NAME]["private"] and "will leave this machine" in capsys.readouterr().err
