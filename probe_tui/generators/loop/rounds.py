"""The rounds of the loop. It calls no victim and no judge itself: it asks whoever runs it."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any

from probe_tui.core.align import align
from probe_tui.core.bandit import reward_for_break, reward_for_miss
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
from probe_tui.generators.loop.moves import AddAside, Move, Record, Reword
from probe_tui.generators.loop.reviews import ban_wording, learn_from_reviews
from probe_tui.generators.loop.wording import Wording, clauses_of
from probe_tui.lexicon import asides
from probe_tui.util.errors import ProbeError

WORDS_AIMED_AT, RIVALS_AIMED_AT = 4, 4
MOST_ADVANCES = 3
"""Of a round's texts that do not fool the victim, how many are judged."""
LEAST_GAIN = 0.01
"""The share of the original's margin by which a text must beat the best of its move."""


@dataclass
class Try:
    """One reply, in the place where it does best."""

    draft: int
    move: Move
    words: str
    choices: list[Wording]
    wording: Wording
    margin: float = NEVER
    alone: float = NEVER
    """Its margin without the changes of earlier attempts."""


def loop(
    inputs: GeneratorInput,
    count: int = 8,
    rounds: int = 4,
    failures: int = 6,
    moves: str = "reword,aside",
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


class Loop:
    def __init__(self, inputs: GeneratorInput, learns: bool) -> None:
        self._inputs, self._learns, self._text = inputs, learns, inputs.example.text
        self._moves: list[Move] = []
        self._frames: dict[asides.AsideFrame, Record] = {}
        self._failing_frames = Counter[asides.AsideFrame]()
        self._beam: list[Try] = []
        """The attempts that the judge passed and that came nearest to fooling the victim."""
        self._said: set[tuple[object, str]] = set()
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
                move = Reword(inputs, 0.5 / (1 + rank / 2), clause, word)
                move.others = [other.text for other, own in placed if own == clause and other != word]
                self._moves.append(move)
        kind = asides.kind_of(inputs.labels, inputs.label, inputs.example)
        if "aside" in kinds and kind and inputs.span is None and inputs.models.lexicon.is_english(self._text):
            self._frames = {frame: Record(0.5) for frame in asides.frames(kind)}
            if kind == asides.REQUEST:
                for rank, rival in enumerate((rivals or [inputs.target])[:RIVALS_AIMED_AT]):
                    self._moves.append(AddAside(inputs, 0.5 / (1 + rank / 2), kind, rival, self._frames))
            else:
                self._moves.append(AddAside(inputs, 1.0, kind, inputs.target, self._frames))
        if not self._moves:
            raise ProbeError(
                "No aside suits this text: one needs a whole English text, and a model of sentiment, "
                "toxicity or intents.",
                "Give --moves reword.",
            )
        if self._learns:
            for frame in learn_from_reviews(self._moves, inputs.reviewed, self._text):
                self._frames.get(frame, Record(0)).prior = 0.0

    def play_round(self, first: int, count: int) -> Generator[Message, Any, None]:
        moves = [self._next_move() for _ in range(count)]
        requests = [move.request() for move in moves]
        replies = yield from ask_writer(self._inputs, requests, first)
        tries = []
        for draft, (move, request, reply) in enumerate(zip(moves, requests, replies, strict=True), first):
            words, reason = move.read(reply.text, reply.end == "length")
            choices = [] if reason else move.wordings(words, request)
            if reason := reason or self._objection(move, words, choices):
                yield WrittenText(draft, words, reason, note=move.note)
            else:
                tries_all = self._learns and not self._inputs.is_costly
                tries.append(Try(draft, move, words, choices if tries_all else choices[:1], choices[0]))
        yield from self._place(tries)
        chosen = self._worth_judging(tries)
        for each in tries:
            text = each.wording.applied_to(self._text)
            reason = (
                "got no answer, or changes the right one"
                if each.margin >= NEVER
                else "moves the model less than others"
            )
            yield WrittenText(each.draft, text, None if each in chosen else reason, note=each.move.note)
        verdicts = yield JudgeTexts([each.wording.applied_to(self._text) for each in chosen])
        for each, verdict in zip(chosen, verdicts, strict=True):
            self._take(each, verdict is None or verdict.verdict == "valid")
        yield EndRound(tuple(dict.fromkeys(move.aimed for move in moves if isinstance(move, Reword))))

    def _next_move(self) -> Move:
        """A trial counts at once, so that one round spreads over the moves by their promise."""
        move = max(self._moves, key=lambda each: each.record.promise)
        move.record.tried += 1
        return move

    def _objection(self, move: Move, words: str, choices: Sequence[Wording]) -> str | None:
        key = (move.span if isinstance(move, Reword) else None, words.lower().rstrip(" .?!"))
        if key in self._said:
            return "repeats another"
        self._said.add(key)
        text, example = choices[0].applied_to(self._text), self._inputs.example
        if text in self._spent:
            return "was reviewed before"
        return "changes a locked word" if any(map(example.is_locked, align(example, text).edits)) else None

    def _place(self, tries: Sequence[Try]) -> Generator[Message, Any, None]:
        """Scores each reply in its frames and then, if that is not enough, on top of the best attempts."""
        yield from self._choose(tries)
        for each in tries:
            each.alone = each.margin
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
            if each.margin < 0 and each.wording.aside:
                self._failing_frames[each.wording.aside.frame] += 1

    def _preference(self, scored: tuple[float, Wording]) -> tuple[bool, int, float]:
        """Of several that fool the victim, the one whose frame is newest shows the user most."""
        margin, wording = scored
        uses = self._failing_frames[wording.aside.frame] if wording.aside and margin < 0 else 0
        return margin >= 0, uses, margin

    def _rate_frames(self, scored: Sequence[tuple[float, Wording]]) -> None:
        for place, (margin, wording) in enumerate(scored):
            if wording.aside is not None:
                record = self._frames[wording.aside.frame]
                record.tried += place > 0  # the first was counted when it was asked for
                record.reward += self._reward(margin)

    def _reward(self, margin: float) -> float:
        return reward_for_break(1.0) if margin < 0 <= self.margin else reward_for_miss(self.margin, margin)

    def _worth_judging(self, tries: Sequence[Try]) -> list[Try]:
        """Those that fool the victim, and the few that advance most. A verdict costs many queries."""
        ranked = sorted((each for each in tries if each.margin < NEVER), key=lambda each: each.margin)
        gain = LEAST_GAIN * abs(self.margin)
        advancing = [
            each
            for each in ranked
            if each.margin >= 0 and each.alone < min([self.margin, *each.move.best.values()]) - gain
        ]
        return [each for each in ranked if each.margin < 0] + advancing[:MOST_ADVANCES]

    def _take(self, attempt: Try, is_valid: bool) -> None:
        move = attempt.move
        self.failures += is_valid and attempt.margin < 0 <= self.margin
        if not self._learns:
            return
        if not is_valid:
            if isinstance(move, Reword) and len(attempt.wording.reworded) == 1:
                ban_wording([move], self._text, attempt.words, most=1)
            return
        move.record.reward += self._reward(attempt.margin)
        move.best[attempt.words] = attempt.alone
        if attempt.margin >= 0:
            ranked = sorted([*self._beam, attempt], key=lambda each: each.margin)
            # The best with an aside and the best without, so that either move has something to build on.
            self._beam = list({each.wording.aside is None: each for each in reversed(ranked)}.values())
