"""Writes more texts in place of those that are dropped, and says when the writer is too small."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from probe_tui.generators.base import Notice, Output, Sift
from probe_tui.models.writing import Writer

T = TypeVar("T")

PASSES = 3
SMALL_WRITER = 3_000_000_000
"""In weights. A writer with fewer gets short fills in fixed frames, and not free rewrites."""
LARGER_WRITER = "Qwen/Qwen3-4B-Instruct-2507"


def until_kept(
    count: int, tasks: Iterator[T], write: Callable[[dict[int, T]], Output], advice: str, passes: int = PASSES
) -> Output:
    """Has `write` carry out tasks, by their drafts' numbers, until `count` texts are kept.

    Each pass asks for as many as are still missing, so at most `passes` times `count` are written.
    `advice` is for the user, if none is kept.
    """
    written = kept = 0
    for _ in range(passes):
        if not (some := dict(enumerate(islice(tasks, count - kept), written))):
            break
        yield from write(some)
        written += len(some)
        kept += sum(result.kept for result in (yield Sift()))
    if not kept:
        yield nothing_kept(advice)


def nothing_kept(advice: str) -> Notice:
    return Notice(f"No sound variant of this text came out. {advice}".rstrip())


def is_small(writer: Writer) -> bool:
    """A server that does not give its model's size is taken to be large."""
    return writer.size is not None and writer.size < SMALL_WRITER


def larger_writer(writer: Writer) -> str:
    """Advice on which writer to try next, or none if this one is large."""
    return f"Try --writer {LARGER_WRITER}, or your own with --writer-server." * is_small(writer)


def too_small(writer: Writer, work: str) -> Notice:
    return Notice(f"The writer {writer.info.short_name} is too small for {work}. {larger_writer(writer)}")
