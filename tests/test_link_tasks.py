"""The tasks that link words, through every command: the command line, Python, a server and the app agree."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import probe_tui
from probe_tui.catalogue.recipes import make_plan
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.aim import Aim
from probe_tui.core.example import Example, Tag
from probe_tui.core.link_forms import find_end, written_end
from probe_tui.core.tasks import TASKS
from probe_tui.core.variant import Variant
from probe_tui.data.read import read_file
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder
from probe_tui.util.errors import ProbeError
from probe_tui.workbench.listing import Query
from support import link_models
from support.driving import settle
from support.loaders import load_model, load_victims_with

pytestmark = [pytest.mark.usefixtures("stubs"), pytest.mark.slow]
MENDED = """
from support import link_models

def model(texts):
    cue, link_models._has_cue = link_models._has_cue, lambda text: True
    try:
        return link_models.{task}(texts)
    finally:
        link_models._has_cue = cue
"""


class Setting:
    """A task with its file, its model, and a mended model that needs no cue."""

    def __init__(self, name, cli, folder):
        self.name, self._cli, self.file = name, cli, link_models.write_rows(name, folder)
        self.model, self.mended = link_models.model_name(name), "mended.py:model"
        Path("mended.py").write_text(MENDED.format(task=name))
        self.rows = read_file(self.file).examples
        self.probe = probe_tui.load(self.model, task=name)
        self.task = TASKS[name](self.probe.labels, Aim())
        self.texts, self.labels = [row.text for row in self.rows], list(map(self.task.gold, self.rows))

    def run(self, *arguments, model=None, status=0):
        done = self._cli(*arguments, "--model", model or self.model, "--task", self.name, "--json")
        assert done.status == status, done.err
        assert "Check the model" not in done.err
        return done.lines

    def accuracy(self, file, model=None):
        return metrics(self.run("evaluate", file, model=model))["accuracy"]


@pytest.fixture(params=link_models.FILES)
def setting(request, cli, tmp_path):
    return Setting(request.param, cli, tmp_path)


def metrics(lines):
    return {line["name"]: line["value"] for line in lines if line["kind"] == "metric"}


def some(line, *keys):
    return [line.get(key) for key in keys]


def test_predict_and_evaluate_agree_with_python(setting):
    [line] = setting.run("predict", setting.file, "--limit", 1)
    result = setting.probe.predict(setting.texts[0]).to_dict()
    assert some(line, "predicted", "logits", "details") == some(result, "predicted", "logits", "details")
    figures = metrics(setting.run("evaluate", setting.file))
    assert figures["accuracy"] == 1 and figures == metrics(
        setting.probe.evaluate(setting.texts, setting.labels)
    )


@pytest.mark.parametrize("recipe", ["probe", "pwws"])
def test_an_attack_agrees_with_python_and_verifies_and_its_rows_read_back(setting, recipe):
    outs = ("--out", "run.yaml", "--out", "flips.jsonl", "--out", "flips.csv", "--out", "report.md")
    lines = setting.run("attack", setting.file, "--limit", 2, "--recipe", recipe, *outs)
    results = setting.probe.attack_rows(setting.texts[:2], setting.labels[:2], recipe=recipe)
    assert [line["outcome"] for line in lines] == ["flipped"] * 2
    assert [some(line, "adversarial", "predicted") for line in lines] == [
        [each.adversarial, each.predicted] for each in results
    ]

    findings = read_session(Path("run.yaml")).state.findings
    for file in ("flips.jsonl", "flips.csv"):
        rows = read_file(Path(file)).examples
        assert {line["adversarial"] for line in lines} <= {row.text for row in rows}
        assert all(row.links == findings[row.id].as_case.links for row in rows)
        assert (setting.accuracy(file), setting.accuracy(file, setting.mended)) == (0, 1)
    report = Path("report.md").read_text("utf-8").replace("\\", "")
    assert all(each.label in report and each.predicted in report for each in findings.values() if each.stands)

    def statuses(*flags, **choices):
        checks = setting.run("verify", "run.yaml", *flags, **choices)
        return {line["status"] for line in checks if line["check"] == "finding"}

    assert statuses("--rerun") == {"carries_over"}
    assert statuses("--expect", "fixed", "--skip", "rows", model=setting.mended) == {"fixed"}


def test_stress_agrees_with_python_and_with_evaluating_its_rows(setting):
    lines = setting.run("stress", setting.file, "--transformations", "typos", "--out", "rows-out.jsonl")
    from_python = setting.probe.stress(setting.texts, setting.labels, transformations=["typos"])
    typos, same = (
        next(line for line in each if line.get("name") == "typos") for each in (lines, from_python)
    )
    assert some(typos, "rows", "before", "after") == some(same, "rows", "before", "after")
    assert typos["rows"] > 20 and typos["after"] < typos["before"] == 1
    figures = metrics(setting.run("evaluate", "rows-out.jsonl"))
    assert figures[lines[0]["measure"]] == pytest.approx(typos["after"], abs=1e-3)


def weaknesses(lines):
    return {line["name"] for line in lines if line["kind"] == "weakness"}


def test_a_scan_agrees_with_python_and_its_suite_fails(setting):
    """Labels in words hold no types, so Python is compared with a file of such labels."""
    rows = ({"text": text, "label": label} for text, label in zip(setting.texts, setting.labels, strict=True))
    Path("worded.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = weaknesses(setting.probe.scan(setting.texts, setting.labels, max_queries=1500))
    assert found == weaknesses(setting.run("scan", "worded.jsonl", "--max-queries", 1500))
    flags = ("--max-queries", 1500, "--out", "scan.yaml", "--suite", "suite.yaml")
    assert found & weaknesses(setting.run("scan", setting.file, *flags))
    checks = setting.run("verify", "scan.yaml")
    assert {line["status"] for line in checks if line["check"] == "finding"} == {"carries_over"}
    setting.run("check", "suite.yaml", status=1)


def test_the_app_finds_the_same_flip_and_keeps_it_as_a_test(setting, open_bench, cli):
    [line] = setting.run("attack", setting.file, "--limit", 1, "--recipe", "pwws")
    plan = make_plan("pwws", 0, {})
    bench = open_bench(models=ModelConfig(setting.model, task=setting.name, trusted=True), plan=plan)
    settle(bench, lambda: bench.sync.ready)
    bench.sentences.add(setting.rows[:1])
    bench.attacker.attack()
    settle(bench)
    finding = bench.state.finding(bench.state.selected)
    assert finding.variant.text == line["adversarial"] and finding.judged_valid
    bench.reviewer.amend(finding.id, verdict="valid")
    bench.tester.keep_findings()
    suite = bench.tester.suite_name
    [failed] = (each for each in setting.run("check", suite, status=1) if each.get("examples"))
    assert some(failed["examples"][0], "predicted", "reason") == [
        finding.predicted,
        f"expected {finding.label}",
    ]
    setting.run("check", suite, model=setting.mended)

    Recorder(bench.autosave.session).save_copy(Path("app.yaml"))
    assert read_session(Path("app.yaml")).state.findings[finding.id].confirmed
    done = cli("export", "app.yaml", "--out", "kept.jsonl", "--out", "app.svg", "--only", "all")
    assert done.status == 0, done.err
    assert finding.variant.text in [row.text for row in read_file(Path("kept.jsonl")).examples]
    assert "┏" in Path("app.svg").read_text("utf-8")


@pytest.mark.parametrize("at_once", [True, False])
def test_a_server_answers_as_the_function_does(setting, server, monkeypatch, at_once):
    load_victims_with(monkeypatch, load_model)
    model = getattr(link_models, setting.name)

    def classify(body):
        if isinstance(body["inputs"], str) == at_once:
            return 422, {"error": "the other shape is wanted"}
        return 200, model(body["inputs"]) if at_once else model([body["inputs"]])[0]

    server.classify = classify
    served, local = (
        setting.run("attack", setting.file, "--limit", 1, "--recipe", "pwws", model=each)[0]
        for each in (server.url, setting.model)
    )
    keys = ("outcome", "adversarial", "predicted", "details")
    assert some(served, *keys) == some(local, *keys) and served["outcome"] == "flipped"


@pytest.mark.parametrize("name", ["triples", "dependencies", "coreference"])
def test_a_server_of_the_wrong_shape_is_told_the_right_one(name, server, monkeypatch):
    load_victims_with(monkeypatch, load_model)
    server.classify = lambda body: (200, [[0.2, 0.8] for _ in body["inputs"]])
    with pytest.raises(ProbeError) as caught:
        probe_tui.load(server.url, task=name)
    assert caught.value.next_step == TASKS[name].result_shape


@pytest.mark.parametrize("name", ["triples", "dependencies", "coreference"])
def test_verify_names_only_the_links_that_differ_in_the_changed_text(name, cli, tmp_path):
    setting = Setting(name, cli, tmp_path)
    setting.run("attack", setting.file, "--limit", 1, "--recipe", "pwws", "--out", "run.yaml")
    finding, *_ = read_session(Path("run.yaml")).state.findings.values()
    said = cli("verify", "run.yaml", "--model", setting.model)
    assert f"expected {finding.label}, predicted {finding.predicted}\n" in said.out + said.err


def test_a_split_keeps_each_rows_gold(setting, cli):
    done = cli("split", setting.file, "--to", "parts")
    assert done.status == 0, done.err
    parts = [row for file in Path("parts").iterdir() for row in read_file(file).examples]
    assert sorted((row.text, setting.task.gold(row)) for row in parts) == sorted(
        zip(setting.texts, setting.labels, strict=True)
    )


def test_rows_that_differ_only_in_their_links_conflict(cli):
    rows = ({"text": "Ada met Tom", "triples": [["Ada", name, "Tom"]]} for name in ("met", "knows"))
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "conflict" in {line["kind"] for line in cli("audit", "rows.jsonl", "--json").lines}


def test_rows_are_found_by_the_name_of_a_link(open_bench, tmp_path):
    rows = read_file(link_models.write_rows("triples", tmp_path)).examples[:2]
    bench = open_bench(models=ModelConfig(link_models.model_name("triples"), task="triples", trusted=True))
    bench.sentences.add([*rows, Example("other", {"text": "Bo left."}, links=())])
    settle(bench)
    bench.listing.narrow(Query(label="MET"), bench.state)
    assert [row.text for row in bench.listing.rows] == [row.text for row in rows]


def test_the_arcs_of_reworded_words_are_not_handed_on():
    task, text = TASKS["dependencies"]((), Aim()), "Police met Tom"
    example = Example("", {"text": text}, "2:nsubj 0:root 2:obj")
    edits = Variant(example).apply("text", 0, 6, "Law officers").edits
    assert task.gold(task.edited(example, edits)) == "root(met); obj(met, Tom)"


@given(st.text("ab #2'", min_size=1, max_size=12), st.data())
def test_any_end_in_words_leads_back_to_its_place(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = Tag("text", start, data.draw(st.integers(start + 1, len(text))), "")
    written = written_end(text, end)
    if written == text[end.start : end.end] or written not in text:  # or the text itself holds the number
        assert find_end(Example("", {"text": text}), written) == end


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"source": {"start": 0, "end": 3, "text": "Bob"}}, "not 'Bob'"),
        ({"target": {"start": 8, "end": 99}}, "does not lie within"),
        ({"name": None}, "or its name"),
    ],
)
def test_a_link_that_is_not_of_its_text_is_refused(change, problem):
    link = {"source": {"start": 0, "end": 3}, "name": "met", "target": {"start": 8, "end": 11}}
    Path("rows.jsonl").write_text(json.dumps({"text": "Ada met Tom", "links": [link | change]}))
    with pytest.raises(ProbeError, match=problem):
        read_file(Path("rows.jsonl"))
