"""The training settings, and the checks that a victim can be trained. It imports nothing heavy."""

from msgspec import Struct

from probe_tui.config.model_choice import python_target
from probe_tui.config.model_config import HTTP_CLASSIFIER, ModelConfig
from probe_tui.config.pickle_names import pickle_of
from probe_tui.config.spacy_names import is_spacy_name
from probe_tui.core.model_info import ModelInfo
from probe_tui.util.errors import ProbeError


class TrainingSettings(Struct, frozen=True):
    epochs: int = 3
    learning_rate: float = 2e-5
    batch_size: int = 16
    mix: int = 3
    """Rows of the training data for each finding, drawn anew in each epoch."""
    hold_out: float = 0.2
    synonyms: bool = False
    contrastive: float = 0.0
    conal: float = 0.0
    """The weights of those two losses, beside cross-entropy's 1."""
    seed: int = 0


def check_reachable(models: ModelConfig) -> None:
    """Before it is loaded, so that no file is run and no server asked."""
    if models.server or models.victim == HTTP_CLASSIFIER:
        raise _refusal(models.victim, "it is behind a server")
    if python_target(models.victim):
        raise _refusal(models.victim, "it is Python code, whose weights are out of reach")
    if is_spacy_name(models.victim):
        raise _refusal(models.victim, "it is a spaCy pipeline, which spaCy itself trains")
    if pickle_of(models.victim):
        raise _refusal(models.victim, "it is a scikit-learn or SetFit model, which its own library trains")
    if models.prompt is not None:
        raise _refusal(models.victim, "it answers a prompt, and has no head for these classes")


def check_head(model: ModelInfo) -> None:
    if not model.task.picks_class:
        raise _refusal(model.name, f"it {model.task.description}, and harden teaches one class a text")


def _refusal(name: str, why: str) -> ProbeError:
    return ProbeError(
        f"'{name}' cannot be trained: {why}.", "Give --model a Hugging Face sequence classifier."
    )
