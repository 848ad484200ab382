import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from probe_tui.catalogue.recipes import DEFAULT_RECIPE
from probe_tui.catalogue.scan_config import ScanData
from probe_tui.cli import guard, inputs, model_flags, options, output, recording, search_flags
from probe_tui.data.read import EVERY_OTHER, Columns, read_file
from probe_tui.harden.settings import FOR_FINDINGS, FOR_WEAKNESSES, TrainingSettings
from probe_tui.protocol.events import ModelLoaded
from probe_tui.session import library
from probe_tui.util.errors import ProbeError
from probe_tui.util.paths import typed_path


def _setting(name: str, explanation: str) -> options.Decorator:
    usual, with_a_scan = getattr(FOR_FINDINGS, name), getattr(FOR_WEAKNESSES, name)
    default = f"{usual:g}" + f", or {with_a_scan:g} for a scan" * (with_a_scan != usual)
    flag = "--" + name.replace("_", "-")
    return options.flag(flag, type=type(usual), metavar="N", help=f"{explanation}  [default: {default}]")


def _count(flag: str, explanation: str) -> options.Decorator:
    return options.flag(flag, type=int, metavar="N", help=explanation)


@options.command
@options.argument("sessions", metavar="SESSION...", nargs=-1, required=True)
@options.flag(
    "--to",
    "folder",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FOLDER",
    help="A new folder for the new model. Or a .jsonl or .csv file, for only the rows to train on.",
)
@recording.only_flag("only the confirmed, or all that nobody rejected.")
@options.flag("--train", metavar="FILE", help="Rows to mix in, and to apply a scan's weaknesses to.")
@options.flag("--dev", metavar="FILE", help="Labelled rows on which both models are measured.")
@_count("--weaknesses", "Train on only a scan's worst N. With 0, on its examples.  [default: all]")
@_setting("per_weakness", "Most rows that are made for one weakness.")
@_setting("epochs", "Passes over the findings and those rows.")
@_setting("learning_rate", "At its peak.")
@_setting("batch_size", "Texts in a step.")
@_setting("mix", "Rows of --train for each finding or made row, in each epoch.")
@_setting("hold_out", "The share of findings to test with.")
@options.flag(
    "--distil/--no-distil",
    default=None,
    help="Keep the original's outputs on the rows of --train that it gets right.  [default: for a scan]",
)
@options.flag("--synonyms", is_flag=True, help="Add copies of the texts with synonyms swapped in.")
@_setting("contrastive", "The weight of a supervised contrastive loss.")
@_setting("conal", "The weight of CoNAL's loss on novel texts.")
@options.flag("--novel", metavar="FILE", help="For --conal: texts of classes that the model lacks.")
@_count("--scan-queries", "For the fresh scan. With 0 there is none.  [default: as many as the scan used]")
@_count("--attack-rows", "How many rows of --dev to attack.  [default: 200, or 0 for a scan]")
@options.flag("--recipe", metavar="RECIPE|FILE", help=f"Of the fresh attack.  [default: {DEFAULT_RECIPE}]")
@options.threat_flag
@options.flag("--max-queries", type=int, metavar="N", help="Most texts that it scores for one row.")
@options.flag(
    "--resume",
    is_flag=True,
    expose_value=False,
    help="As on the other commands, but not needed: a checkpoint of the same training is always used.",
)
@search_flags.exact_flag
@inputs.reading_flags
@model_flags.every
@options.json_flag
@recording.report_flag
def harden(sessions: tuple[str, ...], folder: Path, **flags: Any) -> None:
    """Fine-tune a copy of a model on its weaknesses and findings, and compare the two.

    The model is the last SESSION's, unless --model names another. For one that it cannot train, it
    writes the rows to train on. After an interrupt, the same command goes on where it stopped.
    """
    from probe_tui.harden import destination, run
    from probe_tui.harden.progress import ProgressCallbacks
    from probe_tui.harden.request import HardeningRequest
    from probe_tui.session.recorded_models import recorded_models

    paths, folder = [library.find(session) for session in sessions], typed_path(folder)
    if inside := next((out for out in flags["outs"] if out.resolve().is_relative_to(folder.resolve())), None):
        raise ProbeError(f"{inside} is inside the new model's folder.", "Give --out a place outside it.")
    guard.check_writable(destination.checkpoint_of(folder))
    states = [inputs.load_session(path).state for path in paths]
    models = model_flags.models_from(flags, recorded_models(states[-1], model_flags.models_from(flags)))
    others = EVERY_OTHER if any(state.scan and state.scan.start.data.columns for state in states) else ()
    train, dev = (_rows(flags[name], inputs.columns_from(flags), others) for name in ("train", "dev"))
    plan = search_flags.plan_from({n: flags[n] for n in ("recipe", "threat", "seed", "max_queries", "fast")})
    request = HardeningRequest(
        states, folder, plan, train, dev, _rows(flags["novel"], Columns()).rows,
        flags["standing"], flags["kinds"], flags["weaknesses"], flags["attack_rows"], flags["scan_queries"],
        {name: flags[name] for name in TrainingSettings.__struct_fields__},
    )  # fmt: skip
    try:
        done = run.harden(
            request, models, ProgressCallbacks(output.ProgressLine(), output.stderr, output.RowProgress)
        )
    except KeyboardInterrupt:
        output.stderr("Run the same command again to go on.")
        raise
    recording.deliver_report(done.report, flags, plan.seed, [ModelLoaded(role="victim", model=done.original)])
    if done.rows_file is None:
        opening = ["probe-tui", "--model", str(folder), *["--trust-remote-code"] * models.trusted]
        if (aim := done.original.task.aim).watched is not None:
            opening += ["--threshold", f"{aim.watched}={aim.threshold:g}"]
        if done.original.task.picks_class:
            output.stderr(f"To start the next round, run `{shlex.join(opening)}` and press H.")
        else:
            output.stderr(f"To try the new model, run `{shlex.join(opening)}`.")
    elif scanned := [name for name, state in zip(sessions, states, strict=True) if state.scan]:
        command = shlex.join(["probe-tui", "scan", "--baseline", scanned[-1], "--model", "NEW"])
        output.stderr(f"To see what your training has fixed, run `{command}`.")


def _rows(name: str | None, columns: Columns, others: Sequence[str] = ()) -> ScanData:
    if name is None:
        return ScanData(())
    is_piped = name == "-"
    read = inputs.read_standard_input(columns, others) if is_piped else read_file(Path(name), columns, others)
    output.warn_of(*(f"{inputs.name_of(name)}: {note}" for note in read.notes))
    return ScanData(tuple(read.examples), {title: tuple(cells) for title, cells in read.others.items()})
