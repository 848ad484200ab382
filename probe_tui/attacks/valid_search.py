"""The search behind `probe`: the smallest flip that the judge accepts, taking each row on its own."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from probe_tui.attacks.moves import Move, combined, kind_of
from probe_tui.attacks.recipe import Problem
from probe_tui.attacks.requests import AskJudge, Estimate, KeepFlip, ShowTrials, Take, Trial, Try
from probe_tui.attacks.rewriting import LoopSearch
from probe_tui.attacks.searches import rank_words
from probe_tui.core.variant import Slot
from probe_tui.models.victim import Sensitivity
from probe_tui.perturb.base import Perturbation, Steps
from probe_tui.protocol.events import Validity

# Each of these is multiplied by the effort.
WORDS_IN_PLAY = 40
WORDS_SCREENED = 2
FIRST_SHORTLIST = 30
LATER_SHORTLIST = 8
PER_WORD = 8
ADDITIONS_TRIED = 24

LEAST_GAIN = 0.01
# Flips are where the judge's mistakes gather, so a loose source has to clear a higher bar.
LOOSE_BAR = 0.7
MOST_EDITS = 4
JUDGE_CALLS = 5
"""For each flip wanted, times the effort."""
ADDITIONS_AT_ONCE = 6
WORDS_SHOWN = 3
WORTH_GOING_ON = 0.3
"""The least share of the margin that the best edits, together, must promise to take away."""

Scored = list[tuple[Move, Trial]]


@dataclass(frozen=True)
class EditSources:
    """The perturbations that `probe` draws on, grouped by how far they can be trusted."""

    tight: Sequence[Perturbation]
    """Mostly right, so the judge sees only those of their edits that end in a flip."""
    loose: Sequence[Perturbation]
    """Mostly wrong, so the judge screens them before any query is spent."""
    last_resort: Sequence[Perturbation]
    uses_the_loop: bool = False
    """Whether a writer rewords the text, if words and phrases do not flip it."""
    words_screened: int = WORDS_SCREENED
    additions: int = 1
    """How many of the last resorts one flip may hold."""


class EditPool:
    """The edits that may be made to one text, ordered by how much each is worth a query."""

    def __init__(self, problem: Problem, sources: EditSources, effort: int) -> None:
        self._problem, self._sources, self._effort = problem, sources, effort
        self._moves: list[Move] = []
        self.rejected: defaultdict[int, list[Trial]] = defaultdict(list)

    def fill(self) -> Steps[None]:
        strengths = yield from rank_words(self._problem, self._problem.slots, "gradient")
        loose: list[Move] = []
        for slot in sorted(strengths, key=lambda slot: -strengths[slot])[: WORDS_IN_PLAY * self._effort]:
            tight = yield from self._moves_at(slot, self._sources.tight)
            is_screened = len({move.place for move in loose}) < self._sources.words_screened * self._effort
            others = (yield from self._moves_at(slot, self._sources.loose)) if is_screened else []
            for place, move in enumerate(tight + others):  # stands unless a gradient says better
                move.estimate = -strengths[slot] / (1 + place)
            self._moves += tight
            loose += others
        self._moves += yield from self._screen(loose)
        if self._problem.has_gradients and len(self._moves) > FIRST_SHORTLIST * self._effort:
            yield from self._estimate()

    def shortlist(self, path: list[Move]) -> list[Move]:
        """The next edits to score: those that helped before, then new ones spread over the words."""
        size = (LATER_SHORTLIST if path or self._problem.is_long else FIRST_SHORTLIST) * self._effort
        moves = [move for move in self._moves if move.is_usable and move.fits_with(path)]
        proven = sorted((m for m in moves if m.gain > LEAST_GAIN), key=lambda move: -move.gain)
        taken = Counter[int]()
        crowded = {}
        for move in sorted((move for move in moves if not move.was_tried), key=lambda move: move.estimate):
            taken[move.place] += 1
            crowded[move] = taken[move.place] > PER_WORD * self._effort
        return [*proven[: size * 3 // 4], *sorted(crowded, key=crowded.__getitem__)][:size]

    def additions(self) -> Steps[list[Move]]:
        """Phrases to add, shuffled for each text so that no one phrase makes most of the flips."""
        moves: list[Move] = []
        for slot in dict.fromkeys((self._problem.slots[0], self._problem.slots[-1])):
            moves += yield from self._moves_at(slot, self._sources.last_resort)
        self._problem.random.shuffle(moves)
        moves.sort(key=lambda move: -move.trial.fit)
        # The user's rows may rule out most of them.
        opinions: list[Validity] = yield AskJudge([move.alone for move in moves], quick=True)
        fitting = [move for move, opinion in zip(moves, opinions, strict=True) if opinion.verdict == "valid"]
        return fitting[: ADDITIONS_TRIED * self._effort]

    def _moves_at(self, slot: Slot, sources: Sequence[Perturbation]) -> Steps[list[Move]]:
        trials: dict[str, Trial] = {}
        for source in sources:
            for trial in (yield from self._problem.substitutes(slot, source)):
                trials.setdefault(trial.word, trial)
        self.rejected[slot.span.start] += [trial for trial in trials.values() if trial.rejected]
        return [Move(self._problem.start, trial) for trial in trials.values() if not trial.rejected]

    def _screen(self, moves: list[Move]) -> Steps[list[Move]]:
        opinions: list[Validity] = yield AskJudge([move.alone for move in moves], quick=True)
        for move, opinion in zip(moves, opinions, strict=True):
            move.trial.fit, move.bar = opinion.score, LOOSE_BAR
            if opinion.score < LOOSE_BAR:
                self.rejected[move.place].append(replace(move.trial, rejected=kind_of(opinion)))
        return [move for move in moves if move.trial.fit >= LOOSE_BAR]

    def _estimate(self) -> Steps[None]:
        by_slot: defaultdict[Slot, list[Move]] = defaultdict(list)
        for move in self._moves:
            by_slot[move.trial.slot].append(move)
        swaps = [(slot, [move.trial.word for move in found]) for slot, found in by_slot.items()]
        answers: list[Sensitivity] = yield Estimate(self._problem.start, swaps)
        for found, answer in zip(by_slot.values(), answers, strict=True):
            for move, estimate in zip(found, answer.estimates, strict=True):
                move.estimate = estimate


def smallest_valid(problem: Problem, sources: EditSources, flips: int, effort: int) -> Steps[None]:
    return ValidFlipSearch(problem, EditPool(problem, sources, effort), flips, effort).run(sources)


class ValidFlipSearch:
    """Adds the strongest edits one by one. The judge's expensive signals wait until there is a flip."""

    def __init__(self, problem: Problem, pool: EditPool, flips: int, effort: int) -> None:
        self._problem, self._pool, self._missing, self._effort = problem, pool, flips, effort
        self._judge_calls = JUDGE_CALLS * flips * effort
        self._path: list[Move] = []
        self._margin = problem.margin

    @property
    def _goes_on(self) -> bool:
        return self._missing > 0 and self._judge_calls > 0

    def run(self, sources: EditSources) -> Steps[None]:
        if sources.tight or sources.loose:
            yield from self._pool.fill()
        yield from self._climb(base=[])
        if sources.last_resort and sources.additions and self._missing:
            yield from self._add_phrases()
        if sources.uses_the_loop and self._missing:
            yield from self._rewind(lambda path: False)
            yield from LoopSearch(self._problem, self._missing, self._effort).run()

    def _climb(self, base: list[Move]) -> Steps[None]:
        """Adds edits to the path, for as long as it begins with `base`."""
        while self._goes_on and self._path[: len(base)] == base:
            scored = yield from self._try(self._pool.shortlist(self._path))
            starts_over = yield from self._keep_flips(scored)
            if not starts_over and not (yield from self._step(scored)):
                break

    def _add_phrases(self) -> Steps[None]:
        self._judge_calls = max(self._judge_calls, JUDGE_CALLS // 2)
        additions = yield from self._pool.additions()
        if additions:
            yield from self._rewind(lambda path: self._words_left(path) > 0 and path[-1].fits_with(additions))
        while self._goes_on and additions:
            batch = [move for move in additions[:ADDITIONS_AT_ONCE] if move.is_usable]
            scored = yield from self._try(batch)
            if not (yield from self._keep_flips(scored)):
                yield from self._show(scored, None)
                del additions[:ADDITIONS_AT_ONCE]

    def _try(self, moves: Sequence[Move]) -> Steps[Scored]:
        """Scores each move on top of the edits made so far, and returns the strongest first."""
        pairs = [(move, move.after(self._path)) for move in moves]
        yield from self._score([trial for _, trial in pairs])
        for move, trial in pairs:
            move.was_tried, move.gain = True, self._gain(trial)
        return sorted((pair for pair in pairs if pair[1].margin is not None), key=lambda pair: -pair[0].gain)

    def _score(self, trials: Sequence[Trial]) -> Steps[None]:
        yield Try(trials)

    def _gain(self, trial: Trial) -> float:
        return 0.0 if trial.margin is None else 1 - trial.margin / max(self._margin, 1e-6)

    def _keep_flips(self, scored: Scored) -> Steps[bool]:
        """Judges the flips. True if one was valid, or if an edit made so far can no longer be used."""
        flips = [(move, trial) for move, trial in scored if trial.is_under(0)]
        for move, trial in sorted(flips, key=lambda pair: self._preference(*pair)):
            if not self._goes_on:
                break
            if trial.is_estimate:
                yield Try([trial])
                move.gain = self._gain(trial)
                if not trial.is_under(0):
                    continue
            needed = yield from self._needed(move)
            is_valid = yield from self._judge(needed)
            if move.validity is not None:
                trial.fit = move.validity.score
                trial.rejected = None if move.is_usable else kind_of(move.validity)
            if is_valid:
                self._missing -= 1
                for used in needed:
                    used.is_spent = True
            if is_valid or not all(step.is_usable for step in self._path):
                yield from self._show(scored, move)
                yield from self._rewind(lambda path: path[-1].is_usable)
                return True
            move.is_spent = True
        return False

    def _preference(self, move: Move, trial: Trial) -> tuple[float, ...]:
        """The edit that only just flips is likelier to keep the meaning than the one that flips hardest."""
        return -trial.fit, move.gain

    def _needed(self, last: Move) -> Steps[list[Move]]:
        """The fewest of the path's edits that still flip the label with the last one."""
        for size in range(len(self._path)):
            subsets = [list(subset) for subset in combinations(self._path, size)]
            trials = [last.after(subset) for subset in subsets]
            yield Try(trials)
            for subset, trial in zip(subsets, trials, strict=True):
                if trial.is_under(0):
                    return [*subset, last]
        return [*self._path, last]

    def _judge(self, moves: list[Move]) -> Steps[bool]:
        """Edits made before the search began count in the verdict, but do not hold the search back."""
        self._judge_calls -= 1
        start = self._problem.start
        variant, own_edits = combined(start, moves), combined(replace(start, edits=()), moves)
        asked = [*(move.alone for move in moves), own_edits, variant]
        opinions: list[Validity] = yield AskJudge(asked, parts=len(moves))
        for move, opinion in zip(moves, opinions, strict=False):
            move.validity = opinion
        own, whole = opinions[-2:]
        if own.verdict != "invalid":
            yield KeepFlip(variant, whole)
        return own.verdict == "valid" and all(move.is_usable for move in moves)

    def _words_left(self, path: list[Move]) -> int:
        return self._problem.max_words - combined(self._problem.start, path).words_changed

    def _rewind(self, can_stay: Callable[[list[Move]], bool]) -> Steps[None]:
        """Goes back along the path, to before the first step that cannot stay."""
        steps = range(len(self._path))
        kept = next((place for place in steps if not can_stay(self._path[: place + 1])), len(steps))
        if self._missing and kept < len(self._path):
            self._path, self._margin = self._path[:kept], self._problem.margin
            trial = self._path[-1].after(self._path[:-1]) if self._path else None
            yield Try([trial] if trial else [])
            self._margin = trial.margin if trial and trial.margin is not None else self._margin
            yield Take(combined(self._problem.start, self._path))

    def _step(self, scored: Scored) -> Steps[bool]:
        helpful = [(move, trial) for move, trial in scored if move.is_usable and LEAST_GAIN < move.gain <= 1]
        best_by_place = {move.place: move.gain for move, _ in reversed(helpful)}
        room = min(MOST_EDITS - len(self._path), self._words_left(self._path))
        promise = 1 - math.prod(1 - gain for gain in sorted(best_by_place.values(), reverse=True)[:room])
        if not helpful or room < 2 or promise < WORTH_GOING_ON / self._effort:
            yield from self._show(scored, None)
            return False
        move, trial = helpful[0]
        yield from self._show(scored, move)
        yield Take(trial.variant)
        self._path, self._margin = [*self._path, move], trial.margin or 0.0
        return True

    def _show(self, scored: Scored, chosen: Move | None) -> Steps[None]:
        """The chosen edit's word comes last, so that its candidates stay on screen."""
        leaders = [*([chosen] if chosen else []), *(move for move, _ in scored)]
        slots = {move.place: move.trial.slot for move in leaders}
        for place, slot in reversed(list(slots.items())[:WORDS_SHOWN]):
            trials = [trial for move, trial in scored if move.place == place]
            yield ShowTrials(slot, trials + self._pool.rejected[place], self._margin)
