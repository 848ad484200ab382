"""Ways to change a text."""
