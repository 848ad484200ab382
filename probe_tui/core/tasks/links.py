"""What the tasks share whose answer is a set of links between spans: triples, parses and coreference.

A prediction's excerpts are the spans, and it has a logit for each of its links.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Span, Tag
from probe_tui.core.link_forms import find_end, link_records, written_end
from probe_tui.core.prediction import DECIMALS, Excerpt, ExcerptLink, Prediction
from probe_tui.core.tasks.base import Goal, Task, with_label
from probe_tui.core.tasks.values import Arc, ExplainedText, RowScore, Score, ScoredRow
from probe_tui.core.variant import Variant
from probe_tui.util.errors import ProbeError

UNSCORED = 1.0
"""The logit of a link that the model gives without a score."""
_MOST_WORDED = 2
_NO_SUCH_LINK = "no such link"
_ARROW = re.compile(r"\s*(?:→|->)\s*")


class LinkErrors(NamedTuple):
    missing: list[Link]
    """Gold links that the model lacks."""
    extra: list[Link]
    """The model's links that are known to be wrong."""


def linked(
    excerpts: Iterable[Excerpt], links: Iterable[ExcerptLink], logits: Iterable[float] = ()
) -> Prediction:
    links = tuple(links)
    scores = tuple(logits) or (UNSCORED,) * max(1, len(links))
    return Prediction(scores, excerpts=tuple(excerpts), links=links)


def given_links(field: str, prediction: Prediction) -> list[Link]:
    """The model's links, in the form that gold has."""
    ends = [Tag(field, each.start, each.end, each.tag) for each in prediction.excerpts]
    return [
        Link(ends[link.source], ends[link.target], link.name, prediction.excerpts[link.source].by_words)
        for link in prediction.links
    ]


@dataclass(frozen=True)
class AnyWrongLink(Goal):
    """The margin is minus the number of errors or, without any, the logit of the least sure link."""

    task: "LinkTask"
    gold: tuple[Link, ...]

    @property
    def protected(self) -> Sequence[Span]:
        return [end for link in self.gold for end in link.ends] if self.task.protects_ends else ()

    def errors(self, variant: Variant, prediction: Prediction) -> LinkErrors:
        return self.task.errors(variant, variant.move_links(self.gold), prediction)

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        least = prediction.logits.index(min(prediction.logits))
        return [float(place == least) for place in range(len(prediction.logits))]

    def _margin(self, variant: Variant, prediction: Prediction) -> float:
        if count := max(map(len, self.errors(variant, prediction))):
            return -float(count)
        return max(10.0**-DECIMALS, round(min(prediction.logits), DECIMALS))


class LinkTask(Task):
    """A subclass reads a function's result, and may say more loosely when two links are the same."""

    has_links = True
    no_links: ClassVar[str] = "no links"
    """The answer in words when it is empty."""
    protects_ends: ClassVar[bool] = True
    """Whether an edit of a gold link's end would change the right answer."""
    label_shape = "Write each link as FIRST -> NAME -> SECOND, with ; between links."

    def identity(self, link: Link) -> Hashable:
        """What two links must share to be the same."""
        return link

    def errors(self, variant: Variant, gold: Sequence[Link], prediction: Prediction) -> LinkErrors:
        """`gold` has been moved along. It says nothing about a link to words that an edit added."""
        given = given_links(variant.example.edited_field, prediction)
        wanted, found = set(map(self.identity, gold)), set(map(self.identity, given))
        extra = (link for link in given if self.identity(link) not in wanted)
        return LinkErrors(
            [link for link in gold if self.identity(link) not in found],
            [link for link in extra if not any(map(variant.is_added, link.ends))],
        )

    def _accepts(self, prediction: Prediction) -> bool:
        places = (place for link in prediction.links for place in (link.source, link.target))
        are_known = all(0 <= place < len(prediction.excerpts) for place in places)
        return are_known and len(prediction.logits) == max(1, len(prediction.links))

    def brief_gold(self, example: Example) -> str | None:
        count = len(self.expected(example) or ())
        return f"{count:,} links" if count > _MOST_WORDED else self.gold(example)

    def _worded(self, text: str, links: Iterable[Link]) -> str:
        """As a label is typed, so that it can be read back."""
        ordered = sorted(links, key=lambda link: (link.target.start, link.source.start, link.name))
        return "; ".join(
            self.in_words(written_end(text, a.source), a.name, written_end(text, a.target)) for a in ordered
        )

    def _scores(self, prediction: Prediction) -> list[Score]:
        words = [each.text for each in prediction.excerpts]
        return [
            Score(self.in_words(words[link.source], link.name, words[link.target]), logit, None, True)
            for link, logit in zip(prediction.links, prediction.logits, strict=False)
        ]

    def _answer(self, prediction: Prediction) -> str:
        starts = [each.start for each in prediction.excerpts]
        order = [(starts[link.target], starts[link.source], link.name) for link in prediction.links]
        names = (score.name for score in self._scores(prediction))
        return "; ".join(name for _, name in sorted(zip(order, names, strict=True))) or self.no_links

    def expected(self, example: Example) -> tuple[Link, ...] | None:
        if example.links is not None or example.label is None:
            return example.links
        return () if example.label.strip().casefold() in ("", self.no_links) else self.read_label(example)

    def read_label(self, example: Example) -> tuple[Link, ...]:
        """The links that a typed label names."""
        links = []
        for written in filter(str.strip, (example.label or "").split(";")):
            if len(parts := _ARROW.split(written.strip())) != 3:
                raise ProbeError(f"The label '{written.strip()[:60]}' is not a link.", self.label_shape)
            links.append(Link(find_end(example, parts[0]), find_end(example, parts[2]), parts[1]))
        return tuple(links)

    def gold(self, example: Example) -> str | None:
        links = self.expected(example)
        return None if links is None else self._worded(example.text, links) or self.no_links

    def spelt_out(self, example: Example) -> Example:
        return replace(example, label=None, links=self.expected(example), numbering=None)

    def with_gold(self, example: Example, prediction: Prediction) -> Example:
        return replace(example, links=tuple(given_links(example.edited_field, prediction)))

    def goal(self, example: Example, original: Prediction) -> AnyWrongLink:
        if (links := self.expected(example)) is None:
            links = self.with_gold(example, original).links
        return AnyWrongLink(self, links or ())

    def _is_right(self, example: Example, prediction: Prediction) -> bool:
        return self.goal(example, prediction).margin(Variant(example), prediction) >= 0

    def has_changed(self, before: ScoredRow, after: ScoredRow) -> bool:
        """The gold is the model's first answer, moved along with the words."""
        return bool(self.label_problem(after.example)) or not self.is_right(*after)

    def mark(self, example: Example, prediction: Prediction) -> RowScore:
        """Sums to the F1 over all links."""
        gold = set(map(self.identity, example.links or ()))
        given = set(map(self.identity, given_links(example.edited_field, prediction)))
        return RowScore(2 * len(gold & given), len(gold) + len(given))

    def _errors_now(self, variant: Variant, before: Prediction, after: Prediction) -> LinkErrors:
        return self.goal(self.resolved(variant.example, before), before).errors(variant, after)

    def contrast(self, variant: Variant, before: Prediction, after: Prediction) -> tuple[str, str]:
        if after.unanswered or not any(errors := self._errors_now(variant, before, after)):
            return super().contrast(variant, before, after)
        missing, extra = (self._worded(variant.text, links) for links in errors)
        return missing or _NO_SUCH_LINK, extra or _NO_SUCH_LINK

    def mistake(self, example: Example, prediction: Prediction) -> tuple[str, str]:
        return self.contrast(Variant(example), prediction, prediction)

    def arcs(self, variant: Variant, original: Prediction, now: Prediction) -> list[Arc]:
        missing, extra = self._errors_now(variant, original, now)
        given = given_links(variant.example.edited_field, now)
        return [
            *(Arc(*link.ends, link.name, "wrong" if link in extra else "right") for link in given),
            *(Arc(*link.ends, link.name, "missing") for link in missing),
        ]

    def explained(self, sides: Sequence[ExplainedText], side: ExplainedText, wanted: str) -> tuple[str, Goal]:
        name, goal = super().explained(sides, side, wanted)
        is_long = len(self.expected(sides[0].example) or ()) > _MOST_WORDED
        return "the margin of the right links" if is_long else name, goal

    def unmet(self, example: Example, prediction: Prediction, expected: Sequence[str]) -> Sequence[str]:
        """Of each answer, only the links in which the model's differs."""

        def differing(label: str) -> str:
            if self.label_problem(labelled := with_label(example, label)):
                return label
            wanted, given = self.mistake(labelled, prediction)
            return f"no {given}" if wanted == _NO_SUCH_LINK else wanted

        return list(map(differing, super().unmet(example, prediction, expected)))

    def answer_about(self, prediction: Prediction, expected: Sequence[str]) -> str:
        """Without the links that were expected, unless it has no other."""
        known = set(re.sub(r"#\d+", "", "; ".join(expected)).split("; "))
        answer = self.answer(prediction)
        return "; ".join(link for link in answer.split("; ") if link not in known) or answer

    def details(self, prediction: Prediction) -> dict[str, Any]:
        ends = prediction.excerpts
        links = [
            {"source": ends[a.source], "name": a.name, "target": ends[a.target]} for a in prediction.links
        ]
        return {"details": {"links": links}}

    def gold_details(self, example: Example, variant: Variant) -> dict[str, Any]:
        return {"gold_details": {"links": link_records(self.edited(example, variant.edits))}}
