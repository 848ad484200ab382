"""The search behind `probe`: the smallest flip that the judge accepts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from probe_tui.attacks.moves import Move, combined
from probe_tui.attacks.recipe import Problem
from probe_tui.attacks.requests import Estimate, Offer, ShowRanking, ShowTrials, Take, Trial, Try, Vet
from probe_tui.attacks.searches import rank_by_occlusion
from probe_tui.core.events import Validity
from probe_tui.core.variant import Slot
from probe_tui.models.victim import Sensitivity
from probe_tui.perturb.base import Perturbation, Steps

WORDS_IN_PLAY = 40
WORDS_SCREENED = 3
FIRST_SHORTLIST = 24
LATER_SHORTLIST = 12
PER_WORD = 4
MOST_STEPS = 3
ADDITIONS_TRIED = 18
ADDITIONS_AT_ONCE = 6
VETTED_PER_STEP = 3
WORDS_SHOWN = 3
LEAST_GAIN = 0.01
SURE_ENOUGH = 0.6

Scored = list[tuple[Move, Trial]]


@dataclass(frozen=True)
class Sources:
    tight: Sequence[Perturbation]
    """Mostly right, so the judge sees only those of their edits that move the victim."""
    loose: Sequence[Perturbation]
    """Mostly wrong, so the judge screens them before any query is spent."""
    last_resort: Sequence[Perturbation]


def smallest_valid(problem: Problem, sources: Sources, flips: int, effort: int) -> Steps[None]:
    return _Hunt(problem, sources, flips, effort).run()


class _Hunt:
    def __init__(self, problem: Problem, sources: Sources, flips: int, effort: int) -> None:
        self._problem, self._sources, self._missing, self._effort = problem, sources, flips, effort
        self._moves: list[Move] = []
        self._rejected: defaultdict[int, list[Trial]] = defaultdict(list)
        self._path: list[Move] = []
        self._margin = problem.margin

    def run(self) -> Steps[None]:
        yield from self._gather()
        while self._missing > 0 and (yield from self._climb()):
            self._path, self._margin = [], self._problem.margin
        if self._missing > 0:
            yield from self._add_words()

    def _gather(self) -> Steps[None]:
        problem = self._problem
        if problem.has_gradients:
            answers: list[Sensitivity] = yield Estimate(problem.start, [(s, []) for s in problem.slots])
            strengths = {slot: answer.strength for slot, answer in zip(problem.slots, answers, strict=True)}
            yield ShowRanking(strengths)
        else:
            strengths = yield from rank_by_occlusion(problem, problem.slots)
        ranked = sorted(strengths, key=lambda slot: -strengths[slot])[: WORDS_IN_PLAY * self._effort]
        screenings = WORDS_SCREENED * self._effort
        for slot in ranked:
            moves = yield from self._moves_at(slot, self._sources.tight)
            if screenings and (loose := (yield from self._moves_at(slot, self._sources.loose))):
                screenings -= 1
                known = {move.trial.word for move in moves}
                moves += yield from self._screen([move for move in loose if move.trial.word not in known])
            for place, move in enumerate(moves):  # stands until a gradient says better
                move.estimate = -strengths[slot] / (1 + place)
            self._moves += moves

    def _moves_at(self, slot: Slot, sources: Sequence[Perturbation]) -> Steps[list[Move]]:
        trials: dict[str, Trial] = {}
        for source in sources:
            trials = {
                trial.word: trial for trial in (yield from self._problem.substitutes(slot, source))
            } | trials
        self._rejected[slot.span.start] += [trial for trial in trials.values() if trial.rejected]
        return [Move(self._problem.start, trial) for trial in trials.values() if not trial.rejected]

    def _screen(self, moves: list[Move]) -> Steps[list[Move]]:
        opinions: list[Validity] = yield Vet([move.alone for move in moves], quick=True)
        for move, opinion in zip(moves, opinions, strict=True):
            move.trial.fit = opinion.score
            if opinion.verdict != "valid":
                self._rejected[move.place].append(replace(move.trial, rejected=_kind_of(opinion)))
        return [move for move, opinion in zip(moves, opinions, strict=True) if opinion.verdict == "valid"]

    def _climb(self) -> Steps[bool]:
        """Stacks accepted edits, the strongest first. True if that ends in a valid flip."""
        for step in range(MOST_STEPS + self._effort - 1):
            scored = yield from self._try((yield from self._shortlist(step)))
            if (yield from self._offer_flips(scored)):
                return True
            if not (yield from self._step(scored)):
                break
        return False

    def _shortlist(self, step: int) -> Steps[list[Move]]:
        moves = [move for move in self._moves if not _is_refused(move) and move.fits_with(self._path)]
        unseen = [move for move in moves if move.gain is None]
        size = (LATER_SHORTLIST if step else FIRST_SHORTLIST) * self._effort
        proven = sorted((m for m in moves if (m.gain or 0) > LEAST_GAIN), key=lambda m: -(m.gain or 0))
        proven = proven[: size * 2 // 3]
        if not step and len(unseen) > size and self._problem.has_gradients:
            yield from self._estimate(unseen)
        taken = Counter[int]()
        fresh = []
        for move in sorted(unseen, key=lambda move: move.estimate):
            taken[move.place] += 1
            fresh.append((taken[move.place] > PER_WORD * self._effort, move))
        fresh.sort(key=lambda pair: pair[0])
        return [*proven, *(move for _, move in fresh)][:size]

    def _estimate(self, moves: list[Move]) -> Steps[None]:
        by_slot: defaultdict[Slot, list[Move]] = defaultdict(list)
        for move in moves:
            by_slot[move.trial.slot].append(move)
        swaps = [(slot, [move.trial.word for move in found]) for slot, found in by_slot.items()]
        answers: list[Sensitivity] = yield Estimate(self._problem.start, swaps)
        for found, answer in zip(by_slot.values(), answers, strict=True):
            for move, estimate in zip(found, answer.estimates, strict=True):
                move.estimate = estimate

    def _try(self, moves: Sequence[Move]) -> Steps[Scored]:
        """Each on top of the path so far. The strongest comes first."""
        pairs = [(move, move.after(self._path)) for move in moves]
        yield Try([trial for _, trial in pairs])
        for move, trial in pairs:
            move.gain = 0.0 if trial.margin is None else 1 - trial.margin / max(self._margin, 1e-6)
        return sorted(
            (pair for pair in pairs if pair[1].margin is not None), key=lambda pair: -(pair[0].gain or 0)
        )

    def _vet(self, move: Move, trial: Trial) -> Steps[Validity]:
        if move.validity is None:
            [move.validity] = yield Vet([move.alone])
        assert move.validity is not None
        trial.fit = move.validity.score
        trial.rejected = _kind_of(move.validity) if _is_refused(move) else None
        return move.validity

    def _offer_flips(self, scored: Scored) -> Steps[bool]:
        missing = self._missing
        flips = [(move, trial) for move, trial in scored if trial.margin is not None and trial.margin < 0]
        for move, trial in flips[: VETTED_PER_STEP * self._effort * missing]:
            if (yield from self._vet(move, trial)).verdict == "invalid" or move not in self._moves:
                continue
            needed = yield from self._needed(move)
            if not set(needed) <= set(self._moves):
                continue  # it leans on an edit that an earlier flip has used
            variant = combined(self._problem.start, needed)
            # Edits made before the search began are the user's affair, but they count in the verdict.
            own, whole = yield Vet([combined(replace(variant, edits=()), needed), variant])
            if own.verdict != "invalid":
                yield Offer(variant, whole)
            if own.verdict == "valid":
                yield from self._show(scored, move)
                self._moves = [other for other in self._moves if other not in needed]
                self._missing -= 1
                if not self._missing:
                    break
        return self._missing < missing

    def _needed(self, last: Move) -> Steps[list[Move]]:
        """The fewest of the path's edits that still flip the label with the last one."""
        for size in range(len(self._path)):
            subsets = [list(subset) for subset in combinations(self._path, size)]
            trials = [last.after(subset) for subset in subsets]
            yield Try(trials)
            for subset, trial in zip(subsets, trials, strict=True):
                if trial.margin is not None and trial.margin < 0:
                    return [*subset, last]
        return [*self._path, last]

    def _step(self, scored: Scored) -> Steps[bool]:
        helpful = [(move, trial) for move, trial in scored if LEAST_GAIN < (move.gain or 0) <= 1]
        for move, trial in helpful[: VETTED_PER_STEP * self._effort]:
            if (yield from self._vet(move, trial)).score >= SURE_ENOUGH and trial.margin is not None:
                yield from self._show(scored, move)
                yield Take(trial.variant)
                self._path, self._margin = [*self._path, move], trial.margin
                return True
        yield from self._show(scored, None)
        return False

    def _add_words(self) -> Steps[None]:
        """In an order of this sentence's own, so that no one phrase makes most of the flips."""
        moves: list[Move] = []
        for slot in dict.fromkeys((self._problem.slots[0], self._problem.slots[-1])):
            moves += yield from self._moves_at(slot, self._sources.last_resort)
        self._problem.random.shuffle(moves)
        moves = moves[: ADDITIONS_TRIED * self._effort]
        self._moves += moves
        path = self._path
        for first in range(0, len(moves), ADDITIONS_AT_ONCE):
            batch = [move for move in moves[first : first + ADDITIONS_AT_ONCE] if move.fits_with(path)]
            scored = yield from self._try(batch)
            if not (yield from self._offer_flips(scored)):
                yield from self._show(scored, None)
            if self._missing <= 0:
                return

    def _show(self, scored: Scored, chosen: Move | None) -> Steps[None]:
        """The chosen edit's word comes last, so that its candidates stay on screen."""
        leaders = [*([chosen] if chosen else []), *(move for move, _ in scored)]
        slots = {move.place: move.trial.slot for move in leaders}
        for place, slot in reversed(list(slots.items())[:WORDS_SHOWN]):
            trials = [trial for move, trial in scored if move.place == place]
            yield ShowTrials(slot, trials + self._rejected[place], self._margin)


def _is_refused(move: Move) -> bool:
    return move.validity is not None and move.validity.verdict != "valid"


def _kind_of(validity: Validity) -> str:
    return validity.reasons[0].partition(":")[0] if validity.reasons else validity.verdict
