from pathlib import Path

import pytest

from probe_tui import ProbeError
from probe_tui.cli.model_flags import models_from
from probe_tui.config.model_config import INSTRUCTION_MODEL, NO_ADDRESS, ModelConfig
from probe_tui.config.settings import save_settings, settings_path
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.session.recorded_models import recorded_models
from probe_tui.session.state import SessionState

OLLAMA, LLAMA_CPP = "http://127.0.0.1:11434/v1", "http://127.0.0.1:8080/v1"
KEY = "sk-very-secret-0123456789"


def chosen(**flags):
    """It only reads the choice: nothing is sent."""
    models = models_from(flags)
    return models.writer_server, models.writer, models.judge_server, models.judge


def test_one_setting_names_the_writer_and_one_word_makes_it_the_judge():
    assert chosen() == ("", INSTRUCTION_MODEL, "", "")
    assert chosen(writer_server="llama.cpp") == (LLAMA_CPP, INSTRUCTION_MODEL, "", "")
    save_settings({"writer_server": "ollama#qwen3:8b", "judge_server": "writer"})
    assert chosen() == (OLLAMA, "qwen3:8b") * 2 and chosen(writer="gemma3") == (OLLAMA, "gemma3") * 2
    assert chosen(writer_server="") == ("", INSTRUCTION_MODEL, "", "")
    assert chosen(writer_server="llama.cpp") == (LLAMA_CPP, INSTRUCTION_MODEL, "", "")


@pytest.mark.parametrize(
    ("flags", "message"),
    [({"writer_server": "olama"}, "give ollama or llama.cpp"), ({"judge_server": "writer"}, "has none")],
)
def test_a_bad_name_says_what_to_give(flags, message):
    with pytest.raises(ProbeError, match=message):
        chosen(**flags)


def test_a_session_chooses_neither_a_server_nor_a_model_on_one():
    state = SessionState()
    state.helpers["writer"] = ModelInfo("costly:cloud", "served:costly:cloud", "unknown", SERVER)
    assert recorded_models(state, ModelConfig()).writer_server == NO_ADDRESS
    own = ModelConfig(writer="mine", writer_server=OLLAMA)
    assert recorded_models(state, own) == own


def test_a_file_in_the_working_folder_names_no_server(stubs, server, cli):
    for name in ("config.yaml", "probe-tui.yaml", ".env"):
        Path(name).write_text(f"writer_server: {server.url}\n")
    assert cli("generate", "--text", "A wonderful film.").status == 0 and not server.requests


def test_saving_keeps_the_rest_of_the_settings_or_changes_nothing():
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text("# mine\nwriter: old\nwriter_server: llama.cpp\nseed: 3  # lucky")
    save_settings({"writer": None, "writer_server": "ollama#a:b", "judge_server": "writer"})
    kept = "# mine\nwriter_server: ollama#a:b\nseed: 3  # lucky\njudge_server: writer\n"
    assert settings_path().read_text() == kept
    settings_path().write_text("{seed: 3}")
    with pytest.raises(ProbeError, match="by hand"):
        save_settings({"writer": "new"})
    assert settings_path().read_text() == "{seed: 3}"


def test_the_writers_key_goes_to_the_judge_only_on_the_same_server(stubs, server, cli, monkeypatch):
    monkeypatch.setenv("PROBE_TUI_WRITER_KEY", KEY)
    Path("pairs.csv").write_text("original,changed\nA good film.,A fine film.\n")
    cli("judge", "pairs.csv", "--judge-server", server.url)
    assert server.requests[-1]["key"] is None
    save_settings({"writer_server": server.url, "judge_server": "writer"})
    cli("judge", "pairs.csv")
    assert server.requests[-1]["key"] == f"Bearer {KEY}"


@pytest.mark.slow
def test_doctor_checks_a_named_server_and_sends_it_no_text(server, cli):
    def facts(*flags):
        lines = cli("doctor", "--json", *flags).lines
        return [(line["status"], line["detail"]) for line in lines if line["kind"] == "server"]

    server.models = ["qwen3:8b", "gemma3:latest"]
    assert facts() == []
    writer, judge = facts("--writer-server", f"{server.url}#qwen3:8b", "--judge-server", "writer")
    assert writer == judge and writer[0] == "ok" and "8 billion weights" in writer[1]
    assert facts("--writer-server", f"{server.url}#gemma3")[0][0] == "ok"
    [(status, detail)] = facts("--writer-server", f"{server.url}#qwen:8b")
    assert status == "problem" and "qwen3:8b" in detail and not server.requests
