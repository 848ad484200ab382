"""A live session and its controllers. The app's screens and demo scripts both work through it."""

import time
from pathlib import Path

from probe_tui.config.model_choice import with_typed_model
from probe_tui.config.model_config import ModelConfig
from probe_tui.data.row_store import RowStore
from probe_tui.protocol import commands as c
from probe_tui.protocol import events as e
from probe_tui.session.autosave import Autosave
from probe_tui.session.history import ExampleHistory
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted
from probe_tui.workbench.controllers.attack import AttackController
from probe_tui.workbench.controllers.challenge import ChallengeController
from probe_tui.workbench.controllers.edit import EditController
from probe_tui.workbench.controllers.evaluate import EvaluateController
from probe_tui.workbench.controllers.explain import ExplainController
from probe_tui.workbench.controllers.generate import GenerateController
from probe_tui.workbench.controllers.grow import GrowController
from probe_tui.workbench.controllers.race import RaceController
from probe_tui.workbench.controllers.review import ReviewController
from probe_tui.workbench.controllers.rules import RuleController
from probe_tui.workbench.controllers.scan import ScanController
from probe_tui.workbench.controllers.screen import ScreenController
from probe_tui.workbench.controllers.sentences import SentenceController
from probe_tui.workbench.controllers.tests import TestsController
from probe_tui.workbench.controllers.wrong_rows import WrongRowController
from probe_tui.workbench.listing import Listing
from probe_tui.workbench.session_sync import SessionSync, Setup

# Stopping twice restarts the engine, but only this many seconds after the first: a double press is not that.
STUCK_AFTER = 2.0


class Workbench:
    """One live session: its state, its connection to the engine, its rows and its controllers."""

    def __init__(self, setup: Setup, session: Session | None = None, path: Path | None = None) -> None:
        self.setup = setup
        self.autosave = Autosave(session or Session(setup.plan.seed), setup.record, path)
        histories = self.autosave.session.state.histories
        interrupted = [name for name, history in histories.items() if history.running]
        self.sync = sync = SessionSync(setup, self.autosave)
        self.row_store = RowStore(setup.locked_words)
        self.listing = Listing(self.row_store)
        self.sentences = SentenceController(sync, self.row_store, self.listing)
        self.attacker = AttackController(sync, self.row_store, self.listing, self.sentences, interrupted)
        self.editor = EditController(sync, self.sentences, self.attacker)
        self.reviewer = ReviewController(sync)
        self.wrong_rows = WrongRowController(sync, self.listing, self.sentences, self.reviewer)
        self.generating = GenerateController(sync, self.reviewer)
        self.grower = GrowController(sync, self.listing, self.sentences, self.reviewer, self.generating)
        self.racing = RaceController(sync)
        self.explainer = ExplainController(sync, self.listing)
        self.tester = TestsController(sync, self.listing)
        self.rules = RuleController(sync, self.row_store, self.tester)
        self.evaluator = EvaluateController(sync, self.row_store)
        self.challenger = ChallengeController(sync, self.listing, self.reviewer, self.sentences)
        self.scanner = ScanController(sync, self.row_store, self.listing, self.sentences, self.reviewer)
        self.sentences.on_select = self.explainer.request
        self.closed = False
        self._cancelled_at = 0.0
        self._resume_session()

    def _resume_session(self) -> None:
        """A reopened session starts on the Probe screen, with its files listed again."""
        if self.autosave.note:
            self.sync.notify(self.autosave.note, "warning")
        if self.state.caption:
            self.sync.record(e.Captioned(text=""))
        self.close_screens()
        if waiting := self.challenger.waiting:
            self.sync.notify(f"{counted(len(waiting), 'example')} by others to validate: press H or f8.")
        for reference in self.state.files:
            try:
                self.sync.briefing.add_rows(self.row_store.restore_file(reference))
            except ProbeError as error:
                self.sync.notify(f"Only the recorded rows are listed. {error}", "warning")
        if not self.sync.briefing.has_rows:
            self.sync.briefing.add_rows(list(self.state.examples.values()))
        self.row_store.extend(self.state.examples.values())
        if self.state.scan is not None:  # so that no other sentence takes the id of one of its rows
            self.row_store.extend(self.state.scan.start.data.rows)

    def close_screens(self) -> None:
        """Records a return to the Probe screen, whichever others are open."""
        for each in (ScreenController(self.sync), *vars(self).values()):
            if isinstance(each, ScreenController):
                each.close()

    @property
    def state(self) -> SessionState:
        return self.sync.state

    @property
    def history(self) -> ExampleHistory:
        return self.state.history(self.state.selected)

    @property
    def is_busy(self) -> bool:
        """Whether there is anything to stop, besides a scan."""
        return (
            self.attacker.attacked is not None
            or bool(self.attacker.queue)
            or self.rules.trial is not None
            or self.wrong_rows.progress is not None
            or self.sync.awaits(c.Generate, c.Race, c.FitTrigger)
            or self.tester.is_running
            or self.evaluator.is_running
        )

    def update(self) -> None:
        """Takes in the engine's messages, and starts the work that was waiting for them."""
        self.sync.receive()
        while self.sync.answers:
            self._pass_on(self.sync.answers.popleft())
        self.rules.drop_ended_trial()
        self.wrong_rows.go_on()
        self.scanner.go_on()
        self.attacker.begin_next()
        self.sync.request_missing()
        self.explainer.request()
        self.sentences.check_labels()

    def _pass_on(self, answer: c.Answer | e.Trigger) -> None:
        match answer:
            case c.Rescored():
                self.reviewer.keep_wording(answer)
            case e.Trigger():
                self.attacker.use_trigger(answer)
            case c.RuleResult():
                self.rules.add_result(answer)
            case c.Download():
                self.generating.download = answer
            case c.Suggested():
                self.tester.suggested = answer

    def cancel(self) -> None:
        """A scan goes on in the background, so it is stopped only if nothing else is running."""
        if self.scanner.is_running and not self.is_busy:
            self.stop_scan()
            return
        self.attacker.empty_queue()
        self.wrong_rows.stop()
        self.rules.end_trial()
        self._stop(c.Cancel())

    def stop_scan(self) -> None:
        self._stop(c.Cancel(only_scan=True))

    def _stop(self, command: c.Cancel) -> None:
        if command not in self.sync.connection.pending.values():
            self._cancelled_at = time.monotonic()
            self.sync.connection.send(command)
        elif time.monotonic() - self._cancelled_at >= STUCK_AFTER:
            self.sync.recover(self.sync.connection.restart("it did not answer"), resume=False)

    def switch_model(self, name: str, device: str) -> None:
        self.switch_models(with_typed_model(self.setup.models, name, device))

    def switch_models(self, models: ModelConfig) -> None:
        self.rules.end_trial()
        self.sync.load(models)

    def describe_task(self, description: str) -> None:
        self.sync.briefing.describe(description)
        self.sync.brief_the_judge()

    def pin(self, name: str) -> None:
        """An empty name drops the second model."""
        plain = ModelConfig(victim="", device=self.setup.models.device, requests=self.setup.models.requests)
        self.sync.connection.send(c.Pin(with_typed_model(plain, name, plain.device) if name else None))

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.rules.end_trial()
            self.sync.close()
