"""The loop as `probe`'s last source of edits. The driver runs it, and the search answers its questions."""

import math
from collections.abc import Generator, Sequence
from contextlib import closing
from random import Random
from typing import Any

from probe_tui.attacks.moves import kind_of
from probe_tui.attacks.recipe import Problem
from probe_tui.attacks.requests import AnswerLoop, AskJudge, KeepFlip, ShowTrials, StartLoop, Take, Trial, Try
from probe_tui.catalogue.generators import GENERATORS, KEEP, LOOP, make_generate_request
from probe_tui.catalogue.plugins import import_target
from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks.base import NEVER
from probe_tui.core.variant import Slot, Variant
from probe_tui.generators.base import GeneratorInput, JudgeTexts, PromptSent, ScoreTexts
from probe_tui.generators.labels import label_and_target, rivals_of
from probe_tui.generators.loop.rounds import SURE
from probe_tui.perturb.base import Steps
from probe_tui.protocol.events import Validity
from probe_tui.resources.resources import Resources
from probe_tui.util.errors import ProbeError

LoopQuestion = ScoreTexts | JudgeTexts
LoopQuestions = Generator[LoopQuestion | None, Any, None]
"""Each is answered by `send`. None is a pause, at which a budget can be checked."""

_UNJUDGED_FIT = 0.7
_WORDS_SHOWN = 3


def loop_questions(
    example: Example, original: Prediction, resources: Resources, seed: int, effort: int = 1
) -> LoopQuestions:
    """Runs the loop on one text, for a caller that does the scoring and judging, and wants no drafts."""
    model, request = resources.victim.info, make_generate_request(LOOP)
    label, target = label_and_target(model, example, original)
    inputs = GeneratorInput(
        example, None, model.labels, label, target, request.template, Random(seed), resources, lambda _: {},
        rivals=rivals_of(model, original, label), is_costly=model.is_costly,
    )  # fmt: skip
    if not inputs.free_words:
        return
    options = {name: value for name, value in request.options.items() if name != KEEP.name}
    options["rounds"] = int(options["rounds"]) * effort
    with closing(import_target(GENERATORS[LOOP].target)(inputs, **options)) as output:
        answer, has_written = None, False
        while True:
            try:
                message = output.send(answer)
            except StopIteration:
                return
            except ProbeError:
                if has_written:
                    raise
                return  # it has no move for this text, which is no error of the caller's
            has_written |= isinstance(message, PromptSent)
            answer = yield message if isinstance(message, LoopQuestion) else None


def is_sure(verdict: Validity) -> bool:
    """Whether a written flip counts. The judge errs most on flips, so `valid` is not enough."""
    return verdict.verdict == "valid" and verdict.score >= SURE


class LoopSearch:
    """Has the loop reword the text until it has enough valid flips. Locks and budgets hold for every text."""

    def __init__(self, problem: Problem, flips: int, effort: int) -> None:
        self._problem, self._missing, self._effort = problem, flips, effort
        self._trials: dict[str, Trial] = {}
        self._lowest = problem.margin
        """Of the texts that the judge has passed."""

    def run(self) -> Steps[None]:
        question = yield StartLoop(self._problem.random.getrandbits(30), self._effort)
        while question is not None:
            respond = self._margins if isinstance(question, ScoreTexts) else self._verdicts
            answer = yield from respond(question.texts)
            question = (yield AnswerLoop(answer)) if self._missing > 0 else None

    def _score(self, texts: Sequence[str]) -> Steps[list[Trial]]:
        new = {text: _trial(self._problem.start, text) for text in texts if text not in self._trials}
        self._trials |= new
        yield Try(list(new.values()))
        return [self._trials[text] for text in texts]

    def _margins(self, texts: Sequence[str]) -> Steps[list[Any]]:
        trials = yield from self._score(texts)
        return [NEVER if trial.margin is None else trial.margin for trial in trials]

    def _verdicts(self, texts: Sequence[str]) -> Steps[list[Any]]:
        trials, opinions = (yield from self._score(texts)), list[Validity]()
        for trial in trials:
            if trial.margin is None:
                opinions.append(Validity("invalid", 0.0, (trial.rejected or "",)))
            elif self._missing > 0:
                opinions.append((yield from self._judge(trial)))
        yield from self._show([trial for trial in trials[: len(opinions)] if trial.variant.edits])
        passed = (trial for trial in trials[: len(opinions)] if not trial.rejected and not trial.is_under(0))
        best = min(passed, key=_margin_of, default=None)
        if best is not None and self._missing > 0 and best.is_under(self._lowest):
            self._lowest = _margin_of(best)
            yield Take(best.variant)
        return opinions

    def _judge(self, trial: Trial) -> Steps[Validity]:
        opinions: list[Validity] = yield AskJudge([trial.variant], rewritten=True)
        [opinion] = opinions
        trial.fit, trial.rejected = opinion.score, None if opinion.verdict == "valid" else kind_of(opinion)
        if trial.is_under(0) and not is_sure(opinion):
            trial.rejected = trial.rejected or "doubtful"
        elif trial.is_under(0):
            self._missing -= 1
            yield KeepFlip(trial.variant, opinion)
            yield from self._keep_parts(trial.variant)
        return opinion

    def _keep_parts(self, flip: Variant) -> Steps[None]:
        """One of its edits may be enough, which is a smaller flip."""
        start = self._problem.start
        new = [edit for edit in flip.edits if edit not in start.edits]
        texts = [start.replace(edit, edit.new).text for edit in new] if len(new) > 1 else []
        for part in (yield from self._score(texts)):
            if part.is_under(0):
                [opinion] = yield AskJudge([part.variant], rewritten=True)
                if is_sure(opinion):
                    yield KeepFlip(part.variant, opinion)

    def _show(self, trials: Sequence[Trial]) -> Steps[None]:
        """The word of the best comes last, so that its candidates stay on screen."""
        slots = dict.fromkeys(trial.slot for trial in sorted(trials, key=_margin_of))
        for slot in reversed(list(slots)[:_WORDS_SHOWN]):
            yield ShowTrials(slot, [trial for trial in trials if trial.slot == slot], self._problem.margin)


def _margin_of(trial: Trial) -> float:
    return math.inf if trial.margin is None else trial.margin


def _trial(start: Variant, text: str) -> Trial:
    variant = align(start.example, text)
    new = [edit for edit in variant.edits if edit not in start.edits]
    words = " … ".join(edit.new.strip() or "∅" for edit in new)
    return Trial(_slot_near(start, new[0].start if new else 0), words, _UNJUDGED_FIT, variant)


def _slot_near(variant: Variant, original_start: int) -> Slot:
    return next((slot for slot in variant.slots if slot.span.end > original_start), variant.slots[-1])
