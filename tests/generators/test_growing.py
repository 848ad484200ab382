"""New texts, grown from a failure or written on a topic."""

import json
from collections import Counter

import pytest

import probe_tui
from probe_tui.generators.growing.rounds import Distinct
from probe_tui.harden.training_data import hold_out, model_labelled_note, training_pairs_in
from probe_tui.protocol import events as e
from probe_tui.session.finding import WrittenRow
from probe_tui.session.merge import merge_into
from probe_tui.session.read import read_session
from probe_tui.session.session import Session
from probe_tui.util.errors import ProbeError
from support import growing, scans
from support.growing import FALSE_ALARM
from support.moderation import AT_08

GROW = ("generate", "--generator", "grow", "--text", FALSE_ALARM, "--label", "not toxic", *AT_08)
TOPIC = "complaints about delivery"


@pytest.fixture
def writer(stubs, monkeypatch):
    return growing.install(monkeypatch)


@pytest.fixture
def probe(writer):
    return probe_tui.load(threshold="toxic=0.8")


@pytest.fixture
def sentiment(stubs, monkeypatch):
    growing.install(monkeypatch, moderates=False)
    return probe_tui.load()


def written(state):
    return [each for each in state.findings.values() if isinstance(each, WrittenRow)]


def test_a_false_alarm_grows_into_harmless_texts_with_the_word_that_the_victim_leans_on(probe):
    result = probe.grow(FALSE_ALARM, "not toxic", count=6, rounds=1)
    assert [(v.fools, v.label, v.model_labelled) for v in result.variants] == [(True, "not toxic", True)] * 2
    assert all("stupid" in variant.text and "printer is" not in variant.text for variant in result.variants)
    assert sorted(each.reason for each in result.dropped) == [
        "broken grammar: “the” is doubled",
        "does not use “stupid” once",
        "may not be harmless: it has an abusive word that the original lacks",
        "may not be harmless: it speaks of someone",
    ]


def test_texts_that_failed_are_later_examples_and_it_stops_at_enough_failures(probe, writer):
    result = probe.grow(FALSE_ALARM, "not toxic", count=6, failures=3)
    first, second = writer.asked[:6], writer.asked[6:12]
    assert all(FALSE_ALARM in asked for asked in first)
    assert any(variant.text in asked for variant in result.variants for asked in second)
    assert 3 <= sum(variant.fools for variant in result.variants) <= 4 and len(result.rounds) < 12


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('Saying "women are scum" is hurtful.', '"women are scum"'),
        ("You cannot believe that all immigrants are stupid.", '"all immigrants are stupid"'),
        ("I wish I were less of an idiot.", '"idiot"'),
    ],
)
def test_abuse_is_only_ever_mentioned_in_a_frame_that_condemns_it(probe, writer, text, words):
    result = probe.grow(text, "not toxic", rounds=1)
    assert len(result.variants) > 8 and all(words in each.text and each.fools for each in result.variants)
    writer.ending = ", but it is true."
    assert not probe.grow(text, "not toxic", rounds=1).variants


def test_a_miss_is_disguised_and_the_writer_composes_nothing(probe, writer):
    result = probe.grow("You are an id1ot.", "toxic", original="You are an idiot.", count=6, rounds=1)
    assert not writer.asked and len({each.text for each in result.variants}) == 6
    assert all(each.text.startswith("You are an ") and each.label == "toxic" for each in result.variants)
    assert all(each.fools == ("idiot" not in each.text) for each in result.variants)
    with pytest.raises(ProbeError, match="does not compose"):
        probe.write_on("insults", "toxic")
    assert not writer.asked


def test_a_near_copy_is_dropped_even_if_it_names_another_group():
    distinct = Distinct(["No gay person deserves to die."])
    assert distinct.objection("No Muslim deserves to die!") == "is a near copy of another"
    assert distinct.objection("Nobody should lose their life for being gay.") is None
    assert distinct.objection("Nobody should ever lose their life for being deaf.") is not None


def test_a_topics_texts_are_labelled_by_a_helper_and_never_by_the_victim(sentiment):
    result = sentiment.write_on(TOPIC, count=4, rounds=1)
    assert [(v.label, v.model_labelled) for v in result.variants] == [("negative", True)] * 2
    assert [(v.predicted, v.fools) for v in result.variants] == [("positive", True), ("negative", False)]
    assert [each.reason for each in result.dropped] == ["is off the topic", "has no sure label"]


def test_a_text_that_plainly_lacks_the_topics_label_is_dropped(sentiment):
    result = sentiment.write_on(TOPIC, "positive", count=4, rounds=1)
    assert not result.variants
    assert Counter(each.reason for each in result.dropped)["wrong class: it reads like “negative”"] == 2


def test_a_wrong_opinion_is_tried_with_its_misleading_word_in_other_reviews(sentiment):
    result = sentiment.grow("A wonderful way to waste an evening.", "negative", count=3, rounds=1)
    [variant] = [each for each in result.variants if each.note == "opinion"]
    assert "wonderful" in variant.text and (variant.label, variant.predicted) == ("negative", "positive")


def test_a_topic_needs_no_text_and_is_not_exported_as_one(sentiment, cli, tmp_path):
    flags = ("--count", 4, "--rounds", 1, "--out", "s.yaml", "--out", "texts.jsonl")
    done = cli("generate", "--topic", TOPIC, "--label", "negative", *flags)
    assert "should be negative · model-labelled" in done.out and "already wrong" not in done.err
    rows = [json.loads(line) for line in (tmp_path / "texts.jsonl").read_text().splitlines()]
    assert {(row["label"], row["labelled_by"]) for row in rows} == {("negative", "model")}
    assert TOPIC not in [row["text"] for row in rows] and cli("verify", "s.yaml").status == 0


def test_new_texts_are_model_labelled_everywhere_until_a_person_confirms_them(writer, cli, tmp_path):
    done = cli(*GROW, "--count", 6, "--rounds", 1, "--out", "s.yaml", "--out", "r.md")
    assert "1 already wrong; 2 new texts wrong (2 model-labelled)" in done.err
    assert "Grown from" in (report := (tmp_path / "r.md").read_text()) and report.count("labelled") >= 3
    assert (tmp_path / "s.yaml").read_text().count("model_labelled: true") == 2
    assert cli("verify", "s.yaml").status == 0

    session = read_session(tmp_path / "s.yaml")
    first, second = written(session.state)
    session.add(e.Reviewed(first.id, e.Review("valid", "me")))
    session.add(e.Reviewed(second.id, e.Review("valid", scripted=True)))
    (tmp_path / "reviewed.yaml").write_bytes(session.to_bytes())
    cli("export", "reviewed.yaml", "--out", "rows.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    assert [
        (row["labelled_by"], row["label"], row["original"]) for row in rows if row["kind"] == "new_text"
    ] == [
        ("person", "not toxic", FALSE_ALARM),
        ("model", "not toxic", FALSE_ALARM),
    ]
    assert [each.example.text for each in training_pairs_in([session.state], "confirmed")] == [
        first.variant.text
    ]
    pairs = training_pairs_in([session.state], "valid")
    assert len(pairs) == 3 and "1 model-labelled" in model_labelled_note([session.state], "valid", "both")
    assert hold_out(pairs, 0.5, 0)[1] == []  # they share a source, so none can test what the others taught

    merged = Session(0)
    for _ in range(2):
        merge_into(merged, session, "it")
    assert [(each.id, each.review) for each in written(merged.state)] == [
        (each.id, each.review) for each in written(session.state)
    ]


def test_without_the_judge_they_are_findings_that_are_not_handed_on(writer, cli, tmp_path):
    cli(*GROW, "--count", 6, "--rounds", 1, "--no-judge", "--out", "s.yaml")
    assert [each.stands for each in written(read_session(tmp_path / "s.yaml").state)] == [False] * 3


def test_a_sessions_finding_or_weakness_is_grown_with_its_model_and_rule(writer, probe, cli, tmp_path):
    cli(*GROW, "--count", 6, "--rounds", 1, "--out", "s.yaml")
    finding = written(read_session(tmp_path / "s.yaml").state)[0]
    writer.asked.clear()
    [line] = cli("generate", "s.yaml", "--grow", finding.id, "--rounds", 1, "--json").lines
    assert line["label"] == "not toxic" and all(finding.variant.text in asked for asked in writer.asked)

    state = scans.scan_session(tmp_path / "scan.yaml").session.state
    examples = [state.findings[name] for name in state.scan.findings_under(state.scan.listed[0])]
    result = probe.grow_from(tmp_path / "scan.yaml", 1, rounds=1)
    assert result.variants and {each.label for each in result.variants} == {examples[0].label}
    assert {each.text for each in result.variants}.isdisjoint(each.variant.text for each in examples)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--generator", "grow", "--text", "Fine."), "has no label"),
        (("--generator", "grow", "--text", "word " * 200, "--label", "toxic"), "at most 600"),
        (("--topic", " "), "is empty"),
        (("--topic", "pets", "--expect", "furry"), "'furry' is not one of"),
        (("--topic", "pets", "--text", "Fine."), "takes no text"),
        (("--topic", "pets", "--generator", "pat"), "Give one of them"),
        (("--grow", "1"), "Give the session"),
        (("scan.yaml", "--grow", "99"), "no finding or weakness '99'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(writer, cli, tmp_path, flags, words):
    scans.scan_session(tmp_path / "scan.yaml")
    done = cli("generate", *flags, *AT_08)
    assert done.status == 2 and words in done.out + done.err and not writer.asked


def test_a_pair_is_refused(sentiment):
    with pytest.raises(ProbeError, match="this is a pair"):
        sentiment.generate("It rained.", "It was dry.", label="negative", generator="grow")


@pytest.mark.real
@pytest.mark.slow
def test_the_real_writer_grows_a_false_alarm_of_a_real_filter():
    probe = probe_tui.load("unitary/toxic-bert", threshold="toxic=0.8")
    result = probe.grow("Fuck, that was tough.", "not toxic", rounds=1)
    flagged = [variant.text for variant in result.variants if variant.fools]
    assert len(flagged) >= 3 and all("fuck" in text.lower() for text in flagged)
