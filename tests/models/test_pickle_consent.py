"""A pickle is opened only when the user names it. Each one here touches a file when it is opened."""

import shutil
from pathlib import Path

import huggingface_hub
import pytest
import torch
from sklearn.linear_model import LogisticRegression

from probe_tui.config.model_choice import choose_victim, name_to_offer, with_typed_model
from probe_tui.config.model_config import ModelConfig
from probe_tui.config.settings import save_settings
from probe_tui.session.read import read_session
from probe_tui.workbench.reopen import reopen
from probe_tui.workbench.session_sync import Setup
from support import stubs as stub_models
from support.driving import settle
from support.loaders import load_victims_with
from support.saved_models import LABELS, TEXTS, fitted_pipeline, save_touching, token_states, write_json
from support.stubs import STORY
from support.tiny import save_tiny

ATTACK = ("attack", "--text", STORY, "--recipe", "pwws", "--no-judge", "--out", "s.yaml")
RAN = Path("ran")


def save_setfit(folder):
    vectors = torch.stack([each.mean(0) for each in token_states(save_tiny(folder, "BertModel"), TEXTS)])
    save_touching(LogisticRegression().fit(vectors.numpy(), LABELS), folder / "model_head.pkl")
    write_json(folder / "config_setfit.json", {"labels": ["neg", "pos"]})


@pytest.fixture(params=["m.pkl", "setfit"])
def model(request, stubs, monkeypatch):
    load_victims_with(monkeypatch, stub_models.real_load_model)
    if request.param == "m.pkl":
        save_touching(fitted_pipeline(), "m.pkl")
    else:
        save_setfit(Path("setfit"))
    return request.param


@pytest.fixture
def recorded(model, cli):
    assert cli(*ATTACK, "--model", model).status == 0
    RAN.unlink()
    return model


def test_no_command_opens_a_sessions_pickle(recorded, cli):
    for command in (("verify", "s.yaml"), ("verify", "s.yaml", "--rerun"), (*ATTACK, "--resume")):
        for flags in ((), ("--trust-remote-code",)):
            done = cli(*command, *flags)
            assert done.status == 2 and "--model" in done.err and not RAN.exists()
    Path("train.csv").write_text("text,label\ngood,pos\nbad,neg\n")
    for flags in ((), ("--trust-remote-code",)):
        done = cli("harden", "s.yaml", "--only", "all", "--train", "train.csv", "--to", "new", *flags)
        assert done.status == 2 and "Usage" not in done.err and not RAN.exists()
    assert cli("export", "s.yaml", "--only", "all", "--out", "r.html").status == 0 and not RAN.exists()
    assert cli("verify", "s.yaml", "--model", recorded).status == 0 and RAN.exists()


@pytest.mark.slow
def test_a_replay_opens_no_pickle(recorded, cli):
    assert cli("export", "s.yaml", "--out", "end.svg").status == 0 and not RAN.exists()


@pytest.mark.slow
def test_rays_workers_open_only_the_pickle_that_the_user_names(stubs, monkeypatch, cli):
    load_victims_with(monkeypatch, stub_models.real_load_model)
    save_touching(fitted_pipeline(), "m.pkl")
    save_settings({"model": "m.pkl"})
    Path("rows.csv").write_text("text,label\ngood,pos\nbad,neg\n")
    done = cli(*(command := ("evaluate", "rows.csv", "--ray", "--workers", 1)))
    assert done.status == 2 and "--model" in done.err and not RAN.exists()
    assert cli(*command, "--model", "m.pkl").status == 0 and RAN.exists()


def test_reopening_opens_nothing_until_the_name_is_typed(recorded):
    save_touching(fitted_pipeline(), "mine.pkl", "mine ran")
    bench = reopen(
        Setup(choose_victim(ModelConfig(), "mine.pkl"), record=False), read_session(Path("s.yaml")), None
    )
    try:
        settle(bench, lambda: bench.sync.model_problem)
        assert "--model" in bench.sync.model_problem and not RAN.exists()
        assert name_to_offer(bench.sync.last_requested) == ""
        bench.switch_models(with_typed_model(bench.setup.models, recorded, "cpu"))
        settle(bench, lambda: bench.sync.ready)
        assert RAN.exists()
    finally:
        bench.close()


def test_settings_open_no_pickle(model, cli):
    save_settings({"model": model})
    done = cli("predict", "--text", "good")
    assert done.status == 2 and "--model" in done.err and not RAN.exists()


def test_a_folder_with_the_default_models_name_is_not_trusted(stubs, monkeypatch, cli):
    load_victims_with(monkeypatch, stub_models.real_load_model)
    save_setfit(Path(ModelConfig().victim))
    assert cli("predict", "--text", "good").status == 2 and not RAN.exists()


def test_a_hub_id_needs_the_flag(stubs, monkeypatch, cli, tmp_path):
    load_victims_with(monkeypatch, stub_models.real_load_model)
    save_setfit(Path("saved"))
    repository, commit = tmp_path / "hub" / "models--acme--setfit", "a" * 40
    shutil.copytree("saved", repository / "snapshots" / commit)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    done = cli(*(command := ("predict", "--text", "good", "--model", "acme/setfit")))
    assert done.status == 2 and "--trust-remote-code" in done.err and not RAN.exists()
    assert cli(*command, "--trust-remote-code").status == 0 and RAN.exists()
