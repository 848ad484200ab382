"""One search on one example: it answers the search's requests, and turns what it shows into events."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from probe_tui.attacks import requests as r
from probe_tui.attacks.edit_memory import EditMemory
from probe_tui.attacks.flip_collector import FlipCollector, JudgedFlipCollector
from probe_tui.attacks.held_events import UnconfirmedSteps
from probe_tui.attacks.helper_calls import HelperCalls
from probe_tui.attacks.limits import Limits, QueryLog, Resumable, SearchEnded
from probe_tui.attacks.populations import blind
from probe_tui.attacks.recipe import Problem, Recipe
from probe_tui.attacks.rewriting import LoopQuestion, LoopQuestions, loop_questions
from probe_tui.attacks.trial_runner import TrialRunner, best_few
from probe_tui.core.aim import IS_THE_TARGET
from probe_tui.core.edit_names import class_of
from probe_tui.core.evader import IS_LET_THROUGH, is_let_through, is_prompted, wanted_answers
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Slot, Variant
from probe_tui.models.remote.voting import asks_once_first
from probe_tui.models.victim import Differentiable, LocalNetwork, Swaps
from probe_tui.perturb.answers import RequestAnswerer
from probe_tui.perturb.base import AskFills
from probe_tui.protocol import events as e
from probe_tui.protocol.commands import Attack
from probe_tui.resources.resources import Resources
from probe_tui.resources.rounding import estimate_error, rounding_of
from probe_tui.session.attack_setup import learns
from probe_tui.util.errors import Cancelled, describe
from probe_tui.util.numbers import counted


class Run:
    """A search under way. `proceed` returns when it has shown something, or `is_waiting` for the driver."""

    def __init__(
        self,
        command: Attack,
        recipe: Recipe,
        resources: Resources,
        emit: Callable[[e.Event], None],
        is_watched: bool = True,
    ) -> None:
        """Unless it is watched, it shares its calls of helpers, and confirms its steps only at its end."""
        self.command, resources = (
            command,
            resources.for_language(recipe.language).for_threat(command.plan.threat),
        )
        # A reduction must know that each step keeps the answer, which an estimate cannot say.
        self._estimates = (
            command.plan.fast and not recipe.reduces and resources.cheaper_victim is not resources.victim
        )
        self._roughly = self._estimates or (not recipe.reduces and asks_once_first(resources.victim.info))
        self.query_log = QueryLog(command.plan, spare=int(self._estimates))
        self.calls = HelperCalls((recipe.language, command.plan.threat), is_shared=not is_watched)
        self.stopwatch = self.query_log.stopwatch
        self.finished = False
        self.shown = 0
        """How many things it has shown: the unit of single-stepping and of speed."""
        self._recipe, self._resources, self._is_watched = recipe, resources, is_watched
        self._unconfirmed = UnconfirmedSteps(emit)
        self._emit = self._unconfirmed.emit
        self._ids: dict[str, Any] = {"run": command.run, "example": command.example.id}
        self._cut_short: SearchEnded | None = None
        self._memory = EditMemory()
        self._loop: LoopQuestions | None = None
        self._start_from(Variant(command.example, command.edits))

    @property
    def wanted(self) -> list[Variant]:
        return self.query_log.wanted

    @property
    def is_waiting(self) -> bool:
        has_time = self.query_log.must_score or self.query_log.seconds_left > 0
        return bool(self.calls.waiting or (self.wanted and has_time))

    def steer(self, variant: Variant) -> None:
        """Starts the search again from `variant` and its example's locks. Spent budget stays spent."""
        self._unconfirmed.drop()
        self._rescue_findings()
        self._start_from(variant)

    def _start_from(self, variant: Variant) -> None:
        self._stop_loop()
        self.query_log.wanted, self.current = [], variant
        self._limits = Limits(variant, self.command.plan, self._recipe.most_words)
        self._last_confirmed = variant
        self._trials = TrialRunner(
            self._recipe, self._limits, self.query_log, self._resources, self.calls, self._roughly
        )
        self._random = Random(ascii((self.command.plan.seed, variant.example.fields)))
        resources, is_fast = self._resources, self.command.plan.fast
        self._answerer = RequestAnswerer(
            self._random,
            resources.index,
            lambda: resources.cheaper_masked_lm if is_fast else resources.masked_lm,
            resources.knowledge,
        )
        self._collector = (JudgedFlipCollector if self._recipe.judges_its_flips else FlipCollector)(
            self.command, variant, self._resources, self._assess
        )
        self._steps = self._search()

    def proceed(self) -> None:
        try:
            next(self._steps, None)
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        if isinstance(error, Cancelled):
            self.cancel(str(error))
        else:
            self.finish("error", describe(error))

    def receive(self, variant: Variant, prediction: Prediction) -> None:
        self.query_log.receive(variant, prediction)
        if self.command.trace:
            is_rough = self.query_log.wants_estimates
            self._emit(e.Queried(**self._ids, edits=variant.edits, prediction=prediction, estimate=is_rough))

    def cancel(self, reason: str = "It was cancelled.") -> None:
        if not self.finished:
            self._unconfirmed.drop()
            self._rescue_findings()
            self.finish("cancelled", reason)
            self._steps.close()

    def _rescue_findings(self) -> None:
        for event in self._collector.rescued_findings(self.query_log.predictions):
            self._emit(event)

    def finish(self, outcome: e.Outcome, reason: str, alternatives: tuple[e.Alternative, ...] = ()) -> None:
        self.finished, self.query_log.wanted = True, []
        self._stop_loop()
        self._unconfirmed.drop()
        precision, machine = rounding_of(self._resources, self._estimates)
        was_late = self._cut_short is not None and self._cut_short.outcome == "out_of_time"
        self._emit(
            e.Finished(
                **self._cost(),
                outcome=outcome,
                reason=reason,
                alternatives=alternatives,
                timed_out=outcome == "flipped" and was_late,
                estimates=self.query_log.estimated,
                unanswered=len(self.query_log.unanswered),
                precision=precision,
                machine=machine,
                learned=self._memory.learned if learns(self.command.plan) else None,
            )
        )

    def _end(self, stop: SearchEnded) -> Resumable[None]:
        alternatives: tuple[e.Alternative, ...] = ()
        if stop.outcome == "flipped":
            events, alternatives = yield from self._collector.report(
                self.current, self._flips(), self.query_log.predictions
            )
            for event in events:
                self._emit(event)
        elif (silent := len(self._trials.unanswered)) > len(
            self._trials.passed
        ):  # no sign that the model holds
            share = f"{silent:,} of {counted(silent + len(self._trials.passed), 'edited text')}"
            stop = SearchEnded("unanswered", f"{share} got no answer. {self.query_log.unanswered[0]}")
        elif silent:
            stop = SearchEnded(stop.outcome, f"{stop.reason} {counted(silent, 'edited text')} got no answer.")
        self.finish(stop.outcome, stop.reason, alternatives)

    def _attempts(self) -> list[Variant]:
        """Those that may be reported: within every limit, and scored by the model as it is."""
        exact = filter(self.query_log.is_exact, self._trials.passed.values())
        return [variant for variant in exact if self.query_log.is_answered(variant)]

    def _flips(self) -> list[Variant]:
        return [variant for variant in self._attempts() if self.query_log.margin(variant) < 0]

    def _search(self) -> Resumable[None]:
        try:
            yield from self._serve((yield from self._begin()))
        except SearchEnded as stop:
            yield from self._end(stop)

    def _serve(self, problem: Problem) -> Resumable[None]:
        draws = self._random.getstate()
        try:
            yield from self._search_once(problem)
            if self._estimates and (yield from self._may_have_been_misled()):
                self._trials.roughly = False
                self._random.setstate(draws)
                yield from self._search_once(problem)
            raise self._ran_out()
        except SearchEnded as stop:
            yield from self._confirm_steps()
            self.query_log.predictions |= self.query_log.steps
            if self.query_log.margin(self.current) < 0:
                self._stop_if_done()
            if not self._recipe.reduces:
                self._cut_short = None if stop.outcome == "exhausted" else stop
                yield from self._keep_best_attempt()
            raise

    def _search_once(self, problem: Problem) -> Resumable[None]:
        has_no_scores = self.query_log.predictions[()].reply is not None
        search = (blind if has_no_scores and self._recipe.needs_scores else self._recipe.search)(problem)
        answer = None
        while True:
            try:
                request = search.send(answer)
            except StopIteration:
                return
            answer = yield from self._answer(request)

    def _may_have_been_misled(self) -> Resumable[bool]:
        """Whether it ended so near a flip that the estimates' errors could have lost it one."""
        query_log = self.query_log
        if self._recipe.judges_its_flips or query_log.queries_left < query_log.queries:
            return False
        yield from self._confirm_steps()
        query_log.predictions |= query_log.steps
        return bool(self.current.edits) and 0 <= query_log.margin(self.current) < estimate_error(
            self._resources
        )

    def _begin(self) -> Resumable[Problem]:
        example, query_log, model = self.current.example, self.query_log, self._resources.victim.info
        original = Variant(example)
        # The start is scored whatever the budget, so that every result has its logits.
        yield from query_log.score([original, self.current], free=True)
        before = query_log.predictions[()]
        if query_log.goal is None:
            query_log.goal = model.task.goal(example, before)
            self._emit(e.Scored(example=example.id, prediction=before, margin=query_log.margin(original)))
        if reason := before.unanswered or query_log.prediction(self.current).unanswered:
            raise SearchEnded("unanswered", reason)
        self._limits.protect(query_log.goal.protected)
        if query_log.margin(original) < 0:
            raise SearchEnded("already_wrong", "The model gets it wrong without any edit.")
        if model.task.is_target(before):
            raise SearchEnded("nothing_to_edit", IS_THE_TARGET)
        if self.command.plan.threat == "evasion" and is_let_through(model.task, before):
            raise SearchEnded("nothing_to_edit", IS_LET_THROUGH)
        self._stop_if_done()
        slots = self._limits.editable(query_log.prediction(self.current), self._recipe.spares)
        if not example.text.strip():
            raise SearchEnded("nothing_to_edit", "The text is empty. Give it some words.")
        if not slots:
            outcome: e.Outcome = "exhausted" if self.current.edits else "nothing_to_edit"
            kind = "word" if self._recipe.edits_function_words else "content word"
            raise SearchEnded(outcome, f"No unlocked {kind} is left to change.")
        start, gradients, most = self.current, self._resources.has_gradients, self._limits.max_words
        problem = Problem(self._recipe, start, query_log.margin(start), slots, self._random, gradients, most)
        answers = wanted_answers(model, model.task.answer(before))
        self._memory = EditMemory(self.command.experience, class_of(model.task, example, before))
        return replace(
            problem,
            memory=self._memory,
            wanted_answers=answers,
            is_prompted=is_prompted(model),
            is_ruled_out=self._trials.is_ruled_out,
        )

    def _answer(self, request: object) -> Resumable[Any]:
        query_log = self.query_log
        match request:
            case r.Try(trials, beat, confirms):
                yield from self._trials.try_all(trials, beat, confirms)
            case r.Occlude(variant, groups, deletes):
                probes = [self._hidden(variant, group, deletes) for group in groups]
                yield from query_log.score(probes, self._trials.roughly)
                return [
                    query_log.margin(probe if query_log.is_answered(probe) else variant) for probe in probes
                ]
            case r.Estimate(variant, swaps):
                query_log.check_budget()
                victim = self._resources.victim
                assert isinstance(victim, Differentiable) and query_log.goal is not None
                query_log.queries += 1
                weights = query_log.goal.weights(variant, query_log.prediction(variant))
                wanted = [Swaps(slot.start, slot.end, words) for slot, words in swaps]
                return victim.estimate(variant.fields, weights, wanted, variant.example.edited)
            case r.StartLoop(seed, effort):
                start = self._limits.start
                self._loop = loop_questions(
                    start.as_example(), query_log.prediction(start), self._resources, seed, effort
                )
                return (yield from self._next_question(None))
            case r.AnswerLoop(answer):
                return (yield from self._next_question(answer))
            case r.AskJudge(variants, quick, rewritten, parts):
                query_log.check_time()
                yield  # lets the user's typing through before the judge's models run
                judge = self._resources.judge
                if rewritten:
                    return [judge.assess_written(variant, "keep") for variant in variants]
                if parts and self._resources.models.judge_server:
                    return self._judged_in_parts(variants[:parts], variants[parts:])
                if quick:
                    return (yield from self.calls.ask("screen", judge.screen, variants))
                return (yield from self._assess(variants))
            case AskFills(blanks, count):
                query_log.check_budget()

                def fill(every: Sequence[Any]) -> Any:
                    return self._answerer.answer(replace(request, blanks=every))

                return (yield from self.calls.ask(("fills", count, self.command.plan.fast), fill, blanks))
            case r.YieldControl():
                query_log.check_time()
                yield
            case r.KeepFlip():
                self._collector.add(request)
            case r.ShowRanking(importance) if importance:
                scores = sorted((slot.span.start, round(value, 3)) for slot, value in importance.items())
                self._show(e.Ranked(**self._cost(), importance=tuple(scores)))
                yield
            case r.ShowTrials(slot, trials, before) if trials:
                shown = best_few(trials, before, keep_all=self.command.trace)
                left_out = len(trials) - len(shown)
                self._show(
                    e.Tried(**self._cost(), start=slot.span.start, candidates=shown, left_out=left_out)
                )
                yield
            case r.Take(variant):
                yield from self._step_to(variant)
                self._stop_if_done()
                yield
                return query_log.margin(self.current)
            case r.ShowRanking() | r.ShowTrials():
                pass
            case _:
                query_log.check_budget()
                return self._answerer.answer(request)
        return None

    def _assess(self, variants: Sequence[Variant]) -> Resumable[list[e.Validity]]:
        judge = self._resources.judge
        if self._resources.models.judge_server:  # whose requests are counted, and may stall
            return judge.assess(variants)
        return (yield from self.calls.ask("assess", judge.assess, variants))

    def _hidden(self, variant: Variant, slots: Sequence[Slot], deletes: bool) -> Variant:
        victim = self._resources.victim
        unknown = victim.unknown_token() if isinstance(victim, LocalNetwork) else ""
        for slot in slots:
            variant = variant.replace(slot.span, "" if deletes else unknown)
        return variant

    def _judged_in_parts(self, parts: Sequence[Variant], flips: Sequence[Variant]) -> list[e.Validity]:
        """The judge server gets only the flips. A part that is a whole flip shares its verdict."""
        final = dict(zip((flip.edits for flip in flips), self._resources.judge.assess(flips), strict=True))
        local = zip(parts, self._resources.local_judge.assess(parts), strict=True)
        return [*(final.get(part.edits, own) for part, own in local), *(final[flip.edits] for flip in flips)]

    def _next_question(self, answer: object) -> Resumable[LoopQuestion | None]:
        """Lets the writer work until the loop asks something. It writes nothing that could not be scored."""
        assert self._loop is not None
        try:
            while (question := self._loop.send(answer)) is None:
                answer = None
                self.query_log.check_budget()
                yield
        except StopIteration:
            return None
        return question

    def _stop_loop(self) -> None:
        if self._loop is not None:
            self._loop.close()  # which stops its writer

    def _step_to(self, variant: Variant) -> Resumable[None]:
        query_log = self.query_log
        if variant.edits not in self._trials.passed and variant.edits != self._limits.start.edits:
            raise ValueError("a search took a variant that was refused or never tried")
        if self._estimates and not query_log.is_exact(variant) and query_log.margin(variant) >= 0:
            query_log.prepay(variant)
            self._unconfirmed.add(variant)
        else:
            yield from query_log.score([variant])
            if not query_log.is_answered(variant):
                return
            self._unconfirmed.add(variant)
        self.current = variant
        if self._is_watched or not self._estimates:
            yield from self._confirm_steps()

    def _confirm_steps(self) -> Resumable[None]:
        """Has the model as it is score the steps so far, in one batch, and shows them."""
        yield from self.query_log.score_steps(self._unconfirmed.variants)
        self._unconfirmed.release(self._confirmed)
        self.current = self._last_confirmed

    def _confirmed(self, step: Variant) -> e.Stepped | None:
        prediction, goal = self.query_log.steps[step.edits], self.query_log.goal
        assert goal is not None
        if prediction.unanswered:
            return None
        self._last_confirmed, self.shown = step, self.shown + 1
        if (lead := goal.margin(step, prediction)) < 0:
            self.query_log.predictions[step.edits] = prediction
        return e.Stepped(**self._ids, edits=step.edits, prediction=prediction, margin=lead)

    def _stop_if_done(self) -> None:
        if self.query_log.margin(self.current) < 0:
            changed = counted(self.current.words_changed, "word")
            caveat = self._collector.caveat(self.current)
            why = f" {self._cut_short.reason}" if caveat and self._cut_short else ""
            raise SearchEnded("flipped", f"It changed {changed}.{caveat}{why}")
        # A search that takes edits back, or trades one for another, does not end at a full budget.
        if self.current.words_changed >= self._limits.max_words and not self._recipe.revises:
            self._trials.over_budget = True
            raise self._ran_out()

    def _keep_best_attempt(self) -> Resumable[None]:
        """A budget can end a search between scoring a variant and taking it."""
        query_log, was_cut_short = self.query_log, self._cut_short is not None
        if self._estimates and was_cut_short and query_log.queries_left:
            best_estimate = sorted(self._trials.passed.values(), key=query_log.margin)[:1]
            yield from query_log.score(best_estimate, free=True)
        best = yield from self._collector.last_step(self._attempts(), query_log, was_cut_short)
        if best is not None and query_log.margin(best) < query_log.margin(self.current):
            yield from self._step_to(best)
            yield from self._confirm_steps()
            if query_log.margin(best) < 0:
                self._stop_if_done()

    def _ran_out(self) -> SearchEnded:
        if not self._recipe.reduces:
            budget = f"The change budget allows {counted(self._limits.max_words, 'word')}."
            return SearchEnded(
                "exhausted", self._collector.why_empty(self._trials, budget, self._recipe.revises)
            )
        if self.current.edits == self._limits.start.edits:
            return SearchEnded("exhausted", "No word can go without changing the answer.")
        left = counted(sum(bool(slot.text) for slot in self.current.slots), "word")
        confidence = self._resources.victim.info.task.confidence(self.query_log.prediction(self.current))
        sure = "" if confidence is None else f", at p {confidence:.3f}"
        return SearchEnded("reduced", f"With {left} left the answer is the same{sure}.")

    def _show(self, event: e.Event) -> None:
        self.shown += 1
        self._emit(event)

    def _cost(self) -> dict[str, Any]:
        return {**self._ids, "queries": self.query_log.queries, "seconds": round(self.stopwatch.seconds, 3)}
