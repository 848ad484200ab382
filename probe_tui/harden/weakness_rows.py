"""Makes the rows that teach a model out of a weakness: its edit applied to training rows, or its slice."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example
from probe_tui.core.results.weakness import Pattern, Weakness
from probe_tui.core.tasks.base import with_label
from probe_tui.harden.weakness_trials import WeaknessTrials
from probe_tui.scan.edit_trials import Outcome
from probe_tui.scan.edits.base import Applied
from probe_tui.scan.remeasuring import label_of_rows
from probe_tui.scan.scan_row import ScanRow
from probe_tui.util.jobs import complete

TRIED_FOR_EACH = 2
"""So many edits are scored for each that is kept."""
COUNTERWEIGHT = 0.3
"""The share of rows that have another label. Without them the edit itself would come to mean the label."""
MOST_DRAWS = 4
"""Of one edit of one row, where rows are few."""
MOST_PATTERNS = 3
"""Of the weaknesses that were merged into one. They share half its rows."""
_ROWS_LOOKED_AT = 10
"""For each that is wanted, since an edit may have a place in few rows."""


class MadeRow(NamedTuple):
    example: Example
    """With its gold. The original's answer stands in for a missing label."""
    source: ScanRow
    """The row that it was made from."""
    is_counterweight: bool = False
    changes_answer: bool = False


def rows_against(
    trials: WeaknessTrials, weakness: Weakness, merged: Sequence[Weakness], count: int
) -> list[MadeRow]:
    """Up to `count` different rows."""
    parts = [each for each in merged if can_try(trials, each)][:MOST_PATTERNS]
    rows = [row for part in parts for row in _rows_of(trials, part, count // (2 * len(parts)))]
    rows += _rows_of(trials, weakness, count - len(rows))
    return list({tuple(row.example.fields.values()): row for row in rows}.values())


def can_try(trials: WeaknessTrials, weakness: Weakness) -> bool:
    """False for an edit that does not suit this model, and for a gate's line about the rows as a whole."""
    if weakness.evidence == "slice":
        return weakness.pattern.family != "rows"
    return trials.library.knows(weakness.pattern)


def _rows_of(trials: WeaknessTrials, weakness: Weakness, count: int) -> list[MadeRow]:
    others = round(COUNTERWEIGHT * count)
    if weakness.evidence == "slice":
        inside, outside = trials.members(weakness)
        rows = sorted(trials.rows_at(inside[: TRIED_FOR_EACH * count]), key=lambda row: row.margin)
        rivals = list(trials.rows_at(outside[: min(others, len(rows))]))
        return [
            *(MadeRow(row.example, row) for row in rows[: count - len(rivals)]),
            *(MadeRow(row.example, row, is_counterweight=row.is_right) for row in rivals),
        ]
    pattern, label = weakness.pattern, label_of_rows(weakness)
    # An edit that changes the answer must change it both ways, or it would come to mean one answer.
    changes_answer = trials.edits.describe(pattern).should_change
    others = count // 2 if changes_answer else others
    rivals_edited = islice(_edits(trials, pattern, label, others, has_label=False), others * bool(label))
    weights = [
        MadeRow(_example(row, edit), row, is_counterweight=not changes_answer, changes_answer=changes_answer)
        for row, edit in rivals_edited
    ]
    hardest = _hardest(trials, pattern, label, count - len(weights))
    return [*hardest, *weights[: len(hardest)]]


def _hardest(trials: WeaknessTrials, pattern: Pattern, label: str, count: int) -> list[MadeRow]:
    """The edits on which the model does worst. It learns little from those that it already withstands."""
    about, wanted = trials.edits.describe(pattern), TRIED_FOR_EACH * count
    edits = list(islice(_edits(trials, pattern, label, wanted), wanted))
    scorer = trials.scorer.estimator or trials.scorer
    predictions = complete(scorer.score([edit.variant.fields for _, edit in edits]))
    tried = []
    for (row, edit), prediction in zip(edits, predictions, strict=True):
        if not prediction.unanswered:
            margin = trials.task.goal(row.example, row.prediction).margin(edit.variant, prediction)
            lead = -margin if about.should_change else margin
            tried.append((Outcome(pattern, row, edit.variant, lead, lead < 0), edit))
    tried = sorted(tried, key=lambda pair: pair[0].margin)[:count]
    # Picking the worst also picks any edit that changed the meaning, so the judge reads those that need it.
    complete(trials.edits.judge([outcome for outcome, _ in tried if outcome.broke]))
    return [
        MadeRow(_example(outcome.row, edit), outcome.row, changes_answer=about.should_change)
        for outcome, edit in tried
        if outcome.broke or outcome.margin >= 0
    ]


def _edits(
    trials: WeaknessTrials, pattern: Pattern, label: str, wanted: int, has_label: bool = True
) -> Iterator[tuple[ScanRow, Applied]]:
    """Different edits of rows that the model gets right. No row has a second until all have had one."""
    rows, suited = trials.right_rows(label, _ROWS_LOOKED_AT * wanted, has_label), list[ScanRow]()
    seen: set[tuple[str, ...]] = set()

    def drawn(row: ScanRow, number: int) -> Iterator[tuple[ScanRow, Applied]]:
        edit = trials.draw(pattern, row, number)
        if edit is not None and (key := tuple(edit.variant.fields.values())) not in seen:
            seen.add(key)
            yield row, edit

    while part := list(islice(rows, min(wanted, 32))):
        if has_label:  # a counterweight need not hit the strongest word, so it costs no queries
            queries = [query for row in part for query in trials.library.queries(pattern, row)]
            complete(trials.edits.answer(queries, roughly=True))
        for pair in (pair for row in part for pair in drawn(row, 0)):
            suited.append(pair[0])
            yield pair
    yield from (pair for number in range(1, MOST_DRAWS) for row in suited for pair in drawn(row, number))


def _example(row: ScanRow, edit: Applied) -> Example:
    changed = replace(edit.variant.as_example(), id=row.example.id)
    return changed if edit.new_label is None else with_label(changed, edit.new_label)
