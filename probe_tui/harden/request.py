"""What a hardening is asked to do, and the checks of it that need no model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from probe_tui.catalogue.plans import Plan
from probe_tui.catalogue.scan_config import ScanData
from probe_tui.core.example import Example
from probe_tui.core.options import Option
from probe_tui.core.results.weakness import Weakness
from probe_tui.harden import training_data
from probe_tui.harden.settings import TrainingSettings, make_settings
from probe_tui.harden.training_data import TrainingSources
from probe_tui.session.attack_setup import needs_fitting
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.state import SessionState
from probe_tui.session.tally import FindingKinds, Standing
from probe_tui.util.errors import ProbeError, suggest

ATTACK_ROWS = 200
NO_TIME_LIMIT = 1e9
"""Only queries limit a fresh attack or scan, so that a busy machine cannot make a model look firm."""
NO_ROWS = ScanData(())


@dataclass(frozen=True)
class HardeningRequest:
    """As the user gave it. None stands for a default that depends on whether there is a scan."""

    states: Sequence[SessionState]
    to: Path
    plan: Plan
    train: ScanData = NO_ROWS
    dev: ScanData = NO_ROWS
    novel: Sequence[Example] = ()
    standing: Standing = "valid"
    kinds: FindingKinds = "both"
    weaknesses: int | None = None
    attack_rows: int | None = None
    scan_queries: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    """Those of `TrainingSettings`."""


@dataclass(frozen=True)
class CheckedRequest:
    sources: TrainingSources
    settings: TrainingSettings
    plan: Plan
    attack_rows: int
    scan_queries: int


def check_request(request: HardeningRequest, warn: Callable[[str], None]) -> CheckedRequest:
    for name in ("weaknesses", "attack_rows", "scan_queries"):
        Option(name, 0, "", 0).check(getattr(request, name) or 0)
    if request.standing not in (known := get_args(Standing)):
        raise ProbeError(f"--only cannot be {request.standing!r}.", suggest(request.standing, known))
    if needs_fitting(plan := request.plan):
        raise ProbeError(
            f"'{plan.recipe}' picks its own rows, so two models cannot be compared by it.",
            "Give --recipe another.",
        )
    states, standing, kinds = request.states, request.standing, request.kinds
    scan = next((state.scan for state in reversed(states) if state.scan), None)
    weaknesses = _weaknesses_of(scan, standing)[: request.weaknesses] if scan else []
    scan = scan if weaknesses else None
    settings = make_settings({**request.options, "seed": plan.seed}, scan is not None)
    training_pairs = training_data.training_pairs_in(states, standing, kinds, scan)
    if scan is None:
        training_data.check_enough(training_pairs, states, standing, kinds)
        warn(training_data.unlabelled_note(states, standing))
    warn(training_data.model_labelled_note(states, standing, kinds))
    sources = TrainingSources(
        training_pairs, request.train.rows, request.dev.rows, _novel(request, settings), scan, weaknesses,
        _cells([*([scan.start.data] if scan else []), request.train, request.dev]),
    )  # fmt: skip
    attack_rows, scan_queries = request.attack_rows, request.scan_queries
    return CheckedRequest(
        sources,
        settings,
        replace(plan, max_seconds=NO_TIME_LIMIT),
        (0 if scan else ATTACK_ROWS) if attack_rows is None else attack_rows,
        (scan.progress.queries if scan_queries is None else scan_queries) if scan else 0,
    )


def _weaknesses_of(scan: ScanResults, standing: Standing) -> list[Weakness]:
    """Those that the scan confirmed and nobody rejected, the worst first."""

    def counts(weakness: Weakness) -> bool:
        review = scan.reviews.get(weakness.id)
        if standing == "confirmed":
            return review is not None and review.verdict == "valid" and not review.scripted
        return scan.verdict(weakness) != "invalid"

    return [each for each in scan.ranked("confirmed") if counts(each)]


def _novel(request: HardeningRequest, settings: TrainingSettings) -> list[Example]:
    if not settings.conal:
        if request.novel:
            raise ProbeError("--novel goes with --conal.", "Add --conal 1, or leave --novel out.")
        return []
    if not (novel := [*training_data.novel_in(request.states), *request.novel]):
        raise ProbeError(
            "--conal needs texts of classes that the model lacks, and there are none.",
            "Give a session of `probe-tui generate --generator novel` too, or --novel FILE.",
        )
    return novel


def _cells(files: Sequence[ScanData]) -> training_data.Cells:
    return {
        training_data.wording(row): {name: cells[place] for name, cells in data.columns.items()}
        for data in files
        if data.columns
        for place, row in enumerate(data.rows)
    }
