"""What `scan` is to do: its settings and rows, from the flags, a baseline or the scan that it resumes."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from probe_tui.catalogue.scan_config import MAX_SECONDS, ScanConfig, ScanData, make_scan_config
from probe_tui.catalogue.scan_sample import scan_data
from probe_tui.cli import inputs, options, output
from probe_tui.config.settings import load_settings
from probe_tui.data.columns import FLAGS
from probe_tui.data.label_map import LabelMap
from probe_tui.data.numbered import with_numbering
from probe_tui.data.read import EVERY_OTHER
from probe_tui.protocol.events import FileOpened
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.session import Session
from probe_tui.util.errors import ProbeError

if TYPE_CHECKING:
    from probe_tui.scan.run import ScanGate

_BOUNDS = ("max_seconds", "max_queries")
_NEARLY = 1.1
"""A scan stops a little before its time is up."""
_START_AFRESH = "Give the same input and flags as before, or leave --resume out to start afresh."

bound_flags = options.together(
    options.flag(
        "--max-seconds",
        type=float,
        metavar="N",
        help=f"The longest that a whole scan takes, even with --max-queries.  [default: {MAX_SECONDS:g}]",
    ),
    options.flag(
        "--max-queries", type=int, metavar="N", help="Most texts that a scan gives the model, in all."
    ),
)


@dataclass(frozen=True)
class StoredScan:
    """A session that holds a scan."""

    path: Path
    session: Session
    scan: ScanResults

    @classmethod
    def read(cls, path: Path) -> "StoredScan":
        session = inputs.load_session(path)
        if session.state.scan is None:
            raise ProbeError(f"{path} holds no scan.", "Give a session that `scan --out` wrote.")
        return cls(path, session, session.state.scan)


def config_from(flags: options.Flags, earlier: StoredScan | None) -> ScanConfig:
    """Flags first; then the earlier scan's settings or, without one, the user's."""
    usual = ScanConfig(threat=load_settings().threat, seed=options.seed_from(flags))
    base = earlier.scan.start.config if earlier else usual
    names = (*_BOUNDS, "threat", "judge", "subject", "seed", "loop")
    return make_scan_config(
        **{name: flags[name] if options.is_given(name) else getattr(base, name) for name in names}
    )


def data_from(
    source: str | None, flags: options.Flags, seed: int, earlier: StoredScan | None
) -> tuple[ScanData, FileOpened | None]:
    """The rows, and their file if one was read. Without an input, they are the earlier scan's."""
    if earlier is not None and source is None and flags["text"] is None:
        return _stored_data(earlier, flags), None
    name = inputs.name_of(source)
    for file in earlier.session.state.files if earlier else ():
        if Path(file.path).name == name:
            flags = inputs.with_recorded(flags, file.columns)
    given = inputs.input_from(source, flags | {"seed": seed}, EVERY_OTHER if flags["text"] is None else ())
    return scan_data(given.examples, given.others, name, seed), given.file


def _stored_data(earlier: StoredScan, flags: options.Flags) -> ScanData:
    """A --label-map renames the stored labels, for a model whose classes have other names."""
    data, chosen = earlier.scan.start.data, inputs.columns_from(flags).as_record()
    label_map = LabelMap(written := chosen.pop("label_map", None))
    for name in (
        *(FLAGS[choice] for choice in chosen),
        *(f"--{each}" for each in inputs.EVERY_ROW if flags[each]),
    ):
        raise ProbeError(
            f"{name} goes with an input file, and the rows are those of {earlier.path}.",
            "Give the file too, or leave that flag out.",
        )
    if written is None:
        return data
    rows = [replace(row, label=label_map.label(row.label or ""), numbering=None) for row in data.rows]
    output.warn_of(*label_map.notes())
    return replace(data, rows=tuple(with_numbering(rows, renamed=label_map.seen)))


def gate_for(baseline: ScanResults | None) -> "ScanGate | None":
    if baseline is None:
        return None
    from probe_tui.scan.gate import Gate

    return Gate(baseline)


def further_bounds(stored: StoredScan, config: ScanConfig) -> tuple[ScanConfig, ScanConfig | None]:
    """The whole scan's bounds, and what is left of them. One that was reached is renewed unless typed."""
    scan, used = stored.scan, stored.scan.progress
    outcome, seconds, queries = scan.end and scan.end.outcome, config.max_seconds, config.max_queries
    is_late = used.seconds >= seconds or (outcome == "out_of_time" and seconds <= used.seconds * _NEARLY)
    is_spent = queries is not None and queries <= used.queries + 1
    if is_late and not options.is_given("max_seconds"):
        seconds, is_late = round(used.seconds + seconds), False
    if is_spent and queries is not None and not options.is_given("max_queries"):
        queries, is_spent = used.queries + queries, False
    whole = replace(config, max_seconds=seconds, max_queries=queries)
    if is_late or is_spent or outcome == "done":
        return whole, None
    return whole, replace(
        whole, max_seconds=seconds - used.seconds, max_queries=queries and queries - used.queries
    )


def check_resumable(stored: StoredScan, config: ScanConfig, data: ScanData, has_baseline: bool) -> None:
    """Only its bounds may differ from what they were."""
    start = stored.scan.start
    if replace(config, **{name: getattr(start.config, name) for name in _BOUNDS}) != start.config:
        raise ProbeError(
            f"{stored.path} has another seed, threat, subject, --judge or --loop.", _START_AFRESH
        )
    if (data.rows, data.columns) != (start.data.rows, start.data.columns):
        raise ProbeError(f"{stored.path} is a scan of other rows.", _START_AFRESH)
    if not has_baseline and any(each.earlier for each in stored.scan.weaknesses.values()):
        raise ProbeError(f"{stored.path} was scanned against a baseline.", "Give that --baseline again.")
