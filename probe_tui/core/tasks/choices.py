"""Multiple choice: the model picks one of an example's own choices."""

import re
from collections.abc import Sequence

from probe_tui.core.example import LETTERS, Example, Span, choice_example
from probe_tui.core.prediction import Prediction
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.answers import answer_highlights
from probe_tui.core.tasks.base import Goal
from probe_tui.core.tasks.classes import AnyOtherClass
from probe_tui.core.tasks.values import Highlight, Score
from probe_tui.core.tasks.whole_text import WholeTextTask
from probe_tui.core.variant import Variant
from probe_tui.util.errors import ProbeError, suggest


def split_choices(fields: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """What is asked, and the choices by letter."""
    choices = {name: text for name, text in fields.items() if name in LETTERS}
    if len(choices) < 2 or len(choices) == len(fields):
        raise ProbeError(
            "This model picks among choices, and the text has none.",
            "Give each with --choice, put | between them on the second line, or use --choice-columns.",
        )
    return {name: text for name, text in fields.items() if name not in choices}, choices


class Choices(WholeTextTask):
    description = "picks among choices"
    hub_name = "multiple-choice"
    fewest_labels = 0
    scores_title = "Choices"
    scores_labels = False
    picks_one = has_probabilities = True
    prompts = ("Type the question, the text to attack…", "Type the choices, with | between them…")

    def _accepts(self, prediction: Prediction) -> bool:
        return 2 <= len(prediction.logits) <= len(LETTERS)

    def fit(self, example: Example) -> Example:
        if list(example.fields) != ["premise", "hypothesis"] or "|" not in example.fields["hypothesis"]:
            return example
        question, listed = example.fields.values()
        choices = [choice.strip() for choice in listed.split("|") if choice.strip()]
        return (
            choice_example(example.id, question, choices, example.label)
            if 2 <= len(choices) <= len(LETTERS)
            else example
        )

    def can_read(self, example: Example) -> bool:
        return LETTERS[1] in example.fields

    def _scores(self, prediction: Prediction) -> list[Score]:
        top, rows = prediction.top, zip(prediction.logits, prediction.probabilities, strict=True)
        return [Score(LETTERS[i], logit, chance, i == top) for i, (logit, chance) in enumerate(rows)]

    def _answer(self, prediction: Prediction) -> str:
        return LETTERS[prediction.top]

    def gold(self, example: Example) -> str | None:
        """A label names a choice by its letter, its text or its index from 0, if those do not disagree."""
        if example.label is None:
            return None
        wanted, (_, choices) = example.label.strip().casefold(), split_choices(example.fields)
        if wanted.upper() in choices:
            return wanted.upper()
        numbered = enumerate(choices.items())
        meant = [letter for i, (letter, text) in numbered if wanted in (str(i), text.strip().casefold())]
        if len(meant) != 1:
            problem = f"may mean choice {' or '.join(meant)}" if meant else "is not one of the choices"
            raise ProbeError(f"The label '{example.label[:60]}' {problem}.", "Give the choice's letter.")
        return meant[0]

    def possible_labels(self, example: Example) -> Sequence[str]:
        return [name for name in example.fields if name in LETTERS]

    def goal(self, example: Example, original: Prediction) -> Goal:
        gold = self.gold(example)
        return AnyOtherClass(original.top if gold is None else LETTERS.index(gold))

    def check_fields(self, example: Example) -> None:
        split_choices(example.fields)

    def subject(self, example: Example) -> Subject:
        has_blank = any(re.search(r"(?<!\w)_+(?!\w)", text) for text in example.fields.values())
        return "winograd" if has_blank and LETTERS[2] not in example.fields else "choices"

    def _index_of(self, name: str, names: Sequence[str]) -> int:
        if name.upper() not in names:
            raise ProbeError(f"There is no choice '{name}'.", suggest(name, names))
        return names.index(name.upper())

    def highlights(self, variant: Variant, original: Prediction, now: Prediction) -> list[Highlight]:
        example = self.resolved(variant.example, original)
        letters = self.answer(now), self.gold(example) or ""
        given, *right = (Span(letter, 0, len(variant.fields.get(letter, ""))) for letter in letters)
        return answer_highlights(given, right, self.goal(example, original).margin(variant, now) >= 0)
