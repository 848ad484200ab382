"""Guesses from a model's class names what it is for (its subject) and what each class means (its role)."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from probe_tui.core.example import Example

Role = Literal[
    "positive", "negative", "neutral", "entailment", "contradiction", "not_entailment", "same", "different"
]
Subject = Literal[
    "sentiment", "topics", "intents", "toxicity", "style", "other", "aspects", "nli", "matching", "answers",
    "choices", "winograd", "entities", "tagging", "boundaries", "parsing", "relations", "triples",
    "coreference",
]  # fmt: skip
"""`style` judges how a text is written. `other` is any other model of one text, and `matching` of two."""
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


_TOXICITY = re.compile(r"toxic|hate|offens|abus|insult|harass|obscen|profan|racis|sexis")
_STYLE = re.compile(
    r"(un|in|not|non)?(acceptable|grammatical|formal|fluent)|gibberish|mildgibberish|wordsalad"
)
_TOPICS = re.compile(
    r"world|sports?|business|scitech|science|tech(nology)?|politics|entertainment|health|finance|economy"
    r"|education|culture|travel|religion"
)
_FEWEST_INTENTS = 5


def _folded(label: str) -> str:
    return re.sub(r"[\W_]", "", label).casefold()


def class_roles(labels: Sequence[str]) -> dict[Role, str]:
    """The model's name for each role that it has a class for. It never guesses from their order."""
    folded = {_folded(label): label for label in labels}
    return {
        role: folded[name] for role, known in _NAMES.items() for name in folded if re.fullmatch(known, name)
    }


def subject_by_names(labels: Sequence[str], example: Example) -> Subject:
    roles = class_roles(labels)
    if "aspect" in example.fields:
        return "aspects"
    if len(example.fields) > 1:
        # To a question, as in QNLI, "entailment" means that the second text answers it.
        asks = next(iter(example.fields.values())).rstrip().endswith("?")
        return "nli" if "entailment" in roles and not asks else "matching"
    return "sentiment" if {"positive", "negative"} <= roles.keys() else _subject_of_one_text(labels)


def _subject_of_one_text(labels: Sequence[str]) -> Subject:
    """Where the names leave a doubt it is `other`, which takes only changes that keep the meaning."""
    names = list(map(_folded, labels))
    if any(map(_TOXICITY.search, names)):
        return "toxicity"
    if any(map(_STYLE.fullmatch, names)):
        return "style"
    if 2 * sum(bool(_TOPICS.fullmatch(name)) for name in names) > len(names):
        return "topics"
    # Intents are named by phrases, such as card_arrival and PlayMusic.
    phrases = sum(bool(re.search(r"[^\W\d_]_[^\W\d_]|[a-z][A-Z]", label)) for label in labels)
    return "intents" if len(labels) >= _FEWEST_INTENTS and 2 * phrases > len(labels) else "other"
