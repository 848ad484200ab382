"""Writes a session's evaluation and scan into a model card: as `model-index`, and as known weaknesses."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from probe_tui.core.model_info import ModelInfo
from probe_tui.core.results.metrics_report import Item, MetricsReport, Section, number, without_folders
from probe_tui.reports import markdown
from probe_tui.reports.hub.card import FILE, Card
from probe_tui.reports.masking import MASKED, Masker, masked_document
from probe_tui.reports.metrics_reports import shown
from probe_tui.reports.parts import MOST_RANKED, Document, ReportGroup, ReportTable
from probe_tui.reports.render import Export
from probe_tui.reports.scans import scan_document
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.scan_wording import ending_sentence, percent
from probe_tui.session.state import SessionState
from probe_tui.session.tally import only
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted
from probe_tui.util.paths import typed_path
from probe_tui.util.visible import visible

INDEX, HEADING = "model-index", "## Known weaknesses"
_BY = "measured_by"
"""The key among a metric's `args` that tells ours from those of other programs."""


class CardResults(NamedTuple):
    """What one evaluation or scan adds to a card."""

    command: str
    model: ModelInfo
    metrics: dict[str, list[dict[str, Any]]]
    """By the name of the data."""
    document: Document
    """Its first group is the heading."""

    @property
    def origin(self) -> str:
        return f"probe-tui {self.command}" + f" at {visible(self.model.task.rule)}" * bool(
            self.model.task.rule
        )

    @property
    def key(self) -> str:
        digest = hashlib.sha256(ascii((self.origin, sorted(self.metrics))).encode()).hexdigest()
        return f"{self.command} {digest[:8]}"


def card_path(name: str | os.PathLike[str]) -> Path:
    """The card that the user named, or the one in their folder. It refuses one that cannot be changed."""
    path = typed_path(os.fspath(name))
    path = path / FILE if os.path.isdir(path) else path  # noqa: PTH112 (it never raises)
    if path.suffix.lower() != ".md":
        raise ProbeError(
            f"'{path.name}' cannot be a model card.", f"Give a {FILE}, or the folder that has it."
        )
    _index_of(Card.read(path))
    return path


def model_card(state: SessionState, path: Path, mask: bool = True) -> Export:
    """The card at `path`, or a new one, with the session's results. It writes nothing."""
    found = [_of_evaluation(report) for report in state.reports.values() if report.kind == "evaluate"]
    if (scan := state.scan) is not None:
        if scan.end is None or scan.end.outcome in ("cancelled", "error"):
            raise ProbeError("The scan did not run to its end.", "Finish it, as with `scan --resume`.")
        found.append(_of_scan(state, scan, Masker.of(state) if mask else None))
    if not found:
        raise ProbeError("A model card holds an evaluation or a scan, and there is none.", "Run one first.")
    if len({each.model.revision for each in found}) > 1:
        raise ProbeError("The evaluation and the scan are of different models.", "Run one of them again.")
    card, is_masked = Card.read(path), False
    for results in found:
        document = masked_document(results.document, Masker.of(state)) if mask else results.document
        is_masked |= MASKED in document.notes
        card = card.with_value(INDEX, _with_results(_index_of(card), results))
        card = card.with_part(results.key, markdown.to_section(document), HEADING)
    figures = sum(len(metrics) for results in found for metrics in results.metrics.values())
    return Export(card.content, f"{counted(figures, 'figure')}, and the known weaknesses", "", is_masked)


def _index_of(card: Card) -> list[dict[str, Any]]:
    def dicts(value: Any) -> list[dict[str, Any]]:
        if not isinstance(value or [], list) or not all(isinstance(each, dict) for each in value or []):
            raise ProbeError(
                f"The {INDEX} of {card.name} is not a list of models, each with its results and metrics.",
                "Mend it, or remove it.",
            )
        return value or []

    index = dicts(card.metadata.get(INDEX))
    for result in (result for model in index for result in dicts(model.get("results"))):
        dicts(result.get("metrics"))
    return index


def _with_results(index: list[dict[str, Any]], results: CardResults) -> list[dict[str, Any]]:
    """Earlier figures of the same command, rule and data give way. The Hub reads only the first model."""

    def is_earlier(metric: dict[str, Any]) -> bool:
        return isinstance(args := metric.get("args"), dict) and args.get(_BY) == results.origin

    index = deepcopy(index) or [{"name": visible(results.model.short_name)}]
    listed = index[0]["results"] = index[0].get("results") or []
    for name, metrics in results.metrics.items():
        ours = [metric | {"args": {_BY: results.origin, **metric["args"]}} for metric in metrics]
        data = {"name": visible(name), **_dataset_id(name)}
        for result in listed:
            old, its_data = result.get("metrics") or [], result.get("dataset")
            if (
                isinstance(its_data, dict)
                and its_data.get("name") == data["name"]
                and any(map(is_earlier, old))
            ):
                result["metrics"] = [*ours, *(metric for metric in old if not is_earlier(metric))]
                break
        else:
            listed.append({"task": {"type": results.model.task.hub_name}, "dataset": data, "metrics": ours})
    return index


def _dataset_id(name: str) -> dict[str, str]:
    if on_hub := re.fullmatch(r"hf:([\w./-]+)(?::([\w.-]+))?", name):
        return {"type": on_hub[1]} | ({"config": on_hub[2]} if on_hub[2] else {})
    return {"type": re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-") or "unknown"}


def _metric(kind: str, name: str, value: float, **args: float | None) -> dict[str, Any]:
    known = {key: round(each, 4) for key, each in args.items() if each is not None}
    return {"type": kind, "name": visible(name), "value": round(value, 4), "args": known}


def _about(model: ModelInfo) -> list[tuple[str, str]]:
    revision = model.revision.removeprefix("sha256:")[:12]
    facts = [("Model", f"{without_folders(model.name)}, revision {revision}"), ("Read at", model.task.rule)]
    return [(name, value) for name, value in facts if value]


def _of_evaluation(report: MetricsReport) -> CardResults:
    if not report.models:
        raise ProbeError("The evaluation does not say which model it is of.", "Run it again.")
    model, metrics = report.models[0], dict[str, list[dict[str, Any]]]()
    for item in (item for each in report.sections if each.kind == "metric" for item in each.items):
        if (value := number(item, "value")) is not None:
            name, rows = str(item.values["name"]), int(number(item, "rows") or 0)
            kind = re.sub(r"\W+", "_", name.lower())
            metrics.setdefault(without_folders(str(item.values["file"])), []).append(
                _metric(kind, name, value, rows=rows, low=number(item, "low"), high=number(item, "high"))
            )
    worst = sorted(_worse_groups(report.sections, len(metrics) > 1), reverse=True)
    rows_of_table = [row for _, row in worst[:MOST_RANKED]]
    header = "Rows", "Measure", "Here", "95% interval", "All rows"
    summary = (
        "The model does worse on these groups of rows than on all. Each was tested once, with no allowance "
        "for their number, so some may be chance."
        + f" These are the clearest {MOST_RANKED} of {len(worst):,}."
        * (len(worst) > MOST_RANKED)
        if worst
        else "No group of rows that was measured did clearly worse than the rest. No edits were tried."
    )
    table = ReportTable(header, rows_of_table) if worst else None
    group = ReportGroup(f"Evaluation on {', '.join(metrics)}", summary, table=table, facts=_about(model))
    # They say which rows were left out, without which the figures mislead.
    return CardResults("evaluate", model, metrics, Document([], [group._replace(notes=report.notes)]))


def _worse_groups(sections: Sequence[Section], names_file: bool) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Those whose whole interval is worse than the file's figure, each with how far."""

    def name_of(item: Item) -> str:
        values = item.values
        file = f" in {without_folders(str(values['file']))}" * names_file
        keys = ("attribute", "bucket") if "bucket" in values else ("column", "slice")
        return ": ".join(str(values.get(key)) for key in keys) + file

    for section in (each for each in sections if each.kind in ("bucket", "slice", "slice_error_rate")):
        measure = next((column.title for column in section.columns if column.key == "value"), "")
        for item in section.items:
            value, low, high, whole = (number(item, key) for key in ("value", "low", "high", "whole"))
            if low is None or high is None or whole is None:
                continue
            if (gap := low - whole if section.kind == "slice_error_rate" else whole - high) > 0:
                here, *ends, overall = (shown(each, "share") for each in (value, low, high, whole))
                what = str(item.values.get("error") or measure)
                yield gap, (name_of(item), what, here, " to ".join(ends), overall)


def _of_scan(state: SessionState, scan: ScanResults, masker: Masker | None) -> CardResults:
    whole, _ = scan_document(state, scan, only(state.findings.values(), "valid"))
    groups = [group for group in whole.groups if group.rate]
    hidden = masked_document(Document([], groups), masker).groups if masker else groups
    rates = [group.rate for group in hidden if group.rate][:MOST_RANKED]
    data, rows = without_folders(scan.start.data.source), len(scan.start.data.rows)
    metrics = [_metric("confirmed_weaknesses", "Confirmed weaknesses", len(groups), rows=rows)]
    metrics += [
        _metric(
            "failure_rate", f"Failure rate: {rate.name} ({rate.kind})", rate.share,
            low=rate.interval[0], high=rate.interval[1], baseline=rate.baseline,
        )
        for rate in rates
    ]  # fmt: skip
    lines: list[tuple[str, ...]] = [
        (
            r.name,
            r.kind,
            f"{r.figure} ({r.counts})",
            " to ".join(map(percent, r.interval)),
            percent(r.baseline),
        )
        for r in rates
    ]
    table = ReportTable(("What goes wrong", "Kind", "Breaks", "Likely range", "Baseline"), lines)
    summary = f"{counted(len(groups), 'weakness', 'weaknesses')} confirmed. {ending_sentence(scan)}"
    summary += f" These are the worst {MOST_RANKED}." * (len(groups) > MOST_RANKED)
    method = (
        "Each rate is measured on rows that played no part in finding the weakness. The baseline is how "
        "often a harmless edit breaks those rows or, for a group of rows, the error rate of the others.",
    )
    facts = [*_about(scan.model), *(fact for fact in whole.facts if fact[0] in ("Data", "No edit"))]
    top = ReportGroup(
        f"Scan of {data}", summary, table=table if lines else None, facts=facts, notes=method * bool(lines)
    )
    # With all the examples, as the masker learns disguises from them. Only the first is shown.
    details = [group._replace(facts=()) for group in groups[:MOST_RANKED]]
    return CardResults("scan", scan.model, {data: metrics}, Document([], [top, *details]))
