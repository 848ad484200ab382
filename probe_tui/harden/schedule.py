"""The schedule: each training step's texts, fixed beforehand so that a resumed run takes the same steps."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from probe_tui.catalogue.transformations import TRANSFORMATIONS
from probe_tui.checks.transforming import make_context, open_transformation
from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks import Task
from probe_tui.harden.settings import TrainingSettings
from probe_tui.harden.training_data import TrainingData
from probe_tui.harden.weakness_rows import MadeRow
from probe_tui.resources.resources import Resources
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import complete

SYNONYMS = "wordnet-synonyms"
BATCHES_SORTED_TOGETHER = 8
KNOWN_FOR_EACH_NOVEL = 4
Score = Callable[[Sequence[Example]], list[Prediction]]
"""Gives the original's outputs."""


class TrainingText(NamedTuple):
    example: Example
    is_taught: bool = True
    """Whether it is taught its gold. If not, it keeps the original's outputs."""
    kept: tuple[float, ...] = ()
    """The original's logits for it, or for the row that it was made from."""
    switches: dict[int, bool] = {}
    """For a multi-label model, the classes that it is taught. The others keep the original's outputs."""


class TrainingStep(NamedTuple):
    known: list[TrainingText]
    novel: list[Example]


class Schedule(NamedTuple):
    steps: list[TrainingStep]
    mixed_in: int
    reworded: int
    """Rows of the training data, and copies with synonyms, over all epochs."""


class _Wanted(NamedTuple):
    """A text, before the original's outputs are known."""

    example: Example
    source: Example
    """The text whose outputs it may keep."""
    may_keep: bool = False


def make_schedule(
    resources: Resources,
    data: TrainingData,
    made: Sequence[MadeRow],
    settings: TrainingSettings,
    score: Score,
) -> Schedule:
    random, steps, reworded = Random(settings.seed), [], 0
    train, novel = _endless(data.train, random), _endless(data.novel, random)
    mixed_in = min(len(data.train), settings.mix * (len(data.findings) + len(made)))
    always = [_Wanted(row, row) for row in (*data.findings, *data.originals)]
    always += [
        _Wanted(
            row.example,
            row.example if row.changes_answer else row.source.example,
            settings.distil and (row.is_counterweight or not (row.source.is_labelled or row.changes_answer)),
        )
        for row in made
    ]
    for epoch in range(settings.epochs):
        mixed = list(islice(train, mixed_in))
        if settings.distil and resources.victim.info.task.picks_class:
            mixed[1::2] = map(_spliced, mixed[::2], mixed[1::2])
        wanted = [*always, *(_Wanted(row, row, settings.distil) for row in mixed)]
        if settings.synonyms:
            reword = _rewording(resources, [each.example for each in wanted], settings.seed + epoch)
            copies = [each._replace(example=copy) for each in wanted if (copy := reword(each.example))]
            wanted, reworded = wanted + copies, reworded + len(copies)
        for batch in _batches(_texts(resources.victim.info.task, wanted, score), settings.batch_size, random):
            steps.append(TrainingStep(batch, list(islice(novel, max(1, len(batch) // KNOWN_FOR_EACH_NOVEL)))))
    return Schedule(steps, mixed_in * settings.epochs, reworded)


def _texts(task: Task, wanted: Sequence[_Wanted], score: Score) -> list[TrainingText]:
    """A text that may keep the original's outputs does so unless they are wrong."""
    has_switches = task.has_classes and not task.picks_one
    asked = [
        place
        for place, each in enumerate(wanted)
        if has_switches or not each.example.has_gold or (each.may_keep and task.scores_labels)
    ]
    texts: list[TrainingText | None] = [TrainingText(each.example) for each in wanted]
    for place, old in zip(asked, score([wanted[place].source for place in asked]), strict=True):
        example, source, may_keep = wanted[place]
        if old.unanswered:
            texts[place] = None
            continue
        is_taught = not (may_keep and task.scores_labels) or task.is_right(source, old) is False
        example = task.spelt_out(task.resolved(example, old))
        switches = task.class_switches(example, old) if has_switches and is_taught else {}
        texts[place] = TrainingText(
            example, is_taught, old.logits, {n: on for n, (on, _) in switches.items()}
        )
    return list(filter(None, texts))


def _spliced(one: Example, other: Example) -> Example:
    """Half of each, with no label.

    A model is sure of the rows that it was trained on, so holding those does not hold its boundary.
    A splice often lies near the boundary.
    """
    text = one.text[: _middle(one.text)] + other.text[_middle(other.text) :]
    return Example(other.id, other.fields | {other.edited_field: text}, edited=other.edited)


def _middle(text: str) -> int:
    """At a space, if the text has one after its middle."""
    return max(len(text) // 2, text.find(" ", len(text) // 2))


def _endless(rows: Sequence[Example], random: Random) -> Iterator[Example]:
    """No row comes again until all have come. The first have been scored already, if any have."""
    yield from rows
    while rows:
        yield from random.sample(rows, len(rows))


def _rewording(resources: Resources, rows: list[Example], seed: int) -> Callable[[Example], Example | None]:
    subject = resources.victim.info.task.subject(rows[0])
    if TRANSFORMATIONS[SYNONYMS].effect_on(subject) != "keeps":
        raise ProbeError("For this model's classes, a synonym may change the label.", "Leave --synonyms out.")
    context = complete(make_context(resources, subject, rows))
    return complete(open_transformation(resources, context, [SYNONYMS], seed))


def _batches(texts: list[TrainingText], size: int, random: Random) -> list[list[TrainingText]]:
    """In random order, each of texts of about one length, which leaves little padding."""
    shuffled, window, batches = random.sample(texts, len(texts)), size * BATCHES_SORTED_TOGETHER, []
    for start in range(0, len(texts), window):
        alike = shuffled[start : start + window]
        alike.sort(key=lambda text: sum(map(len, text.example.fields.values())))
        batches += [alike[first : first + size] for first in range(0, len(alike), size)]
    return random.sample(batches, len(batches))
