"""Transformations for dependency parsers."""

from probe_tui.catalogue.transformations.entry import Transformation

ENTRIES: tuple[Transformation, ...] = (
    Transformation(
        "add-clause", "Adds a relative or an opening clause, with its arcs.",
        "probe_tui.perturb.transformations.spans.clauses:add_clause", group="syntax", keeps=("parsing",),
    ),
    Transformation(
        "delete-clause", "Deletes a relative or an adverbial clause.",
        "probe_tui.perturb.transformations.spans.clauses:delete_clause", group="syntax", keeps=("parsing",),
    ),
    Transformation(
        "same-class-words", "Swaps nouns and adjectives for others of their class from other rows.",
        "probe_tui.perturb.transformations.spans.same_class:same_class_words", group="paradigmatic relation",
        keeps=("parsing",),
    ),
)  # fmt: skip
