from typing import Any

from msgspec.structs import replace

from probe_tui.cli import engines, hub, inputs, model_flags, options, output, recording, resuming
from probe_tui.evaluate.rows import sources_of
from probe_tui.protocol.events import ModelLoaded
from probe_tui.util.jobs import complete


@options.command
@options.argument("sources", metavar="[INPUT]...", nargs=-1)
@inputs.input_flags
@inputs.train_flag
@inputs.slice_flag
@options.metric_flag
@model_flags.every
@engines.ray_flags
@resuming.journal_flag
@options.json_flag
@recording.report_flag
@hub.card_flag
def evaluate(sources: tuple[str, ...], **flags: Any) -> None:
    """Score the model on labelled rows: metrics with intervals, misses and false alarms, and slices.

    INPUT is a file, or - for standard input. Of several, the first is taken as in-domain.
    """
    files, opened, slices = inputs.spooled_files(sources, flags)
    train, seed = inputs.spooled_training_rows(flags), options.seed_from(flags)

    from probe_tui.engine.journal import JournalledVictim
    from probe_tui.evaluate import evaluation
    from probe_tui.evaluate.own_metrics import load_metric

    timeout, progress = model_flags.models_from(flags).requests.timeout, output.ProgressLine()
    own = [load_metric(target, timeout) for target in flags["metric"]]
    with resuming.journalled_engine(flags) as engine:
        victim = engine.resources.victim
        report = complete(evaluation.evaluate(victim, files, train, own, seed, progress.report, slices))
        report = replace(report, sources=sources_of(files, opened, slices))
        if flags["ray"] is not None:
            reason = (
                "The model ran in Ray's workers: its memory is not measured, and throughput is of them all."
            )
            report = report.without_costs(("weights", "peak memory"), reason)
        if isinstance(victim, JournalledVictim) and victim.recalled:
            report = report.without_costs(("throughput",), "The run was resumed, so it has no throughput.")
        recording.deliver_report(
            report, flags, seed, [ModelLoaded(role="victim", model=victim.info), *opened]
        )
