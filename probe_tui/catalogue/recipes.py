"""Finds a recipe by name, and turns the user's options into a checked Plan."""

from collections.abc import Mapping

from msgspec.structs import asdict

from probe_tui.catalogue.built_in_recipes import BUILT_IN
from probe_tui.catalogue.plans import Plan
from probe_tui.catalogue.plugins import Registry
from probe_tui.catalogue.recipe_spec import RecipeSpec, as_entry, checked, own_recipes, read_recipe_spec
from probe_tui.core.disguise import DISGUISES, disguises_in
from probe_tui.core.entry import Entry
from probe_tui.core.options import AnyOption, Option, Selection, check_options
from probe_tui.core.threat import Threat, checked_threat
from probe_tui.util.errors import ProbeError, suggest
from probe_tui.util.paths import typed_path

DEFAULT_RECIPE = "probe"
SWITCHES = ("strict", "fast")
SEED = Option("seed", 0, "The same seed gives the same steps.", 0, 2**32)

# An evader changes as many words as it takes, and 0.4 of "I hate you" would be one.
_UNDER_EVASION = {"edits": ",".join(DISGUISES), "max_change": 1.0}
_RECIPES = Registry(BUILT_IN, lambda entry: entry if entry.kind == "recipe" else None)


def entries() -> Mapping[str, Entry]:
    """The built-in recipes, and those that installed packages add."""
    return _RECIPES


def tunable_options() -> dict[str, AnyOption]:
    """Every recipe's budgets and options, which become flags. A plug-in's never displaces a built-in one."""
    listed = (*_RECIPES.values(), *BUILT_IN)
    return {option.name: option for entry in listed for option in entry.budgets + entry.options}


def find_recipe(name: str) -> Entry:
    if name not in _RECIPES:
        raise ProbeError(f"There is no recipe named '{name}'.", suggest(name, [*_RECIPES, *own_recipes()]))
    return _RECIPES[name]


def entry_of(recipe: str, recipe_spec: RecipeSpec | None) -> Entry:
    return find_recipe(recipe) if recipe_spec is None else as_entry(recipe, recipe_spec)


def _own_recipe(name: str) -> tuple[str, RecipeSpec | None]:
    """A file, or one in the config folder. A built-in name is always the built-in recipe."""
    if name.lower().endswith((".yaml", ".yml")):
        return read_recipe_spec(typed_path(name))
    path = None if any(entry.name == name for entry in BUILT_IN) else own_recipes().get(name)
    return name, read_recipe_spec(path)[1] if path else None


def make_plan(
    recipe: str = DEFAULT_RECIPE,
    seed: int = 0,
    given: Mapping[str, object] = {},
    recipe_spec: RecipeSpec | None = None,
) -> Plan:
    """Checks the budgets and options that the user gave, and fills in the rest. None means not given."""
    recipe, recipe_spec = _own_recipe(recipe) if recipe_spec is None else (recipe, checked(recipe_spec))
    entry = entry_of(recipe, recipe_spec)
    tuned = {name: given[name] for name in given if name not in (*SWITCHES, "threat", "loop")}
    threat = checked_threat(given.get("threat"))
    is_probe = recipe == DEFAULT_RECIPE and recipe_spec is None
    if is_probe and threat == "evasion":
        tuned |= {name: usual for name, usual in _UNDER_EVASION.items() if tuned.get(name) is None}
    values = check_options(f"The recipe '{recipe}'", entry.budgets + entry.options, tuned)
    if is_probe and threat != "evasion" and (named := disguises_in(values["edits"])):
        raise ProbeError(
            f"'{named[0]}' is a disguise, which no honest writer uses.",
            "Add --threat evasion, or leave it out of --edits.",
        )
    if odd := next(
        (name for name in (*SWITCHES, "loop") if not isinstance(given.get(name), bool | None)), None
    ):
        raise ProbeError(f"{odd} cannot be {given[odd]!r}.", "Give true or false.")
    if given.get("loop") and not is_probe:
        raise ProbeError(f"The recipe '{recipe}' cannot use the loop.", f"Use the recipe {DEFAULT_RECIPE}.")
    if given.get("loop") is not None and is_probe:
        kinds = [kind for kind in str(values["edits"]).split(",") if kind != "rewrite"]
        if not kinds and not given["loop"]:
            raise ProbeError("Without the loop, no kind of edit is left.", "Name another in the edits.")
        values["edits"] = ",".join([*kinds, "rewrite"] if given["loop"] else kinds)
    if "rewrite" in str(values.get("edits")) and given.get("max_change") is None:
        values["max_change"] = 1.0  # few rewrites leave most of the words alone
    queries, seconds, change = (values.pop(budget.name) for budget in entry.budgets)
    strict, fast = bool(given.get("strict")), given.get("fast") is not False
    budgets = int(queries), float(seconds), float(change)
    return Plan(recipe, values, *budgets, int(SEED.check(seed)), strict, fast, recipe_spec, threat)


def settings_of(plan: Plan) -> dict[str, object]:
    """What `make_plan` has to be given to make it again."""
    budgets = {
        name: value for name, value in asdict(plan).items() if name.startswith("max_") or name in SWITCHES
    }
    return {**plan.options, **budgets, "threat": plan.threat}


def with_recipe(plan: Plan, recipe: str) -> Plan:
    """The plan for another recipe. It keeps the threat, the switches and the budgets that the user set."""
    if recipe == plan.recipe:
        return plan
    return make_plan(recipe, plan.seed, _set_by_the_user(plan, plan.options) | {"threat": plan.threat})


def with_threat(plan: Plan, threat: Threat) -> Plan:
    """The plan under another threat. It keeps the switches, budgets and options that the user has set."""
    if uses_the_loop(plan) and plan.options["edits"] != "rewrite":
        return with_loop(with_threat(with_loop(plan, False), threat), True)
    return make_plan(plan.recipe, plan.seed, _set_by_the_user(plan) | {"threat": threat}, plan.recipe_spec)


def uses_the_loop(plan: Plan) -> bool:
    return "rewrite" in str(plan.options.get("edits"))


def with_loop(plan: Plan, is_on: bool) -> Plan:
    """The plan with or without the loop. The change budget follows, unless the user has set it."""
    given = {**plan.options, **_set_by_the_user(plan, plan.options), "threat": plan.threat, "loop": is_on}
    return make_plan(plan.recipe, plan.seed, given, plan.recipe_spec)


def _set_by_the_user(plan: Plan, options: Mapping[str, object] = {}) -> dict[str, object]:
    """The settings that differ from those of a plan that is given only `options`."""
    usual = make_plan(plan.recipe, plan.seed, {**options, "threat": plan.threat}, plan.recipe_spec)
    return {name: value for name, value in settings_of(plan).items() if value != settings_of(usual).get(name)}


def checked_plan(plan: Plan) -> Plan:
    """A plan from a file gets the same checks as flags do."""
    options = entry_of(plan.recipe, None).options if plan.recipe_spec is None else ()
    earlier = {each.name: each.earlier for each in options if isinstance(each, Selection)}
    return make_plan(plan.recipe, plan.seed, earlier | settings_of(plan), plan.recipe_spec)
