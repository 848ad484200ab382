"""What a victim is for, and what its classes mean, as far as their names say."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from probe_tui.core.example import LETTERS, Example
from probe_tui.core.model_info import ModelInfo

Role = Literal[
    "positive", "negative", "neutral", "entailment", "contradiction", "not_entailment", "same", "different"
]
Subject = Literal[
    "sentiment", "topics", "aspects", "nli", "matching", "answers", "choices", "winograd",
    "entities", "tagging", "boundaries",
]  # fmt: skip
"""`topics` is any other model of one text, and `matching` any other of two."""
SUBJECTS: tuple[Subject, ...] = get_args(Subject)

_NAMES: dict[Role, str] = {
    "positive": "pos|positive",
    "negative": "neg|negative",
    "neutral": "neu|neutral",
    "entailment": "entail(s|ed|ment)?",
    "contradiction": "contradict(s|ion|ory)?",
    "not_entailment": "no[tn]?entail(s|ed|ment)?",
    "same": "(is)?(paraphrase|duplicate|equivalent)|same",
    "different": "no[tn]?(paraphrase|duplicate|equivalent)|different",
}


def class_roles(labels: Sequence[str]) -> dict[Role, str]:
    """The model's name for each role that it has a class for. It never guesses from their order."""
    folded = {re.sub(r"[\W_]", "", label).casefold(): label for label in labels}
    return {
        role: folded[name] for role, known in _NAMES.items() for name in folded if re.fullmatch(known, name)
    }


def subject_of(model: ModelInfo, example: Example) -> Subject:
    roles = class_roles(model.labels)
    if model.kind == "answers":
        return "answers"
    if model.kind == "choices":
        has_blank = any(re.search(r"(?<!\w)_+(?!\w)", text) for text in example.fields.values())
        return "winograd" if has_blank and LETTERS[2] not in example.fields else "choices"
    if model.kind == "tags":
        if set(model.labels) <= set("BMESI"):
            return "boundaries"
        return "entities" if "O" in model.labels else "tagging"
    if "aspect" in example.fields:
        return "aspects"
    if len(example.fields) > 1:
        return "nli" if "entailment" in roles else "matching"
    return "sentiment" if {"positive", "negative"} <= roles.keys() else "topics"
