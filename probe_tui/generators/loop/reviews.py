"""Turns the person's verdicts on earlier variants into examples and bans."""

from collections.abc import Sequence

from probe_tui.catalogue.template import WorkedExample
from probe_tui.core.reviewed_text import ReviewedText
from probe_tui.core.words import split_words
from probe_tui.generators.loop.moves import Move, content_words
from probe_tui.generators.loop.remarking import AddRemark
from probe_tui.generators.loop.rewording import Reword
from probe_tui.lexicon.remarks import Remark, RemarkFrame, frames, split_remark

MOST_BLAMED = 2
"""A rejected rewording with more new words than this does not show which of them is at fault."""
LONGEST_EXAMPLE = 60


def learn_from_reviews(
    moves: Sequence[Move], reviewed: Sequence[ReviewedText], text: str
) -> set[RemarkFrame]:
    """Accepted variants of any text become examples. Returns the frames of this text's rejected remarks."""
    rejected = set()
    for each in reviewed:
        if not each.keeps_label:
            continue
        rest, remark = split_remark(each.original, each.text) or (each.text, None)
        if each.accepted:
            _show(moves, each.original, rest, remark, is_own=each.original == text)
        elif each.original == text:
            ban_wording(moves, text, rest, MOST_BLAMED)
            for move in moves:
                if remark and isinstance(move, AddRemark):
                    move.banned.add(remark.fill.lower())
                    rejected.add(remark.frame)
    return rejected


def ban_wording(moves: Sequence[Move], original: str, reworded: str, most: int) -> None:
    new = content_words(reworded) - content_words(original)
    for move in moves:
        if isinstance(move, Reword) and len(new) <= most:
            move.banned |= new


def _show(moves: Sequence[Move], original: str, rest: str, remark: Remark | None, is_own: bool) -> None:
    gone = content_words(original) - content_words(rest)
    words = split_words(original)
    lost = next((word.text for word in words if word.text.lower() in gone), None)
    for move in moves:
        if isinstance(move, Reword) and lost and len(words) <= LONGEST_EXAMPLE:
            move.accepted.append(WorkedExample(text=original.strip(), span=lost, reply=rest.strip()))
        elif isinstance(move, AddRemark) and remark and is_own and remark.frame in frames(move.kind):
            move.accepted.append(move.example(original, remark.fill))
