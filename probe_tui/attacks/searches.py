"""Searches: generators that yield requests, see only margins and never call a model."""

import math
from collections.abc import Iterable, Sequence

from probe_tui.attacks.recipe import Problem, best_of, on_top_of
from probe_tui.attacks.requests import Estimate, Occlude, ShowRanking, ShowTrials, Take, Trial, Try
from probe_tui.core.variant import Slot, Variant
from probe_tui.models.victim import Sensitivity
from probe_tui.perturb.base import Steps

# PWWS scores every synonym before its first step. In a long text it works on this many words at a time.
WORDS_PER_ROUND = 20
# First-order estimates are rough, so this many for each variant in the beam get a forward pass.
CONFIRMED_PER_VARIANT = 16


def ranked_greedy(problem: Problem) -> Steps[None]:
    """Ranks the words once, then keeps each word's best substitute if it lowers the margin."""
    importance = yield from rank_by_occlusion(problem, problem.slots)
    variant, margin = problem.start, problem.margin
    for slot in importance:
        trials = yield from problem.substitutes(slot)
        variant, margin = yield from _improve(variant, margin, slot, trials)


def weighted_saliency(problem: Problem) -> Steps[None]:
    """PWWS: substitutes in the order of softmax(saliency) times the best substitute's effect."""
    trials: dict[Slot, list[Trial]] = {}
    for slot in problem.slots:
        if found := (yield from problem.substitutes(slot)):
            trials[slot] = found
    importance = yield from rank_by_occlusion(problem, list(trials))
    ranked, highest = list(importance), max(importance.values(), default=0.0)
    variant, margin = problem.start, problem.margin
    for first in range(0, len(ranked), WORDS_PER_ROUND):
        priority: dict[Slot, float] = {}
        for slot in ranked[first : first + WORDS_PER_ROUND]:
            best, lowest = yield from _weigh(variant, margin, slot, trials[slot])
            if lowest < 0:
                yield Take(best)  # one word is enough, so the rest need not be scored
            priority[slot] = math.exp(importance[slot] - highest) * (margin - lowest)
        for slot in sorted(priority, key=lambda slot: -priority[slot]):
            variant, margin = yield from _improve(variant, margin, slot, trials[slot])


def gradient_beam(problem: Problem, width: int) -> Steps[None]:
    """HotFlip: the gradient shortlists swaps anywhere in the text, and a forward pass confirms them."""
    trials: dict[Slot, list[Trial]] = {}
    for slot in problem.slots:
        trials[slot] = yield from problem.substitutes(slot)
    beam = [(problem.start, problem.margin)]
    seen = {problem.start.edits}
    while beam:
        improved: dict[str, tuple[Variant, float]] = {}
        for variant, margin in beam:
            shortlist = yield from _shortlist(variant, trials, show=variant is beam[0][0])
            shortlist = [trial for trial in shortlist if trial.variant.edits not in seen]
            seen.update(trial.variant.edits for trial in shortlist)
            yield Try(shortlist)
            best = best_of(shortlist)
            if best is None or best.margin is None:
                continue
            if variant is beam[0][0] or best.margin < 0:
                yield from _show_shortlist(shortlist, best, trials, margin)
            if best.margin < 0:
                yield Take(best.variant)
            for trial in shortlist:
                if trial.margin is not None and trial.margin < margin:
                    improved[trial.variant.text] = trial.variant, trial.margin
        beam = sorted(improved.values(), key=lambda member: member[1])[:width]
        if beam:
            yield Take(beam[0][0])


def rank_by_occlusion(problem: Problem, slots: Sequence[Slot]) -> Steps[dict[Slot, float]]:
    """The fall in margin when each word is hidden, largest first."""
    margins = yield Occlude(problem.start, slots)
    falls = [(slot, problem.margin - margin) for slot, margin in zip(slots, margins, strict=True)]
    importance = dict(sorted(falls, key=lambda pair: -pair[1]))
    yield ShowRanking(importance)
    return importance


def _weigh(variant: Variant, margin: float, slot: Slot, trials: list[Trial]) -> Steps[tuple[Variant, float]]:
    """Scores one word's substitutes. Returns the best result, or what it was given if none helps."""
    trials = on_top_of(variant, trials)
    yield Try(trials)
    yield ShowTrials(slot, trials, margin)
    best = best_of(trials)
    if best is None or best.margin is None or best.margin >= margin:
        return variant, margin
    return best.variant, best.margin


def _improve(
    variant: Variant, margin: float, slot: Slot, trials: list[Trial]
) -> Steps[tuple[Variant, float]]:
    best, lowest = yield from _weigh(variant, margin, slot, trials)
    if best is not variant:
        yield Take(best)
    return best, lowest


def _shortlist(variant: Variant, trials: dict[Slot, list[Trial]], show: bool) -> Steps[list[Trial]]:
    unedited = {slot.span: slot for slot in variant.slots if not slot.edited}
    allowed = {
        unedited[slot.span]: [trial for trial in found if not trial.rejected]
        for slot, found in trials.items()
        if slot.span in unedited
    }
    swaps = [(slot, [trial.word for trial in found]) for slot, found in allowed.items()]
    answers: list[Sensitivity] = yield Estimate(variant, swaps)
    if show:
        yield ShowRanking({slot: answer.strength for slot, answer in zip(allowed, answers, strict=True)})
    estimated = [
        pair
        for found, answer in zip(allowed.values(), answers, strict=True)
        for pair in zip(answer.estimates, found, strict=True)
    ]
    estimated.sort(key=lambda pair: pair[0])
    return on_top_of(variant, (trial for _, trial in estimated[:CONFIRMED_PER_VARIANT]))


def _show_shortlist(
    shortlist: Iterable[Trial], best: Trial, trials: dict[Slot, list[Trial]], margin: float
) -> Steps[None]:
    """Word by word, with the winner's last, so that its candidates stay on screen."""
    for slot, found in sorted(trials.items(), key=lambda pair: pair[0].span == best.slot.span):
        if scored := [trial for trial in shortlist if trial.slot.span == slot.span]:
            yield ShowTrials(slot, scored + [trial for trial in found if trial.rejected], margin)
