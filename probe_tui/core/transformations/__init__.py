"""Every transformation that `stress` can apply, readable without importing it."""

from probe_tui.core import perturbation_entries
from probe_tui.core.plugins import Section
from probe_tui.core.transformations import meaning, spans, universal
from probe_tui.core.transformations.entry import as_transformation

_PERTURBATIONS = filter(None, map(as_transformation, perturbation_entries.BUILT_IN))
TRANSFORMATIONS = Section(
    (*universal.ENTRIES, *meaning.ENTRIES, *spans.ENTRIES, *_PERTURBATIONS), as_transformation
)
