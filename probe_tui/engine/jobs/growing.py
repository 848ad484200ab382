"""What a `Generation` does differently for wholly new texts, whose label is not an original's."""

import dataclasses

from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.prompt import PATTERN_CLASSES
from probe_tui.core.tasks.base import with_label
from probe_tui.core.variant import Variant
from probe_tui.generators.base import GeneratorInput
from probe_tui.generators.growing.harm import filters_harm
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.resources.resources import Resources
from probe_tui.util.errors import ProbeError

LONGEST_SOURCE = 600
"""In characters. The writer's replies are a sentence long."""


def check_growing(model: ModelInfo, request: GenerateRequest) -> None:
    task = model.task
    if not task.has_classes or model.labels == PATTERN_CLASSES or model.scores_instructions:
        raise ProbeError(
            f"{request.generator} writes texts of a class, and this model has no classes.", "Use paraphrase."
        )
    if expected := str(request.options.get("expect", "")):
        task.gold(Example("", {"text": ""}, expected))  # refuses one that the model lacks
    elif request.generator == "topic" and not (task.picks_one or filters_harm(task)):
        raise ProbeError("This model gives several classes at once.", "Name the right ones with --expect.")


def grow_inputs(inputs: GeneratorInput, request: GenerateRequest, resources: Resources) -> GrowInput:
    task, example, label = resources.victim.info.task, inputs.example, inputs.label
    if len(example.fields) > 1:
        raise ProbeError(f"{request.generator} writes single texts, and this is a pair.", "Use paraphrase.")
    if resources.is_foreign:
        raise ProbeError(f"{request.generator} writes and checks only English.", "Use paraphrase.")
    if (size := max(map(len, [example.text, *(each.text for each in request.like)]))) > LONGEST_SOURCE:
        raise ProbeError(
            f"The text has {size:,} characters; {request.generator} starts from at most {LONGEST_SOURCE}.",
            "Give only the sentence that matters.",
        )
    if expected := str(request.options.get("expect", "")):
        label = task.counted_gold(with_label(example, expected)) or expected
    elif request.generator == "grow" and (task.label_problem(example) or task.gold(example) is None):
        raise ProbeError(
            "The text has no label, so nothing says what the new texts should be.", "Give it with --expect."
        )
    given = {field.name: getattr(inputs, field.name) for field in dataclasses.fields(inputs)}
    return dataclasses.replace(GrowInput(**given, like=request.like), label=label, span=None)


def margin_under(model: ModelInfo, text: Example, prediction: Prediction) -> float:
    """Below zero if the model is wrong about a text, by its own label."""
    return model.task.goal(text, prediction).margin(Variant(text), prediction)
