"""A tag for each word. A prediction's logits are those of all its words, one word after another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from probe_tui.core.errors import ProbeError
from probe_tui.core.example import Example, Span, Tag
from probe_tui.core.plurals import counted
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks.base import Goal, Score, Task, lead_over_rival
from probe_tui.core.tasks.classes import Classes
from probe_tui.core.variant import Variant

OUTSIDE = "O"
NO_ENTITIES = "no entities"


@dataclass(frozen=True)
class AnyWrongTag(Goal):
    """The least lead of any word's gold tag. A word that an edit adds has none."""

    task: "Tags"
    gold: tuple[Tag, ...]

    @property
    def protected(self) -> Sequence[Span]:
        return [tag for tag in self.gold if tag.name != OUTSIDE] if OUTSIDE in self.task.labels else ()

    def _leads(self, variant: Variant, prediction: Prediction) -> Iterator[tuple[float, int, str]]:
        words = {word.start: place for place, word in enumerate(prediction.excerpts)}
        for tag in variant.move_tags(self.gold):
            if (place := words.get(tag.start)) is not None:
                logits = list(self.task.of_word(prediction, place).logits)
                yield logits.pop(self.task.labels.index(tag.name)) - max(logits), place, tag.name

    def weakest(self, variant: Variant, prediction: Prediction) -> tuple[int, str] | None:
        """The word that is nearest to a wrong tag, or furthest into one, and its gold tag."""
        least = min(self._leads(variant, prediction), default=None)
        return least and least[1:]

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        weights, width = [0.0] * len(prediction.logits), len(self.task.labels)
        if weakest := self.weakest(variant, prediction):
            place, own = weakest[0], self.task.labels.index(weakest[1])
            lead = lead_over_rival(self.task.of_word(prediction, place).logits, own)
            weights[place * width : (place + 1) * width] = lead
        return weights


class Tags(Task):
    description = "tags words"
    fewest_labels = 2

    def accepts(self, prediction: Prediction) -> bool:
        return len(prediction.logits) == len(prediction.excerpts) * len(self.labels)

    def of_word(self, prediction: Prediction, place: int) -> Prediction:
        width = len(self.labels)
        return Prediction(prediction.logits[place * width : (place + 1) * width])

    def tags(self, prediction: Prediction) -> list[str]:
        return [self.labels[self.of_word(prediction, place).top] for place in range(len(prediction.excerpts))]

    def scores(self, prediction: Prediction) -> list[Score]:
        """Each word's best tag."""
        words = ((word, self.of_word(prediction, place)) for place, word in enumerate(prediction.excerpts))
        return [
            Score(f"{n} {word.text}/{self.labels[own.top]}", max(own.logits), max(own.probabilities), True)
            for n, (word, own) in enumerate(words, 1)
        ]

    def answer(self, prediction: Prediction) -> str:
        return _words(zip((word.text for word in prediction.excerpts), self.tags(prediction), strict=True))

    def expected(self, example: Example) -> tuple[Tag, ...]:
        """A label is one tag for each word between spaces."""
        tags = example.tags
        if not tags and example.label is not None:
            names, words = example.label.split(), list(re.finditer(r"\S+", example.text))
            if len(names) != len(words):
                raise ProbeError(
                    f"The label has {counted(len(names), 'tag')} for {counted(len(words), 'word')}.",
                    "Give one tag for each word between spaces, or no label.",
                )
            pairs = zip(words, names, strict=True)
            tags = tuple(Tag(example.edited_field, *word.span(), name) for word, name in pairs)
        return tuple(replace(tag, name=self.labels[self.class_of(tag.name)]) for tag in tags)

    def gold(self, example: Example) -> str | None:
        tags = self.expected(example)
        return _words((example.text[tag.start : tag.end], tag.name) for tag in tags) if tags else None

    def with_gold(self, example: Example, prediction: Prediction) -> Example:
        pairs = zip(prediction.excerpts, self.tags(prediction), strict=True)
        return replace(example, tags=tuple(Tag(example.edited_field, w.start, w.end, n) for w, n in pairs))

    def goal(self, example: Example, original: Prediction) -> AnyWrongTag:
        return AnyWrongTag(self, self.expected(example) or self.with_gold(example, original).tags)

    def word_shown(
        self, variant: Variant, before: Prediction | None, after: Prediction, word: int | None
    ) -> int:
        """The selected one, or else the one that is nearest to a wrong tag."""
        if word is not None:
            return next(
                (n for n, each in enumerate(after.excerpts) if word < each.end), len(after.excerpts) - 1
            )
        return (self._weakest(variant, before or after, after) or (0, ""))[0]

    def compared(
        self, variant: Variant, before: Prediction | None, after: Prediction, word: int | None
    ) -> tuple[list[Score], list[Score]]:
        """Each class, for one word."""
        place, classes = self.word_shown(variant, before, after, word), Classes(self.labels, self.aim)
        now = classes.scores(self.of_word(after, place))
        for old, each in enumerate(before.excerpts if before else ()):
            moved = variant.move_tags([Tag(variant.example.edited_field, each.start, each.end, "")])
            if before and moved and moved[0].start == after.excerpts[place].start:
                return now, classes.scores(self.of_word(before, old))
        return now, []

    def _weakest(self, variant: Variant, before: Prediction, after: Prediction) -> tuple[int, str] | None:
        goal = self.lenient_goal(variant.example, before)
        return goal.weakest(variant, after) if isinstance(goal, AnyWrongTag) else None

    def contrast(self, variant: Variant, before: Prediction, after: Prediction) -> tuple[str, str]:
        if (weakest := self._weakest(variant, before, after)) is None:
            return super().contrast(variant, before, after)
        place, gold = weakest
        word = after.excerpts[place].text
        return f"{word}/{gold}", f"{word}/{self.labels[self.of_word(after, place).top]}"


def _words(tagged: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"{word}/{tag}" for word, tag in tagged if tag != OUTSIDE) or NO_ENTITIES
