"""Runs a generator, and turns what it writes into events: aligned, scored, and then judged."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random
from typing import Any

from msgspec.structs import replace

from probe_tui.catalogue.generators import GENERATORS, KEEP, OF_NEW_TEXTS, QUESTIONS
from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.catalogue.plugins import import_target
from probe_tui.core.align import align, replaced_whole
from probe_tui.core.entry import needs_of
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.passages import editing_the_question
from probe_tui.core.prompt import PATTERN_CLASSES
from probe_tui.core.tasks.base import NEVER, with_label
from probe_tui.core.variant import Slot, Variant
from probe_tui.engine.jobs.growing import check_growing, grow_inputs, margin_under
from probe_tui.engine.jobs.questions import check_passage, check_questions, question_inputs
from probe_tui.engine.jobs.scoring import goal_of, score_original, score_step
from probe_tui.generators.base import (
    DraftResult,
    EndRound,
    GeneratorInput,
    JudgeTexts,
    Message,
    Notice,
    PartialText,
    PromptSent,
    ScoreTexts,
    Sift,
    WrittenText,
)
from probe_tui.generators.labels import label_and_target, rivals_of
from probe_tui.generators.reply_filter import ReplyFilter
from probe_tui.protocol import events as e
from probe_tui.protocol.commands import Generate, Redraft
from probe_tui.resources.resources import Resources
from probe_tui.session.batches import CONFIDENT, new_row, sureness_of_a_class
from probe_tui.util.errors import Cancelled, ProbeError, describe
from probe_tui.util.jobs import Job

Emit = Callable[[e.Event], None]

MOST_WORDS_WEIGHED = 60
SCORED_AT_ONCE = 32
LEAST_SCORE_OF_AN_OPEN_FILL = 0.62
"""Below it, most of the masked LM's free fills were read as wrong words."""
_WHOLE = ("novel", "new")


def check_request(model: ModelInfo, request: GenerateRequest) -> None:
    if request.generator == QUESTIONS:
        check_questions(model)
    elif request.generator in OF_NEW_TEXTS:
        check_growing(model, request)
    keeps_the_label = request.template is not None and request.template.aim == "keep"
    needs_a_label = not keeps_the_label or request.generator in ("promptattack", "novel")
    if needs_a_label and not model.task.has_classes:
        model.need_classes(request.name, "Use paraphrase, or a template of your own that keeps the meaning.")
    if wanted := str(request.options.get("target", "")):
        model.task.class_of(wanted)


class Generation:
    """One generator at work on one example."""

    def __init__(self, resources: Resources, command: Generate, emit: Emit) -> None:
        self._language_of = command.example
        if command.request.generator == QUESTIONS:
            command = replace(command, example=editing_the_question(command.example))
        self._resources, self._command, self._emit = resources.for_threat(command.threat), command, emit
        self._reply_filter = ReplyFilter(command.example)
        self._shown: dict[int, str] = {}
        self._failure: ProbeError | None = None
        self._unjudged: list[e.Drafted] = []
        self._verdicts: dict[str, e.Validity] = {}
        """On texts that the generator asked about, as rewordings."""
        self._rejected = {each.text for each in command.reviewed if not each.accepted}
        self._margin = 0.0
        """The original's."""
        self._labelled = command.example
        """The example, with the label that margins are of."""
        self._best: DraftResult | None = None
        self._rounds = 0
        self._notices: list[str] = []
        self._written, self._scored = 0, set[str]()
        """In the round under way."""
        self._fooling: dict[int, float] = {}
        """The fidelity of each variant that has one, and fools the model."""

    def job(self) -> Job[None]:
        self._resources = yield from self._resources.for_text(self._language_of)
        command, victim = self._command, self._resources.victim
        scored = score_original(victim, command.example)
        inputs = self._inputs(scored)
        self._margin, self._labelled = scored.margin, command.example
        if command.request.generator in OF_NEW_TEXTS and victim.info.task.has_classes:
            self._labelled = with_label(command.example, inputs.label)
            self._margin = margin_under(victim.info, self._labelled, scored.prediction)
        self._emit(scored)
        self._emit(
            e.GenerateStarted(
                batch=command.batch, example=command.example.id, request=command.request, label=inputs.label
            )
        )
        ending: dict[str, Any] = {"outcome": "cancelled"}
        began = None
        try:
            entry = GENERATORS[command.request.generator]
            needs = needs_of(entry, command.request.options)
            yield from self._resources.require(needs)
            if "writer" in needs:
                self._resources.coverage.check_writer(self._resources.models, self._resources.language)
            if command.request.generator == QUESTIONS:
                inputs = yield from question_inputs(inputs, command.request, self._resources)
            began = time.perf_counter()
            try:
                yield from self._write(import_target(entry.target), inputs)
            except ProbeError:
                yield from self._sift()  # what came before a server failed is still of use
                raise
            yield from self._sift()
            ending = {
                "outcome": "done",
                "best": max(self._fooling, key=self._fooling.__getitem__, default=None),
                "reason": " ".join(dict.fromkeys(self._notices)),
            }
        except Exception as error:
            ending = {"outcome": "cancelled" if isinstance(error, Cancelled) else "error"}
            ending["reason"] = describe(error)
        finally:
            seconds = 0.0 if began is None else round(time.perf_counter() - began, 3)
            self._emit(e.Generated(batch=command.batch, seconds=seconds, **ending))

    def _inputs(self, scored: e.Scored) -> GeneratorInput:
        example, request, model = self._command.example, self._command.request, self._resources.victim.info
        if not example.text.strip():
            raise ProbeError("The text is empty.", "Give it some words.")
        check_request(model, request)
        if scored.prediction.unanswered:
            raise ProbeError("The model gave no answer for the original.", scored.prediction.unanswered)
        right, target = label_and_target(
            model, example, scored.prediction, str(request.options.get("target", ""))
        )
        if request.template and request.template.aim == "change" and model.labels == PATTERN_CLASSES:
            raise ProbeError(
                "A reply that should match a pattern has no other label.", "Use paraphrase or pat."
            )
        random = Random(ascii((request.seed, example.fields)))
        inputs = GeneratorInput(
            example, request.span, model.labels, right, target, request.template, random,
            self._resources, self._weigh, self._command.reviewed,
            rivals_of(model, scored.prediction, right), model.is_costly,
        )  # fmt: skip
        if request.generator == QUESTIONS:
            check_passage(inputs, self._resources)
            return inputs
        if request.generator in OF_NEW_TEXTS:
            return grow_inputs(inputs, request, self._resources)
        if not inputs.free_words and request.generator != "novel":
            raise ProbeError("No unlocked word is left to change.", "Unlock one, or pick another span.")
        if request.span is not None and request.options.get("form") == "continue":
            raise ProbeError("A continuation is added at the end, not in a span.", "Pick the whole text.")
        return inputs

    def _weigh(self, words: Sequence[Slot]) -> dict[Slot, float]:
        victim, original = self._resources.victim, Variant(self._command.example)
        if victim.info.is_costly:
            return {}
        without = {slot: original.replace(slot.span, "") for slot in words[:MOST_WORDS_WEIGHED]}
        without = {slot: variant for slot, variant in without.items() if variant.text.strip()}
        victim.score([original.fields, *(variant.fields for variant in without.values())])  # in one batch
        lead = score_step(victim, original).margin
        steps = {slot: score_step(victim, variant) for slot, variant in without.items()}
        return {
            slot: 0.0 if step.prediction.unanswered else lead - step.margin for slot, step in steps.items()
        }

    def _write(self, generator: Any, inputs: GeneratorInput) -> Job[None]:
        options = {name: value for name, value in self._command.request.options.items() if name != KEEP.name}
        with closing(generator(inputs, **options)) as output:
            answer = None
            while True:
                try:
                    message = output.send(answer)
                except StopIteration:
                    break
                answer = yield from self._answer(message)
                if not isinstance(message, PartialText):
                    yield None
        if self._failure is not None:
            raise self._failure

    def _answer(self, message: Message) -> Job[object]:
        match message:
            case PromptSent(chat, drafts, around):
                self._emit(e.Prompted(batch=self._command.batch, drafts=drafts, chat=chat, around=around))
            case PartialText(draft, text):
                self._stream(draft, text)
            case WrittenText():
                self._take(message)
            case ScoreTexts(texts):
                return (yield from self._margins(texts))
            case JudgeTexts(texts):
                return (yield from self._judge_texts(texts))
            case EndRound():
                return (yield from self._end_round(message))
            case Sift():
                return (yield from self._sift())
            case Notice(text):
                self._notices.append(text)
        return None

    def _margins(self, texts: Sequence[str]) -> Job[list[float]]:
        victim, example = self._resources.victim, self._labelled
        goal, margins = goal_of(victim, example)[0], []
        for first in range(0, len(texts), SCORED_AT_ONCE):
            variants = [align(example, text) for text in texts[first : first + SCORED_AT_ONCE]]
            for variant, prediction in zip(
                variants, victim.score([each.fields for each in variants]), strict=True
            ):
                changes_the_answer = any(
                    gold.overlaps(edit) for gold in goal.protected for edit in variant.edits
                )
                margins.append(NEVER if changes_the_answer else goal.margin(variant, prediction))
            yield None
        self._scored.update(texts)
        return margins

    def _judge_texts(self, texts: Sequence[str]) -> Job[list[e.Validity | None]]:
        for text in texts if self._command.judge else ():
            judge = yield from self._resources.open_judge()
            yield None
            self._verdicts[text] = judge.assess_written(align(self._command.example, text), "keep")
        return [self._verdicts.get(text) for text in texts]

    def _end_round(self, end: EndRound) -> Job[list[DraftResult]]:
        if self._failure is not None:
            raise self._failure
        results = yield from self._sift()
        kept = [each for each in results if each.kept]
        for each in kept:
            is_passed = each.validity is None or each.validity.verdict == "valid"
            if is_passed and each.margin < (self._best.margin if self._best else self._margin):
                self._best = each
        self._rounds += 1
        self._emit(
            e.RoundScored(
                batch=self._command.batch,
                number=self._rounds,
                margin=self._best.margin if self._best else self._margin,
                best=self._best.draft if self._best else None,
                aimed=end.aimed,
                written=self._written,
                queries=len(self._scored),
                kept=len(kept),
                failures=sum(each.fools for each in kept),
            )
        )
        self._written, self._scored = 0, set()
        return results

    def _stream(self, draft: int, text: str) -> None:
        """Shows a reply as it grows: by whole words, where the script has spaces."""
        shown, head = self._shown.get(draft, ""), text.rpartition(" ")[0]
        words = text if "[MASK]" in text or not text[len(head) :].isascii() else head
        if words != shown:
            keep = len(os.path.commonprefix([shown, words]))  # noqa: RUF071 (by character is the point)
            self._shown[draft] = words
            self._emit(e.ReplyGrew(batch=self._command.batch, draft=draft, keep=keep, add=words[keep:]))

    def _take(self, written: WrittenText) -> None:
        self._written += 1
        about: dict[str, Any] = {"batch": self._command.batch, "draft": written.draft, "note": written.note}
        reason = written.dropped or (self._failure and "could not be scored")
        reason = reason or ("was rejected before" if written.text in self._rejected else None)
        variant = reason or self._reply_filter.sift(written.text, respect_locks=written.intent not in _WHOLE)
        if isinstance(variant, str):
            self._emit(e.Dropped(**about, reply=written.text, reason=variant))
            return
        if written.intent == "new":
            variant = replaced_whole(variant.example, variant.text)
        if written.validity is not None:
            self._verdicts[variant.text] = replace(written.validity, threat=self._command.threat)
        victim = self._resources.victim
        try:
            [prediction] = victim.score([variant.fields])
        except ProbeError as error:  # the other replies may be paid for, so they are still taken in
            self._failure = error
            self._emit(e.Dropped(**about, reply=written.text, reason="could not be scored"))
            return
        if prediction.unanswered:
            self._emit(
                e.Dropped(**about, reply=written.text, reason=f"got no answer: {prediction.unanswered}")
            )
            return
        self._scored.add(written.text)
        self._unjudged.append(
            e.Drafted(
                **about,
                edits=variant.edits,
                prediction=prediction,
                intent=written.intent,
                label=written.label,
                answers=written.answers,
            )
        )
        self._emit(self._unjudged[-1])
        if written.fidelity is not None and self._margin >= 0 and score_step(victim, variant).margin < 0:
            self._fooling[written.draft] = written.fidelity

    def _sift(self) -> Job[list[DraftResult]]:
        """Judges the new variants. It waits for a pause in the writing, which it would otherwise stall."""
        command, results = self._command, []
        drafts, self._unjudged = self._unjudged, []
        for draft in drafts:
            variant, validity = Variant(command.example, draft.edits), None
            if command.judge:
                known = self._verdicts.get(variant.text) if draft.intent in ("keep", "new") else None
                validity = yield from _judge_draft(self._resources, variant, draft, self._emit, known)
            if draft.intent == "new":
                margin = margin_under(
                    self._resources.victim.info, new_row(command.example, draft), draft.prediction
                )
            else:
                margin = score_step(self._resources.victim, variant).margin
            is_relabelled = (margin < 0) != (self._margin < 0)
            keeps_all = command.request.options.get(KEEP.name) == "all"
            if (
                reason := None
                if keeps_all or validity is None
                else _objection(draft, validity, is_relabelled)
            ):
                self._fooling.pop(draft.draft, None)
                about: dict[str, Any] = {"batch": draft.batch, "draft": draft.draft, "note": draft.note}
                self._emit(e.Dropped(**about, reply=variant.text, reason=reason))
            results.append(
                DraftResult(
                    draft.draft, variant.text, margin, self._fools(draft, margin), validity, not reason
                )
            )
        return results

    def _fools(self, draft: e.Drafted, margin: float) -> bool:
        task = self._resources.victim.info.task
        if draft.answers is not None:
            return not task.is_right(new_row(self._command.example, draft), draft.prediction)
        if draft.intent == "new":
            return not task.gives(draft.label or "", draft.prediction)
        if draft.intent == "novel":
            return sureness_of_a_class(task, draft.prediction) >= CONFIDENT
        return self._margin >= 0 and (margin >= 0 if draft.intent == "change" else margin < 0)


def _objection(draft: e.Drafted, validity: e.Validity, is_relabelled: bool) -> str | None:
    """Why a judged variant is not kept. One whose label was left open, and changed, need only be sound."""
    if draft.intent == "unknown" and not is_relabelled and validity.score < LEAST_SCORE_OF_AN_OPEN_FILL:
        return next(iter(validity.reasons), "only just passes the judge")
    if validity.verdict == "valid":
        return None
    if draft.intent == "unknown":
        return next((each for each in validity.reasons if each.startswith("broken grammar")), None)
    return next(iter(validity.reasons), f"judged {validity.verdict}")


def _judge_draft(
    resources: Resources, variant: Variant, draft: e.Drafted, emit: Emit, known: e.Validity | None = None
) -> Job[e.Validity]:
    resources = yield from resources.for_text(variant.example)
    judge = yield from resources.open_judge()
    yield None
    if known is None and draft.intent == "new":  # its generator has checked its label
        [sound] = resources.for_threat("natural").judge.assess_grammar([variant.text])
        known = replace(sound, threat=resources.threat)
    validity = known or judge.assess_written(variant, draft.intent, draft.label)
    surprise = round(judge.surprise(variant.text), 2)
    emit(e.DraftJudged(batch=draft.batch, draft=draft.draft, validity=validity, surprise=surprise))
    return validity


def redraft(resources: Resources, command: Redraft, emit: Emit) -> Job[None]:
    variant = Variant(command.example, command.edits)
    [prediction] = resources.victim.score([variant.fields])
    if prediction.unanswered:
        raise ProbeError("The model gave no answer for that wording.", prediction.unanswered)
    draft = e.Drafted(
        batch=command.batch,
        draft=command.draft,
        edits=command.edits,
        prediction=prediction,
        intent=command.intent,
        label=command.label,
        by_hand=True,
    )
    emit(draft)
    yield from _judge_draft(resources.for_threat(command.threat), variant, draft, emit)
