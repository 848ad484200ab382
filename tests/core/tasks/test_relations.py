import json

import pytest

import probe_tui
from probe_tui.core.aim import Aim
from probe_tui.core.example import Example
from probe_tui.core.markers import marked_entities, without_markers
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import TASKS
from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words
from probe_tui.data.read import read_bytes
from probe_tui.judge.unmarked import unmarked
from probe_tui.lexicon.english import load_lexicon
from probe_tui.util.errors import ProbeError
from support.tiny import save_tiny

TEXT = "The <e1>fire</e1> was caused by a big <e2>spark</e2>."
LABELS = ("Cause-Effect(e1,e2)", "Cause-Effect(e2,e1)", "Member-Collection(e1,e2)", "Other")
TASK = TASKS["relations"](LABELS, Aim())
RULES = """
import re

def classify(texts):
    between = (re.search("</e[12]>(.*)<e[12]>", text)[1] for text in texts)
    return ["Cause-Effect(e2,e1)" if "was caused by" in words else "Other" for words in between]

def score(texts):
    return [{"Other": 0.0, "Cause": 2.0 * (label != "Other") - 1} for label in classify(texts)]
"""


def read(content, name):
    return [(row.id, row.text, row.label) for row in read_bytes(content.encode(), name).examples]


def edited(text, old, new):
    return Variant(Example("1", {"text": text})).apply(
        "text", text.index(old), text.index(old) + len(old), new
    )


@pytest.mark.parametrize(
    "text",
    ["a <e1>b</e1> c", "</e1>a<e1> <e2>b</e2>", "<e1>a</e1> <e2>b</e2> <e2>c</e2>", "<e1>a <e2>b</e2>"],
)
def test_damaged_markers_mark_nothing(text):
    assert marked_entities(text) is None


def test_markers_are_no_words_and_change_no_tag():
    plain = without_markers(TEXT)
    assert [word.text for word in split_words(TEXT)] == [word.text for word in split_words(plain)]
    assert list(load_lexicon().tags(TEXT).values()) == list(load_lexicon().tags(plain).values())


@pytest.mark.parametrize(("old", "new"), [("big", "huge"), ("e1> was", "e1> is"), ("The <e1>f", "A <e1>p")])
def test_the_judge_gets_the_same_edit_without_markers(old, new):
    plain = unmarked(variant := edited(TEXT, old, new))
    assert (plain.example.text, plain.text) == (without_markers(TEXT), without_markers(variant.text))


def test_arcs_follow_the_direction_of_the_label():
    variant = Variant(Example("1", {"text": TEXT}, LABELS[1]))
    arcs = TASK.arcs(variant, Prediction((0, 1, 0, 0)), Prediction((1, 0, 0, 0)))
    assert [(TEXT[arc.source.start : arc.source.end], arc.name, arc.state) for arc in arcs] == [
        ("fire", "Cause-Effect", "wrong"),
        ("spark", "Cause-Effect", "missing"),
    ]


def test_semevals_files_are_read_with_and_without_labels():
    quoted = 'A "<e1>cat</e1>" sat in a <e2>box</e2>.'
    train = f'1\t"{TEXT}"\r\n{LABELS[1]}\r\nComment: a "note"\r\n\r\n2\t"{quoted}"\r\nOther\r\nComment:\r\n'
    assert read(train, "TRAIN_FILE.TXT") == [("1", TEXT, LABELS[1]), ("2", quoted, "Other")]
    assert read(f'8001\t"{TEXT}"\n', "TEST_FILE.txt") == [("8001", TEXT, None)]
    with pytest.raises(ProbeError, match="line 3"):
        read(f'1\t"{TEXT}"\nOther\n2\t"cut short\n', "cut.txt")
    with pytest.raises(ProbeError, match="line 1"):
        read(f'1\t"cut short\nOther\n2\t"{TEXT}"\n', "cut.txt")


TOKENS = ["Ada", "King", "left", "Rome"]


@pytest.mark.parametrize(
    "record",
    [
        {"sentence": "<e2>Ada King</e2> left <e1>Rome</e1>"},
        {"token": TOKENS, "subj_start": 3, "subj_end": 3, "obj_start": 0, "obj_end": 1},
        {"token": TOKENS, "h": {"name": "Rome", "pos": [3, 4]}, "t": {"name": "Ada King", "pos": [0, 2]}},
    ],
)
def test_other_files_give_marked_texts(record):
    content = json.dumps([{**record, "relation": "left"}])
    assert read(content, "rows.json") == [("1", "<e2>Ada King</e2> left <e1>Rome</e1>", "left")]


def test_macro_f1_counts_direction_and_leaves_out_other():
    """Cause-Effect has 2 hits of 4 given and 3 wanted, and Member-Collection 1 of 1 and 2."""
    pairs = [(0, 0), (1, 1), (0, 1), (2, 2), (2, 3), (3, 0), (3, 3), (3, 3)]
    texts = [f"<e1>{n}</e1> gets <e2>it</e2> {said}" for n, (_, said) in enumerate(pairs)]

    def classify(texts):
        return [LABELS[int(text[-1]) if text[-1].isdigit() else 3] for text in texts]

    probe = probe_tui.load(classify, task="relations", labels=LABELS)
    lines = probe.evaluate(texts, [LABELS[gold] for gold, _ in pairs])
    [found] = (line["value"] for line in lines if line.get("name") == "macro F1")
    assert found == pytest.approx((4 / 7 + 2 / 3) / 2, abs=1e-4)


@pytest.mark.slow
def test_a_checkpoint_is_known_by_its_markers_and_gets_its_own_style(tmp_path):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(save_tiny(tmp_path))
    tokenizer.add_tokens(["[E1]", "[/E1]", "[E2]", "[/E2]"], special_tokens=True)
    network = AutoModelForSequenceClassification.from_pretrained(tmp_path)
    network.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    for each in (tokenizer, network):
        each.save_pretrained(tmp_path)
    probe = probe_tui.load(str(tmp_path))
    own = network(**tokenizer("the [E1]film[/E1] is [E2]good[/E2]", return_tensors="pt")).logits[0].tolist()
    found = probe.predict("the <e1>film</e1> is <e2>good</e2>")
    assert list(found.logits.values()) == pytest.approx(own, abs=1e-3)
    assert "does not mark two entities" in probe.predict("the film is good").unanswered


def test_an_attack_leaves_the_entities_and_can_be_verified(cli, stubs, tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    model = (
        "--model",
        f"{tmp_path / 'rules.py'}:classify",
        "--task",
        "relations",
        "--labels",
        ",".join(LABELS),
    )
    session = tmp_path / "run.yaml"
    [row] = cli("attack", "--text", TEXT, "--recipe", "deepwordbug", "--out", session, "--json", *model).lines
    assert row["outcome"] == "flipped"
    assert "<e1>fire</e1>" in row["adversarial"] and "<e2>spark</e2>" in row["adversarial"]
    assert [each["text"] for each in row["gold_details"]["entities"]] == ["fire", "spark"]
    assert cli("verify", session, *model).status == 0


def test_an_explanation_deletes_words_and_never_a_marker(cli, stubs, tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    model = ("--model", f"{tmp_path / 'rules.py'}:score", "--task", "relations")
    shown = cli("explain", "--text", TEXT, "--method", "occlusion", *model)
    assert shown.status == 0 and "no answer" not in shown.out
    assert "The fire was caused by a big spark ." in " ".join(shown.out.split())


@pytest.mark.real
@pytest.mark.slow
def test_the_real_judge_scores_a_marked_text_as_the_plain_one():
    changes = [TEXT.replace("big", "large"), TEXT.replace("was", "was not")]
    pairs = [(TEXT, each) for each in changes]
    plain = [tuple(map(without_markers, pair)) for pair in pairs]
    judged = probe_tui.load_judge().pairs([*pairs, *plain, (TEXT, TEXT.replace("</e1>", ""))])
    *verdicts, lost = (each.validity for each in judged)
    assert [each.score for each in verdicts[:2]] == pytest.approx([each.score for each in verdicts[2:]])
    assert [each.verdict for each in (*verdicts[:2], lost)] == ["valid", "invalid", "invalid"]
