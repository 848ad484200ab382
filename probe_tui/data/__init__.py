"""Readers of examples."""
