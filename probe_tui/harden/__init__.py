"""Fine-tunes a copy of a model on its findings and weaknesses, and measures what that changed."""
