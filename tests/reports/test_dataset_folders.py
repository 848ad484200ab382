"""`export --dataset`, read back as the `datasets` library reads it."""

import json
from pathlib import Path

import pytest
from huggingface_hub import DatasetCard

import probe_tui
from probe_tui.protocol import events as e
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder
from support import link_models
from support import stubs as stub_models
from support.driving import record_attacks
from support.loaders import load_victims_with
from support.scans import scan_session
from support.stubs import LONG_ROAD, STORY
from support.tiny import HEADS, TEXT, save_tiny

EXPORT = ("export", "s.yaml", "--dataset", "found")
CARD = Path("found/README.md")
# Two labels for one text, so that any model gets a row wrong.
CONTRADICTIONS = {
    "multi-label": [{"text": TEXT, "label": label} for label in ("LABEL_0", "LABEL_1")],
    "one logit": [{"text": TEXT, "label": label} for label in ("no", "yes")],
    "regression": [{"text": TEXT, "label": label} for label in (0, 9)],
    "tags": [{"tokens": ["the", "film"], "tags": ["O", tag]} for tag in ("O", "B-X")],
    "answers": [
        {"question": "the", "context": TEXT, "answers": {"text": [word], "answer_start": [TEXT.index(word)]}}
        for word in ("thin", "cast")
    ],
    "choices": [{"question": TEXT, "choices": ["good", "bad"], "label": label} for label in "AB"],
}


@pytest.fixture
def opened(tmp_path, monkeypatch):
    def load():
        import datasets

        monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)  # or it reports the use
        monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
        return datasets.load_dataset("found", cache_dir=str(tmp_path / "arrow"))["train"].to_list()

    return load


def confirm(count=None, **review):
    recorder = Recorder(read_session(Path("s.yaml")))
    for name in list(recorder.session.state.findings)[:count]:
        recorder.record(e.Reviewed(finding=name, review=e.Review("valid", **review)))
    recorder.save_copy(Path("s.yaml"))


def test_only_confirmed_findings_go_in_and_a_models_label_is_marked(stubs, cli, opened):
    record_attacks(Path("s.yaml"), STORY, LONG_ROAD)
    done = cli(*EXPORT)
    assert done.status == 2 and "confirmed" in done.err and not Path("found").exists()
    confirm(1, note="2024-01-01")
    assert cli(*EXPORT).status == 0
    [row] = opened()
    assert (row["original"], row["note"], row["confirmed"], row["model_labelled"]) == (
        STORY,
        "2024-01-01",
        True,
        True,
    )
    card = DatasetCard.load(CARD)
    assert card.data.task_categories == ["text-classification"] and "**Model-labelled:** 1" in card.text
    assert all(f"| {name.replace('_', chr(92) + '_')} |" in card.text for name in row)


def test_rows_are_exact_and_the_card_is_masked(cli, opened):
    scan_session(Path("s.yaml"))
    confirm()
    probe_tui.export_dataset("s.yaml", "found")
    rows, text = opened(), CARD.read_text()
    assert "You are a worthless idiiot." in [row["text"] for row in rows]
    assert not any(row["model_labelled"] for row in rows) and "| data |" in text
    assert "idiot" not in text and "idiiot" not in text and "abusive language" in text


def test_a_folder_is_updated_but_not_taken_over(cli):
    scan_session(Path("s.yaml"))
    confirm(1)
    Path("found").mkdir()
    CARD.write_text(theirs := "---\nlicense: mit\n---\nMine.\n")
    assert cli(*EXPORT).status == 2 and CARD.read_text() == theirs
    assert cli(*EXPORT, "--force").status == 0
    files = {path: path.read_bytes() for path in Path("found").rglob("*.*")}
    assert cli(*EXPORT).status == 0 and files == {path: path.read_bytes() for path in files}
    confirm(2)
    assert (
        "2 rows" in cli(*EXPORT).err and "license: mit" in CARD.read_text() and "Mine.\n" in CARD.read_text()
    )


def test_the_folder_is_an_input_again(stubs, cli):
    record_attacks(Path("s.yaml"), STORY)
    confirm()
    cli(*EXPORT)
    done = cli("evaluate", "found", "--json")
    assert [each["value"] for each in done.lines if each.get("name") == "accuracy"] == [0]


def without_empties(value):
    """Parquet gives every row every column."""
    if isinstance(value, dict):
        return {key: without_empties(each) for key, each in value.items() if each is not None}
    return list(map(without_empties, value)) if isinstance(value, list) else value


@pytest.mark.slow
@pytest.mark.parametrize("task", [*HEADS, *link_models.FILES])
def test_every_task_opens_with_all_that_its_training_rows_have(
    stubs, monkeypatch, cli, opened, task, tmp_path
):
    load_victims_with(monkeypatch, stub_models.real_load_model)
    if task in HEADS:
        Path("rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in CONTRADICTIONS[task]))
        given = ["rows.jsonl", "--model", save_tiny(tmp_path / "model", **HEADS[task][0])]
    else:
        given = [
            link_models.write_rows(task, tmp_path),
            "--model",
            link_models.model_name(task),
            "--task",
            task,
        ]
        given += ["--limit", 2]
    done = cli(
        "attack", *given, "--recipe", "deepwordbug", "--max-change", 1, "--no-judge", "--out", "s.yaml"
    )
    assert done.status == 0, done.err
    confirm()
    done = cli(*EXPORT, "--only", "confirmed", "--out", "found.jsonl")
    assert done.status == 0, done.err
    lines = Path("found.jsonl").read_text().splitlines()
    rows = [{k: v for k, v in row.items() if k not in ("model", "model_labelled")} for row in opened()]
    assert rows and without_empties(rows) == without_empties(list(map(json.loads, lines)))
    assert "A text that the model was given" not in CARD.read_text().partition("| label |")[2]
