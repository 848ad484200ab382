"""Why the model said that. Each view is a job that takes a Scene and its options, and returns figures."""
