"""Scans the new model, with the scan that it was trained on as the baseline."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from probe_tui.catalogue.scan_config import ScanData
from probe_tui.core.results.metrics_report import Column, Item, Section, Value
from probe_tui.core.results.weakness import Weakness
from probe_tui.engine.headless import Headless
from probe_tui.evaluate.intervals import figure
from probe_tui.harden.destination import fingerprint_of
from probe_tui.harden.measures import title_of
from probe_tui.harden.request import NO_TIME_LIMIT
from probe_tui.judge.edition import judge_edition
from probe_tui.protocol import events as e
from probe_tui.scan.gate import Gate
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.scan_wording import compared
from probe_tui.session.session import Session
from probe_tui.util.errors import ProbeError
from probe_tui.util.files import writing_to
from probe_tui.util.jobs import complete
from probe_tui.util.paths import cache_folder
from probe_tui.util.version import __version__

UNDECIDED = "undecided"


def cached_scan(
    engine: Headless, baseline: ScanResults, data: ScanData, queries: int, report: Callable[[float], None]
) -> tuple[ScanResults, Path]:
    """The results, and their session. It is kept in the cache, so a finished scan is not made again."""
    config = replace(baseline.start.config, max_queries=queries, max_seconds=NO_TIME_LIMIT, loop=False)
    known = list(baseline.weaknesses.values()), list(baseline.reviews.values())
    judge = judge_edition(), engine.resources.models.judge_server, engine.resources.knowledge.description
    name = fingerprint_of(__version__, engine.model.key, judge, config, data, known)
    path = cache_folder() / "attacks" / f"scan-{name}.yaml"
    if (earlier := _finished(path)) is not None:
        return earlier, path

    def on_event(event: e.Event) -> None:
        if isinstance(event, e.ScanProgressed):
            report(event.queries / queries)

    recorder = Recorder(Session(config.seed))
    try:
        complete(engine.scan(config, data, recorder, on_event, gate=Gate(baseline)).job())
    finally:
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        recorder.save_copy(path)
    assert recorder.session.state.scan is not None
    return recorder.session.state.scan, path


def _finished(path: Path) -> ScanResults | None:
    try:
        scan = read_session(path).state.scan
    except ProbeError:  # it is not there, or is damaged
        return None
    return scan if scan and scan.end and scan.end.outcome in ("done", "out_of_queries") else None


def scan_section(scan: ScanResults) -> Section:
    """The baseline's weaknesses with their trends, and all else that the fresh scan confirmed."""
    listed = [*compared(scan), *(each for each in scan.ranked("confirmed") if each.earlier is None)]
    columns = (
        Column("weakness"),
        Column("trend"),
        Column("before", "share"),
        Column("after", "share"),
        Column("tried", "count", "rows"),
    )
    note = (
        f"It gave the new model {scan.progress.queries:,} texts. A weakness remains unless it is fixed. "
        f"One is {UNDECIDED} if the first scan saw too little of it to say whether it is new."
    )
    items = tuple(Item(_values(each)) for each in listed)
    return Section("trend", "A fresh scan", columns, items, note if items else "It confirmed no weakness.")


def _values(weakness: Weakness) -> dict[str, Value]:
    earlier = weakness.earlier
    return {
        "weakness": title_of(weakness),
        "id": weakness.id,
        "trend": earlier.trend if earlier else UNDECIDED,
        "before": figure(earlier.broke / earlier.tried) if earlier and earlier.tried else None,
        "after": figure(weakness.rate),
        "broke": weakness.broke,
        "tried": weakness.tried,
    }
