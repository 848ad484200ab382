"""Hardening on a scan's weaknesses, with models whose defects are planted."""

import csv
import json
import signal
from pathlib import Path
from random import Random

import pytest
import torch
import transformers
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import probe_tui
from probe_tui.core.example import Example
from probe_tui.harden.scan_split import split_for_scan
from probe_tui.harden.training import Training
from probe_tui.protocol import events
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder
from probe_tui.util.errors import ProbeError
from support.loaders import load_model, load_victims_with
from support.scanning import THINGS, lean, reviews

pytestmark = [pytest.mark.usefixtures("stubs"), pytest.mark.slow]
ROWS = reviews(900)
SCANNED, TRAIN = ROWS[:400], ROWS[400:]
BOUNDS = {"max_queries": 1500, "max_seconds": 3600, "judge": False}
SCAN = ("--max-queries", 1500, "--max-seconds", 3600, "--no-judge", "--out", "scan.yaml")


@pytest.fixture(autouse=True)
def real_victims(stubs, monkeypatch, tmp_path):
    load_victims_with(monkeypatch, load_model)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def columns(rows):
    return [row.text for row in rows], [row.label for row in rows]


def write(path, rows, **others):
    with Path(path).open("w", newline="") as file:
        csv.writer(file).writerows(
            [("text", "label", *others), *zip(*columns(rows), *others.values(), strict=True)]
        )


def of_kind(lines, kind):
    return [line for line in lines if line["kind"] == kind]


def read_rows(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def save_with_a_shortcut(folder):
    """A network that has learnt that "river" is negative."""
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "awful", "wonderful", *THINGS]
    tokenizer = transformers.BertTokenizer(vocab={word: n for n, word in enumerate(words)})
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(words), hidden_size=32, num_hidden_layers=1, num_attention_heads=4,
        intermediate_size=32, id2label={0: "negative", 1: "positive"}, initializer_range=0.2,
    )  # fmt: skip
    network, random = transformers.BertForSequenceClassification(config).eval(), Random(0)
    network.bert.embeddings.position_embeddings.weight.data.zero_()
    network.bert.embeddings.position_embeddings.requires_grad_(False)
    optimiser = torch.optim.Adam(network.parameters(), 0.005)
    for _ in range(120):
        texts = [row.text + " so" * random.randrange(12) for row in random.sample(ROWS, 32)]
        labels = torch.tensor([int("wonderful" in text and "river" not in text) for text in texts])
        network(**tokenizer(texts, padding=True, return_tensors="pt"), labels=labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def test_a_planted_shortcut_is_trained_away_and_a_fresh_scan_agrees(cli, monkeypatch):
    save_with_a_shortcut("tiny")
    write("scanned.csv", SCANNED)
    write("train.csv", [*TRAIN, *SCANNED])
    assert cli("scan", "scanned.csv", "--model", "tiny", *SCAN).status == 0
    flags = ("scan.yaml", "--train", "train.csv", "--learning-rate", 0.01, "--epochs", 3, "--json")
    flags += ("--weaknesses", 2, "--per-weakness", 100)
    take_step, taught = Training._take_step, []

    def noting(training, number):
        taught.append({text.example.text for text in training._steps[number].known})
        if len(taught) == 3:
            signal.raise_signal(signal.SIGINT)
        return take_step(training, number)

    monkeypatch.setattr(Training, "_take_step", noting)
    assert cli("harden", *flags, "--to", "new").status == 130
    done = cli("harden", *flags, "--to", "new")
    assert done.status == 0 and "going on after step 3" in done.err, done.err
    [river, *_] = (line for line in of_kind(done.lines, "weakness") if "river" in line["weakness"])
    assert river["before"] > 0.9 and river["after"] < 0.1 and river["tried_after"] >= 10
    assert {line["id"]: line["trend"] for line in of_kind(done.lines, "trend")}[river["id"]] == "fixed"
    before, after = (line for line in of_kind(done.lines, "measure") if line["measure"] == "clean accuracy")
    assert before["value"] < 0.95 < after["value"]
    scan, seen = read_session(Path("scan.yaml")).state.scan, set().union(*taught)
    trials = scan.marks.trials[river["id"]]
    measured = {scan.start.data.rows[place].text for place in (*trials.held, *trials.broke)}
    assert measured and measured.isdisjoint(seen) and seen & set(columns(SCANNED)[0])
    assert cli("harden", *flags, "--to", "new").lines == done.lines


def test_retraining_on_the_written_rows_fixes_a_model_that_cannot_be_trained():
    def fitted(texts, labels):
        return make_pipeline(CountVectorizer(lowercase=False), LogisticRegression(C=10)).fit(texts, labels)

    texts, labels = columns(TRAIN)
    probe = probe_tui.load(fitted(texts, labels))
    with pytest.raises(ProbeError, match="not been scanned"):
        probe.harden("rows.jsonl")
    found = of_kind(probe.scan(*columns(SCANNED), **BOUNDS), "weakness")
    lines = probe.harden("new", train=texts, train_labels=labels)
    assert any(
        "cannot be trained" in line["text"] and "new.jsonl" in line["text"] for line in of_kind(lines, "note")
    )
    rows = read_rows("new.jsonl")
    assert {row["label"] for row in rows} == {"negative", "positive"}
    retrained = fitted([*texts, *(row["text"] for row in rows)], [*labels, *(row["label"] for row in rows)])
    trends = of_kind(probe_tui.load(retrained).scan(*columns(SCANNED), **BOUNDS, baseline=probe), "trend")
    [case, *_] = (line for line in found if "case" in line["name"] or "capitals" in line["name"])
    assert {line["id"]: line["trend"] for line in trends}[case["id"]] == "fixed"


def shouting_passes(texts):
    leans = [3.0 if text.isupper() else lean(text) for text in texts]
    return [
        {"negative": 0.05, "positive": 0.95} if x > 0 else {"negative": 0.95, "positive": 0.05} for x in leans
    ]


def test_an_edit_is_put_to_both_classes_and_unlabelled_rows_take_the_models_answer():
    probe = probe_tui.load(shouting_passes)
    probe.scan(*columns(SCANNED), **BOUNDS)
    probe.harden("rows.jsonl", train=columns(TRAIN)[0], per_weakness=40)
    shouted = [row for row in read_rows("rows.jsonl") if row["text"].isupper()]
    pairs = {("AWFUL" in row["text"], row["label"]) for row in shouted}
    assert pairs == {(True, "negative"), (False, "positive")}
    assert {row["labelled_by"] for row in shouted} == {"model"}


def test_an_edit_that_changes_the_answer_is_taught_both_ways():
    def praise_always_wins(texts):
        """It sees that a quoted complaint is rejected, but not that quoted praise is."""
        chances = [0.95 if lean(text) > 0 or not text.startswith("The ") else 0.05 for text in texts]
        return [{"negative": 1 - chance, "positive": chance} for chance in chances]

    probe = probe_tui.load(praise_always_wins)
    probe.scan(*columns(SCANNED), **BOUNDS)
    probe.harden("rows.jsonl", train=columns(TRAIN)[0], train_labels=columns(TRAIN)[1], per_weakness=40)
    changed = [row for row in read_rows("rows.jsonl") if row["labelled_by"] == "edit"]
    pairs = {("awful" in row["text"], row["label"]) for row in changed if "quoted" in row["group"]}
    assert pairs == {(True, "positive"), (False, "negative")}


def test_a_slice_of_a_column_takes_the_training_rows_with_that_value(cli):
    def sources(rows):
        return ["app" if sum(map(ord, row.text)) % 5 == 0 else "web" for row in rows]

    Path("own.py").write_text(
        "def model(texts):\n"
        "    sure = [('wonderful' in t) != (sum(map(ord, t)) % 5 == 0 and t in KNOWN) for t in texts]\n"
        "    return [{'negative': 0.9 - 0.8 * x, 'positive': 0.1 + 0.8 * x} for x in sure]\n"
        f"KNOWN = {set(columns(ROWS)[0])!r}\n"
    )
    write("scanned.csv", SCANNED, source=sources(SCANNED))
    write("train.csv", TRAIN, source=sources(TRAIN))
    cli("scan", "scanned.csv", "--model", "own.py:model", *SCAN)
    flags = ("scan.yaml", "--train", "train.csv", "--model", "own.py:model")
    done = cli("harden", *flags, "--to", "rows.jsonl")
    assert "scan --baseline scan.yaml" in done.err, done.err
    texts = {row["text"] for row in read_rows("rows.jsonl") if "source" in row["group"]}
    in_the_slice = {row.text for row, source in zip(TRAIN, sources(TRAIN), strict=True) if source == "app"}
    assert len(texts) > 30 and texts <= in_the_slice

    recorder = Recorder(read_session(Path("scan.yaml")))
    for weakness in recorder.session.state.scan.ranked("confirmed"):
        recorder.record(
            events.WeaknessReviewed(weakness.id, "invalid" if "source" in weakness.name else "valid", "Ada")
        )
    recorder.save_copy(Path("scan.yaml"))
    cli("harden", *flags, "--to", "reviewed.jsonl")
    groups = {row["group"] for row in read_rows("reviewed.jsonl")}
    assert groups and not any("source" in group for group in groups)


def test_no_filling_of_a_held_out_template_is_trained_on():
    def filled(group):
        texts = (" ".join(Random(n).sample(THINGS, 7)) + f" {group}" for n in range(40))
        return [Example(str(n), {"text": text}, "negative") for n, text in enumerate(texts)]

    split = split_for_scan(filled("women")[:20], 0, filled("men"), filled("cats")[30:], [], [])
    trained, unseen = ({row.id for row in rows} for rows in (split.train, split.unseen))
    assert (len(trained), len(unseen), trained & unseen) == (20, 20, set())
    assert split.trains_on_the_scan
    assert not split_for_scan(filled("women")[:20], 0, filled("men")[20:], None, [], []).trains_on_the_scan
    with pytest.raises(ProbeError, match="No row is left"):
        split_for_scan(filled("women"), 0, None, filled("men"), [], [])


@pytest.mark.real
def test_the_default_victims_worst_weakness_falls():
    probe = probe_tui.load()
    texts, labels = columns(ROWS)
    found = of_kind(probe.scan(texts[:120], labels[:120], **BOUNDS | {"max_queries": 700}), "weakness")
    lines = probe.harden(
        "new", train=texts[400:500], train_labels=labels[400:500], weaknesses=1, per_weakness=48,
        batch_size=8, scan_queries=0,
    )  # fmt: skip
    [worst] = of_kind(lines, "weakness")
    assert worst["id"] == found[0]["id"] and worst["after"] < worst["before"] / 2
