"""Picks the kind of victim that a checkpoint's head makes it."""

import json

import torch

from probe_tui.core.tasks import Kind
from probe_tui.models import adapters
from probe_tui.models.answerer import Answerer
from probe_tui.models.batching import Batcher
from probe_tui.models.checkpoint import Checkpoint
from probe_tui.models.chooser import Chooser
from probe_tui.models.classifier import Classifier
from probe_tui.models.network_victim import NetworkVictim
from probe_tui.models.tensors import BORROWS_PADDING
from probe_tui.models.word_tagger import WordTagger

_KIND_OF_HEAD: dict[str, Kind] = {
    "ForQuestionAnswering": "answers",
    "ForTokenClassification": "tags",
    "ForMultipleChoice": "choices",
}
_VICTIMS: dict[Kind | None, type[NetworkVictim]] = {
    "answers": Answerer,
    "tags": WordTagger,
    "choices": Chooser,
}


def load_victim(
    checkpoint: Checkpoint, device: torch.device, labels: tuple[str, ...] = (), kind: Kind | None = None
) -> NetworkVictim:
    """`kind` says what a sequence classifier's outputs mean, or names a head that the files do not."""
    head = _head_of(checkpoint) or kind
    victim = _VICTIMS.get(head, Classifier)(checkpoint, device, labels, kind)
    if victim.padding_id is None:
        _borrow_padding(victim)
    return victim


def _borrow_padding(victim: NetworkVictim) -> None:
    """Lets a model with no padding token take batches, if a trial shows that padding changes nothing."""
    config = victim.network.config
    setattr(config, BORROWS_PADDING, True)
    try:
        encoded = victim.encode(["the film is good", "the film is good , the cast is bad ."])
        with torch.inference_mode():
            alone, padded = (victim.network(**victim.pad(encoded, rows))[0][0] for rows in ([0], [0, 1]))
        is_equal = torch.allclose(alone, padded[: len(alone)], atol=5e-5, rtol=0)
    except Exception:  # whatever it dislikes, it still takes one text at a time
        is_equal = False
    if is_equal:
        victim.batcher = Batcher(victim.device, config)
    else:
        setattr(config, BORROWS_PADDING, False)
        config.pad_token_id = None


def _head_of(checkpoint: Checkpoint) -> Kind | None:
    try:
        names = adapters.head_of(checkpoint.adapter) if checkpoint.adapter else ""
        config = json.loads((checkpoint.config_folder / "config.json").read_bytes())
        names = names or " ".join(config["architectures"])
    except (OSError, ValueError, KeyError, TypeError, AttributeError):  # loading will say what is wrong
        return None
    if "ForSequenceClassification" in names:
        return "classes"
    return next((kind for head, kind in _KIND_OF_HEAD.items() if head in names), None)
