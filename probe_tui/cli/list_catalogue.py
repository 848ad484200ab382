import click

from probe_tui.cli import options, output
from probe_tui.core import catalogue


@click.command("list")
@options.json_flag
def list_catalogue(as_json: bool) -> None:
    """List the recipes, with their options and defaults."""
    for entry in catalogue.entries().values():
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
            output.say(f"{entry.name}: {entry.description}")
            output.say("    " + "  ".join(f"{option.flag} {option.default}" for option in tunable))
