"""Transformations for the entities of a relation, whether a text marks them or gold triples do."""
