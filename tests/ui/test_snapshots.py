"""Compares the text of each screen, live and replayed, with the files in snapshots/.

After a change that is meant, renew them and read the diff:

    RENEW_SNAPSHOTS=1 pytest tests/ui/test_snapshots.py
"""

import os
import re
import time
from pathlib import Path

import msgspec
import pytest

from probe_tui.config.model_config import ModelConfig
from probe_tui.data.read import Columns, read_file
from probe_tui.session.read import read_session
from probe_tui.ui.app import ProbeApp
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.workbench.session_sync import SessionSync, Setup
from support import link_models
from support.driving import enter, screen_text, until
from support.scans import scan_session
from support.stubs import ROWS, STORY

FOLDER = Path(__file__).parent / "snapshots"
SMALL, WIDE = (80, 24), (140, 36)
RENEW = bool(os.environ.get("RENEW_SNAPSHOTS"))


def timeless(value):
    """An event in which everything took one second."""
    if isinstance(value, msgspec.Struct):
        fields = {name: timeless(each) for name, each in msgspec.structs.asdict(value).items()}
        return msgspec.structs.replace(value, **fields | ({"seconds": 1.0} if "seconds" in fields else {}))
    return tuple(map(timeless, value)) if type(value) is tuple else value


def text_of(app, with_timeline):
    text = "".join(f"{line.rstrip()}\n" for line in screen_text(app).split("\n"))
    return text if with_timeline else re.sub(r"(?m)^ ‖ .*$", "(timeline)", text)


async def compare(pilot, name, sizes=(SMALL, WIDE), with_timeline=True):
    for size in sizes:
        path = FOLDER / f"{name}-{size[0]}x{size[1]}.txt"
        await pilot.resize_terminal(*size)
        if RENEW:
            await pilot.pause(1)
            path.write_text(text_of(pilot.app, with_timeline), "utf-8")
        expected, deadline = path.read_text("utf-8"), time.monotonic() + 10
        while text_of(pilot.app, with_timeline) != expected and time.monotonic() < deadline:
            await pilot.pause(0.01)
        assert text_of(pilot.app, with_timeline) == expected, (
            f"{path.name} differs. See the top of this file."
        )


@pytest.fixture
def no_clock(monkeypatch):
    record = SessionSync.record
    monkeypatch.setattr(SessionSync, "record", lambda sync, event: record(sync, timeless(event)))


async def test_each_screen_live_and_replayed(stubs, no_clock, live):
    rows = Path("rows.csv")
    rows.write_text(
        "text,label\n" + "".join(f'"{text}",positive\n' for text in dict.fromkeys((STORY, *dict(ROWS))))
    )
    positions = {}
    async with live(SMALL, author="Ana", record=False) as pilot:
        bench = pilot.app.bench

        async def press(*keys):
            for key in keys:
                await pilot.press(key)
                await until(pilot, lambda: not bench.sync.connection.pending, 90)
            pilot.app.clear_notifications()

        async def stop_at(name):
            await press()
            await compare(pilot, name)
            await pilot.resize_terminal(*SMALL)
            positions[name] = len(bench.autosave.session.entries)

        await until(pilot, lambda: bench.sync.ready)
        await compare(pilot, "welcome")
        bench.sentences.add_file(rows, read_file(rows), Columns())
        await press("escape", "enter", "left")
        await stop_at("probe")
        await press("2")
        await stop_at("explain")
        await press("3", "enter")
        await stop_at("tests")
        await press("4", "enter")
        await stop_at("evaluate")
        await press("5")
        await stop_at("review")
        await press("1", "up", "g", "enter")
        await stop_at("generate")
        await press("escape", "R", "ctrl+u")
        await enter(pilot, "pwws, hotflip")
        await until(pilot, lambda: bench.state.race and not bench.sync.connection.pending)
        await stop_at("race")
        await press("f8")
        await enter(pilot, "A dull day")
        await until(pilot, lambda: bench.state.shown_attempt)
        await stop_at("challenge")

    replay = ReplayScreen(bench.autosave.session, playing=False)
    async with ProbeApp(replay, Setup()).run_test(size=SMALL) as pilot:
        for name, position in positions.items():
            replay.seek(position)
            await compare(pilot, f"replay-{name}", [SMALL], with_timeline=False)


async def test_a_scan_live_and_replayed(stubs, live):
    session = scan_session().session
    async with live(SMALL, session=session, record=False) as pilot:
        await until(pilot, lambda: pilot.app.bench.sync.ready)
        await pilot.pause()
        pilot.app.clear_notifications()
        await compare(pilot, "scan", (SMALL, (100, 30), WIDE))
        position = len(session.entries)
    replay = ReplayScreen(session, playing=False)
    async with ProbeApp(replay, Setup()).run_test(size=SMALL) as pilot:
        replay.seek(position)
        await compare(pilot, "replay-scan", [SMALL], with_timeline=False)


@pytest.mark.slow
@pytest.mark.parametrize("task", link_models.FILES)
async def test_a_broken_link_live_and_replayed(stubs, no_clock, live, tmp_path, task):
    rows = link_models.write_rows(task, tmp_path)
    models = ModelConfig(link_models.model_name(task), task=task, trusted=True)
    async with live(SMALL, models=models, author="Ana", record=False) as pilot:
        bench = pilot.app.bench

        async def press(*keys):
            await pilot.press(*keys)
            await until(pilot, lambda: bench.sync.ready and not bench.sync.connection.pending, 90)
            pilot.app.clear_notifications()

        await press("escape")
        bench.sentences.add(read_file(rows).examples[:1])
        await press("enter")
        await compare(pilot, task)
        position = len(bench.autosave.session.entries)
        await press("5")
        await compare(pilot, f"{task}-review", [SMALL])
    replay = ReplayScreen(bench.autosave.session, playing=False)
    async with ProbeApp(replay, Setup()).run_test(size=SMALL) as pilot:
        replay.seek(position)
        await compare(pilot, f"replay-{task}", [SMALL], with_timeline=False)


async def test_a_frozen_session_replayed():
    replay = ReplayScreen(read_session(FOLDER.parents[1] / "fixtures" / "format-1.yaml"), playing=False)
    async with ProbeApp(replay, Setup()).run_test(size=SMALL) as pilot:
        await pilot.press("f")
        await compare(pilot, "replay")
