"""Draws several replies from a local model at once, a step at a time."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random

import torch

from probe_tui.models.language.prefix_cache import TokenReader, TokenRow, Tokens, TreeReader
from probe_tui.models.writing import Replies, Reply, Sampling

TOP_K, TOP_P = 50, 0.95
# On a CPU a step's cost is mostly that of fetching the weights, so this many cost little more than one.
TOKENS_PER_STEP = 28
LONGEST_GUESS = 6
MOST_BARRED = 64
# Enough for a word or two to be on the screen.
STEPS_AHEAD = 3
# A long prompt is read in parts of this size, between which the user's typing gets through.
PROMPT_TOKENS_AT_ONCE = 256


@dataclass
class _Draw:
    number: int
    prompt: Tokens
    random: Random
    start: Tokens
    answer: Tokens
    """It begins with the start."""
    barred: dict[Tokens, list[int]] = field(default_factory=dict)
    """For an answer so far, the next tokens that led to a banned word."""

    @property
    def row(self) -> TokenRow:
        return TokenRow(self.prompt, self.answer)

    @property
    def written(self) -> int:
        return len(self.answer) - len(self.start)


def pick(logits: torch.Tensor, temperature: float, random: Random) -> int:
    if temperature <= 0:
        return int(logits.argmax())
    best = logits.float().topk(min(TOP_K, len(logits)))
    weights = (best.values / temperature).softmax(0)
    most = 1 + int((weights.cumsum(0) < TOP_P).sum())
    return int(random.choices(best.indices[:most].tolist(), weights[:most].tolist())[0])


def sample(
    reader: TokenReader,
    prompts: Sequence[Tokens],
    sampling: Sampling,
    stops: Collection[int],
    decode: Callable[[Tokens], str],
    starts: Sequence[Tokens],
    count_tokens: Callable[[int], None],
) -> Replies:
    """Samples replies. It guesses that a reply repeats the prompt, and checks the guess in the same step.

    A token is always drawn from the model, so a guess changes the time taken and never the text.
    """
    draws = [
        _Draw(n, prompt, Random(f"{sampling.seed} {n}"), start, start)
        for n, (prompt, start) in enumerate(zip(prompts, starts, strict=True))
    ]
    tree = reader if isinstance(reader, TreeReader) else None
    waiting: list[_Draw] = []
    if tree is not None:
        with torch.inference_mode():
            tree.recall(list(dict.fromkeys(prompts)))
        draws, waiting = _first_and_later(tree, draws)
        yield from _read_ahead(tree, draws, waiting)
    for step in count():
        if tree is not None and waiting and (step == STEPS_AHEAD or not draws):
            yield from _read_ahead(tree, waiting, draws)
            draws, waiting = draws + waiting, []
        if not draws:
            return
        length = 0 if tree is None else min(LONGEST_GUESS, TOKENS_PER_STEP // len(draws) - 1)
        guesses = [_guess(draw, min(length, sampling.max_tokens - draw.written - 1)) for draw in draws]
        rows = {
            TokenRow(draw.prompt, draw.answer + guess[:reach]): None
            for draw, guess in zip(draws, guesses, strict=True)
            for reach in range(len(guess) + 1)
        }
        before = sum(draw.written for draw in draws)
        with torch.inference_mode():
            if tree is None:
                found = reader.next_logits(list(rows))
            else:
                found = tree.next_logits(list(rows), [draw.row for draw in waiting])
                for prompt in {draw.prompt for draw in draws if not draw.written}:
                    tree.remember(prompt)
            logits = dict(zip(rows, found, strict=True))
            replies = [_advance(draw, logits, sampling, stops, decode) for draw in draws]
        count_tokens(sum(draw.written for draw in draws) - before)
        draws = [draw for draw, reply in zip(draws, replies, strict=True) if reply.end is None]
        yield replies


def _first_and_later(reader: TreeReader, draws: list[_Draw]) -> tuple[list[_Draw], list[_Draw]]:
    """If there is much to read, the first replies begin before the other prompts are read."""
    rows = list(dict.fromkeys(draw.row for draw in draws))
    if reader.unread(rows) <= reader.unread(rows[:1]) + PROMPT_TOKENS_AT_ONCE // 2:
        return draws, []
    return [draw for draw in draws if draw.row == rows[0]], [draw for draw in draws if draw.row != rows[0]]


def _read_ahead(reader: TreeReader, draws: Sequence[_Draw], others: Sequence[_Draw]) -> Replies:
    distinct = list(dict.fromkeys(draw.prompt for draw in draws))
    stride, kept = max(16, PROMPT_TOKENS_AT_ONCE // len(distinct)), [draw.row for draw in (*draws, *others)]
    for end in range(stride, max(map(len, distinct)), stride):
        rows = [TokenRow(prompt[: min(end, len(prompt) - 1)]) for prompt in distinct]
        if reader.unread(rows) >= PROMPT_TOKENS_AT_ONCE // 2:
            with torch.inference_mode():
                reader.next_logits(rows, kept)
            yield []


def _advance(
    draw: _Draw,
    logits: dict[TokenRow, torch.Tensor],
    sampling: Sampling,
    stops: Collection[int],
    decode: Callable[[Tokens], str],
) -> Reply:
    skipped, is_spaced = len(decode(draw.start)), sampling.start_of(draw.number).endswith(" ")

    def said(answer: Tokens) -> str:
        return decode(answer)[skipped:].removeprefix(" " * is_spaced)

    text = said(draw.answer)
    while (row := draw.row) in logits:
        scores = logits[row]
        if barred := draw.barred.get(draw.answer):
            scores = scores.index_fill(0, torch.tensor(barred, device=scores.device), -torch.inf)
        token = pick(scores, sampling.temperature, draw.random)
        if token in stops:
            return Reply(draw.number, text, "stop")
        draw.answer += (token,)
        text = said(draw.answer)
        if banned := sampling.banned_in(text, draw.number):
            # Back to where the word began: barring only its last piece would leave half a word.
            while len(text := said(draw.answer)) > banned.start():
                token, draw.answer = draw.answer[-1], draw.answer[:-1]
            draw.barred.setdefault(draw.answer, []).append(token)
            if sum(map(len, draw.barred.values())) > MOST_BARRED:
                return Reply(draw.number, text, "length")
        elif sampling.has_ended(text, draw.number):
            return Reply(draw.number, text, "stop")
        elif draw.written >= sampling.max_tokens:
            return Reply(draw.number, text, "length")
    return Reply(draw.number, text.rstrip("\ufffd"))  # the rest of that character is yet to come


def _guess(draw: _Draw, length: int) -> Tokens:
    """What followed the reply's last two tokens when they last stood in the prompt."""
    for end in range(len(draw.prompt) - 1, 1, -1) if length > 0 else ():
        if draw.prompt[end - 2 : end] == draw.answer[-2:]:
            return draw.prompt[end : end + length]
    return ()
