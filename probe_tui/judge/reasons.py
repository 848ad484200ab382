"""The reasons that both judges give. What stands before the colon is the kind, which tables show."""

from probe_tui.judge.change import Change
from probe_tui.util.numbers import counted

DENIALS_PILE_UP = "broken grammar: several words put as denials read oddly together"
CONTRARY = "meaning drifted: it goes against what the original says"
NO_WORDS = "broken grammar: it has no words"
NOT_ENGLISH = "unreadable: the judge reads only English"
NOT_OPPOSITE = "label kept: it does not say the opposite of the original"
OTHER_NUMBERS = "number changed: the two texts give different numbers"


def drifted(change: Change) -> str:
    return f"meaning drifted: {change} changes what is said"


def drifted_together(edits: int) -> str:
    return f"meaning drifted: together, the {counted(edits, 'edit')} say something else"


def reads_oddly(change: Change) -> str:
    return f"broken grammar: {change} reads oddly here"


def wrong_sense(change: Change) -> str:
    return f"wrong sense: {change} may not mean the same here"


def one_typo_too_many(change: Change) -> str:
    return f"unreadable: {change} is one typo too many"


def wrong_class(label: str | None) -> str:
    return f"wrong class: it may not be of the class “{label}”"
