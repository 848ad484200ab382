"""Joint extraction: the model finds entities, and the relations between them, as triples."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Span, Tag
from probe_tui.core.prediction import DECIMALS, Excerpt, ExcerptLink, Prediction
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.links import UNSCORED, LinkErrors, LinkTask, given_links, linked
from probe_tui.core.tasks.values import Highlight, Measure, RowScore, TaskMetric
from probe_tui.core.triple_forms import read_triples
from probe_tui.core.variant import Variant
from probe_tui.util.errors import ProbeError

_STRICT_F1 = Measure(
    "triple F1",
    "Strict: a triple counts if its relation, both spans and both types are right. Types count only where "
    "the model and the data both give them. One wrong entity costs every triple that it is in.",
)


def _is_same(text: str, one: Link, other: Link, with_types: bool = True) -> bool:
    def is_same_end(a: Tag, b: Tag) -> bool:
        if with_types and a.name and b.name and a.name.casefold() != b.name.casefold():
            return False
        if one.by_words or other.by_words:
            return text[a.start : a.end].casefold() == text[b.start : b.end].casefold()
        return (a.start, a.end) == (b.start, b.end)

    return one.name.casefold() == other.name.casefold() and all(map(is_same_end, one.ends, other.ends))


def _unmatched(
    text: str, links: Sequence[Link], others: Sequence[Link], with_types: bool = True
) -> list[Link]:
    return [link for link in links if not any(_is_same(text, link, each, with_types) for each in others)]


def _found(example: Example, prediction: Prediction, with_types: bool = True) -> tuple[RowScore, RowScore]:
    """The row's precision and recall."""
    gold, given = example.links or (), given_links(example.edited_field, prediction)
    extra = _unmatched(example.text, given, gold, with_types)
    missing = _unmatched(example.text, gold, given, with_types)
    return RowScore(len(given) - len(extra), len(given)), RowScore(len(gold) - len(missing), len(gold))


def _f1(precision: RowScore, recall: RowScore) -> RowScore:
    return RowScore(precision.got + recall.got, precision.out_of + recall.out_of)


_METRICS = (
    TaskMetric(
        "triple precision",
        "The share of its triples that are right. A true triple that the data lacks counts against it.",
        lambda example, prediction: _found(example, prediction)[0],
    ),
    TaskMetric(
        "triple recall",
        "The share of the gold triples that the model gives. It says nothing of those that it makes up.",
        lambda example, prediction: _found(example, prediction)[1],
    ),
    TaskMetric(
        "F1 without types",
        "Triple F1 with only the relation and both spans checked. If it is far higher, the types are wrong "
        "or have other names in the data.",
        lambda example, prediction: _f1(*_found(example, prediction, with_types=False)),
    ),
)


class Triples(LinkTask):
    description = "finds entities and the relations between them"
    no_links = "no triples"
    scores_title = "Triples"
    right_means = "Here a row is right if the model gives all of its triples and no other, as for attacks."
    label_shape = "Write each triple as SUBJECT -> RELATION -> OBJECT, with ; between triples."
    result_shape = (
        'It should give a list of triples for each text, such as [("Ada", "lives_in", "London")]. An entity '
        "may also be (start, end, type) in characters, and a score may follow the object."
    )

    def subject(self, example: Example) -> Subject:
        return "triples"

    def check_fields(self, example: Example) -> None:
        if len(example.fields) > 1:
            raise ProbeError("This model finds triples in one text, and the row has more.", "Give it one.")

    def read_result(self, text: str, result: Any) -> Prediction:
        triples, places = read_triples(text, result), dict[Excerpt, int]()

        def place(end: Tag, by_words: bool) -> int:
            excerpt = Excerpt(end.start, end.end, text[end.start : end.end], tag=end.name, by_words=by_words)
            return places.setdefault(excerpt, len(places))

        links = [
            ExcerptLink(place(link.source, link.by_words), place(link.target, link.by_words), link.name)
            for link, _ in triples
        ]
        scores = (UNSCORED if score is None else round(score, DECIMALS) for _, score in triples)
        return linked(places, links, scores)

    def spelt_out(self, example: Example) -> Example:
        return replace(super().spelt_out(example), tags=())

    def errors(self, variant: Variant, gold: Sequence[Link], prediction: Prediction) -> LinkErrors:
        given = given_links(variant.example.edited_field, prediction)
        extra = _unmatched(variant.text, given, gold)
        return LinkErrors(
            _unmatched(variant.text, gold, given),
            [link for link in extra if not any(map(variant.is_added, link.ends))],
        )

    def _same_answer(self, before: Prediction, after: Prediction) -> bool:
        def triples(prediction: Prediction) -> set[tuple[str, ...]]:
            ends = [(each.text.casefold(), each.tag) for each in prediction.excerpts]
            return {(*ends[link.source], link.name, *ends[link.target]) for link in prediction.links}

        return triples(before) == triples(after)

    def contrast(self, variant: Variant, before: Prediction, after: Prediction) -> tuple[str, str]:
        """Where only a type is wrong, it shows the types."""
        sides = super().contrast(variant, before, after)
        if sides[0] != sides[1] or after.unanswered:
            return sides

        def typed(links: Sequence[Link]) -> str:
            ends = ([f"{variant.text[e.start : e.end]}/{e.name}" for e in link.ends] for link in links)
            return "; ".join(self.in_words(a, link.name, b) for link, (a, b) in zip(links, ends, strict=True))

        missing, extra = self._errors_now(variant, before, after)
        return (typed(missing), typed(extra)) if missing else sides

    def highlights(self, variant: Variant, original: Prediction, now: Prediction) -> list[Highlight]:
        """Each entity's type, and the right one if it has another."""
        missing, _ = self._errors_now(variant, original, now)
        wanted = {(end.start, end.end): end.name for link in missing for end in link.ends}
        marks = []
        for entity in (each for each in now.excerpts if each.tag):
            span = Span(variant.example.edited_field, entity.start, entity.end)
            right = wanted.get((entity.start, entity.end), "")
            right *= right.casefold() != entity.tag.casefold()
            marks.append(Highlight(span, entity.tag, "bad" if right else "dim", True, right))
        return marks

    @property
    def measure(self) -> Measure:
        return _STRICT_F1

    def mark(self, example: Example, prediction: Prediction) -> RowScore:
        return _f1(*_found(example, prediction))

    @property
    def metrics(self) -> Sequence[TaskMetric]:
        return _METRICS

    def slice_columns(self, example: Example) -> Mapping[str, str]:
        """Whether two triples share one entity, or both of theirs (Zeng et al. 2018)."""
        links = None if self.label_problem(example) else self.expected(example)
        if links is None:
            return {"overlap": "unknown"}
        pairs = [{example.text_at(end) for end in link.ends} for link in links]
        kinds = {"entity pair" if a == b else "single entity" for a, b in combinations(pairs, 2) if a & b}
        return {"overlap": " and ".join(sorted(kinds)) or "none"}
