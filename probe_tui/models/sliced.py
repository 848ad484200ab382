"""Scores many texts a little at a time, so that other work can go on between."""

from collections.abc import Callable, Sequence

from probe_tui.core.jobs import Job
from probe_tui.core.prediction import Prediction
from probe_tui.models.victim import Fields, Victim

_BATCHES_AT_ONCE = 4
"""The victim sorts these by their tokens, which leaves little padding."""


def score_in_slices(
    victim: Victim, texts: Sequence[Fields], report: Callable[[float], None] = lambda _: None
) -> Job[list[Prediction]]:
    tokens = [2 + sum(map(len, fields.values())) // 5 for fields in texts]
    longest_first, found = sorted(range(len(texts)), key=lambda n: -tokens[n]), dict[int, Prediction]()
    while len(found) < len(texts):
        report(len(found) / len(texts))
        yield None
        size = max(1, _BATCHES_AT_ONCE * victim.batch_tokens // tokens[longest_first[len(found)]])
        part = longest_first[len(found) : len(found) + size]
        found.update(zip(part, victim.score([texts[n] for n in part]), strict=True))
    return [found[n] for n in range(len(texts))]
