"""spaCy pipelines as victims: their text categories, entities, tags and parses."""
