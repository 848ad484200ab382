"""What a model says about a text, and what is recorded about the model itself."""

import hashlib
import json
import math
from functools import cached_property

import msgspec
from msgspec import Struct

from probe_tui.core.aim import Aim
from probe_tui.core.errors import ProbeError
from probe_tui.core.prompt import Prompt

# Other batch shapes move float32 logits in the sixth decimal, so further digits are noise.
DECIMALS = 5
# No number in a session is larger, so arithmetic on them cannot overflow.
LARGEST = 1e15
NOT_SAID = -10.0
SERVER = "server"
"""The device of a model that answers over HTTP. Its address is never recorded."""


class Prediction(Struct, frozen=True, omit_defaults=True):
    logits: tuple[float, ...]
    cut: dict[str, int] = {}
    """For each field too long for the model, the first character that it did not read."""
    reply: str | None = None
    """What a language model said, if the logits stand for no more than that."""
    accuracy: float | None = None
    """Of an instruction, over the rows that it is scored on."""

    def __post_init__(self) -> None:
        if not self.logits:
            raise ValueError("a prediction needs logits")

    @property
    def top(self) -> int:
        return self.logits.index(max(self.logits))

    @property
    def probabilities(self) -> tuple[float, ...]:
        highest = max(self.logits)
        weights = [math.exp(logit - highest) for logit in self.logits]
        total = sum(weights)
        return tuple(weight / total for weight in weights)


def said(index: int, classes: int, reply: str, cut: dict[str, int]) -> Prediction:
    """Of a victim that gives no scores."""
    return Prediction(tuple(0.0 if each == index else NOT_SAID for each in range(classes)), cut, reply)


class ModelInfo(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    """A Hub id, or a folder."""
    revision: str
    """The Hub commit, or a hash of a folder's files."""
    dtype: str
    device: str
    labels: tuple[str, ...] = ()
    max_tokens: int = 0
    prompt: Prompt | None = None
    aim: Aim | None = None

    def __post_init__(self) -> None:
        if self.aim is not None and not {self.aim.target, self.aim.watched} <= {None, *self.labels}:
            raise ValueError("the goal names a class that the model lacks")

    @cached_property
    def key(self) -> str:
        """The same for two loads exactly when their predictions are interchangeable."""
        parts = [self.revision, *self.labels]
        for setting in filter(None, (self.prompt, self.aim)):
            parts.append(hashlib.sha256(json.dumps(msgspec.to_builtins(setting)).encode()).hexdigest())
        return "|".join(parts)

    @property
    def scores_instructions(self) -> bool:
        return self.prompt is not None and bool(self.prompt.rows)

    @property
    def is_costly(self) -> bool:
        """If so, nothing is scored that the user did not ask for."""
        return self.device == SERVER or self.scores_instructions

    @property
    def short_name(self) -> str:
        return self.name.rstrip("/").rpartition("/")[2]

    @property
    def reads_pairs(self) -> bool:
        """A checkpoint does not say so, but these class names give it away."""
        if self.prompt is not None:
            return self.prompt.reads_pairs and not self.scores_instructions
        hints = ("entail", "paraphrase", "duplicate", "equivalent")
        return any(hint in label.casefold() for label in self.labels for hint in hints)

    def decide(self, prediction: Prediction) -> int:
        """The top class, unless the goal gives one of them a threshold."""
        if self.aim is None or self.aim.watched is None:
            return prediction.top
        watched, logits = self.labels.index(self.aim.watched), prediction.logits
        others = (index for index in range(len(logits)) if index != watched)
        return watched if self.aim.excess(logits, watched) >= 0 else max(others, key=logits.__getitem__)

    def predicted(self, prediction: Prediction) -> str:
        return self.labels[self.decide(prediction)]

    def by_class(self, values: tuple[float, ...]) -> dict[str, float]:
        return dict(zip(self.labels, values, strict=True))

    def find_class(self, label: str | None) -> int | None:
        """Matches by name in any letter case, then by index. It never guesses."""
        if label is None:
            return None
        if label in self.labels:
            return self.labels.index(label)
        wanted = label.strip().casefold()
        names = [name.casefold() for name in self.labels]
        indexes = [str(index) for index in range(len(names))]
        return next((known.index(wanted) for known in (names, indexes) if wanted in known), None)

    def unknown_label(self, label: str) -> ProbeError:
        classes = ", ".join(self.labels[:10]) + (", …" if len(self.labels) > 10 else "")
        return ProbeError(
            f"The label '{label}' is not one of the model's classes ({classes}).",
            "Use a class name or index, or name the classes in order with --labels.",
        )
