"""Opens a saved scikit-learn pipeline, or another pickle. That runs code, so it needs the user's consent."""

import hashlib
import io
import sys
import warnings
from pathlib import Path
from typing import Any

from probe_tui.config.model_config import ModelConfig
from probe_tui.core.model_info import ModelInfo
from probe_tui.models.black_box import python_victim
from probe_tui.models.black_box.victim import BlackBox
from probe_tui.models.time_limits import TimeLimit
from probe_tui.models.user_code import (
    TIMEOUTS_TO_LOAD,
    UserCodeError,
    call_within,
    can_answer,
    printing_to_stderr,
    reporting_errors,
)
from probe_tui.models.victim import Notify
from probe_tui.protocol.commands import Progress, Warned
from probe_tui.util.errors import ProbeError, first_line
from probe_tui.util.paths import typed_path

_WHOLE_PIPELINE = "Save the whole fitted pipeline, with its vectoriser, so that it takes a list of texts."
_OWN_CODE = (
    "It needs every class and function that it was saved with. Install them, or put their module beside it. "
    "If the training script defined them, load it in a Python file that does, and give --model FILE.py:NAME."
)


def check_consent(models: ModelConfig, what: str) -> None:
    if not models.trusted:
        raise ProbeError(
            f"The model '{Path(models.victim).name}' is {what}. Loading one runs code, so neither a session "
            "nor the settings may choose it.",
            "If you trust it, name it yourself with --model.",
        )


def unpickle(path: Path, models: ModelConfig, notify: Notify) -> tuple[Any, str]:
    """What pickle or joblib saved, and the file's hash."""
    check_consent(models, "a pickle")
    import joblib

    try:
        if path.exists() and not path.is_file():  # a pipe would never open
            raise ValueError("it is not a file")
        content = path.read_bytes()
    except (OSError, ValueError) as error:
        raise ProbeError(f"Cannot read {path}: {first_line(error)}.", "Check the path.") from error
    if content.startswith(b"version https://git-lfs"):
        raise ProbeError(f"{path.name} is only a Git LFS pointer.", "Fetch the file with `git lfs pull`.")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that its neighbours hide none of our libraries
    seconds = TIMEOUTS_TO_LOAD * models.requests.timeout
    limit = TimeLimit(path.name, seconds, usual=seconds, verb="load")
    try:
        with (
            printing_to_stderr(),
            warnings.catch_warnings(record=True) as said,
            reporting_errors(f"Loading {path.name}", "Check that pickle or joblib wrote it, whole.", None),
        ):
            warnings.simplefilter("always")
            found = call_within(limit, lambda: joblib.load(io.BytesIO(content)))
    except UserCodeError as error:
        if isinstance(error.__cause__, ImportError | AttributeError):
            raise ProbeError(error.cause, _OWN_CODE) from error
        raise
    for version in {getattr(each.message, "original_sklearn_version", None) for each in said} - {None}:
        notify(Warned(f"{path.name} was saved by scikit-learn {version}, so it may answer differently here."))
    return found, hashlib.sha256(content).hexdigest()


def load_pickle(models: ModelConfig, notify: Notify) -> BlackBox:
    check_consent(models, "a pickle")
    path = typed_path(models.victim).absolute()
    notify(Progress("victim", f"Loading {path.name}"))
    model, digest = unpickle(path, models, notify)
    if not can_answer(model):
        raise ProbeError(f"{path.name} holds a {type(model).__name__}, not a model.", _WHOLE_PIPELINE)
    info = ModelInfo(str(path.parent.resolve() / path.name), digest, "unknown", "cpu")
    try:
        return python_victim.from_model(model, info, models, notify, path)
    except UserCodeError as error:
        raise ProbeError(error.cause, _WHOLE_PIPELINE) from error
