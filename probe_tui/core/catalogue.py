"""Every recipe's name, description, options and needs, readable without importing it."""

import warnings
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import cast

from msgspec.structs import asdict, replace

from probe_tui.core.blueprint import Blueprint, checked, needs_of_parts, own_recipes, read_blueprint
from probe_tui.core.entry import DEFAULT_MAX_SECONDS, Entry, Need
from probe_tui.core.errors import ProbeError, first_line, suggest
from probe_tui.core.events import Plan
from probe_tui.core.options import Option, OptionValue, Selection, check_options
from probe_tui.core.recipe_entries import BUILT_IN

__all__ = ["BUILT_IN", "Entry", "Need", "Option", "Selection"]

ENTRY_POINT_GROUP = "probe_tui.catalogue"
DEFAULT_RECIPE = "probe"
SWITCHES = ("strict", "fast")
SECONDS_FOR_AN_INSTRUCTION = 600.0


SEED = Option("seed", 0, "The same seed gives the same steps.", 0, 2**32)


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
        raise ProbeError(f"There is no recipe named '{name}'.", suggest(name, [*entries(), *own_recipes()]))
    return entry


def needs_of(entry: Entry, options: Mapping[str, OptionValue]) -> tuple[Need, ...]:
    """The large models are loaded only for the options that use them."""
    if options.get("form") == "continue":
        return ("lexicon", "causal_lm")
    if options.get("unit") == "character":
        return ("lexicon", "gradients")
    if options.get("words_from") == "mlm":
        return (*entry.needs, "masked_lm")
    return (*entry.needs, "writer") if "rewrite" in str(options.get("edits")) else entry.needs


def entry_of(recipe: str, blueprint: Blueprint | None) -> Entry:
    if blueprint is None:
        return find_recipe(recipe)
    needs = cast(tuple[Need, ...], tuple(needs_of_parts(blueprint)))
    return Entry(recipe, blueprint.description or "Your own recipe", "", needs, (), blueprint.max_change)


def _own_recipe(name: str) -> tuple[str, Blueprint | None]:
    """A file, or one in the config folder. A built-in name is always the built-in recipe."""
    if name.lower().endswith((".yaml", ".yml")):
        return read_blueprint(Path(name).expanduser())
    path = None if any(entry.name == name for entry in BUILT_IN) else own_recipes().get(name)
    return name, read_blueprint(path)[1] if path else None


def make_plan(
    recipe: str = DEFAULT_RECIPE,
    seed: int = 0,
    given: Mapping[str, object] = {},
    blueprint: Blueprint | None = None,
) -> Plan:
    """Checks the budgets and options that the user gave, and fills in the rest. None means not given."""
    recipe, blueprint = _own_recipe(recipe) if blueprint is None else (recipe, checked(blueprint))
    entry, tuned = entry_of(recipe, blueprint), {name: given[name] for name in given if name not in SWITCHES}
    values = check_options(f"The recipe '{recipe}'", entry.budgets + entry.options, tuned)
    if "rewrite" in str(values.get("edits")) and given.get("max_change") is None:
        values["max_change"] = 1.0  # few rewrites leave most of the words alone
    queries, seconds, change = (values.pop(budget.name) for budget in entry.budgets)
    if odd := next((name for name in SWITCHES if not isinstance(given.get(name), bool | None)), None):
        raise ProbeError(f"{odd} cannot be {given[odd]!r}.", "Give true or false.")
    strict, fast = (bool(given.get(name)) for name in SWITCHES)
    budgets = int(queries), float(seconds), float(change)
    return Plan(recipe, values, *budgets, int(SEED.check(seed)), strict, fast, blueprint)


def settings_of(plan: Plan) -> dict[str, object]:
    """What `make_plan` has to be given to make it again."""
    budgets = {
        name: value for name, value in asdict(plan).items() if name.startswith("max_") or name in SWITCHES
    }
    return {**plan.options, **budgets}


def with_recipe(plan: Plan, recipe: str) -> Plan:
    """Keeps the switches, and those budgets that the user has set."""
    if recipe == plan.recipe:
        return plan
    usual = settings_of(make_plan(plan.recipe, plan.seed, plan.options, plan.blueprint))
    return make_plan(recipe, plan.seed, {k: v for k, v in settings_of(plan).items() if v != usual.get(k)})


def for_instruction(plan: Plan) -> Plan:
    """Each query scores many texts, so the usual time would allow only a few."""
    return (
        replace(plan, max_seconds=SECONDS_FOR_AN_INSTRUCTION)
        if plan.max_seconds == DEFAULT_MAX_SECONDS
        else plan
    )


def needs_fitting(plan: Plan) -> bool:
    return plan.recipe == "triggers" and plan.blueprint is None and not plan.options["trigger"]


def with_trigger(plan: Plan, words: str) -> Plan:
    return replace(plan, options={**plan.options, "trigger": words})
