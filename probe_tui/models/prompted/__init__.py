"""Language models and entailment models that a prompt turns into classifiers."""
