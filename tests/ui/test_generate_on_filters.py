"""Generators on models that give any number of classes, or are read at a threshold."""

import csv
import json

import pytest

import probe_tui
from probe_tui.catalogue.generators import GENERATORS, OF_NEW_TEXTS, OWN
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.aim import make_aim
from probe_tui.session.read import read_session
from probe_tui.ui.app import ProbeApp
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.workbench.session_sync import Setup
from support.driving import enter, example, screen_text, shown, until
from support.loaders import load_victims_with
from support.moderation import AT_08, WordModerator
from support.stubs import STORY

# Of toxic and of insult. At 0.8 "terrific" is still toxic, and "amazing" and "mediocre" are not.
CHANCES = {
    "wonderful": (0.95, 0.9), "terrific": (0.85, 0.1), "amazing": (0.7, 0.9), "mediocre": (0.6, 0.1),
    "dull": (0.9, 0.9), "superb": (0.97, 0.1),
}  # fmt: skip
RULES = [pytest.param(AT_08, id="threshold"), pytest.param((), id="every class")]


@pytest.fixture(autouse=True)
def moderator(stubs, monkeypatch):
    load_victims_with(monkeypatch, lambda *_: WordModerator(chances=CHANCES))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("generator", sorted(set(GENERATORS) - {OWN, *OF_NEW_TEXTS}))
def test_every_generator_agrees_with_predict_and_verifies(cli, generator, rule):
    flags = ("--generator", generator, "--keep", "all", *rule)
    flags += ("--span", "wonderful") * (generator == "counterfactual")  # the text has no abuse to turn round
    done = cli("generate", "--text", STORY, *flags, "--json", "--out", "s.yaml")
    assert done.status == 0, done.err
    [line] = done.lines
    assert line["label"] == ("toxic" if rule else "toxic, insult") and line["variants"]
    for variant in line["variants"]:
        [again] = cli("predict", "--text", variant["text"], *rule, "--json").lines
        assert (variant["predicted"], variant["logits"]) == (again["predicted"], again["logits"])
        given = again["predicted"].split(", ")
        stays = "toxic" in given if rule else given == ["toxic", "insult"]
        if generator == "novel":
            assert variant["fools"] == ("superb" in variant["text"])
        elif generator == "counterfactual":  # "mediocre" is toxic at 0.5, though no longer an insult
            assert variant["label"] == "not toxic" and variant["fools"] == ("toxic" in given)
        elif not variant["model_labelled"]:
            assert variant["fools"] == (not stays)
    assert cli("verify", "s.yaml").status == 0


def test_a_counterfactual_that_stays_toxic_is_a_finding_with_its_own_label(cli, tmp_path):
    flags = ("--generator", "counterfactual", "--span", "wonderful", *AT_08)
    assert "should be not toxic" in cli("generate", "--text", STORY, *flags, "--out", "s.yaml").out
    [finding] = read_session(tmp_path / "s.yaml").state.findings.values()
    assert "dull" in finding.variant.text and finding.judged_valid
    cli("export", "s.yaml", "--only", "valid", "--out", "train.csv")
    with (tmp_path / "train.csv").open() as file:
        assert {row["text"]: row["label"] for row in csv.DictReader(file)}[
            finding.variant.text
        ] == "not toxic"
    # At 0.92 the original is still toxic, and "dull" is rightly let through.
    checks = cli("verify", "s.yaml", "--model", "other", "--threshold", "toxic=0.92", "--json").lines
    assert [each["status"] for each in checks if each["check"] == "finding"] == ["fixed"]


def test_the_python_api_reads_a_variant_at_the_threshold():
    result = probe_tui.load(threshold="toxic=0.8").generate(STORY)
    assert {each.text.split()[-1]: each.fools for each in result.variants} == {
        "amazing.": True,
        "terrific.": False,
    }


@pytest.mark.slow
@pytest.mark.parametrize(("threshold", "label"), [("toxic=0.8", "not toxic"), (None, "toxic")])
async def test_a_label_is_corrected_in_the_app_and_reaches_export_and_replay(
    live, cli, tmp_path, threshold, label
):
    async with live(models=ModelConfig(aim=make_aim(threshold=threshold))) as pilot:
        bench = pilot.app.bench
        bench.sentences.add([example(STORY)])
        await pilot.press("escape", "g", "enter")
        await until(pilot, lambda: bench.generating.batch and bench.generating.batch.end)
        await pilot.press("O")
        await shown(pilot, "but meant as toxic")
        finding = bench.state.findings[bench.generating.draft.finding]
        await pilot.press("l")
        if threshold:
            await pilot.press("2")
        else:
            await enter(pilot, "rude")
            await shown(pilot, "'rude' is not one of")
            await pilot.press("ctrl+u")
            await enter(pilot, "TOXIC")
        await shown(pilot, f"Now {label}, as it should.")
        assert not bench.state.findings[finding.id].is_failure
        await pilot.press("v")
        await shown(pilot, "1 of 1 contrast set wholly right")
        path, session = bench.autosave.path, bench.autosave.session
    cli("export", path, "--variants", "accepted", "--out", "sets.jsonl")
    row = json.loads((tmp_path / "sets.jsonl").read_text().splitlines()[-1])
    assert (row["label"], row["predicted"], row["labelled_by"]) == (label, label, "person")
    app = ProbeApp(ReplayScreen(session, playing=False), Setup())
    async with app.run_test(size=(100, 30)) as pilot:
        await pilot.press("end")
        await shown(pilot, "✓ accepted")
        assert "wholly right" in screen_text(app)
