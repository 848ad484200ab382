"""Behavioural suites and stress tests."""
