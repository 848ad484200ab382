"""Whether a name is a woman's or a man's, and whether a noun is a person or an animal."""

from functools import lru_cache
from typing import Literal, cast

from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.names import FEMALE, MALE
from probe_tui.perturb.transformations.universal.known_names import PEOPLE
from probe_tui.perturb.transformations.universal.tables import word_set

Gender = Literal["female", "male"]
NAMES: dict[Gender, tuple[str, ...]] = {"female": FEMALE, "male": MALE}

# Schemas and film credits have names that the shared list lacks. None is also an everyday word.
_MORE_NAMES: dict[Gender, frozenset[str]] = {
    "female": word_set(
        "audrey carrie cynthia erin eva felicia gloria joanna katrina kayla kristen monica ruth tanya"
    ),
    "male": word_set(
        "brad brett derek howard jimmy johnny kyle lawrence leonard logan louis roger ron roy stanley tommy"
    ),
}
_KINDS = ("person", "animal")


def gender_of(name: str) -> Gender | None:
    if person := PEOPLE.get(name.lower()):
        return cast(Gender, person.gender)
    return next((gender for gender, names in _MORE_NAMES.items() if name.lower() in names), None)


@lru_cache(maxsize=4096)
def kind_of(noun: str, lexicon: Lexicon) -> str | None:
    """`person` or `animal`, by the noun's commonest sense."""
    if noun in ("people", "person"):
        return "person"
    lemmas = [reading.lemma for reading in lexicon.readings(noun) if reading.part == "noun"]
    above = [sense.synset for lemma in lemmas[-1:] for sense in lexicon.wordnet.senses(lemma, "noun")[:1]]
    while above:
        synset = lexicon.wordnet.synset(above.pop())
        if synset.lemmas and synset.lemmas[0] in _KINDS:
            return synset.lemmas[0]
        above += synset.hypernyms
    return None
