"""`Entry`: one line of the catalogue, which names a recipe or a perturbation and its options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from probe_tui.core.options import AnyOption, Option, OptionValue
from probe_tui.core.roles import Subject

Need = Literal[
    "lexicon", "masked_lm", "encoder", "nli", "causal_lm", "writer", "judge",
    "gradients", "synonyms", "victim_neighbours", "semantic_neighbours",
]  # fmt: skip
Group = Literal["morphology", "syntax", "paradigmatic relation", "pragmatics"]

DEFAULT_MAX_QUERIES = 2000
DEFAULT_MAX_SECONDS = 60.0


class Form(NamedTuple):
    """A choice of an option under which an entry has other needs."""

    option: str
    choice: str
    needs: tuple[Need, ...]


@dataclass(frozen=True)
class Entry:
    name: str
    description: str
    target: str
    """`module:function`. For a recipe, it takes the lexicon and the options, and returns a Recipe."""
    needs: tuple[Need, ...] = ("lexicon",)
    options: tuple[AnyOption, ...] = ()
    max_change: float = 0.4
    kind: str = "recipe"
    forms: tuple[Form, ...] = field(default=(), kw_only=True)
    english_source: str = field(default="", kw_only=True)
    """Where its words come from, if that serves only English. Texts in other languages are then refused."""

    @property
    def budgets(self) -> tuple[Option, ...]:
        if self.kind != "recipe":
            return ()
        return (
            Option("max_queries", DEFAULT_MAX_QUERIES, "Most texts to score for one sentence.", 1),
            Option("max_seconds", DEFAULT_MAX_SECONDS, "Most time to spend on one sentence.", 0),
            Option("max_change", self.max_change, "Largest share of words to change; at least one.", 0, 1),
        )


@dataclass(frozen=True)
class PerturbationEntry(Entry):
    """Its target takes the lexicon and the options, and returns a Perturbation."""

    kind: str = "perturbation"
    keeps: tuple[Subject, ...] = ()
    """The tasks whose right answer it leaves as it was. For those it is a transformation too."""
    group: Group = "morphology"


def needs_of(entry: Entry, options: Mapping[str, OptionValue]) -> tuple[Need, ...]:
    """What an entry needs under these options, so that large models load only where they are used."""
    chosen = (form for form in entry.forms if form.choice in str(options.get(form.option)).split(","))
    return next((form.needs for form in chosen), entry.needs)
