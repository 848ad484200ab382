from pathlib import Path
from typing import Any

import click

from probe_tui.cli import export, options, output


@click.command()
@click.argument("script", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A .yaml session, or an export.",
)
@options.search_flags
@options.explain_files
@options.model_flags
def record(script: Path, out: Path, **flags: Any) -> None:
    """Run a demo script against the real model, and save the session."""
    from probe_tui.engine.desk import Setup
    from probe_tui.engine.perform import perform
    from probe_tui.engine.script import read_script

    export.check_out(out, script)
    plan = options.plan_from(flags)
    actions = read_script(script, plan)
    setup = Setup(
        options.models_from(flags), plan, flags["lock"], speed="full", record=False, trace=flags["trace"]
    )
    export.write_out(perform(actions, setup, output.ProgressLine()), out)
