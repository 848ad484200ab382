"""Every recipe's name, description, options and needs, readable without importing it."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from msgspec.structs import replace

from probe_tui.core.errors import ProbeError, first_line, suggest
from probe_tui.core.events import Plan
from probe_tui.core.options import AnyOption, Option, OptionValue, Selection, check_options

Need = Literal[
    "lexicon",
    "masked_lm",
    "encoder",
    "causal_lm",
    "writer",
    "judge",
    "gradients",
    "victim_neighbours",
    "semantic_neighbours",
]

ENTRY_POINT_GROUP = "probe_tui.catalogue"
DEFAULT_RECIPE = "probe"
DEFAULT_MAX_QUERIES = 2000
DEFAULT_MAX_SECONDS = 60.0
SECONDS_FOR_AN_INSTRUCTION = 600.0


SEED = Option("seed", 0, "The same seed gives the same steps.", 0, 2**32)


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


BUILT_IN = (
    Entry(
        "probe",
        "The smallest flip that the judge accepts",
        "probe_tui.attacks.recipes:probe",
        needs=("lexicon", "judge"),
        options=(
            Selection(
                "edits",
                "swap,phrase",
                "Kinds of edit: swap, phrase, typo, rewrite.",
                ("swap", "phrase", "typo", "rewrite"),
            ),
            Option("flips", 1, "Valid flips to look for, no two sharing an edit.", 1, 100),
            Option("effort", 1, "Multiplies the words, candidates and phrases that are tried.", 1, 10),
        ),
    ),
    Entry(
        "pwws",
        "WordNet synonyms, by word saliency and effect (Ren et al. 2019)",
        "probe_tui.attacks.recipes:pwws",
        options=(Option("candidates", 30, "Most substitutes to consider for one word.", 1, 1000),),
    ),
    Entry(
        "bert-attack",
        "Masked-LM substitutes, most important word first (Li et al. 2020)",
        "probe_tui.attacks.recipes:bert_attack",
        needs=("lexicon", "masked_lm"),
        options=(Option("candidates", 48, "Most substitutes to consider for one word.", 1, 1000),),
    ),
    Entry(
        "hotflip",
        "Embedding neighbours chosen by the gradient (Ebrahimi et al. 2018)",
        "probe_tui.attacks.recipes:hotflip",
        needs=("lexicon", "gradients", "victim_neighbours"),
        options=(
            Option("candidates", 40, "Most substitutes to consider for one word.", 1, 1000),
            Option("beam", 3, "Variants kept at each step.", 1, 100),
            Option("min_similarity", 0.4, "Least cosine between a word and its substitute.", 0, 1),
        ),
    ),
)


@cache
def entries() -> dict[str, Entry]:
    """The built-in entries, and those that installed packages add."""
    from importlib.metadata import entry_points

    found = {entry.name: entry for entry in BUILT_IN}
    for point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry = point.load()
            if not isinstance(entry, Entry):
                raise TypeError("it is not a catalogue Entry")
            found.setdefault(entry.name, entry)
        except Exception as error:  # one broken plug-in must not take the rest with it
            warnings.warn(f"The plug-in '{point.name}' was left out: {first_line(error)}.", stacklevel=1)
    return found


def find_recipe(name: str) -> Entry:
    # Looking for plug-ins reads every installed package's metadata, which would slow the launch.
    entry = next((entry for entry in BUILT_IN if entry.name == name), None) or entries().get(name)
    if entry is None:
        raise ProbeError(f"There is no recipe named '{name}'.", suggest(name, entries()))
    return entry


def needs_of(entry: Entry, options: Mapping[str, OptionValue]) -> tuple[Need, ...]:
    """The large models are loaded only for the options that use them."""
    if options.get("form") == "continue":
        return ("lexicon", "causal_lm")
    return (*entry.needs, "writer") if "rewrite" in str(options.get("edits")) else entry.needs


def make_plan(recipe: str = DEFAULT_RECIPE, seed: int = 0, given: Mapping[str, object] = {}) -> Plan:
    """Checks the budgets and options that the user gave, and fills in the rest. None means not given."""
    entry = find_recipe(recipe)
    values = check_options(f"The recipe '{recipe}'", entry.budgets + entry.options, given)
    if "rewrite" in str(values.get("edits")) and given.get("max_change") is None:
        values["max_change"] = 1.0  # few rewrites leave most of the words alone
    queries, seconds, change = (values.pop(budget.name) for budget in entry.budgets)
    return Plan(recipe, values, int(queries), float(seconds), float(change), int(SEED.check(seed)))


def for_instruction(plan: Plan) -> Plan:
    """Each query scores many texts, so the usual time would allow only a few."""
    return (
        replace(plan, max_seconds=SECONDS_FOR_AN_INSTRUCTION)
        if plan.max_seconds == DEFAULT_MAX_SECONDS
        else plan
    )
