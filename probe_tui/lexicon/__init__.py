"""What is known about words: WordNet, tags, inflection and embedding neighbours."""
