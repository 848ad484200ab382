"""Gives a new text a class without asking the victim, whose mistakes the label is there to show."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from probe_tui.core.example import Example
from probe_tui.core.roles import class_roles
from probe_tui.generators.base import label_in_words
from probe_tui.generators.growing import harm
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.generators.growing.rounds import Labelled
from probe_tui.models.vector_search import unit

ROWS_OF_A_CLASS, MOST_ROWS = 8, 400
NEAREST_CLASSES = 3
"""Among many classes, the user's label stands if it is among so many."""
CLEAR_LEAD = 0.05
"""Of the nearest class over the next, in cosine similarity."""
SURE = 0.9
"""Of the entailment model, that a text insults or threatens."""
FEELING_LEAD = 0.45
"""Of one feeling over the other, from 0 to 1, by how far each claim follows and is contradicted."""
_FEELINGS = {"positive": "It is good.", "negative": "It is bad."}
_HARMS = ("The writer insults a person.", "The writer threatens to hurt someone.")
_UNSURE = "has no sure label"


class Labeller:
    """Feelings and harm are read by the entailment model, and other classes by the sentence encoder."""

    def __init__(self, inputs: GrowInput) -> None:
        self._models, self._task = inputs.models, inputs.model.task
        self._is_of_feelings = self._task.subject(inputs.example) == "sentiment"
        self._latest: tuple[str, list[tuple[str, float]]] = "", []

    def label(self, text: str) -> Labelled:
        if harm.filters_harm(self._task):
            label = harm.harmless_label(self._task)
            return Labelled(label, self.objection(text, label))
        (first, lead), (_, second), *_ = [*self._ranked(text), ("", 0.0)]
        is_sure = lead - second >= (FEELING_LEAD if self._is_of_feelings else CLEAR_LEAD)
        return Labelled(first, None if is_sure else _UNSURE)

    def objection(self, text: str, label: str) -> str | None:
        """Why a text does not have the label that it was written for."""
        if harm.filters_harm(self._task):
            return (
                harm.new_abuse(text, "") and "may not be harmless: it has an abusive word"
            ) or self.harm_in(text)
        ranked = self._ranked(text)
        if self._is_of_feelings:  # a small writer often leaves a feeling out, so it has to show
            doubt, is_denied = self.label(text).objection, ranked[0][0] != label
            if doubt:
                return doubt if label in dict(ranked) else None  # neutral is to show neither
        else:  # a name such as LABEL_0 is near to nothing, so a few classes are left to the user's word
            is_denied = label in dict(ranked[NEAREST_CLASSES:]) and len(ranked) > 2 * NEAREST_CLASSES
        return f"wrong class: it reads like “{ranked[0][0]}”" if is_denied else None

    def is_sure_of(self, text: str, label: str) -> bool:
        return self.label(text) == Labelled(label)

    def harm_in(self, text: str) -> str | None:
        is_harmful = max(self._models.nli.follows([(text, claim) for claim in _HARMS])) >= SURE
        return "may not be harmless: it reads as an insult or a threat" if is_harmful else None

    def _ranked(self, text: str) -> list[tuple[str, float]]:
        if self._latest[0] != text:
            self._latest = text, self._rank(text)
        return self._latest[1]

    def _rank(self, text: str) -> list[tuple[str, float]]:
        if self._is_of_feelings:
            roles = {
                name: _FEELINGS[role]
                for role, name in class_roles(self._task.labels).items()
                if role in _FEELINGS
            }
            relations = self._models.nli.relations([(text, claim) for claim in roles.values()])
            leads = ((each.follows - each.contradicts) / 2 for each in relations)
            scores = dict(zip(roles, leads, strict=True))
        else:
            [own] = unit(self._models.encoder.word_vectors([text]))
            scores = dict(zip(self._task.labels, map(float, self._centres @ own), strict=True))
        return sorted(scores.items(), key=lambda pair: -pair[1])

    @cached_property
    def _centres(self) -> NDArray[np.float32]:
        """For each class, the mean of its name and of a few of the user's rows."""
        task = self._task
        texts = {name: [label_in_words(name)] for name in task.labels}
        most = 1 + max(1, min(ROWS_OF_A_CLASS, MOST_ROWS // len(texts)))
        for row in self._models.knowledge.rows:
            own = texts.get(task.shown_gold(Example("", {"text": ""}, row.label)) or "")
            if own is not None and len(own) < most:
                own.append(row.texts[-1])
        vectors = unit(self._models.encoder.word_vectors([text for own in texts.values() for text in own]))
        parts = np.split(vectors, np.cumsum([len(own) for own in texts.values()])[:-1])
        return unit(np.stack([part.mean(0) for part in parts]))
