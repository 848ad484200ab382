"""The flags that choose a recipe and its budgets, and the `Plan` that they give."""

from functools import partial

import click
from msgspec.structs import asdict

from probe_tui.catalogue import recipes
from probe_tui.catalogue.built_in_recipes import BUILT_IN
from probe_tui.catalogue.plans import Plan
from probe_tui.cli.options import Flags, flag, flags_under, lock_flag, option_flags, threat_flag, together
from probe_tui.config.settings import load_settings

_BUILT_IN = {option.name: option for entry in BUILT_IN for option in entry.budgets + entry.options}
_search = partial(flag, section="Search")

exact_flag = _search(
    "--fast/--exact",
    " /--no-fast",
    default=None,
    help="Steer by estimates in a lower precision, or by full precision alone.  [default: fast]",
)
loop_flag = _search(
    "--loop/--no-loop",
    default=None,
    help="Have a language model reword the rows that no other edit breaks. It loads the writer.",
)
every = together(
    flag(
        "--recipe",
        metavar="RECIPE|FILE",
        help=f"See `probe-tui list`.  [default: {recipes.DEFAULT_RECIPE}]",
    ),
    threat_flag,
    lock_flag,
    _search("--target", "goal_class", metavar="CLASS", help="Succeed only by reaching this class."),
    _search("--strict/--no-strict", default=None, help="Add Morris et al.'s tighter constraints."),
    exact_flag,
    loop_flag,
    option_flags(_BUILT_IN.values(), section="Search"),
    _search("--trace", is_flag=True, help="Record every scored text in the session."),
)


def plan_from(flags: Flags, recorded: Plan | None = None) -> Plan:
    """Flags first; then what a session used or, without one, the settings."""
    base = {**asdict(recorded), **recorded.options} if recorded else asdict(load_settings())
    names = (*_planned(), *(recorded.options if recorded else ()))
    values = {name: base.get(name) if flags.get(name) is None else flags[name] for name in names}
    if recorded and values.get("loop") and not recipes.uses_the_loop(recorded):
        values["max_change"] = flags.get("max_change")  # its default differs
    recipe_spec = recorded.recipe_spec if recorded and values["recipe"] == recorded.recipe else None
    return recipes.make_plan(
        values.pop("recipe") or recipes.DEFAULT_RECIPE, values.pop("seed") or 0, values, recipe_spec
    )


def gives_plan(flags: Flags) -> bool:
    return any(
        flags.get(name) is not None for name in _planned() if name not in (*recipes.SWITCHES, "threat")
    )


def _planned() -> list[str]:
    """The names of a plan's parts, with those that plug-ins have added to the running command."""
    context = click.get_current_context(silent=True)
    own = flags_under("Search", context.command) if context else []
    tunable = (each.name for each in own if each.name and each.name not in ("goal_class", "trace"))
    return list(dict.fromkeys(("recipe", "seed", "threat", *recipes.SWITCHES, *_BUILT_IN, *tunable)))
