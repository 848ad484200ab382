"""Turns commands into events, serving the user's typing before any search."""

import math
from collections.abc import Callable
from functools import partial

from probe_tui.attacks.toolbox import Toolbox
from probe_tui.attacks.triggers import fit_trigger
from probe_tui.checks.stress import StressRun
from probe_tui.checks.suite_mask import suggest_words
from probe_tui.core import commands as c
from probe_tui.core.attempt import Attempt
from probe_tui.core.catalogue import Need, needs_of
from probe_tui.core.errors import ProbeError, describe
from probe_tui.core.events import (
    Alternative,
    Evaluated,
    Event,
    Judged,
    ModelLoaded,
    Pinned,
    PinnedScored,
    Previewed,
)
from probe_tui.core.generation import GENERATORS
from probe_tui.core.jobs import Job, blocking
from probe_tui.core.variant import Variant
from probe_tui.engine import inspect
from probe_tui.engine.evaluating import make_sheet
from probe_tui.engine.explaining import explain
from probe_tui.engine.generation import Generation, redraft
from probe_tui.engine.race import race
from probe_tui.engine.scheduler import Scheduler, Task
from probe_tui.engine.testing import suite_job
from probe_tui.engine.try_rule import try_rule
from probe_tui.engine.watched import WatchedAttack
from probe_tui.explain.scene import Memory
from probe_tui.models.loading import load_model, pending_download
from probe_tui.models.meter import INTERRUPTED
from probe_tui.perturb.substitute import substitute

URGENT, NORMAL, BACKGROUND = range(3)
_STOPPED_BY_CANCEL = (
    c.TryRule,
    c.Generate,
    c.Race,
    c.FitTrigger,
    c.RunSuite,
    c.Stress,
    c.SuggestWords,
    c.Evaluate,
)


class Engine:
    def __init__(self, emit: Callable[[Event | c.Answer | c.Status | c.Done], None]) -> None:
        self.scheduler = Scheduler()
        self._emit = emit
        self._toolbox: Toolbox | None = None
        self._pinned: Toolbox | None = None
        self._attack: WatchedAttack | None = None
        self._pace = 0.0
        self._memory = Memory()
        self._latest: dict[type, Task] = {}
        """For kinds of command where a newer one makes an older one pointless."""

    def submit(self, ticket: int, command: c.Command) -> None:
        """Safe from any thread."""
        if isinstance(command, c.Cancel):
            INTERRUPTED.set()
        self.scheduler.call_soon(partial(self._handle, ticket, command))

    def _handle(self, ticket: int, command: c.Command) -> None:
        def done(error: Exception | None = None) -> None:
            self._emit(c.Done(ticket, describe(error) if error else None))

        match command:
            case c.Load(models):
                self._replace(c.Load, Task(self._load(models), URGENT, done))
            case c.Preview():
                self._replace(c.Preview, Task(self._at_once(command), URGENT, done, self._wait_for_victim))
            case c.Score() | c.Substitute() | c.Steer():
                self.scheduler.tasks.append(Task(self._at_once(command), URGENT, done, self._wait_for_victim))
            case c.LookUp():
                self._replace(c.LookUp, Task(self._look_up(command), NORMAL, done, self._wait_for_victim))
            case c.Assess():
                self.scheduler.tasks.append(Task(self._assess(command), NORMAL, done, self._wait_for_victim))
            case c.Rescore():
                self.scheduler.tasks.append(Task(self._rescore(command), URGENT, done, self._wait_for_victim))
            case c.Generate():
                self._replace(c.Generate, Task(self._generate(command), NORMAL, done, self._wait_for_victim))
            case c.Race():
                self._replace(c.Race, Task(self._race(command), NORMAL, done, self._wait_for_victim))
            case c.FitTrigger():
                self._replace(c.FitTrigger, Task(self._fit(command), NORMAL, done, self._wait_for_victim))
            case c.Redraft():
                self.scheduler.tasks.append(Task(self._redraft(command), NORMAL, done, self._wait_for_victim))
            case c.TryRule():
                self._replace(c.TryRule, Task(self._try_rule(command), NORMAL, done, self._wait_for_victim))
            case c.Explain():
                self._replace(c.Explain, Task(self._explain(command), NORMAL, done, self._wait_for_victim))
            case c.RunSuite() | c.Stress() | c.SuggestWords():
                self._replace(type(command), Task(self._test(command), NORMAL, done, self._wait_for_victim))
            case c.Evaluate():
                self._replace(c.Evaluate, Task(self._evaluate(command), NORMAL, done, self._wait_for_victim))
            case c.Pin(pinned):
                self._replace(c.Pin, Task(self._pin(pinned), URGENT, done, self._wait_for_victim))
            case c.ScorePinned():
                self._replace(c.ScorePinned, Task(self._score_pinned(command), URGENT, done))
            case c.ScoreAttempt(attempt):
                self.scheduler.tasks.append(Task(self._attempt(attempt), URGENT, done, self._wait_for_victim))
            case c.Survey():
                self._replace(c.Survey, Task(self._survey(command), NORMAL, done, self._wait_for_victim))
            case c.Attack():
                self._cancel()
                self._attack = attack = WatchedAttack(command, self._emit)

                def wait() -> float:
                    return self._wait_for_victim() or attack.wait(self._pace)

                self._replace(c.Attack, Task(self._search(attack), NORMAL, done, wait))
            case _:
                self._control(command)
                done()

    def _control(self, command: c.Pause | c.Step | c.Pace | c.Cancel | c.StopExplaining) -> None:
        match command:
            case c.Pace(seconds):
                self._pace = seconds
            case c.Cancel():
                INTERRUPTED.clear()
                self._cancel()
                for kind in _STOPPED_BY_CANCEL:
                    self.scheduler.drop(self._latest.get(kind))
            case c.StopExplaining():
                self.scheduler.drop(self._latest.get(c.Explain))
            case c.Pause(paused) if self._attack:
                self._attack.pause(paused)
            case c.Step() if self._attack:
                self._attack.step()

    def _replace(self, kind: type, task: Task) -> None:
        self.scheduler.drop(self._latest.get(kind))
        self._latest[kind] = task
        self.scheduler.tasks.append(task)

    def _wait_for_victim(self) -> float:
        return math.inf if self._toolbox is None and self._latest.get(c.Load) in self.scheduler.tasks else 0.0

    @property
    def _tools(self) -> Toolbox:
        if self._toolbox is None:
            raise ProbeError("No model is loaded.", "Choose one first.")
        return self._toolbox

    def _load(self, models: c.Models) -> Job[None]:
        """The old victim goes on serving until the new one is ready, and stays if that fails."""
        if self._toolbox is not None and self._toolbox.has_victim_of(models):
            victim = self._toolbox.plain_victim
        else:
            victim = yield from blocking(partial(load_model, "victim", models, self._emit))
        if self._toolbox is None:
            self._toolbox = Toolbox(victim, models, self._emit)
        else:
            toolbox = self._toolbox.with_victim(victim, models)  # which may refuse the goal
            self._cancel()
            for task in [task for task in self.scheduler.tasks if task.priority != URGENT]:
                self.scheduler.drop(task)
            self._toolbox, self._memory = toolbox, Memory()
        self._emit(ModelLoaded(role="victim", model=self._toolbox.victim.info))
        # A failure here is reported when the thing is wanted, which tries again.
        needs: tuple[Need, ...] = ("judge", "semantic_neighbours", "victim_neighbours")
        self.scheduler.tasks += [
            Task(self._tools.require([need]), BACKGROUND, lambda _: None) for need in needs
        ]

    def _assess(self, command: c.Assess) -> Job[None]:
        toolbox = yield from self._tools.for_text(command.example.text)
        judge = yield from toolbox.open_judge()
        variant, intent = Variant(command.example, command.edits), command.intent
        validity = (
            judge.assess_written(variant, intent, command.label) if intent else judge.assess([variant])[0]
        )
        self._emit(Judged(finding=command.finding, validity=validity))

    def _generate(self, command: c.Generate) -> Job[None]:
        models = self._tools.models
        needs = needs_of(GENERATORS[command.commission.generator], command.commission.options)
        must_ask = "writer" in needs and not (command.may_download or models.writer_server)
        if must_ask and (download := (yield from blocking(partial(pending_download, models.writer)))):
            self._emit(c.Download(download, command))
        else:
            yield from Generation(self._tools, command, self._emit).job()

    def _race(self, command: c.Race) -> Job[None]:
        yield from race(self._tools, command, self._emit)

    def _fit(self, command: c.FitTrigger) -> Job[None]:
        self._emit(
            (yield from fit_trigger(self._tools, command.examples, command.plan, self._emit, command.spare))
        )

    def _redraft(self, command: c.Redraft) -> Job[None]:
        yield from redraft(self._tools, command, self._emit)

    def _rescore(self, command: c.Rescore) -> Job[None]:
        yield from ()
        victim = self._tools.victim
        [prediction] = victim.score([Variant(command.example, command.edits).fields])
        self._emit(c.Rescored(command.finding, victim.info.key, Alternative(command.edits, prediction)))

    def _try_rule(self, command: c.TryRule) -> Job[None]:
        self._emit((yield from try_rule(self._tools, command)))

    def _explain(self, command: c.Explain) -> Job[None]:
        self._emit((yield from explain(self._tools, command, self._memory, self._emit)))

    def _test(self, command: c.RunSuite | c.Stress | c.SuggestWords) -> Job[None]:
        match command:
            case c.RunSuite():
                yield from suite_job(self._tools, command, self._emit)
            case c.Stress(battery, material):
                yield from StressRun(self._tools, battery, material, self._emit).job()
            case c.SuggestWords(suite, number, seed):
                words, test = (
                    (yield from suggest_words(self._tools, suite, number, seed)),
                    suite.tests[number],
                )
                self._emit(c.Suggested(test.name, tuple(dict.fromkeys((*test.mask, *words))), test.mask))

    def _evaluate(self, command: c.Evaluate) -> Job[None]:
        self._emit(Evaluated(sheet=(yield from make_sheet(self._tools, self._pinned, command, self._emit))))

    def _pin(self, models: c.Models | None) -> Job[None]:
        if models is None:
            self._pinned = None
        else:
            victim = yield from blocking(partial(load_model, "victim", models, self._emit))
            self._pinned = self._tools.with_victim(victim, models)
        self._emit(Pinned(model=self._pinned.victim.info if self._pinned else None))

    def _score_pinned(self, command: c.ScorePinned) -> Job[None]:
        yield from ()
        if self._pinned is not None:
            [prediction] = self._pinned.victim.score([command.fields])
            self._emit(PinnedScored(prediction=prediction, example=command.example, edits=command.edits))

    def _attempt(self, attempt: Attempt) -> Job[None]:
        yield from ()
        self._emit(inspect.score_attempt(self._tools.victim, attempt))

    def _survey(self, command: c.Survey) -> Job[None]:
        for warning in (yield from inspect.survey(self._tools.victim, command.examples)):
            self._emit(c.Warned(warning))

    def _look_up(self, command: c.LookUp) -> Job[None]:
        self._emit((yield from inspect.look_up(self._tools, command)))

    def _search(self, attack: WatchedAttack) -> Job[None]:
        try:
            yield from attack.job(self._tools)
        finally:
            if self._attack is attack:
                self._attack = None

    def _cancel(self) -> None:
        if self._attack is not None:
            self._attack.cancel()
            self._attack = None
        self.scheduler.drop(self._latest.get(c.Attack))

    def _at_once(self, command: c.Preview | c.Score | c.Substitute | c.Steer) -> Job[None]:
        yield from ()
        victim = self._tools.victim
        self._tools.check_tokenizer(
            command.fields if isinstance(command, c.Preview) else command.example.fields
        )
        if isinstance(command, c.Preview):
            self._emit(Previewed(draft=command.draft, prediction=victim.score([command.fields])[0]))
            return
        self._emit(inspect.score_original(victim, command.example))
        if isinstance(command, c.Score):
            return
        variant = Variant(command.example, command.edits)
        if isinstance(command, c.Substitute) and (slot := variant.slot_at(command.start)):
            variant = substitute(variant, slot, command.word)
        step = inspect.score_step(victim, variant)
        if isinstance(command, c.Substitute):
            self._emit(step)
        if self._attack is not None and self._attack.order.example.id == variant.example.id:
            self._attack.steer(variant, meets_goal=step.margin < 0)
