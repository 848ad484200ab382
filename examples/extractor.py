"""A model that finds triples: a real entity tagger, and rules about the words between two entities."""

import re
from itertools import combinations

from transformers import pipeline

tagger = pipeline("ner", "dslim/bert-base-NER", aggregation_strategy="first")
RULES = {
    "works_for": ("PER", r"\b(works?|worked|joined|leads|founded)\b", "ORG"),
    "lives_in": ("PER", r"\b(lives?|lived|moved|born)\b", "LOC"),
    "based_in": ("ORG", r"\b(based|headquartered)\b|^\W*in\W*$", "LOC"),
}
LONGEST_GAP = 50


def triples_in(text, entities):
    for first, second in combinations(entities, 2):
        between = text[first["end"] : second["start"]]
        for relation, (subject_type, words, object_type) in RULES.items():
            fits = (first["entity_group"], second["entity_group"]) == (subject_type, object_type)
            if fits and len(between) <= LONGEST_GAP and re.search(words, between):
                yield first, relation, second, min(first["score"], second["score"])


def extract(texts):
    return [list(triples_in(text, entities)) for text, entities in zip(texts, tagger(texts), strict=True)]
