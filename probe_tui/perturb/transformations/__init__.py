"""Whole-text changes for stress tests and suites. Each is a function of an example and a Kit."""
