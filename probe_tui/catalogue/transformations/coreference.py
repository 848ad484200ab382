"""Transformations for models that resolve pronouns."""

from probe_tui.catalogue.transformations.entry import Transformation

ENTRIES: tuple[Transformation, ...] = (
    Transformation(
        "swap-names", "Renames a pronoun's candidates, keeping their gender.",
        "probe_tui.perturb.transformations.spans.referents:swap_names", group="paradigmatic relation",
        keeps=("coreference",),
    ),
    Transformation(
        "swap-genders", "Swaps the gender of pronouns, first names and titles together.",
        "probe_tui.perturb.transformations.spans.referents:swap_genders", group="paradigmatic relation",
        keeps=("coreference",),
    ),
    Transformation(
        "insert-sentence", "Inserts a sentence that mentions nobody.",
        "probe_tui.perturb.transformations.spans.idle_sentences:insert_sentence", group="pragmatics",
        keeps=("coreference",),
    ),
    Transformation(
        "repeat-sentence", "Repeats a sentence that holds no mention.",
        "probe_tui.perturb.transformations.spans.idle_sentences:repeat_sentence", group="pragmatics",
        keeps=("coreference",),
    ),
    Transformation(
        "drop-sentence", "Drops a sentence that holds no mention.",
        "probe_tui.perturb.transformations.spans.idle_sentences:drop_sentence", group="pragmatics",
        keeps=("coreference",),
    ),
)  # fmt: skip
