"""Turns the person's verdicts on earlier variants into examples and bans."""

from collections.abc import Sequence

from probe_tui.catalogue.template import WorkedExample
from probe_tui.core.reviewed_text import ReviewedText
from probe_tui.core.words import split_words
from probe_tui.generators.loop.moves import AddAside, Move, Reword, content_words
from probe_tui.lexicon.asides import Aside, AsideFrame, frames, split_aside

MOST_BLAMED = 2
"""A rejected rewording with more new words than this does not show which of them is at fault."""
LONGEST_EXAMPLE = 60


def learn_from_reviews(moves: Sequence[Move], reviewed: Sequence[ReviewedText], text: str) -> set[AsideFrame]:
    """Accepted variants of any text become examples. Returns the frames of this text's rejected asides."""
    rejected = set()
    for each in reviewed:
        if not each.keeps_label:
            continue
        rest, aside = split_aside(each.original, each.text) or (each.text, None)
        if each.accepted:
            _show(moves, each.original, rest, aside, is_own=each.original == text)
        elif each.original == text:
            ban_wording(moves, text, rest, MOST_BLAMED)
            for move in moves:
                if aside and isinstance(move, AddAside):
                    move.banned.add(aside.fill.lower())
                    rejected.add(aside.frame)
    return rejected


def ban_wording(moves: Sequence[Move], original: str, reworded: str, most: int) -> None:
    new = content_words(reworded) - content_words(original)
    for move in moves:
        if isinstance(move, Reword) and len(new) <= most:
            move.banned |= new


def _show(moves: Sequence[Move], original: str, rest: str, aside: Aside | None, is_own: bool) -> None:
    gone = content_words(original) - content_words(rest)
    words = split_words(original)
    lost = next((word.text for word in words if word.text.lower() in gone), None)
    for move in moves:
        if isinstance(move, Reword) and lost and len(words) <= LONGEST_EXAMPLE:
            move.accepted.append(WorkedExample(text=original.strip(), span=lost, reply=rest.strip()))
        elif isinstance(move, AddAside) and aside and is_own and aside.frame in frames(move.kind):
            move.accepted.append(move.example(original, aside.fill))
