"""Constraints, searches, recipes, and the driver that runs them."""
