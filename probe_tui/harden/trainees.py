"""The copy of a victim that learns. There is a class for each kind of head that can be trained."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.nn import functional

from probe_tui.core.example import Example
from probe_tui.harden.schedule import TrainingText
from probe_tui.models.aim import LabelOnly
from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.heads.answerer import Answerer
from probe_tui.models.heads.base import NetworkVictim
from probe_tui.models.heads.classifier import Classifier
from probe_tui.models.network.device import cpu_abilities, instruction_cap
from probe_tui.models.network.pretrained import Pretrained
from probe_tui.models.network.tensors import token_mask
from probe_tui.models.victim import Victim

TEMPERATURE, SWITCH_TEMPERATURE = 4.0, 2.0
"""Of distillation. Above 1, it holds the size of a large logit, and not only its sign."""


class BatchOutputs(NamedTuple):
    logits: torch.Tensor
    vectors: torch.Tensor
    """What the last layer made them from."""


class BatchLosses(NamedTuple):
    losses: dict[str, torch.Tensor]
    outputs: BatchOutputs | None = None


class Trainee(Pretrained):
    """It is read afresh, since a victim's network only suits scoring."""

    has_runner = False

    def __init__(
        self, checkpoint: Checkpoint, victim: NetworkVictim, has_dropout: bool, is_exact: bool
    ) -> None:
        super().__init__(checkpoint, victim.device)
        self.victim, self.task = victim, victim.info.task
        self._is_halved = not is_exact and _has_bfloat16(self.device)
        self.network.train(has_dropout).requires_grad_(True)
        # The judge tells the victim's relatives by this table, so it picks the same helpers afterwards.
        self.network.get_input_embeddings().requires_grad_(False)
        self.weights = {name: each for name, each in self.network.named_parameters() if each.requires_grad}

    def learn_from(self, texts: Sequence[TrainingText]) -> BatchLosses:
        raise NotImplementedError

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def _run(self, inputs: dict[str, torch.Tensor]) -> Any:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._is_halved):
            return self.network(**inputs)

    def _batches(self, count: int) -> list[list[int]]:
        return [[place] for place in range(count)] if self.padding_id is None else [list(range(count))]


class ClassTrainee(Trainee):
    """One class for each text."""

    auto_class, purpose = Classifier.auto_class, Classifier.purpose
    reads_one_token = True
    problem_type = "single_label_classification"

    def learn_from(self, texts: Sequence[TrainingText]) -> BatchLosses:
        outputs = self.read([text.example for text in texts])
        logits, losses = outputs.logits, {}
        if taught := [place for place, text in enumerate(texts) if text.is_taught]:
            classes = self.classes_of([texts[place] for place in taught])
            losses["cross_entropy"] = functional.cross_entropy(logits[taught], classes, reduction="sum")
        if kept := [place for place, text in enumerate(texts) if not text.is_taught]:
            old = logits.new_tensor([texts[place].kept for place in kept])
            now, before = ((each / TEMPERATURE).log_softmax(1) for each in (logits[kept], old))
            gap = functional.kl_div(now, before, reduction="sum", log_target=True)
            losses["distillation"] = TEMPERATURE**2 * gap
        return BatchLosses({name: loss / len(texts) for name, loss in losses.items()}, outputs)

    def classes_of(self, texts: Sequence[TrainingText]) -> torch.Tensor:
        numbers = [self.task.class_of(str(text.example.label)) for text in texts]
        return torch.tensor(numbers, device=self.device)

    def read(self, rows: Sequence[Example]) -> BatchOutputs:
        encoded = self.encode(*zip(*(row.fields.values() for row in rows), strict=True))
        parts = (self._forward(self.pad(encoded, batch)) for batch in self._batches(len(rows)))
        logits, vectors = zip(*parts, strict=True)
        return BatchOutputs(torch.cat(logits), torch.cat(vectors))

    def _forward(self, inputs: dict[str, torch.Tensor]) -> BatchOutputs:
        seen: list[torch.Tensor] = []
        *_, last_layer = (each for each in self.network.modules() if isinstance(each, torch.nn.Linear))
        with last_layer.register_forward_pre_hook(lambda _, given: seen.append(given[0])):
            logits = self._run(inputs).logits.float()
        vectors = seen[-1].float()
        if vectors.dim() == 3:  # a decoder scores every token, and keeps the last
            vectors = vectors[torch.arange(len(vectors)), token_mask(inputs).sum(1) - 1]
        # A single logit stands against a fixed 0, as it does in the victim.
        return BatchOutputs(functional.pad(logits, (len(self.task.labels) - logits.shape[1], 0)), vectors)

    def save(self, folder: Path) -> None:
        config, labels = self.network.config, self.task.labels
        if config.num_labels == len(labels):
            config.id2label = dict(enumerate(labels))
            config.label2id = {label: number for number, label in enumerate(labels)}
            config.problem_type = self.problem_type
        super().save(folder)


class SwitchTrainee(ClassTrainee):
    """Any number of classes. Those that a label does not speak of keep the original's outputs."""

    problem_type = "multi_label_classification"

    def learn_from(self, texts: Sequence[TrainingText]) -> BatchLosses:
        logits = self.read([text.example for text in texts]).logits
        old = logits.new_tensor([text.kept for text in texts])
        is_taught, is_on = torch.zeros_like(old), torch.zeros_like(old)
        for place, text in enumerate(texts):
            for index, should_be_on in text.switches.items():
                is_taught[place, index], is_on[place, index] = 1, should_be_on
        # Both labels then pull equally hard at the user's threshold, and not at one half.
        bars = [self.task.aim.least_log_odds * (name == self.task.aim.watched) for name in self.task.labels]
        errors = _switch_loss(logits - logits.new_tensor(bars), is_on)
        soft, old_soft = logits / SWITCH_TEMPERATURE, old / SWITCH_TEMPERATURE
        chances = old_soft.sigmoid()
        gaps = _switch_loss(soft, chances) - _switch_loss(old_soft, chances)
        return BatchLosses(
            {
                "cross_entropy": (errors * is_taught).sum(1).mean(),
                "distillation": SWITCH_TEMPERATURE**2 * (gaps * (1 - is_taught)).sum(1).mean(),
            }
        )


class AnswerTrainee(Trainee):
    """It reads a context in the victim's windows. One that lacks the answer is taught "no answer"."""

    auto_class, purpose = Answerer.auto_class, Answerer.purpose

    def learn_from(self, texts: Sequence[TrainingText]) -> BatchLosses:
        rows = [text.example for text in texts]
        encoded = self.victim.encode_fields([row.fields for row in rows])
        owners = [row for row in rows for _ in self.victim.encode_fields([row.fields]).encodings]
        edges = [answer_tokens(*pair) for pair in zip(owners, encoded.encodings, strict=True)]
        losses = []
        for batch in self._batches(len(edges)):
            output = self._run(inputs := self.pad(encoded, batch))
            logits = torch.stack([output.start_logits, output.end_logits], dim=-1).float()
            for place, own, is_token in zip(batch, logits, token_mask(inputs), strict=True):
                wanted = torch.tensor(edges[place], device=self.device)
                losses.append(functional.cross_entropy(own[is_token].T, wanted))
        return BatchLosses({"cross_entropy": torch.stack(losses).mean()})


def answer_tokens(row: Example, window: Any) -> tuple[int, int]:
    """The first and last token of the first answer that is wholly in the window. If none is, token 0."""
    context = [(n, *window.offsets[n]) for n, owner in enumerate(window.sequence_ids) if owner == 1]
    for span in row.answers or ():
        answer = row.text_at(span)
        start, end = span.end - len(answer.lstrip()), span.start + len(answer.rstrip())
        inside = [n for n, left, right in context if left < end and start < right]
        if inside and context[0][1] <= start and end <= context[-1][2]:
            return inside[0], inside[-1]
    return 0, 0


TRAINEES: dict[tuple[type[NetworkVictim], str], type[Trainee]] = {
    (Classifier, "classes"): ClassTrainee,
    (Classifier, "multi-label"): SwitchTrainee,
    (Answerer, "answers"): AnswerTrainee,
}


def with_scores(victim: Victim) -> Any:
    """The victim, without the wrapper that hides its scores."""
    return victim.wrapped if isinstance(victim, LabelOnly) else victim


def trainee_for(victim: Victim) -> type[Trainee] | None:
    return TRAINEES.get((type(with_scores(victim)), victim.info.kind))


def _switch_loss(logits: torch.Tensor, chances: torch.Tensor) -> torch.Tensor:
    return functional.binary_cross_entropy_with_logits(logits, chances, reduction="none")


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware. Where it is emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    is_able = any(map(cpu_abilities().get, ("avx512_bf16", "amx_bf16")))
    return bool(device.type == "cpu" and is_able and not instruction_cap())
