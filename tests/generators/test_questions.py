"""Questions that are written on a passage."""

import json
from pathlib import Path

import pytest

import probe_tui
from probe_tui.core.example import Span
from probe_tui.core.passages import READER_MODEL
from probe_tui.data.read import Columns, read_file
from probe_tui.generators.questions.picking import pick_answers
from probe_tui.generators.questions.wording import is_another_wording, misfit, objection_to, stand_together
from probe_tui.lexicon.english import load_lexicon
from probe_tui.protocol import events as e
from probe_tui.session.merge import merge_into
from probe_tui.session.read import read_session
from probe_tui.session.session import Session
from probe_tui.util.errors import ProbeError
from support import questions
from support.questions import ABBREVIATED, ASKED, FOOLS, PASSAGE, REWORDED, SOUND

ASK = ("generate", "--generator", "questions", "--count", 20, "--rounds", 1)


@pytest.fixture
def models(stubs, monkeypatch):
    questions.install(monkeypatch)


def squad_questions(name):
    articles = json.loads(Path(name).read_text())["data"]
    return {qa["question"]: qa for each in articles for qa in each["paragraphs"][0]["qas"]}


def test_answers_are_whole_and_none_is_an_item_of_a_list():
    passage = (
        "Apollo 11 carried 3 men on 16 July 1969. It cost $355 million, which was 4% of the budget. "
        "The crew (trained in 1968) visited Paris and London afterwards."
    )
    picked = {passage[a.span.start : a.span.end]: a.opening for a in pick_answers(passage, load_lexicon())}
    assert picked == {
        "Apollo 11": "What",
        "3": "How",
        "16 July 1969": "When",
        "$355 million": "How much",
        "4%": "What percentage",
    }


@pytest.mark.parametrize(
    ("question", "answer", "is_refused"),
    [
        ("When did the mill close?", "1930", True),
        ("By what year had the mill closed?", "1930", False),
        ("When was the mill built?", "1881", False),
        ("How old is the mill?", "1881", True),
        ("What is Ada known for?", "Ada built the mill", True),
    ],
)
def test_an_answer_must_be_what_the_question_asks_for(question, answer, is_refused):
    passage = "Ada built the mill in 1881. It had closed by 1930."
    span = Span("context", passage.index(answer), passage.index(answer) + len(answer))
    assert bool(misfit(question, span, passage, load_lexicon())) == is_refused


@pytest.mark.parametrize(
    ("question", "objection"),
    [
        ("Who purchased the mill in 1902?", None),
        ("Who bought the mill", "is not one question"),
        ("Who bought the mill, and when?", "is not one question"),
        ("Who bought the mill in which year?", "is not one question"),
        ("What did Peter Vance's mill cost?", "gives its answer away"),
        ("Who bought the mill in the text?", "speaks of the prompt"),
        ("Who bought the mill in 1903?", "assumes what the passage does not say"),
        ("Who never bought the mill?", "assumes what the passage does not say"),
        ("Who bought the largest mill?", "assumes what the passage does not say"),
        ("Who bought it?", "is too vague"),
    ],
)
def test_a_question_must_keep_to_its_passage(question, objection):
    assert objection_to(question, "Peter Vance", PASSAGE, load_lexicon()) == objection


def test_other_wordings_and_neighbours_of_an_answer_are_known():
    passage = "The Denver Broncos met Ann Lee and Bo Ray. Cy left."
    same = [("four", "4"), ("the NFL", "National Football League"), ("Denver", "the Broncos")]
    assert all(is_another_wording(*pair, passage) for pair in same)
    assert not any(is_another_wording(*pair, passage) for pair in [("four", "5"), ("Denver", "Ann Lee")])
    team, ann, bo, cy = (
        Span("context", passage.index(name), passage.index(name) + len(name))
        for name in ("Broncos", "Ann Lee", "Bo Ray", "Cy")
    )
    assert [stand_together(*pair, passage) for pair in [(bo, ann), (team, ann), (bo, cy)]] == [
        True,
        False,
        False,
    ]


def test_only_questions_that_the_second_reader_is_sure_of_are_kept(models):
    [result] = probe_tui.load().write_questions([PASSAGE, PASSAGE], count=20, rounds=1)
    kept = {each.text: (each.fools, [answer.text for answer in each.answers]) for each in result.variants}
    assert kept == {
        FOOLS: (True, ["Peter Vance"]),
        SOUND: (False, ["1881"]),
        ABBREVIATED: (False, ["Northern Weaving Guild", "NWG"]),
    }
    assert all(each.model_labelled for each in result.variants)
    assert {each.reply: each.reason for each in result.dropped}.items() >= {
        ASKED["1850"]: "assumes what the passage does not say",
        ASKED["1902"]: "has another answer for the second reader",
        ASKED["1930"]: "leaves the second reader unsure",
        ASKED["40"]: "has no answer for the second reader",
        ASKED["Mary Quill"]: "may have a second right answer",
    }.items()


def test_the_nearest_miss_is_reworded_in_the_next_round(models):
    [result] = probe_tui.load().write_questions(PASSAGE, count=20, rounds=2, out="q.json")
    assert [(v.text, v.fools, v.round) for v in result.variants if v.note == "reworded"] == [
        (REWORDED, True, 2)
    ]
    assert squad_questions("q.json")[REWORDED]["predicted"] == "1850"


def test_the_victim_is_never_its_own_second_reader(models):
    [result] = probe_tui.load(READER_MODEL).write_questions(PASSAGE, rounds=1)
    assert "The second reader is distilbert-base-cased-distilled-squad" in result.reason
    with pytest.raises(ProbeError, match="is the model under test"):
        probe_tui.load("mine").write_questions(PASSAGE, reader="mine")


def test_squad_goes_in_by_passage_and_comes_out_for_our_own_reader(models, cli):
    qas = [
        {"id": name, "question": f"{name}?", "answers": [{"text": "sea", "answer_start": 45}]}
        for name in "ab"
    ]
    paragraphs = [{"context": text, "qas": qas} for text in (PASSAGE, "By the sea.", "Under the sea.")]
    Path("in.json").write_text(json.dumps({"data": [{"title": "T", "paragraphs": paragraphs}]}))
    done = cli(*ASK, "in.json", "--limit", 2, "--out", "q.json", "--out", "q.jsonl")
    assert done.status == 0 and "2 passages: 3 of" in done.err and "already wrong" not in done.err
    assert "should be Peter Vance · model-labelled" in done.out and "No sentence of 5 to 60" in done.out
    assert cli(*ASK, "in.json", "--limit", 1, "--out", "q.json").status == 0
    assert "is not an earlier output" in cli(*ASK, "--text", PASSAGE, "--out", "in.json").err
    for name in ("q.json", "q.jsonl"):
        dataset = read_file(Path(name), Columns())
        rows = {row.fields["question"]: row for row in dataset.examples}
        assert rows[ABBREVIATED].answer_texts == ["Northern Weaving Guild", "NWG"]
        assert rows[SOUND].answers[0].start == PASSAGE.index("1881") and len(rows) == 3
        assert not any("offset" in note for note in dataset.notes)


def test_a_session_verifies_merges_and_exports_as_it_was_reviewed(models, cli):
    assert cli(*ASK, "--text", PASSAGE, "--out", "s.yaml", "--out", "s.html").status == 0
    assert FOOLS in Path("s.html").read_text()
    assert cli("verify", "s.yaml").status == 0
    assert (
        "1 question, 1 model-labelled"
        in cli("export", "s.yaml", "--variants", "fooling", "--out", "f.json").err
    )
    assert squad_questions("f.json")[FOOLS]["labelled_by"] == "model"

    session, merged = read_session(Path("s.yaml")), Session()
    [finding] = session.state.findings.values()
    merge_into(merged, session, "it")
    assert merged.state.findings[finding.id].variant.example.answers == finding.variant.example.answers
    session.add(e.Reviewed(finding=finding.id, review=e.Review(label="no answer")))
    Path("r.yaml").write_bytes(session.to_bytes())
    cli("export", "r.yaml", "--variants", "kept", "--only", "confirmed", "--out", "r.json")
    [(question, qa)] = squad_questions("r.json").items()
    assert (question, qa["answers"], qa["is_impossible"], qa["labelled_by"]) == (FOOLS, [], True, "person")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((*ASK, "--text", " "), "The text is empty"),
        ((*ASK, "--text", PASSAGE * 30), "at most 5,000"),
        (
            (*ASK, "--text", "Die Mühle wurde im Jahr 1881 von einer Frau aus dem Dorf gebaut."),
            "only English",
        ),
        ((*ASK, "--text", PASSAGE, "--span", "mill"), "changes no words"),
        (("generate", "--text", PASSAGE, "--out", "q.json"), "Only questions"),
    ],
)
def test_bad_input_is_refused_with_its_cause(models, cli, arguments, words):
    done = cli(*arguments)
    assert done.status == 2 and words in done.err and not Path("q.json").exists()


def test_a_classifier_is_refused(stubs, cli):
    assert "needs a question-answering model" in cli(*ASK, "--text", PASSAGE).err


@pytest.mark.real
@pytest.mark.slow
def test_real_questions_are_opened_by_the_datasets_library(monkeypatch):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)  # or it reports the use
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    probe = probe_tui.load("distilbert/distilbert-base-cased-distilled-squad")
    [result] = probe.write_questions(PASSAGE, count=6, rounds=1, out="q.json")
    assert len(result.variants) >= 2 and all(each.text.endswith("?") for each in result.variants)
    [article] = datasets.load_dataset("json", data_files="q.json", field="data", cache_dir="arrow")["train"]
    opened = {qa["question"]: qa["answers"][0] for qa in article["paragraphs"][0]["qas"]}
    assert {question: each["text"] for question, each in opened.items()} == {
        v.text: v.label for v in result.variants
    }
    assert all(PASSAGE.startswith(each["text"], each["answer_start"]) for each in opened.values())
