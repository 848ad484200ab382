from dataclasses import replace
from typing import Any

import click

from probe_tui.cli import export, launch, options
from probe_tui.core.settings import load_settings
from probe_tui.data.read import read_file
from probe_tui.engine.reopen import reopen
from probe_tui.engine.workbench import Workbench
from probe_tui.session import library


@click.command()
@click.argument("file", required=False)
@options.input_flags
@options.search_flags
@options.model_flags
@launch.no_record_flag
@launch.theme_flag
def workbench(file: str | None, theme: str | None, **flags: Any) -> None:
    """Open the workbench. FILE holds sentences, or a session to continue."""
    settings, columns = load_settings(), options.columns_from(flags)
    setup, typed = launch.setup_from(flags, settings), options.typed_example(file, flags)
    path = None if file is None else library.find(file)
    session = export.load(path) if path is not None and export.is_session(path) else None
    dataset = read_file(path, columns) if path is not None and session is None else None
    launch.require_terminal()
    unfinished = library.abandoned() if path is None and typed is None else None
    bench = Workbench(setup) if session is None else reopen(setup, session, path)
    if typed is not None:
        bench.add([typed])
    if path is not None and dataset is not None:
        bench.add_file(path, replace(dataset, examples=dataset.examples[: flags["limit"]]), columns)
    launch.launch(bench, setup, settings, theme, unfinished)
