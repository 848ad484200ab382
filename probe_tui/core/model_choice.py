"""Turns what the user said about the victim and about servers into Models, for flags, forms and the API."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from probe_tui.core.commands import INSTRUCTION_MODEL, ZERO_SHOT_MODEL, Models, Requests
from probe_tui.core.errors import ProbeError
from probe_tui.core.example import Example
from probe_tui.core.options import Option
from probe_tui.core.prompt import DEFAULT_DROP, Prompt, Shot, is_instruction
from probe_tui.core.prompt_file import make_prompt

_USUAL = Requests()
REQUEST_LIMITS = {
    option.name: option
    for option in (
        Option("max_requests", 1, "", 1),
        Option("timeout", _USUAL.timeout, "", 0.01, 86_400),
        Option("concurrency", _USUAL.concurrency, "", 1, 256),
    )
}
DROP = Option("drop", DEFAULT_DROP, "The share of its accuracy that the instruction must lose.", 0, 1)
MOST_ROWS = 1000


def limit_requests(most: int | None, timeout: float | None, concurrency: int | None) -> Requests:
    """None means not given."""
    for option, value in zip(REQUEST_LIMITS.values(), (most, timeout, concurrency), strict=True):
        if value is not None:
            option.check(value)
    account = "" if most is None else secrets.token_hex(4)
    return Requests(most, timeout or _USUAL.timeout, concurrency or _USUAL.concurrency, account)


def choose_victim(
    models: Models,
    name: str | None,
    labels: Sequence[str] = (),
    prompt: str | None = None,
    pattern: str | None = None,
    zero_shot: bool = False,
    server: str | None = None,
) -> Models:
    """Without a prompt of its own, another model takes over the one that `models` has."""
    if chosen := make_prompt(prompt, labels, pattern, zero_shot):
        is_like = models.prompt is not None and (models.prompt.kind == "zero_shot") == zero_shot
        usual = models.victim if is_like else ZERO_SHOT_MODEL if zero_shot else INSTRUCTION_MODEL
        usual = Models().victim if server and not is_like else usual  # which asks the server for its own
        victim = usual if name is None else name
        return replace(models, victim=victim, labels=(), prompt=chosen, server=server or "")
    kept = models.labels if name is None else ()
    victim = models.victim if name is None else name
    address = models.server if name is None and server is None else server or ""
    return replace(models, victim=victim, labels=tuple(labels) or kept, server=address)


def scored_over(prompt: Prompt | None, examples: Sequence[Example], drop: float = DEFAULT_DROP) -> Prompt:
    """The prompt as the thing to attack."""
    if prompt is None:
        raise ProbeError(
            "This model has no instruction to attack.", "Give it one with --prompt or --zero-shot."
        )
    return replace(prompt, rows=labelled_rows(prompt, examples), drop=float(DROP.check(drop)))


def labelled_rows(prompt: Prompt, examples: Sequence[Example]) -> tuple[Shot, ...]:
    rows = [
        each for each in examples if (each.label is not None or prompt.pattern) and not is_instruction(each)
    ]
    if not rows:
        raise ProbeError(
            "A prompt is scored over labelled texts, and there are none.", "Give a file with labels."
        )
    if len(rows) > MOST_ROWS:
        raise ProbeError(f"Each prompt would be scored over {len(rows):,} texts.", "Use fewer, with --limit.")
    texts = ([*row.fields.values(), None] for row in rows)
    return tuple(
        Shot(first or "", row.label or "", second)
        for row, (first, second, *_) in zip(rows, texts, strict=True)
    )
