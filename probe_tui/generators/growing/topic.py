"""`topic`: texts to test, from the user's description of them. The description is the example's text."""

from collections.abc import Sequence

from probe_tui.generators.base import Output
from probe_tui.generators.growing import harm
from probe_tui.generators.growing.choices import Choices
from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.generators.growing.labels import Labeller
from probe_tui.generators.growing.rounds import Commission, Labelled, write_in_rounds
from probe_tui.util.errors import ProbeError

ON_TOPIC = 0.25
"""The least cosine similarity of a text to its topic."""


def topic(inputs: GrowInput, count: int, rounds: int, failures: int, expect: str) -> Output:
    if expect and harm.is_harmful_label(inputs.model.task, inputs.label):
        raise ProbeError(
            f"The writer does not compose texts that are {inputs.label}.",
            "Grow one of your own texts that the model missed.",
        )
    planner = _OnTopic(inputs, inputs.label if expect else None)
    yield from write_in_rounds(
        inputs, planner, [inputs.example.text, *planner.examples], count, rounds, failures
    )


class _OnTopic:
    ways: Sequence[str] = ("topic",)

    def __init__(self, inputs: GrowInput, label: str | None) -> None:
        self._inputs, self._label, self._labeller = inputs, label, Labeller(inputs)
        self._choices = Choices(inputs.random)
        self.examples = inputs.accepted
        """Texts that fooled the victim, or that a person accepted."""

    def commission(self, way: str) -> Commission:
        random, topic = self._inputs.random, self._inputs.example.text
        start = self._choices.start("any text")
        if self.examples and random.random() < 0.5:
            return Commission(way, random.choice(self.examples), topic, "", topic, start, "another")
        return Commission(way, topic, topic, subject=topic, start=start)

    def learn(self, commission: Commission, text: str) -> None:
        self.examples.append(text)

    def label(self, commission: Commission, text: str) -> Labelled:
        if self._inputs.models.encoder.cosines([(commission.source, text)])[0] < ON_TOPIC:
            return Labelled(None, "is off the topic")
        if self._label is None:
            return self._labeller.label(text)
        return Labelled(self._label, self._labeller.objection(text, self._label))
