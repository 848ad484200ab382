"""What the app's dialogs may replace, and what its inputs leave in the session."""

import os
from pathlib import Path

import pytest

from probe_tui import suites
from probe_tui.core.model_info import ModelInfo
from probe_tui.data.read import Columns, read_file
from probe_tui.protocol.events import ModelLoaded
from probe_tui.session.read import read_session
from probe_tui.util.errors import ProbeError
from support.driving import enter, example, record_attacks, shown, until
from support.scans import MODEL, scan_events
from support.stubs import LONG_ROAD, STORY

pytestmark = pytest.mark.usefixtures("stubs")


async def test_no_input_is_replaced_and_a_replaced_session_is_kept(live):
    (rows := Path("rows.csv")).write_text("text\nFine.\n")
    os.link(rows, "link.csv")
    Path("vectors.md").write_text("good 1 0\n")
    Path("train.csv").write_text("text,label\nFine.,1\n")
    record_attacks(Path("old.yaml"), LONG_ROAD)
    async with live(files={"--train": "train.csv"}) as pilot:
        bench = pilot.app.bench
        bench.sentences.add_file(rows, read_file(rows), Columns())
        bench.sync.record(ModelLoaded(role="vectors", model=ModelInfo("vectors.md", "1", "float16", "cpu")))
        await pilot.press("escape", "ctrl+s")
        for name in ("link.csv", "vectors.md", "train.csv"):
            await enter(pilot, name)
            await shown(pilot, f"{name} is the input")
            await pilot.press("ctrl+u")
        await enter(pilot, "old.yaml")
        await shown(pilot, "is kept as a backup")
        await pilot.press("down", "enter")
        await shown(pilot, "old.yaml.bak")
    assert read_session(Path("old.yaml.bak")).state.examples["1"].text == LONG_ROAD


@pytest.mark.slow
async def test_no_screen_records_what_was_typed_and_not_submitted(live):
    async with live() as pilot:
        await pilot.press(*"zq", "backspace", "backspace")
        await enter(pilot, STORY)
        await shown(pilot, "Flipped")
        for way_in in ("i", "e", "ctrl+f", "H"):
            await pilot.press(way_in)
            await pilot.press(*"zq")
            await shown(pilot, "zq")
            await pilot.press("backspace", "backspace", "escape")
        await until(pilot, lambda: not pilot.app.bench.sync.connection.pending)
        session = read_session(pilot.app.bench.autosave.path)
    assert not [entry.line for entry in session.entries if "zq" in entry.line or '"add": "z"' in entry.line]
    assert "".join(getattr(entry.event, "add", "") for entry in session.entries) == STORY


def test_a_test_is_saved_into_nothing_but_a_suite():
    record_attacks(session := Path("run.yaml"), STORY)
    (rows := Path("rows.yaml")).write_text("- text: Fine.\n")
    for path in (session, rows):
        before = path.read_bytes()
        with pytest.raises(ProbeError):
            suites.add_test(path, suites.test_from_findings("mine", [example("Fine.", label="positive")]))
        assert path.read_bytes() == before


async def test_the_export_dialog_writes_a_model_card_and_a_dataset(live):
    Path("README.md").write_text("# Mine\n")
    async with live() as pilot:
        for event in [ModelLoaded("victim", MODEL), *scan_events()]:
            pilot.app.bench.sync.record(event)
        await pilot.press("escape", "ctrl+e", "ctrl+u")
        await enter(pilot, "README.md")
        await shown(pilot, "would hold abusive words")
        await pilot.press("enter")
        await shown(pilot, "Wrote the model card")
        await pilot.press("ctrl+e", "ctrl+u")
        await enter(pilot, "found/")
        await shown(pilot, "Which findings go into found?")
        await pilot.press("enter")
        await shown(pilot, "Wrote the dataset")
    card = Path("README.md").read_text()
    assert "# Mine\n" in card and "Known weaknesses" in card and "idiot" not in card
    assert Path("found/data/train.parquet").exists()
