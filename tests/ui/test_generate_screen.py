import json
import os
import signal

import pytest
from textual.widgets import TextArea

from probe_tui.catalogue.generators import make_generate_request
from probe_tui.catalogue.template import own_templates
from probe_tui.config.model_choice import choose_victim, limit_requests
from probe_tui.config.model_config import ModelConfig
from probe_tui.config.settings import Settings
from probe_tui.ui.app import ProbeApp
from probe_tui.ui.keymap import check_keymap
from probe_tui.ui.screens.probe import ProbeScreen
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.workbench.session_sync import Setup
from support.driving import click_on, enter, example, screen_text, settle, shown, until
from support.stubs import STORY

pytestmark = pytest.mark.usefixtures("stubs")


async def open_generate(pilot, text=STORY):
    pilot.app.bench.generating.request = make_generate_request("paraphrase", given={"keep": "all"})
    pilot.app.bench.sentences.add([example(text)])
    await pilot.press("escape", "g")
    await shown(pilot, "Press enter to write")
    return pilot.app.bench


async def write(pilot):
    generating, before = pilot.app.bench.generating, pilot.app.bench.generating.batch
    await pilot.press("enter")
    await until(pilot, lambda: generating.batch is not before and not pilot.app.bench.sync.connection.pending)
    await shown(pilot, generating.batch.summary)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_variants_stream_in_beside_their_prompt_and_are_ordered(live, tmp_path, size):
    async with live(size, models=ModelConfig(writer=f"until:{tmp_path}/go")) as pilot:
        bench = await open_generate(pilot)
        await pilot.press("enter")
        await shown(pilot, "◐ The plot is▌")
        assert "Say this in slightly different words: The plot" in screen_text(pilot.app)
        (tmp_path / "go").touch()
        await shown(pilot, "3 of 8 kept")
        await shown(pilot, "invalid")
        assert "refuses" in screen_text(pilot.app) and "echoes the input" in screen_text(pilot.app)
        firsts = []
        for name in ("fooling", "uncertain", "natural"):
            await pilot.press("O")
            await shown(pilot, f"most {name} first")
            firsts.append(bench.generating.batch.variant(bench.generating.draft).text.split()[-1])
        assert firsts == ["terrible.", "terrific.", "amazing."]


@pytest.mark.slow
async def test_accepting_rejecting_and_editing_reach_review_and_replay(live, cli):
    async with live() as pilot:
        bench = await open_generate(pilot)
        await write(pilot)
        await pilot.press("v", "e", "ctrl+u")
        await enter(pilot, "The [/b] cast is \x1b brilliant.")
        await shown(pilot, "Reworded by hand")
        await shown(pilot, "The [/b] cast is <ESC> brilliant.")
        await pilot.press("down", "x")
        findings = [(f.variant.text.split()[-1], f.review.verdict) for f in bench.state.findings.values()]
        assert findings == [("amazing.", "valid"), ("terrible.", "invalid"), ("brilliant.", None)]
        await click_on(pilot, "✓ accepted")
        await pilot.press("p")
        await shown(pilot, "★ Confirmed")
        await pilot.press("x", "g")
        await until(pilot, lambda: screen_text(pilot.app).count("✗ rejected") == 2)
        session = bench.autosave.session
    app = ProbeApp(ReplayScreen(session, playing=False), Setup())
    async with app.run_test(size=(100, 30)) as pilot:
        await pilot.press("end")
        await shown(pilot, "3 of 8 kept")
        assert "Prompt as sent" in screen_text(app) and screen_text(app).count("✗ rejected") == 2


@pytest.mark.slow
async def test_counterfactuals_on_a_picked_span_form_a_contrast_set(live, cli, tmp_path):
    async with live() as pilot:
        bench = await open_generate(pilot, "It is a very good film.")
        await pilot.press("g", "down", "down", "down", "enter")
        await shown(pilot, "next: counterfactual")
        await pilot.press("left", "left", "shift+left")
        await write(pilot)
        await shown(pilot, "It is a ____ film.")
        await pilot.press("v")
        await shown(pilot, "1 of 1 contrast set wholly right")
        await shown(pilot, "Stays positive, but meant as negative")
        await pilot.press("v")
        await shown(pilot, "0 of 1 contrast set")
        [finding] = bench.state.findings.values()
        assert (finding.label, finding.predicted, finding.confirmed) == ("negative", "positive", True)
        path = bench.autosave.path
    done = cli("export", path, "--variants", "accepted", "--out", "sets.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "sets.jsonl").read_text().splitlines()]
    assert [(row["text"], row["label"]) for row in rows] == [
        ("It is a very good film.", "positive"),
        ("It is a dull film.", "negative"),
        ("It is a mediocre film.", "negative"),
    ]
    assert len({row["group"] for row in rows}) == 1 and "0 of 1 contrast set" in done.err


@pytest.mark.slow
async def test_a_template_is_edited_checked_saved_and_used(live):
    async with live() as pilot:
        await open_generate(pilot, "Fine tea.")
        await pilot.press("t")
        editor = pilot.app.screen.query_one(TextArea)
        editor.text = "name: shout\nprompt: So {txt}"
        await pilot.press("ctrl+s")
        await shown(pilot, "{txt} is not a placeholder")
        await pilot.press("escape")
        await shown(pilot, "not applied")
        editor.text = "name: shout\nprompt: So {text}"
        await pilot.press("ctrl+s")
        await write(pilot)
        await shown(pilot, "SO FINE TEA.")
        assert list(own_templates()) == ["shout"]


async def test_a_download_waits_for_consent(live):
    async with live(models=ModelConfig(writer="large")) as pilot:
        bench = await open_generate(pilot)
        await pilot.press("enter")
        await shown(pilot, "large (9 MB)")
        assert "writer" not in bench.state.helpers
        await pilot.press("enter")
        await shown(pilot, "3 of 8 kept")


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_a_batch_that_is_stopped_or_whose_engine_dies_keeps_its_words(
    engine_process, open_bench, tmp_path, how
):
    bench = open_bench(models=ModelConfig(writer=f"until:{tmp_path}/go"))
    bench.sentences.add([example(STORY)])
    bench.generating.open()
    bench.generating.write()
    settle(bench, lambda: bench.generating.draft and bench.generating.draft.reply == "The plot is")
    bench.cancel() if how == "stop" else os.kill(bench.sync.connection.pid, signal.SIGKILL)
    settle(bench, lambda: bench.generating.batch.end and not bench.sync.connection.pending)
    assert bench.generating.batch.end.outcome == {"stop": "cancelled", "kill": "error"}[how]
    assert bench.generating.draft.reply == "The plot is"
    (tmp_path / "go").touch()
    bench.generating.write()
    settle(bench)
    assert bench.generating.batch.summary == "2 of 8 kept"


@pytest.mark.slow
async def test_a_served_victim_is_asked_only_on_enter_and_its_instruction_can_be_attacked(live, server):
    async with live() as pilot:
        await pilot.press("escape", "M", "tab")
        await pilot.press(*"Classify {text}", "tab", "tab", "tab")
        await enter(pilot, server.url)
        await shown(pilot, "scripted · server")
        bench = pilot.app.bench
        bench.sentences.add(
            [example("A good film.", label="positive"), example("A dull film.", label="negative")]
        )
        await pilot.press("i", *"Nice", "escape", "right")
        await shown(pilot, "costly to")
        await shown(pilot, "1 request ")
        await pilot.press("I")
        await shown(pilot, "Accuracy fell from 100% to 50%")
        assert "drop rate" in screen_text(pilot.app) and "└ locked" in screen_text(pilot.app)
        await pilot.press("up", "enter")
        await until(pilot, lambda: bench.history.outcome is not None)
        assert bench.state.victim.labels == ("negative", "positive") and bench.history.outcome != "error"


def test_the_cap_on_requests_outlives_the_engine(engine_process, open_bench, server):
    models = ModelConfig(requests=limit_requests(6, None, None))
    bench = open_bench(
        models=choose_victim(models, None, ["negative", "positive"], "Classify {text}", server=server.url)
    )
    settle(bench)
    os.kill(bench.sync.connection.pid, signal.SIGKILL)
    settle(bench, lambda: bench.sync.requests == 2 and not bench.sync.connection.pending)
    bench.sentences.add([example(STORY)])
    bench.attacker.attack()
    settle(bench)
    assert len(server.requests) == 6 and bench.history.outcome == "cancelled"


async def test_new_keys_give_way_to_a_keymap_that_already_uses_them(open_bench):
    keymap = {"attack_all": "g", "save": "o"}
    check_keymap({"attack_all": "g", "copy": "I", "save": "f5"})
    bench = open_bench()
    bench.sentences.add([example(STORY)])
    async with ProbeApp(ProbeScreen(bench), bench.setup, Settings(keymap=keymap)).run_test() as pilot:
        await pilot.press("g")
        await until(pilot, lambda: bench.history.outcome is not None)
        assert isinstance(pilot.app.screen, ProbeScreen)
