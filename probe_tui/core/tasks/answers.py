"""Extractive question answering. A prediction's logits are those of its best few spans."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from probe_tui.core.example import Example, Span
from probe_tui.core.prediction import Excerpt, Prediction
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.base import NO_ANSWER, Goal, Task, UnfitTest
from probe_tui.core.tasks.values import Highlight, Measure, RowScore, Score, ScoredRow, TaskMetric
from probe_tui.core.units import unit_spans
from probe_tui.core.variant import Variant
from probe_tui.util.errors import ProbeError

LEAST_F1 = 0.5
_ARTICLES = ("a", "an", "the")
_PREPOSITION = re.compile(r"^\W*(?:in|at|on|to|from|by)\s+", re.IGNORECASE)
_ANSWER_F1 = Measure(
    "answer F1",
    "The overlap in words with the best gold answer. It gives credit to a wrong answer that shares a word "
    "with the right one.",
)
_EXACT_MATCH = (
    "The share of answers that equal a gold one, apart from case, punctuation and articles. One word too "
    "many counts as wholly wrong."
)


def answer_words(text: str) -> list[str]:
    """An answer's words as SQuAD compares them: without case, punctuation or articles."""
    text = text.lower()
    words = ("".join(filter(str.isalnum, text[start:end])) for start, end in unit_spans(text))
    return [word for word in words if word and word not in _ARTICLES]


def word_f1(one: str, other: str) -> float:
    first, second = Counter(answer_words(one)), Counter(answer_words(other))
    return 2 * (first & second).total() / max(1, first.total() + second.total())


def _same_words(one: str, other: str) -> bool:
    """Whether two answers are equal apart from case, punctuation, articles and an opening preposition."""
    return one == other or word_f1(_PREPOSITION.sub("", one), _PREPOSITION.sub("", other)) == 1


def _exact_match(example: Example, prediction: Prediction) -> RowScore:
    found = answer_words(prediction.excerpts[prediction.top].text)
    return RowScore(found in map(answer_words, example.answer_texts or [""]))


def answer_highlights(given: Span, right: Sequence[Span], is_right: bool) -> list[Highlight]:
    """Shows the model's answer and, if that is wrong, the first right one."""
    if is_right:
        return [Highlight(given, "its answer", "good")]
    return [Highlight(given, "its answer", "bad"), *(Highlight(s, "right answer", "good") for s in right[:1])]


@dataclass(frozen=True)
class AnyWrongAnswer(Goal):
    """The lead of the best right span over the best wrong one. A word more or less is not wrong."""

    gold: tuple[Span, ...]

    @property
    def protected(self) -> Sequence[Span]:
        return self.gold

    def is_right(self, variant: Variant, found: Excerpt) -> bool:
        if not self.gold or not found.text:
            return not self.gold and not found.text
        for span in self.gold:
            now = variant.follow(span)
            texts = (variant.fields[span.field][now.start : now.end], variant.example.text_at(span))
            if now.overlaps(Span(span.field, found.start, found.end)) or any(
                word_f1(text, found.text) >= LEAST_F1 for text in texts
            ):
                return True
        return False

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        """A side with no span among the best few is given the lowest of them."""
        ranked = sorted(range(len(prediction.logits)), key=lambda i: -prediction.logits[i])
        verdicts = [self.is_right(variant, found) for found in prediction.excerpts]
        right, wrong = (
            next((i for i in ranked if verdicts[i] == side), ranked[-1]) for side in (True, False)
        )
        return [float(i == right) - float(i == wrong) for i in range(len(ranked))]


class Answers(Task):
    description = "finds answers in a context"
    hub_name = "question-answering"
    default_suite = "qa"
    scores_title = "Answers"
    has_probabilities = True
    measure = _ANSWER_F1
    metrics = (TaskMetric("exact match", _EXACT_MATCH, _exact_match),)
    label_shape = f"Give the answer as the context has it, or type {NO_ANSWER}."
    right_means = (
        "Here an answer is right if it overlaps a gold one or shares half its words, as for attacks."
    )
    prompts = ("Type the question…", "Type the context that holds the answer…")

    def _accepts(self, prediction: Prediction) -> bool:
        return len(prediction.logits) == len(prediction.excerpts)

    def fit(self, example: Example) -> Example:
        names = dict(zip(example.fields, ("question", "context"), strict=False))
        if list(example.fields) != ["premise", "hypothesis"]:
            return example
        return replace(
            example,
            fields={names[name]: text for name, text in example.fields.items()},
            edited=example.edited and names[example.edited],
            locked=tuple(replace(span, field=names[span.field]) for span in example.locked),
        )

    def can_read(self, example: Example) -> bool:
        return len(example.fields) == 2

    def _scores(self, prediction: Prediction) -> list[Score]:
        rows = enumerate(zip(prediction.excerpts, prediction.logits, prediction.probabilities, strict=True))
        edges = [f"start {e.start_logit or 0:z.1f} end {e.end_logit or 0:z.1f}" for e in prediction.excerpts]
        return [
            Score(found.text or NO_ANSWER, logit, chance, i == prediction.top, note=edges[i])
            for i, (found, logit, chance) in rows
        ]

    def _answer(self, prediction: Prediction) -> str:
        return prediction.excerpts[prediction.top].text or NO_ANSWER

    def expected(self, example: Example) -> tuple[Span, ...] | None:
        if example.answers is not None or example.label is None:
            return example.answers
        field, wanted = next(reversed(example.fields)), example.label.strip()
        for pattern in (rf"(?<!\w){re.escape(wanted)}(?!\w)", re.escape(wanted)) if wanted else ():
            if found := list(re.finditer(pattern, example.fields[field], re.IGNORECASE)):
                return tuple(Span(field, *match.span()) for match in found)
        if wanted.casefold() in ("", NO_ANSWER):
            return ()
        raise ProbeError(
            f"The answer '{wanted[:60]}' is not in the context.",
            f"Give it as the context has it, or as '{NO_ANSWER}'.",
        )

    def gold(self, example: Example) -> str | None:
        spans = self.expected(example)
        return None if spans is None else example.text_at(spans[0]) if spans else NO_ANSWER

    def _is_right(self, example: Example, prediction: Prediction) -> bool:
        return self.goal(example, prediction).is_right(Variant(example), prediction.excerpts[prediction.top])

    def _same_answer(self, before: Prediction, after: Prediction) -> bool:
        one, other = self.answer(before), self.answer(after)
        return one == other or word_f1(one, other) >= LEAST_F1

    def with_gold(self, example: Example, prediction: Prediction) -> Example:
        best, field = prediction.excerpts[prediction.top], next(reversed(example.fields))
        return replace(example, answers=(Span(field, best.start, best.end),) if best.text else ())

    def goal(self, example: Example, original: Prediction) -> AnyWrongAnswer:
        if (spans := self.expected(example)) is None:
            spans = self.resolved(example, original).answers
        return AnyWrongAnswer(tuple(dict.fromkeys(spans or ())))

    def subject(self, example: Example) -> Subject:
        return "answers"

    def spelt_out(self, example: Example) -> Example:
        return replace(example, label=None, answers=self.expected(example), numbering=None)

    def mark(self, example: Example, prediction: Prediction) -> RowScore:
        found = prediction.excerpts[prediction.top].text
        overlaps = (found == gold or word_f1(found, gold) for gold in example.answer_texts)
        return RowScore(float(max(overlaps, default=not found)))

    def highlights(self, variant: Variant, original: Prediction, now: Prediction) -> list[Highlight]:
        goal, best = self.lenient_goal(variant.example, original), now.excerpts[now.top]
        given = Span(next(reversed(variant.fields)), best.start, best.end)
        right = [variant.follow(span) for span in goal.protected]
        return answer_highlights(given, right, goal.margin(variant, now) >= 0)

    def gold_details(self, example: Example, variant: Variant) -> dict[str, Any]:
        spans = (variant.follow(span) for span in dict.fromkeys(self.expected(example) or ()))
        moved = [Excerpt(s.start, s.end, variant.fields[s.field][s.start : s.end]) for s in spans]
        return {"gold_answers": moved}

    def check_test(self, example: Example) -> None:
        if list(example.fields) != ["question", "context"]:
            raise UnfitTest("The model reads a question and a context, and the test has none.")

    def unmet(self, example: Example, prediction: Prediction, expected: Sequence[str]) -> Sequence[str]:
        return () if any(_same_words(self.answer(prediction), each) for each in expected) else expected

    def has_changed(self, before: ScoredRow, after: ScoredRow) -> bool:
        """The edit may have renamed the answer, or put a typo in it."""
        old, new = self.answer(before.prediction), self.answer(after.prediction)
        old_gold, new_gold = (self.gold(each.example) or "" for each in (before, after))
        return not (_same_words(old, new) or _same_words(old.replace(old_gold, new_gold), new))
