"""The Scan screen. Most tests play a hand-made scan through the engine, so that each figure is known."""

import csv
import dataclasses
import re
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from probe_tui import suites
from probe_tui.catalogue.scan_config import ScanConfig
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.variant import Variant
from probe_tui.data.read import Columns, read_file, sample_examples
from probe_tui.protocol import events as e
from probe_tui.session.learning.teacher import lessons_of
from probe_tui.session.read import read_session
from probe_tui.session.tally import only
from probe_tui.ui.app import ProbeApp
from probe_tui.ui.draw.cells import width_of
from probe_tui.ui.draw.weaknesses import example_rows
from probe_tui.ui.screens.replay import ReplayScreen
from probe_tui.workbench.session_sync import Setup
from support import scans
from support import stubs as stub_models
from support.driving import click_on, enter, example, screen_text, settle, shown, until
from support.loaders import load_with
from support.moderation import write_rows

MODELS = ModelConfig("filter", aim=scans.MODEL.aim)
FIRST = "One letter changed in the strongest word"


class RecordedFilter(stub_models.Space):
    """It answers as the hand-made scan says, and flags any other text."""

    batch_tokens = 200

    def __init__(self):
        self.info = replace(scans.MODEL, aim=None)
        struck = (each for each in scans.scan_events() if isinstance(each, e.WeaknessStruck))
        self._answers = {Variant(each.example, each.edits).text: each.after or each.before for each in struck}

    def score(self, texts):
        return [self._answers.get(fields["text"], scans.toxic(0.98)) for fields in texts]


@pytest.fixture
def played(stubs, monkeypatch):
    """The engine's scan emits `events` up to `upto`, and waits there."""
    script = SimpleNamespace(events=scans.scan_events()[1:], upto=10**6, done=0, asked=[])

    def run(_resources, config, data, emit, so_far=None):
        def job():
            script.asked.append((data, so_far))
            emit(so_far.progress if so_far else e.ScanStarted(config, data))
            script.done = script.done if so_far else 0
            while script.done < len(script.events):
                if script.done < script.upto:
                    emit(script.events[script.done])
                    script.done += 1
                else:
                    time.sleep(0.002)
                yield None

        return SimpleNamespace(job=job)

    def load(role, models, notify):
        is_filter = role == "victim" and models.victim == "filter"
        return RecordedFilter() if is_filter else stub_models.load_model(role, models, notify)

    monkeypatch.setattr("probe_tui.scan.run.ScanRun", run)
    load_with(load, patch=monkeypatch.setattr)
    return script


def open_comments(bench):
    rows = [(row.text, row.label, f"forum {row.id}") for row in scans.ROWS]
    path = Path(write_rows(rows, "comments.csv", ("text", "label", "place")))
    bench.sentences.add_file(path, read_file(path), Columns())


async def scanned(pilot):
    open_comments(pilot.app.bench)
    await pilot.press("ctrl+n")
    await until(pilot, lambda: (scan := pilot.app.bench.state.scan) and scan.end)
    await shown(pilot, "4 confirmed")
    return pilot.app.bench


def line_with(app, words):
    return next(line for line in screen_text(app).split("\n") if words in line)


def footer(app):
    return screen_text(app).split("\n")[-1]


async def test_an_empty_screen_says_what_to_press_and_offers_only_that(played, live):
    async with live((80, 24), models=MODELS) as pilot:
        await pilot.press("ctrl+n")
        await shown(pilot, "Open a file of texts with ctrl+o")
        assert not re.search("enter|real|stop|test", footer(pilot.app))
        await pilot.press("escape")
        open_comments(pilot.app.bench)
        await pilot.press("escape")
        await until(pilot, lambda: "^n scan" in footer(pilot.app))
        await pilot.press("6")
        await shown(pilot, "on 10 rows of comments.csv")
        await click_on(pilot, "enter scan")
        await shown(pilot, FIRST)
    assert played.asked[0][0].columns == {"place": tuple(f"forum {n}" for n in range(1, 11))}


async def test_the_cursor_stays_on_its_weakness_as_a_worse_one_comes_in(played, live):
    played.events = [e.WeaknessMeasured(each) for each in (scans.GROUP, scans.LETTER)]
    played.events.append(e.WeaknessMeasured(replace(scans.GROUP, status="merged", merged_into="letter")))
    played.upto = 1
    async with live(models=MODELS) as pilot:
        open_comments(pilot.app.bench)
        await pilot.press("ctrl+n")
        await shown(pilot, "▸✘ The group")
        played.upto = 2
        await shown(pilot, FIRST)
        assert re.search(rf"(?s)│ ✘ {FIRST}.*▸✘ The group", screen_text(pilot.app))
        played.upto = 3
        await shown(pilot, f"▸✘ {FIRST}")
        await shown(pilot, "Includes: The group that is named is swapped (17 of 55)")


async def test_a_scan_is_stopped_and_resumed_and_an_attack_leaves_it_running(played, live):
    played.upto = 8
    async with live(models=MODELS, speed="slow") as pilot:
        bench = pilot.app.bench
        open_comments(bench)
        await pilot.press("ctrl+n")
        await shown(pilot, "1 confirmed")
        await pilot.press("1", "i", *"hi")
        await until(pilot, lambda: bench.state.preview is not None)
        await pilot.press("escape", "full_stop")
        await until(pilot, lambda: bench.history.running)
        await pilot.press("s")
        await until(pilot, lambda: bench.history.outcome == "cancelled")
        assert bench.scanner.is_running
        await pilot.press("ctrl+n", "s")
        await shown(pilot, "Press r to go on")
        assert bench.state.scan.end.outcome == "cancelled" and "stop " not in footer(pilot.app)
        played.upto = 10**6
        await pilot.press("r")
        await shown(pilot, "4 confirmed, 1 lead, 2 held")
        assert [each.id for each in played.asked[1][1].weaknesses] == ["letter"]


@pytest.mark.parametrize("how", ["model", "restart", "close"])
def test_a_scan_that_loses_its_engine_or_model_ends_and_keeps_its_results(played, open_bench, how):
    played.upto, bench = 8, open_bench(models=MODELS)
    open_comments(bench)
    bench.scanner.start()
    settle(bench, lambda: bench.state.scan and bench.state.scan.progress.queries)
    if how == "model":
        bench.switch_models(ModelConfig())
    elif how == "restart":
        bench.sync.recover(bench.sync.connection.restart("it was killed"))
    else:
        bench.close()
    if how != "close":
        settle(bench)
        assert bench.scanner.can_resume == (how == "restart")
    scan = read_session(bench.autosave.path).state.scan
    assert scan.end.outcome == ("error" if how == "restart" else "cancelled")
    assert len(scan.findings["letter"]) == 5 and len(played.asked) == 1


async def test_a_verdict_settles_the_examples_teaches_nothing_and_is_taken_back(played, live):
    async with live(models=MODELS, author="Ana") as pilot:
        bench = await scanned(pilot)
        state = bench.state
        await pilot.press("enter", "down", "v", "escape", "x")
        await until(pilot, lambda: "not a bug" in line_with(pilot.app, "▸⊘"))
        assert [each.review.verdict for each in state.scan_examples] == ["invalid", "valid", *["invalid"] * 3]
        assert [lesson.outcome for lesson in lessons_of(state).given] == ["confirmed"]
        assert state.agreement.compared == 1 and "make test" in footer(pilot.app)
        assert len(only(state.scan_examples, "valid")) == 1
        await pilot.press("u", "down", "v")
        await shown(pilot, "▸★ Friendly")
        assert state.tally.confirmed == 6 and len(lessons_of(state).given) == 1
        assert all(
            state.findings[name].stands and not state.findings[name].dismissed
            for name in state.scan.findings["letter"]
        )
    assert read_session(bench.autosave.path).state.tally == state.tally


async def test_an_example_goes_to_probe_and_to_explain(played, live):
    async with live(models=MODELS) as pilot:
        bench = await scanned(pilot)
        await click_on(pilot, "m0ron", times=2)
        await shown(pilot, "Flipped from toxic to not toxic")
        assert bench.state.shown.text == "Shut up, you m0ron."
        await until(pilot, lambda: not list(bench.sync.unjudged()))
        flip = bench.state.finding(bench.state.selected)
        assert (bench.setup.plan.threat, flip.threat, flip.judged_valid) == ("natural", "evasion", True)
        await pilot.press("u")
        assert bench.state.shown.text == "Shut up, you moron."
        await pilot.press("ctrl+n", "escape", "down", "down", "e")
        await until(pilot, lambda: pilot.app.screen.tab == "Explain")
        assert bench.state.shown.text == scans.QUOTES[0] and len(played.asked) == 1


async def test_a_weakness_becomes_a_failing_test_and_training_rows(played, live):
    async with live(models=MODELS) as pilot:
        bench = await scanned(pilot)
        await pilot.press("T", "down", "down", "T", "w")
        await enter(pilot, "quotes.csv")
        await shown(pilot, "Wrote quotes.csv (5 rows)")
        assert [test.threshold for test in suites.read_suite("mine").tests] == ["toxic=0.8"] * 2
        bench.switch_models(ModelConfig("filter"))  # at 0.5 it would pass most of the first test
        await until(pilot, lambda: not bench.sync.loading)
        await pilot.press("3", "enter")
        await until(pilot, lambda: bench.state.suite and not bench.tester.is_running)
        assert [len(each.failures) for each in bench.state.suite.verdicts.values()] == [5, 5]
    rows = list(csv.DictReader(Path("quotes.csv").read_text().splitlines()))
    assert [row["text"] for row in rows] == scans.QUOTES
    assert {row["cause"] for row in rows} == {scans.QUOTED.full_name}


async def test_review_groups_by_weakness_and_one_key_settles_a_group(played, live):
    async with live((140, 40), models=MODELS) as pilot:
        bench = await scanned(pilot)
        await pilot.press("down", "5")
        await shown(pilot, "Weakness: Friendly")
        headings = [line.bug.cause for line in pilot.app.screen.queue.lines if line.finding is None]
        assert headings == [each.full_name for each in (*scans.CONFIRMED, scans.DIGITS)]
        await pilot.press("X", "V")
        scan = bench.state.scan
        assert [scan.verdict(each) for each in scans.CONFIRMED] == [None, "invalid", "valid", None]
        assert bench.state.tally.wrong_confirmed == 5 and not lessons_of(bench.state)
        await pilot.press("u", "u")
        assert all(each.review == e.Review() for each in bench.state.findings.values())


async def test_a_reopened_scan_shows_itself_and_its_rows_keep_their_ids(played, live):
    session = scans.scan_session(has_baseline=True).session
    async with live((80, 24), models=MODELS, session=session) as pilot:
        await shown(pilot, FIRST[:24])
        assert "worse" in line_with(pilot.app, "Friendly")
        await pilot.press("down")
        await shown(pilot, "Since the baseline: worse (was 20%, 12 of 60)")
        bench, path = pilot.app.bench, Path(write_rows([("Other words.", "toxic")]))
        bench.sentences.add_file(path, read_file(path), Columns())
        assert bench.state.selected == "2:1" and bench.scanner.is_due


async def test_a_replay_seeks_weaknesses_and_browses_them(played, live):
    async with live(models=MODELS) as pilot:
        session = (await scanned(pilot)).autosave.session
    async with ProbeApp(ReplayScreen(session, playing=False), Setup()).run_test(size=(100, 30)) as pilot:
        await pilot.press("6")
        await shown(pilot, "1 confirmed")
        await shown(pilot, "m0ron")
        await pilot.press("6")
        await shown(pilot, "2 confirmed")
        await pilot.press("down")
        await shown(pilot, "lovely day!")
        await pilot.press("home")
        await shown(pilot, "Candidates")


@pytest.mark.parametrize("width", [30, 50, 76, 96, 200])
def test_an_examples_line_fits_and_keeps_its_change_in_sight(width):
    finding = next(iter(scans.scan_session().session.state.findings.values()))
    for before, after in [("", ""), ("很长的句子 " * 90, ""), ("word " * 900, " more\n" * 900)]:
        row = example(f"{before}an idiot{after}")
        variant = Variant(row).apply("text", len(before) + 3, len(before) + 8, "id\u200biot")
        [cells] = example_rows([dataclasses.replace(finding, variant=variant)], width)
        changed = "".join(cell.text for cell in cells if cell.tone == "changed")
        assert width_of(cells) <= width and (changed == "id<U+200B>iot" or width < 50)


def write_reviews():
    things, times = ["soup", "view", "room", "bed", "staff", "music", "pool", "garden"], range(30)
    rows = [
        (f"{n} {thing}{n} {'wonderful' if n % 2 else 'awful'} w{n * 7}{thing[0]} x{thing}{n}.", n % 2)
        for n in times
        for thing in things
    ]
    return write_rows(rows, "reviews.csv")


@pytest.mark.slow
def test_a_script_scans_a_file_with_the_real_loop(stubs, cli):
    Path("script.yaml").write_text(
        f"- file: {write_reviews()}\n- scan: {{max_queries: 2500, threat: evasion}}\n"
        "- open: e\n- verdict: valid\n- take\n"
    )
    done = cli("record", "script.yaml", "--out", "s.yaml")
    assert done.status == 0, done.err
    state = read_session(Path("s.yaml")).state
    assert state.scan.ranked("confirmed") and state.scan.progress.queries <= 2500
    assert state.finding(state.selected).review.scripted and state.tally.confirmed == 0


@pytest.mark.slow
def test_a_screencast_shows_the_scan(played, open_bench, cli):
    bench = open_bench(models=MODELS)
    open_comments(bench)
    bench.scanner.open()
    bench.scanner.start()
    settle(bench)
    bench.autosave.save(Path("s.yaml"))
    bench.close()
    assert cli("export", "s.yaml", "--out", "s.cast").status == 0
    assert "4 confirmed" in Path("s.cast").read_text("utf-8")


@pytest.mark.real
@pytest.mark.slow
def test_the_app_scans_the_default_model_on_the_listed_sentences(open_bench):
    bench = open_bench()
    bench.sentences.add(sample_examples())
    bench.scanner.config = ScanConfig(max_seconds=600, max_queries=120, judge=False)
    bench.scanner.start()
    settle(bench, lambda: not bench.scanner.is_running)
    scan = bench.state.scan
    assert scan.end.outcome == "out_of_queries" and scan.progress.rows and bench.scanner.can_resume
    assert {row.id for row in scan.start.data.rows} == set(bench.row_store.places)


async def test_a_weakness_is_grown_from_its_examples_and_an_open_example_from_itself(played, live):
    async with live(models=MODELS) as pilot:
        bench = await scanned(pilot)
        texts = [each.variant.text for each in bench.state.scan_examples]
        for number, keys in enumerate([["ctrl+g"], ["6", "enter", "ctrl+g"]], 1):
            await pilot.press(*keys)
            await until(pilot, lambda n=number: sum(bool(b.end) for b in bench.state.batches.values()) == n)
            await shown(pilot, "Model-labelled")
        whole, one = ([each.text for each in batch.request.like] for batch in bench.state.batches.values())
        assert len(texts) > 1 and sorted(whole) == sorted(texts) and one == texts[:1]
