"""Writing, reviewing and replaying questions on a passage."""

import pytest

from probe_tui.catalogue.generators import make_generate_request
from probe_tui.ui.app import ProbeApp
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.workbench.session_sync import Setup
from support import questions
from support.driving import enter, example, paste, screen_text, shown, until
from support.questions import FOOLS, PASSAGE, REWORDED


@pytest.fixture
def models(stubs, monkeypatch):
    questions.install(monkeypatch)


async def ready(pilot):
    pilot.app.bench.generating.request = make_generate_request("questions", 0, {"count": 20, "rounds": 1})
    await until(pilot, lambda: pilot.app.bench.state.victim)
    return pilot.app.bench


async def written(pilot):
    generating = pilot.app.bench.generating
    await until(pilot, lambda: generating.batch and generating.batch.end)
    await shown(pilot, "Model-labelled “Peter Vance”, but the model says")
    return generating.batch


async def test_a_typed_passage_gets_questions_that_are_corrected_confirmed_and_replayed(live, models):
    async with live() as pilot:
        bench = await ready(pilot)
        await pilot.press("escape", "5", "ctrl+t")
        await paste(pilot, PASSAGE)
        await pilot.press("enter")
        batch = await written(pilot)
        assert "⟦Peter Vance⟧" in screen_text(pilot.app)
        await pilot.press("5")
        await shown(pilot, "written by questions · model-labelled")
        await pilot.press("v")
        [finding] = bench.state.findings.values()
        assert finding.confirmed and finding.variant.text == FOOLS and not finding.is_model_labelled
        await pilot.press("escape", "g", "l", "ctrl+u")
        await enter(pilot, "Nobody")
        await shown(pilot, "'Nobody' is not in the context")
        await pilot.press("ctrl+u")
        await enter(pilot, "mary quill")
        await shown(pilot, "The answer is “Mary Quill”, as the model says")
        assert not any(map(batch.fools, batch.kept)) and not bench.state.findings[finding.id].is_failure
        session = bench.autosave.session
    app = ProbeApp(ReplayScreen(session, playing=False), Setup())
    async with app.run_test(size=(100, 30)) as pilot:
        await pilot.press("end")
        await shown(pilot, FOOLS)


@pytest.mark.parametrize("row", [example(PASSAGE), example("Where was she born?", PASSAGE, "a café")])
async def test_a_listed_row_is_the_passage_and_an_edited_question_keeps_its_answer(live, models, row):
    async with live() as pilot:
        bench = await ready(pilot)
        bench.sentences.add([row])
        await pilot.press("escape", "g", "enter")
        batch = await written(pilot)
        draft = bench.generating.draft
        bench.generating.reword(REWORDED)
        await until(pilot, lambda: batch.drafts[draft.number].scored.by_hand)
        edited = batch.row(batch.drafts[draft.number])
        assert (edited.fields, edited.answer_texts) == (
            {"question": REWORDED, "context": PASSAGE},
            ["Peter Vance"],
        )
