"""Scores for words as figures: the original, the variant and their difference, on one scale."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from probe_tui.core.figures import Dab, Figure, Painted
from probe_tui.core.jobs import Job
from probe_tui.core.tasks.base import Goal
from probe_tui.explain.scene import DIFFERENCE, Scene, Side, Word, change_of, match_up
from probe_tui.explain.target import target_of


class Scores(NamedTuple):
    values: list[float]
    """One for each of a side's words."""
    note: str = ""


Method = Callable[[Scene, Side, Goal], Job[Scores]]


def attribute(scene: Scene, method: Method, target: str) -> Job[list[Figure]]:
    found = []
    for side in scene.sides:
        name, goal = target_of(scene, side, target)
        found.append((yield from method(scene, side, goal)))
    return paint(scene.sides, [side.words for side in scene.sides], found, [f"for {name}"] * 2, name)


def paint(
    sides: Sequence[Side],
    words: Sequence[Sequence[Word]],
    found: Sequence[Scores],
    abouts: Sequence[str],
    subject: str = "",
) -> list[Figure]:
    scale = round(max((abs(value) for scores in found for value in scores.values), default=0.0), 5)
    figures: list[Figure] = [
        Painted(
            title=f"{side.name}, {about}",
            subject=subject,
            note=note,
            words=tuple(map(dab, own, values)),
            scale=scale,
        )
        for side, about, own, (values, note) in zip(sides, abouts, words, found, strict=False)
    ]
    if len(sides) == 1:
        return figures
    (old, new), (before, after) = ([word.text for word in own] for own in words), (s.values for s in found)
    changes = tuple(
        Dab(
            change_of(old, new, (gone, come)),
            round(sum(after[n] for n in come) - sum(before[n] for n in gone), 5),
            edited=[old[n] for n in gone] != [new[n] for n in come],
        )
        for gone, come in match_up(old, new)
    )
    return [*figures, Painted(title=DIFFERENCE, words=changes, scale=scale)]


def dab(word: Word, score: float | None) -> Dab:
    span = word.span
    return Dab(word.text, score and round(score, 5), span.field, span.start, span.end, word.edited)
