import pytest

import probe_tui
from probe_tui.catalogue.recipes import make_plan, uses_the_loop, with_loop, with_threat
from probe_tui.protocol.events import Validity
from probe_tui.session.read import read_session
from support import scripted_loop
from support.stubs import STORY, PlainJudge

# No table has these. The first only weakens the answer, the judge rejects the second, and the third flips it.
WORDS = ("oh so terrific", "oh so terrible", "oh so brilliant")


@pytest.fixture
def runs(stubs, monkeypatch):
    return scripted_loop.install(monkeypatch, *WORDS)


def test_the_loop_gets_only_the_rows_that_the_tables_leave(runs):
    probe = probe_tui.load()
    assert probe.attack(STORY, loop=True).outcome == "flipped" and not runs
    assert probe.attack(STORY, edits="rows").outcome == "exhausted" and not runs
    result = probe.attack(STORY, edits="rows", loop=True)
    assert result.adversarial == STORY.replace("wonderful", "oh so brilliant")
    assert result.validity.verdict == "valid" and (runs[0].label, runs[0].target) == ("positive", "negative")
    assert probe.predict(result.adversarial).logits == result.logits_after


def test_a_flip_that_the_judge_only_just_passes_is_not_kept(runs, monkeypatch):
    monkeypatch.setattr(PlainJudge, "assess_written", lambda *_: Validity("valid", 0.6, ()))
    assert probe_tui.load().attack(STORY, edits="rewrite").outcome == "exhausted" and runs


def test_locks_and_budgets_hold(runs):
    probe = probe_tui.load()
    assert probe.attack(STORY, edits="rewrite", lock="wonderful").outcome == "exhausted"
    short = probe.attack(STORY, edits="rewrite", max_queries=2)
    assert (short.outcome, short.queries) == ("out_of_queries", 2)


def test_a_writer_that_stalls_is_stopped_by_the_clock(stubs, monkeypatch):
    scripted_loop.install(monkeypatch, *WORDS, waits_for="never")
    assert probe_tui.load().attack(STORY, edits="rewrite", max_seconds=0.5).outcome == "out_of_time"


def test_its_session_verifies_and_resumes_but_is_not_rerun(runs, cli, tmp_path):
    assert cli("attack", "--text", STORY, "--edits", "rows", "--loop", "--out", "s.yaml").status == 0
    [flip] = read_session(tmp_path / "s.yaml").state.flips
    assert flip.judged_valid and "brilliant" in flip.variant.text
    done = cli("verify", "s.yaml", "--rerun", "--json")
    assert done.status == 0 and [x["status"] for x in done.lines if x["check"] == "run"] == ["skipped"]
    assert cli("attack", "--out", "s.yaml", "--resume", "--loop").status == 0
    assert "another recipe" in cli("attack", "--out", "s.yaml", "--resume", "--no-loop").err


def test_only_probe_takes_it(stubs, cli):
    done = cli("attack", "--text", STORY, "--recipe", "pwws", "--loop")
    assert done.status == 2 and "'pwws' cannot use the loop" in done.err


def test_turning_it_on_and_off_keeps_the_rest_of_the_plan():
    plan = make_plan(given={"effort": 2, "max_queries": 50})
    assert with_loop(with_loop(plan, True), False) == plan
    assert with_loop(plan, True).max_change == 1.0
    assert with_loop(make_plan(given={"max_change": 0.2}), True).max_change == 0.2
    evasive = with_threat(with_loop(plan, True), "evasion")
    assert uses_the_loop(evasive) and with_loop(evasive, False) == with_threat(plan, "evasion")
