"""One search on one example: answers its requests, counts, and turns what it shows into events."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from random import Random
from typing import Any, TypeVar

from probe_tui.attacks.goals import Goal, margin
from probe_tui.attacks.haul import Haul
from probe_tui.attacks.limits import Limits, Stopwatch
from probe_tui.attacks.recipe import Problem, Recipe
from probe_tui.attacks.requests import (
    AskRewrites,
    Estimate,
    Occlude,
    Offer,
    ShowRanking,
    ShowTrials,
    Take,
    Trial,
    Try,
    Vet,
)
from probe_tui.attacks.rewriting import write_rewrites
from probe_tui.attacks.shown import best_few
from probe_tui.attacks.toolbox import Toolbox
from probe_tui.core.commands import Attack
from probe_tui.core.errors import OutOfRequests, describe
from probe_tui.core.events import (
    Alternative,
    Event,
    Finished,
    Outcome,
    Queried,
    Ranked,
    Scored,
    Stepped,
    Tried,
)
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Edit, Variant
from probe_tui.core.visible import counted
from probe_tui.models.victim import Differentiable, Swaps
from probe_tui.perturb.base import AskMaskedLM, AskNeighbours

T = TypeVar("T")
Life = Generator[None, None, T]


class _Stop(Exception):
    def __init__(self, outcome: Outcome, reason: str) -> None:
        self.outcome, self.reason = outcome, reason


class Run:
    """`proceed` returns when the run has shown something, or when it needs `wanted` scored."""

    def __init__(
        self, order: Attack, recipe: Recipe, toolbox: Toolbox, emit: Callable[[Event], None]
    ) -> None:
        self.order = order
        self.stopwatch = Stopwatch()
        self.finished = False
        self.shown = 0
        """How many things it has shown: the unit of single-stepping and of speed."""
        self._recipe, self._toolbox, self._emit = recipe, toolbox, emit
        self._ids: dict[str, Any] = {"run": order.run, "example": order.example.id}
        self._predictions: dict[tuple[Edit, ...], Prediction] = {}
        self._queries = 0
        self._goal: Goal | None = None
        self._cut_short: _Stop | None = None
        start = Variant(order.example, order.edits)
        self._haul = Haul(order, start, toolbox, recipe.vets_its_flips)
        self.steer(start)

    def steer(self, variant: Variant) -> None:
        """Starts the search again from `variant` and its example's locks. Spent budget stays spent."""
        self.wanted: list[Variant] = []
        self.current = variant
        self._limits = Limits(variant, self.order.plan)
        self._allowed: dict[tuple[Edit, ...], tuple[float, Variant]] = {}
        self._salvage()
        self._haul = Haul(self.order, variant, self._toolbox, self._recipe.vets_its_flips)
        self._over_budget = False
        self._life = self._live()

    def proceed(self) -> None:
        try:
            try:
                next(self._life)
            except _Stop as stop:
                self._end(stop)
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        """The cap on requests is the user's own, and says nothing about the model."""
        if isinstance(error, OutOfRequests):
            self.cancel(str(error))
        else:
            self.finish("error", describe(error))

    def receive(self, variant: Variant, prediction: Prediction) -> None:
        self.wanted.remove(variant)
        self._predictions[variant.edits] = prediction
        self._queries += 1
        if self.order.trace:
            self._emit(Queried(**self._ids, edits=variant.edits, prediction=prediction))

    def cancel(self, reason: str = "It was cancelled.") -> None:
        if not self.finished:
            self._salvage()
            self.finish("cancelled", reason)
            self._life.close()  # which stops a writer

    def _salvage(self) -> None:
        for event in self._haul.salvage(self._predictions):
            self._emit(event)

    def finish(self, outcome: Outcome, reason: str, alternatives: tuple[Alternative, ...] = ()) -> None:
        self.finished, self.wanted = True, []
        timed_out = (
            outcome == "flipped" and self._cut_short is not None and self._cut_short.outcome == "out_of_time"
        )
        self._emit(
            Finished(
                **self._cost(), outcome=outcome, reason=reason, alternatives=alternatives, timed_out=timed_out
            )
        )

    def _end(self, stop: _Stop) -> None:
        alternatives: tuple[Alternative, ...] = ()
        if stop.outcome == "flipped":
            events, alternatives = self._haul.report(self.current, self._flips(), self._predictions)
            for event in events:
                self._emit(event)
        self.finish(stop.outcome, stop.reason, alternatives)

    def _flips(self) -> list[Variant]:
        return [variant for value, variant in self._allowed.values() if value < 0]

    def _live(self) -> Life[None]:
        example = self.current.example
        original = Variant(example)
        # The start is scored whatever the budget, so that every result has its logits.
        self.wanted = self._unscored([original, self.current])
        while self.wanted:
            yield
        if self._goal is None:
            self._goal = self._recipe.goal(self._toolbox.victim.info, example, self._predictions[()])
            self._emit(
                Scored(example=example.id, prediction=self._predictions[()], margin=self._margin(original))
            )
        if self._margin(original) < 0:
            raise _Stop("already_wrong", "The model gets it wrong without any edit.")
        self._stop_if_done()
        slots = self._limits.editable(
            self._predictions[self.current.edits], self._recipe.edits_function_words
        )
        if not example.text.strip():
            raise _Stop("nothing_to_edit", "The text is empty. Give it some words.")
        if not slots:
            outcome: Outcome = "exhausted" if self.current.edits else "nothing_to_edit"
            kind = "word" if self._recipe.edits_function_words else "content word"
            raise _Stop(outcome, f"No unlocked {kind} is left to change.")
        random = Random(ascii((self.order.plan.seed, example.fields)))
        start, lead = self.current, self._margin(self.current)
        search = self._recipe.search(
            Problem(
                self._recipe, start, lead, slots, random, self._toolbox.has_gradients, self._limits.max_words
            )
        )
        answer = None
        try:
            while True:
                try:
                    request = search.send(answer)
                except StopIteration:
                    raise _Stop("exhausted", self._why_exhausted()) from None
                answer = yield from self._answer(request)
        except _Stop as stop:
            if stop.outcome != "flipped":
                self._cut_short = None if stop.outcome == "exhausted" else stop
                self._keep_best_attempt()
            raise

    def _answer(self, request: object) -> Life[Any]:
        match request:
            case Try(trials):
                return (yield from self._try(trials))
            case Occlude(variant, slots):
                unknown = getattr(getattr(self._toolbox.victim, "tokenizer", None), "unk_token", None) or ""
                probes = [variant.replace(slot.span, unknown) for slot in slots]
                yield from self._score(probes)
                return [self._margin(probe) for probe in probes]
            case Estimate(variant, swaps):
                self._check_budget()
                victim = self._toolbox.victim
                assert isinstance(victim, Differentiable) and self._goal is not None
                self._queries += 1
                weights = self._goal.weights(variant, self._predictions[variant.edits])
                return victim.estimate(variant.fields, weights, [Swaps(s.start, s.end, w) for s, w in swaps])
            case AskMaskedLM(text, start, end, count):
                self._check_budget()
                return self._toolbox.masked_lm.substitutes(text, start, end, count)
            case AskRewrites():
                return (yield from self._rewrites(request))
            case Vet(variants, quick, rewritten):
                self._check_time()
                yield  # lets the user's typing through before the judge's models run
                judge = self._toolbox.judge
                if rewritten:
                    return [judge.assess_written(variant, "keep") for variant in variants]
                return judge.screen(variants) if quick else judge.assess(variants)
            case Offer():
                self._haul.add(request)
            case AskNeighbours(word, space, count):
                self._check_budget()
                return self._toolbox.index(space).nearest(word, count)
            case ShowRanking(importance) if importance:
                scores = sorted((slot.span.start, round(value, 3)) for slot, value in importance.items())
                self._show(Ranked(**self._cost(), importance=tuple(scores)))
                yield
            case ShowTrials(slot, trials, before) if trials:
                shown = best_few(trials, before, keep_all=self.order.trace)
                left_out = len(trials) - len(shown)
                self._show(Tried(**self._cost(), start=slot.span.start, candidates=shown, left_out=left_out))
                yield
            case Take(variant):
                self._take(variant)
                self._stop_if_done()
                yield
            case ShowRanking() | ShowTrials():
                pass
            case _:
                raise TypeError(f"a search cannot ask for {request!r}")
        return None

    def _rewrites(self, request: AskRewrites) -> Life[list[str]]:
        self._check_budget()
        texts = []
        with closing(write_rewrites(request, self._toolbox)) as written:
            for text in written:
                texts += [text] if text else []
                self._check_time()
                yield
        return texts

    def _try(self, trials: Sequence[Trial]) -> Life[None]:
        for trial in trials:
            trial.rejected = trial.rejected or self._limits.refusal(trial.variant)
            self._over_budget |= trial.rejected == "over budget"
        allowed = [trial for trial in trials if not trial.rejected]
        try:
            yield from self._score([trial.variant for trial in allowed])
        except _Stop:
            self._note_margins(allowed)
            raise
        self._note_margins(allowed)

    def _note_margins(self, trials: Sequence[Trial]) -> None:
        for trial in trials:
            if trial.variant.edits in self._predictions:
                trial.margin = self._margin(trial.variant)
                self._allowed[trial.variant.edits] = trial.margin, trial.variant

    def _score(self, variants: Sequence[Variant]) -> Life[None]:
        while unscored := self._unscored(variants):
            self._check_budget()
            self.wanted = unscored[: self.order.plan.max_queries - self._queries]
            yield
        self.wanted = []

    def _unscored(self, variants: Sequence[Variant]) -> list[Variant]:
        return list({v.edits: v for v in variants if v.edits not in self._predictions}.values())

    def _check_budget(self) -> None:
        plan = self.order.plan
        if self._queries >= plan.max_queries:
            raise _Stop(
                "out_of_queries", f"It used its budget of {counted(plan.max_queries, 'query', 'queries')}."
            )
        self._check_time()

    def _check_time(self) -> None:
        plan = self.order.plan
        if self.stopwatch.seconds >= plan.max_seconds:
            raise _Stop("out_of_time", f"It used its budget of {plan.max_seconds:g} s.")

    def _margin(self, variant: Variant) -> float:
        assert self._goal is not None
        return margin(self._goal, variant, self._predictions[variant.edits])

    def _take(self, variant: Variant) -> None:
        if variant.edits not in self._allowed and variant.edits != self._limits.start.edits:
            raise ValueError("a search took a variant that was refused or never tried")
        self.current = variant
        prediction = self._predictions[variant.edits]
        self._show(
            Stepped(**self._ids, edits=variant.edits, prediction=prediction, margin=self._margin(variant))
        )

    def _stop_if_done(self) -> None:
        if self._margin(self.current) < 0:
            changed = counted(self.current.words_changed, "word")
            caveat = self._haul.caveat(self.current)
            why = f" {self._cut_short.reason}" if caveat and self._cut_short else ""
            raise _Stop("flipped", f"It changed {changed}.{caveat}{why}")
        # A search that vets its flips may take edits back, so a full budget is not its end.
        if self.current.words_changed >= self._limits.max_words and not self._recipe.vets_its_flips:
            self._over_budget = True
            raise _Stop("exhausted", self._why_exhausted())

    def _keep_best_attempt(self) -> None:
        """A budget can end a search between scoring a variant and taking it."""
        attempts = list(self._allowed.values())
        if self._recipe.vets_its_flips:
            was_cut_short = self._cut_short is not None
            if flip := self._haul.best(self._flips() if was_cut_short else []):
                self._take(flip)
                self._stop_if_done()
            attempts = [attempt for attempt in attempts if attempt[0] >= 0 and was_cut_short]
        lowest, best = min(attempts, key=lambda pair: pair[0], default=(0.0, None))
        if best is not None and lowest < self._margin(self.current):
            self._take(best)
            if lowest < 0:
                self._stop_if_done()

    def _why_exhausted(self) -> str:
        budget = f"The change budget allows {counted(self._limits.max_words, 'word')}."
        if self._over_budget and not self._recipe.vets_its_flips:
            return budget
        if not self._allowed:
            return budget if self._over_budget else "It found no usable substitute for any word."
        if len({prediction.logits for prediction in self._predictions.values()}) == 1:
            return "Every text got the same logits: the model's output may not depend on its input."
        if self._recipe.vets_its_flips:
            hint = budget if self._over_budget else "A higher effort may."
            return f"It found no flip that keeps the meaning. {hint}"
        return "It tried every substitute that it has."

    def _show(self, event: Event) -> None:
        self.shown += 1
        self._emit(event)

    def _cost(self) -> dict[str, Any]:
        return {**self._ids, "queries": self._queries, "seconds": round(self.stopwatch.seconds, 3)}
