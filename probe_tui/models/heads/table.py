"""The table of heads, and the choice of the one that fits a checkpoint."""

import json

import torch

from probe_tui.core.tasks import Kind
from probe_tui.models.checkpoints import adapters
from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.checkpoints.sentence_files import cross_encoder_activation
from probe_tui.models.heads.answerer import Answerer
from probe_tui.models.heads.base import NetworkVictim
from probe_tui.models.heads.chooser import Chooser
from probe_tui.models.heads.classifier import Classifier
from probe_tui.models.heads.cross_encoder import CrossEncoder
from probe_tui.models.heads.resolvers import KIND, Resolver, load_resolver
from probe_tui.models.heads.word_tagger import WordTagger

HEADS: tuple[type[NetworkVictim], ...] = (Classifier, Answerer, WordTagger, Chooser)


def load_victim(
    checkpoint: Checkpoint, device: torch.device, labels: tuple[str, ...] = (), kind: Kind | None = None
) -> NetworkVictim | Resolver:
    """`kind` says what a sequence classifier's outputs mean, or names a head that the files do not."""
    names = _architectures(checkpoint)
    if kind == KIND:
        return load_resolver(checkpoint, device, labels, names)
    named = [head for head in HEADS if head.auto_class.removeprefix("AutoModel") in names]
    fitting = named or [head for head in HEADS if kind in head.kinds] or HEADS
    is_cross_encoder = fitting[0] is Classifier and cross_encoder_activation(checkpoint) is not None
    victim = (CrossEncoder if is_cross_encoder else fitting[0])(checkpoint, device, labels, kind)
    victim.try_gradients()
    return victim


def _architectures(checkpoint: Checkpoint) -> str:
    try:
        names = adapters.head_of(checkpoint.adapter) if checkpoint.adapter else ""
        config = json.loads((checkpoint.config_folder / "config.json").read_bytes())
        return names or " ".join(config["architectures"])
    except (OSError, ValueError, KeyError, TypeError, AttributeError):  # loading will say what is wrong
        return ""
