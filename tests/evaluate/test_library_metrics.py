"""`--metric FOLDER`: modules of the `evaluate` library, written here in the form that the Hub's have."""

import json
import socket
import sys
from pathlib import Path

import pytest
from sklearn import metrics

import probe_tui
from probe_tui.util.errors import ProbeError
from support.tiny import LONG, save_tiny

pytestmark = pytest.mark.slow
MODULE = """
import datasets
import evaluate
from datasets import Features, Sequence, Value
from sklearn import metrics

class Own(evaluate.Metric):
    def _info(self):
        return evaluate.MetricInfo("What it measures.", "", features=Features({features}))

    def _compute(self, references, predictions=None, prediction_scores=None, **options):
        return {result}
"""
F1 = (
    'dict.fromkeys(["predictions", "references"], '
    'Sequence(Value("int32")) if self.config_name == "multilabel" else Value("int32"))',
    '{"f1": metrics.f1_score(references, predictions, **options), "each": [1, 2], "rows": len(references)}',
)
AUC = (
    '{"prediction_scores": Value("float"), "references": Value("int32")}',
    '{"auc": metrics.roc_auc_score(references, prediction_scores)}',
)
SCORES = [n * 37 % 100 / 100 + 0.005 for n in range(40)]
TEXTS, GOLD = [f"row {n}" for n in range(40)], [int(n % 3 == 0 or SCORES[n] > 0.7) for n in range(40)]
SAID = [int(score > 0.5) for score in SCORES]


def chance(texts):
    return [dict(zip(TEXTS, SCORES, strict=True)).get(text, 0.25) for text in texts]


@pytest.fixture(autouse=True)
def no_network(monkeypatch, tmp_path_factory):
    from evaluate import config

    tried = []

    def refuse(*address, **_):
        tried.append(address)
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(config, "HF_MODULES_CACHE", tmp_path_factory.getbasetemp() / "modules")
    monkeypatch.setattr(config, "HF_METRICS_CACHE", tmp_path_factory.getbasetemp() / "metrics")
    monkeypatch.setattr("probe_tui.evaluate.library_metrics.RESAMPLES", 100)
    yield
    assert not tried


def write_module(name, features, result, more=""):
    Path(name).mkdir()
    Path(name, "app.py").write_text("raise SystemExit")
    Path(name, f"{name}.py").write_text(MODULE.format(features=features, result=result) + more)
    return name


def own(records):
    return {each["name"]: each for each in records if each["kind"] == "metric" and each["is_own"]}


def test_it_gives_the_librarys_own_result(cli):
    import evaluate

    write_module("f1", *F1)
    Path("m.py").write_text(
        f"def f(ts): return [{dict(zip(TEXTS, SCORES, strict=True))}.get(t, 0.2) for t in ts]"
    )
    Path("rows.csv").write_text(
        "text,label\n" + "".join(f"{t},{g}\n" for t, g in zip(TEXTS, GOLD, strict=True))
    )
    done = cli("evaluate", "rows.csv", "--model", "m.py:f", "--metric", "f1:average=macro", "--json")
    found = own(done.lines)
    expected = evaluate.load("f1/f1.py").compute(predictions=SAID, references=GOLD, average="macro")["f1"]
    f1 = found["f1 (f1, average=macro)"]
    assert f1["value"] == pytest.approx(expected, abs=1e-5) and f1["low"] < expected < f1["high"]
    assert len(found) == 2 and found["rows (f1, average=macro)"]["value"] == 40


@pytest.mark.parametrize(
    "choices",
    [{}, {"threshold": "no=0.5"}, {"task": "multi-label", "labels": ["yes"], "threshold": "yes=0.5"}],
)
def test_the_positive_class_is_one(choices):
    modules = [write_module("f1", *F1), write_module("auc", *AUC)]
    no = "none" if "task" in choices else "no"
    found = own(
        probe_tui.load(chance, **choices).evaluate(TEXTS, [(no, "yes")[n] for n in GOLD], metrics=modules)
    )
    assert found["f1 (f1)"]["value"] == pytest.approx(metrics.f1_score(GOLD, SAID), abs=1e-5)
    assert found["auc (auc)"]["value"] == pytest.approx(metrics.roc_auc_score(GOLD, SCORES), abs=1e-5)


def test_several_labels_and_numbers():
    probe = probe_tui.load(lambda ts: [[c, 0.9] for c in chance(ts)], task="multi-label", labels=["a", "b"])
    labels, target = [("b", "a")[n] for n in GOLD[:8]], write_module("f1", *F1)
    with pytest.raises(ProbeError, match="config_name"):
        probe.evaluate(TEXTS[:8], labels, metrics=target)
    [f1, _] = own(
        probe.evaluate(TEXTS[:8], labels, metrics=f"{target}:config_name=multilabel:average=micro")
    ).values()
    expected = metrics.f1_score([[n, 1 - n] for n in GOLD[:8]], [[n, 1] for n in SAID[:8]], average="micro")
    assert f1["value"] == pytest.approx(expected, abs=1e-5)
    numbers = 'dict.fromkeys(["predictions", "references"], Value("float"))'
    target = write_module("mse", numbers, '{"mse": metrics.mean_squared_error(references, predictions)}')
    [mse] = own(
        probe_tui.load(chance, task="regression").evaluate(TEXTS[:8], GOLD[:8], metrics=target)
    ).values()
    assert mse["value"] == pytest.approx(metrics.mean_squared_error(GOLD[:8], SCORES[:8]), abs=1e-5)


def test_answers_in_squads_form(cli):
    features = (
        '{"predictions": {"id": Value("string"), "prediction_text": Value("string")}, "references": {"id": '
        'Value("string"), "answers": Sequence({"text": Value("string"), "answer_start": Value("int32")})}}'
    )
    result = (
        '{"start": references[0]["answers"]["answer_start"][0], '
        f'"inside": int(predictions[0]["prediction_text"] in {LONG!r})}}'
    )
    answers = {"text": ["superb"], "answer_start": [LONG.index("superb")]}
    Path("rows.jsonl").write_text(json.dumps({"question": "the cast", "context": LONG, "answers": answers}))
    model, module = save_tiny(Path("qa"), "BertForQuestionAnswering"), write_module("squad", features, result)
    found = own(cli("evaluate", "rows.jsonl", "--model", model, "--metric", module, "--json").lines)
    assert [each["value"] for each in found.values()] == [LONG.index("superb"), 1]


def test_a_module_can_download_nothing():
    more = "\n    def _download_and_prepare(self, manager):\n        import huggingface_hub\n"
    write_module("needy", *F1, more + "        huggingface_hub.model_info('a/b')\n")
    with pytest.raises(ProbeError, match="ffline"):
        probe_tui.load(chance).evaluate(TEXTS, GOLD, metrics="needy")


@pytest.mark.parametrize(
    ("target", "said"),
    [("accuracy", "folder of a module"), (".", "should hold"), ("f1:avrage=x", "average=")],
)
def test_what_is_no_module_is_never_looked_for_on_the_hub(target, said):
    write_module("f1", *F1)
    with pytest.raises(ProbeError, match=said):
        probe_tui.load(chance).evaluate(TEXTS, GOLD, metrics=target)
