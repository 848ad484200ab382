"""Loads the victim and the helper models.

Slow imports come last, so that a mistyped name fails at once and a function never waits for torch.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from probe_tui.config.model_choice import python_target
from probe_tui.config.model_config import HTTP_CLASSIFIER, ModelConfig, Role
from probe_tui.config.pickle_names import is_pickle_file
from probe_tui.config.spacy_names import is_spacy_name
from probe_tui.core.prompt import NO_LABEL, Prompt
from probe_tui.models.black_box import pickles, python_victim
from probe_tui.models.prompted.instruction import InstructionVictim
from probe_tui.models.victim import Notify, PromptedVictim, Victim
from probe_tui.models.writing import Writer
from probe_tui.protocol.commands import Progress, Warned
from probe_tui.util.errors import ProbeError

if TYPE_CHECKING:
    import torch

    from probe_tui.models.checkpoints.checkpoint import Checkpoint
    from probe_tui.models.helpers.encoder import Encoder
    from probe_tui.models.helpers.entailment import Entailment
    from probe_tui.models.helpers.masked_lm import MaskedLM
    from probe_tui.models.language.language_model import CausalLM


# Transformers swaps its own module while it is imported, and a thread that waited keeps the empty one.
_IMPORTING = threading.Lock()


class ModelLoader:
    """Loads the model that a ModelConfig names for each role. Tests put one that gives stubs in its place."""

    def victim(self, models: ModelConfig, notify: Notify) -> Victim:
        with _progress("victim", notify):
            kind = victim_kind(models)
            kind.check_flags(models)
            return kind.load(models, notify)

    def masked_lm(self, models: ModelConfig, notify: Notify) -> "MaskedLM":
        with _locate("masked_lm", models, notify) as (checkpoint, device):
            with _IMPORTING:
                from probe_tui.models.helpers.masked_lm import MaskedLM
            return MaskedLM(checkpoint, device).as_helper(models.precision)

    def encoder(self, models: ModelConfig, notify: Notify) -> "Encoder":
        with _locate("encoder", models, notify) as (checkpoint, device):
            with _IMPORTING:
                from probe_tui.models.helpers.encoder import Encoder
            return Encoder(checkpoint, device)

    def nli(self, models: ModelConfig, notify: Notify) -> "Entailment":
        with _locate("nli", models, notify) as (checkpoint, device):
            with _IMPORTING:
                from probe_tui.models.helpers.entailment import Entailment
            return Entailment(checkpoint, device).as_helper(models.precision)

    def causal_lm(self, models: ModelConfig, notify: Notify) -> "CausalLM":
        with _locate("causal_lm", models, notify) as (checkpoint, device):
            with _IMPORTING:
                from probe_tui.models.language.language_model import CausalLM
            return CausalLM(checkpoint, device).as_helper(models.precision)

    def reader(self, models: ModelConfig, notify: Notify) -> Victim:
        with _locate("reader", models, notify) as (checkpoint, device):
            with _IMPORTING:
                from probe_tui.models.heads.answerer import Answerer
            return Answerer(checkpoint, device).as_helper(models.precision)

    def writer(self, models: ModelConfig, notify: Notify) -> Writer:
        if models.writer_server:
            with _IMPORTING:
                from probe_tui.models.remote.served_writer import ServedWriter
            with _progress("writer", notify):
                return ServedWriter(models, notify)
        with _locate("writer", models, notify, is_large=True) as (checkpoint, device):
            with _IMPORTING:
                from probe_tui.models.language.language_model import LocalWriter
            return LocalWriter(checkpoint, device)

    def is_downloaded(self, name: str) -> bool:
        """It never asks the network."""
        with _IMPORTING:
            from probe_tui.models.checkpoints.hub import cached_folder, is_folder
        return is_folder(name) or cached_folder(name) is not None

    def download(self, role: Role, models: ModelConfig, notify: Notify) -> None:
        """Fetches a helper's files, and does not load it."""
        with _IMPORTING:
            from probe_tui.models.checkpoints.hub import locate
        with _progress(role, notify):
            locate(models.name_of(role), lambda text, share: notify(Progress(role, text, share)))

    def pending_download(self, name: str) -> str | None:
        """What loading this model would fetch, in words."""
        with _IMPORTING:
            from probe_tui.models.checkpoints.hub import pending_download
        return pending_download(name)


DEFAULT_LOADER = ModelLoader()


class VictimKind(NamedTuple):
    """One kind of victim: how to tell that the user means it, and how to load it."""

    description: str
    matches: Callable[[ModelConfig], object]
    load: Callable[[ModelConfig, Notify], Victim]
    flags: tuple[str, ...] = ()
    """Which of the flags in `check_flags` apply to it."""

    @property
    def is_checkpoint(self) -> bool:
        return "--revision" in self.flags

    def check_flags(self, models: ModelConfig) -> None:
        if models.prompt is not None and "--prompt" not in self.flags:
            raise ProbeError(
                f"{self.description[0].upper()}{self.description[1:]} takes no prompt.",
                "Leave it out, or give a language model's address with --server.",
            )
        given = {
            "--revision": models.revision,
            "--server": models.server,
            "--outputs": models.outputs,
            "--http-body": models.http_body,
            "--http-scores": models.http_scores,
        }
        for flag, value in given.items():
            if value and flag not in self.flags:
                raise ProbeError(f"{flag} does not apply to {self.description}.", f"Leave {flag} out.")


def victim_kind(models: ModelConfig) -> VictimKind:
    return next(kind for kind in VICTIM_KINDS if kind.matches(models))


def load_object(model: object, models: ModelConfig, notify: Notify) -> Victim:
    """Wraps a function or an estimator that is already in memory."""
    _PYTHON.check_flags(models)
    return python_victim.load_object(model, models, notify)


def _http_classifier(models: ModelConfig, notify: Notify) -> Victim:
    with _IMPORTING:
        from probe_tui.models.black_box.http_victim import load_classifier
    return load_classifier(models, notify)


def _checkpoint(models: ModelConfig, notify: Notify) -> Victim:
    with _locate("victim", models, notify) as (checkpoint, device):
        with _IMPORTING:
            from probe_tui.models.checkpoints.sentence_files import is_setfit
            from probe_tui.models.heads.table import load_victim
            from probe_tui.models.setfit.victim import load_setfit
        if is_setfit(checkpoint):
            return load_setfit(checkpoint, device, models, notify)
        return load_victim(checkpoint, device, models.labels, models.task)


def _prompted(models: ModelConfig, notify: Notify) -> Victim:
    if (prompt := models.prompt) is None:
        raise ProbeError(
            "A served model needs a prompt.",
            "Add --prompt, and --labels or --pattern. For a classifier, give its address as --model.",
        )
    prompt.check()  # it may have come from a session
    load = _zero_shot if prompt.kind == "zero_shot" else _served_victim if models.server else _local_victim
    victim = load(models, replace(prompt, rows=()), notify)
    return InstructionVictim(victim, prompt, notify) if prompt.rows else victim


_PYTHON = VictimKind(
    "a Python model", lambda m: python_target(m.victim), python_victim.load_file, ("--outputs",)
)
_HTTP_FLAGS = ("--server", "--outputs", "--http-body", "--http-scores")
# The first that matches is loaded.
VICTIM_KINDS = [
    _PYTHON,
    VictimKind(
        "a pickled model",
        lambda m: not m.server and is_pickle_file(m.victim),
        pickles.load_pickle,
        ("--outputs",),
    ),
    VictimKind(
        "a spaCy pipeline", lambda m: not m.server and is_spacy_name(m.victim), python_victim.load_spacy
    ),
    VictimKind("an HTTP classifier", lambda m: m.victim == HTTP_CLASSIFIER, _http_classifier, _HTTP_FLAGS),
    VictimKind("a served model", lambda m: m.server, _prompted, ("--prompt", "--server")),
    VictimKind("a prompted model", lambda m: m.prompt, _prompted, ("--prompt", "--revision")),
    VictimKind("this kind of model", lambda m: True, _checkpoint, ("--revision",)),
]


def _zero_shot(models: ModelConfig, prompt: Prompt, notify: Notify) -> PromptedVictim:
    if models.server:
        raise ProbeError("A zero-shot model runs on this machine.", "Leave --server or --zero-shot out.")
    with _locate("victim", models, notify) as (checkpoint, device):
        with _IMPORTING:
            from probe_tui.models.helpers.entailment import Entailment
            from probe_tui.models.prompted.zero_shot import ZeroShotVictim
        return ZeroShotVictim(Entailment(checkpoint, device), prompt)


def _local_victim(models: ModelConfig, prompt: Prompt, notify: Notify) -> PromptedVictim:
    with _locate("victim", models, notify, is_large=True) as (checkpoint, device):
        with _IMPORTING:
            from probe_tui.models.language.language_model import LanguageModel, ScoringModel
            from probe_tui.models.prompted.label_words import LabelWordVictim
            from probe_tui.models.prompted.replying import ReplyVictim
        model = (LanguageModel if prompt.pattern else ScoringModel)(checkpoint, device)
        model.reply_tokens = models.reply_tokens or model.reply_tokens
        return ReplyVictim(model, prompt) if prompt.pattern else LabelWordVictim(model, prompt)


def _served_victim(models: ModelConfig, prompt: Prompt, notify: Notify) -> PromptedVictim:
    with _IMPORTING:
        from probe_tui.models.prompted.replying import ReplyVictim
        from probe_tui.models.prompted.served_labels import ServedLabelVictim
        from probe_tui.models.remote.chat_api import ServedModel
    model, spare_class = ServedModel("victim", models, notify), NO_LABEL in models.labels
    wants_scores = not (prompt.pattern or spare_class or (models.aim and models.aim.label_only))
    has_scores = model.try_out(logprobs=wants_scores) and wants_scores
    if model.info.samples:
        notify(Warned("The server refuses temperature 0, so texts are asked until an answer repeats."))
    if wants_scores and not has_scores:
        notify(Warned("The server gives no log-probabilities, so searches see only the label."))
    return ServedLabelVictim(model, prompt) if has_scores else ReplyVictim(model, prompt, spare_class)


@contextmanager
def _progress(role: Role, notify: Notify) -> Iterator[None]:
    """Clears the role's progress line, however the loading ends."""
    try:
        yield
    finally:
        notify(Progress(role, None))


@contextmanager
def _locate(
    role: Role, models: ModelConfig, notify: Notify, is_large: bool = False
) -> Iterator[tuple["Checkpoint", "torch.device"]]:
    """Finds or downloads a checkpoint, and shows that it is being loaded until the block ends."""
    with _progress(role, notify):
        with _IMPORTING:
            from probe_tui.models.checkpoints.hub import locate, pending_download
        name = models.name_of(role)
        revision, trusted = (models.revision, models.trusted) if role == "victim" else ("", False)
        if is_large and not revision and (download := pending_download(name)):
            notify(Warned(f"About to download {download}. In memory it takes up to twice that."))
        checkpoint = locate(name, lambda text, share: notify(Progress(role, text, share)), revision, trusted)
        notify(Progress(role, f"Loading {checkpoint.name.rpartition('/')[2]}"))
        with _IMPORTING:
            from probe_tui.models.network.device import pick_device
        yield checkpoint, pick_device(models.device)
