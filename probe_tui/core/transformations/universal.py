"""The transformations that serve many tasks."""

from probe_tui.core.transformations.entry import Transformation

ENTRIES: tuple[Transformation, ...] = ()
