"""A worker: the Ray actor that holds one copy of the models, in an ordinary headless engine."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from probe_tui.catalogue.plans import Plan
from probe_tui.config.model_config import ModelConfig, Precision
from probe_tui.core.example import Example
from probe_tui.core.lesson import Lesson
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.engine.headless import Headless
from probe_tui.models.cache import uncached
from probe_tui.models.victim import Fields, Victim, fingerprint_of
from probe_tui.protocol.commands import Attack, Status, Used, Warned
from probe_tui.protocol.events import Event, Trigger
from probe_tui.resources.caches import cheaper_copy_of
from probe_tui.session.learning.lessons import Lessons
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session
from probe_tui.util.errors import ProbeError, describe

TimedEvents = list[tuple[Event, float]]
"""Each event with its delay."""


class Loaded(NamedTuple):
    """What the main process needs to know of a victim that it never loads."""

    info: ModelInfo
    batch_tokens: int
    fingerprint: str


class WorkerReply(NamedTuple):
    value: Any
    error: ProbeError | None
    notices: list[Warned | Used]


class Worker:
    def __init__(self, models: ModelConfig, folder: str) -> None:
        with suppress(OSError):  # another machine may lack it
            os.chdir(folder)
        self._models = models
        self._notices: list[Warned | Used] = []
        self._loaded: Headless | None = None
        self._cheaper: dict[Precision, Victim | None] = {}

    def perform(self, method: Callable[..., Any], *arguments: Any) -> WorkerReply:
        """Errors go back as values, so that anything Ray raises means that the worker is gone."""
        value, problem = None, None
        try:
            value = method(self, *arguments)
        except ProbeError as error:
            problem = ProbeError(error.cause, error.next_step)  # not every subclass can be unpickled
        except Exception as error:
            problem = ProbeError(describe(error), "")
        notices, self._notices = self._notices, []
        return WorkerReply(value, problem, notices)

    @property
    def _engine(self) -> Headless:
        if self._loaded is None:
            self._loaded = Headless(self._models, self._keep_notice)
        return self._loaded

    def _keep_notice(self, status: Status) -> None:
        if isinstance(status, Warned | Used):
            self._notices.append(status)

    def load(self) -> Loaded:
        victim = self._engine.resources.plain_victim
        return Loaded(victim.info, victim.batch_tokens, fingerprint_of(victim))

    def check_tokenizer(self, fields: Fields) -> None:
        self._engine.resources.check_tokenizer(fields)

    def _victim(self, precision: Precision) -> Victim:
        """The cheaper copy in that precision, or the model as it is."""
        victim = self._engine.resources.plain_victim
        if precision not in self._cheaper:
            self._cheaper[precision] = cheaper_copy_of(victim, precision)
        return self._cheaper[precision] or victim

    def describe_copy(self, precision: Precision) -> ModelInfo | None:
        victim = self._victim(precision)
        return None if victim is self._engine.resources.plain_victim else victim.info

    def score(self, texts: Sequence[Fields], precision: Precision) -> list[Prediction]:
        with uncached():
            return self._victim(precision).score(texts)

    def fit_trigger(self, examples: Sequence[Example], plan: Plan) -> Trigger:
        return self._engine.fit_trigger(examples, plan)

    def check_attack(self, commands: Sequence[Attack]) -> None:
        self._engine.check_attack(commands)

    def search(
        self, commands: Sequence[Attack], knowledge: TaskKnowledge, lessons: Sequence[Lesson]
    ) -> TimedEvents:
        recorder = Recorder(Session())
        list(self._engine.knowing(knowledge).taught(Lessons(lessons)).search(commands, recorder))
        return [(entry.event, entry.delay) for entry in recorder.session.entries if entry.event is not None]
