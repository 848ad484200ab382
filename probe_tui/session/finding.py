"""A finding: a flip or a wrong row, with its verdicts. Findings with one cause form a bug."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from textwrap import shorten
from typing import ClassVar, NamedTuple

from msgspec import structs

from probe_tui.core.example import Example
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.passages import answers_questions
from probe_tui.core.prediction import Prediction
from probe_tui.core.prompt import NO_LABEL
from probe_tui.core.rule import ADDED_NEGATION, Rule, rules_of
from probe_tui.core.tasks.base import with_label
from probe_tui.core.tasks.flagging import flagged_classes
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.protocol.events import Intent, Review, Validity

MISS, FALSE_ALARM, ALREADY_WRONG = "miss", "false alarm", "already wrong"
ROW_CAUSES = (MISS, FALSE_ALARM, ALREADY_WRONG)
"""What wrong rows are grouped by, in the order that they are listed."""
UNLABELLED = "(no label)"
_PASSAGE_SHOWN = 80


@dataclass(frozen=True)
class Finding:
    """A text that the model gets wrong. As such it is a flip, which stays if its edits are undone."""

    id: str
    variant: Variant
    model: ModelInfo
    before: Prediction
    after: Prediction
    recipe: str | None
    """None for a flip made by hand."""
    validity: Validity | None = None
    """None until the judge has seen it."""
    review: Review = field(default_factory=Review)
    unmended: "Finding | None" = None
    """As it was found, if the review has mended its wording since."""
    intent: Intent | None = None
    """None unless a generator wrote it."""
    meant: str | None = None
    """The class that it was written for, if not the original's."""
    threat: Threat = "natural"
    """The one that it is counted under, and that `validity` and `review` are about."""
    other_validity: Validity | None = None
    """The judge's verdict under the other threat, if it has given one."""
    weakness: str = ""
    """The name of the weakness that a scan gave it as an example of."""

    is_flip: ClassVar[bool] = True

    @property
    def has_fixed_threat(self) -> bool:
        """A review answers one threat's question, so it holds the flip under that threat."""
        return self.validity is not None and self.review.verdict is not None

    def judged(self, verdict: Validity) -> "Finding":
        """With a new verdict. The flip moves under that verdict's threat, unless its own is fixed."""
        if verdict.threat == self.threat:
            return replace(self, validity=verdict)
        if self.has_fixed_threat:
            return replace(self, other_validity=verdict)
        return replace(self, threat=verdict.threat, validity=verdict, other_validity=self.validity)

    def verdict_under(self, threat: Threat) -> Validity | None:
        return self.validity if threat == self.threat else self.other_validity

    @cached_property
    def causes(self) -> dict[str, Rule]:
        return {rule.cause: rule for _, rule in rules_of(self.variant, self.threat)}

    @cached_property
    def general_causes(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (rule.general_cause for rule in self.causes.values()))))

    @cached_property
    def _contrast(self) -> tuple[str, str]:
        return self.model.task.contrast(self.variant, self.before, self.after)

    @property
    def original_label(self) -> str:
        return self._contrast[0]

    @property
    def presumed_label(self) -> str:
        return self.meant or self.original_label

    @property
    def label(self) -> str:
        """The right class for the changed text."""
        return self.presumed_label if self.review.label is None else self.review.label

    @property
    def has_own_label(self) -> bool:
        """Whether `label` is the changed text's gold. If not, the gold is the original's."""
        task, is_named = self.model.task, self.meant is not None or self.review.label is not None
        return task.picks_class or (task.has_classes and is_named and self.is_flip)

    @property
    def predicted(self) -> str:
        return self._contrast[1]

    @property
    def labelled(self) -> Example:
        """The original, with the gold that this finding goes by."""
        return self.model.task.resolved(self.variant.example, self.before)

    @property
    def is_failure(self) -> bool:
        """False once the label is corrected to what the model said, or mending has undone the flip.

        A reply that named no class, which some stored sessions hold as a flip, is no failure either.
        """
        if self.after.unanswered or (self.model.prompt is not None and self.predicted == NO_LABEL):
            return False
        if self.review.label is None and self.unmended is None and self.intent is None:
            return True
        if self.model.task.picks_class:
            return self.label != self.predicted
        if self.has_own_label:
            return not self.model.task.gives(self.label, self.after)
        goal = self.model.task.lenient_goal(self.variant.example, self.before)
        should_change = self.intent == "change" and self.model.task.has_classes
        return (goal.margin(self.variant, self.after) < 0) != should_change

    @property
    def is_model_labelled(self) -> bool:
        """Whether it is a new text whose label no person has confirmed."""
        return False

    @property
    def judged_valid(self) -> bool:
        return self.validity is not None and self.validity.verdict == "valid" and self.is_failure

    @property
    def stands(self) -> bool:
        """Whether it counts as a real failure until a person says otherwise."""
        return self.judged_valid

    @property
    def confirmed(self) -> bool:
        return self.review.verdict == "valid" and not self.review.scripted and self.is_failure

    @property
    def called_invalid(self) -> bool:
        """By its review, or by the judge if no person has overruled that."""
        by_judge = self.validity is not None and self.validity.verdict == "invalid"
        return self.review.verdict == "invalid" or (by_judge and not self.confirmed)

    @property
    def dismissed(self) -> bool:
        """Whether its review says that the model made no mistake."""
        return self.review.verdict == "invalid" or not self.is_failure

    def review_in_group(self, given: Review) -> Review:
        """Its review once its group has the verdict of `given`. A verdict of its own outranks that.

        Calling a group real does not overrule the judge on a flip that it found invalid.
        """
        if self.review.verdict is not None and not self.review.for_group:
            return self.review
        is_refused = self.validity is not None and self.validity.verdict == "invalid"
        if given.verdict is None or (given.verdict == "valid" and is_refused):
            rest = structs.replace(self.review, verdict=None, scripted=False, for_group=False)
            return Review() if rest == Review(author=rest.author) else rest
        return structs.replace(
            self.review, verdict=given.verdict, author=given.author, scripted=given.scripted, for_group=True
        )

    @property
    def as_case(self) -> Example:
        """The failing text with its right answer, as a suite's test takes it."""
        task = self.model.task
        changed = task.edited(self.labelled, self.variant.edits)
        is_named = self.has_own_label or self.meant is not None
        return structs.replace(changed, label=self.label if is_named else task.counted_gold(changed))

    @property
    def verdict(self) -> str | None:
        """The review's verdict, with who gave it."""
        who = "scripted" if self.review.scripted else self.review.author
        return self.review.verdict and f"{self.review.verdict} ({who or 'unsigned'})"


class WrongRow(Finding):
    """A row that the model gets wrong with no edit, by its own label or by one that a person gave it.

    `before` and `after` are the same answer. There is no change for the judge to read, so it has no validity.
    """

    is_flip = False

    @classmethod
    def of(cls, model: ModelInfo, example: Example, prediction: Prediction) -> "WrongRow":
        return cls(wrong_row_id(model, example), Variant(example), model, prediction, prediction, None)

    @cached_property
    def labelled(self) -> Example:
        example, label = self.variant.example, self.review.label
        return example if label is None else with_label(example, label)

    def _mistake(self, example: Example) -> tuple[str, str]:
        task = self.model.task
        if task.label_problem(example) or task.gold(example) is None:
            return example.label or UNLABELLED, task.counted_answer(self.after)
        return task.mistake(example, self.after)

    @cached_property
    def _contrast(self) -> tuple[str, str]:
        return self._mistake(self.labelled)

    @property
    def original_label(self) -> str:
        return self._mistake(self.variant.example)[0]

    @property
    def label(self) -> str:
        return self._contrast[0]

    @cached_property
    def is_failure(self) -> bool:
        """False once the label is corrected to what the model said."""
        return is_wrong(self.model, self.labelled, self.after)

    @property
    def stands(self) -> bool:
        return self.is_failure

    @cached_property
    def is_by_person(self) -> bool:
        """Whether only a person's word makes it wrong. The row has no label, or one that the model gives."""
        return not is_wrong(self.model, self.variant.example, self.after)

    @cached_property
    def cause(self) -> str:
        """One of ROW_CAUSES. A row whose label was corrected to the model's answer stays where it was."""
        task, example = self.model.task, self.labelled if self.is_failure else self.variant.example
        if not (flagged := flagged_classes(task)) or not is_wrong(self.model, example, self.after):
            return ALREADY_WRONG
        if task.picks_one:
            should, does = task.gold(example) in flagged, self.predicted in flagged
        else:
            switches = task.class_switches(example, self.after)
            should, does = switches.get(task.class_of(flagged[0]), (False, False))
        return ALREADY_WRONG if should == does else MISS if should else FALSE_ALARM


@dataclass(frozen=True)
class WrittenRow(WrongRow):
    """A new text that a generator wrote, and the model gets wrong.

    It is in no list of sentences. Its example has the id of the sentence or topic that it was written from.
    """

    source: str = ""
    """That sentence, topic or passage."""

    @property
    def is_model_labelled(self) -> bool:
        return not settles_the_label(self.review)

    @property
    def stands(self) -> bool:
        return self.judged_valid

    @cached_property
    def cause(self) -> str:
        if answers_questions(self.model.task):
            return f"Questions on “{shorten(self.source, _PASSAGE_SHOWN, placeholder='…')}”"
        return f"{'On the topic' if self.recipe == 'topic' else 'Grown from'} “{self.source.strip()}”"


def settles_the_label(review: Review) -> bool:
    """Whether a person has confirmed a text's label, or given it another."""
    return not review.scripted and (review.verdict == "valid" or review.label is not None)


def is_wrong(model: ModelInfo, example: Example, prediction: Prediction) -> bool:
    """Whether the row has a usable label, and the model gave an answer that is not right by it."""
    task = model.task
    if model.scores_instructions or task.label_problem(example):
        return False
    names_no_class = model.prompt is not None and task.answer(prediction) == NO_LABEL
    return task.is_right(example, prediction) is False and not names_no_class


def finding_id(model: ModelInfo, variant: Variant) -> str:
    """A flip's id. Reviews refer to ids, so this formula and the next are part of the session format."""
    return _hashed(model.key, variant.example.fields, variant.fields)


def wrong_row_id(model: ModelInfo, example: Example) -> str:
    """Rows that have one text and different labels are different findings."""
    return _hashed(model.key, example.fields, model.task.shown_gold(example))


def _hashed(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:10]


NO_CAUSE = "a change of capitals, spacing or article"


class Bug(NamedTuple):
    """The findings that share a cause, so that nine flips from one phrase read as one fault."""

    cause: str
    model_key: str
    findings: list[Finding]

    @property
    def is_of_flips(self) -> bool:
        return self.findings[0].is_flip

    def rule_of(self, finding: Finding) -> Rule | None:
        """The edit for which the finding is in this group."""
        rules = list(finding.causes.values())
        own = (rule for rule in rules if self.cause in (rule.cause, rule.general_cause))
        return next(own, rules[0] if len(rules) == 1 else None)

    @property
    def edits(self) -> list[str]:
        """The literal causes under it. A general cause, or a weakness, has several."""
        return list(dict.fromkeys(rule.cause for each in self.findings if (rule := self.rule_of(each))))


def group_by_cause(findings: Iterable[Finding]) -> list[Bug]:
    """The bugs of flips, largest first, and then those of wrong rows."""
    findings = list(findings)
    rows: dict[tuple[str, str], list[Finding]] = {}
    for row in findings:
        if isinstance(row, WrongRow):
            rows.setdefault((row.cause, row.model.key), []).append(row)
    in_order = sorted(rows, key=lambda key: (*ROW_CAUSES, key[0]).index(key[0]))
    return _bugs_of([each for each in findings if each.is_flip]) + [Bug(*key, rows[key]) for key in in_order]


def group_by_weakness(findings: Iterable[Finding]) -> list[Bug]:
    """The examples of each weakness, and then the other findings by cause."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.weakness, finding.weakness and finding.model.key), []).append(finding)
    others = groups.pop(("", ""), [])
    return [Bug(*key, own) for key, own in groups.items()] + group_by_cause(others)


def _bugs_of(flips: list[Finding]) -> list[Bug]:
    """A flip of several edits goes with the edit that most flips share."""
    causes = [(flip, [(name, flip.model.key) for name in flip.causes or (NO_CAUSE,)]) for flip in flips]
    shared = Counter(cause for _, own in causes for cause in own)
    rank = {cause: place for place, (cause, _) in enumerate(shared.most_common())}
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding, own in causes:
        groups.setdefault(min(own, key=rank.__getitem__), []).append(finding)
    bugs = _generalised([Bug(*cause, found) for cause, found in groups.items()])
    return sorted(bugs, key=lambda bug: -len(bug.findings))


def _generalised(bugs: list[Bug]) -> list[Bug]:
    """Joins bugs that share a general cause. An edit with several flips of its own keeps its heading.

    Added negations are the exception: their wording is known not to matter.
    """

    def general_causes(bug: Bug) -> list[tuple[str, str]]:
        first = bug.findings[0]
        if len(bug.findings) == 1:
            return [(name, bug.model_key) for name in first.general_causes]
        rule = first.causes.get(bug.cause)
        is_negation = rule is not None and not rule.disguise and rule.general_cause == ADDED_NEGATION
        return [(ADDED_NEGATION, bug.model_key)] * is_negation

    options = [general_causes(bug) for bug in bugs]
    shared = Counter(cause for own in options for cause in own)
    joined: dict[tuple[str, str], list[Bug]] = {}
    for bug, own in zip(bugs, options, strict=True):
        joined.setdefault(max(own, key=shared.__getitem__, default=(bug.cause, bug.model_key)), []).append(
            bug
        )
    return [
        parts[0] if len(parts) == 1 else Bug(*cause, [each for part in parts for each in part.findings])
        for cause, parts in joined.items()
    ]
