"""The texts of one hardening: findings and users' rows, split so that none is both trained and tested on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from msgspec.structs import replace
from scipy.cluster.hierarchy import DisjointSet

from probe_tui.core.example import Example
from probe_tui.core.numbering import UnclearNumbers
from probe_tui.core.results.weakness import Weakness
from probe_tui.core.tasks import Task
from probe_tui.core.tasks.base import without_gold
from probe_tui.core.words import folded
from probe_tui.data.numbered import with_numbering
from probe_tui.evaluate.rows import label_problem, usable_rows
from probe_tui.harden.scan_split import ScanSplit, split_for_scan
from probe_tui.session.finding import Finding, WrittenRow
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.state import SessionState
from probe_tui.session.tally import FindingKinds, Standing, left_out_words, only, tally
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import complete
from probe_tui.util.numbers import counted

FEWEST_FINDINGS = 10
STANDINGS: dict[Standing, str] = {"confirmed": "confirmed", "valid": "valid", "all": "raw"}

Wording = tuple[str, ...]
Cells = dict[Wording, dict[str, str]]
"""For each row, its values in its file's other columns."""


class TrainingPair(NamedTuple):
    """A text that fooled a model, with its right label."""

    example: Example
    original: Example
    """Itself, if nothing was edited. It has no label if a review has put that in doubt."""
    is_wrong_row: bool = False

    @property
    def texts(self) -> tuple[Example, Example]:
        return self.example, self.original


def wording(example: Example) -> Wording:
    return tuple(map(folded, example.fields.values()))


def _exact(fields: dict[str, str]) -> Wording:
    return tuple(fields.values())


def training_pairs_in(
    states: Sequence[SessionState],
    standing: Standing,
    kinds: FindingKinds = "both",
    scan: ScanResults | None = None,
) -> list[TrainingPair]:
    """Each text once. One that the sessions disagree about is left out.

    So are the examples of `scan`, because most come from the rows that measure its weaknesses.
    """
    examples = {name for names in scan.findings.values() for name in names} if scan else ()
    findings = [finding for state in states for finding in state.findings.values()]
    rejected = {_exact(each.variant.fields) for each in findings if each.review.verdict == "invalid"}
    failures = (finding for finding in only(findings, standing, kinds) if finding.is_failure)
    failures = (finding for finding in failures if finding.id not in examples)
    training_pairs = [
        _training_pair(finding) for finding in failures if standing == "all" or _has_sure_label(finding)
    ]
    training_pairs += [
        TrainingPair(example, example) for state in states for example in state.rounds.validated_examples()
    ]
    distinct = {(_exact(each.example.fields), each.example.label): each for each in training_pairs}
    labels = Counter(text for text, _ in distinct)
    return [each for (text, _), each in distinct.items() if labels[text] == 1 and text not in rejected]


def _has_sure_label(finding: Finding) -> bool:
    """The judge says only that the meaning stayed. The label must come from the data, or from a person."""
    if (
        not finding.is_flip
        or finding.confirmed
        or (finding.review.label is not None and not finding.review.scripted)
    ):
        return True
    task, original = finding.model.task, finding.variant.example
    return task.label_problem(original) is None and bool(task.is_right(original, finding.before))


def unlabelled_note(states: Sequence[SessionState], standing: Standing) -> str:
    findings = only((finding for state in states for finding in state.findings.values()), standing)
    if standing == "all" or not (unsure := sum(not _has_sure_label(finding) for finding in findings)):
        return ""
    return (
        f"Left out {counted(unsure, 'valid flip')} whose label is only the model's own answer. "
        "Attack labelled rows, or confirm them on the Review screen."
    )


def model_labelled_note(states: Sequence[SessionState], standing: Standing, kinds: FindingKinds) -> str:
    findings = only((finding for state in states for finding in state.findings.values()), standing, kinds)
    count = sum(finding.is_model_labelled and finding.is_failure for finding in findings)
    note = (
        f"Taking {counted(count, 'model-labelled new text')}. To leave such texts out, use --only confirmed."
    )
    return note * bool(count)


def _training_pair(finding: Finding) -> TrainingPair:
    original = finding.variant.example
    changed = Example(finding.id, finding.variant.fields, finding.label, edited=original.edited)
    if not finding.model.task.picks_class:  # its gold may be spans, which have moved with the edits
        changed = replace(finding.as_case, id=finding.id, locked=())
    if not finding.is_flip:
        if isinstance(
            finding, WrittenRow
        ):  # its source ties it to its kin, so that they are held out together
            return TrainingPair(changed, Example(original.id, {original.edited_field: finding.source}))
        return TrainingPair(changed, changed, is_wrong_row=True)
    if finding.label != finding.presumed_label:
        return TrainingPair(changed, without_gold(original))
    if not finding.model.task.picks_class:
        return TrainingPair(changed, finding.model.task.spelt_out(finding.labelled))
    return TrainingPair(changed, replace(original, label=finding.original_label, numbering=None))


def check_enough(
    training_pairs: Sequence[TrainingPair],
    states: Sequence[SessionState],
    standing: Standing,
    kinds: FindingKinds = "both",
) -> None:
    if len(training_pairs) >= FEWEST_FINDINGS:
        return
    findings = [finding for state in states for finding in state.findings.values()]
    steps = [unlabelled_note(states, standing), left_out_words(findings, standing, kinds)]
    if standing == "confirmed" and len(training_pairs_in(states, "valid", kinds)) >= FEWEST_FINDINGS:
        steps = ["Confirm more on the Review screen, or use --only valid to take the judge's word."]
    elif len(training_pairs_in(states, "all", kinds)) < FEWEST_FINDINGS:
        steps = []
    raise ProbeError(
        f"Too few findings to train on: {counted(len(training_pairs), f'usable {STANDINGS[standing]} one')}, "
        f"of the {FEWEST_FINDINGS} needed ({tally(findings)}).",
        " ".join(filter(None, steps)) or "Attack more rows, or give more sessions.",
    )


def in_classes_of(task: Task, training_pairs: Sequence[TrainingPair]) -> list[TrainingPair]:
    """Those whose label the model has, under its name for it.

    Another model may call its classes by numbers, which are settled together, as a file's are.
    """
    texts = with_numbering(_both(training_pairs))
    try:
        named = [with_class_name(task, text) for text in texts]
    except UnclearNumbers as error:
        raise ProbeError(
            error.cause, "Give the model's classes those names, in order, with --labels."
        ) from error
    renamed = zip(named[::2], named[1::2], (each.is_wrong_row for each in training_pairs), strict=True)
    return [TrainingPair(*parts) for parts in renamed if parts[0].has_gold]


def with_class_name(task: Task, example: Example) -> Example:
    """With its gold in the model's own words, or with none if the model has no words for it."""
    example = task.fit(example)
    return without_gold(example) if label_problem(task, example) else task.spelt_out(example)


def novel_in(states: Sequence[SessionState]) -> Iterator[Example]:
    """What the `novel` generator wrote, unless a person rejected it or gave it one of the model's classes."""
    for batch in (batch for state in states for batch in state.batches.values()):
        for draft in batch.kept:
            is_novel = draft.scored is not None and draft.scored.intent == "novel"
            if (
                is_novel
                and draft.review.verdict != "invalid"
                and not batch.model.task.is_label(draft.review.label or "")
            ):
                yield Example(f"{batch.id}.{draft.number}", batch.variant(draft).fields)


def hold_out(
    training_pairs: Sequence[TrainingPair], share: float, seed: int
) -> tuple[list[TrainingPair], list[TrainingPair]]:
    """Those to train on, and the rest. Findings that share an original, at any remove, stay together."""
    kin = DisjointSet(map(wording, _both(training_pairs)))
    for training_pair in training_pairs:
        kin.merge(*map(wording, training_pair.texts))
    by_root: dict[Wording, list[TrainingPair]] = {}
    for training_pair in training_pairs:
        by_root.setdefault(kin[wording(training_pair.original)], []).append(training_pair)
    families = list(by_root.values())
    Random(seed).shuffle(families)
    held: list[TrainingPair] = []
    while len(families) > 1 and len(held) < share * len(training_pairs):
        held += families.pop()
    return [training_pair for family in families for training_pair in family], held


@dataclass(frozen=True)
class TrainingSources:
    """As the user gave them. A file that was not given has no rows."""

    training_pairs: Sequence[TrainingPair]
    train: Sequence[Example]
    dev: Sequence[Example]
    novel: Sequence[Example]
    scan: ScanResults | None = None
    weaknesses: Sequence[Weakness] = ()
    """Those of the scan that are trained on."""
    cells: Cells = field(default_factory=dict)

    def columns_of(self, rows: Sequence[Example]) -> dict[str, tuple[str, ...]]:
        """The columns that the scan had. A cell is empty where a row's file lacks it."""
        names = self.scan.start.data.columns if self.scan else ()
        return {name: tuple(self.cells.get(wording(x), {}).get(name, "") for x in rows) for name in names}


@dataclass(frozen=True)
class TrainingData:
    """Labels are the model's own names for its classes."""

    findings: list[Example]
    originals: list[Example]
    train: list[Example]
    novel: list[Example]
    held_out: list[Example]
    held_out_novel: list[Example]
    dev: list[Example]
    notes: list[str]
    wrong_rows: frozenset[str] = frozenset()
    """The ids of those among `findings` and `held_out` that were wrong with no edit."""
    unseen: Sequence[Example] = ()
    """The rows that measure a scan's weaknesses. None suggested one, or is like a row trained on."""
    trains_on_the_scan: bool = False
    """Whether the training may see some of the scan's rows."""

    def apart(self, findings: Sequence[Example]) -> tuple[list[Example], list[Example]]:
        """The flips and attempts among them, and the wrong rows."""
        rows = [each for each in findings if each.id in self.wrong_rows]
        return [each for each in findings if each.id not in self.wrong_rows], rows


def sort_out(sources: TrainingSources, task: Task, share: float, seed: int) -> TrainingData:
    notes: list[str] = []

    def labelled(flag: str, rows: Sequence[Example]) -> list[Example]:
        if not rows:
            return []
        try:
            usable = complete(usable_rows(flag, rows, [task]))
        except UnclearNumbers as error:
            raise ProbeError(f"{flag}: {error.cause}", error.next_step) from error
        notes.extend(filter(None, [usable.left_out]))
        return [with_class_name(task, row) for chunk in usable.chunks() for row in chunk]

    def without(flag: str, rows: list[Example], others: Sequence[Example], why: str) -> list[Example]:
        barred = set(map(wording, others))
        kept = [row for row in rows if wording(row) not in barred]
        if len(kept) < len(rows):
            notes.append(f"Left out {counted(len(rows) - len(kept), 'row')} of {flag}: {why}.")
        return kept

    _check_shapes(sources)
    training_pairs = in_classes_of(task, sources.training_pairs)
    if strays := len(sources.training_pairs) - len(training_pairs):
        problem = f"{counted(strays, 'finding')} with a label that is not among {', '.join(task.labels[:10])}"
        if len(training_pairs) < FEWEST_FINDINGS and sources.scan is None:
            raise ProbeError(
                f"Too few findings are left without the {problem}.", "Name the model's classes with --labels."
            )
        notes.append(f"Left out {problem}.")
    taught, held = hold_out(training_pairs, share, seed)
    novel = {wording(text): TrainingPair(text, text) for text in sources.novel}
    taught_novel, held_novel = hold_out(list(novel.values()), share, seed)
    dev = without("--dev", labelled("--dev", sources.dev), _both(taught), "training sees their findings")
    # A row needs no label to be edited, or to keep the original's outputs.
    bare = [task.fit(row) for row in sources.train if sources.scan and not row.has_gold]
    train = labelled("--train", [row for row in sources.train if row.has_gold or not sources.scan])
    train += filter(task.can_read, bare)
    train = without("--train", train, [*dev, *_both(held)], "they are in --dev, or held out with a finding")
    Random(seed).shuffle(train)
    split = ScanSplit(train, dev, [], False, [])
    if (scan := sources.scan) is not None:
        rows = [with_class_name(task, row) for row in scan.start.data.rows]
        given = train if sources.train else None, dev if sources.dev else None
        split = split_for_scan(rows, scan.start.config.seed, *given, _both(taught), _both(held))
    wrong = {wording(each.example) for each in taught if each.is_wrong_row}  # whose own label holds
    originals = {
        wording(original): original for text, original, _ in taught if original.fields != text.fields
    }
    return TrainingData(
        findings=_texts(taught),
        originals=[original for key, original in originals.items() if original.has_gold and key not in wrong],
        train=split.train,
        novel=_texts(taught_novel),
        held_out=_texts(held),
        held_out_novel=_texts(held_novel),
        dev=split.dev,
        notes=[*notes, *split.notes],
        wrong_rows=frozenset(each.example.id for each in training_pairs if each.is_wrong_row),
        unseen=split.unseen,
        trains_on_the_scan=split.trains_on_the_scan,
    )


def _texts(training_pairs: Sequence[TrainingPair]) -> list[Example]:
    return [training_pair.example for training_pair in training_pairs]


def _both(training_pairs: Sequence[TrainingPair]) -> list[Example]:
    return [example for training_pair in training_pairs for example in training_pair.texts]


def _check_shapes(sources: TrainingSources) -> None:
    """Pairs mixed with single texts mean that a column was misread."""
    [first, *_] = sources.scan.start.data.rows if sources.scan else _texts(sources.training_pairs)
    size, own = len(first.fields), "scan's first row" if sources.scan else "first finding"
    groups = {
        "another finding": _texts(sources.training_pairs),
        "a row of --train": sources.train,
        "a row of --dev": sources.dev,
        "a novel example": sources.novel,
    }
    for name, rows in groups.items():
        if odd := next((row for row in rows if len(row.fields) != size), None):
            raise ProbeError(
                f"The {own} has {counted(size, 'text')}, and {name} has {len(odd.fields)}.",
                "Give sessions and files of one task, and check --text-column and --pair-column.",
            )
