"""Every transformation that `stress` can apply, readable without importing it."""

from probe_tui.catalogue import perturbations
from probe_tui.catalogue.plugins import Registry
from probe_tui.catalogue.transformations import (
    coreference,
    disguises,
    meaning,
    parses,
    relations,
    small_changes,
    spans,
    universal,
)
from probe_tui.catalogue.transformations.entry import as_transformation

_MODULES = (universal, small_changes, meaning, spans, relations, parses, coreference, disguises)
_PERTURBATIONS = filter(None, map(as_transformation, perturbations.BUILT_IN))
TRANSFORMATIONS = Registry(
    (*(each for module in _MODULES for each in module.ENTRIES), *_PERTURBATIONS),
    as_transformation,
)
