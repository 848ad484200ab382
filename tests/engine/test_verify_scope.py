"""`verify` never passes in silence over what it does not check."""

from pathlib import Path

import pytest

from probe_tui.core import events as e
from probe_tui.core.catalogue import make_plan
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session
from support.driving import example, record_attacks
from support.stubs import STORY, BagOfWords

pytestmark = pytest.mark.usefixtures("stubs")

PATH = Path("run.yaml")


def save(session, *events):
    for event in events:
        session.add(event)
    Recorder(session).save_copy(PATH)


def test_a_session_of_a_suite_and_an_attack_that_scored_nothing_is_refused(cli):
    save(
        Session(),
        e.ModelLoaded(role="victim", model=BagOfWords().info),
        e.SuiteStarted(name="sentiment"),
        e.Added(example=example(STORY)),
        e.Started(run="r1", example="1", plan=make_plan()),
    )
    done = cli("verify", PATH)
    assert done.status == 2 and "Not checked: the session's suite" in done.err


def test_a_suite_beside_attacks_is_named_as_not_checked(cli):
    save(record_attacks(PATH, STORY), e.SuiteStarted(name="sentiment"))
    done = cli("verify", PATH)
    assert done.status == 0 and "Not checked: the session's suite" in done.out
