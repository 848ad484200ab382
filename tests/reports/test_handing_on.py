"""Exports hold real failures with right labels, state the threshold, and are never empty."""

import json

import pytest

from probe_tui.session.read import read_session
from support.driving import find_three_flips, record_attacks
from support.stubs import STORY

FILTER = """
def score(texts):
    return [{"toxic": 0.95 if "idiot" in t else 0.7, "insult": 0.6 if "You" in t else 0.1} for t in texts]
"""


def rows_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_what_the_judge_or_a_person_rejected_stays_out_by_default(stubs, open_bench, cli, tmp_path):
    bench = open_bench(author="Ada")
    _, rejected, kept = find_three_flips(bench)
    bench.reviewer.amend(rejected, verdict="invalid")
    bench.reviewer.amend(kept, verdict="valid")  # or the rejection of its edit would hold for it too
    bench.autosave.save(tmp_path / "s.yaml")
    bench.close()
    run = cli("export", "s.yaml", "--out", "r.jsonl", "--out", "r.html")
    assert [row["id"] for row in rows_in(tmp_path / "r.jsonl")] == [kept]
    assert "1 judged invalid" in run.err and "1 rejected in review" in run.err and "--only all" in run.err
    page = (tmp_path / "r.html").read_text()
    assert page.count("<article>") == 1 and "1 rejected in review" in page
    cli("export", "s.yaml", "--out", "r.jsonl", "--only", "all")
    assert len(rows_in(tmp_path / "r.jsonl")) == 3


@pytest.mark.parametrize("out", ["r.jsonl", "r.csv", "r.md", "r.html"])
def test_flips_without_a_verdict_give_no_file_and_a_way_to_get_one(stubs, cli, tmp_path, out):
    record_attacks(tmp_path / "s.yaml", STORY)
    run = cli("export", "s.yaml", "--out", out)
    assert run.status == 2 and not (tmp_path / out).exists()
    assert "1 with no verdict" in run.err and "open the session" in run.err and "--only all" in run.err


def test_every_valid_flip_that_is_printed_is_counted_and_exported(stubs, cli, tmp_path):
    run = cli("attack", "--text", STORY, "--recipe", "pwws", "--json", "--out", "s.yaml", "--out", "r.jsonl")
    [line] = run.lines
    valid = {
        each["adversarial"]
        for each in (line, *line["alternatives"])
        if each["validity"]["verdict"] == "valid"
    }
    assert len(valid) > 1 and {row["text"] for row in rows_in(tmp_path / "r.jsonl")} == valid
    assert read_session(tmp_path / "s.yaml").state.tally.valid == len(valid)


def test_reports_state_the_threshold_and_no_path_and_rows_keep_their_own_label(cli, tmp_path):
    (tmp_path / "real.py").write_text(FILTER)
    model = ["--model", f"{tmp_path / 'real.py'}:score", "--task", "multi-label", "--threshold", "toxic=0.8"]
    outs = ["--out", "r.html", "--out", "r.md", "--out", "r.jsonl", "--only", "all", "--no-judge"]
    run = cli("attack", "--text", "You idiot", "--label", "toxic", "--recipe", "deepwordbug", *model, *outs)
    assert run.status == 0 and "toxic → not toxic" in run.out
    for name in ("r.html", "r.md"):
        report = (tmp_path / name).read_text().replace("\\", "")
        assert "real.py:score is read at toxic ≥ 0.8" in report and str(tmp_path) not in report
    row = rows_in(tmp_path / "r.jsonl")[0]
    keys = ("label", "labelled_by", "predicted", "rule")
    assert [row[key] for key in keys] == ["toxic", "data", "not toxic", "toxic ≥ 0.8"]


def test_variants_whose_label_the_judge_refused_stay_out_by_default(stubs, cli, tmp_path):
    outs = ["--out", "v.jsonl", "--out", "s.yaml"]
    run = cli("generate", "--text", STORY, "--generator", "paraphrase", "--keep", "all", *outs)
    assert {row["judge"] for row in rows_in(tmp_path / "v.jsonl")[1:]} == {"valid"} and "1 variant" in run.err
    cli("export", "s.yaml", "--variants", "kept", "--only", "all", "--out", "v.jsonl")
    assert {row["judge"] for row in rows_in(tmp_path / "v.jsonl")[1:]} == {"valid", "invalid"}


def test_a_label_that_came_from_the_model_says_so_in_every_variant(stubs, cli, tmp_path):
    cli("generate", "--text", STORY, "--generator", "paraphrase", "--out", "v.jsonl")
    assert {row["labelled_by"] for row in rows_in(tmp_path / "v.jsonl")} == {"model"}


def test_the_models_own_label_is_handed_on_for_the_watched_class_alone(cli, tmp_path):
    (tmp_path / "real.py").write_text(FILTER)
    model = ["--model", "real.py:score", "--task", "multi-label", "--threshold", "toxic=0.8"]
    outs = ["--out", "r.jsonl", "--only", "all", "--no-judge"]
    cli("attack", "--text", "You idiot", "--recipe", "deepwordbug", *model, *outs)
    row = rows_in(tmp_path / "r.jsonl")[0]
    assert (row["label"], row["labelled_by"]) == ("toxic", "model")
