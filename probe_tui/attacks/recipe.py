"""A recipe: goal + perturbation + constraints + search. And the view of it that a search is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from probe_tui.attacks.constraints import Constraint
from probe_tui.attacks.goals import MakeGoal, any_other_class
from probe_tui.attacks.requests import Trial
from probe_tui.core.example import Span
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
    edits_function_words: bool = False
    vets_its_flips: bool = False
    """If so, only the flips that the search offers count."""


@dataclass(frozen=True)
class Problem:
    """Where a search starts. It sees margins, never classes."""

    recipe: Recipe
    start: Variant
    margin: float
    slots: Sequence[Slot]
    """The words that it may change."""
    random: Random
    """Seeded from the run's seed and the example's content."""
    has_gradients: bool
    max_words: int

    def substitutes(self, slot: Slot, source: Perturbation | None = None) -> Steps[list[Trial]]:
        """Unscored trials for a slot of the starting variant; those that break a constraint say which."""
        proposals = yield from (source or self.recipe.perturbation).propose(self.start, slot)
        trials: dict[str, Trial] = {}
        for proposal in proposals:
            word = proposal.word if proposal.has_its_case else match_case(slot.text, proposal.word)
            if word.casefold() != slot.text.casefold() and word not in trials:
                checks = () if proposal.vouched_for else self.recipe.constraints
                reason = next(filter(None, (check(self.start, slot, proposal) for check in checks)), None)
                trials[word] = _trial(
                    self.start, self._widened(slot, proposal.slots), word, proposal.fit, reason
                )
        return list(trials.values())

    def _widened(self, slot: Slot, slots: int) -> Slot:
        if slots == 1:
            return slot
        last = self.start.slots[self.start.slots.index(slot) + slots - 1]
        text = self.start.text[slot.start : last.end]
        return Slot(Span(slot.span.field, slot.span.start, last.span.end), text, text, slot.start)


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
