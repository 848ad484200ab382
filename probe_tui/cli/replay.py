from pathlib import Path

import click

from probe_tui.cli.workbench import require_terminal, run_app
from probe_tui.core.errors import ProbeError


@click.command()
@click.argument("session", required=False)
@click.option(
    "--speed", type=click.FloatRange(0.05, 100), default=1.0, metavar="N", help="2 plays twice as fast."
)
@click.option("--loop", is_flag=True, help="Start again at the end.")
def replay(session: str | None, speed: float, loop: bool) -> None:
    """Play a recorded session. It needs no model.

    Without SESSION, it plays the latest one.
    """
    from probe_tui.engine.desk import Setup
    from probe_tui.session import library
    from probe_tui.session.read import read_session

    path = Path(session) if session else next(iter(library.recent()), None)
    if path is None:
        raise ProbeError("No session has been recorded yet.", "Run probe-tui, or give a session's file.")
    recorded = read_session(path)
    require_terminal()

    from probe_tui.ui.app import ProbeApp
    from probe_tui.ui.screens.replay import ReplayScreen

    run_app(ProbeApp(ReplayScreen(recorded, speed, loop), Setup()))
