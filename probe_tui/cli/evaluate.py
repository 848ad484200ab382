from pathlib import Path
from typing import Any

import click

from probe_tui.cli import export, inputs, options, output, sheets
from probe_tui.cli.labelled import labelled_files, training_rows
from probe_tui.core.events import ModelLoaded
from probe_tui.core.jobs import complete


@click.command()
@click.argument("sources", metavar="[INPUT]...", nargs=-1)
@inputs.input_flags
@options.train_flag
@options.metric_flag
@options.model_flags
@options.json_flag
@export.outs_flag
def evaluate(sources: tuple[str, ...], as_json: bool, outs: tuple[Path, ...], **flags: Any) -> None:
    """Score the model on labelled rows: metrics with intervals, confusion, calibration and buckets.

    INPUT is a file, or - for standard input. Of several, the first is taken as in-domain.
    """
    export.check_reports(outs, *sources, flags["train"])
    (files, opened), train, seed = (
        labelled_files(sources, flags),
        training_rows(flags),
        options.seed_from(flags),
    )

    from probe_tui.engine.headless import Headless
    from probe_tui.evaluate import evaluation
    from probe_tui.evaluate.own_metrics import load_metric

    own, progress = list(map(load_metric, flags["metric"])), output.ProgressLine()
    victim = Headless(options.models_from(flags), progress).toolbox.victim
    sheet = complete(evaluation.evaluate(victim, files, train, own, seed, progress.report))
    sheets.deliver(sheet, as_json, outs, seed, [ModelLoaded(role="victim", model=victim.info), *opened])
