"""A recipe: goal + perturbation + constraints + search. And the view of it that a search is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from probe_tui.attacks.constraints import Constraint
from probe_tui.attacks.goals import MakeGoal, any_other_class
from probe_tui.attacks.requests import Trial
from probe_tui.core.variant import Slot, Variant
from probe_tui.lexicon.surface import match_case
from probe_tui.perturb.base import Perturbation, Steps
from probe_tui.perturb.substitute import substitute


@dataclass(frozen=True)
class Recipe:
    perturbation: Perturbation
    constraints: Sequence[Constraint]
    search: Callable[["Problem"], Steps[None]]
    goal: MakeGoal = any_other_class


@dataclass(frozen=True)
class Problem:
    """Where a search starts. It sees margins, never classes."""

    recipe: Recipe
    start: Variant
    margin: float
    slots: Sequence[Slot]
    """The words that it may change."""

    def substitutes(self, slot: Slot) -> Steps[list[Trial]]:
        """Unscored trials for a slot of the starting variant; those that break a constraint say which."""
        proposals = yield from self.recipe.perturbation.propose(self.start, slot)
        trials: dict[str, Trial] = {}
        for proposal in proposals:
            word = match_case(slot.text, proposal.word)
            if word.casefold() != slot.text.casefold() and word not in trials:
                reasons = (check(self.start, slot, proposal) for check in self.recipe.constraints)
                trials[word] = _trial(self.start, slot, word, proposal.fit, next(filter(None, reasons), None))
        return list(trials.values())


def on_top_of(variant: Variant, trials: Iterable[Trial]) -> list[Trial]:
    """The same substitutes, unscored, in a later variant."""
    slots = {slot.span: slot for slot in variant.slots}
    return [_trial(variant, slots[t.slot.span], t.word, t.fit, t.rejected) for t in trials]


def best_of(trials: Iterable[Trial]) -> Trial | None:
    """The best fit among those that meet the goal; failing that, the lowest margin."""
    scored = [(trial.margin, trial) for trial in trials if trial.margin is not None]
    ranked = min(scored, key=lambda pair: (max(pair[0], 0), -pair[1].fit), default=None)
    return ranked[1] if ranked else None


def _trial(variant: Variant, slot: Slot, word: str, fit: float, rejected: str | None) -> Trial:
    changed = variant if rejected else substitute(variant, slot, word, respect_locks=False)
    return Trial(slot, word, fit, changed, rejected)
