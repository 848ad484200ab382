"""One line of the catalogue."""

from dataclasses import dataclass
from typing import Literal

from probe_tui.core.options import AnyOption, Option

Need = Literal[
    "lexicon", "masked_lm", "encoder", "causal_lm", "writer", "judge",
    "gradients", "synonyms", "victim_neighbours", "semantic_neighbours",
]  # fmt: skip

DEFAULT_MAX_QUERIES = 2000
DEFAULT_MAX_SECONDS = 60.0


@dataclass(frozen=True)
class Entry:
    name: str
    description: str
    target: str
    """`module:function`. The function takes the lexicon and the options, and returns a Recipe."""
    needs: tuple[Need, ...] = ("lexicon",)
    options: tuple[AnyOption, ...] = ()
    max_change: float = 0.4
    kind: str = "recipe"

    @property
    def budgets(self) -> tuple[Option, ...]:
        if self.kind != "recipe":
            return ()
        return (
            Option("max_queries", DEFAULT_MAX_QUERIES, "Most texts to score for one sentence.", 1),
            Option("max_seconds", DEFAULT_MAX_SECONDS, "Most time to spend on one sentence.", 0),
            Option("max_change", self.max_change, "Largest share of words to change; at least one.", 0, 1),
        )
