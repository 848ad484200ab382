"""Which rows a scan's weaknesses are trained on, and which are kept to measure them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from probe_tui.core.example import Example
from probe_tui.scan.split import near_copy_groups, split_rows, unlike
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import complete
from probe_tui.util.numbers import counted

MOST_TRAINING_ROWS = 10_000
"""Each is compared with every held-out row."""


class ScanSplit(NamedTuple):
    train: list[Example]
    dev: list[Example]
    unseen: list[Example]
    trains_on_the_scan: bool
    notes: list[str]


def split_for_scan(
    rows: Sequence[Example],
    seed: int,
    train: Sequence[Example] | None,
    dev: Sequence[Example] | None,
    taught: Sequence[Example],
    held: Sequence[Example],
) -> ScanSplit:
    """The scan's finding half stands in for a missing `train`, and its confirming half for a missing `dev`.

    `rows` and `seed` are the scan's. `taught` and `held` are the other findings' texts.
    """
    sides = split_rows(complete(near_copy_groups(rows)), seed)
    finding, confirming = ([rows[place] for place in side] for side in sides)
    offered = finding if train is None else train[:MOST_TRAINING_ROWS]
    kept = unlike(offered, [*confirming, *(dev or ()), *held])
    if not kept:
        raise ProbeError(
            "No row is left to train on: each is too like those that measure the result.",
            "Give --train other rows than those of the scan and of --dev.",
        )
    notes = []
    if dropped := len(offered) - len(kept):
        notes.append(f"Left out {counted(dropped, 'training row')} too like those that measure the result.")
    if train is None:
        notes.append("It took half the scan's rows to train on. Give --train for more, or for other kinds.")
    unseen = unlike(confirming, taught)
    if seen := len(confirming) - len(unseen):
        notes.append(f"The findings come from {seen:,} of the scan's own rows, which flatters a fresh scan.")
    texts = {tuple(row.fields.values()) for row in confirming}
    unseen += [
        row for row in unlike(dev or (), [*finding, *taught]) if tuple(row.fields.values()) not in texts
    ]
    Random(seed).shuffle(unseen)
    clean = [row for row in unseen if row.has_gold] if dev is None else list(dev)
    overlaps = train is None or bool(seen) or len(unlike([*kept, *taught], finding)) < len(kept) + len(taught)
    return ScanSplit(kept, clean, unseen, overlaps, notes)
