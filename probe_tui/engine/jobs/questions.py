"""What a `Generation` does differently for questions on a passage."""

from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.passages import answers_questions, passage_of
from probe_tui.generators.base import GeneratorInput
from probe_tui.generators.questions.inputs import QuestionInput
from probe_tui.resources.resources import Resources
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import Job

LONGEST_PASSAGE = 5000
"""In characters. Two models read all of it for every question."""


def check_questions(model: ModelInfo) -> None:
    if not answers_questions(model.task):
        raise ProbeError(
            f"questions needs a question-answering model, and this one {model.task.description}.",
            "Give --model one such as distilbert/distilbert-base-cased-distilled-squad, or use topic.",
        )


def check_passage(inputs: GeneratorInput, resources: Resources) -> None:
    if resources.is_foreign:
        raise ProbeError("questions writes and checks only English.", "Use paraphrase.")
    if (size := len(passage_of(inputs.example))) > LONGEST_PASSAGE:
        raise ProbeError(
            f"The passage has {size:,} characters; questions reads at most {LONGEST_PASSAGE:,}.",
            "Give each paragraph as a passage of its own.",
        )


def question_inputs(
    inputs: GeneratorInput, request: GenerateRequest, resources: Resources
) -> Job[QuestionInput]:
    reader = yield from resources.open_reader(str(request.options["reader"]))
    return QuestionInput(**vars(inputs), reader=reader)
