"""`--model-card`, read back as huggingface_hub reads it."""

from pathlib import Path

import pytest
from huggingface_hub import ModelCard
from markdown_it import MarkdownIt
from msgspec.structs import replace

import probe_tui
from probe_tui.protocol import events as e
from probe_tui.reports.hub.model_card import model_card
from probe_tui.reports.masking import MASKED
from probe_tui.session.scan_wording import kind_words
from support.driving import record_attacks
from support.scans import LETTER, scan_session
from support.stubs import STORY

CARD = Path("README.md")
THEIRS = """---
# Chosen by the legal team
license:   'mit'
model-index:
  - name: theirs
    results:
      - task: {type: text-classification}
        dataset: {name: GLUE, type: glue}
        metrics:
          - {type: accuracy, value: 0.91}

# Keep these short
tags: [one, two]
---
# My model {{ here }}

---

Some  *words*.  """
MODEL = "def f(texts):\n    return [[0.1, 0.9] if 'good' in text else [0.8, 0.2] for text in texts]\n"
EVALUATE = ("evaluate", "--model", "m.py:f", "--labels", "neg,pos", "--slice-column", "tone", "--model-card")


@pytest.fixture
def rows():
    Path("m.py").write_text(MODEL)
    Path("rows.csv").write_text(
        "text,label,tone\n" + "good,pos,plain\n" * 60 + "good,neg,<b>irony</b>\n" * 20
    )


def figures(path=CARD):
    return {
        (r.dataset_name, r.metric_name or r.metric_type): r for r in ModelCard.load(path).data.eval_results
    }


def test_an_evaluation_makes_a_card(rows, cli):
    assert cli(*EVALUATE, CARD, "rows.csv").status == 0
    found = figures()["rows.csv", "accuracy"]
    assert (found.task_type, found.metric_type, found.metric_value) == (
        "text-classification",
        "accuracy",
        0.75,
    )
    assert found.metric_args["rows"] == 80 and found.metric_args["low"] < 0.75 < found.metric_args["high"]
    page = MarkdownIt().enable("table").render(ModelCard.load(CARD).text)
    assert "<h2>Known weaknesses</h2>" in page and "<td>tone: &lt;b&gt;irony&lt;/b&gt;</td>" in page
    assert "tone: plain" not in page and str(Path.cwd()) not in CARD.read_text()


def test_rows_that_were_left_out_are_mentioned(rows, cli):
    Path("rows.csv").write_text(Path("rows.csv").read_text() + "good,other,plain\n" * 3)
    cli(*EVALUATE, CARD, "rows.csv")
    assert "Left out 3 rows" in CARD.read_text()


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_all_else_is_kept_and_twice_is_once(rows, cli, ending, encoding):
    CARD.write_bytes(THEIRS.replace("\n", ending).encode(encoding))
    scan_session(Path("scan.yaml"))
    commands = [(*EVALUATE, ".", "rows.csv"), ("export", "scan.yaml", "--model-card", CARD)]
    assert [cli(*command).status for command in commands] == [0, 0]
    CARD.write_bytes(once := CARD.read_bytes() + f"{ending}## Added later{ending}".encode())
    for command in commands:
        assert cli(*command).status == 0 and CARD.read_bytes() == once
    text = once.decode(encoding).replace(ending, "\n")
    assert once.startswith(THEIRS.partition("model-index")[0].replace("\n", ending).encode(encoding))
    assert THEIRS[THEIRS.index("\n# Keep these") :] in text and text.count("## Known weaknesses") == 1
    assert once.count(b"\n") == once.count(ending.encode())
    read = ModelCard(text).data
    assert read.model_name == "theirs" and read.eval_results[0].metric_value == 0.91
    assert {each.dataset_name for each in read.eval_results} == {"GLUE", "rows.csv", "comments.csv"}


def test_new_figures_replace_the_old_even_after_the_library_saved_the_card(rows, cli):
    cli(*EVALUATE, CARD, "rows.csv")
    ModelCard.load(CARD).save(CARD)
    count = len(figures())
    Path("m.py").write_text(MODEL.replace("'good'", "'never'"))
    cli(*EVALUATE, CARD, "rows.csv")
    assert figures()["rows.csv", "accuracy"].metric_value == 0.25 and "tone: plain" in CARD.read_text()
    assert len(ModelCard.load(CARD).data.eval_results) == count and "irony" not in CARD.read_text()


def test_a_scan_lists_its_confirmed_weaknesses_masked(cli):
    scan_session(Path("scan.yaml"))
    assert cli("export", "scan.yaml", "--model-card", CARD).status == 0
    assert figures()["comments.csv", "Confirmed weaknesses"].metric_value == 4
    rate = figures()["comments.csv", f"Failure rate: {LETTER.name} ({kind_words(LETTER)})"].metric_value
    text = CARD.read_text()
    assert rate == pytest.approx(LETTER.rate, abs=1e-4) and "Digits for letters" not in text
    assert "idiot" not in text and MASKED in text
    cli("export", "scan.yaml", "--model-card", CARD, "--no-mask")
    assert "idiot" in CARD.read_text() and MASKED not in CARD.read_text()


def test_a_users_words_stay_text():
    name = "idiot\n---\nlicense: evil\n<!-- probe-tui: end -->\n<script>[a](b)"
    recorder = scan_session()
    recorder.record(e.WeaknessMeasured(replace(LETTER, name=name)))
    CARD.write_bytes(once := model_card(recorder.session.state, CARD).content)
    assert model_card(recorder.session.state, CARD).content == once and b"idiot" not in once
    card = ModelCard.load(CARD)
    page = MarkdownIt().enable("table").render(card.text)
    assert card.data.license is None and "<script>" not in page and "<a " not in page


@pytest.mark.parametrize(
    "text",
    [
        "---\na: [\n---\n",
        "---\rlicense: mit\r---\r",
        "---\n- a list\n---\n",
        "---\nmodel-index: 3\n---\n",
        "<!-- probe-tui: scan 1 (this part is rewritten) -->\nMy own words.\n",
    ],
)
def test_a_card_that_cannot_be_changed_safely_is_refused_before_the_work(rows, cli, text):
    CARD.write_text(text)
    done = cli(*EVALUATE, CARD, "rows.csv")
    assert (done.status, done.out, CARD.read_bytes().decode()) == (2, "", text) and "README.md" in done.err


def test_no_card_is_made_of_nothing_or_of_half_a_scan(stubs, cli):
    record_attacks(Path("attack.yaml"), STORY)
    scan_session(Path("half.yaml"), is_finished=False)
    for session in ("attack.yaml", "half.yaml"):
        assert cli("export", session, "--model-card", CARD, "--out", "r.html").status == 2
    assert not CARD.exists() and not Path("r.html").exists()


@pytest.mark.slow
def test_scan_and_evaluate_from_python_and_the_command_line(stubs, cli):
    probe, texts = probe_tui.load(), [f"{STORY} {n}" for n in range(30)]
    probe.evaluate(texts, ["positive"] * 30, name="hf:acme/reviews:en", model_card=".")
    probe.scan(texts, max_queries=100, name="mine", model_card=CARD)
    Path("rows.txt").write_text("\n".join(texts))
    assert cli("scan", "rows.txt", "--max-queries", 100, "--model-card", CARD).status == 0
    found = figures()
    assert found["hf:acme/reviews:en", "accuracy"].dataset_type == "acme/reviews"
    assert {("mine", "Confirmed weaknesses"), ("rows.txt", "Confirmed weaknesses")} <= found.keys()


@pytest.mark.slow
@pytest.mark.real
def test_a_real_models_card(real):
    real.evaluate(["A wonderful film.", "A dull film."], ["POSITIVE", "POSITIVE"], model_card=CARD)
    assert figures()["the list", "accuracy"].metric_value == 0.5
    assert "distilbert" in ModelCard.load(CARD).data.model_name
