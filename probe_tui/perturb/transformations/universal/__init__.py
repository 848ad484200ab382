"""The transformations that serve many tasks."""
