"""The judge learns from review: in the sitting, on reopening, and in every command that reads the session."""

import pickle
from types import SimpleNamespace

import pytest

from probe_tui.catalogue.recipes import make_plan
from probe_tui.config.model_config import ModelConfig
from probe_tui.engine.attack_run import AttackRun
from probe_tui.engine.ray.engine import RayEngine
from probe_tui.engine.ray.worker import Worker
from probe_tui.protocol import events as e
from probe_tui.session.learning import teacher
from probe_tui.session.learning.lessons import is_ruled_out
from probe_tui.session.merge import merge_into
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session
from support.driving import events, example, find_three_flips, settle, swap_by_hand
from support.stubs import STORY

REJECTED = ("rejected in review: wonderful → amazing",)
PROBE = make_plan("probe")


def verdict(bench, flip):
    return bench.state.findings[flip].validity


def agreement(holder):
    return holder.state.agreement.agreed, holder.state.agreement.compared


def attack(bench, text=None):
    if text:
        bench.sentences.add([example(text)])
    bench.attacker.attack()
    settle(bench)
    return bench.state.finding(bench.state.selected)


def saved(bench, path):
    Recorder(bench.autosave.session).save_copy(path)
    return path


def reject_the_first_flip(bench):
    flip = attack(bench, "A wonderful evening, if thin.")
    assert flip.judged_valid
    bench.reviewer.amend(flip.id, verdict="invalid")
    [cause] = flip.causes
    return cause


def test_a_rejection_changes_the_verdicts_on_other_flips_at_once_and_undo_restores_them(stubs, open_bench):
    bench = open_bench()
    junk, first, second = find_three_flips(bench)
    before = dict(bench.state.findings)
    bench.reviewer.amend(first, verdict="invalid")
    assert (verdict(bench, second).verdict, verdict(bench, second).reasons) == ("invalid", REJECTED)
    assert [verdict(bench, each) for each in (junk, first)] == [
        before[each].validity for each in (junk, first)
    ]
    assert read_session(bench.autosave.path).state.findings == bench.state.findings
    bench.reviewer.undo()
    assert bench.state.findings == before and agreement(bench) == (0, 0)


def test_a_script_and_an_unsure_person_teach_nothing(stubs, open_bench):
    bench = open_bench()
    _, first, second = find_three_flips(bench)
    bench.sync.record(e.Reviewed(finding=first, review=e.Review("invalid", scripted=True)))
    settle(bench)
    assert verdict(bench, second) == e.Validity("valid", 0.9, ()) and agreement(bench) == (0, 0)
    bench.reviewer.amend(first, verdict="unsure")
    assert verdict(bench, second) == e.Validity("valid", 0.9, ()) and agreement(bench) == (0, 0)


def test_a_confirmed_flip_is_not_overruled_and_agreement_goes_by_the_verdict_it_had(stubs, open_bench):
    bench = open_bench()
    junk, first, second = find_three_flips(bench)
    bench.reviewer.amend(junk, verdict="invalid")
    bench.reviewer.amend(first, verdict="invalid")
    assert agreement(bench) == (1, 2)
    bench.reviewer.amend(second, verdict="valid")
    assert bench.state.findings[second].confirmed and verdict(bench, second).verdict == "valid"
    assert agreement(bench) == (1, 3), "it had called the last one invalid"
    merged = Session()
    merge_into(merged, bench.autosave.session, "it")
    assert agreement(merged) == (1, 3) and merged.state.tally == bench.state.tally


def test_a_verdict_that_comes_after_the_review_counts_without_that_lesson(stubs, open_bench):
    bench = open_bench()
    bench.sync.judge_problem = "not yet"
    _, first, _ = find_three_flips(bench)
    bench.reviewer.amend(first, verdict="invalid")
    bench.sync.judge_problem = None
    settle(bench)
    assert is_ruled_out(verdict(bench, first)) and agreement(bench) == (0, 1)


def test_a_corrected_label_and_a_mended_wording_teach_too(stubs, open_bench):
    bench = open_bench()
    _, first, second = find_three_flips(bench)
    bench.reviewer.correct_label(first, "negative")
    assert verdict(bench, second).reasons == REJECTED
    bench.reviewer.undo()
    bench.reviewer.mend(first, STORY.replace("wonderful", "brilliant"))
    settle(bench)
    assert verdict(bench, second).score < 0.9 and not is_ruled_out(verdict(bench, second))
    assert verdict(bench, first) == e.Validity("valid", 0.9, ()), "the person's own words are not marked down"
    bench.reviewer.undo()
    bench.reviewer.amend(first, verdict="invalid")
    bench.reviewer.mend(first, STORY.replace("wonderful", "brilliant"))
    settle(bench)
    assert verdict(bench, second).reasons == REJECTED, "mending clears the verdict, but not its lesson"


def test_later_edits_rules_and_generators_are_judged_by_the_lesson(stubs, open_bench):
    bench = open_bench()
    bench.sentences.add([example("So wonderful.")])
    bench.reviewer.amend(swap_by_hand(bench, "wonderful", "amazing").id, verdict="invalid")
    _, by_hand, by_rule = find_three_flips(bench)[1:]
    assert verdict(bench, by_hand).reasons == verdict(bench, by_rule).reasons == REJECTED
    bench.sentences.select(bench.state.findings[by_hand].variant.example.id)
    bench.generating.choose("paraphrase")
    bench.generating.open()
    bench.generating.write()
    settle(bench)
    batch = bench.generating.batch
    verdicts = {batch.variant(each).text: each.appraisal.validity for each in batch.dropped if each.appraisal}
    assert verdicts["The plot is thin, but the cast is amazing."].reasons == REJECTED
    judged = events(bench.autosave.session, e.Judged)[1:] + events(bench.autosave.session, e.DraftJudged)
    assert sum(each.validity == e.Validity("valid", 0.9, ()) for each in judged) == 0


@pytest.mark.parametrize("between", ["nothing", "a restart", "reopening"])
def test_probe_spends_no_query_on_a_rejected_edit_and_finds_another(stubs, open_bench, tmp_path, between):
    bench = open_bench(plan=PROBE, trace=True)
    cause = reject_the_first_flip(bench)
    if between == "a restart":
        bench.sync.recover(bench.sync.connection.restart("it was killed"))
    elif between == "reopening":
        bench = open_bench(session=read_session(saved(bench, tmp_path / "s.yaml")), plan=PROBE, trace=True)
    asked = len(events(bench.autosave.session, e.Queried))
    flip = attack(bench, "Such a wonderful day, if thin.")
    assert flip.judged_valid and cause not in flip.causes
    queried = events(bench.autosave.session, e.Queried)[asked:]
    assert queried and cause not in {f"{edit.old} → {edit.new}" for each in queried for edit in each.edits}


def test_the_sentence_of_a_rejected_flip_can_be_attacked_again(stubs, open_bench):
    bench = open_bench(plan=PROBE)
    cause = reject_the_first_flip(bench)
    second = attack(bench)
    assert cause not in second.causes and second.judged_valid
    bench.reviewer.amend(second.id, verdict="invalid")
    bench.attacker.attack_all()
    settle(bench)
    assert bench.state.runs == 3


def test_rerun_repeats_each_search_with_the_lessons_that_it_had(stubs, open_bench, cli, tmp_path):
    bench = open_bench(plan=PROBE)
    reject_the_first_flip(bench)
    attack(bench, "Such a wonderful day, if thin.")
    bench.reviewer.undo()
    attack(bench, "One wonderful night, if thin.")
    outcome = cli("verify", saved(bench, tmp_path / "s.yaml"), "--rerun", "--json")
    assert [row["status"] for row in outcome.lines if row.get("check") == "run"] == ["same"] * 3


def test_a_merged_search_whose_lessons_are_gone_is_not_said_to_differ(stubs, open_bench, cli, tmp_path):
    bench = open_bench(plan=PROBE)
    reject_the_first_flip(bench)
    attack(bench, "Such a wonderful day, if thin.")
    bench.reviewer.undo()
    merged = Session()
    merge_into(merged, bench.autosave.session, "it")
    Recorder(merged).save_copy(tmp_path / "m.yaml")
    outcome = cli("verify", tmp_path / "m.yaml", "--rerun")
    assert "reviews that steered this search" in outcome.out + outcome.err


def test_merging_applies_one_sessions_rejections_to_the_others_flips(stubs, open_bench):
    mine, theirs = open_bench(), open_bench()
    _, first, second = find_three_flips(mine)
    theirs.sentences.add([example("So wonderful.")])
    theirs.reviewer.amend(swap_by_hand(theirs, "wonderful", "amazing").id, verdict="invalid")
    session = mine.autosave.session
    merge_into(session, theirs.autosave.session, "theirs")
    assert verdict(mine, first).reasons == verdict(mine, second).reasons == REJECTED
    size = len(session.entries)
    merge_into(session, theirs.autosave.session, "theirs")
    assert len(session.entries) == size


def test_resume_learns_from_reviews_that_were_made_in_between(stubs, cli, tmp_path):
    (tmp_path / "rows.txt").write_text(
        "A wonderful evening, if thin.\nOne wonderful night, if thin.\nSuch a wonderful day, if thin.\n"
    )
    cli("attack", "rows.txt", "--limit", 2, "--out", "s.yaml")
    session = read_session(tmp_path / "s.yaml")
    first, second = session.state.finding("1"), session.state.finding("2")
    assert first.causes == second.causes
    session.add(e.Reviewed(finding=first.id, review=e.Review("invalid")))
    Recorder(session).save_copy(tmp_path / "s.yaml")
    rows = cli("attack", "rows.txt", "--limit", 3, "--out", "s.yaml", "--resume", "--json").lines
    assert [row["validity"]["verdict"] for row in rows[1:]] == ["invalid", "valid"]
    assert rows[2]["edits"][0]["new"] != rows[0]["edits"][0]["new"]


def test_a_review_costs_nothing_for_the_flips_that_it_has_no_bearing_on(stubs, open_bench, monkeypatch):
    bench = open_bench()
    junk, first, second = find_three_flips(bench)
    looked_at, revision = [], teacher.Teacher._revision
    monkeypatch.setattr(
        teacher.Teacher, "_revision", lambda self, flip: looked_at.append(flip.id) or revision(self, flip)
    )
    bench.reviewer.amend(first, verdict="invalid")
    assert second in looked_at and junk not in looked_at


@pytest.mark.real
@pytest.mark.slow
def test_with_real_models_probe_moves_on_from_a_rejected_edit(open_bench):
    bench = open_bench(plan=PROBE)
    first = attack(bench, "The acting is good, but the story is rather simple.")
    bench.reviewer.amend(first.id, verdict="invalid")
    second = attack(bench)
    assert second.judged_valid and not first.causes.keys() <= second.causes.keys()


class OneWorker:
    """A pool without Ray. What it is given is pickled, as it would be on its way to a worker."""

    size = 1

    def __init__(self):
        self._worker = Worker(ModelConfig(), ".")
        self.loaded = self._worker.load()

    def submit(self, doing, method, *arguments, first=False):
        reply = self._worker.perform(method, *pickle.loads(pickle.dumps(arguments)))
        return SimpleNamespace(arguments=arguments, reply=reply)

    def result(self, call):
        assert call.reply.error is None
        return call.reply.value


def test_rays_workers_are_given_the_lessons(stubs, open_bench):
    bench = open_bench(plan=PROBE)
    cause, session = reject_the_first_flip(bench), bench.autosave.session
    engine = RayEngine(OneWorker(), ModelConfig(), lambda _: None)
    row = example("Such a wonderful day, if thin.", id="later")
    [result] = AttackRun(engine, [row], PROBE, Recorder(session)).results()
    assert result.validity.verdict == "valid" and cause not in session.state.finding("later").causes
    assert events(session, e.Started)[-1].lessons == teacher.lessons_of(session.state).digest != ""
