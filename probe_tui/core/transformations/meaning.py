"""Transformations for sentiment, aspects, inference, matching and Winograd schemas."""

from probe_tui.core.transformations.entry import Transformation

ENTRIES: tuple[Transformation, ...] = ()
