"""First names to recognise, beyond those that are offered. None is also an everyday word."""

from typing import NamedTuple

from probe_tui.lexicon.names import FIRST_NAMES_BY_ORIGIN
from probe_tui.perturb.transformations.universal.tables import word_set


class Person(NamedTuple):
    gender: str
    origin: str


_ALSO_ENGLISH = {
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
NOT_A_PERSON_AFTER = word_set("the a an san santa saint st fort port lake mount king queen pope prince")
NOT_A_SURNAME = word_set(
    """street avenue road square plaza park river island islands bay city county university college school
    hall center centre museum stadium airport bridge hospital church institute library foundation company
    award prize i ii iii iv v vi vii viii"""
)
