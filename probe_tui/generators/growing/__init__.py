"""Generators of wholly new texts: `grow` starts from a failure, and `topic` from a description."""
