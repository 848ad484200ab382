"""Reads the settings that Sentence Transformers and SetFit save beside a Transformers checkpoint."""

import json
from pathlib import Path
from typing import Any

from probe_tui.config.pickle_names import SETFIT_HEAD
from probe_tui.models.checkpoints.checkpoint import Checkpoint, files_in
from probe_tui.models.checkpoints.hub import further_file, is_folder
from probe_tui.util.errors import ProbeError, first_line

SETFIT_SETTINGS, MODEL_SETTINGS = "config_setfit.json", "config_sentence_transformers.json"
BODY_SETTINGS, MODULES = "sentence_bert_config.json", "modules.json"
WRAP_IT = "Load it with its own library in a Python file, and give --model FILE.py:NAME."


def read_settings(path: Path | None, kind: type = dict) -> Any:
    """A JSON file's value. A missing file counts as empty."""
    if path is None or not path.exists():
        return kind()
    try:
        if not isinstance(value := json.loads(path.read_bytes()), kind):
            raise ValueError(f"it holds no {'list' if kind is list else 'object'}")
    except (OSError, ValueError, RecursionError) as error:
        raise ProbeError(f"Cannot read {path}: {first_line(error)}.", "Save the model again.") from error
    return value


def is_setfit(checkpoint: Checkpoint) -> bool:
    """Before SetFit 1.0 only the head told, and that is fetched from the Hub only if it is trusted."""
    files = files_in(checkpoint.folder)
    if SETFIT_HEAD in files or SETFIT_SETTINGS in files:
        return True
    may_be_old = checkpoint.trusted and MODULES in files and not is_folder(checkpoint.name)
    return may_be_old and not cross_encoder_activation(checkpoint) and _has_head(checkpoint)


def _has_head(checkpoint: Checkpoint) -> bool:
    try:
        return further_file(checkpoint, SETFIT_HEAD) is not None
    except ProbeError:  # offline, and most likely no SetFit model
        return False


def cross_encoder_activation(checkpoint: Checkpoint) -> str | None:
    """The activation's dotted name, where any release has kept it. None if it is no cross-encoder."""
    try:
        own = read_settings(checkpoint.config_folder / MODEL_SETTINGS)
        config = read_settings(checkpoint.config_folder / "config.json")
    except ProbeError:
        if (checkpoint.config_folder / MODEL_SETTINGS).exists():
            raise
        return None  # loading will say what is wrong
    nested = config.get("sentence_transformers")
    name = (
        own.get("activation_fn")
        or (nested.get("activation_fn") if isinstance(nested, dict) else None)
        or config.get("sbert_ce_default_activation_function")
    )
    if not name and own.get("model_type") == "CrossEncoder":
        return "torch.nn.Sigmoid" if len(config.get("id2label") or ()) == 1 else "torch.nn.Identity"
    return str(name) if name else None


def default_prompt(checkpoint: Checkpoint) -> str:
    """What the library puts before every text."""
    settings = read_settings(checkpoint.config_folder / MODEL_SETTINGS)
    return str((settings.get("prompts") or {}).get(settings.get("default_prompt_name")) or "")


def activation_named(name: str, model: str) -> Any:
    """One of PyTorch's. Nothing that a file names is imported."""
    import torch

    package, _, short = name.rpartition(".")
    if not package.startswith("torch.nn") or short not in ("Identity", *torch.nn.modules.activation.__all__):
        raise ProbeError(f"'{model}' has the activation {name[:80]}, which is not PyTorch's own.", WRAP_IT)
    try:
        return getattr(torch.nn, short)(**({"dim": -1} if short.endswith("Softmax") else {})).eval()
    except TypeError as error:
        raise ProbeError(f"'{model}' has the activation {short}, which needs settings.", WRAP_IT) from error
