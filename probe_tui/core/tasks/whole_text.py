"""What the tasks share whose models give a few logits for the text as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks.base import Goal, Task, with_label
from probe_tui.core.tasks.values import ExplainedText
from probe_tui.core.variant import Variant


@dataclass(frozen=True)
class OneLogit(Goal):
    index: int
    is_mirrored: bool
    """Of a head with one logit, the first class's is always 0, and so the other's stands in."""

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        if self.is_mirrored:
            return [1.0, -1.0]
        return [float(i == self.index) for i in range(len(prediction.logits))]


class WholeTextTask(Task):
    hub_name = "text-classification"
    scores_whole_text = scores_labels = True
    fewest_labels = 1

    def _accepts(self, prediction: Prediction) -> bool:
        return len(prediction.logits) == len(self.labels)

    def check_expected(self, example: Example, expected: Sequence[str]) -> None:
        for label in expected:
            self.gold(with_label(example, label))

    def _index_of(self, name: str, names: Sequence[str]) -> int:
        return self.class_of(name)

    def explained(self, sides: Sequence[ExplainedText], side: ExplainedText, wanted: str) -> tuple[str, Goal]:
        """The logit that is `wanted`, or else the watched class's, or else that of the original's answer."""
        scores = self.scores(sides[0].prediction)
        names = [score.name for score in scores]
        if wanted := wanted or self.watched or "":
            index = self._index_of(wanted, names)
        else:
            index = max(range(len(scores)), key=lambda i: (scores[i].is_chosen, scores[i].logit))
        is_fixed = all(each.prediction.logits[0] == 0 and each.prediction.reply is None for each in sides)
        return names[index], OneLogit(index, index == 0 and len(names) == 2 and is_fixed)
