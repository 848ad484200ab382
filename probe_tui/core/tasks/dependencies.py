"""Dependency parsing: the model gives each word a head and a relation."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Span, Tag
from probe_tui.core.link_forms import find_end
from probe_tui.core.parses import ROOT, check_heads, not_universal, plain_relation, scheme_of
from probe_tui.core.prediction import Prediction
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.base import Goal
from probe_tui.core.tasks.links import LinkErrors, LinkTask, given_links
from probe_tui.core.tasks.parser_results import read_parse
from probe_tui.core.tasks.values import ExplainedText, Measure, RowScore, TaskMetric
from probe_tui.core.units import unit_spans
from probe_tui.core.variant import Edit, Variant
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

_LAS = Measure(
    "LAS",
    "The share of words with the right head and relation, as an F1 where the model's tokens differ from the "
    "gold's. Punctuation counts, and subtypes do not. Easy words such as articles hide the rest.",
)
_UAS = "The same as LAS, but only the head must be right."
_NUMBERED = re.compile(r"(\d{1,6}):(\S+)")
_ARC = re.compile(r"\s*([\w:]+)\((\S+?)(?:, *(\S+?))?\)\s*(?:;(?=\s|\w|$)|$)")
_TELLING = ("dobj", "pobj", "prep")


class Dependencies(LinkTask):
    description = "parses sentences"
    scores_title = "Arcs"
    no_links = "no words"
    protects_ends = False
    right_means = "Here a row is right if all of its arcs are, as for attacks."
    label_shape = (
        "Give HEAD:RELATION for each word between spaces, as in 2:nsubj 0:root. "
        "Or name some arcs, as in nsubj(left, Ada); root(left)."
    )
    result_shape = (
        "It should give, for each text, a spaCy Doc or a list of all its words, such as "
        "[{'text': 'Ada', 'head': 2, 'deprel': 'nsubj'}, {'text': 'left', 'head': 0, 'deprel': 'root'}]. "
        "Words count from 1, and a root's head is 0."
    )

    def read_result(self, text: str, result: Any) -> Prediction:
        return read_parse(text, result)

    @classmethod
    def labels_in(cls, trial: Sequence[Prediction]) -> tuple[str, ...]:
        """Not all of the model's relations, but enough to tell its scheme."""
        return tuple(sorted({link.name for prediction in trial for link in prediction.links if link.name}))

    def subject(self, example: Example) -> Subject:
        return "parsing"

    def check_fields(self, example: Example) -> None:
        if len(example.fields) > 1:
            raise ProbeError("This model parses one text, not a pair.", "Give it one, or use --text-column.")

    def identity(self, link: Link) -> Hashable:
        return *_attachment(link), plain_relation(link.name)

    def in_words(self, source: str, name: str, target: str) -> str:
        return f"{ROOT}({target})" if name == ROOT else f"{name}({source}, {target})"

    def expected(self, example: Example) -> tuple[Link, ...] | None:
        if example.links and {example.scheme, scheme_of(self.labels)} == {"universal", "other"}:
            raise self._other_scheme(example)
        return super().expected(example)

    def _other_scheme(self, example: Example) -> ProbeError:
        is_universal = example.scheme == "universal"
        odd = not_universal(self.labels if is_universal else (link.name for link in example.links or ()))
        shown = ", ".join(sorted(set(odd), key=lambda name: (name not in _TELLING, name))[:3])
        one, other = ("file's", "model's") if is_universal else ("model's", "file's")
        return ProbeError(
            f"The {one} parses follow Universal Dependencies, and the {other} do not"
            f"{f' (they have {shown})' if shown else ''}, so nearly every row would count as wrong.",
            "To attack, stress or scan the model against its own parses, add --label-column none. "
            "To evaluate it, give a treebank in its own scheme.",
        )

    def read_label(self, example: Example) -> tuple[Link, ...]:
        label = (example.label or "").strip()
        parts = [found for part in label.split() if (found := _NUMBERED.fullmatch(part))]
        if len(parts) < len(label.split()):
            return self._named_arcs(example, label)
        words = [Tag(example.edited_field, *word.span(), "") for word in re.finditer(r"\S+", example.text)]
        heads = [int(part[1]) for part in parts]
        try:
            if len(parts) != len(words):
                raise ValueError(f"it has {counted(len(parts), 'arc')} for {counted(len(words), 'word')}")
            check_heads(heads)
        except ValueError as error:
            raise ProbeError(f"The label is not a parse: {error}.", self.label_shape) from None
        return tuple(
            Link(words[head - 1], word, part[2]) if head else Link(word, word, ROOT)
            for word, head, part in zip(words, heads, parts, strict=True)
        )

    def _named_arcs(self, example: Example, label: str) -> tuple[Link, ...]:
        links, place = [], 0
        while place < len(label):
            if (arc := _ARC.match(label, place)) is None or (arc[1].lower() == ROOT) != (arc[3] is None):
                raise ProbeError(f"The label '{label[place:].strip()[:60]}' is not an arc.", self.label_shape)
            head, word = (find_end(example, each) for each in (arc[2], arc[3] or arc[2]))
            links.append(Link(head, word, arc[1] if arc[3] else ROOT))
            place = arc.end()
        return tuple(links)

    def _same_answer(self, before: Prediction, after: Prediction) -> bool:
        """Of as many words, the trees are compared. Otherwise the longer text must have the other's arcs."""
        if len(before.links) == len(after.links):
            one, other = (
                [(a.source, plain_relation(a.name)) for a in each.links] for each in (before, after)
            )
            return one == other
        fewer, more = sorted(
            (Counter(arc.name.casefold() for arc in self._scores(each)) for each in (before, after)),
            key=Counter.total,
        )
        return fewer <= more

    def spelt_out(self, example: Example) -> Example:
        """Its words are its tags too, which keeps transformations to one word for another."""
        example = super().spelt_out(example)
        words = {link.target.start: link.target for link in example.links or ()}
        return replace(example, tags=tuple(words[start] for start in sorted(words)))

    def edited(self, example: Example, edits: Sequence[Edit]) -> Example:
        """The arcs of reworded words are no longer known."""
        gold, reworded = self.expected(example), list(filter(_rewords, edits))
        known = gold and tuple(a for a in gold if not any(e.overlaps(x) for e in reworded for x in a.ends))
        return super().edited(replace(example, links=known), edits)

    def errors(self, variant: Variant, gold: Sequence[Link], prediction: Prediction) -> LinkErrors:
        """Words that were added or reworded may have any arcs, and may be any word's head."""
        reworded = [Span(edit.field, *variant.locate(edit)) for edit in variant.edits if _rewords(edit)]

        def is_open(word: Span) -> bool:
            return any(map(word.overlaps, reworded)) or (bool(variant.edits) and variant.is_added(word))

        given = given_links(variant.example.edited_field, prediction)
        found = set(map(self.identity, given))
        errors = LinkErrors([], [])
        for link in gold:
            if self.identity(link) not in found and not any(map(is_open, link.ends)):
                instead = [each for each in given if each.target.overlaps(link.target)]
                if not any(is_open(each.source) for each in instead):
                    errors.missing.append(link)
                    errors.extra.extend(each for each in instead if each not in errors.extra)
        return errors

    def explained(self, sides: Sequence[ExplainedText], side: ExplainedText, wanted: str) -> tuple[str, Goal]:
        return "the lead of the least sure arc", super().explained(sides, side, wanted)[1]

    @property
    def measure(self) -> Measure:
        return _LAS

    def mark(self, example: Example, prediction: Prediction) -> RowScore:
        gold, given = _gold_and_given(example, prediction)
        return _overlap(map(self.identity, gold), map(self.identity, given))

    @property
    def metrics(self) -> Sequence[TaskMetric]:
        def unlabelled(example: Example, prediction: Prediction) -> RowScore:
            gold, given = _gold_and_given(self.spelt_out(example), prediction)
            return _overlap(map(_attachment, gold), map(_attachment, given))

        return [TaskMetric("UAS", _UAS, unlabelled)]


def _attachment(link: Link) -> tuple[int, int, int, int]:
    return link.source.start, link.source.end, link.target.start, link.target.end


def _rewords(edit: Edit) -> bool:
    """Whether it does more than replace one word by one, or add words beside one."""
    old, new = ([text[start:end] for start, end in unit_spans(text)] for text in (edit.old, edit.new))
    if edit.old.casefold() == edit.new.casefold():
        return False
    return len(old) > 1 or (
        len(old) == 1 and len(new) > 1 and old[0].casefold() not in edit.new.casefold().split()
    )


def _gold_and_given(example: Example, prediction: Prediction) -> tuple[Sequence[Link], list[Link]]:
    """The model's arcs count only where the gold has a word."""
    gold = example.links or ()
    known = {place for link in gold for place in range(link.target.start, link.target.end)}
    given = given_links(example.edited_field, prediction)
    return gold, [link for link in given if not known.isdisjoint(range(link.target.start, link.target.end))]


def _overlap(gold: Iterable[Hashable], given: Iterable[Hashable]) -> RowScore:
    wanted, found = set(gold), set(given)
    return RowScore(2 * len(wanted & found), len(wanted) + len(found))
