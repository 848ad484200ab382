"""Stand-in models and helpers that the tests share."""
