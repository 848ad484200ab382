from collections.abc import Iterator
from dataclasses import replace

from probe_tui.cli import options, output
from probe_tui.core import catalogue
from probe_tui.core.blueprint import own_recipes
from probe_tui.core.errors import ProbeError
from probe_tui.core.explanation import EXPLAINERS
from probe_tui.core.generation import GENERATORS, OWN
from probe_tui.core.template import own_templates
from probe_tui.core.transformations import TRANSFORMATIONS


def _own_recipes() -> Iterator[catalogue.Entry]:
    for name in (name for name in own_recipes() if name not in catalogue.entries()):
        try:
            yield catalogue.entry_of(name, catalogue.make_plan(name).blueprint)
        except ProbeError as error:
            output.warn(str(error))


@options.command
@options.json_flag
def list_catalogue(as_json: bool) -> None:
    """List the recipes, generators, explainers and transformations, with their options and defaults."""
    own = [
        replace(GENERATORS[OWN], name=name, description=f"Your own template, {path}")
        for name, path in own_templates().items()
        if name not in GENERATORS
    ]
    for entry in (
        *catalogue.entries().values(),
        *_own_recipes(),
        *GENERATORS.values(),
        *own,
        *EXPLAINERS.values(),
        *TRANSFORMATIONS.values(),
    ):
        tunable = entry.budgets + entry.options
        if as_json:
            about = {
                "kind": entry.kind,
                "name": entry.name,
                "description": entry.description,
                "needs": entry.needs,
            }
            output.say_json({**about, "options": {option.name: option.default for option in tunable}})
        else:
            output.say(f"{entry.name}{f' ({entry.kind})' * (entry.kind != 'recipe')}: {entry.description}")
            if flags := [f"{each.flag} {each.default if each.default != '' else 'TEXT'}" for each in tunable]:
                output.say("    " + "  ".join(flags))
