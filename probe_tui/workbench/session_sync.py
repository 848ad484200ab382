"""Keeps a session and the engine in step: records what comes back, and asks for what the screen lacks."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from probe_tui.catalogue.plans import Plan, Space
from probe_tui.catalogue.recipes import make_plan, with_threat
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.aim import Aim
from probe_tui.core.threat import Threat
from probe_tui.core.usage import Usage
from probe_tui.core.variant import Variant
from probe_tui.protocol import commands as c
from probe_tui.protocol import events as e
from probe_tui.protocol.events.findings import WITHOUT_THE_JUDGE
from probe_tui.session.attack_setup import learns, plan_for
from probe_tui.session.autosave import Autosave
from probe_tui.session.finding import Finding, finding_id
from probe_tui.session.learning.lessons import NO_LESSONS
from probe_tui.session.learning.teacher import Teacher
from probe_tui.session.state import SessionState
from probe_tui.workbench.briefing import Briefing
from probe_tui.workbench.connection import Answered, EngineConnection, Restarted

Severity = Literal["information", "warning", "error"]
NEIGHBOURS = 12
SPEEDS = {"slow": 1.2, "normal": 0.4, "fast": 0.1, "full": 0.0}
# What a new engine is sent again. For the rest, it is asked afresh or the session records how it ended.
_SENT_AGAIN = (c.Load, c.Substitute, c.Rescore, c.Redraft, c.ScoreAttempt, c.Explain)
_SENT_AGAIN_UNLESS_STOPPED = (c.FitTrigger, c.RunSuite, c.SuggestWords, c.Stress, c.Evaluate)
# An answer to one of these shows that the model runs, so the engine's earlier deaths are forgotten.
_PROOF_OF_HEALTH = (c.Preview, c.Substitute, c.Generate, c.Explain, c.RunSuite, c.Stress, c.Evaluate)
_STARTED_EARLY = "The judge has not arrived yet, so this search tries fewer edits. Verdicts will follow."


@dataclass
class Setup:
    """The choices that a live session starts with, and that the user changes as it goes."""

    models: ModelConfig = field(default_factory=ModelConfig)
    plan: Plan = field(default_factory=make_plan)
    locked_words: tuple[str, ...] = ()
    speed: str = "normal"
    space: Space = "semantic"
    record: bool = True
    trace: bool = False
    author: str | None = None
    """Who signs reviews; the login name if None."""
    aim: Aim | None = None
    """From flags, for any model that a reopened session brings."""
    files: dict[str, str] = field(default_factory=dict)
    """What explanations draw on, by flag."""
    train_columns: dict[str, str] = field(default_factory=dict)
    metrics: tuple[str, ...] = ()
    """The user's own, as FILE.py:NAME."""
    description: str | None = None
    """Of the task, if it is not to be the one that a reopened session has."""
    keeps_model: bool = False
    keeps_plan: bool = False
    keeps_threat: bool = False
    """Whether these came from flags, and so outrank what a reopened session used."""
    language: str = ""
    """The code that --language gave, which typed sentences get too."""


class Notice(NamedTuple):
    severity: Severity
    text: str


def _lacks_verdict(finding: Finding) -> bool:
    return finding.is_flip and finding.validity is None


class _UnjudgedFlips:
    """The flips that the judge has not seen. Listing them does not get slower as a session grows."""

    def __init__(self, state: SessionState) -> None:
        self._state = state
        self._ids: list[str] = []
        self._seen, self._mends = 0, state.mends

    def newest_first(self) -> list[Finding]:
        findings = self._state.findings
        if self._mends != self._state.mends:  # any flip may have lost its verdict
            self._ids, self._seen, self._mends = [], 0, self._state.mends
        new = islice(reversed(findings), len(findings) - self._seen)
        self._ids = [name for name in (*new, *self._ids) if _lacks_verdict(findings[name])]
        self._seen = len(findings)
        return [findings[name] for name in self._ids]


class SessionSync:
    def __init__(self, setup: Setup, autosave: Autosave) -> None:
        self.setup, self.autosave = setup, autosave
        self.connection = EngineConnection()
        self.briefing = Briefing(
            self.state.described.description if setup.description is None else setup.description
        )
        self.progress: dict[str, c.Progress] = {}
        self.notices: deque[Notice] = deque()
        self.answers: deque[c.Answer | e.Trigger] = deque()
        self.requests = setup.models.requests.spent
        """How many this run has sent to servers."""
        self.usage: dict[str, Usage] = {}
        """Of the writer's server and the judge's, by role."""
        self.ready = False
        """Whether the engine has a victim. A reopened session's state has one before the engine does."""
        self.model_problem: str | None = None
        self.neighbours_problem: str | None = None
        self.judge_problem: str | None = None
        self.pinned_problem: str | None = None
        self.attack: c.Attack | None = None
        """The attack that is under way, or waiting for the model."""
        self.free_word: str | None = None
        """A word looked up by name, in place of the one in the sentence."""
        self._asked: dict[type, c.Command] = {}
        self._unjudged = _UnjudgedFlips(self.state)
        self._teacher, self._taught = Teacher(self.state), NO_LESSONS
        """The second is what the engine has been sent."""
        self._met_again: dict[str, None] = {}
        """Flips of one threat that the user has come upon under the other."""
        self._deaths = 0
        self._overruled: e.Stepped | None = None
        self._end_open_runs("cancelled", "The app stopped before it ended.")
        self._unpin()
        self.load(setup.models)

    @property
    def state(self) -> SessionState:
        return self.autosave.session.state

    @property
    def loading(self) -> bool:
        return self.awaits(c.Load)

    def awaits(self, *kinds: type) -> bool:
        return any(isinstance(command, kinds) for command in self.connection.pending.values())

    def notify(self, text: str, severity: Severity = "information") -> None:
        """Queues a notice for the screen to show."""
        self.notices.append(Notice(severity, text))

    def load(self, models: ModelConfig) -> None:
        models = replace(models, requests=replace(models.requests, spent=self.requests))
        self.model_problem, self.judge_problem, self.last_requested = None, None, models
        self.connection.send(c.Load(models))
        self.connection.send(c.Pace(SPEEDS[self.setup.speed]))
        self._learn_from_reviews()

    def _learn_from_reviews(self) -> None:
        """Revises the verdicts that reviews bear on, which needs no engine, and tells the engine of them."""
        for verdict in self._teacher.new_verdicts():
            self.record(verdict)
        if self._teacher.lessons is not self._taught and self.model_problem is None:
            self._taught = self._teacher.lessons
            self.connection.send(c.Teach(self._taught.given))

    def brief_the_judge(self) -> None:
        """Sends the engine what is known of the task, and records it, if any of it is new."""
        train = self.setup.files.get("--train", "")
        if command := self.briefing.news(train, self.setup.train_columns):
            self.connection.send(command)
        if (described := self.briefing.described) != self.state.described:
            self.record(described)

    def record(self, event: e.Event, only_shows: bool = False) -> None:
        """A flip that is made again under the other threat is judged again. One that is only shown is not."""
        with self._reporting_disk_errors():
            self.autosave.record(event)
        if not only_shows and isinstance(event, e.Stepped | e.Found) and (victim := self.state.victim):
            flip = finding_id(victim, Variant(self.state.examples[event.example], event.edits))
            self._judge_again(self.state.findings.get(flip))

    def set_threat(self, threat: Threat) -> None:
        """For all that is done from now on. Of the earlier flips, only the one on screen is judged again."""
        self.setup.plan, self._met_again = with_threat(self.setup.plan, threat), {}
        self._judge_again(self._on_screen())
        self.request_missing()

    def _judge_again(self, finding: Finding | None) -> None:
        if finding is not None and self._is_of_the_other_threat(finding):
            self._met_again[finding.id] = None

    def _is_of_the_other_threat(self, finding: Finding) -> bool:
        """Whether a verdict under the current threat would tell anything new, or move the flip there."""
        is_settled = finding.has_fixed_threat and finding.other_validity is not None
        return finding.is_flip and finding.threat != self.setup.plan.threat and not is_settled

    def _on_screen(self) -> Finding | None:
        state = self.state
        return state.findings.get(state.under_review or "") or state.finding(state.selected)

    def record_typing(self) -> None:
        with self._reporting_disk_errors():
            self.autosave.record_typing()

    @contextmanager
    def _reporting_disk_errors(self) -> Iterator[None]:
        before = self.autosave.problem
        yield
        if self.autosave.problem is not before:
            self.notify(f"{self.autosave.problem} Nothing is lost: press ctrl+s.", "error")

    def start_attack(self, example_id: str, paused: bool = False, may_start_early: bool = False) -> None:
        self.brief_the_judge()
        self._learn_from_reviews()
        variant = self.state.variant(example_id)
        run = f"r{len(self.autosave.session.entries)}"
        plan = plan_for(variant.example, self.setup.plan)
        self.attack = c.Attack(
            run,
            variant.example,
            plan,
            variant.edits,
            paused,
            self.setup.trace,
            may_start_early=may_start_early,
            experience=self.state.experience.told_to(variant.example, None if learns(plan) else 0),
        )
        self.connection.send(self.attack)

    def receive(self) -> None:
        """Takes in all of the engine's messages since the last call."""
        for message in self.connection.messages():
            match message:
                case c.Progress(topic, None):
                    self.progress.pop(topic, None)
                case c.Progress(topic):
                    self.progress[topic] = message
                case c.Warned(text):
                    self.notify(text, "warning")
                case c.Spent(requests):
                    self.requests = requests
                case c.Used(role, more):
                    self.usage[role] = self.usage.get(role, Usage()) + more
                case Answered():
                    self._answered(message)
                case Restarted():
                    self.recover(message)
                case c.Rescored() | c.RuleResult() | c.Download() | c.Suggested():
                    self.answers.append(message)
                case e.Started(judge=judge) if judge == WITHOUT_THE_JUDGE:
                    self.record(message)
                    self.notify(_STARTED_EARLY)
                case e.Trigger():
                    self.record(message)
                    self.answers.append(message)
                case e.Previewed():
                    # The engine gives up an older request before it takes on a newer one.
                    asked = next(
                        each for each in self.connection.pending.values() if isinstance(each, c.Preview)
                    )
                    self.autosave.typing.note_score(asked.fields, message.prediction)
                    self.record(message)
                case e.WeaknessStruck(example=row) if (
                    self.state.examples.get(row.id, row).fields != row.fields
                ):
                    # The task has renamed the fields of a row that the session holds already.
                    self.record(replace(message, example=replace(row, id=f"{row.id}*")))
                case e.Judged() if not self._is_wanted(message):
                    pass
                case e.Scored() if self.state.history(message.example).steps:
                    pass
                case e.Stepped() if self.state.history(message.example).edits == message.edits:
                    pass
                case e.Stepped(run=str()) if self.awaits(c.Steer):
                    self._overruled = message  # taken before the search heard of the user's undo or lock
                case e.Finished() if self._overruled is not None and self._overruled.run == message.run:
                    self.record(self._overruled)  # it ended before it heard, so the step stands
                    self.record(message)
                case _:
                    self.record(message)

    def _is_wanted(self, verdict: e.Judged) -> bool:
        """A verdict is dropped if it is known, its step was overruled, or the flip was reworded since."""
        finding = self.state.findings.get(verdict.finding)
        if finding is None or finding.validity == verdict.validity:
            return False
        asked = (each for each in self.connection.pending.values() if isinstance(each, c.Assess))
        edits = next((each.edits for each in asked if each.finding == finding.id), None)
        return finding.review.wording is None if edits is None else edits == finding.variant.edits

    def request_missing(self) -> None:
        """Asks for the scores, neighbours and verdicts that the screen lacks. Call it after a change."""
        self._learn_from_reviews()
        if not self.ready:
            return
        self.brief_the_judge()
        state = self.state
        is_costly = state.victim is not None and state.victim.is_costly
        is_whole = state.victim is None or state.victim.task.can_read(state.typed())
        if any(line.strip() for line in state.lines) and is_whole and not is_costly:
            self._send_once(c.Preview(state.draft, state.typed().fields))
        if state.selected is not None and not state.history(state.selected).steps and not is_costly:
            self._send_once(c.ScoreExample(state.examples[state.selected]))
        if wanted_score := self._wanted_pinned_score():
            self._send_once(wanted_score)
        if state.explanation_view is None and (wanted := self.wanted_neighbours()):
            self._send_once(wanted)
        is_free = self.judge_problem is None and not self.awaits(
            c.Assess, c.Generate, c.Redraft, c.Race, c.Load
        )
        if is_free and (finding := next(self.unjudged(), None)):
            variant, threat = finding.variant, self._threat_for(finding)
            self.connection.send(
                c.Assess(finding.id, variant.example, variant.edits, finding.intent, finding.meant, threat)
            )

    def _threat_for(self, finding: Finding) -> Threat:
        """The current one, unless the flip still waits for the verdict of the search that found it."""
        is_ours = finding.recipe in (None, e.BY_RULE) or finding.unmended or finding.id in self._met_again
        return self.setup.plan.threat if is_ours else finding.threat

    def _wanted_pinned_score(self) -> c.ScorePinned | None:
        state, pinned = self.state, self.state.pinned
        if pinned is None or (pinned.is_costly and (state.drafting or self.attack is not None)):
            return None
        if state.drafting:
            is_ready = state.lines[0].strip() and pinned.task.can_read(state.typed())
            return c.ScorePinned(state.typed().fields) if is_ready else None
        shown = state.shown
        return None if shown is None else c.ScorePinned(shown.fields, shown.example.id, shown.edits)

    def _unpin(self) -> None:
        """A new engine has no second model, and a session never makes it load one."""
        if self.state.pinned is not None:
            self.record(e.Pinned())

    def unjudged(self) -> Iterator[Finding]:
        """The flips that wait for the judge: the one on screen first, then the newest."""
        findings, on_screen = self.state.findings, self._on_screen()
        self._met_again = {
            name: None for name in self._met_again if self._is_of_the_other_threat(findings[name])
        }
        again = [findings[name] for name in self._met_again if findings[name].validity is not None]
        others = (each for each in self._unjudged.newest_first() if each is not on_screen)
        ordered = chain([on_screen] if on_screen and _lacks_verdict(on_screen) else [], again, others)
        return filter(self.has_model_of, ordered)

    def has_model_of(self, finding: Finding) -> bool:
        """The judge is chosen to differ from the loaded victim, so it can take only that one's flips."""
        victim = self.state.victim
        return victim is not None and victim.key == finding.model.key and self.model_problem is None

    def wanted_neighbours(self) -> c.LookUp | None:
        state = self.state
        if self.free_word is not None:
            return c.LookUp(self.free_word, self.setup.space, NEIGHBOURS)
        shown, slot, run = state.shown, state.focus, state.history(state.selected).run
        following_a_search = state.word is None and run is not None and run.end is None and not run.paused
        if shown is None or slot is None or not slot.old.strip() or following_a_search:
            return None
        # Of the original word, so that one substitute after another does not drift away from it.
        return c.LookUp(slot.old, self.setup.space, NEIGHBOURS, shown.example, shown.edits, slot.span.start)

    def _send_once(self, command: c.Command) -> None:
        if self._asked.get(type(command)) != command:
            self._asked[type(command)] = command
            self.connection.send(command)
            if isinstance(command, c.LookUp):
                self.neighbours_problem = None

    def _answered(self, answer: Answered) -> None:
        command, problem = answer.command, answer.problem
        match command:
            case c.Load(models) if problem is None and not self.loading:
                self.setup.models, self.ready, self._asked = models, True, {}
            case c.Load() if not self.ready:
                self.model_problem = problem
                return
            case c.LookUp():
                self.neighbours_problem = problem if command == self._asked.get(c.LookUp) else None
                return
            case c.Pin():
                self._asked.pop(c.ScorePinned, None)
            case c.ScorePinned():
                self.pinned_problem = problem
                return
            case c.Attack():
                self._deaths = 0
                if self.attack is not None and self.attack.run == command.run:
                    self.attack = None
            case c.Assess() if problem is not None:
                self.judge_problem, problem = problem, f"Flips are not being judged. {problem}"
            case c.Steer():
                self._overruled = None
            case c.Scan():
                self._deaths = 0
                if self.state.scan is not None and self.state.scan.end is None:
                    self.record(e.ScanEnded("error", (problem,)) if problem else e.ScanEnded("cancelled"))
            case _ if isinstance(command, _PROOF_OF_HEALTH):
                self._deaths = 0
        if problem is not None and self.model_problem is None:
            self.notify(problem, "error")

    def recover(self, restart: Restarted, resume: bool = True) -> None:
        """Carries on where the engine left off, unless that has already killed it once."""
        self._deaths += 1
        self.briefing.start_over()
        self._taught = NO_LESSONS
        attack, was_ready = self.attack, self.ready
        run = self.state.history(attack.example.id).run if attack else None
        paused = run is not None and run.paused
        self.attack, self.ready, self.progress = None, False, {}
        self._end_open_runs("error" if resume else "cancelled", f"The engine stopped: {restart.cause}.")
        self._unpin()
        if self._deaths > 2 or (self._deaths == 2 and not was_ready):
            self._deaths = 0
            self.model_problem = (
                f"The engine keeps stopping: {restart.cause}. Choose a smaller model or another device."
            )
            return
        again = resume and self._deaths == 1
        self.notify(f"The engine stopped: {restart.cause}. Restarting it; nothing is lost.", "warning")
        self.load(self.setup.models)
        self.brief_the_judge()
        if not again and any(isinstance(command, c.Assess) for command in restart.unanswered):
            self.judge_problem = f"The engine stopped while judging: {restart.cause}. Choose the model again."
        if again:
            self._send_again(restart.unanswered, attack, paused)

    def _send_again(self, unanswered: list[c.Command], attack: c.Attack | None, paused: bool) -> None:
        was_stopped = c.Cancel() in unanswered
        kinds = _SENT_AGAIN if was_stopped else _SENT_AGAIN + _SENT_AGAIN_UNLESS_STOPPED
        for command in unanswered:
            if isinstance(command, kinds) and command != c.Load(self.setup.models):
                self.connection.send(command)
        if attack is not None and not was_stopped:
            variant = self.state.variant(attack.example.id)
            self.attack = replace(
                attack, run=f"{attack.run}+", example=variant.example, edits=variant.edits, paused=paused
            )
            self.connection.send(self.attack)

    def _end_open_runs(self, outcome: e.Outcome, reason: str) -> None:
        for ending in self.state.endings_for_open_runs(outcome, reason):
            self.record(ending)

    def close(self) -> None:
        self.connection.close()
        self._end_open_runs("cancelled", "The app closed before it ended.")
        self.autosave.close()
