"""SetFit folders, cross-encoders and saved scikit-learn pipelines as victims."""

import json
import pickle
import sys
from pathlib import Path
from types import ModuleType

import joblib
import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import save_file
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import MultiOutputClassifier

from probe_tui.config.model_choice import choose_victim
from probe_tui.config.model_config import ModelConfig
from probe_tui.models.checkpoints.hub import locate
from probe_tui.util.errors import ProbeError
from support.loaders import load_model
from support.saved_models import LABELS, TEXTS, add_modules, fitted_pipeline, token_states, write_json
from support.tiny import save_tiny

PAIRS = [(TEXTS[0], TEXTS[1]), (TEXTS[2], TEXTS[0])]


def load(name, notify=lambda _: None, **choices):
    return load_model("victim", choose_victim(ModelConfig(**choices), str(name)), notify)


def chances(victim, texts=TEXTS):
    found = victim.score([{"text": text} for text in texts])
    return np.array([[score.probability for score in victim.info.task.scores(each)] for each in found])


def logits(victim, pairs=PAIRS):
    return np.array([each.logits for each in victim.score([{"text": a, "text_pair": b} for a, b in pairs])])


@pytest.fixture
def body(tmp_path):
    folder = save_tiny(tmp_path / "setfit", "BertModel")
    add_modules(folder, {"pooling_mode_mean_tokens": True})
    return folder


def fit_head(folder, vectors, labels=LABELS, head=None, **settings):
    head = (head or LogisticRegression(C=10)).fit(np.asarray(vectors), labels)
    joblib.dump(head, folder / "model_head.pkl")
    write_json(folder / "config_setfit.json", settings)
    return head.predict_proba(np.asarray(vectors))


def means(folder, **options):
    return torch.stack([each.mean(0) for each in token_states(folder, TEXTS, **options)])


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda x: x[0]),
        ({"pooling_mode": "max"}, lambda x: x.max(0).values),
        ({"pooling_mode": ["lasttoken", "mean"]}, lambda x: torch.cat([x[-1], x.mean(0)])),
        ({"pooling_mode": "weightedmean"}, lambda x: np.average(x, 0, range(1, len(x) + 1))),
    ],
)
def test_setfit_pools_as_its_folder_says(body, pooling, pool):
    add_modules(body, pooling)
    expected = fit_head(body, np.stack([pool(x) for x in token_states(body, TEXTS)]), labels=LABELS)
    assert chances(load(body)) == pytest.approx(expected, abs=1e-3)


def test_setfit_follows_its_length_layers_and_normalisation(body):
    add_modules(body, {"pooling_mode": "mean"}, "Dense")
    layer = torch.nn.Linear(16, 5).requires_grad_(False)
    write_json(body / "2_Dense/config.json", {"activation_function": "torch.nn.modules.activation.Tanh"})
    save_file({"linear.weight": layer.weight, "linear.bias": layer.bias}, body / "2_Dense/model.safetensors")
    write_json(body / "sentence_bert_config.json", {"max_seq_length": 5})
    vectors = torch.nn.functional.normalize(layer(means(body, max_length=5, truncation=True)).tanh())
    expected = fit_head(body, vectors, normalize_embeddings=True)
    assert chances(first := load(body)) == pytest.approx(expected, abs=1e-3)
    write_json(body / "1_Pooling/config.json", {"pooling_mode": "cls"})
    assert load(body).info.revision != first.info.revision


@pytest.mark.parametrize(
    ("classes", "names", "expected"),
    [
        ([2, 2, 0, 0], ["neg", "unseen", "pos"], ("neg", "pos")),
        (["z", "z", "a", "a"], ["z", "a"], ("a", "z")),
        (LABELS, None, ("0", "1")),
    ],
)
def test_setfits_labels_name_only_numbered_classes(body, classes, names, expected):
    fit_head(body, means(body), classes)
    write_json(body / "config_setfit.json", {"labels": names})
    assert load(body).info.labels == expected


def test_setfit_with_several_labels(body):
    targets = [[1, 0], [1, 1], [0, 1], [0, 0]]
    tables = fit_head(body, means(body), targets, MultiOutputClassifier(LogisticRegression()))
    write_json(body / "config_setfit.json", {"labels": ["a", "b"]})
    victim = load(body)
    assert (victim.info.kind, victim.info.labels) == ("multi-label", ("a", "b"))
    assert chances(victim) == pytest.approx(np.stack(tables, 1)[:, :, 1], abs=1e-3)


@pytest.mark.parametrize("multitarget", [False, True])
def test_a_torch_head_opens_without_setfit(body, monkeypatch, multitarget):
    head = type("SetFitHead", (torch.nn.Module,), {"__module__": "setfit.modeling"})()
    head.linear, head.temperature, head.multitarget = torch.nn.Linear(16, 3), 2.0, multitarget
    with monkeypatch.context() as patch:
        for name in ("setfit", "setfit.modeling"):
            patch.setitem(sys.modules, name, ModuleType(name))
        sys.modules["setfit.modeling"].SetFitHead = type(head)
        joblib.dump(head, body / "model_head.pkl")
    write_json(body / "config_setfit.json", {"labels": ["a", "b", "c"]})
    scores = head.linear(means(body)).detach() / 2
    victim = load(body)
    assert victim.info.labels == ("a", "b", "c") and "setfit" not in sys.modules
    expected = scores.sigmoid() if multitarget else scores.softmax(1)
    assert chances(victim) == pytest.approx(expected.numpy(), abs=1e-3)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda folder: add_modules(folder, {"pooling_mode": "mean"}, "LSTM"), "LSTM"),
        (lambda folder: (folder / "1_Pooling/config.json").unlink(), "config.json is missing"),
        (lambda folder: (folder / "modules.json").write_text("{"), "Cannot read"),
        (lambda folder: (folder / "model_head.pkl").unlink(), "has no model_head.pkl"),
        (lambda folder: write_json(folder / "config_setfit.json", {"labels": ["one"]}), "1 labels"),
        (
            lambda folder: (file := folder / "modules.json").write_text(
                file.read_text().replace("1_", "../")
            ),
            "outside itself",
        ),
    ],
)
def test_a_setfit_folder_that_cannot_be_followed_is_refused(body, change, said):
    fit_head(body, means(body))
    change(body)
    with pytest.raises(ProbeError, match=said):
        load(body)


@pytest.mark.real
@pytest.mark.slow
def test_a_real_setfit_model(tmp_path):
    folder = tmp_path / "real"
    folder.mkdir()
    for file in locate("sentence-transformers/all-MiniLM-L6-v2", lambda *_: None).folder.iterdir():
        if file.is_file() and file.name != "modules.json":
            (folder / file.name).symlink_to(file.resolve())
    add_modules(folder, {"pooling_mode_mean_tokens": True}, "Normalize")
    expected = fit_head(folder, torch.nn.functional.normalize(means(folder)))
    victim = load(folder)
    assert chances(victim) == pytest.approx(expected, abs=1e-3)
    assert list(chances(victim, ["Superb acting!", "A bad, thin plot."]).argmax(1)) == [1, 0]


def cross_encoder(folder, activation, where="new", labels=1):
    save_tiny(folder, num_labels=labels)
    name, config = (
        f"torch.nn.modules.activation.{activation}",
        json.loads((folder / "config.json").read_text()),
    )
    if where == "new":
        write_json(folder / "config_sentence_transformers.json", {"activation_fn": name})
    else:
        write_json(
            folder / "config.json", config | {where: name if "sbert" in where else {"activation_fn": name}}
        )
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    return network(**tokenizer(PAIRS, padding=True, return_tensors="pt")).logits.detach()


@pytest.mark.parametrize("where", ["new", "sentence_transformers", "sbert_ce_default_activation_function"])
def test_a_cross_encoders_activation_is_found_wherever_it_was_kept(tmp_path, where):
    raw = cross_encoder(tmp_path / "ce", "Tanh", where)
    victim = load(tmp_path / "ce")
    assert victim.info.kind == "regression" and victim.info.reads_pairs and not victim.info.lacks_gradients
    assert logits(victim) == pytest.approx(raw.tanh().numpy(), abs=1e-3)


def test_a_sigmoid_is_a_probability_or_with_regression_the_number(tmp_path):
    raw = cross_encoder(tmp_path / "ce", "Sigmoid")
    assert logits(load(tmp_path / "ce"))[:, 1:] == pytest.approx(raw.numpy(), abs=1e-3)
    assert logits(load(tmp_path / "ce", task="regression")) == pytest.approx(raw.sigmoid().numpy(), abs=1e-3)
    cross_encoder(tmp_path / "three", "Sigmoid", labels=3)
    assert load(tmp_path / "three").info.kind == "multi-label"


def test_an_activation_that_is_not_pytorchs_is_never_imported(tmp_path, monkeypatch):
    cross_encoder(tmp_path / "ce", "Tanh")
    Path("own.py").write_text("open('ran', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    write_json(tmp_path / "ce/config_sentence_transformers.json", {"activation_fn": "own.Tanh"})
    with pytest.raises(ProbeError, match="not PyTorch's own"):
        load(tmp_path / "ce")
    assert not Path("ran").exists()


@pytest.mark.real
@pytest.mark.slow
def test_a_real_reranker():
    victim, question = load("cross-encoder/ms-marco-MiniLM-L6-v2"), "How many people live in Berlin?"
    found = logits(victim, [(question, "Berlin has 3.5 million inhabitants."), (question, "Cats purr.")])
    assert victim.info.reads_pairs and found[0, 1] > 5 and found[1, 1] < -5


@pytest.mark.parametrize("name", ["m.pkl", "m.joblib", "m.joblib.gz"])
def test_a_saved_pipeline(name):
    pipeline = fitted_pipeline()
    Path(name).write_bytes(pickle.dumps(pipeline)) if name == "m.pkl" else joblib.dump(pipeline, name)
    victim = load(name)
    assert victim.info.labels == ("neg", "pos") and victim.info.name == str(Path(name).resolve())
    assert chances(victim) == pytest.approx(pipeline.predict_proba(TEXTS), abs=1e-3)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "Check the path"),
        (b"", "whole"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (pickle.dumps({"model": 1}), "holds a dict"),
        (pickle.dumps(LogisticRegression().fit([[0], [1]], [0, 1])), "vectoriser"),
        (b"c__main__\nmy_tokenizer\n.", "training script"),
    ],
    ids=["missing", "empty", "pointer", "dict", "no vectoriser", "own function"],
)
def test_a_pickle_that_is_no_pipeline_says_what_to_do(content, said):
    if content is not None:
        Path("m.pkl").write_bytes(content)
    with pytest.raises(ProbeError, match=said):
        load("m.pkl")


def test_another_scikit_learn_is_mentioned_once(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sklearn.base.__version__", "1.0.2")
        joblib.dump(fitted_pipeline(), "m.pkl")
    said = []
    load("m.pkl", said.append)
    assert sum("scikit-learn 1.0.2" in (each.text or "") for each in said) == 1
