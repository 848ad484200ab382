import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

import probe_tui
from probe_tui.core.aim import Aim
from probe_tui.core.example import Example
from probe_tui.core.tasks import TASKS
from probe_tui.core.variant import Variant
from probe_tui.data.read import Columns, read_bytes
from probe_tui.util.errors import ProbeError

EXAMPLES = Path(__file__).parents[3] / "examples"
TASK = TASKS["triples"]((), Aim())
TEXT = "Ada O'Brien lives in Rome."
TOKENS = ["Ada", "O'Brien", "lives", "in", "Rome", "."]
ENTITIES = [{"start": 0, "end": 2, "type": "PER"}, {"start": 4, "end": 5, "type": "LOC"}]
SPERT = {"tokens": TOKENS, "entities": ENTITIES, "relations": [{"head": 0, "tail": 1, "type": "lives_in"}]}
RULES = """
import re

def extract(texts):
    found = (re.findall(r"(?=\\b([A-Z]\\w+) (lives in|works for) ([A-Z]\\w+))", text) for text in texts)
    return [[(a, name.replace(" ", "_"), b) for a, name, b in own] for own in found]

"""


def read(*records, **columns):
    return read_bytes(json.dumps(records).encode(), "rows.json", Columns(**columns)).examples


def triples_of(row):
    return [(row.text_at(a.source), a.source.name, a.name, row.text_at(a.target)) for a in row.links]


@pytest.mark.parametrize(
    "result",
    [
        [("Ada O'Brien", "lives_in", "Rome")],
        [("ada o ' brien", "LIVES_IN", "rome", np.float32(0.9))],
        [((0, 11), "lives_in", (21, 25))] * 2,
        [((0, 11, "PER"), "lives_in", ("Rome", "LOC"))],
        [{"head": "Ada O'Brien", "type": "lives_in", "tail": "Rome", "head_type": "per", "score": 3}],
        [{"subject": {"start": 0, "end": 11}, "relation": "lives_in", "object": {"word": "Rome"}}],
        SPERT,
    ],
)
def test_each_form_of_a_result_is_the_same_right_answer(result):
    row = Example("1", {"text": TEXT}, "Ada O'Brien -> lives_in -> Rome")
    prediction = TASK.read_result(TEXT, result)
    assert TASK.is_right(row, prediction) and TASK.mark(TASK.spelt_out(row), prediction) == (2, 2)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ([("Ada", "lives_in")], "is not a triple"),
        ([("Eve", "lives_in", "Rome")], "'Eve' is not in the text"),
        ([((0, 2), "lives_in", (4, 5))], "are not whole words"),
        ([((0, 3), "lives_in", (21, 99))], "from 21 to 99"),
        ([(0, "lives_in", 1)], "no such entity"),
    ],
)
def test_a_result_that_cannot_be_placed_is_refused(result, cause):
    with pytest.raises(ValueError, match=cause):
        TASK.read_result(TEXT, result)


@pytest.mark.parametrize(
    ("triple", "strict", "untyped"),
    [
        ((("Ada O'Brien", "PER"), "lives_in", ("Rome", "LOC")), 1, 1),
        ((("Ada O'Brien", "ORG"), "lives_in", ("Rome", "LOC")), 0, 1),
        (("Ada", "lives_in", "Rome"), 0, 0),
        (("Ada O'Brien", "born_in", "Rome"), 0, 0),
        (("Rome", "lives_in", "Ada O'Brien"), 0, 0),
    ],
)
def test_strict_f1_needs_the_spans_the_types_and_the_relation(triple, strict, untyped):
    [row] = read(SPERT)
    prediction = TASK.read_result(row.text, [triple])
    assert TASK.mark(row, prediction).share == strict == TASK.is_right(row, prediction)
    assert TASK.metrics[-1].of_row(row, prediction) == (2 * untyped, 2)
    assert strict or len(set(TASK.mistake(row, prediction))) == 2


def test_of_a_repeated_name_any_mention_will_do_unless_offsets_say_which():
    entities = [{"start": 0, "end": 1}, {"start": 5, "end": 6}]
    [row] = read({**SPERT, "tokens": ["Ada", "left", ",", "so", "Ada", "Rome"], "entities": entities})
    assert TASK.is_right(row, TASK.read_result(row.text, [("Ada", "lives_in", "Rome")]))
    assert not TASK.is_right(row, TASK.read_result(row.text, [((14, 17), "lives_in", "Rome")]))


def test_an_edit_that_loses_a_triple_shows_it_as_missing():
    [row] = read(SPERT)
    variant = Variant(row).apply("text", 12, 17, "now dwells")
    before, after = TASK.read_result(row.text, SPERT), TASK.read_result(variant.text, [])
    [arc] = TASK.arcs(variant, before, after)
    assert (variant.text[arc.target.start : arc.target.end], arc.state) == ("Rome", "missing")
    assert TASK.goal(row, before).margin(variant, after) < 0


MARKED = [
    {"id": 7, "label": "PER", "start_offset": 0, "end_offset": 11},
    {"id": 9, "label": "LOC", "start_offset": 21, "end_offset": 25},
]
DOCCANO = {"text": TEXT, "entities": MARKED, "relations": [{"from_id": 7, "to_id": 9, "type": "lives_in"}]}


@pytest.mark.parametrize(
    ("record", "kind"),
    [
        (SPERT, "PER"),
        ({**SPERT, "text": TEXT}, "PER"),
        ({**SPERT, "relations": [{"head": 0.0, "tail": 1.0, "type": "lives_in"}]}, "PER"),
        (DOCCANO, "PER"),
        ({"text": TEXT, "triple_list": [["Ada O'Brien", "lives_in", "Rome"]]}, ""),
    ],
)
def test_each_form_of_a_file_gives_the_same_triple(record, kind):
    assert triples_of(read(record)[0]) == [("Ada O'Brien", kind, "lives_in", "Rome")]


def test_an_annotation_tools_export_still_has_its_tags():
    assert [tag.name for tag in read(DOCCANO)[0].tags][:2] == ["B-PER", "I-PER"]


def test_a_file_tells_no_triples_from_no_gold_and_its_names_can_be_mapped():
    rows = read(SPERT, {**SPERT, "relations": []}, {"tokens": TOKENS}, label_map="PER=Peop,lives_in=Live_In")
    assert triples_of(rows[0]) == [("Ada O'Brien", "Peop", "Live_In", "Rome")]
    assert [row.links for row in rows[1:]] == [(), None]


def test_a_typed_label_may_give_types():
    row = TASK.spelt_out(Example("1", {"text": TEXT}, "Ada/PER -> lives_in -> Rome"))
    assert triples_of(row) == [("Ada", "PER", "lives_in", "Rome")]


def test_a_bad_row_is_named():
    with pytest.raises(ProbeError, match=r"item 2: .*entity 5"):
        read(SPERT, {**SPERT, "relations": [{"head": 0, "tail": 5, "type": "x"}]})


@pytest.mark.parametrize(
    ("label", "overlap"),
    [
        ("A -> x -> B; C -> x -> D", "none"),
        ("A -> x -> B; B -> x -> C", "single entity"),
        ("A -> x -> B; B -> y -> A", "entity pair"),
        ("A -> x -> B; A -> y -> B; A -> x -> C", "entity pair and single entity"),
    ],
)
def test_kinds_of_overlap(label, overlap):
    assert TASK.slice_columns(Example("1", {"text": "A B C D"}, label)) == {"overlap": overlap}


def test_a_wrong_shape_is_reported_with_the_right_one():
    with pytest.raises(ProbeError) as caught:
        probe_tui.load(lambda texts: [0.5] * len(texts), task="triples")
    assert '("Ada", "lives_in", "London")' in caught.value.next_step


@pytest.mark.slow
def test_every_command_runs_and_overlap_is_a_slice(cli, stubs, tmp_path):
    """The rules miss a subject's second triple."""
    (tmp_path / "rules.py").write_text(RULES)
    rows = []
    for n, name in enumerate(a + b for a in ("Al", "Be", "Ca", "Do", "El") * 4 for b in "nmrstlvdkp"):
        filler = " ".join(
            Random(n).choices([a + b for a in "bdfghklmnprst" for b in ("at", "en", "ip")], k=9)
        )
        triples = [[name, "lives_in", "Rome"], *[[name, "works_for", "Acme"]] * (n % 3 == 0)]
        rows.append({"text": f"{name} lives in Rome, Acme {filler}.", "triple_list": triples})
    (data := tmp_path / "rows.json").write_text(json.dumps(rows))
    model = ("--model", f"{tmp_path / 'rules.py'}:extract", "--task", "triples", "--json")

    evaluated = cli("evaluate", data, *model).lines
    slices = {line["slice"]: line["value"] for line in evaluated if line["kind"] == "slice"}
    assert slices == pytest.approx({"none": 1, "single entity": 2 / 3}, abs=1e-4)
    stressed = {line.get("name"): line for line in cli("stress", data, "--limit", 9, *model).lines}
    assert stressed["overlap = single entity"]["before"] == pytest.approx(2 / 3, abs=1e-4)
    assert stressed["same-type-entity"]["change"] == 0 > stressed["case"]["change"]
    scanned = [line.get("name") for line in cli("scan", data, "--max-queries", 600, *model).lines]
    assert "Wrong on texts where overlap = single entity" in scanned

    session = tmp_path / "run.yaml"
    attacked = cli("attack", data, "--limit", 2, "--recipe", "deepwordbug", "--out", session, *model).lines
    assert [row["outcome"] for row in attacked] == ["already_wrong", "flipped"]
    assert cli("verify", session, *model).status == 0


@pytest.mark.real
@pytest.mark.slow
def test_the_example_on_a_real_tagger(cli):
    model = ("--model", f"{EXAMPLES / 'extractor.py'}:extract", "--task", "triples", "--json")
    lines = cli("evaluate", EXAMPLES / "triples.jsonl", *model).lines
    metrics = {line["name"]: line["value"] for line in lines if line["kind"] == "metric"}
    assert 0.8 < metrics["triple F1"] < 1 and metrics["triple recall"] == pytest.approx(13 / 14, abs=1e-4)
