from textual.widgets import Input

from probe_tui.cli.model_flags import models_from
from probe_tui.config.model_config import INSTRUCTION_MODEL
from probe_tui.config.settings import settings_path
from support.driving import example, screen_text, shown, until
from support.stubs import STORY


def choice(models):
    return models.writer_server, models.writer, models.judge_server, models.judge


async def test_it_sets_saves_and_drops_the_server(stubs, server, live):
    async with live((80, 24)) as pilot:
        bench = pilot.app.bench

        async def fill(*answers):
            await pilot.press("m")
            await shown(pilot, "Save this in your settings?")
            assert "PROBE_TUI_WRITER_KEY" in screen_text(pilot.app)
            for field, answer in zip(pilot.app.screen.query(Input), answers, strict=True):
                field.value = answer
            await pilot.press("enter")
            await until(pilot, lambda: not bench.sync.connection.pending)
            return choice(bench.sync.last_requested)

        bench.sentences.add([example(STORY)])
        await pilot.press("escape", "g")
        served, local = (server.url, "mine") * 2, ("", INSTRUCTION_MODEL, "", "")
        assert await fill("mine", server.url, "yes", "no") == served and not settings_path().exists()
        assert await fill("mine", server.url, "yes", "yes") == served == choice(models_from({}))
        assert await fill("mine", "", "yes", "yes") == local == choice(models_from({}))
        assert await fill("", server.url, "maybe", "") == local
        await shown(pilot, "neither yes nor no")
