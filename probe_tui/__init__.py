"""A terminal workbench for red-teaming text models."""
