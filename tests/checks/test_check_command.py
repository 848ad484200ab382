"""`probe-tui check`: thresholds, exit status and reports."""

from xml.etree import ElementTree

import pytest

import probe_tui

pytestmark = pytest.mark.usefixtures("stubs")

SUITE = """
words: {praise: [wonderful, nice, good, amazing]}
tests:
  - {name: Praise, capability: vocabulary, texts: ["<b>It is {praise}</b>"], expect: positive}
  - {name: Facts, capability: vocabulary, texts: [It is a chair.], expect: neutral}
  - {name: Case, capability: robustness, transform: case}
"""


@pytest.fixture(autouse=True)
def suite(tmp_path):
    (tmp_path / "suite.yaml").write_text(SUITE)


def test_the_threshold_decides_the_exit_status(cli):
    done = cli("check", "suite.yaml")
    assert done.status == 1 and "1 of 4 cases failed" in done.out and "It is amazing" in done.out
    assert "no class 'neutral'" in done.out
    assert [cli("check", "suite.yaml", "--max-failure-rate", rate).status for rate in ("25%", 0.24)] == [0, 1]


def test_junit_json_and_html_agree(cli, tmp_path):
    (tmp_path / "rows.txt").write_text("A nice day.\nA dull day.\n")
    done = cli("check", "suite.yaml", "--json", "--junit", "j.xml", "--out", "r.html", "--data", "rows.txt")
    assert [(line["status"], line["cases"]) for line in done.lines] == [
        ("failed", 4),
        ("skipped", 0),
        ("passed", 2),
    ]
    root = ElementTree.parse(tmp_path / "j.xml").getroot()
    assert [root.get(name) for name in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert "<b>It is amazing</b>" in root.find(".//failure").text
    assert "&lt;b&gt;It is amazing" in (tmp_path / "r.html").read_text()
    assert probe_tui.load().check("suite.yaml", ["A nice day.", "A dull day."])[0] == done.lines[0]


def test_an_interrupted_run_cannot_pass(cli, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("support.stubs.BagOfWords.score", interrupt)
    assert cli("check", "suite.yaml", "--junit", "j.xml").status == 130
    assert ElementTree.parse(tmp_path / "j.xml").getroot().get("failures") == "3"


def test_a_suite_that_tests_nothing_does_not_pass(cli):
    done = cli("check", "suite.yaml", "--labels", "ham,spam")
    assert done.status == 2 and "Every test was skipped" in done.err


@pytest.mark.parametrize("flag", ["--out", "--junit"])
def test_the_suite_is_never_overwritten(cli, tmp_path, flag):
    assert cli("check", "suite.yaml", flag, "suite.yaml").status == 2
    assert (tmp_path / "suite.yaml").read_text() == SUITE
