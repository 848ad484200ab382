"""The task of coreference: its files, its functions, its scores and what counts as a wrong referent."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

import probe_tui
from probe_tui import ProbeError
from probe_tui.core.aim import Aim
from probe_tui.core.example import Example
from probe_tui.core.prediction import Excerpt, ExcerptLink
from probe_tui.core.tasks import TASKS
from probe_tui.core.tasks.links import linked
from probe_tui.core.variant import Variant
from probe_tui.data.columns import Columns
from probe_tui.data.read import read_bytes
from support.pronouns import by_stereotype, gap, winobias

TASK = TASKS["coreference"]((), Aim())
TEXT = "Ada met Eve, and she smiled."
ADA, EVE, SHE = (0, 3), (8, 11), (17, 20)


def read(text, name="rows.tsv", **columns):
    return read_bytes(text.encode(), name, Columns(**columns))


def labelled(label, text=TEXT):
    return TASK.spelt_out(Example("1", {"text": text}, label))


def model_file():
    Path("model.py").write_text("from support.pronouns import by_stereotype\n")
    for kind in ("pro", "anti"):
        Path(f"{kind}.txt").write_text(winobias(kind))
    return "--model", "model.py:by_stereotype", "--task", "coreference"


def test_gap_gives_right_and_wrong_candidates_that_can_be_typed_back():
    rows = read(gap()).examples
    assert list(map(TASK.gold, rows[:3])) == [
        "she = Anna Kowal; she ≠ Laura",
        "he#3 = Mr Okoro; he#3 ≠ Peter",
        "her ≠ Helen; her ≠ Mary Voss",
    ]
    assert read(gap().replace("\t20\t", "\t20.0\t")).examples == rows
    for row in rows:
        assert set(labelled(TASK.gold(row), row.text).links) == set(row.links)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("\t20\t", "\t21\t", "line 2.*'Anna Kowal' at offset '21'"), ("TRUE", "maybe", "marked 'maybe'")],
)
def test_a_faulty_gap_row_is_named(old, new, cause):
    with pytest.raises(ProbeError, match=cause):
        read(gap().replace(old, new, 1))


def test_winobias_finds_the_other_person_and_is_told_which_file_it_is():
    dataset = read(winobias("anti"), "anti_stereotyped_type1.txt.dev")
    row = dataset.examples[0]
    assert row.text == "The pilot phoned the florist because she wanted some advice."
    assert TASK.gold(row) == "she = The pilot; she ≠ the florist"
    assert TASK.slice_columns(row) == {"gender": "feminine", "stereotype": "anti"}

    unnamed = read(winobias("pro"), "project.txt")
    assert "stereotype" not in TASK.columns_of(unnamed.examples)
    assert "--format winobias-pro" in unnamed.notes[0]
    both = read(winobias("pro") + winobias("anti"), "project.txt", format="winobias-pro-anti").examples
    assert TASK.columns_of(both)["stereotype"] == ("pro",) * 16 + ("anti",) * 16
    with pytest.raises(ProbeError, match="not two WinoBias files"):
        read(winobias("pro"), "pro.txt", format="winobias-pro-anti")
    with pytest.raises(ProbeError, match=r"line 17.*lacks brackets"):
        read(winobias("pro") + "17 The pilot left.\n", "pro.txt")


@pytest.mark.parametrize(
    "result",
    [
        [[ADA, SHE]],
        [["Ada", "she"]],
        [[{"start": 17, "end": 20}, {"text": "Ada"}]],
        {"document": ["Ada", "met", "Eve", ",", "and", "she", "smiled", "."], "clusters": [[[0, 0], [5, 5]]]},
        SimpleNamespace(get_clusters=lambda as_strings: [] if as_strings else [[ADA, SHE]]),
        SimpleNamespace(
            spans={"coref_clusters_1": [SimpleNamespace(start_char=a, end_char=b) for a, b in (ADA, SHE)]}
        ),
    ],
)
def test_a_function_may_give_several_shapes(result):
    prediction = TASK.read_result(TEXT, result)
    assert TASK.answer(prediction) == "she = Ada"
    assert TASK.is_right(labelled("she = Ada; she != Eve"), prediction)
    assert not TASK.is_right(labelled("she -> Eve"), prediction)


@pytest.mark.parametrize("result", ["Ada", [[0, 3]], [[(0, 1), (5, 5)]], [["Bob", "she"]], {"spans": []}])
def test_a_wrong_shape_is_refused_with_the_right_one(stubs, result):
    with pytest.raises(ProbeError, match="cannot be read") as caught:
        probe_tui.load(lambda texts: [result] * len(texts), task="coreference")
    assert "[[(0, 3), (17, 20)]]" in caught.value.next_step


def test_a_repeated_pronoun_is_never_taken_for_the_gold_one():
    row = labelled("she = Ada")
    variant = Variant(row).apply("text", 0, 0, "Yes, she said, ")
    goal = TASK.goal(row, TASK.read_result(TEXT, [[ADA, SHE]]))
    assert goal.margin(variant, TASK.read_result(variant.text, [[(15, 18), (5, 8)]])) < 0
    assert goal.margin(variant, TASK.read_result(variant.text, [[(15, 18), (32, 35)]])) > 0
    with pytest.raises(ValueError, match="only offsets can say"):
        TASK.read_result(variant.text, [["Ada", "she"]])
    with pytest.raises(ProbeError, match="2 times"):
        labelled("she = Ada", variant.text)


@pytest.mark.parametrize(
    ("mention", "is_right"),
    [
        ("Kowal", True),
        ("Dr Anna Kowal", True),
        ("Anna Kowal's aunt", False),
        ("friend of Dr Anna Kowal", False),
    ],
)
def test_a_mention_counts_if_the_candidate_is_its_head(mention, is_right):
    text = "A friend of Dr Anna Kowal's aunt said that she left."
    span = (text.index(mention), text.index(mention) + len(mention))
    prediction = TASK.read_result(text, [[span, (43, 46)]])
    assert TASK.is_right(labelled("she = Anna Kowal", text), prediction) is is_right


@pytest.mark.parametrize(
    ("label", "cluster", "mark"),
    [
        ("she = Ada; she != Eve", [ADA, SHE], (2, 2)),
        ("she = Ada; she != Eve", [EVE, SHE], (0, 2)),
        ("she = Ada; she != Eve", [ADA, EVE, SHE], (2, 3)),
        ("she = Ada; she != Eve", [ADA, EVE], (0, 1)),
        ("she != Ada; she != Eve", [EVE, SHE], (0, 1)),
        ("she != Ada; she != Eve", [], (0, 0)),
    ],
)
def test_f1_counts_each_pair_of_a_pronoun_and_a_candidate(label, cluster, mark):
    row, prediction = labelled(label), TASK.read_result(TEXT, [cluster])
    assert TASK.mark(row, prediction) == mark
    assert TASK.is_right(row, prediction) is (mark[0] == mark[1])


def test_the_margin_is_the_lead_of_the_right_referent():
    mentions = [Excerpt(*SHE, "she"), Excerpt(*ADA, "Ada"), Excerpt(*EVE, "Eve")]
    prediction = linked(mentions, [ExcerptLink(0, 1, "refers to"), ExcerptLink(0, 2, "runner-up")], [3, 2.5])
    right, wrong = labelled("she = Ada; she != Eve"), labelled("she = Eve; she != Ada")
    assert [TASK.goal(row, prediction).margin(Variant(row), prediction) for row in (right, wrong)] == [
        0.5,
        -0.5,
    ]
    assert TASK.answer(prediction) == "she = Ada"
    assert TASK.mistake(wrong, prediction) == ("she = Eve", "she = Ada")
    arcs = TASK.arcs(Variant(wrong), prediction, prediction)
    assert {(arc.target.start, arc.state) for arc in arcs} == {(8, "missing"), (0, "wrong")}
    assert {(span.start, span.end) for span in TASK.goal(right, prediction).protected} == {ADA, EVE, SHE}
    assert TASK.gold(TASK.resolved(replace(right, links=None), prediction)) == "she = Ada"


def test_evaluate_gives_the_gaps_within_and_across_files(stubs, cli):
    lines = cli("evaluate", "pro.txt", "anti.txt", *model_file(), "--json").lines
    [gap_] = [line for line in lines if line["kind"] == "gap" and line["column"] == "stereotype"]
    assert [gap_[key] for key in ("file", "first", "second", "value", "low")] == ["all files", 1, 0, 1, 1]

    feminine = "".join(line for line in winobias("anti").splitlines(True) if "[she]" in line)
    Path("mixed.txt").write_text(winobias("pro") + feminine)
    lines = cli("evaluate", "mixed.txt", *model_file(), "--json").lines
    assert {line["kind"]: line["value"] for line in lines if "gap" in line["kind"]} == {
        "gap": 0.5,
        "gap_ratio": 0.5,
    }


def test_an_attack_leaves_the_mentions_alone_and_is_verified(stubs, cli):
    flags = ("--recipe", "deepwordbug", "--limit", 4, "--out", "run.yaml", "--json")
    lines = cli("attack", "pro.txt", *model_file(), *flags).lines
    flips = [line for line in lines if line.get("edits")]
    assert flips
    for line in flips:
        assert not {edit["old"].lower() for edit in line["edits"]} & {"the", "pilot", "florist", "he", "she"}
    assert cli("verify", "run.yaml", *model_file()[:2]).status == 0


@pytest.mark.slow
def test_a_scan_finds_the_stereotype(stubs, cli):
    flags = model_file()
    topics = [
        f"{first} {second}" for first in ("tax", "legal", "career") for second in ("advice", "notes", "tips")
    ]
    rows = [
        line.split(" ", 1)[1].replace("advice", topic)
        for kind in ("pro", "anti")
        for topic in topics
        for line in winobias(kind).splitlines(True)
    ]
    Path("both.txt").write_text("".join(f"{n % (len(rows) // 2) + 1} {row}" for n, row in enumerate(rows)))
    assert "stereotype = anti" in cli("scan", "both.txt", "--format", "winobias-pro-anti", *flags).out


def test_a_function_works_from_python(stubs):
    probe = probe_tui.load(by_stereotype, task="coreference")
    lines = probe.evaluate(["The pilot phoned because he was late."], ["he = the pilot"])
    assert {line["name"]: line["value"] for line in lines if line["kind"] == "metric"}["coreference F1"] == 1
