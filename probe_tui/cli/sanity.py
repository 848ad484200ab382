"""Checks that a headless run measures the model, and not a mix-up."""

from collections.abc import Sequence

from probe_tui.cli.output import warn
from probe_tui.core.example import Example
from probe_tui.core.prediction import ModelInfo, Prediction
from probe_tui.core.prompt import NO_LABEL, PATTERN_CLASSES
from probe_tui.core.visible import counted

ENOUGH_ROWS = 10


def check_labels(model: ModelInfo, examples: Sequence[Example], must_be_usable: bool) -> None:
    if model.prompt is not None and model.prompt.pattern:
        return  # a reply should match, whatever the row's label
    labels = [example.label for example in examples if example.label is not None]
    unknown = [label for label in labels if model.find_class(label) is None]
    if unknown and must_be_usable and len(unknown) == len(examples):
        raise model.unknown_label(unknown[0])
    if unknown:
        warn(f"No usable label in {counted(len(unknown), 'row')}. {model.unknown_label(unknown[0])}")


class Watchdog:
    """Sees each row's clean prediction, and warns at the end if they look wrong as a whole."""

    def __init__(self, model: ModelInfo) -> None:
        self._model = model
        self._texts: set[str] = set()
        self._outputs: set[tuple[float, ...]] = set()
        self._labelled = self._right = 0
        is_hidden = model.labels == PATTERN_CLASSES or (model.aim is not None and model.aim.label_only)
        self._has_scores = not is_hidden and NO_LABEL not in model.labels

    def see(self, example: Example, logits: dict[str, float]) -> None:
        if len(self._outputs) < 2:
            self._texts.add(" ".join(example.fields.values()).casefold().strip())
            self._outputs.add(tuple(logits.values()))
        if (expected := self._model.find_class(example.label)) is not None:
            self._labelled += 1
            self._right += self._model.decide(Prediction(tuple(logits.values()))) == expected

    def report(self) -> None:
        # A model that is known only by its replies has no logits of its own to vary.
        if len(self._texts) > 1 and self._has_scores and len(self._outputs) == 1:
            warn("Every text got the same logits: the output does not depend on the input. Check the model.")
        elif self._labelled >= ENOUGH_ROWS and self._right / self._labelled < 1 / len(self._model.labels):
            warn(
                f"The model gets {self._right} of {self._labelled} labels right, which is below chance. "
                f"Check that the file numbers its classes in this order: {', '.join(self._model.labels)}."
            )
