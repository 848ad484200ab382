"""The training loop. A step depends only on its number and the checkpoint, so resuming changes no weight."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch

from probe_tui.harden.destination import Losses
from probe_tui.harden.losses import contrastive_confidence, supervised_contrastive
from probe_tui.harden.schedule import TrainingStep
from probe_tui.harden.settings import TrainingSettings
from probe_tui.harden.trainees import ClassTrainee, Trainee
from probe_tui.util.errors import ProbeError, first_line

WARM_UP = 0.1
"""The share of steps over which the learning rate rises. Then it falls towards zero."""
LONGEST_GRADIENT = 1.0
SECONDS_BETWEEN_CHECKPOINTS = 120


class Training:
    def __init__(
        self,
        trainee: Trainee,
        steps: Sequence[TrainingStep],
        settings: TrainingSettings,
        checkpoint: Path,
        fingerprint: str,
    ) -> None:
        self.trainee, self._steps, self._settings = trainee, steps, settings
        self._checkpoint, self._fingerprint = checkpoint, fingerprint
        self._optimiser = torch.optim.AdamW(trainee.weights.values(), fused=True)
        self.losses: Losses = []
        if checkpoint.exists():
            self._restore()

    def run(self, on_step: Callable[[float], None]) -> None:
        saved_at = time.monotonic()
        with _interrupts_deferred() as interrupted:
            while len(self.losses) < len(self._steps):
                self.losses.append(self._take_step(len(self.losses)))
                on_step(sum(self.losses[-1].values()))
                if interrupted.is_set() or time.monotonic() - saved_at >= SECONDS_BETWEEN_CHECKPOINTS:
                    self._save()
                    saved_at = time.monotonic()
                if interrupted.is_set():
                    raise KeyboardInterrupt

    def _take_step(self, number: int) -> dict[str, float]:
        torch.manual_seed(self._settings.seed * len(self._steps) + number)  # for dropout
        try:
            parts = self._losses_of(self._steps[number])
            torch.stack(list(parts.values())).sum().backward()
        except torch.OutOfMemoryError as error:
            raise ProbeError(
                f"There is not enough memory on {self.trainee.device} to train.",
                "Lower --batch-size, or choose another --device.",
            ) from error
        length = torch.nn.utils.clip_grad_norm_(self.trainee.weights.values(), LONGEST_GRADIENT)
        losses = {name: round(part.item(), 6) for name, part in parts.items()}
        if not math.isfinite(length.item() + sum(losses.values())):
            self._checkpoint.unlink(missing_ok=True)  # it leads only here
            raise ProbeError(f"Training diverged at step {number + 1:,}.", "Lower --learning-rate.")
        self._optimiser.param_groups[0]["lr"] = self._learning_rate(number)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return losses

    def _losses_of(self, step: TrainingStep) -> dict[str, torch.Tensor]:
        settings, trainee = self._settings, self.trainee
        parts, known = trainee.learn_from(step.known)
        if known is None or not isinstance(trainee, ClassTrainee):
            return parts
        if settings.contrastive:
            classes = trainee.classes_of(step.known)
            parts["contrastive"] = settings.contrastive * supervised_contrastive(known.vectors, classes)
        if step.novel:
            novel = trainee.read(step.novel)
            parts["conal"] = settings.conal * contrastive_confidence(known.logits, novel.logits)
        return parts

    def _learning_rate(self, number: int) -> float:
        total = len(self._steps)
        rising = math.ceil(WARM_UP * total)
        return self._settings.learning_rate * min(
            (number + 1) / rising, (total - number) / (total - rising + 1)
        )

    def _save(self) -> None:
        state = {
            "fingerprint": self._fingerprint,
            "weights": self.trainee.weights,
            "optimiser": self._optimiser.state_dict(),
            "losses": self.losses,
        }
        draft = self._checkpoint.with_name(f".{self._checkpoint.name}.tmp")
        try:
            torch.save(state, draft)
            draft.replace(self._checkpoint)
        except (OSError, RuntimeError) as error:  # torch gives the second for a full disk
            raise ProbeError(
                f"Cannot write {self._checkpoint}: {first_line(error)}.", "Make room, and run it again."
            ) from error
        finally:
            draft.unlink(missing_ok=True)

    def _restore(self) -> None:
        start_afresh = "Delete it to start afresh, or give --to another name."
        try:
            state = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
            fingerprint = state["fingerprint"]
        except Exception as error:  # what it raises depends on the damage
            raise ProbeError(f"{self._checkpoint} is not a checkpoint of harden's.", start_afresh) from error
        if fingerprint != self._fingerprint:
            raise ProbeError(
                f"{self._checkpoint} is from a run with another model, other findings or other flags.",
                f"Give the same as then to go on. {start_afresh}",
            )
        self.trainee.network.load_state_dict(state["weights"], strict=False)  # it lacks the frozen ones
        self._optimiser.load_state_dict(state["optimiser"])
        self.losses = state["losses"]


@contextmanager
def _interrupts_deferred() -> Iterator[threading.Event]:
    """Half a step cannot be saved, so the first Ctrl+C only sets the event. A second one acts at once."""
    interrupted, usual = threading.Event(), signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield interrupted
        return

    def note(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)
