import json
import math
import signal
from itertools import product
from pathlib import Path

import pytest
import torch
import transformers

from probe_tui.attacks.driver import Driver
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.example import Example
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.attempt import Attempt, Challenge, Vote
from probe_tui.core.variant import Edit
from probe_tui.data.read import read_file
from probe_tui.harden.losses import TEMPERATURE, contrastive_confidence, supervised_contrastive
from probe_tui.harden.training import Training
from probe_tui.harden.training_data import (
    TrainingPair,
    TrainingSources,
    hold_out,
    sort_out,
    training_pairs_in,
)
from probe_tui.protocol import events
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session
from support.loaders import load_model, load_victims_with
from support.stubs import STORY
from support.stubs import load_model as load_stub
from support.tiny import TEXT, save_tiny, save_tiny_speaker

LABELS = ("negative", "positive")
THINGS = ["plot", "story", "film", "movie", "cast", "crew"]
SWAPS = [("good", "decent", 1), ("good", "nice", 1), ("bad", "terrible", 0), ("thin", "lean", 0)]
CONFIRMED = events.Review("valid", "Ada")
QUICK = ("--learning-rate", 0.01, "--batch-size", 8, "--epochs", 2)
TEACHABLE = {"num_attention_heads": 8, "hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
"""With dropout, or with too few heads to see every word, so small a network hardly learns."""


def record(
    name="tiny", review=CONFIRMED, things=THINGS, path="found.yaml", verdict="valid", has_labels=True, **info
):
    """A session with four judged flips for each thing, two of them of one original."""
    recorder = Recorder(Session(0))
    model = ModelInfo(
        **{"name": name, "revision": "1", "dtype": "", "device": "cpu", "labels": LABELS} | info
    )
    recorder.record(events.ModelLoaded(role="victim", model=model))
    for number, (thing, (old, new, label)) in enumerate(product(things, SWAPS)):
        name, text, lean = str(number), f"the {thing} is {old}", (-1.0, 1.0) if label else (1.0, -1.0)
        edits = (Edit("text", len(text) - len(old), len(text), old, new),)
        recorder.record(
            events.Added(example=Example(name, {"text": text}, model.labels[label] if has_labels else None))
        )
        recorder.record(events.Scored(example=name, prediction=Prediction(lean), margin=2))
        recorder.record(
            events.Stepped(example=name, edits=edits, prediction=Prediction(lean[::-1]), margin=-2)
        )
        finding = recorder.session.state.finding(name).id
        recorder.record(events.Judged(finding=finding, validity=events.Validity(verdict, 0.9, ())))
        recorder.record(events.Reviewed(finding=finding, review=review))
    recorder.save_copy(Path(path))
    return recorder


def write_rows(path, template):
    rows = product(THINGS, [("good", 1), ("wonderful", 1), ("bad", 0), ("thin", 0)])
    lines = (f"{template.format(thing, word)}\t{label}\n" for thing, (word, label) in rows)
    Path(path).write_text("text\tlabel\n" + "".join(lines))


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def measures(done):
    return {(line["measure"], line["model"]): line for line in done.lines if line["kind"] == "measure"}


def parts(done):
    return {line["part"]: line["texts"] for line in done.lines if line["kind"] == "material"}


@pytest.fixture
def harden(stubs, cli, monkeypatch, tmp_path):
    """The victim is a tiny real network, and the helpers are stubs."""
    load_victims_with(monkeypatch, load_model)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    save_tiny(tmp_path / "tiny", **TEACHABLE)
    record()
    write_rows("train.tsv", "a {} is {} .")
    write_rows("dev.tsv", "the {} is {} .")
    return lambda *flags, to="new", session="found.yaml": cli("harden", session, "--to", to, "--json", *flags)


def test_it_writes_a_plain_model_that_has_learnt_and_leaves_the_original(harden):
    original = files_in("tiny")
    done = harden("--train", "train.tsv", "--dev", "dev.tsv", *QUICK, "--epochs", 12, "--out", "report.md")
    assert done.status == 0, done.err
    found = measures(done)
    for name in ("clean accuracy", "trained findings right", "held-out findings right"):
        assert found[name, "before"]["value"] < 0.9 < found[name, "after"]["value"]
    attacked = found["fresh attack: valid flips", "after"]
    assert attacked["out_of"] == found["clean accuracy", "after"]["count"]
    assert attacked["low"] <= attacked["value"] <= attacked["high"]
    losses = [line["loss"] for line in done.lines if line["kind"] == "loss"]
    assert losses[-1] < losses[0] / 2
    assert files_in("tiny") == original
    assert "probe-tui --model new" in done.err and "█" in Path("report.md").read_text()
    classify = transformers.pipeline("text-classification", "new", device="cpu")
    answers = classify(["the film is decent", "the film is lean"])
    assert [answer["label"] for answer in answers] == ["positive", "negative"]


@pytest.mark.slow
def test_an_interrupted_run_resumes_to_the_same_weights(harden, monkeypatch):
    save_tiny(Path("tiny"))  # with dropout, which has to fall alike
    flags = ("--train", "train.tsv", "--synonyms", "--contrastive", 0.1, *QUICK)
    whole, take_step, taken = harden(*flags, to="whole"), Training._take_step, []

    def interrupting(training, number):
        taken.append(number)
        if len(taken) == 3:
            signal.raise_signal(signal.SIGINT)
        return take_step(training, number)

    monkeypatch.setattr(Training, "_take_step", interrupting)
    assert harden(*flags).status == 130
    assert not Path("new").exists()
    assert "other flags" in harden(*flags, "--seed", 1).err
    assert harden(*flags).lines == whole.lines
    assert taken == list(range(len(taken)))
    assert files_in("new") == files_in("whole")
    assert not Path("new.checkpoint").exists()


@pytest.mark.slow
def test_a_second_try_attacks_only_the_new_model(harden, monkeypatch):
    start, started = Driver.start, []
    monkeypatch.setattr(Driver, "start", lambda *given: started.append(1) or start(*given))

    def attacks(*flags, to):
        started.clear()
        done = harden("--dev", "dev.tsv", "--attack-rows", 10, *QUICK, *flags, to=to)
        return len(started), done

    count, first = attacks(to="one")
    assert count == 20
    assert attacks("--epochs", 1, to="two")[0] == 10
    written = files_in("one")
    count, again = attacks(to="one")
    assert (count, again.lines, files_in("one")) == (0, first.lines, written)
    assert attacks("--max-queries", 5, to="one")[0] == 20


def test_it_never_writes_into_what_exists(harden):
    Path("empty").mkdir()
    assert harden(*QUICK).status == 0
    before = files_in("tiny"), files_in("new")
    for folder in ("tiny", "empty", "train.tsv", "new"):
        assert "never writes over" in harden(to=folder).err
    assert "inside the original" in harden(to="tiny/better").err
    assert (files_in("tiny"), files_in("new")) == before


def test_only_confirmed_takes_no_scripted_review(harden):
    record(review=events.Review("valid", scripted=True))
    refused = harden("--only", "confirmed")
    assert refused.status == 2 and "0 usable confirmed" in refused.err and "--only valid" in refused.err
    assert not Path("new").exists()
    assert parts(harden("--hold-out", 0, *QUICK))["findings trained on"] == 24


def test_sessions_add_up_and_a_text_counts_once(harden):
    record(things=THINGS[:2])
    record(things=THINGS[1:3], path="more.yaml")
    assert "8 usable" in harden("found.yaml").err
    assert parts(harden("more.yaml", "--hold-out", 0, *QUICK))["findings trained on"] == 12


def test_reviews_and_votes_decide_what_is_taught():
    recorder = record(things=["film"])
    ids = list(recorder.session.state.findings)
    recorder.record(events.Reviewed(finding=ids[0], review=events.Review("valid", "Ada", label="negative")))
    for name in ("voted", "waiting"):
        attempt = Attempt(name, Challenge("positive"), name, "Ada", "2026", 1.0, predicted="negative")
        recorder.record(events.Attempted(attempt=attempt))
    recorder.record(events.Voted(vote=Vote("voted", "Bo", "correct", "2026")))
    other = record(things=["film"], review=events.Review())
    other.record(events.Reviewed(finding=ids[3], review=events.Review("invalid", "Bo")))
    training_pairs = training_pairs_in([recorder.session.state, other.session.state], "confirmed")
    assert {training_pair.example.text: training_pair.example.label for training_pair in training_pairs} == {
        "the film is nice": "positive",
        "the film is terrible": "negative",
        "voted": "positive",
    }


@pytest.mark.parametrize("seed", range(5))
def test_findings_of_one_original_stay_on_one_side(seed):
    def training_pair(text, original):
        return TrainingPair(Example("", {"text": text}), Example("", {"text": original}))

    chains = [[("a", ""), ("b", " "), ("c", "b")]] * 8  # the last is a finding of a finding
    training_pairs = [
        training_pair(f"{n}{text}", f"{n}{of}") for n, chain in enumerate(chains) for text, of in chain
    ]
    taught, held = ({each.example.text[0] for each in side} for side in hold_out(training_pairs, 0.25, seed))
    assert (len(taught), len(held), taught & held) == (6, 2, set())


def test_nothing_is_both_trained_and_tested_on():
    state = record().session.state
    training_pairs, extra = training_pairs_in([state], "confirmed"), Example("x", {"text": "a film"}, "1")
    rows = [*state.examples.values(), extra]
    data = sort_out(TrainingSources(training_pairs, rows, rows, []), state.victim.task, 0.3, 0)
    trained = {row.text for row in (*data.findings, *data.originals, *data.train)}
    held = {row.text for row in data.held_out}
    tested = held | {each.original.text for each in training_pairs if each.example.text in held}
    assert held and "a film" in {row.text for row in data.dev}
    assert trained.isdisjoint(tested | {row.text for row in data.dev})


def test_a_leak_is_found_however_its_accents_are_encoded():
    state = record().session.state
    train, dev = ([Example("x", {"text": text}, "1")] for text in ("A  Cafe\u0301", "a caf\xe9"))
    data = sort_out(
        TrainingSources(training_pairs_in([state], "confirmed"), train, dev, []), state.victim.task, 0, 0
    )
    assert data.dev and not data.train


@pytest.mark.parametrize(
    ("info", "why"),
    [
        ({"name": "own.py:model"}, "Python code"),
        ({"name": "served", "device": SERVER}, "behind a server"),
        ({"name": "en_core_web_sm"}, "spaCy itself trains"),
        ({"name": "own.pkl"}, "its own library trains"),
    ],
)
def test_a_victim_without_weights_gets_rows_and_is_not_loaded(harden, info, why):
    Path("own.py").write_text("open('ran', 'w')")
    record(**info)
    done = harden()
    assert done.status == 0 and "cannot be trained" in done.err and why in done.err
    assert "Wrote 42 rows to new.jsonl" in done.err and not Path("ran").exists()
    labels = {row.text: row.label for row in read_file(Path("new.jsonl")).examples}
    assert (labels["the film is lean"], labels["the film is good"]) == ("negative", "positive")
    assert "never writes over" in harden().err
    assert harden("--model", "tiny", "--labels", "negative,positive", *QUICK).status == 0


def test_a_file_for_to_gets_only_the_rows_of_a_model_that_could_be_trained(harden):
    done = harden(to="rows.csv")
    assert done.status == 0 and "cannot be trained" not in done.err
    assert len(read_file(Path("rows.csv")).examples) == sum(parts(done).values()) == 42


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--conal", 1], "--conal needs"),
        (["--novel", "dev.tsv"], "goes with --conal"),
        (["--learning-rate", "nan"], "cannot be nan"),
        (["--labels", "cat,dog"], "not among cat, dog"),
        (["--train", "pairs.tsv"], "a row of --train has 2"),
        (["--recipe", "triggers"], "picks its own rows"),
        (["--out", "new/report.md"], "inside the new model's folder"),
    ],
)
def test_bad_input_is_refused_before_training(harden, flags, complaint):
    Path("pairs.tsv").write_text("premise\thypothesis\tlabel\na film\ta story\t1\n")
    refused = harden(*flags)
    assert refused.status == 2 and complaint in refused.err
    assert not list(Path().glob("*new*"))


@pytest.mark.slow
def test_a_single_logit_and_a_decoder_without_padding_can_learn(harden):
    save_tiny(Path("single"), num_labels=1, **TEACHABLE)
    speaker = save_tiny_speaker(Path("speaker"))
    decoder = transformers.AutoModelForSequenceClassification.from_pretrained(speaker, pad_token_id=None)
    decoder.save_pretrained(speaker)
    for model in ("single", "speaker"):
        flags = ("--model", model, "--labels", "negative,positive", "--contrastive", 0.1)
        done = harden(*flags, *QUICK, "--epochs", 15, to=f"{model}-2")
        assert measures(done)["trained findings right", "after"]["value"] > 0.9


@pytest.mark.slow
def test_synonyms_add_reworded_copies(harden):
    write_rows("long.tsv", "An enormous {} was {}, with a strange ending and a famous actor.")
    plain, more = (
        harden("--train", "long.tsv", *QUICK, *on, to=f"m{len(on)}") for on in ([], ["--synonyms"])
    )
    [(name, count)] = parts(more).items() - parts(plain).items()
    assert "synonyms" in name and count > 10


@pytest.mark.slow
def test_conal_takes_generated_and_listed_texts_and_lowers_confidence_in_them(harden, cli, monkeypatch):
    with monkeypatch.context() as patch:
        load_victims_with(patch, load_stub)
        cli("generate", "--text", STORY, "--generator", "novel", "--count", 2, "--out", "novel.yaml")
    Path("novel.txt").write_text(
        "".join(f"{a} {b}\n" for a, b in product(["big", "fast"], ["slow", "small"] * 2))
    )

    def confidence(*flags, to):
        done = harden(
            "found.yaml", *QUICK, "--epochs", 15, "--hold-out", 0, *flags, to=to, session="novel.yaml"
        )
        answers = transformers.pipeline("text-classification", to, device="cpu")(["big slow", "fast small"])
        return max(answer["score"] for answer in answers), parts(done)

    plain, _ = confidence(to="plain")
    wary, counts = confidence("--conal", 1, "--novel", "novel.txt", to="wary")
    assert counts["novel texts trained on"] == 6
    assert wary < plain - 0.05


def test_the_losses_match_their_formulas():
    vectors = torch.tensor([[2.0, 0.0], [0.6, 0.8], [0.0, 1.0]], requires_grad=True)
    expected = (math.log1p(math.exp(-0.6 / TEMPERATURE)) + math.log1p(math.exp(0.2 / TEMPERATURE))) / 2
    loss = supervised_contrastive(vectors, torch.tensor([0, 0, 1]))
    loss.backward()
    assert loss.item() == pytest.approx(expected, rel=1e-4) and vectors.grad.isfinite().all()
    assert supervised_contrastive(vectors, torch.tensor([0, 1, 2])).item() == 0
    known, novel = torch.tensor([[1.0, -1.0], [-4.0, 4.0]]), torch.tensor([[13.0, 7.0]])
    assert contrastive_confidence(known, novel).item() == pytest.approx((2 + 0) / 2)


@pytest.mark.real
def test_the_default_victim_becomes_a_folder_with_its_labels(cli):
    record(ModelConfig().victim, things=THINGS[:3], labels=("NEGATIVE", "POSITIVE"))
    done = cli("harden", "found.yaml", "--to", "new", "--epochs", 1, "--batch-size", 32)
    assert done.status == 0 and "held-out findings right" in done.out
    assert json.loads(Path("new/config.json").read_text())["id2label"] == {"0": "NEGATIVE", "1": "POSITIVE"}
    [plain] = transformers.pipeline("text-classification", "new", device="cpu")(TEXT)
    [own] = cli("predict", "--text", TEXT, "--model", "new", "--json").lines
    assert own["probabilities"][plain["label"]] == pytest.approx(plain["score"], abs=1e-4)


def test_training_rows_numbered_from_one_are_refused_until_they_are_mapped(harden, monkeypatch):
    Path("train.tsv").write_text(
        "text\tlabel\n" + "".join(f"a {t} is bad\t1\na {t} is good\t2\n" for t in THINGS)
    )
    refused = harden("--train", "train.tsv", *QUICK)
    assert refused.status == 2 and "--train: " in refused.err and "--label-map" in refused.err
    assert not Path("new").exists()
    losses_of, taught = Training._losses_of, set()
    monkeypatch.setattr(
        Training, "_losses_of", lambda own, step: taught.update(_labelled(step)) or losses_of(own, step)
    )
    assert harden("--train", "train.tsv", "--label-map", "1=negative,2=positive", *QUICK).status == 0
    assert {("a film is bad", "negative"), ("a plot is bad", "negative")} & taught
    assert not {(f"a {thing} is bad", "positive") for thing in THINGS} & taught


def _labelled(step):
    return ((text.example.text, text.example.label) for text in step.known)


def test_findings_of_a_model_that_counts_from_one_are_not_taken_for_indexes(harden):
    record(labels=("1", "2"))
    refused = harden("--model", "tiny", "--labels", "negative,positive", *QUICK)
    assert refused.status == 2 and "labels 1 and 2" in refused.err


def test_a_flip_needs_a_valid_verdict_and_a_label_from_the_data_or_a_person():
    def taught(standing="valid", **how):
        return len(training_pairs_in([record(things=["film"], **how).session.state], standing))

    unreviewed = events.Review()
    assert taught(review=unreviewed) == 4
    assert taught(review=unreviewed, verdict="invalid") == taught(review=events.Review("invalid", "Ada")) == 0
    assert taught(review=unreviewed, has_labels=False) == 0
    assert taught(has_labels=False) == taught("all", review=unreviewed, has_labels=False) == 4


def test_the_fresh_attack_takes_every_class_of_a_sorted_file_and_keeps_the_threshold(harden, monkeypatch):
    header, *rows = Path("dev.tsv").read_text().splitlines()
    Path("dev.tsv").write_text("\n".join([header, *sorted(rows, key=lambda row: row[-1])]))
    start, attacked = Driver.start, set()
    monkeypatch.setattr(
        Driver,
        "start",
        lambda own, order, *rest: attacked.add(order.example.label) or start(own, order, *rest),
    )
    flags = ("--dev", "dev.tsv", "--attack-rows", 2, "--max-queries", 3, "--threshold", "positive=0.999")
    done = harden(*flags, *QUICK, "--epochs", 1)
    assert attacked == set(LABELS)
    clean = measures(done)["clean accuracy", "after"]
    assert (clean["value"], clean["rule"]) == (0.5, "positive ≥ 0.999")
    assert "--threshold positive=0.999" in done.err


def test_wrong_rows_are_trained_on_and_measured_apart_from_flips(harden):
    recorder = record()
    for name, thing in ((f"w{number}", thing) for number, thing in enumerate(THINGS)):
        recorder.record(events.Added(example=Example(name, {"text": f"a wonderful {thing}"}, "positive")))
        recorder.record(events.Scored(example=name, prediction=Prediction((1.0, -1.0)), margin=-2))
    recorder.save_copy(Path("both.yaml"))
    done = harden(*QUICK, "--hold-out", 0, session="both.yaml")
    assert (parts(done)["findings trained on"], parts(done)["wrong rows trained on"]) == (24, 6)
    assert measures(done)["trained wrong rows right", "after"]["out_of"] == 6
    assert "wrong rows trained on" not in parts(
        harden(*QUICK, "--findings", "flips", session="both.yaml", to="b")
    )
