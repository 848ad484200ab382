"""Names that nobody has: some that can be pronounced, and some that are only letters."""

from random import Random
from string import ascii_lowercase, digits

_OPENINGS = (
    "Bral Cald Dren Falk Gorv Halv Jarn Kelv Lorn Marv Nold Pelm Quen Rusk Selv Tarn Vand Welk Yarv Zeld"
)
_ENDINGS = {
    "female": "ina ora ette elle ara",
    "male": "ian ric ius o ert",
    "surname": "ley owski sen ington ard etti ova man",
    "place": "bury ford haven mouth stad ville wick dale",
    "brand": "ex ico tron ify ara ion ix ora",
}


def invented(kind: str, random: Random) -> str:
    """A `female` or `male` first name, a `surname`, a `place` or a `brand`. It starts with a consonant."""
    return random.choice(_OPENINGS.split()) + random.choice(_ENDINGS[kind].split())


def scrambled(name: str, random: Random) -> str:
    """Other letters and digits, with the same length, capitals and punctuation."""

    def other(character: str) -> str:
        if character.isdigit():
            return random.choice(digits)
        if not character.isalpha():
            return character
        letter = random.choice(ascii_lowercase)
        return letter.upper() if character.isupper() else letter

    return "".join(map(other, name))
