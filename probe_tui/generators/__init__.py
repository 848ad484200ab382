"""Prompted ways to change a text."""
