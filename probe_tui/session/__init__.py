"""The session file, and the reducer that folds its events into state."""
