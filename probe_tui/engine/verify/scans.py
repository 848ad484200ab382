"""Checks that a session's scan confirms the same weaknesses again."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import asdict, replace

from probe_tui.catalogue.scan_config import make_scan_config
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.results.weakness import Weakness
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.protocol import events as e
from probe_tui.reports.checks import INCONCLUSIVE, SKIPPED, Check, unchecked
from probe_tui.resources.resources import Resources
from probe_tui.resources.rounding import other_rounding, recorded_precision
from probe_tui.scan.run import ScanRun
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.scan_wording import compared, count_words
from probe_tui.session.session import Session
from probe_tui.util.jobs import complete

_NO_TIME_LIMIT = 1e9  # this machine may be slower


def check_scan(session: Session, recorded: ModelInfo, resources: Resources) -> Iterator[Check]:
    if (scan := session.state.scan) is None or scan.model.key != recorded.key:
        return
    if why := _why_unrepeatable(session, scan):
        yield Check("weakness", "the scan", SKIPPED, True, [why])
        return
    measured: dict[str, Weakness] = {}

    def note(event: object) -> None:
        if isinstance(event, e.WeaknessMeasured):
            measured[event.weakness.id] = event.weakness

    config = make_scan_config(**asdict(replace(scan.start.config, max_seconds=_NO_TIME_LIMIT)))
    end = scan.end
    assert end is not None
    alike = resources.in_precision(recorded_precision(end.precision))
    informed = alike.knowing(knowledge_of(session.state.described.description))
    complete(ScanRun(informed, config, scan.start.data, note, fast=end.estimates > 0).job())
    is_same_model = resources.victim.info.revision == recorded.revision
    why, matches = other_rounding(end.machine, resources) if is_same_model else "", 0
    both = (*scan.weaknesses.values(), *measured.values())
    confirmed = {each.id: each.name for each in both if each.status == "confirmed"}
    for key, name in confirmed.items():
        then, now = _words(scan.weaknesses.get(key)), _words(measured.get(key))
        line, details = f"recorded {then}, now {now}", {"recorded": then, "new": now}
        if then != now and why:
            # Another path spends the confirming rows otherwise, so only the finding itself can be compared.
            is_again = all(
                key in each and each[key].status == "confirmed" for each in (scan.weaknesses, measured)
            )
            matches += is_again
            yield Check(
                "weakness", name, "confirmed_again" if is_again else INCONCLUSIVE, True, [line, why], details
            )
        else:
            matches += then == now
            yield Check("weakness", name, "same" if then == now else "differs", then == now, [line], details)
    if why and confirmed and not matches:
        yield unchecked("weakness", "the scan", "It could not be repeated here. Record it with --exact.")
    if not confirmed:
        yield Check("weakness", "the scan", "same", True, ["it confirmed none, then or now"])


def _words(weakness: Weakness | None) -> str:
    return "not found" if weakness is None else f"{weakness.status} on {count_words(weakness)} rows"


def _why_unrepeatable(session: Session, scan: ScanResults) -> str:
    if scan.end is None or scan.end.outcome not in ("done", "out_of_queries"):
        return "it was ended by the clock or stopped; --max-queries makes a scan repeatable"
    if scan.model.samples:
        return "the model's answers differ from one run to the next"
    if scan.start.config.loop:
        return "it used the loop, whose sampled words differ from one machine to the next"
    if compared(scan):
        return "it was steered by its baseline"
    if _was_resumed(session, scan):
        return "it was resumed, and an unbroken scan takes other steps"
    if any(flip.validity and flip.validity.by for flip in session.state.flips):
        return "a judge server steered it"
    events = [entry.event for entry in session.entries]
    before = events[: events.index(scan.start)]
    return "reviews steered it" * any(isinstance(each, e.Reviewed | e.WeaknessReviewed) for each in before)


def _was_resumed(session: Session, scan: ScanResults) -> bool:
    """A resumed scan begins by stating its totals again."""
    totals = [entry.event for entry in session.entries if isinstance(entry.event, e.ScanProgressed)]
    return any(old == new != scan.progress for old, new in pairwise(totals))
