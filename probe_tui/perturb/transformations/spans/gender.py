"""Whether a text speaks of a woman or a man, so that a new name agrees with it."""

import re
from collections.abc import Sequence

from probe_tui.perturb.transformations.meaning.animacy import Gender, gender_of

_CUE = re.compile(
    r"(?i)\b(?:(?P<female>she|her|mrs|ms|lady|queen|wife|sister|mother|mom|aunt|daughter|actress|girl)"
    r"|he|his|him|mr|sir|lord|king|husband|brother|father|dad|uncle|son|boy)\b"
)
_REACH = 300
"""In characters. A pronoun further off is about someone else."""


def gender_in(text: str, names: Sequence[str]) -> Gender:
    """By a known first name, or else by the word before the name or the next telling word after it."""
    if known := gender_of(names[0]):
        return known
    before, _, after = text.partition(names[0])
    cue = _CUE.search(" ".join(before.rsplit(maxsplit=1)[-1:])) or _CUE.search(after[:_REACH])
    return "female" if cue and cue["female"] else "male"
