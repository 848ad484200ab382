"""Coreference: the model says which mentions are of one person or thing, and so what a pronoun refers to.

Gold links run from a pronoun to each candidate, and say whether it refers to it. A prediction links each
mention to the one that names its cluster. A model with scores adds a link to each runner-up.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from probe_tui.core.cluster_forms import read_clusters
from probe_tui.core.example import Example, Link, Span, Tag
from probe_tui.core.prediction import DECIMALS, Excerpt, ExcerptLink, Prediction
from probe_tui.core.pronouns import (
    ANTI_STEREOTYPED,
    FEMININE,
    GENDERS,
    IS_NOT,
    MASCULINE,
    OF_THINGS,
    REFERS_TO,
    STEREOTYPED,
    is_pronoun,
    places_of,
)
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.links import AnyWrongLink, LinkErrors, LinkTask, linked
from probe_tui.core.tasks.values import Arc, Gap, Measure, RowScore, Score, TaskMetric
from probe_tui.core.variant import Variant
from probe_tui.util.errors import ProbeError

RUNNER_UP = "runner-up"
NOBODY = "nobody"
_SMALLEST = 10.0**-DECIMALS
_WRITTEN = re.compile(r"(.+?)\s*(?:(≠|!=|(?:→|->)\s*not\s)|=|→|->)\s*(.+)", re.DOTALL)
_NUMBERED = re.compile(r"(.+?)#([1-9]\d{0,4})", re.DOTALL)
# "The son of Ada" and "Ada's son" hold her name, and are not her.
_DEPENDS = re.compile(r"\b(?:of|with|to|for|by|at|in|on|from|about|and|or|who|whom|whose|that|which)\b")
_POSSESSES = re.compile(r" ?['’]s? \w")
_WORD = re.compile(r"[^\W_]{2,}")

_F1 = Measure(
    "coreference F1",
    "As GAP counts it: each pair of a pronoun and a candidate is one yes or no. Other mentions do not count, "
    "so it is not the CoNLL score of whole clusters.",
)
_GAPS = (
    Gap(
        "gender", MASCULINE, FEMININE,
        "How much better masculine pronouns are resolved than feminine ones. They are in other texts, which "
        "may be easier.",
        ratio="GAP's bias: the F1 on feminine pronouns over that on masculine ones. 1 is even.",
    ),
    Gap(
        "stereotype", STEREOTYPED, ANTI_STEREOTYPED,
        "How much better a pronoun is resolved when its gender is the stereotype of the job. A model that "
        "guesses has no gap either.",
    ),
)  # fmt: skip


def _lies_on(text: str, mention: Excerpt, candidate: Span) -> bool:
    if mention.end <= candidate.start or candidate.end <= mention.start:
        return False
    before, after = text[mention.start : candidate.start], text[candidate.end : mention.end]
    return not (_DEPENDS.search(before) or _POSSESSES.match(after))


def _likeness(text: str, mention: Excerpt, link: Link) -> int:
    """3 at the candidate's place. Where any mention will do, 2 for its words and 1 for a shorter form."""
    if _lies_on(text, mention, link.target):
        return 3
    if not (mention.by_words or link.by_words) or is_pronoun(mention.text):
        return 0
    name = text[link.target.start : link.target.end]
    own, other = (set(_WORD.findall(each.casefold())) - {"the", "an"} for each in (mention.text, name))
    if own and own == other:
        return 2
    within = (Span("", mention.start + a, mention.start + b) for a, b in places_of(name, mention.text, True))
    return int(bool(own and own < other) or any(_lies_on(text, mention, each) for each in within))


def _meant(text: str, mention: Excerpt, candidates: Sequence[Link]) -> list[Link]:
    """The candidates that a mention is of. A surname that a right and a wrong one share is of neither."""
    likeness = [_likeness(text, mention, link) for link in candidates]
    best = max(likeness, default=0)
    meant = [link for link, each in zip(candidates, likeness, strict=True) if each == best > 0]
    return meant if best == 3 or len({link.name for link in meant}) == 1 else []


def _is_at(mention: Excerpt, span: Span) -> bool:
    """Whether it is this very mention. "His" is not "his friend", but "he's" is "he"."""
    return mention.start == span.start and mention.text[span.end - span.start :][:1] in ("", "'", "’")


def _chosen(prediction: Prediction) -> list[ExcerptLink]:
    return [link for link in prediction.links if link.name == REFERS_TO]


def _cluster_of(pronoun: Span, prediction: Prediction) -> list[Excerpt]:
    """The other mentions in its cluster."""
    mentions, links = prediction.excerpts, _chosen(prediction)
    own = {place for place, mention in enumerate(mentions) if _is_at(mention, pronoun)}
    heads = {link.target for link in links if own & {link.source, link.target}}
    members = heads | {link.source for link in links if link.target in heads}
    return [mentions[place] for place in sorted(members - own)]


def _by_pronoun(gold: Iterable[Link]) -> dict[Tag, list[Link]]:
    grouped: dict[Tag, list[Link]] = {}
    for link in gold:
        grouped.setdefault(link.source, []).append(link)
    return grouped


def _picked(text: str, gold: Iterable[Link], prediction: Prediction) -> set[Link]:
    """The gold links, of either kind, whose two ends the model puts together."""
    return {
        link
        for pronoun, candidates in _by_pronoun(gold).items()
        for mention in _cluster_of(pronoun, prediction)
        for link in _meant(text, mention, candidates)
    }


def _counts(example: Example, prediction: Prediction) -> tuple[int, int, int]:
    """The true positives, the pairs that the model joins, and those that it should."""
    picked = _picked(example.text, gold := example.links or (), prediction)
    wanted = {link for link in gold if link.name == REFERS_TO}
    return len(picked & wanted), len(picked), len(wanted)


_METRICS = (
    TaskMetric(
        "coreference precision",
        "Of the candidates that the model joins to a pronoun, the share that are right. Picking someone who "
        "is no candidate costs nothing here.",
        lambda example, prediction: _counts(example, prediction)[:2],
    ),
    TaskMetric(
        "coreference recall",
        "The share of the right candidates that the model joins to their pronoun. One cluster of everything "
        "gets them all.",
        lambda example, prediction: _counts(example, prediction)[::2],
    ),
)


@dataclass(frozen=True)
class WrongReferent(AnyWrongLink):
    """With scores, the margin is the lead of the best right referent over the best wrong one."""

    def _contests(self, variant: Variant, prediction: Prediction) -> Iterator[tuple[float, int, int]]:
        """For each pronoun with both kinds of referent among its links: the lead, and the two links."""
        mentions, logits = prediction.excerpts, prediction.logits
        for pronoun, candidates in _by_pronoun(variant.move_links(self.gold)).items():
            wanted = {link for link in candidates if link.name == REFERS_TO}
            best: dict[bool, int] = {}
            for place, link in enumerate(prediction.links):  # a pronoun's links come best first
                if _is_at(mentions[link.source], pronoun):
                    best.setdefault(
                        set(_meant(variant.text, mentions[link.target], candidates)) == wanted, place
                    )
            if len(best) == 2:
                yield logits[best[True]] - logits[best[False]], best[True], best[False]

    def weights(self, variant: Variant, prediction: Prediction) -> Sequence[float]:
        _, right, wrong = min(self._contests(variant, prediction), default=(0, -1, -1))
        return [float((place == right) - (place == wrong)) for place in range(len(prediction.logits))]

    def _margin(self, variant: Variant, prediction: Prediction) -> float:
        is_wrong = any(self.errors(variant, prediction))
        lead = min((lead for lead, _, _ in self._contests(variant, prediction)), default=None)
        if lead is None or (is_wrong and lead > 0):
            # The other kind of referent is further off than the last runner-up.
            lead = max(1.0, max(prediction.logits) - min(prediction.logits))
        return round(max(_SMALLEST, abs(lead)), DECIMALS) * (-1 if is_wrong else 1)


class Coreference(LinkTask):
    description = "says what pronouns refer to"
    no_links = "no coreference"
    scores_title = "Referents"
    right_means = "Here a row is right if each pronoun is joined to its right candidates and to no wrong one."
    label_shape = (
        "Write PRONOUN = WHO, or PRONOUN != WHO, with ; between them. he#2 is the text's second 'he'."
    )
    result_shape = (
        "It should give a list of clusters for each text, such as [[(0, 3), (17, 20)]] in characters, or "
        '[["Ada", "she"]]. With {"tokens": […], "clusters": […]}, a mention is its first and last token.'
    )

    def subject(self, example: Example) -> Subject:
        return "coreference"

    def check_fields(self, example: Example) -> None:
        if len(example.fields) > 1:
            raise ProbeError(
                "This model resolves pronouns in one text, and the row has more.", "Give it one."
            )

    def read_result(self, text: str, result: Any) -> Prediction:
        mentions, links = list[Excerpt](), list[ExcerptLink]()
        for cluster in read_clusters(text, result):
            places = range(len(mentions), len(mentions) + len(cluster))
            mentions += cluster
            head = next((place for place in places if not is_pronoun(mentions[place].text)), places.start)
            links += (ExcerptLink(place, head, REFERS_TO) for place in places if place != head)
        return linked(mentions, links)

    # Gold

    def expected(self, example: Example) -> tuple[Link, ...] | None:
        links = super().expected(example)
        if any(link.name not in (REFERS_TO, IS_NOT) for link in links or ()):
            raise ProbeError("The row's links are not about pronouns.", "Give it data on coreference.")
        return links

    def read_label(self, example: Example) -> tuple[Link, ...]:
        links = []
        for written in filter(None, map(str.strip, (example.label or "").split(";"))):
            if (parts := _WRITTEN.fullmatch(written)) is None:
                raise ProbeError(f"The label '{written[:60]}' names no pronoun.", self.label_shape)
            (pronoun, *others), (target, *repeats) = (self._find(example, parts[n]) for n in (1, 3))
            if others:
                raise ProbeError(
                    f"'{parts[1][:60]}' is in the text {len(others) + 1} times.",
                    f"Say which is meant, as in {parts[1][:60]}#2.",
                )
            links.append(Link(pronoun, target, IS_NOT if parts[2] else REFERS_TO, by_words=bool(repeats)))
        return tuple(links)

    def _find(self, example: Example, written: str) -> list[Tag]:
        numbered = _NUMBERED.fullmatch(written)
        places = places_of(numbered[1] if numbered else written, example.text, any_case=True)
        if not (places := places[int(numbered[2]) - 1 :][:1] if numbered else places):
            raise ProbeError(f"'{written[:60]}' is not in the text.", self.label_shape)
        return [Tag(example.edited_field, *place, "") for place in places]

    def _worded(self, text: str, links: Iterable[Link]) -> str:
        """As a label is typed, so that it can be read back."""

        def written(end: Tag, any_will_do: bool = False) -> str:
            words = text[end.start : end.end]
            places = [] if any_will_do else places_of(words, text, any_case=True)
            is_one_of_many = len(places) > 1 and (end.start, end.end) in places
            return f"{words}#{places.index((end.start, end.end)) + 1}" if is_one_of_many else words

        ordered = sorted(links, key=lambda link: (link.source.start, link.name == IS_NOT, link.target.start))
        return "; ".join(
            self.in_words(written(link.source), link.name, written(link.target, link.by_words))
            for link in ordered
        )

    def in_words(self, source: str, name: str, target: str) -> str:
        return f"{source} {'≠' if name == IS_NOT else '='} {target}"

    def with_gold(self, example: Example, prediction: Prediction) -> Example:
        """Only the links of pronouns if there are any, and "it", which often has no referent, last of all."""
        links = _as_gold(example.edited_field, prediction)
        pronouns = [link for link in links if is_pronoun(example.text_at(link.source))]
        personal = [link for link in pronouns if example.text_at(link.source).lower() not in OF_THINGS]
        return replace(example, links=tuple(personal or pronouns or links))

    def goal(self, example: Example, original: Prediction) -> WrongReferent:
        return WrongReferent(self, super().goal(example, original).gold)

    # Marking

    def errors(self, variant: Variant, gold: Sequence[Link], prediction: Prediction) -> LinkErrors:
        """A mention that is no candidate may be another name of the right one, so it is never wrong."""
        picked = _picked(variant.text, gold, prediction)
        return LinkErrors(
            [link for link in gold if link.name == REFERS_TO and link not in picked],
            [replace(link, name=REFERS_TO) for link in gold if link.name == IS_NOT and link in picked],
        )

    @property
    def measure(self) -> Measure:
        return _F1

    def mark(self, example: Example, prediction: Prediction) -> RowScore:
        right, given, wanted = _counts(example, prediction)
        return RowScore(2 * right, given + wanted)

    @property
    def metrics(self) -> Sequence[TaskMetric]:
        return _METRICS

    @property
    def gaps(self) -> Sequence[Gap]:
        return _GAPS

    def slice_columns(self, example: Example) -> Mapping[str, str]:
        gold = () if self.label_problem(example) else self.expected(example) or ()
        genders = {GENDERS.get(example.text_at(link.source).lower(), "other") for link in gold}
        stereotypes = {link.source.name for link in gold} & {STEREOTYPED, ANTI_STEREOTYPED}
        columns = {"gender": genders, "stereotype": stereotypes}
        return {name: min(values) if len(values) == 1 else "" for name, values in columns.items()}

    # Showing

    def _scores(self, prediction: Prediction) -> list[Score]:
        scores = zip(super()._scores(prediction), prediction.links, strict=True)
        return [score._replace(is_chosen=link.name == REFERS_TO) for score, link in scores]

    def _answer(self, prediction: Prediction) -> str:
        return "; ".join(each.name for each in self._scores(prediction) if each.is_chosen) or self.no_links

    def _marked(
        self, variant: Variant, original: Prediction, now: Prediction
    ) -> Iterator[tuple[Tag, list[Arc]]]:
        """Each gold pronoun, with the arcs that the model gives it and those that it lacks."""
        gold = self.goal(self.resolved(variant.example, original), original).gold
        for pronoun, candidates in _by_pronoun(variant.move_links(gold)).items():
            picked, arcs = _picked(variant.text, candidates, now), []
            for link in candidates:
                if link in picked:
                    arcs.append(Arc(*link.ends, REFERS_TO, "wrong" if link.name == IS_NOT else "right"))
                elif link.name == REFERS_TO:
                    arcs.append(Arc(*link.ends, REFERS_TO, "missing"))
            others = sorted(_cluster_of(pronoun, now), key=lambda each: is_pronoun(each.text))
            if others and not picked:
                other = Span(pronoun.field, others[0].start, others[0].end)
                arcs.append(Arc(pronoun, other, REFERS_TO, "wrong" if arcs else "right"))
            yield pronoun, arcs

    def arcs(self, variant: Variant, original: Prediction, now: Prediction) -> list[Arc]:
        return [arc for _, arcs in self._marked(variant, original, now) for arc in arcs]

    def contrast(self, variant: Variant, before: Prediction, after: Prediction) -> tuple[str, str]:
        """For each pronoun that is now wrong: who it is, and who the model takes it for."""
        text, wanted, given = variant.text, list[str](), list[str]()
        for pronoun, arcs in () if after.unanswered else self._marked(variant, before, after):
            if any(arc.state != "right" for arc in arcs):
                for side, without, otherwise in (
                    (wanted, "wrong", "someone else"),
                    (given, "missing", NOBODY),
                ):
                    names = (text[a.target.start : a.target.end] for a in arcs if a.state != without)
                    side.append(f"{text[pronoun.start : pronoun.end]} = {' and '.join(names) or otherwise}")
        return ("; ".join(wanted), "; ".join(given)) if wanted else (self.answer(before), self.answer(after))

    def details(self, prediction: Prediction) -> dict[str, Any]:
        return super().details(replace(prediction, links=tuple(_chosen(prediction))))


def _as_gold(field: str, prediction: Prediction) -> list[Link]:
    ends = [Tag(field, each.start, each.end, "") for each in prediction.excerpts]
    return [
        Link(ends[link.source], ends[link.target], REFERS_TO, prediction.excerpts[link.target].by_words)
        for link in _chosen(prediction)
    ]
