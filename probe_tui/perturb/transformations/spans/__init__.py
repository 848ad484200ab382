"""Transformations of examples whose gold is a span, a choice or a row of tags, and of Chinese text."""
