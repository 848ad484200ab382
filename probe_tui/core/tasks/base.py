"""`Task`, the interface through which all other code reads, marks and draws a prediction, and `Goal`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar

from msgspec.structs import replace

from probe_tui.core.aim import Aim
from probe_tui.core.example import Example, Span
from probe_tui.core.numbering import listed
from probe_tui.core.prediction import DECIMALS, Prediction
from probe_tui.core.roles import Subject, subject_by_names
from probe_tui.core.tasks.values import (
    Arc,
    ExplainedText,
    Gap,
    Highlight,
    MacroRule,
    Measure,
    RowScore,
    Score,
    ScoredRow,
    TaskMetric,
)
from probe_tui.core.variant import Edit, Variant
from probe_tui.util.errors import ProbeError

UNANSWERED = "(no answer)"
NO_ANSWER = "no answer"
"""The answer to a question that its context does not answer."""
NO_CLASS = "none"
NEVER = 1000.0
"""The margin of a text that got no answer: further from a flip than any answer is."""
ACCURACY = Measure(
    "accuracy",
    "The share of rows that are wholly right. With lopsided classes, always giving the commonest "
    "one scores well.",
)


class UnfitTest(Exception):
    """Says why a suite's test cannot check anything on this model, and so does not pass."""


class Goal(ABC):
    """What a search aims for. It turns a prediction into a margin, which is below zero at a flip."""

    @property
    def protected(self) -> Sequence[Span]:
        """Where an edit would change the right answer, so that no search may make one."""
        return ()

    @abstractmethod
    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        """A weight for each logit, whose weighted sum is the margin near this prediction."""

    def margin(self, variant: Variant, prediction: Prediction) -> float:
        return NEVER if prediction.unanswered else self._margin(variant, prediction)

    def _margin(self, variant: Variant, prediction: Prediction) -> float:
        pairs = zip(self.weights(variant, prediction), prediction.logits, strict=True)
        return round(sum(weight * logit for weight, logit in pairs), DECIMALS)


@dataclass(frozen=True)
class Task(ABC):
    """What a model's outputs mean, and when they are right.

    A new task writes the five abstract methods. With those alone, an answer is right if it equals the gold in
    words, and commands that need classes or probabilities refuse the model. docs/extending.md has an example.
    A method whose name starts with `_` is called only with a prediction that is an answer.
    """

    labels: tuple[str, ...]
    aim: Aim
    ignores_labels: bool = False
    """True where a row's label plays no part, as when a reply must match a pattern."""

    description: ClassVar[str]
    """Completes the sentence "This model …"."""
    hub_name: ClassVar[str] = "other"
    """What the Hugging Face Hub calls it, for model and dataset cards."""
    aims: ClassVar[tuple[str, ...]] = ()
    """The fields of `Aim` that it takes."""
    fewest_labels: ClassVar[int] = 0
    prompts: ClassVar[tuple[str, str] | None] = None
    """What to type on each line, if it always reads two."""
    default_suite: ClassVar[str | None] = None
    scores_title: ClassVar[str] = "Logits"
    result_shape: ClassVar[str] = ""
    """With a `read_result`, a sentence on what a function or a server should give for each text."""
    trial_texts: ClassVar[tuple[str, ...]] = ()
    """What a function or a server is tried on at loading, if ordinary sentences will not do."""
    label_shape: ClassVar[str] = ""
    """A sentence on how to type a label, where `possible_labels` gives none."""

    # Other code asks these, and never which task it has.
    scores_whole_text: ClassVar[bool] = False
    """Its logits are about the text as a whole, and not about spans of it."""
    scores_labels: ClassVar[bool] = False
    """It has one logit for each of `labels`, so a label means the same in every row."""
    scores_each_word: ClassVar[bool] = False
    """Each word has scores of its own, and the screens show those of one word at a time."""
    has_classes: ClassVar[bool] = False
    """An answer is one of `labels`, or a set of them."""
    picks_one: ClassVar[bool] = False
    """An answer is one of a short list that is known beforehand."""
    has_probabilities: ClassVar[bool] = False
    """An answer has a probability."""
    has_links: ClassVar[bool] = False
    """An answer is a set of links. The screens then list them, and give the text more room for its arcs."""

    @property
    def picks_class(self) -> bool:
        """Whether an answer is exactly one of `labels`."""
        return self.has_classes and self.picks_one

    @abstractmethod
    def _accepts(self, prediction: Prediction) -> bool: ...

    @abstractmethod
    def _scores(self, prediction: Prediction) -> list[Score]: ...

    @abstractmethod
    def _answer(self, prediction: Prediction) -> str: ...

    @abstractmethod
    def gold(self, example: Example) -> str | None:
        """The expected answer in the model's words. It raises ProbeError if the model has none for it."""

    @abstractmethod
    def goal(self, example: Example, original: Prediction) -> Goal:
        """What an attack on the example aims for. Without gold, it is to change the original answer."""

    # Reading examples

    def fit(self, example: Example) -> Example:
        """Names the fields of a plain pair of texts as this task reads them."""
        return example

    def can_read(self, example: Example) -> bool:
        """False while a needed part is yet to be typed."""
        return True

    def unreadable(self, fields: Mapping[str, str]) -> str:
        """Why no answer to these texts could mean anything, if so. The model is then not asked."""
        return ""

    def check_fields(self, example: Example) -> None:  # noqa: B027 (most tasks take any fields)
        """Raises ProbeError if no prediction can be about these fields."""

    def subject(self, example: Example) -> Subject:
        """What the model is for, which decides the transformations that keep its right answer."""
        return subject_by_names(self.labels, example)

    def label_problem(self, example: Example) -> ProbeError | None:
        try:
            self.gold(example)
        except ProbeError as error:
            return error
        return None

    def shown_gold(self, example: Example) -> str | None:
        """The gold in the model's words, or as it was written if the model has none for it."""
        return example.label if self.label_problem(example) else self.gold(example)

    def possible_labels(self, example: Example) -> Sequence[str]:
        """The labels that a person can pick for the example. It is empty if one must be typed."""
        return self.labels if self.picks_class else ()

    def with_gold(self, example: Example, prediction: Prediction) -> Example:
        """The example with a prediction as its right answer."""
        return replace(example, label=self.counted_answer(prediction), numbering=None)

    def resolved(self, example: Example, original: Prediction) -> Example:
        """The example with the gold that attacks go by: its own if that is usable, or else the model's."""
        if self.label_problem(example) is None and self.gold(example) is not None:
            return example
        bare = without_gold(example)
        return bare if original.unanswered else self.with_gold(bare, original)

    def spelt_out(self, example: Example) -> Example:
        """The example with its gold in a form that survives edits: spans, tags or the model's own words."""
        return replace(example, label=self.gold(example), numbering=None)

    def edited(self, example: Example, edits: Sequence[Edit]) -> Example:
        """The changed text as an example of its own, with the gold that still holds for it."""
        return Variant(self.spelt_out(example), tuple(edits)).as_example()

    def lenient_goal(self, example: Example, original: Prediction) -> Goal:
        """Like `goal`, but it passes over a label that the model lacks, so the text can still be shown."""
        return self.goal(without_gold(example) if self.label_problem(example) else example, original)

    # Reading predictions

    def read_result(self, text: str, result: Any) -> Prediction:
        """Turns what a function or a server gave for a text into a prediction. Of a pair, it gets the last.

        Any error that it raises is reported with `result_shape`.
        """
        raise NotImplementedError(f"a model that {self.description} cannot be a Python function")

    @classmethod
    def labels_in(cls, trial: Sequence[Prediction]) -> tuple[str, ...]:
        """The labels of a function that `read_result` reads, as far as a trial of it shows them."""
        return ()

    def accepts(self, prediction: Prediction) -> bool:
        """Whether the prediction has the shape that this task's models give."""
        return bool(prediction.unanswered) or self._accepts(prediction)

    def scores(self, prediction: Prediction) -> list[Score]:
        return [] if prediction.unanswered else self._scores(prediction)

    def answer(self, prediction: Prediction) -> str:
        return UNANSWERED if prediction.unanswered else self._answer(prediction)

    def by_name(self, prediction: Prediction) -> dict[str, float]:
        named: dict[str, float] = {}
        for score in self.scores(prediction):
            named.setdefault(score.name, score.logit)
        return named

    def probabilities(self, prediction: Prediction) -> dict[str, float]:
        named: dict[str, float] = {}
        for score in self.scores(prediction):
            if score.probability is not None:
                named[score.name] = named.get(score.name, 0.0) + score.probability
        return named

    def confidence(self, prediction: Prediction) -> float | None:
        """The probability of the least sure part of the answer that counts."""
        chances = (score.probability for score in self.scores(prediction) if score.is_chosen)
        return min((chance for chance in chances if chance is not None), default=None)

    def deciding_score(self, prediction: Prediction) -> Score | None:
        """The score to show with its probability, if any: the watched class, or the answer's likeliest."""
        scores = self.scores(prediction) if self.has_probabilities and prediction.reply is None else []
        scores = [each for each in scores if self.watched in (None, each.name)]
        return max(scores, key=lambda each: (each.is_chosen, each.logit), default=None)

    # Marking

    def is_right(self, example: Example, prediction: Prediction) -> bool | None:
        """The one meaning of "right". It is None for an example without gold, and for no answer."""
        if prediction.unanswered or self.gold(example) is None:
            return None
        return self._is_right(example, prediction)

    def _is_right(self, example: Example, prediction: Prediction) -> bool:
        return self.counted_answer(prediction) == self.counted_gold(example)

    def same_answer(self, before: Prediction, after: Prediction) -> bool | None:
        """Whether two predictions agree on what counts. It is None if either is no answer."""
        return None if before.unanswered or after.unanswered else self._same_answer(before, after)

    def _same_answer(self, before: Prediction, after: Prediction) -> bool:
        return self.counted_answer(before) == self.counted_answer(after)

    def counted_answer(self, prediction: Prediction) -> str:
        """The answer, cut down to the part that is right or wrong."""
        return self.answer(prediction)

    def counted_gold(self, example: Example) -> str | None:
        """The gold, cut down as `counted_answer` is."""
        return self.gold(example)

    @property
    def rule(self) -> str:
        """The user's own rule for reading the model, such as "toxic ≥ 0.8". It is empty without one."""
        return "" if self.watched is None else f"{self.watched} ≥ {self.aim.threshold:g}"

    @property
    def right_means(self) -> str:
        """A sentence for reports on what `is_right` asks, where that is not plain equality."""
        return ""

    @property
    def measure(self) -> Measure:
        """The metric that `mark` adds up to."""
        return ACCURACY

    def mark(self, example: Example, prediction: Prediction) -> RowScore:
        """How right an answer is. The example has its gold spelt out."""
        return RowScore(float(bool(self.is_right(example, prediction))))

    @property
    def metrics(self) -> Sequence[TaskMetric]:
        """What `evaluate` reports besides `measure`, accuracy, and the metrics of classes."""
        return ()

    @property
    def macro_rule(self) -> MacroRule | None:
        return None

    def slice_columns(self, example: Example) -> Mapping[str, str]:
        """Further columns to slice by, worked out from a row and its gold. Every row has the same ones."""
        return {}

    @property
    def gaps(self) -> Sequence[Gap]:
        """The pairs of groups that a fair model serves equally well."""
        return ()

    def columns_of(self, rows: Iterable[Example]) -> dict[str, tuple[str, ...]]:
        """Each of `slice_columns` that is not empty throughout, with a value for each row."""
        cells = list(takewhile(bool, map(self.slice_columns, map(self.fit, rows))))
        columns = {name: tuple(row.get(name, "") for row in cells) for name in (cells[0] if cells else ())}
        return {name: values for name, values in columns.items() if any(values)}

    @property
    def finds_entities(self) -> bool:
        """Whether `labelled_parts` are entities, which `evaluate` then sorts into buckets of their own."""
        return False

    def labelled_parts(self, example: Example) -> Sequence[tuple[str, str]]:
        """The words or entities that have a gold label of their own, each with that label."""
        return ()

    def entities_found(self, example: Example, prediction: Prediction) -> Sequence[bool]:
        """For each entity of `labelled_parts`, whether the model has it."""
        return ()

    # Classes

    @property
    def watched(self) -> str | None:
        """The one class whose probability decides the answer, if there is one."""
        return self.aim.watched

    @property
    def counted_classes(self) -> Sequence[int]:
        """The indexes of the classes that decide whether an answer is right."""
        return range(len(self.labels))

    def is_label(self, label: str) -> bool:
        """Whether a changed text can be given this label: a class or, if the model gives several, a set."""
        if self.picks_one or not self.has_classes:
            return label in self.labels
        return bool(label.strip()) and self.label_problem(Example("", {"text": ""}, label)) is None

    def gives(self, label: str, prediction: Prediction) -> bool:
        """Whether the answer is right for a text with this label. It never is for a label that it lacks."""
        if self.picks_one or not self.has_classes:
            return self.answer(prediction) == label
        return self.is_label(label) and bool(self.is_right(Example("", {"text": ""}, label), prediction))

    def class_switches(self, example: Example, prediction: Prediction) -> dict[int, tuple[bool, bool]]:
        """Where an answer is a set of classes: for each that counts, whether it should be on, and is."""
        raise NotImplementedError(f"a model that {self.description} gives no set of classes")

    def is_target(self, prediction: Prediction) -> bool:
        return self.aim.target is not None and self.aim.target == self.answer(prediction)

    def find_class(self, label: str | None) -> int | None:
        """Finds a class by its name in any letter case, then by its index. It never guesses."""
        if label is None:
            return None
        if label in self.labels:
            return self.labels.index(label)
        wanted = label.strip().casefold()
        names = [name.casefold() for name in self.labels]
        indexes = [str(index) for index in range(len(names))]
        return next((known.index(wanted) for known in (names, indexes) if wanted in known), None)

    def class_of(self, label: str) -> int:
        if (index := self.find_class(label)) is None:
            raise self.unknown_label(label)
        return index

    def unknown_label(self, label: str) -> ProbeError:
        return ProbeError(
            f"The label '{label[:60]}' is not one of the model's classes ({listed(self.labels)}).",
            "Name the classes in order with --labels, or map labels to them with --label-map OLD=NEW.",
        )

    # Showing

    def contrast(self, variant: Variant, before: Prediction, after: Prediction) -> tuple[str, str]:
        """The answer before and after, cut down to the part that a flip is about."""
        return self.counted_answer(before), self.counted_answer(after)

    def mistake(self, example: Example, prediction: Prediction) -> tuple[str, str]:
        """The gold and the answer, cut down to the part in which they differ. The example has its gold."""
        return self.counted_gold(example) or "", self.counted_answer(prediction)

    def compared(
        self, variant: Variant, before: Prediction | None, after: Prediction, word: int | None
    ) -> tuple[list[Score], list[Score]]:
        """The scores to show, now and for the original. `word` is where the selected word starts now."""
        return self.scores(after), self.scores(before) if before else []

    def word_shown(
        self, variant: Variant, before: Prediction | None, after: Prediction, word: int | None
    ) -> int | None:
        """If `compared` gives the scores of one word, its place among the excerpts."""
        return None

    def highlights(self, variant: Variant, original: Prediction, now: Prediction) -> list[Highlight]:
        """What to draw on the text. `now` is an answer."""
        return []

    def arcs(self, variant: Variant, original: Prediction, now: Prediction) -> list[Arc]:
        """The links to draw between parts of the text. `now` is an answer."""
        return []

    def in_words(self, source: str, name: str, target: str) -> str:
        """A link between two parts of the text."""
        return f"{source} → {name} → {target}"

    def brief_gold(self, example: Example) -> str | None:
        """The gold, short enough for a list of rows."""
        return self.counted_gold(example)

    def details(self, prediction: Prediction) -> dict[str, Any]:
        """What JSON results add to an answer, under `spans`, `words` or, in any other shape, `details`."""
        return {"spans": list(prediction.excerpts)} if prediction.excerpts else {}

    def gold_details(self, example: Example, variant: Variant) -> dict[str, Any]:
        """Where the gold lies after the edits, under `gold_answers`, `gold_tags` or `gold_details`."""
        return {}

    def explained(self, sides: Sequence[ExplainedText], side: ExplainedText, wanted: str) -> tuple[str, Goal]:
        """The number that an attribution explains on one side: its name, and a goal whose margin it is."""
        if wanted:
            raise ProbeError(f"This model {self.description}, and has no classes.", "Leave --target out.")
        return f"the lead of “{self.gold(sides[0].example)}”", self.goal(side.example, side.prediction)

    # Suites. `expected` holds the answers that a test accepts, as its author wrote them.

    def check_test(self, example: Example) -> None:
        """Raises UnfitTest if a test's text is not of the kind that the model reads."""
        if list(example.fields) == ["question", "context"]:
            raise UnfitTest(f"It asks questions about a context, and the model {self.description}.")
        if not self.can_read(example):
            raise UnfitTest(f"The model {self.description}, and the test gives it none.")

    def check_expected(self, example: Example, expected: Sequence[str]) -> None:  # noqa: B027
        """Raises if the model could never give one of them. Otherwise such a case just fails."""

    def expecting(self, example: Example, expected: Sequence[str]) -> Example:
        """The example with the first of them as its gold, if that is usable."""
        labelled = with_label(example, expected[0]) if expected else example
        return example if self.label_problem(labelled) else labelled

    def unmet(self, example: Example, prediction: Prediction, expected: Sequence[str]) -> Sequence[str]:
        """Nothing if the answer is one of them. Otherwise all of them, worded for the failure's note."""
        labelled = (with_label(example, label) for label in expected)
        is_right = any(not self.label_problem(each) and self.is_right(each, prediction) for each in labelled)
        return () if is_right or self.answer(prediction) in expected else expected

    def answer_about(self, prediction: Prediction, expected: Sequence[str]) -> str:
        """The part of the answer that a test's failure shows."""
        return self.counted_answer(prediction)

    def has_changed(self, before: ScoredRow, after: ScoredRow) -> bool:
        """Whether an edit changed the answer, and not just its wording."""
        return not self.same_answer(before.prediction, after.prediction)

    def changed_score(self, before: Prediction, after: Prediction) -> str:
        """The name of the score whose probability best shows that the answer has changed."""
        return self.answer(after if self.answer(after) == self.watched else before)


def without_gold(example: Example) -> Example:
    return replace(example, label=None, answers=None, tags=(), links=None, scheme="", numbering=None)


def with_label(example: Example, label: str | None) -> Example:
    return replace(without_gold(example), label=label)


def margin_past(excess: float, side: int) -> float:
    """The margin of a class that is `excess` over its threshold, and should be on (1) or off (-1).

    Rounding never changes its sign, so it always agrees with the answer.
    """
    margin, is_right = round(side * excess, DECIMALS), (excess >= 0) == (side > 0)
    return abs(margin) if is_right else min(margin, -(10.0**-DECIMALS))
