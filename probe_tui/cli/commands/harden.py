import math
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from probe_tui.catalogue.plans import Plan
from probe_tui.catalogue.recipes import DEFAULT_RECIPE
from probe_tui.cli import guard, inputs, model_flags, options, output, recording, search_flags
from probe_tui.core.example import Example
from probe_tui.data.read import Columns
from probe_tui.harden.settings import TrainingSettings, check_head, check_reachable
from probe_tui.protocol.events import ModelLoaded
from probe_tui.session import library
from probe_tui.session.attack_setup import needs_fitting
from probe_tui.session.recorder import claim, release
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError
from probe_tui.util.paths import typed_path

if TYPE_CHECKING:
    from probe_tui.harden.training_data import TrainingSources

ATTACK_ROWS = 200
NO_TIME_LIMIT = 1e9
"""Only queries limit the fresh attack, so that a busy machine cannot make a model look firm."""
_USUAL = TrainingSettings()


def _refuse_nan(_context: click.Context, _flag: click.Parameter, value: float) -> float:
    if math.isnan(value):  # which passes any range
        raise click.BadParameter("nan is not a number.")
    return value


def _setting(name: str, allowed: click.IntRange | click.FloatRange, explanation: str) -> options.Decorator:
    flag, default = "--" + name.replace("_", "-"), getattr(_USUAL, name)
    return options.flag(
        flag,
        type=allowed,
        default=default,
        show_default=True,
        metavar="N",
        help=explanation,
        callback=_refuse_nan,
    )


@options.command
@options.argument("sessions", metavar="SESSION...", nargs=-1, required=True)
@options.flag(
    "--to",
    "folder",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FOLDER",
    help="A new folder for the new model.",
)
@recording.only_flag("only the confirmed, or all that nobody rejected.")
@options.flag("--train", metavar="FILE", help="Labelled rows to mix in, so that the model forgets less.")
@options.flag("--dev", metavar="FILE", help="Labelled rows for clean accuracy and the fresh attack.")
@_setting("epochs", click.IntRange(1, 1000), "Passes over the findings.")
@_setting("learning_rate", click.FloatRange(0, 1, min_open=True), "At its peak.")
@_setting("batch_size", click.IntRange(1, 4096), "Texts in a step.")
@_setting("mix", click.IntRange(min=0), "Rows of --train for each finding, in each epoch.")
@_setting("hold_out", click.FloatRange(0, 0.5), "The share of findings to test with.")
@options.flag("--synonyms", is_flag=True, help="Add copies of the texts with synonyms swapped in.")
@_setting("contrastive", click.FloatRange(0, 100), "The weight of a supervised contrastive loss.")
@_setting("conal", click.FloatRange(0, 100), "The weight of CoNAL's loss on novel texts.")
@options.flag("--novel", metavar="FILE", help="For --conal: texts of classes that the model lacks.")
@options.flag(
    "--attack-rows",
    type=click.IntRange(min=0),
    default=ATTACK_ROWS,
    show_default=True,
    metavar="N",
    help="How many rows of --dev to attack, spread over the classes.",
)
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
    """Fine-tune a copy of a classifier on its findings, and compare the two.

    The model is the last SESSION's, unless --model names another. After an interrupt, the same command
    goes on where it stopped.
    """
    from probe_tui.harden.destination import checkpoint_of, read_record
    from probe_tui.session.recorded_models import recorded_models

    paths, folder = [library.find(session) for session in sessions], typed_path(folder)
    read_record(folder)  # refuses a folder that is taken
    if inside := next((out for out in flags["outs"] if out.resolve().is_relative_to(folder.resolve())), None):
        raise ProbeError(f"{inside} is inside the new model's folder.", "Give --out a place outside it.")
    states = [inputs.load_session(path).state for path in paths]
    models = model_flags.models_from(flags, recorded_models(states[-1], model_flags.models_from(flags)))
    check_reachable(models)
    if states[-1].victim is not None and not model_flags.gives_victim(flags) and flags["task"] is None:
        check_head(states[-1].victim)
    plan, sources = _plan(flags), _sources(states, flags)
    settings = replace(
        TrainingSettings(**{name: flags[name] for name in TrainingSettings.__struct_fields__}), seed=plan.seed
    )
    guard.check_writable(checkpoint_of(folder))

    from probe_tui.harden.run import Hardening, ProgressCallbacks

    progress, lock = (
        ProgressCallbacks(output.ProgressLine(), output.stderr, output.RowProgress),
        claim(folder),
    )
    try:
        hardening = Hardening(models, sources, settings, folder, progress)
        report = hardening.run(plan, flags["attack_rows"])
    except KeyboardInterrupt:
        output.stderr("Run the same command again to go on.")
        raise
    finally:
        release(lock)
    recording.deliver_report(report, flags, plan.seed, [ModelLoaded(role="victim", model=hardening.victim)])
    opening = ["probe-tui", "--model", str(folder), *["--trust-remote-code"] * models.trusted]
    if (aim := hardening.victim.task.aim).watched is not None:
        opening += ["--threshold", f"{aim.watched}={aim.threshold:g}"]
    output.stderr(f"To start the next round, run `{shlex.join(opening)}` and press H.")


def _plan(flags: options.Flags) -> Plan:
    chosen = {name: flags[name] for name in ("recipe", "threat", "seed", "max_queries", "fast")}
    plan = search_flags.plan_from(chosen | {"max_seconds": NO_TIME_LIMIT})
    if needs_fitting(plan):
        raise ProbeError(
            f"'{plan.recipe}' picks its own rows, so two models cannot be compared by it.",
            "Give --recipe another.",
        )
    return plan


def _sources(states: list[SessionState], flags: options.Flags) -> "TrainingSources":
    from probe_tui.harden.training_data import (
        TrainingSources,
        check_enough,
        model_labelled_note,
        novel_in,
        training_pairs_in,
        unlabelled_note,
    )

    training_pairs = training_pairs_in(states, flags["standing"], flags["kinds"])
    check_enough(training_pairs, states, flags["standing"], flags["kinds"])
    output.warn_of(unlabelled_note(states, flags["standing"]))
    output.warn_of(model_labelled_note(states, flags["standing"], flags["kinds"]))
    if flags["novel"] is not None and not flags["conal"]:
        raise ProbeError("--novel goes with --conal.", "Add --conal 1, or leave --novel out.")
    novel = [*novel_in(states), *_rows(flags["novel"], Columns())] if flags["conal"] else []
    if flags["conal"] and not novel:
        raise ProbeError(
            "--conal needs texts of classes that the model lacks, and there are none.",
            "Give a session of `probe-tui generate --generator novel` too, or --novel FILE.",
        )
    columns = inputs.columns_from(flags)
    train, dev = (_rows(flags[name], columns) for name in ("train", "dev"))
    if not train:
        output.warn("Without --train the model sees only its findings, and may forget much else.")
    if not dev:
        output.warn("Without --dev there is no clean accuracy and no fresh attack.")
    return TrainingSources(training_pairs, train, dev, novel)


def _rows(name: str | None, columns: Columns) -> list[Example]:
    return [] if name is None else inputs.rows_in(name, columns)
