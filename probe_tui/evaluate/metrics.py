"""The metrics that `evaluate` reports, each with a note on what it measures and where it misleads."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from probe_tui.core.tasks.base import ACCURACY, Task
from probe_tui.core.tasks.values import MacroRule
from probe_tui.evaluate.intervals import RESAMPLES, Statistic, ratio
from probe_tui.evaluate.outcomes import Numbers, Outcomes, Places

BINS = 10
DESCRIPTIONS = {
    "precision": "Of the rows that the model calls {}, the share that are. It falls as the class gets rarer.",
    "recall": "Of the rows that are {}, the share that the model finds. It says nothing of false alarms.",
    "F1": "Precision and recall of {}, balanced. It takes a miss and a false alarm to cost the same.",
    "macro F1": "Precision and recall, balanced for each class and averaged with the classes equal. A class "
    "with a handful of rows swings it as much as the largest.",
    "calibration error": "How far confidence lies from the share that is right, over ten bins; 0 is best. It "
    "comes out too high on few rows, and a model that guesses and says so scores well.",
}


class Metric(NamedTuple):
    name: str
    statistic: Statistic
    description: str
    is_share: bool = True
    """Whether it is best at 1, and counts rows or words that are right."""
    resamples: int = RESAMPLES
    is_own: bool = False
    counts: Numbers | None = None
    """For each row, whether it bears on the figure, if not all do."""

    def places(self, rows: int) -> Places:
        return np.arange(rows) if self.counts is None else np.flatnonzero(self.counts)


def metric_forms(task: Task) -> dict[str, str]:
    """The name of each metric that a task can have, with its `TaskMetric.form`."""
    shares = dict.fromkeys((ACCURACY.name, task.measure.name, *DESCRIPTIONS), "share")
    return shares | {"calibration error": "error"} | {metric.name: metric.form for metric in task.metrics}


def main_metric(outcomes: Outcomes) -> Metric:
    if (measure := outcomes.model.task.measure) == ACCURACY:
        return _accuracy(outcomes)
    return Metric(measure.name, ratio(outcomes.got, outcomes.out_of), measure.description)


def _accuracy(outcomes: Outcomes) -> Metric:
    task, watched = outcomes.model.task, outcomes.coding.watched_name
    meaning = f"Here only {watched} counts." if watched and not task.picks_one else task.right_means
    return Metric(ACCURACY.name, share_of(outcomes.right), f"{ACCURACY.description} {meaning}".rstrip())


def share_of(happened: Numbers) -> Statistic:
    return ratio(happened, np.ones(len(happened)))


def metrics_of(outcomes: Outcomes) -> list[Metric]:
    """All the metrics that apply, the main one first."""
    task, metrics = outcomes.model.task, [main_metric(outcomes)]
    if task.measure != ACCURACY:
        metrics.append(_accuracy(outcomes))
    metrics += _of_watched_class(outcomes)
    if outcomes.coding.has_classes and len(np.unique(outcomes.gold)) > 1:
        if rule := task.macro_rule:
            metrics.append(Metric("macro F1", _grouped_f1(outcomes, rule), rule.description))
        else:
            metrics.append(Metric("macro F1", _macro_f1(outcomes), DESCRIPTIONS["macro F1"]))
    for own, (first, second) in zip(task.metrics, outcomes.measured.transpose(1, 2, 0), strict=True):
        statistic = (_correlation if own.form == "correlation" else ratio)(first, second)
        metrics.append(Metric(own.name, statistic, own.description, own.form == "share"))
    if has_confidence(outcomes):
        name = "calibration error"
        metrics.append(Metric(name, _calibration_error(outcomes), DESCRIPTIONS[name], is_share=False))
    return metrics


def _of_watched_class(outcomes: Outcomes) -> list[Metric]:
    if (watched := outcomes.coding.watched) is None:
        return []
    is_gold, is_said = ((side == watched).astype(float) for side in (outcomes.gold, outcomes.said))
    hits, name = is_gold * is_said, outcomes.coding.watched_name
    parts = {"precision": (hits, is_said), "recall": (hits, is_gold), "F1": (2 * hits, is_gold + is_said)}
    return [
        Metric(metric, ratio(got, out_of), DESCRIPTIONS[metric].format(name), counts=out_of)
        for metric, (got, out_of) in parts.items()
    ]


def has_confidence(outcomes: Outcomes) -> bool:
    return not outcomes.coding.members and not np.isnan(outcomes.confidence).any()


def came_true(outcomes: Outcomes) -> Numbers:
    """For each row, what its confidence is about: whether it is of the watched class, or else right."""
    watched = outcomes.coding.watched
    return outcomes.right if watched is None else (outcomes.gold == watched).astype(float)


def confidence_bins(outcomes: Outcomes) -> Places:
    return np.minimum((outcomes.confidence * BINS).astype(np.intp), BINS - 1)


def _calibration_error(outcomes: Outcomes) -> Statistic:
    bins, gaps = confidence_bins(outcomes), outcomes.confidence - came_true(outcomes)
    return lambda places: float(np.abs(np.bincount(bins[places], gaps[places])).sum() / len(places))


def _correlation(first: Numbers, second: Numbers) -> Statistic:
    def statistic(places: Places) -> float:
        one, other = first[places], second[places]
        return float(np.corrcoef(one, other)[0, 1]) if np.ptp(one) and np.ptp(other) else np.nan

    return statistic


def memberships(outcomes: Outcomes) -> sparse.csr_array:
    """For each answer of the coding, the classes that it holds."""
    if (coding := outcomes.coding).is_one_class:
        return sparse.csr_array(sparse.eye_array(len(coding.names), dtype=int))
    holds = [[index in each for index in range(len(outcomes.model.labels))] for each in coding.members]
    return sparse.csr_array(np.array(holds, dtype=int))


def _macro_f1(outcomes: Outcomes) -> Statistic:
    """It equals scikit-learn's, whose checks would take seconds over a thousand resamples."""
    pairs, pair_of = np.unique(
        np.stack([outcomes.gold, outcomes.said]).astype(int), axis=1, return_inverse=True
    )
    gold, said = (memberships(outcomes)[side] for side in pairs)
    both, either, pair_of = gold.multiply(said).T.tocsr(), (gold + said).T.tocsr(), pair_of.ravel()

    def statistic(places: Places) -> float:
        counts = np.bincount(pair_of[places], minlength=pairs.shape[1])
        hits, sizes = both @ counts, either @ counts
        return float((2 * hits[sizes > 0] / sizes[sizes > 0]).mean()) if sizes.any() else np.nan

    return statistic


def _grouped_f1(outcomes: Outcomes, rule: MacroRule) -> Statistic:
    """The mean is over the groups that the gold has."""
    names = [None, *dict.fromkeys(filter(None, rule.groups))]
    group_of = np.array([names.index(name) for name in rule.groups])
    gold, said = (group_of[side.astype(int)] for side in (outcomes.gold, outcomes.said))
    hits = np.where(outcomes.gold == outcomes.said, gold, 0)

    def statistic(places: Places) -> float:
        right, wanted, given = (np.bincount(x[places], minlength=len(names))[1:] for x in (hits, gold, said))
        kept = wanted > 0
        return float((2 * right[kept] / (wanted + given)[kept]).mean()) if kept.any() else np.nan

    return statistic
