"""Transformations for answers, choices, entities, tags and Chinese."""

from probe_tui.core.transformations.entry import Transformation

ENTRIES: tuple[Transformation, ...] = ()
