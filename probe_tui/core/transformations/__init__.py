"""Every transformation that `stress` can apply, readable without importing it."""

from probe_tui.core.transformations import meaning, spans, universal

TRANSFORMATIONS = {entry.name: entry for part in (universal, meaning, spans) for entry in part.ENTRIES}
