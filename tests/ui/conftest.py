from contextlib import asynccontextmanager

import pytest

from probe_tui.ui.app import ProbeApp
from probe_tui.ui.screens.live import LiveScreen


@pytest.fixture
def live(open_bench):
    @asynccontextmanager
    async def live(size=(100, 30), **choices):
        bench = open_bench(**choices)
        app = ProbeApp(LiveScreen(bench), bench.setup)
        try:
            async with app.run_test(size=size, notifications=True) as pilot:
                await pilot.pause()
                yield pilot
        finally:
            app.close_bench()

    return live
