"""Drives a workbench, or the app around one, by waiting on its state and never on the clock."""

import time

from probe_tui.core.catalogue import make_plan
from probe_tui.core.commands import Models
from probe_tui.core.example import Example, text_fields
from probe_tui.engine.headless import Headless
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session

PATIENCE = 240


def settle(bench, condition=None):
    deadline = time.monotonic() + PATIENCE
    condition = condition or (lambda: not bench.desk.link.pending)
    bench.update()
    while not condition():
        assert time.monotonic() < deadline, f"still waiting for {bench.desk.link.pending}"
        time.sleep(0.005)
        bench.update()


async def until(pilot, condition, patience=30):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, f"it never happened:\n{screen_text(pilot.app)}"
        await pilot.pause(0.01)


async def shown(pilot, text, patience=30):
    await until(pilot, lambda: text in screen_text(pilot.app), patience)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def example(text, pair=None, label=None, id="1"):
    return Example(id, text_fields(text, pair), label)


def run_attack(examples, recipe="pwws", victim=None, trace=False, at_once=0, **options):
    """Needs the `stubs` fixture. Returns the results and the session."""
    recorder = Recorder(Session())
    engine = Headless(Models(), victim=victim)
    results = list(engine.attack(examples, make_plan(recipe, 0, options), recorder, trace, at_once))
    return results, recorder.session


def events(session, kind):
    return [entry.event for entry in session.entries if isinstance(entry.event, kind)]


def record_attacks(path, *texts, **options):
    """Needs the `stubs` fixture."""
    _, session = run_attack([example(text, id=str(n)) for n, text in enumerate(texts, 1)], **options)
    Recorder(session).save_copy(path)
    return session
