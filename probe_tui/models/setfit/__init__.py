"""SetFit models, read without SetFit or Sentence Transformers."""
