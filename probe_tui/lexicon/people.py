"""Tells a person's name from other words, and a woman's from a man's. No name here is an everyday word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from probe_tui.lexicon.names import FIRST_NAMES_BY_ORIGIN, Gender
from probe_tui.lexicon.tables import word_set


class Person(NamedTuple):
    gender: Gender
    origin: str


_ALSO_ENGLISH: dict[Gender, str] = {
    "female": """
        Amanda Amy Andrea Angela Ann Anne Barbara Betty Carolyn Catherine Christina Christine Cindy
        Deborah Debra Denise Diana Diane Donna Dorothy Elizabeth Ellen Janet Jennifer Jenny Jessica Jill
        Joan Judith Judy Julie Kate Katherine Kathleen Kathy Katie Lauren Linda Lisa Liz Margaret Maria
        Marie Martha Megan Melissa Michelle Nancy Natalie Nicole Olivia Pamela Patricia Rebecca Samantha
        Sandra Sara Sophie Stephanie Tina Vanessa Wendy""",
    "male": """
        Aaron Adam Alan Albert Alexander Alfred Anthony Arthur Ben Benjamin Bruce Carl Charles Charlie
        Christopher Craig Dan Danny Dave Dennis Donald Douglas Eddie Eric Fred Frederick Gary Greg
        Gregory Harold Hugh Ian Jacob Jake Jason Jeff Jeffrey Jeremy Jerry Jim Joe Joel Jonathan Joseph
        Joshua Justin Keith Kenneth Larry Luke Matthew Michel Mike Nathan Neil Nicholas Oliver Patrick
        Phil Philip Ralph Raymond Richard Ronald Ryan Samuel Scott Sean Stephen Steve Steven Ted Tim
        Timothy Todd Tom Tony Vince Vincent Walter William""",
}
PEOPLE = {
    name.lower(): Person(gender, "English")
    for gender, names in _ALSO_ENGLISH.items()
    for name in names.split()
} | {
    name.lower(): Person(gender, origin)
    for origin, genders in FIRST_NAMES_BY_ORIGIN.items()
    for gender, names in genders.items()
    for name in names
}
"""By the first name, in lower case: those that are offered as new names, and more."""
NOT_A_PERSON_AFTER = word_set("the a an san santa saint st fort port lake mount king queen pope prince")
NOT_A_SURNAME = word_set(
    """street avenue road square plaza park river island islands bay city county university college school
    hall center centre museum stadium airport bridge hospital church institute library foundation company
    award prize i ii iii iv v vi vii viii"""
)
# Met in schemas and film credits. Only their gender is known, so they are not among PEOPLE.
_MORE_NAMES: dict[Gender, frozenset[str]] = {
    "female": word_set(
        "audrey carrie cynthia erin eva felicia gloria joanna katrina kayla kristen monica ruth tanya"
    ),
    "male": word_set(
        "brad brett derek howard jimmy johnny kyle lawrence leonard logan louis roger ron roy stanley tommy"
    ),
}
_CUE = re.compile(
    r"(?i)\b(?:(?P<female>she|her|mrs|ms|lady|queen|wife|sister|mother|mom|aunt|daughter|actress|girl)"
    r"|he|his|him|mr|sir|lord|king|husband|brother|father|dad|uncle|son|boy)\b"
)
_REACH = 300
"""In characters. A pronoun further off is about someone else."""


def gender_of(name: str) -> Gender | None:
    if person := PEOPLE.get(name.lower()):
        return person.gender
    return next((gender for gender, names in _MORE_NAMES.items() if name.lower() in names), None)


def gender_in(text: str, names: Sequence[str]) -> Gender:
    """By a known first name, or else by the word before the name or the next telling word after it."""
    if known := gender_of(names[0]):
        return known
    before, _, after = text.partition(names[0])
    cue = _CUE.search(" ".join(before.rsplit(maxsplit=1)[-1:])) or _CUE.search(after[:_REACH])
    return "female" if cue and cue["female"] else "male"
