"""The Generate screen with a generator that works in rounds, and with a picked span."""

import pytest

from probe_tui.catalogue.recipes import uses_the_loop
from probe_tui.config.model_config import ModelConfig
from probe_tui.ui.app import ProbeApp
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.workbench.session_sync import Setup
from support import scripted_loop
from support.driving import click_on, example, screen_text, shown, until
from support.stubs import STORY

pytestmark = pytest.mark.usefixtures("stubs")
WORDS = ("quite terrific", "just terrible", "rather brilliant")


def chart(app):
    """For each line of the chart, its name and the side of the flip line on which its bar is."""
    lines = ("".join(cell.text for cell in row).partition("│") for row in app.screen.query_one("#chart").rows)
    return [(left.split()[0].rstrip("█▐"), "left" if "█" in left else "right") for left, _, _ in lines]


async def open_generate(pilot, generator):
    bench = pilot.app.bench
    bench.sentences.add([example(STORY)])
    bench.generating.choose(generator)
    await pilot.press("escape", "g")
    await shown(pilot, "Press enter to write")
    return bench


@pytest.mark.parametrize("size", [(80, 24), (100, 30)])
async def test_words_arrive_in_place_and_the_margin_moves_round_by_round(live, monkeypatch, tmp_path, size):
    scripted_loop.install(monkeypatch, *WORDS, waits_for=tmp_path / "go")
    async with live(size) as pilot:
        bench = await open_generate(pilot, "loop")
        await pilot.press("enter")
        await shown(pilot, "→ The plot is thin, yet the cast is rather▌.")
        assert "aims at “wonderful”" in screen_text(pilot.app) and "◐ writing…" in screen_text(pilot.app)
        (tmp_path / "go").touch()
        await until(pilot, lambda: bench.generating.batch.end)
        await shown(pilot, "▸✘ 3 ")
        sides = [("start", "right"), ("1", "right"), ("2", "right"), ("3", "left")]
        assert chart(pilot.app) == sides  # the judge rejected the second round's flip
        session = bench.autosave.session
    app = ProbeApp(ReplayScreen(session, playing=False), Setup())
    async with app.run_test(size=size) as pilot:
        await pilot.press("end")
        await shown(pilot, "Margin by round")
        assert chart(app)[-1] == sides[-1] and "-1.99" in screen_text(app)


async def test_dropped_texts_fold_away_and_verdicts_reach_the_next_batch(live, monkeypatch):
    runs = scripted_loop.install(monkeypatch, *WORDS)
    async with live() as pilot:
        bench = await open_generate(pilot, "loop")
        await pilot.press("enter")
        await until(pilot, lambda: bench.generating.batch and bench.generating.batch.end)
        await shown(pilot, "1 dropped: 1× antonym")
        assert "just terrible" not in screen_text(pilot.app)
        await click_on(pilot, "1 dropped")
        await shown(pilot, "just terrible")
        await pilot.press("d", "x", "v", "enter")
        await until(pilot, lambda: len(runs) == 2)
        told = {each.text.split()[-1]: each.accepted for each in runs[1].reviewed}
        assert told == {"terrific.": True, "brilliant.": False}


async def test_the_selected_word_is_no_span_and_a_picked_one_is_named(live):
    async with live() as pilot:
        bench = pilot.app.bench
        bench.sentences.add([example(STORY)])
        await pilot.press("escape", "right", "right")
        await until(pilot, lambda: bench.state.word is not None)
        await pilot.press("g")
        await shown(pilot, "Press enter to write")
        assert bench.generating.span is None and "⟦" not in screen_text(pilot.app)
        await pilot.press("right", "shift+right")
        await shown(pilot, "only “The plot” may change")
        assert "⟦The plot⟧ is thin" in screen_text(pilot.app)


def test_generate_prints_each_round(monkeypatch, cli):
    scripted_loop.install(monkeypatch, *WORDS)
    lines = cli("generate", "--text", STORY, "--generator", "loop").out.splitlines()
    assert lines[1:5] == [
        "   round 1  margin +2.01 → +1.01 · 1 of 1 kept · aimed at “wonderful”",
        "   round 2  margin +1.01 → +1.01 · 0 of 1 kept · aimed at “wonderful”",
        "   round 3  margin +1.01 → -1.99 · 1 of 1 kept, 1 failure · aimed at “wonderful”",
        " ✘ The plot is thin, yet the cast is rather brilliant.",
    ]


async def test_the_recipe_menu_turns_the_loop_on(live):
    async with live(plan=Setup().plan) as pilot:
        await pilot.press("escape", "r")
        await click_on(pilot, "Turn the loop on")
        await until(pilot, lambda: uses_the_loop(pilot.app.bench.setup.plan))


async def test_a_served_writers_requests_and_tokens_are_counted(live, server):
    async with live((80, 24), models=ModelConfig(writer_server=server.url)) as pilot:
        bench = await open_generate(pilot, "paraphrase")
        await pilot.press("enter")
        await until(pilot, lambda: bench.generating.batch and bench.generating.batch.end)
        await shown(pilot, f"writer: {len(server.requests)} requests, ")
        assert f"tokens in, {bench.sync.usage['writer'].reply_tokens} out" in screen_text(pilot.app)
