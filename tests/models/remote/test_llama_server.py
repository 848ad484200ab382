"""The writer and the judge on a real llama-server."""

from pathlib import Path

import pytest

from probe_tui.config.model_config import ModelConfig
from probe_tui.core.chat import make_chat
from probe_tui.models.writing import LINES, Sampling
from support import llama_cpp
from support.loaders import load_model

KEY = "sk-very-secret-0123456789"
CHAT = make_chat("Answer briefly.", [("Capital of Italy?", "It is Rome.")], "Capital of France?")

pytestmark = [pytest.mark.real, pytest.mark.slow]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    if llama_cpp.find_server() is None:
        pytest.skip("llama-server is not on the PATH; conda-forge's llama.cpp has it")
    pytest.importorskip("gguf")
    model = llama_cpp.convert("HuggingFaceTB/SmolLM2-135M-Instruct", tmp_path_factory.mktemp("m") / "s.gguf")
    with llama_cpp.serving(model, "--api-key", KEY) as url:
        yield url


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("PROBE_TUI_WRITER_KEY", KEY)


def test_it_streams_keeps_to_a_schema_goes_on_from_a_start_and_counts(address):
    writer = load_model("writer", ModelConfig(writer_server=address), lambda _: None)

    def texts(**settings):
        return [reply.text for news in writer.write([CHAT], Sampling(20, **settings)) for reply in news]

    *growing, whole = texts()
    assert "Paris" in whole and len(set(growing)) > 2 and all(map(whole.startswith, growing))
    assert writer.size == 134_515_008 and writer.usage.requests == 1 and writer.usage.prompt_tokens > 40
    assert texts(schema={"type": "string", "enum": ["Oslo", "Lima"]})[-1] in ("Oslo", "Lima")
    assert len(texts(schema={**LINES, "minItems": 3, "maxItems": 3})[-1].split("\n")) == 3
    assert texts(start="The capital of France is ", is_done=bool)[-1] == "Paris"
    assert not writer.usage.estimated


def test_it_writes_and_judges_and_no_secret_reaches_the_session(stubs, cli, address, monkeypatch):
    flags = "--writer-server", address, "--judge-server", "writer"
    done = cli("generate", "--text", "A wonderful film.", "--count", 3, *flags, "--out", "s.yaml")
    assert done.status == 0 and "The writer's server: " in done.err
    done = cli("attack", "--text", "A wonderful film.", "--recipe", "pwws", *flags, "--out", "a.yaml")
    assert "The judge's server: " in done.err and "judge server: s.gguf says" in Path("a.yaml").read_text()
    saved = Path("s.yaml").read_text() + Path("a.yaml").read_text()
    assert KEY not in saved and "127.0.0.1" not in saved
    monkeypatch.setenv("PROBE_TUI_WRITER_KEY", "sk-another-0123456789")
    assert "refused the key" in cli("generate", "--text", "A wonderful film.", *flags).err
