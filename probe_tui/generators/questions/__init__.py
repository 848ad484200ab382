"""`questions`: new questions on a passage, each with its answer (Bartolo et al. 2021)."""
