"""A Python function, a scikit-learn estimator, or a Transformers or spaCy pipeline as a victim."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from probe_tui.config.model_choice import python_target
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.tasks import Task
from probe_tui.models.black_box.interpreter import OutputHints
from probe_tui.models.black_box.outputs import MalformedOutput, OutputReader, OutputRow, Text
from probe_tui.models.black_box.spacy_pipelines.opening import open_pipeline
from probe_tui.models.black_box.victim import TRIAL, TRIAL_PAIRS, BlackBox, row_by_row, trial_results
from probe_tui.models.time_limits import TimeLimit, TooSlow, raise_if_stopped
from probe_tui.models.user_code import (
    UserCodeError,
    call_within,
    can_answer,
    load_member,
    printing_to_stderr,
    reporting_errors,
)
from probe_tui.models.victim import Notify
from probe_tui.protocol.commands import Progress, Warned
from probe_tui.util.errors import Interrupted, ProbeError

Function = Callable[[list[Text]], Any]

SHARE_OF_THE_TIMEOUT = 1 / 6
"""What one call is planned to take."""
_CHARACTERS_FOR_A_TEXT = 40
"""What a text costs besides its length."""
# As for a network on a CPU: there may be one inside, and the user's typing waits for each call.
BATCH_TOKENS = 768


class FunctionCaller:
    """Calls the function. One that was handed to the API has no `path`, and may print to stdout."""

    def __init__(self, function: Function, who: str, path: Path | None, timeout: float, task: Task) -> None:
        self._function, self.who, self._path, self._timeout = function, who, path, timeout
        self._task = task if task.result_shape else None
        self._reader = OutputReader(who, self._task)
        self._pace = self._slowest = 0.0
        """Seconds for a character, and for a call."""
        self._was_stopped = False
        self.trial = self._try_out(task.trial_texts or TRIAL)

    def _try_out(self, texts: tuple[Text, ...]) -> dict[Text, OutputRow]:
        try:
            return trial_results(self._rows, list(texts), (UserCodeError,))
        except (TooSlow, Interrupted):
            raise
        except ProbeError as error:
            self._reader = OutputReader(self.who, self._task)
            try:
                return trial_results(self._rows, list(TRIAL_PAIRS), ())
            except ProbeError:
                raise error from error.__cause__

    def ask(self, texts: list[Text]) -> Iterator[OutputRow]:
        if self._was_stopped:
            self._check_recovered()
        good = next(iter(self.trial))
        while texts:
            count = self._most_at_once(texts)
            yield from row_by_row(
                self._rows, texts[:count], (UserCodeError, MalformedOutput), good, self._rows
            )
            texts = texts[count:]

    def _most_at_once(self, texts: list[Text]) -> int:
        seconds = 0.0
        for count, text in enumerate(texts):
            seconds += self._pace * _size(text)
            if seconds > SHARE_OF_THE_TIMEOUT * self._timeout and count:
                return count
        return len(texts)

    def _check_recovered(self) -> None:
        """One that talks to a subprocess may now be a reply behind, and give each text another's result."""
        if not all(map(_is_alike, self._rows(list(self.trial)), self.trial.values())):
            raise ProbeError(
                f"{self.who} answers differently since a call of it was stopped.", "Load it again."
            )
        self._was_stopped = False

    def _rows(self, texts: list[Text]) -> list[OutputRow]:
        return self._reader.rows(self._call, texts)

    def _call(self, texts: list[Text]) -> Any:
        def output() -> Any:
            found = self._function(list(texts))
            return list(found) if isinstance(found, Iterator) else found

        raise_if_stopped()
        size = sum(map(_size, texts))
        usual = max(self._pace * size, self._slowest) if self._slowest else self._timeout
        limit = TimeLimit(self.who, self._timeout, usual)
        given = "a list of texts" if isinstance(texts[0], str) else "a list of tuples of texts"
        quiet = printing_to_stderr() if self._path else nullcontext()
        try:
            with (
                quiet,
                reporting_errors(self.who, f"It was called with {given}; make it take any.", self._path),
            ):
                result = call_within(limit, output)
        except (TooSlow, Interrupted, KeyboardInterrupt):
            self._was_stopped = True
            raise
        self._pace = max(limit.seconds / size, self._pace / 2)
        self._slowest = max(limit.seconds, self._slowest)
        return result


def _size(text: Text) -> int:
    return _CHARACTERS_FOR_A_TEXT + len("".join(text))


def _is_alike(now: OutputRow, before: OutputRow) -> bool:
    if now.problem or now.names != before.names or len(now.numbers) != len(before.numbers):
        return False
    pairs = zip(now.numbers, before.numbers, strict=True)
    return all(math.isclose(one, other, abs_tol=0.01) for one, other in pairs)


def load_file(models: ModelConfig, notify: Notify) -> BlackBox:
    target = python_target(models.victim)
    assert target is not None
    path, name = target
    notify(Progress("victim", f"Loading {path.name}"))
    if not models.trusted:
        raise ProbeError(
            f"The session's model is Python code ({path.name}:{name}), and a session may not run any.",
            "If you trust that file, name it yourself with --model FILE.py:NAME.",
        )
    wanted = "Define a function that takes a list of texts."
    found, path, digest = load_member(path, name, wanted, models.requests.timeout)
    info = ModelInfo(f"{path}:{name}", f"{digest}:{name}", "unknown", "cpu")
    return from_model(found, info, models, notify, path)


def load_spacy(models: ModelConfig, notify: Notify) -> BlackBox:
    notify(Progress("victim", f"Loading {Path(models.victim).name}"))
    nlp, name, revision = open_pipeline(models)
    victim = from_model(nlp, ModelInfo(name, revision, "float32", "cpu"), models, notify, nlp.path)
    victim.info = replace(victim.info, revision=revision)  # its files say more than a trial does
    return victim


def load_object(model: object, models: ModelConfig, notify: Notify) -> BlackBox:
    name = getattr(model, "__name__", type(model).__name__)
    return from_model(model, ModelInfo(name, name, "unknown", "cpu"), models, notify, None)


def from_model(
    model: Any, info: ModelInfo, models: ModelConfig, notify: Notify, path: Path | None
) -> BlackBox:
    who = f"'{info.short_name}'"
    if not can_answer(model):
        raise ProbeError(
            f"{who} is {'a class' if isinstance(model, type) else 'neither a function nor an estimator'}.",
            "Give a function of a list of texts, or a fitted pipeline.",
        )
    with (
        printing_to_stderr() if path else nullcontext(),
        reporting_errors(who, "Check that it is fitted.", path),
    ):
        function, own = (
            _spacy_interface(model, who, models, notify) if _is_spacy(model) else interface_of(model)
        )
    return from_function(function, own, info, models, notify, path)


def from_function(
    function: Function,
    own: OutputHints,
    info: ModelInfo,
    models: ModelConfig,
    notify: Notify,
    path: Path | None,
) -> BlackBox:
    """`own` is what the model says of its outputs. The user's flags overrule it."""
    who = f"'{info.short_name}'"
    task = replace(info, kind=models.task or info.kind, labels=models.labels).task
    caller = FunctionCaller(function, who, path, models.requests.timeout, task)
    hints = OutputHints(models.labels, models.task or own.kind, models.outputs or own.outputs, own.classes)
    info = replace(info, needs_pairs=isinstance(next(iter(caller.trial)), tuple))
    return BlackBox(info, caller, hints, BATCH_TOKENS, notify)


def _is_spacy(model: Any) -> bool:
    return "spacy.language" in sys.modules and isinstance(model, sys.modules["spacy.language"].Language)


def _spacy_interface(nlp: Any, who: str, models: ModelConfig, notify: Notify) -> tuple[Function, OutputHints]:
    from probe_tui.models.black_box.spacy_pipelines.reading import read_pipeline  # NumPy is slow to import

    function, hints, note = read_pipeline(nlp, who, models.task)
    if note:
        notify(Warned(note))
    return function, hints


def interface_of(model: Any) -> tuple[Function, OutputHints]:
    if getattr(model, "task", None) in ("text-classification", "sentiment-analysis") and callable(model):
        return _pipeline(model)
    classes = getattr(model, "classes_", ())
    last = model.steps[-1][1] if hasattr(model, "named_steps") else model
    has_many_outputs = any(getattr(each, "ndim", 0) for each in classes)
    hints = OutputHints(
        kind="multi-label" if has_many_outputs or getattr(last, "multilabel_", False) else None,
        classes=() if has_many_outputs else tuple(map(_class_name, classes)),
    )
    if hasattr(model, "predict_proba"):
        function = partial(_chances_of_yes, model) if has_many_outputs else model.predict_proba
        return function, hints._replace(outputs="probabilities")
    if hasattr(model, "decision_function"):
        return model.decision_function, hints._replace(outputs="logits")
    if callable(model):
        return model, hints
    if hasattr(model, "__sklearn_tags__") and model.__sklearn_tags__().estimator_type == "regressor":
        return model.predict, OutputHints(kind="regression")
    return model.predict, hints._replace(outputs="labels" if hints.classes and not hints.kind else None)


def _class_name(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _chances_of_yes(model: Any, texts: list[Text]) -> Any:
    """MultiOutputClassifier gives a table for each class."""
    tables = model.predict_proba(texts)
    if not isinstance(tables, list):
        return tables
    if any(table.shape[1] != 2 for table in tables):
        raise ProbeError("Not every output of this model is a yes or no.", "Wrap one output in a function.")
    return list(zip(*(table[:, 1] for table in tables), strict=True))


def _pipeline(model: Any) -> tuple[Function, OutputHints]:
    """Transformers' own, asked for every class's logit."""
    config = model.model.config
    names = tuple(str(config.id2label[n]) for n in range(config.num_labels))

    def logits(texts: list[Text]) -> list[list[float]]:
        inputs = [
            t if isinstance(t, str) else dict(zip(("text", "text_pair"), t, strict=True)) for t in texts
        ]
        found = model(inputs, top_k=None, function_to_apply="none", truncation=True)
        by_name = ({each["label"]: each["score"] for each in row} for row in found)
        return [[scores[name] for name in names] for scores in by_name]

    hints = OutputHints(outputs="logits", classes=names)
    if config.problem_type == "multi_label_classification":
        return logits, hints._replace(kind="multi-label")
    return logits, hints._replace(kind="regression" if config.problem_type == "regression" else None)
