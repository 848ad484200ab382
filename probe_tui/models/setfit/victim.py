"""A SetFit model as a victim: a sentence embedder under a pickled head, of scikit-learn or of PyTorch."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import torch
from msgspec.structs import replace

from probe_tui.config.model_config import ModelConfig
from probe_tui.config.pickle_names import SETFIT_HEAD
from probe_tui.models.black_box import python_victim
from probe_tui.models.black_box.interpreter import OutputHints
from probe_tui.models.black_box.outputs import Text
from probe_tui.models.black_box.pickles import check_consent, unpickle
from probe_tui.models.black_box.victim import BlackBox
from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.checkpoints.hub import further_file, is_folder
from probe_tui.models.checkpoints.sentence_files import SETFIT_SETTINGS, read_settings
from probe_tui.models.setfit.embedder import SentenceEmbedder
from probe_tui.models.user_code import can_answer
from probe_tui.models.victim import Notify
from probe_tui.util.errors import ProbeError


class SetFitHead(torch.nn.Module):
    """Stands in for SetFit's class of this name, so that its pickle opens without that library."""

    linear: torch.nn.Linear
    temperature: float
    multitarget = False
    eps = 1e-5

    def predict_proba(self, vectors: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.linear(vectors).double() / (self.temperature + self.eps)
        return logits.sigmoid() if self.multitarget else logits.softmax(-1)


@contextmanager
def _head_importable() -> Iterator[None]:
    names = () if "setfit" in sys.modules or find_spec("setfit") else ("setfit", "setfit.modeling")
    for name in names:
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name])["SetFitHead"] = SetFitHead
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


def load_setfit(
    checkpoint: Checkpoint, device: torch.device, models: ModelConfig, notify: Notify
) -> BlackBox:
    name = checkpoint.name
    if not models.trusted and not is_folder(name):
        raise ProbeError(
            f"'{name}' is a SetFit model. Its head is a pickle, and loading a pickle runs code.",
            "If you trust its makers, give --trust-remote-code with --model.",
        )
    if (path := further_file(checkpoint, SETFIT_HEAD)) is None:
        raise ProbeError(f"The SetFit model '{name}' has no {SETFIT_HEAD}.", "Save it with save_pretrained.")
    check_consent(models, "a SetFit folder, whose head is a pickle")
    settings = read_settings(checkpoint.folder / SETFIT_SETTINGS)
    if "span_context" in settings:
        raise ProbeError(f"'{name}' classifies aspects, not texts.", "Call it from --model FILE.py:NAME.")
    embedder = SentenceEmbedder(checkpoint, device)
    with _head_importable():
        head, digest = unpickle(path, models, notify)
    answer, hints = _interface(head, name)
    normalises = bool(settings.get("normalize_embeddings"))

    def scores(texts: list[Text]) -> Any:
        if not all(isinstance(text, str) for text in texts):
            raise ProbeError("A SetFit model reads one text, not a pair.", "Pick one with --text-column.")
        vectors = embedder.embed([str(text) for text in texts])
        return answer(torch.nn.functional.normalize(vectors, dim=-1) if normalises else vectors)

    embedder.digest.update(f"{digest} {normalises}".encode())
    revision = f"sha256:{embedder.digest.hexdigest()[:40]}" if is_folder(name) else checkpoint.revision
    hints = hints._replace(classes=_class_names(hints.classes, settings.get("labels"), name))
    victim = python_victim.from_function(scores, hints, embedder.info, models, notify, path)
    victim.info = replace(victim.info, revision=revision)
    return victim


def _interface(head: Any, name: str) -> tuple[Any, OutputHints]:
    """A function of the vectors, and what it gives."""
    if not can_answer(head):
        raise ProbeError(f"The {SETFIT_HEAD} of '{name}' holds no classifier.", "Save the model again.")
    if not isinstance(head, torch.nn.Module):
        function, hints = python_victim.interface_of(head)
        return lambda vectors: function(vectors.numpy()), hints
    network: Any = head.eval()
    hints = OutputHints(outputs="probabilities")

    @torch.inference_mode()
    def probabilities(vectors: torch.Tensor) -> Any:
        return network.predict_proba(vectors).numpy()

    return probabilities, hints._replace(kind="multi-label" if getattr(head, "multitarget", False) else None)


def _class_names(own: tuple[str, ...], labels: object, model: str) -> tuple[str, ...]:
    """As in SetFit, the labels name the classes that are numbers. A head may have seen only some."""
    if not isinstance(labels, list) or not labels or not all(name.isdecimal() for name in own):
        return own
    names = tuple(map(str, labels))
    if set(own) == set(names):  # the labels are those numbers
        return own
    if any(int(number) >= len(names) for number in own):
        raise ProbeError(
            f"'{model}' has {len(names)} labels, and its head has the class {max(map(int, own))}.",
            f"Mend the labels in its {SETFIT_SETTINGS}.",
        )
    return tuple(names[int(number)] for number in own) or names
