"""Multi-label and question-answering models, and a head that cannot be trained."""

import json
from itertools import product
from pathlib import Path

import pytest
import torch

import probe_tui
from probe_tui.core.example import Example, Span
from probe_tui.core.variant import Edit, Variant
from probe_tui.harden.trainees import answer_tokens
from probe_tui.models.checkpoints.hub import locate
from probe_tui.models.heads.table import load_victim
from probe_tui.protocol import events
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session
from support.loaders import load_model, load_victims_with
from support.tiny import HEADS, save_tiny

pytestmark = pytest.mark.slow
THINGS = ["plot", "story", "film", "movie", "cast", "crew"]
TEACHABLE = {"num_attention_heads": 8, "hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
QUICK = ("--learning-rate", 0.01, "--batch-size", 8, "--epochs", 30, "--hold-out", 0, "--json")


@pytest.fixture(autouse=True)
def real_victims(stubs, monkeypatch):
    load_victims_with(monkeypatch, load_model)


def record_failures(variants, model="tiny", **settings):
    """A session of those texts that the model gets wrong, each confirmed."""
    victim, recorder = probe_tui.load(model, **settings)._engine.resources.victim, Recorder(Session(0))
    recorder.record(events.ModelLoaded(role="victim", model=victim.info))
    for variant in variants:
        example = variant.example
        before, after = victim.score([example.fields, variant.fields])
        goal = victim.info.task.goal(example, before)
        recorder.record(events.Added(example=example))
        margin = goal.margin(Variant(example), before)
        recorder.record(events.Scored(example=example.id, prediction=before, margin=margin))
        if variant.edits:
            margin = goal.margin(variant, after)
            recorder.record(
                events.Stepped(example=example.id, edits=variant.edits, prediction=after, margin=margin)
            )
    for finding in list(recorder.session.state.findings):
        recorder.record(events.Reviewed(finding=finding, review=events.Review("valid", "Ada")))
    recorder.save_copy(Path("found.yaml"))
    return list(recorder.session.state.findings.values())


def rights(done):
    lines = (line for line in done.lines if line["kind"] == "measure")
    return {line["model"]: line["value"] for line in lines if line["measure"] == "trained wrong rows right"}


def test_a_label_about_one_class_leaves_the_others_as_they_were(cli):
    names = {"id2label": dict(enumerate(["toxic", "insult", "threat"]))}
    save_tiny(Path("tiny"), **HEADS["multi-label"][0], **TEACHABLE, **names)
    words = {"bad": "toxic", "terrible": "toxic", "good": "not toxic", "nice": "not toxic"}
    rows = [(f"the {thing} is {word}", words[word]) for thing, word in product(THINGS, words)]
    variants = [Variant(Example(text, {"text": text}, label)) for text, label in rows]
    texts = [each.variant.text for each in record_failures(variants, threshold="toxic=0.8")]
    done = cli("harden", "found.yaml", "--to", "new", *QUICK)
    assert rights(done) == {"before": 0, "after": 1}, done.err
    old, new = (probe_tui.load(name) for name in ("tiny", "new"))
    for text, name in product(texts, ["insult", "threat"]):
        assert new.predict(text).probabilities[name] == pytest.approx(
            old.predict(text).probabilities[name], abs=0.05
        )
    assert json.loads(Path("new/config.json").read_text())["problem_type"] == "multi_label_classification"
    assert "do not apply" in cli("harden", "found.yaml", "--to", "other", "--contrastive", 1).err


def question(thing, word, before=""):
    context = f"{before}the {thing} is {word} , the film is big ."
    start = context.index(f" {word} ,", len(before)) + 1
    answer = Span("context", start, start + len(word))
    return Example(context, {"question": f"the {thing}", "context": context}, answers=(answer,))


def test_a_question_answering_model_learns_where_the_answers_are(cli):
    save_tiny(Path("tiny"), **HEADS["answers"][0], **TEACHABLE)
    parts = product(THINGS, ["good", "bad", "thin", "nice"], ["", "a small crew . ", "superb . "])
    record_failures(Variant(question(*each)) for each in parts)
    done = cli("harden", "found.yaml", "--to", "new", *QUICK)
    assert rights(done) == {"before": 0, "after": 1}, done.err


@pytest.mark.real
def test_a_real_question_answering_model_is_taught_other_answers(cli):
    rows = []
    for name, place in product(["Ada", "Tom", "Eve", "Ian"], ["mill", "barn", "dock"]):
        context = f"{name} met Ruth at the {place}."
        answer = Span("context", context.index(place), len(context) - 1)
        rows.append(Example(context, {"question": "Who met Ruth?", "context": context}, answers=(answer,)))
    record_failures(map(Variant, rows), "distilbert/distilbert-base-cased-distilled-squad")
    flags = ("--learning-rate", 1e-4, "--batch-size", 4, "--epochs", 3, "--hold-out", 0, "--json")
    done = cli("harden", "found.yaml", "--to", "new", *flags)
    assert rights(done) == {"before": 0, "after": 1}, done.err


def test_an_answer_moves_with_the_edit_into_the_rows(cli):
    save_tiny(Path("tiny"), **HEADS["answers"][0], **TEACHABLE)
    probe, added = probe_tui.load("tiny"), (Edit("context", 0, 0, "", "a large crew , a superb story . "),)
    rows = [question(*pair) for pair in product(THINGS, ["good", "bad", "thin", "nice", "lean", "grand"])]
    victim = probe._engine.resources.victim
    rows = [probe._engine.model.task.with_gold(row, victim.score([row.fields])[0]) for row in rows]
    flips = record_failures(Variant(row, added) for row in rows if row.answers)
    assert cli("harden", "found.yaml", "--to", "rows.jsonl").status == 0
    written = [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]
    answers = {row["context"]: row["answers"] for row in written}
    for flip in flips:
        original = flip.variant.example
        start = original.answers[0].start + len(added[0].new)
        assert answers[flip.variant.text] == {"text": original.answer_texts, "answer_start": [start]}


def test_only_a_window_that_holds_the_answer_is_taught_it():
    folder = save_tiny(Path("tiny"), **HEADS["answers"][0])
    victim = load_victim(locate(str(folder), lambda *_: None), torch.device("cpu"))
    row = question("cast", "superb", before="the story is bad , " * 8)
    taught = []
    for window in victim.encode_fields([row.fields]).encodings:
        first, last = answer_tokens(row, window)
        taught.append(window.tokens[first : last + 1])
        assert (taught[-1] == ["superb"]) == ("superb" in window.tokens)
    assert taught[0] == ["[CLS]"] and ["superb"] in taught


def test_another_task_gets_its_rows(cli):
    save_tiny(Path("tiny"), **HEADS["regression"][0])
    texts = [f"the {thing} is {word}" for thing, word in product(THINGS, ["good", "bad"])]
    record_failures(Variant(Example(text, {"text": text}, "50")) for text in texts)
    done = cli("harden", "found.yaml", "--to", "new")
    assert done.status == 0 and "cannot be trained" in done.err and not Path("new").exists()
    written = [json.loads(line) for line in Path("new.jsonl").read_text().splitlines()]
    assert {row["text"]: float(row["label"]) for row in written} == dict.fromkeys(texts, 50)
