"""Transformations for relations between two marked entities, and for triples."""

from probe_tui.catalogue.transformations.entry import Transformation
from probe_tui.core.roles import Subject

RELATED: tuple[Subject, ...] = ("relations", "triples")

ENTRIES: tuple[Transformation, ...] = (
    Transformation(
        "same-type-entity", "Swaps an entity of a relation for another of its type.",
        "probe_tui.perturb.transformations.relations.swaps:same_type_entity", group="paradigmatic relation",
        keeps=RELATED,
    ),
    Transformation(
        "rarer-entity", "Swaps an entity of a relation for a rarer one.",
        "probe_tui.perturb.transformations.relations.swaps:rarer_entity", group="paradigmatic relation",
        keeps=RELATED,
    ),
    Transformation(
        "longer-entity", "Swaps an entity of a relation for a longer one.",
        "probe_tui.perturb.transformations.relations.swaps:longer_entity", group="paradigmatic relation",
        keeps=RELATED,
    ),
    Transformation(
        "clause-between", "Adds a clause between two related entities.",
        "probe_tui.perturb.transformations.relations.clauses:clause_between", group="syntax", keeps=RELATED,
    ),
)  # fmt: skip
