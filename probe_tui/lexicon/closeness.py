"""How near two words lie in WordNet, weighted by how common each sense is."""

import math
from typing import NamedTuple

from probe_tui.lexicon.morphology import PART_OF_TAG, Morphology
from probe_tui.lexicon.wordnet import WordNet


class Closeness(NamedTuple):
    """Each from 0 to 1."""

    shared: float
    """They have a sense in common."""
    linked: float
    """Their senses are one link apart: similar, broader or narrower."""


def closeness(wordnet: WordNet, morphology: Morphology, word: str, other: str, tag: str) -> Closeness:
    def shares(form: str) -> dict[int, float]:
        readings = morphology.readings(form)
        fitting = [each for each in readings if each.part == PART_OF_TAG.get(tag)] or readings
        return {
            n: share for each in fitting for n, share in wordnet.sense_shares(each.lemma, each.part).items()
        }

    def links(number: int) -> set[int]:
        synset = wordnet.synset(number)
        return {*synset.similar, *synset.hypernyms, *synset.also_see}

    mine, theirs = shares(word), shares(other)
    shared = sum(math.sqrt(share * theirs[number]) for number, share in mine.items() if number in theirs)
    pairs = {(a, b) for a in mine for b in links(a) & theirs.keys()}
    pairs |= {(a, b) for b in theirs for a in links(b) & mine.keys()}
    linked = sum(math.sqrt(mine[a] * theirs[b]) for a, b in sorted(pairs))
    return Closeness(min(1.0, shared), min(1.0, linked))
