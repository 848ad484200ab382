"""Makes the rows for each of a scan's weaknesses, and notes those that get none."""

from probe_tui.core.results.weakness import Weakness
from probe_tui.engine.headless import Headless
from probe_tui.harden.progress import ProgressCallbacks
from probe_tui.harden.request import CheckedRequest
from probe_tui.harden.training_data import TrainingData
from probe_tui.harden.weakness_rows import MadeRow, can_try, rows_against
from probe_tui.harden.weakness_trials import WeaknessTrials
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

MadeRows = dict[Weakness, list[MadeRow]]


def make_rows(
    engine: Headless, request: CheckedRequest, data: TrainingData, progress: ProgressCallbacks
) -> MadeRows:
    sources, made = request.sources, MadeRows()
    if (scan := sources.scan) is None:
        return made
    trials = WeaknessTrials(engine.resources, sources, data.train)
    progress.log(f"Making rows for {counted(len(sources.weaknesses), 'weakness', 'weaknesses')}…")
    counter = progress.count_to(len(sources.weaknesses))
    for weakness in sources.weaknesses:
        if not can_try(trials, weakness):
            data.notes.append(f"Left out “{weakness.name}”: no rows can be made for it with this model.")
            continue
        made[weakness] = rows_against(
            trials, weakness, scan.merged_into(weakness), request.settings.per_weakness
        )
        if not made[weakness]:
            data.notes.append(f"No training row suits “{weakness.name}”.")
        counter.advance()
    if not any(made.values()) and not data.findings:
        raise ProbeError(
            "No training row suits any of the scan's weaknesses.",
            "Give --train rows like those of the scan, or add --weaknesses 0 to train on its examples.",
        )
    return made
