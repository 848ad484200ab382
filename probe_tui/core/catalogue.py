"""Every recipe's name, description, options and needs, readable without importing it."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from probe_tui.core.errors import ProbeError, first_line, suggest
from probe_tui.core.events import OptionValue, Plan

Need = Literal["lexicon", "masked_lm", "judge", "gradients", "victim_neighbours", "semantic_neighbours"]

ENTRY_POINT_GROUP = "probe_tui.catalogue"
DEFAULT_RECIPE = "probe"
DEFAULT_MAX_QUERIES = 2000
DEFAULT_MAX_SECONDS = 60.0


@dataclass(frozen=True)
class Option:
    name: str
    default: int | float
    description: str
    lowest: float
    highest: float = 1e9

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def check(self, value: object) -> OptionValue:
        kinds = (int,) if isinstance(self.default, int) else (int, float)
        if isinstance(value, kinds) and self.lowest <= value <= self.highest:
            return type(self.default)(value)
        number = "a whole number" if kinds == (int,) else "a number"
        raise ProbeError(
            f"{self.flag} cannot be {value!r}.", f"Give {number} from {self.lowest:g} to {self.highest:,.0f}."
        )


@dataclass(frozen=True)
class Selection:
    """An option whose value is some of its choices, with commas between."""

    name: str
    default: str
    description: str
    choices: tuple[str, ...]

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def check(self, value: object) -> OptionValue:
        chosen = {part.strip().lower() for part in str(value).split(",")}
        if isinstance(value, str) and chosen <= set(self.choices):
            return ",".join(choice for choice in self.choices if choice in chosen)
        raise ProbeError(
            f"{self.flag} cannot be {value!r}.",
            f"Give one or more of {', '.join(self.choices)}, with commas between.",
        )


SEED = Option("seed", 0, "The same seed gives the same steps.", 0, 2**32)


@dataclass(frozen=True)
class Entry:
    name: str
    description: str
    target: str
    """`module:function`. The function takes the lexicon and the options, and returns a Recipe."""
    needs: tuple[Need, ...] = ("lexicon",)
    options: tuple[Option | Selection, ...] = ()
    max_change: float = 0.4
    kind: str = "recipe"

    @property
    def budgets(self) -> tuple[Option, ...]:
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
                "edits", "swap,phrase", "Kinds of edit: swap, phrase, typo.", ("swap", "phrase", "typo")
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


def make_plan(recipe: str = DEFAULT_RECIPE, seed: int = 0, given: Mapping[str, object] = {}) -> Plan:
    """Checks the budgets and options that the user gave, and fills in the rest. None means not given."""
    entry = find_recipe(recipe)
    known = {option.name: option for option in entry.budgets + entry.options}
    values: dict[str, OptionValue] = {name: option.default for name, option in known.items()}
    for name, value in given.items():
        if value is None:
            continue
        if name not in known:
            raise ProbeError(f"The recipe '{recipe}' has no option '{name}'.", suggest(name, known))
        values[name] = known[name].check(value)
    queries, seconds, change = (values.pop(budget.name) for budget in entry.budgets)
    return Plan(recipe, values, int(queries), float(seconds), float(change), int(SEED.check(seed)))
