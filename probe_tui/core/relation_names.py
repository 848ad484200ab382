"""What the name of a relation says: its direction, as in Cause-Effect(e2,e1), or that there is none."""

import re

_DIRECTION = re.compile(r"\s*\(e([12]), ?e[12]\)$", re.IGNORECASE)
_NO_RELATION = re.compile(r"other|no[ _-]?rel(ation)?|none|n/?a", re.IGNORECASE)


def undirected(label: str) -> str:
    return _DIRECTION.sub("", label)


def is_reversed(label: str) -> bool:
    """Whether it goes from the second entity to the first."""
    return (direction := _DIRECTION.search(label)) is not None and direction[1] == "2"


def means_no_relation(label: str) -> bool:
    return _NO_RELATION.fullmatch(label) is not None
