"""The flags that choose a recipe and its budgets, and the `Plan` that they add up to."""

from functools import partial

from msgspec.structs import asdict

from probe_tui.cli.options import Flags, flag, lock_flag, option_flags, together
from probe_tui.core import catalogue
from probe_tui.core.events import Plan
from probe_tui.core.settings import load_settings

_TUNABLE = catalogue.tunable_options()
_PLANNED = ("recipe", "seed", *catalogue.SWITCHES, *_TUNABLE)
_search = partial(flag, section="Search")

every = together(
    flag(
        "--recipe",
        metavar="RECIPE|FILE",
        help=f"See `probe-tui list`.  [default: {catalogue.DEFAULT_RECIPE}]",
    ),
    lock_flag,
    _search("--target", "goal_class", metavar="CLASS", help="Succeed only by reaching this class."),
    _search("--strict/--no-strict", default=None, help="Add Morris et al.'s tighter constraints."),
    _search("--fast/--no-fast", default=None, help="Let a cheaper copy of the model shortlist."),
    option_flags(_TUNABLE.values(), section="Search"),
    _search("--trace", is_flag=True, help="Record every scored text in the session."),
)


def plan_from(flags: Flags, recorded: Plan | None = None) -> Plan:
    """Flags first; then what a session used or, without one, the settings."""
    base = {**asdict(recorded), **recorded.options} if recorded else asdict(load_settings())
    values = {name: base.get(name) if flags.get(name) is None else flags[name] for name in _PLANNED}
    blueprint = recorded.blueprint if recorded and values["recipe"] == recorded.recipe else None
    return catalogue.make_plan(
        values.pop("recipe") or catalogue.DEFAULT_RECIPE, values.pop("seed") or 0, values, blueprint
    )


def gives_plan(flags: Flags) -> bool:
    return any(flags.get(name) is not None for name in _PLANNED if name not in catalogue.SWITCHES)
