import gc
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from probe_tui.cli import options, output
from probe_tui.core.errors import ProbeError
from probe_tui.data.read import read_file

if TYPE_CHECKING:
    from probe_tui.ui.app import ProbeApp


@click.command()
@click.argument("file", required=False)
@options.input_flags
@options.search_flags
@options.model_flags
@click.option("--no-record", is_flag=True, help="Keep the session off the disk unless you save it.")
def workbench(file: str | None, no_record: bool, **flags: Any) -> None:
    """Open the workbench, on the sentences in FILE if one is given."""
    from probe_tui.engine.desk import Setup
    from probe_tui.engine.workbench import Workbench

    plan, columns = options.plan_from(flags), options.columns_from(flags)
    setup = Setup(options.models_from(flags), plan, flags["lock"], record=not no_record, trace=flags["trace"])
    typed = options.typed_example(file, flags)
    dataset = read_file(Path(file), columns) if file is not None else None
    require_terminal()
    # Before Textual is imported, so that the engine's process starts while the screen does.
    bench = Workbench(setup)
    if typed is not None:
        bench.add([typed])
    if file is not None and dataset is not None:
        bench.add_file(Path(file), replace(dataset, examples=dataset.examples[: flags["limit"]]), columns)

    from probe_tui.ui.app import ProbeApp
    from probe_tui.ui.screens.live import LiveScreen

    run_app(ProbeApp(LiveScreen(bench), setup))


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise ProbeError(
            "The app needs a terminal.", "In a script or a pipe, use predict or attack; see --help."
        )


def run_app(app: "ProbeApp") -> None:
    gc.freeze()  # what the imports made never dies, and walking it would stall a key
    try:
        app.run()
    finally:
        app.close_bench()
    if app.bench is not None and app.bench.keeper.path is not None:
        output.tell(f"Session saved. Play it with: probe-tui replay {app.bench.keeper.path}")
    if app.return_code:
        sys.exit(app.return_code)
