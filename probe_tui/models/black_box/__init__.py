"""Victims that show only their answers: Python objects, and classifiers behind HTTP."""
