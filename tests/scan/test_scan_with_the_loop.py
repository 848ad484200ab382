import pytest

from probe_tui.core.results.weakness import REWORDED, Pattern
from support import scripted_loop
from support.scanning import Scanner, lean, reviews

pytestmark = pytest.mark.usefixtures("stubs")


def lead_of(results):
    [lead] = (each for each in results.weaknesses.values() if each.pattern == REWORDED)
    return lead


@pytest.mark.slow
def test_a_replacement_from_the_loop_is_confirmed_only_by_other_rows(monkeypatch):
    runs = scripted_loop.install(monkeypatch, "oh so smashing")
    scanner = Scanner(lambda text: -3.0 if "smashing" in text else lean(text), reviews(300, labelled=False))
    results = scanner.run(4000, loop=True)
    lead, reworded = lead_of(results), {inputs.example.text for inputs in runs}
    assert lead.status == "lead" and all(each.judged_valid for each in scanner.examples(lead))
    [own] = (
        x
        for x in results.ranked("confirmed")
        if x.pattern == Pattern("replace", ("wonderful", "oh so smashing"))
    )
    assert own.rate == 1 and reworded.isdisjoint(x.variant.example.text for x in scanner.examples(own))
    assert len(scanner.model.texts) == results.progress.queries <= 4000


@pytest.mark.slow
def test_flips_that_no_other_row_repeats_stay_a_lead_and_a_resumed_scan_goes_on(monkeypatch):
    runs = scripted_loop.install(monkeypatch, "oh so smashing")

    def rule(text):
        is_written = any(
            text == inputs.example.text.replace("wonderful", "oh so smashing") for inputs in runs
        )
        return -3.0 if is_written else -0.5 if "awful" in text else 0.5

    scanner = Scanner(rule, reviews(300, labelled=False)[1::2])
    results = scanner.run(2500, loop=True)
    first = len(scanner.examples(lead_of(results)))
    assert first and {"replace", "reworded"}.isdisjoint(x.pattern.family for x in results.ranked("confirmed"))
    assert any("confirm no weakness" in note for note in results.end.notes)
    results = scanner.run(2500, resume=True, loop=True)
    assert len(scanner.examples(lead_of(results))) > first
    assert len({inputs.example.id for inputs in runs}) == len(runs)


def test_it_is_off_by_default_and_needs_the_judge(monkeypatch, cli):
    runs = scripted_loop.install(monkeypatch, "oh so smashing")
    Scanner(lean, reviews(8)).run(None)
    assert not runs
    done = cli("scan", "--text", "A wonderful day.", "--loop", "--no-judge")
    assert done.status == 2 and "The loop needs the judge" in done.err


@pytest.mark.slow
def test_the_command_prints_its_flips_and_verify_scores_them(monkeypatch, cli, tmp_path):
    scripted_loop.install(monkeypatch, "oh so brilliant")
    rows = (f"A wonderful, good, nice, large and quick {thing}." for thing in ("bus", "tram", "ship", "van"))
    (tmp_path / "rows.txt").write_text("\n".join(rows))
    (tmp_path / "m.py").write_text(
        "def model(texts):\n"
        "    return [{'no': 0.9, 'yes': 0.1} if 'oh so' in t else {'no': 0.1, 'yes': 0.9} for t in texts]"
    )
    outs = ("--out", "s.yaml", "--out", "r.html", "--suite", "suite.yaml")
    done = cli("scan", "rows.txt", "--model", "m.py:model", "--loop", *outs)
    assert done.status == 0 and "No weakness confirmed" in done.out and "A oh so brilliant, good" in done.out
    assert "oh so brilliant" in (tmp_path / "r.html").read_text()
    done = cli("verify", "s.yaml", "--model", "m.py:model", "--rerun", "--json")
    assert done.status == 0 and {x["status"] for x in done.lines} == {"same", "carries_over", "skipped"}
