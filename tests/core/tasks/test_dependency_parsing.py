"""The task of dependency parsing: its files, its functions, its scores and what counts as a wrong arc."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import probe_tui
from probe_tui import ProbeError
from probe_tui.core.aim import Aim
from probe_tui.core.example import Example
from probe_tui.core.results.cases import Case
from probe_tui.core.tasks import TASKS
from probe_tui.core.variant import Variant
from probe_tui.data.columns import Columns
from probe_tui.data.read import read_file
from probe_tui.reports.cases import answers_of
from support.parsing import SENTENCES, by_heart, conllu, words_of

TASK = TASKS["dependencies"]((), Aim())
FRENCH = (
    "1\tIl\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tparle\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    "3-4\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n3\tde\t_\tADP\t_\t_\t5\tcase\t_\t_\n4\tle\t_\tDET\t_\t_\t5\tdet\t_\t_\n"
    "5\tfilm\t_\tNOUN\t_\t_\t2\tobl:arg\t_\t_\n\n"
)


def read(text, **columns):
    Path("bank.conllu").write_text(text, "utf-8")
    return read_file(Path("bank.conllu"), Columns(**columns))


def parsed(text, *arcs):
    """Each arc is WORD/HEAD/RELATION."""
    cells = (arc.split("/") for arc in arcs)
    return TASK.read_result(text, [{"text": w, "head": h, "deprel": name} for w, h, name in cells])


def model_file():
    Path("parser.py").write_text("from support.parsing import by_heart\n")
    return "--model", "parser.py:by_heart", "--task", "dependencies"


def test_one_treebank_gives_both_tags_and_arcs():
    row = read(conllu()).examples[0]
    assert TASK.gold(row) == (
        "det(doctor, The); amod(doctor, old); nsubj(signed, doctor); root(signed); det(letter, a); "
        "obj(signed, letter); punct(signed, .)"
    )
    tagger = TASKS["tags"](("DET", "ADJ", "NOUN", "VERB", "PUNCT"), Aim())
    assert tagger.gold(tagger.fit(row)).startswith("The/DET old/ADJ") and tagger.fit(row).links is None
    assert not read(conllu(), label="none").examples[0].has_gold
    assert "dobj(signed, letter)" in TASK.gold(read(conllu(), label_map="obj=dobj").examples[0])


@pytest.mark.parametrize(
    ("head", "fault"),
    [("9", "head 9 is not one of the 2 words"), ("1", "back to itself"), ("x", "'x' is not")],
)
def test_a_faulty_parse_is_named_and_its_tags_stay(head, fault):
    data = read(conllu(SENTENCES[0], f"It/PRON/2/nsubj rains/VERB/{head}/root"))
    assert data.examples[0].links and data.examples[1].links is None and data.examples[1].tags
    assert any(fault in note and "line 9" in note for note in data.notes)


def test_a_fused_token_counts_as_its_words():
    [row] = read(FRENCH).examples
    stanza = [
        {"id": 1, "text": "Il", "head": 2, "deprel": "nsubj"},
        {"id": 2, "text": "parle", "head": 0, "deprel": "root"},
        {"id": (3, 4), "text": "du"},
        {"id": 3, "text": "de", "head": 5, "deprel": "case"},
        {"id": 4, "text": "le", "head": 5, "deprel": "det"},
        {"id": 5, "text": "film", "head": 2, "deprel": "obl"},
    ]
    assert TASK.mark(row, TASK.read_result(row.text, [stanza])) == (10, 10)
    whole = parsed(row.text, "Il/2/nsubj", "parle/0/root", "du/4/case", "film/2/obl")
    assert TASK.mark(row, whole) == (6, 9)


def test_scores_are_f1_over_words_whose_spans_agree():
    [row] = read(conllu("Send/VERB/0/root the/DET/3/det e-mail/NOUN/1/obj now/ADV/1/advmod")).examples
    arcs = "Send/0/ROOT", "the/5/det", "e/5/compound", "-/5/punct", "mail/1/obj", "now/1/obl"
    prediction = parsed(row.text, *arcs)
    assert TASK.mark(row, prediction) == (2, 10)
    assert TASK.metrics[0].of_row(row, prediction) == (4, 10)
    assert TASK.is_right(row, prediction) is False


@pytest.mark.parametrize(
    "result",
    [
        [{"form": "Ada", "head": 2, "dep": "nsubj"}, {"form": "left", "head": 0, "dep": "ROOT"}],
        {"tokens": ["Ada", "left"], "heads": [2, 0], "deprels": ["nsubj", "root"]},
        [{"words": ["Ada", "left"], "head": ["2", "0"], "deprel": ["nsubj", "root"]}],
    ],
)
def test_a_function_may_give_several_shapes(result):
    assert TASK.answer(TASK.read_result("Ada  left", result)) == "nsubj(left, Ada); root(left)"


def test_a_surer_arc_is_further_from_a_flip():
    row = Example("", {"text": "Go"})
    results = (TASK.read_result("Go", [words_of("Go/VERB/0/root")[0] | {"score": p}]) for p in (0.3, 0.9, 1))
    low, high, sure = (TASK.goal(row, each).margin(Variant(row), each) for each in results)
    assert 0 < low < high < sure < 100


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (lambda text: "root", "not a list of words"),
        (lambda text: [{"text": word} for word in text.split()], "no 'head'"),
        (lambda text: words_of("x/X/0/root"), "'x' is not the next one"),
        (
            lambda text: [{"text": word, "head": 1, "deprel": "dep"} for word in text.split()],
            "back to itself",
        ),
        (lambda text: [], "its words end before"),
    ],
)
def test_a_wrong_shape_is_refused_with_the_right_one(result, cause):
    with pytest.raises(ProbeError, match=cause) as raised:
        probe_tui.load(lambda texts: list(map(result, texts)), task="dependencies")
    assert "{'text': 'Ada', 'head': 2, 'deprel': 'nsubj'}" in str(raised.value)


def test_a_label_is_a_whole_parse_or_some_arcs():
    row = Example("", {"text": "Ada left; sadly"})
    prediction = parsed(row.text, "Ada/2/nsubj", "left/0/root", ";/2/punct", "sadly/2/advmod")
    for label, is_right in [(TASK.answer(prediction), True), ("root(left)", True), ("obj(left,Ada)", False)]:
        assert TASK.is_right(replace(row, label=label), prediction) is is_right
    assert TASK.gold(Example("", {"text": "Ada left"}, "2:nsubj 0:root")) == "nsubj(left, Ada); root(left)"
    for label in ("0:root", "2:dep 1:dep 0:root", "positive", "nsubj(left)", "nsubj(left, Tom)"):
        assert TASK.label_problem(replace(row, label=label))


@pytest.mark.parametrize(
    ("start", "end", "new", "arcs", "wrong"),
    [
        (6, 10, "few", "I/2/nsubj like/0/root few/4/amod dogs/2/obj", []),
        (6, 10, "few", "I/2/nsubj like/0/root few/2/obj dogs/2/obj", ["few"]),
        (6, 10, "a lot of", "I/2/nsubj like/0/root a/4/det lot/2/obj of/6/case dogs/4/nmod", []),
        (6, 10, "a lot of", "I/2/obj like/0/root a/4/det lot/2/obj of/6/case dogs/4/nmod", ["I"]),
        (6, 6, "very ", "I/2/nsubj like/0/root very/1/dep many/5/amod dogs/2/obj", []),
        (6, 10, "very many", "I/2/nsubj like/0/root very/4/dep many/2/amod dogs/2/obj", ["many"]),
        (6, 11, "", "I/2/nsubj like/0/root dogs/2/obj", []),
    ],
)
def test_only_words_that_stay_or_are_replaced_one_for_one_have_gold(start, end, new, arcs, wrong):
    row = Example("", {"text": "I like many dogs"}, "2:nsubj 0:root 4:amod 2:obj")
    variant = Variant(row).apply("text", start + 1, end + 1, new)
    prediction = parsed(variant.text, *arcs.split())
    goal = TASK.goal(row, prediction)
    assert [
        variant.text[a.target.start : a.target.end] for a in goal.errors(variant, prediction).missing
    ] == wrong
    assert (goal.margin(variant, prediction) < 0) == bool(wrong)


def test_an_answer_stays_if_its_arcs_do():
    before = parsed("Ada left", "Ada/2/nsubj", "left/0/root")
    assert TASK.same_answer(before, parsed("Tom left", "Tom/2/nsubj", "left/0/root"))
    assert TASK.same_answer(before, parsed("Ada just left", "Ada/3/nsubj", "just/3/advmod", "left/0/root"))
    assert not TASK.same_answer(before, parsed("Ada just left", "Ada/0/root", "just/3/advmod", "left/1/acl"))
    assert not TASK.same_answer(before, parsed("Ada left", "Ada/2/obj", "left/0/root"))


def test_a_parser_of_another_scheme_is_not_called_wrong(stubs, cli):
    read(conllu())
    Path("parser.py").write_text(
        "def parse(texts):\n"
        "    return [[dict(text=w, head=n, dep='pobj') for n, w in enumerate(t.split())] for t in texts]"
    )
    flags = "bank.conllu", "--model", "parser.py:parse", "--task", "dependencies"
    for command in ("attack", "scan", "evaluate"):
        refused = cli(command, *flags)
        assert refused.status == 2 and "Universal Dependencies" in refused.err
        assert "(they have pobj)" in refused.err and "--label-column none" in refused.err
    assert cli("attack", *flags, "--label-column", "none", "--recipe", "deepwordbug").status == 0


def test_an_attack_is_recorded_and_verified(stubs, cli):
    read(conllu())
    attacked = cli("attack", "bank.conllu", *model_file(), "--recipe", "deepwordbug", "--out", "run.yaml")
    assert attacked.status == 0 and "5 flipped" in attacked.out + attacked.err
    assert cli("verify", "run.yaml", *model_file()[:2]).status == 0


def test_evaluate_gives_las_and_uas(stubs, cli):
    read(conllu(SENTENCES[0].replace("4/obj", "4/iobj").replace("3/amod", "4/amod")))
    shown = cli("evaluate", "bank.conllu", *model_file()).out
    rows = {line.split()[0]: line.split()[1] for line in shown.splitlines() if line[:3] in ("LAS", "UAS")}
    assert rows == {"LAS": "71.4%", "UAS": "85.7%"}


def test_transformed_rows_export_with_their_parses(stubs, cli):
    read(conllu())
    flags = "--transformations", "add-clause,delete-clause,adverbs", "--out", "more.jsonl"
    assert cli("stress", "bank.conllu", *model_file(), *flags).status == 0
    written = [json.loads(line) for line in Path("more.jsonl").read_text().splitlines()]
    rows = read_file(Path("more.jsonl")).examples
    assert [row.text for row in rows] == [each["text"] for each in written]
    [shorter] = (row for row in rows if row.text == "She is happy.")
    assert TASK.gold(shorter) == "nsubj(happy, She); cop(happy, is); root(happy); punct(happy, .)"


def test_a_stress_failure_shows_only_the_arcs_that_changed():
    row = Example("", {"text": "Ada left early"})
    case = Case(row, "nsubj(left, Ada); advmod(left, early)", row, "nsubj(left, Ada); obj(left, early)")
    assert answers_of(case) == "advmod(left, early) → obj(left, early)"


def test_a_function_works_from_python(stubs):
    probe = probe_tui.load(by_heart, task="dependencies")
    assert probe.predict("Go home").predicted == "root(Go); obj(Go, home)"
