"""Tagging: the model gives each word a tag. A prediction has each word's logits, one word after another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example, Span, Tag
from probe_tui.core.numbering import class_name
from probe_tui.core.prediction import Prediction
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.base import Goal, Task
from probe_tui.core.tasks.classes import Classes
from probe_tui.core.tasks.entities import OUTSIDE, continues, entities, spellings, type_of
from probe_tui.core.tasks.values import (
    ExplainedText,
    Highlight,
    Measure,
    RowScore,
    Score,
    ScoredRow,
    TaggedWord,
)
from probe_tui.core.variant import Variant
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

NO_ENTITIES = "no entities"
_UNIVERSAL_PARTS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
_SPAN_F1 = Measure(
    "span F1",
    "Precision and recall of whole entities with their types. A wrong boundary costs twice, and names seen "
    "in training flatter it.",
)
_TAG_ACCURACY = Measure(
    "tag accuracy", "The share of words with the right tag. Most words are easy, and hide the rest."
)


class _Lead(NamedTuple):
    """How far a word's best right tag is ahead of its best wrong one."""

    size: float
    place: int
    gold: str
    own: int
    rival: int


@dataclass(frozen=True)
class AnyWrongTag(Goal):
    """The least lead of any word's gold tag. A word that an edit adds has none."""

    task: "Tags"
    gold: tuple[Tag, ...]

    @property
    def protected(self) -> Sequence[Span]:
        return [tag for tag in self.gold if tag.name != OUTSIDE] if self.task.finds_entities else ()

    def _right_tags(self, variant: Variant, prediction: Prediction) -> Iterator[tuple[int, str, set[int]]]:
        """For each word with a gold tag: its place, that tag, and all tags that mark the same entities."""
        labels, given = self.task.labels, self.task.tags(prediction)
        words = {word.start: place for place, word in enumerate(prediction.excerpts)}
        gold = variant.move_tags(self.gold)
        names = [OUTSIDE, *(tag.name for tag in gold), OUTSIDE]
        for number, tag in enumerate(gold):
            if (place := words.get(tag.start)) is None:
                continue
            right = set[int]()
            if self.task.finds_entities:
                before = place - 1
                if place and number and prediction.excerpts[before].start < gold[number - 1].end:
                    before = words.get(gold[number - 1].start, before)  # "U.S." is several words to the model
                said_before = given[before] if place else OUTSIDE
                right = _fitting(labels, said_before, *names[number : number + 3])
            yield place, tag.name, right or {labels.index(tag.name)}

    def wrong_tags(self, variant: Variant, prediction: Prediction) -> dict[int, str]:
        """The gold tag of each word that the model gets wrong, by the word's place."""
        return {lead.place: lead.gold for lead in self._leads(variant, prediction) if lead.size < 0}

    def _leads(self, variant: Variant, prediction: Prediction) -> Iterator[_Lead]:
        for place, gold, right in self._right_tags(variant, prediction):
            logits = self.task.of_word(prediction, place).logits
            ranked = sorted(range(len(logits)), key=lambda i: -logits[i])
            own, rival = (next(i for i in ranked if (i in right) == side) for side in (True, False))
            yield _Lead(logits[own] - logits[rival], place, gold, own, rival)

    def weakest(self, variant: Variant, prediction: Prediction) -> tuple[int, str] | None:
        """The word that is nearest to a wrong tag, or furthest into one, and its gold tag."""
        least = min(self._leads(variant, prediction), default=None)
        return least and (least.place, least.gold)

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        weights, width = [0.0] * len(prediction.logits), len(self.task.labels)
        if least := min(self._leads(variant, prediction), default=None):
            weights[least.place * width + least.own], weights[least.place * width + least.rival] = 1.0, -1.0
        return weights


def _fitting(labels: Sequence[str], said_before: str, previous: str, gold: str, following: str) -> set[int]:
    """The tags that, after the model's tag for the word before, mark what three gold tags in a row do."""
    own = {index: tag for index, tag in enumerate(labels) if type_of(tag) == type_of(gold)}
    goes_on = continues(gold, following)

    def fits(tag: str) -> bool:
        if type_of(following) == type_of(gold) and all(
            continues(tag, each) != goes_on for each in own.values()
        ):
            return False  # it leaves no right tag for the next word
        return continues(previous, tag) if continues(previous, gold) else not continues(said_before, tag)

    return {index for index, tag in own.items() if fits(tag)}


class Tags(Task):
    description = "tags words"
    hub_name = "token-classification"
    fewest_labels = 2
    scores_title = "Tags"
    scores_each_word = True
    label_shape = "Give one tag for each word between spaces."
    right_means = "Here a row is right if all of its words are, as for attacks."

    def fit(self, example: Example) -> Example:
        """A treebank's row has a parse too, which plays no part here."""
        return replace(example, links=None, scheme="") if example.tags and example.links else example

    def _accepts(self, prediction: Prediction) -> bool:
        return len(prediction.logits) == len(prediction.excerpts) * len(self.labels)

    def of_word(self, prediction: Prediction, place: int) -> Prediction:
        width = len(self.labels)
        return Prediction(prediction.logits[place * width : (place + 1) * width])

    def tags(self, prediction: Prediction) -> list[str]:
        return [self.labels[self.of_word(prediction, place).top] for place in range(len(prediction.excerpts))]

    def _scores(self, prediction: Prediction) -> list[Score]:
        """Each word's best tag."""
        words = ((word, self.of_word(prediction, place)) for place, word in enumerate(prediction.excerpts))
        return [
            Score(f"{n} {word.text}/{self.labels[own.top]}", max(own.logits), max(own.probabilities), True)
            for n, (word, own) in enumerate(words, 1)
        ]

    def _answer(self, prediction: Prediction) -> str:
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
        named = ((tag, class_name(tag.name, example.numbering, self.labels)) for tag in tags)
        return tuple(replace(tag, name=self._own_tag(name)) for tag, name in named)

    def _own_tag(self, name: str) -> str:
        """The model's tag for a gold one, which may be of another scheme."""
        known = (self.find_class(each) for each in (spellings(name) if self.finds_entities else ()))
        index = next((index for index in known if index is not None), None)
        return self.labels[self.class_of(name) if index is None else index]

    def unknown_label(self, label: str) -> ProbeError:
        error = super().unknown_label(label)
        if label not in _UNIVERSAL_PARTS:
            return error
        if self.finds_entities:
            return ProbeError(
                error.cause, "It is a part of speech. To use no labels, add --label-column none."
            )
        return ProbeError(error.cause, "For a treebank's finer tags, such as NN, add --label-column xpos.")

    @property
    def finds_entities(self) -> bool:
        """False for tags such as parts of speech, where each word stands alone."""
        return OUTSIDE in self.labels

    def subject(self, example: Example) -> Subject:
        if set(self.labels) <= set("BMESI"):
            return "boundaries"
        return "entities" if self.finds_entities else "tagging"

    def spelt_out(self, example: Example) -> Example:
        return replace(example, label=None, tags=self.expected(example), numbering=None)

    def _is_right(self, example: Example, prediction: Prediction) -> bool:
        return self.goal(example, prediction).margin(Variant(example), prediction) >= 0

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
        """The selected word's place, or else the one that is nearest to a wrong tag."""
        if word is not None:
            return next(
                (n for n, each in enumerate(after.excerpts) if word < each.end), len(after.excerpts) - 1
            )
        return (self._weakest(variant, before or after, after) or (0, ""))[0]

    def compared(
        self, variant: Variant, before: Prediction | None, after: Prediction, word: int | None
    ) -> tuple[list[Score], list[Score]]:
        """Each class, for one word."""
        if after.unanswered:
            return [], []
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

    def mistake(self, example: Example, prediction: Prediction) -> tuple[str, str]:
        return self.contrast(Variant(example), prediction, prediction)

    @property
    def measure(self) -> Measure:
        return _SPAN_F1 if self.finds_entities else _TAG_ACCURACY

    def _gold_and_given(self, example: Example, prediction: Prediction) -> tuple[list[str], list[str]]:
        """The gold tags, and the model's for the same words."""
        given = dict(zip((word.start for word in prediction.excerpts), self.tags(prediction), strict=True))
        return [tag.name for tag in example.tags], [given.get(tag.start, OUTSIDE) for tag in example.tags]

    def mark(self, example: Example, prediction: Prediction) -> RowScore:
        gold, given = self._gold_and_given(example, prediction)
        if not self.finds_entities:
            return RowScore(sum(map(str.__eq__, gold, given)), len(gold))
        wanted, found = entities(gold), entities(given)
        return RowScore(2 * len(wanted & found), len(wanted) + len(found))

    def labelled_parts(self, example: Example) -> Sequence[tuple[str, str]]:
        tags = self.expected(example)
        words, names = [example.text_at(tag) for tag in tags], [tag.name for tag in tags]
        if not self.finds_entities:
            return list(zip(words, names, strict=True))
        return [(" ".join(words[first : last + 1]), kind) for first, last, kind in sorted(entities(names))]

    def entities_found(self, example: Example, prediction: Prediction) -> Sequence[bool]:
        wanted, found = map(entities, self._gold_and_given(example, prediction))
        return [entity in found for entity in sorted(wanted)]

    def highlights(self, variant: Variant, original: Prediction, now: Prediction) -> list[Highlight]:
        example, drawn = self.resolved(variant.example, original), []
        wrong = self.goal(example, original).wrong_tags(variant, now)
        for place, (word, tag) in enumerate(zip(now.excerpts, self.tags(now), strict=True)):
            span, gold = Span(example.edited_field, word.start, word.end), wrong.get(place, tag)
            right = Highlight(span, tag, "dim" if tag == OUTSIDE else "calm", is_tag=True)
            drawn.append(right if gold == tag else right._replace(tone="bad", expected=gold))
        return drawn

    def details(self, prediction: Prediction) -> dict[str, Any]:
        words = []
        for place, word in enumerate(prediction.excerpts):
            own = self.of_word(prediction, place)
            logits = dict(zip(self.labels, own.logits, strict=True))
            words.append(TaggedWord(word.text, word.start, word.end, self.labels[own.top], logits))
        return {"words": words}

    def gold_details(self, example: Example, variant: Variant) -> dict[str, Any]:
        tags = variant.move_tags(self.expected(example))
        return {
            "gold_tags": [TaggedWord(variant.text[t.start : t.end], t.start, t.end, t.name) for t in tags]
        }

    def explained(self, sides: Sequence[ExplainedText], side: ExplainedText, wanted: str) -> tuple[str, Goal]:
        """The lead of one word's tag: the selected word's, or that of the word nearest to a wrong tag."""
        last = sides[-1]
        if not (words := last.prediction.excerpts):
            raise ProbeError("The model tags no word of this text.", "Give it some words.")
        word = words[self.word_shown(Variant(last.example), None, last.prediction, last.focus)]
        tag = next((tag for tag in last.example.tags if tag.start == word.start), None)
        if side is not last and tag is not None:
            tag = last.tags_before.get(tag.start)
        if tag is None:
            raise ProbeError(f"“{word.text}” has no tag of the original's.", "Select another word.")
        name = self.labels[self.class_of(wanted)] if wanted else tag.name
        own = side.example.text_at(tag)
        return f"the lead of {name} at “{own}”", AnyWrongTag(self, (replace(tag, name=name),))

    def has_changed(self, before: ScoredRow, after: ScoredRow) -> bool:
        """The gold is the model's first answer, moved along with the words."""
        return bool(self.label_problem(after.example)) or not self.is_right(*after)


class Entities(Tags):
    """The same task by another name, which picks the entities of a pipeline that has other tags too."""

    description = "finds entities"


def _words(tagged: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"{word}/{tag}" for word, tag in tagged if tag != OUTSIDE) or NO_ENTITIES
