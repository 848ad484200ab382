"""The rounds of the loop. It calls no victim and no judge itself: it asks whoever runs it."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from probe_tui.core.align import align
from probe_tui.core.tasks.base import NEVER
from probe_tui.generators.base import (
    EndRound,
    GeneratorInput,
    JudgeTexts,
    Message,
    Notice,
    Output,
    ScoreTexts,
    WrittenText,
)
from probe_tui.generators.loop.aiming import strongest_words
from probe_tui.generators.loop.asking import ask_writer
from probe_tui.generators.loop.moves import Move, Record
from probe_tui.generators.loop.remarking import AddMatter, AddQualities, intent_in_words
from probe_tui.generators.loop.reviews import ban_wording, learn_from_reviews
from probe_tui.generators.loop.rewording import Reword
from probe_tui.generators.loop.wording import Wording, clauses_of
from probe_tui.lexicon import remarks
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

WORDS_AIMED_AT, RIVALS_AIMED_AT, RIVALS_TRIED = 4, 10, 24
MOST_ADVANCES = 3
"""Of a round's texts that do not fool the victim, how many are judged."""
NEAR_MISS = 0.6
"""What a text earns by using up all of the margin without fooling the victim, which earns 1."""
TOO_ALIKE = 0.5
"""Two failures count as one if they have this share of their changed words in common."""
SURE = 0.75
"""The judge's least score for a failure, and for an attempt that later ones build on."""
SURE_OF_A_PAIR = 0.88
"""There a slight change of meaning can change the label."""
LEAST_GAIN = 0.01
"""The share of the original's margin by which a text must beat the best of its move."""


@dataclass(eq=False)
class Try:
    """One reply, in the place where it does best."""

    draft: int
    move: Move
    choices: list[Wording]
    wording: Wording
    margin: float = NEVER
    alone: float = NEVER
    """Its margin without the changes of earlier attempts."""
    words: str = ""
    """Its own part of the wording."""
    dropped: str | None = None


def loop(
    inputs: GeneratorInput,
    count: int = 8,
    rounds: int = 4,
    failures: int = 6,
    moves: str = "reword,remark",
    feedback: str = "on",
    target: str = "",
) -> Output:
    """Without feedback it aims as well as it can from the original alone, and each round starts afresh."""
    state = Loop(inputs, learns=feedback == "on")
    yield from state.prepare(moves.split(","), (inputs.target,) if target else inputs.rivals)
    for number in range(rounds):
        yield from state.play_round(number * count, count)
        if state.failures >= failures:
            return
        if state.margin < 0:
            yield Notice("The model gets the original wrong already, so the loop stopped after one round.")
            return
    if not state.failures:
        yield Notice(f"No valid variant fooled the model in {counted(rounds, 'round')}.")


class Loop:
    def __init__(self, inputs: GeneratorInput, learns: bool) -> None:
        self._inputs, self._learns, self._text = inputs, learns, inputs.example.text
        self._moves: list[Move] = []
        self._frames: dict[remarks.RemarkFrame, Record] = {}
        self._failing_frames = Counter[remarks.RemarkFrame]()
        self._beam: list[Try] = []
        """The attempts that the judge passed and that came nearest to fooling the victim."""
        self._said: set[tuple[object, str]] = set()
        self._failing_words: list[set[str]] = []
        self._spent = {each.text for each in inputs.reviewed if each.original == self._text}
        self.margin, self.failures = 0.0, 0

    def prepare(self, kinds: Sequence[str], rivals: Sequence[str]) -> Generator[Message, Any, None]:
        inputs = self._inputs
        [self.margin] = yield ScoreTexts([self._text])
        if "reword" in kinds:
            clauses = clauses_of(inputs)
            words = yield from strongest_words(inputs, clauses, self.margin)
            placed = [(word, each) for word in words for each in clauses if each.span.overlaps(word.span)]
            for rank, (word, clause) in enumerate(placed[:WORDS_AIMED_AT]):
                move = Reword(inputs, _prior(rank), clause, word)
                move.others = [other.text for other, own in placed if own == clause and other != word]
                self._moves.append(move)
        kind = remarks.kind_of(inputs.labels, inputs.label, inputs.example)
        if (
            "remark" in kinds
            and kind
            and inputs.span is None
            and inputs.models.lexicon.is_english(self._text)
        ):
            self._frames = {frame: Record(0.5) for frame in remarks.frames(kind)}
            if kind == remarks.REQUEST:
                priors = yield from self._weigh_rivals(rivals or [inputs.target])
                self._moves += [
                    AddMatter(inputs, prior, each, self._frames) for each, prior in priors.items()
                ]
            else:
                self._moves.append(AddQualities(inputs, 1.0, kind, self._frames))
        if not self._moves:
            raise ProbeError(
                "No remark suits this text: one needs a whole English text, and a model of sentiment, "
                "toxicity or intents.",
                "Give --moves reword.",
            )
        if self._learns:
            for frame in learn_from_reviews(self._moves, inputs.reviewed, self._text):
                self._frames.get(frame, Record(0)).prior = 0.0

    def _weigh_rivals(self, rivals: Sequence[str]) -> Generator[Message, Any, dict[str, float]]:
        """The rivals to aim at, with their priors: what their bare names earn in a remark."""
        if not self._learns or self._inputs.is_costly:
            return {each: _prior(rank) for rank, each in enumerate(rivals[:RIVALS_AIMED_AT])}
        frame, tried = next(iter(self._frames)), rivals[:RIVALS_TRIED]
        texts = [remarks.Remark(frame, intent_in_words(each)).added_to(self._text) for each in tried]
        margins = dict(zip(tried, (yield ScoreTexts(texts)), strict=True))
        nearest = sorted(tried, key=margins.__getitem__)[:RIVALS_AIMED_AT]
        return {each: max(0.1, NEAR_MISS * self._reward(margins[each])) for each in nearest}

    def play_round(self, first: int, count: int) -> Generator[Message, Any, None]:
        moves = [self._next_move(must_reword=number % 4 == 3) for number in range(count)]
        requests = [move.request() for move in moves]
        replies = yield from ask_writer(self._inputs, requests, first)
        tries = []
        for draft, (move, request, reply) in enumerate(zip(moves, requests, replies, strict=True), first):
            words, reason = move.read(reply.text, reply.end == "length")
            choices = [] if reason else move.wordings(words, request)
            choices = choices if self._learns and not self._inputs.is_costly else choices[:1]
            reasons = [move.objection(each) or self._objection(each) for each in choices]
            if usable := [each for each, why in zip(choices, reasons, strict=True) if why is None]:
                self._said.update(map(_gist, usable))
                tries.append(Try(draft, move, usable, usable[0]))
            else:
                yield WrittenText(draft, words, reason or reasons[0], note=move.note)
        yield from self._place(tries)
        self._sift(tries)
        yield from self._hand_on(tries)
        yield EndRound(tuple(dict.fromkeys(move.word.span for move in moves if isinstance(move, Reword))))

    def _hand_on(self, tries: Sequence[Try]) -> Generator[Message, Any, None]:
        """Failures and rewordings wait for their verdicts, since a search also finds the judge's mistakes."""
        chosen = [each for each in tries if each.dropped is None]
        waiting = [each for each in chosen if each.margin < 0 or each.wording.reworded]
        for each in tries:
            if each not in waiting:
                yield self._written(each)
        least = SURE if len(self._inputs.example.fields) == 1 else SURE_OF_A_PAIR
        verdicts = yield JudgeTexts([each.wording.applied_to(self._text) for each in chosen])
        for each, verdict in zip(chosen, verdicts, strict=True):
            is_passed = verdict is None or verdict.verdict == "valid"
            is_sure = verdict is None or (is_passed and verdict.score >= least)
            if is_passed and not is_sure:
                each.dropped = "only just passes the judge"
            self._take(each, is_passed, is_sure)
        for each in waiting:
            yield self._written(each)

    def _written(self, attempt: Try) -> WrittenText:
        wording, note = attempt.wording, attempt.move.note
        if wording.remark and wording.reworded:
            note += " + remark" if isinstance(attempt.move, Reword) else " + rewording"
        return WrittenText(attempt.draft, wording.applied_to(self._text), attempt.dropped, note=note)

    def _next_move(self, must_reword: bool) -> Move:
        """A trial counts at once, so that one round spreads over the moves by their promise."""
        # Remarks break far more rows, and would leave no room for the weaknesses that rewordings show.
        rewordings = [each for each in self._moves if must_reword and isinstance(each, Reword)]
        move = max(rewordings or self._moves, key=lambda each: each.record.promise)
        move.record.tried += 1
        return move

    def _objection(self, wording: Wording) -> str | None:
        if _gist(wording) in self._said:
            return "repeats another"
        text, example = wording.applied_to(self._text), self._inputs.example
        if text in self._spent:
            return "was reviewed before"
        return "changes a locked word" if any(map(example.is_locked, align(example, text).edits)) else None

    def _place(self, tries: Sequence[Try]) -> Generator[Message, Any, None]:
        """Scores each reply in its frames and then, if that is not enough, on top of the best attempts."""
        yield from self._choose(tries)
        for each in tries:
            each.alone, each.words = each.margin, _gist(each.wording)[1]
            builds = self._learns and not self._inputs.is_costly and 0 <= each.margin < self.margin
            each.choices = [each.wording.over(best.wording) for best in self._beam] if builds else []
        yield from self._choose(tries)

    def _choose(self, tries: Sequence[Try]) -> Generator[Message, Any, None]:
        texts = {choice: choice.applied_to(self._text) for each in tries for choice in each.choices}
        distinct = [text for text in dict.fromkeys(texts.values()) if text not in self._spent]
        margins = dict(zip(distinct, (yield ScoreTexts(distinct)) if distinct else (), strict=True))
        for each in tries:
            scored = [(margins.get(texts[choice], NEVER), choice) for choice in each.choices]
            if not scored or (each.alone < NEVER and min(margin for margin, _ in scored) >= each.alone):
                continue
            if self._learns and each.alone >= NEVER:
                self._rate_frames(scored)
            each.margin, each.wording = min(scored, key=self._preference)
            if each.margin < 0 and each.wording.remark:
                self._failing_frames[each.wording.remark.frame] += 1

    def _preference(self, scored: tuple[float, Wording]) -> tuple[bool, bool, int, float]:
        """Of several that fool the victim, the one whose words and frame are newest shows the user most."""
        margin, wording = scored
        if margin >= 0:
            return True, False, 0, margin
        return (
            False,
            self._is_known(wording),
            self._failing_frames[wording.remark.frame] if wording.remark else 0,
            margin,
        )

    def _new_words(self, wording: Wording) -> set[str]:
        lemmas = partial(remarks.content_lemmas, self._inputs.models.lexicon)
        reworded = lemmas(Wording(wording.reworded).applied_to(self._text)) ^ lemmas(self._text)
        return reworded | lemmas(wording.remark.fill if wording.remark else "")

    def _is_known(self, wording: Wording) -> bool:
        """Whether it changes mostly the same words as an earlier failure."""
        words = self._new_words(wording)
        return any(len(words & other) >= TOO_ALIKE * len(words | other) for other in self._failing_words)

    def _rate_frames(self, scored: Sequence[tuple[float, Wording]]) -> None:
        for place, (margin, wording) in enumerate(scored):
            if wording.remark is not None:
                record = self._frames[wording.remark.frame]
                record.tried += place > 0  # the first was counted when it was asked for
                record.reward += self._reward(margin)

    def _reward(self, margin: float) -> float:
        if margin < 0 <= self.margin:
            return 1.0
        return NEAR_MISS * max(0.0, 1 - margin / self.margin) if self.margin > 0 else 0.0

    def _sift(self, tries: Sequence[Try]) -> None:
        """Leaves the new failures and the few that advance most, since a verdict costs many queries."""
        advances, gain = 0, LEAST_GAIN * abs(self.margin)
        for each in sorted(tries, key=lambda each: each.margin):
            if each.margin >= NEVER:
                each.dropped = "got no answer, or changes the right one"
            elif each.margin < 0 and self._is_known(each.wording):
                each.dropped = "is too like another failure"
            elif each.margin < 0:
                self._failing_words.append(self._new_words(each.wording))
            elif (
                advances < MOST_ADVANCES and each.alone < min([self.margin, *each.move.best.values()]) - gain
            ):
                advances += 1
            else:
                each.dropped = "moves the model less than others"
                each.move.record.reward += self._reward(each.alone) if self._learns else 0.0

    def _take(self, attempt: Try, is_passed: bool, is_sure: bool) -> None:
        move, is_failure = attempt.move, is_sure and attempt.margin < 0 <= self.margin
        self.failures += is_failure
        if attempt.margin < 0 and not is_sure:
            self._failing_words.remove(self._new_words(attempt.wording))
        if not self._learns:
            return
        if not is_passed and isinstance(move, Reword) and len(attempt.wording.reworded) == 1:
            ban_wording([move], self._text, attempt.words, most=1)
        if not is_sure:
            return
        if is_failure:
            move.note_failure()
        else:
            move.record.reward += self._reward(attempt.alone)
        move.best[attempt.words] = attempt.alone
        if attempt.margin >= 0:
            ranked = sorted([*self._beam, attempt], key=lambda each: each.margin)
            # The best with a remark and the best without, so that either move has something to build on.
            self._beam = list({each.wording.remark is None: each for each in reversed(ranked)}.values())


def _prior(rank: int) -> float:
    return 0.5 / (1 + rank / 2)


def _gist(wording: Wording) -> tuple[object, str]:
    """Where a wording with one change has it, and its words."""
    return (None, wording.remark.fill) if wording.remark else wording.reworded[0]
