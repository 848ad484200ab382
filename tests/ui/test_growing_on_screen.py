"""Starting new texts from the Review, Scan and Generate screens."""

import pytest

from probe_tui import suites
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.aim import make_aim
from probe_tui.ui.app import ProbeApp
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.workbench.session_sync import Setup
from support import growing
from support.driving import enter, example, paste, screen_text, shown, until
from support.growing import FALSE_ALARM

MODELS = ModelConfig(aim=make_aim(threshold="toxic=0.8"))


@pytest.fixture
def writer(stubs, monkeypatch):
    return growing.install(monkeypatch)


async def batch_number(pilot, number):
    batches = pilot.app.bench.state.batches
    await until(pilot, lambda: len(batches) == number and list(batches.values())[-1].end)
    await until(pilot, lambda: pilot.app.bench.generating.batch is list(batches.values())[-1])
    return pilot.app.bench.generating.batch


async def test_a_finding_is_grown_reviewed_made_a_test_and_replayed(live, writer):
    async with live(models=MODELS) as pilot:
        bench = pilot.app.bench
        bench.sentences.add([example(FALSE_ALARM, label="not toxic")])
        await until(pilot, lambda: bench.state.findings)
        await pilot.press("escape", "5", "ctrl+g")
        batch = await batch_number(pilot, 1)
        await shown(pilot, "Model-labelled not toxic")
        draft = bench.generating.draft
        await pilot.press("v")
        assert not batch.is_model_labelled(draft) and bench.state.findings[draft.finding].confirmed

        writer.asked.clear()
        await pilot.press("enter")
        assert (await batch_number(pilot, 2)).request.like == batch.request.like
        assert any(batch.variant(draft).text in asked for asked in writer.asked[:12])

        await pilot.press("5", "down")
        await shown(pilot, "Grown from")
        await pilot.press("end")
        await shown(pilot, "written by grow · model-labelled")
        await pilot.press("T")
        [test] = suites.read_suite("mine").tests
        assert [text.fields["text"] for text in test.texts] == [batch.variant(draft).text]
        unconfirmed = bench.state.findings[bench.state.under_review]
        await pilot.press("enter")
        opened = bench.state.examples[bench.state.selected]
        assert (opened.text, opened.label) == (unconfirmed.variant.text, None)
        session = bench.autosave.session
    app = ProbeApp(ReplayScreen(session, playing=False), Setup())
    async with app.run_test(size=(100, 30)) as pilot:
        await pilot.press("end")
        await shown(pilot, "new texts wrong")


async def test_a_topic_is_typed_with_no_sentence_open_and_a_bad_label_loses_nothing(live, writer):
    async with live(models=MODELS) as pilot:
        await until(pilot, lambda: pilot.app.bench.state.victim)
        await pilot.press("escape", "5", "ctrl+t")
        await paste(pilot, "late parcels")
        await pilot.press("tab")
        await enter(pilot, "rude")
        await shown(pilot, "'rude' is not one of")
        assert "late parcels" in screen_text(pilot.app) and not pilot.app.bench.state.examples
        await pilot.press("ctrl+u", "enter")
        batch = await batch_number(pilot, 1)
        assert batch.example.text == "late parcels" and {batch.label_of(d) for d in batch.kept} == {
            "not toxic"
        }
        await shown(pilot, "Model-labelled not toxic")


async def test_a_sentence_without_a_label_is_asked_for_one(live, writer):
    async with live(models=MODELS) as pilot:
        pilot.app.bench.sentences.add([example(FALSE_ALARM)])
        await until(pilot, lambda: pilot.app.bench.state.victim)
        await pilot.press("escape", "g", "ctrl+g")
        await shown(pilot, "The sentence's right label")
        await pilot.press("2")
        batch = await batch_number(pilot, 1)
        assert batch.label == "not toxic" and any(map(batch.fools, batch.kept))
