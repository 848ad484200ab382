"""Whether a change keeps the meaning. It never consults the victim."""
