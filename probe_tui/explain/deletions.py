"""Attributions from deleting words, for any victim (Li et al. 2016; Ribeiro et al. 2016)."""

import math
from collections.abc import Collection, Sequence
from functools import partial
from random import Random

from probe_tui.catalogue.explainers import NO_ANSWER
from probe_tui.core.markers import only_markers
from probe_tui.core.results.figures import Figure
from probe_tui.core.tasks.base import Goal
from probe_tui.core.variant import Edit, Variant
from probe_tui.explain.explain_input import ExplainInput, NothingToExplain, TextVersion
from probe_tui.explain.word_scores import Scores, attribute
from probe_tui.util.jobs import Job
from probe_tui.util.numbers import counted

KERNEL_WIDTH = 0.25
"""LIME's own, for the cosine distance between two texts' sets of words."""
LAST_WORD_LEFT = "."
"""Many models refuse an empty text."""
_MADE_AT_ONCE = 256


def without(version: TextVersion, gone: Collection[int]) -> Variant:
    """The text with those words deleted, each with one adjacent space. Entity markers stay."""
    edits: list[Edit] = []
    for name, text in version.example.fields.items():
        own = [
            (number in gone, word.span)
            for number, word in enumerate(version.words)
            if word.span.field == name
        ]
        if own and all(is_gone for is_gone, _ in own):
            edits.append(Edit(name, 0, len(text), text, only_markers(text) + LAST_WORD_LEFT))
            continue
        first_kept = next((place for place, (is_gone, _) in enumerate(own) if not is_gone), 0)
        for place, (is_gone, span) in enumerate(own):
            if is_gone and place < first_kept:
                start, end = span.start, own[place + 1][1].start
            elif is_gone:  # "a, b" must not become "ab"
                is_last = place + 1 == len(own)
                keeps_space = not is_last and own[place + 1][1].start == span.end and not own[place + 1][0]
                start, end = span.start if keeps_space else own[place - 1][1].end, span.end
            else:
                continue
            edits.append(Edit(name, start, end, text[start:end], only_markers(text[start:end])))
    return Variant(version.example, tuple(edits))


def _values(
    inputs: ExplainInput, version: TextVersion, goal: Goal, deletions: Sequence[Collection[int]]
) -> Job[list[float]]:
    """The margin after each deletion. It is NaN where the model gives no answer."""
    variants: list[Variant] = []
    for first in range(0, len(deletions), _MADE_AT_ONCE):  # many samples take seconds, and can be stopped
        inputs.report("Deleting words", None)
        yield None
        variants += [without(version, gone) for gone in deletions[first : first + _MADE_AT_ONCE]]
    predictions = yield from inputs.score([variant.fields for variant in variants], "Deleting words")
    pairs = zip(variants, predictions, strict=True)
    values = [math.nan if each.unanswered else goal.margin(variant, each) for variant, each in pairs]
    if len(values) > 1 and all(map(math.isnan, values[1:])):
        raise NothingToExplain(f"{NO_ANSWER} once words were deleted. {predictions[1].unanswered}", "")
    return values


def _unanswered(values: Sequence[float]) -> str:
    count = sum(map(math.isnan, values))
    return f"{counted(count, 'deletion')} got no answer" if count else ""


def occlude(inputs: ExplainInput, version: TextVersion, goal: Goal) -> Job[Scores]:
    whole, *others = yield from _values(
        inputs, version, goal, [(), *({n} for n in range(len(version.words)))]
    )
    return Scores([whole - value for value in others], _unanswered(others))


def fit_locally(inputs: ExplainInput, version: TextVersion, goal: Goal, samples: int = 300) -> Job[Scores]:
    import numpy as np
    from sklearn.linear_model import Ridge

    count, random = len(version.words), Random(ascii((inputs.seed, version.example.fields)))
    if not count:
        return Scores([])
    deletions = [set(random.sample(range(count), random.randint(1, count))) for _ in range(samples - 1)]
    found = yield from _values(inputs, version, goal, [(), *deletions])
    kept = np.array([[n not in gone for n in range(count)] for gone in [set(), *deletions]], dtype=float)
    kept, values = kept[~np.isnan(found)], np.array(found)[~np.isnan(found)]
    weights = np.exp(-(((1 - np.sqrt(kept.mean(1))) / KERNEL_WIDTH) ** 2) / 2)
    fit = Ridge().fit(kept, values, sample_weight=weights)
    note = f"{len(kept):,} samples · the fit explains {fit.score(kept, values, weights):.0%} of their spread"
    note += ": too few for so many words" * (len(kept) < 2 * count)
    scores = np.where(kept.all(0), np.nan, fit.coef_)  # nothing is known of a word that never went
    return Scores(scores.tolist(), " · ".join(filter(None, (note, _unanswered(found)))))


def occlusion(inputs: ExplainInput, target: str) -> Job[list[Figure]]:
    return attribute(inputs, occlude, target)


def lime(inputs: ExplainInput, target: str, samples: int) -> Job[list[Figure]]:
    return attribute(inputs, partial(fit_locally, samples=samples), target)
