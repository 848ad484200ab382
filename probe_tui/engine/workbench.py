"""A live session, and the parts through which a person works on it. The screen and scripts both call it."""

import time
from pathlib import Path

from probe_tui.core import commands as c
from probe_tui.core import events as e
from probe_tui.core.errors import ProbeError
from probe_tui.core.lineup import Models
from probe_tui.core.model_choice import with_typed_model
from probe_tui.core.plurals import counted
from probe_tui.engine.attacker import Attacker
from probe_tui.engine.challenger import Challenger
from probe_tui.engine.desk import Desk, Notice, Setup
from probe_tui.engine.editor import Editor
from probe_tui.engine.evaluator import Evaluator
from probe_tui.engine.explainer import Explainer
from probe_tui.engine.listing import Listing
from probe_tui.engine.racing import Racing
from probe_tui.engine.reviewer import Reviewer
from probe_tui.engine.rules import Rules
from probe_tui.engine.sentences import Sentences
from probe_tui.engine.shelf import Shelf
from probe_tui.engine.studio import Studio
from probe_tui.engine.tester import Tester
from probe_tui.session.keeper import Keeper
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState
from probe_tui.session.work import Work

# Stopping twice restarts the engine, but only this many seconds after the first: a double press is not that.
STUCK_AFTER = 2.0


class Workbench:
    def __init__(self, setup: Setup, session: Session | None = None, path: Path | None = None) -> None:
        self.setup = setup
        self.keeper = Keeper(session or Session(setup.plan.seed), setup.record, path)
        interrupted = [name for name, work in self.keeper.session.state.works.items() if work.running]
        self.desk = desk = Desk(setup, self.keeper)
        self.shelf = Shelf(setup.locked_words)
        self.listing = Listing(self.shelf)
        self.sentences = Sentences(desk, self.shelf, self.listing)
        self.attacker = Attacker(desk, self.shelf, self.listing, self.sentences, interrupted)
        self.editor = Editor(desk, self.sentences, self.attacker)
        self.reviewer = Reviewer(desk)
        self.studio = Studio(desk, self.reviewer)
        self.racing = Racing(desk)
        self.explainer = Explainer(desk, self.listing)
        self.tester = Tester(desk, self.listing)
        self.rules = Rules(desk, self.shelf, self.tester)
        self.evaluator = Evaluator(desk, self.shelf)
        self.challenger = Challenger(desk, self.listing, self.reviewer)
        self.closed = False
        self._cancelled_at = 0.0
        self._take_up_the_session()

    def _take_up_the_session(self) -> None:
        """A reopened one starts on the Probe screen, wherever it was left, with its files listed again."""
        notices = self.desk.notices
        if self.keeper.note:
            notices.append(Notice("warning", self.keeper.note))
        if self.state.caption:
            self.desk.record(e.Captioned(text=""))
        self.reviewer.show(None)
        self.leave_side_screens()
        if waiting := self.challenger.waiting:
            said = f"{counted(len(waiting), 'example')} by others to validate: press H or f8."
            notices.append(Notice("information", said))
        for reference in self.state.files:
            try:
                self.shelf.restore_file(reference)
            except ProbeError as error:
                notices.append(Notice("warning", f"Only the recorded rows are listed. {error}"))
        self.shelf.extend(self.state.examples.values())

    def leave_side_screens(self) -> None:
        """All but Probe and Review."""
        self.studio.close()
        self.racing.show(None)
        self.explainer.close()
        self.tester.close()
        self.evaluator.close()
        self.challenger.close()

    @property
    def state(self) -> SessionState:
        return self.desk.state

    @property
    def work(self) -> Work:
        return self.state.work(self.state.selected)

    @property
    def is_busy(self) -> bool:
        """Whether there is anything to stop."""
        return (
            self.attacker.attacked is not None
            or bool(self.attacker.queue)
            or self.rules.trial is not None
            or self.desk.awaits(c.Generate, c.Race, c.FitTrigger)
            or self.tester.is_running
            or self.evaluator.is_running
        )

    def update(self) -> None:
        """Call it after any action, and when the link has news."""
        self.desk.receive()
        while self.desk.answers:
            self._pass_on(self.desk.answers.popleft())
        self.rules.follow()
        self.attacker.begin_next()
        self.desk.ask_for_what_is_missing()
        self.explainer.follow()
        self.sentences.survey()

    def _pass_on(self, answer: c.Answer | e.Trigger) -> None:
        match answer:
            case c.Rescored():
                self.reviewer.take(answer)
            case e.Trigger():
                self.attacker.take(answer)
            case c.RuleResult():
                self.rules.take(answer)
            case c.Download():
                self.studio.download = answer
            case c.Suggested():
                self.tester.suggested = answer

    def cancel(self) -> None:
        self.attacker.empty_queue()
        self.rules.end_trial()
        if not self.desk.awaits(c.Cancel):
            self._cancelled_at = time.monotonic()
            self.desk.link.send(c.Cancel())
        elif time.monotonic() - self._cancelled_at >= STUCK_AFTER:
            self.desk.recover(self.desk.link.restart("it did not answer"), resume=False)

    def switch_model(self, name: str, device: str) -> None:
        self.switch_models(with_typed_model(self.setup.models, name, device))

    def switch_models(self, models: Models) -> None:
        self.rules.end_trial()
        self.desk.load(models)

    def pin(self, name: str) -> None:
        """An empty name drops the second model."""
        plain = Models(victim="", device=self.setup.models.device, requests=self.setup.models.requests)
        self.desk.link.send(c.Pin(with_typed_model(plain, name, plain.device) if name else None))

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.rules.end_trial()
            self.desk.close()
