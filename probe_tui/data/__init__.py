"""Readers and writers of examples."""
