"""A session's findings as a dataset folder: Parquet rows under a card, as `datasets.load_dataset` opens."""

import io
import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from probe_tui.core.results.metrics_report import without_folders
from probe_tui.reports import markdown, overwriting
from probe_tui.reports.hub.card import FILE, Card
from probe_tui.reports.masking import Masker, masked_document
from probe_tui.reports.parts import MOST_RANKED, Document, ReportGroup, ReportTable
from probe_tui.reports.training import finding_rows
from probe_tui.session.finding import Finding
from probe_tui.session.session import Session
from probe_tui.session.tally import FindingKinds, Standing, handed_on, left_out_words, tally
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted
from probe_tui.util.visible import json_line

ROWS, _PART = "data/train.parquet", "findings"
_SURROGATE = re.compile("[\ud800-\udfff]")
_LABELLERS = {
    "data": "The label is that of the original row. The credit belongs to the makers of that data.",
    "person": "A person gave or confirmed the label in review.",
    "generator": "Model-labelled: a generator was asked for a text with this label.",
    "model": "Model-labelled: the label is a model's answer, as for an original row that had none.",
}
_FIELDS = {
    "id": "The finding's name in its session.",
    "label": "The right answer.",
    "gold_answers": "The right answers, with their offsets in the changed context.",
    "gold_tags": "The words with their right tags, and their offsets in the changed text.",
    "gold_details": "The right entities or links, with their offsets in the changed text.",
    "labelled_by": "Where the label comes from.",
    "model_labelled": "Whether a model gave the label.",
    "original": "The text before any edit.",
    "predicted": "The model's wrong answer.",
    "model": "The model that gave it.",
    "rule": "The threshold at which that model was read.",
    "accuracy_before": "The prompt's accuracy before the edit.",
    "accuracy_after": "Its accuracy after the edit.",
    "drop_rate": "The share of that accuracy that was lost.",
    "recipe": "What found or wrote the text.",
    "cause": "The edit or the weakness that it is filed under.",
    "failure": "Whether the model's answer differs from the label.",
    "threat": "Who would make the edit: an honest writer (natural), or someone evading a filter (evasion).",
    "judge": "The automatic judge's verdict on the edit. It is a model's opinion.",
    "judge_reasons": "Why the judge said so.",
    "judged_valid": "Whether the judge passed it.",
    "review": "The verdict in review.",
    "confirmed": "Whether a person called it a real failure.",
    "plausibility": "The reviewer's rating of how natural it reads.",
    "grammar": "The reviewer's rating of its grammar.",
    "tags": "The reviewer's tags.",
    "note": "The reviewer's note.",
    "kind": "An edited text (flip), an unedited row (already_wrong), or a generated one (new_text).",
}


class DatasetFolder(NamedTuple):
    files: dict[str, bytes]
    """By their paths within the folder."""
    summary: str
    note: str
    columns: tuple[str, ...]

    def write(self, folder: Path) -> None:
        for name, content in self.files.items():
            overwriting.write_over(folder / name, content)


def dataset_folder(
    session: Session,
    folder: Path,
    standing: Standing = "confirmed",
    kinds: FindingKinds = "both",
    mask: bool = True,
    force: bool = False,
) -> DatasetFolder:
    """The files for `folder`. It writes nothing. What people added to an earlier card stays in it."""
    card = _earlier_card(session, folder, force)
    every = list(session.state.findings.values())
    findings = handed_on(every, standing, kinds)
    rows = [
        row
        | {
            "model_labelled": row["labelled_by"] in ("model", "generator"),
            "model": without_folders(finding.model.name),
        }
        for row, finding in zip(finding_rows(findings), findings, strict=True)
    ]
    content, columns = _parquet(rows)
    masker = Masker.of(session.state)
    texts = (text for each in findings for text in (each.variant.example.text, *each.variant.fields.values()))
    document = _document(findings, rows, columns, any(masker.text(text) != text for text in texts))
    defaults = {
        "task_categories": sorted({finding.model.task.hub_name for finding in findings}),
        "tags": ["adversarial", "robustness", "probe-tui"],
    }
    for key, value in defaults.items():
        card = card if key in card.metadata else card.with_value(key, value)
    files = [{"split": "train", "path": ROWS}]
    card = card.with_value("configs", [{"config_name": "default", "data_files": files}])
    text = markdown.to_section(masked_document(document, masker) if mask else document, level=2)
    card = card.with_part(_PART, text, "# Texts that a model gets wrong")
    note = left_out_words(every, standing, kinds)
    return DatasetFolder({ROWS: content, FILE: card.content}, counted(len(rows), "row"), note, columns)


def _earlier_card(session: Session, folder: Path, force: bool) -> Card:
    if os.path.exists(folder) and not folder.is_dir():  # noqa: PTH110 (it never raises)
        raise ProbeError(f"{folder} is not a folder.", "Give another name.")
    for name in (ROWS, FILE):
        overwriting.check_not_read(folder / name, overwriting.named_by(session))
    card = Card.read(folder / FILE)
    is_used = folder.is_dir() and any(not each.name.startswith(".") for each in folder.iterdir())
    if is_used and _PART not in card.parts() and not force:
        raise ProbeError(
            f"{folder} has files, and is not a dataset that probe-tui wrote.",
            f"Give another folder, or with `export` add --force to write {FILE} and {ROWS} into it.",
        )
    return card


def _parquet(rows: list[dict[str, Any]]) -> tuple[bytes, tuple[str, ...]]:
    """Not JSON lines, in which `datasets` would take a text such as "2024-01-01" for a time."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def column(values: list[Any]) -> Any:
        try:
            found = pa.array(values)
        except (pa.ArrowInvalid, pa.ArrowTypeError):  # the rows are of several tasks
            return pa.array([None if value is None else json_line(value) for value in values])
        return found.cast(pa.string()) if pa.types.is_null(found.type) else found

    names = tuple(dict.fromkeys(name for row in rows for name in row))
    table = pa.table({name: column([_encodable(row.get(name)) for row in rows]) for name in names})
    pq.write_table(table, file := io.BytesIO())
    return file.getvalue(), names


def _encodable(value: Any) -> Any:
    """UTF-8 has no half of a surrogate pair. One character takes its place, so offsets hold."""
    if isinstance(value, dict):
        return {key: _encodable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_encodable, value))
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", value) if isinstance(value, str) else value


def _document(
    findings: Sequence[Finding], rows: Sequence[dict[str, Any]], columns: Sequence[str], is_abusive: bool
) -> Document:
    def counts(key: str) -> list[tuple[str, int]]:
        return Counter(str(row[key]) for row in rows).most_common()

    confirmed, by_model = (sum(bool(row[key]) for row in rows) for key in ("confirmed", "model_labelled"))
    models = (
        f"{without_folders(model.name)} (revision {model.revision.removeprefix('sha256:')[:12]})"
        for model in (finding.model for finding in findings)
    )
    about = ReportGroup(
        "About the rows",
        "These texts were found with probe-tui by searching for failures, so they say nothing of how often a "
        "model fails. They derive from other data, whose licence and credit apply to them too."
        + " They hold abusive language, which is not masked."
        * is_abusive,
        facts=[
            ("Rows", f"{len(rows):,} ({tally(findings)})"),
            ("Confirmed by a person", f"{confirmed:,}"),
            ("Model-labelled", f"{by_model:,}"),
            ("Model", ", ".join(dict.fromkeys(models))),
        ],
    )
    labellers: list[tuple[str, ...]] = [
        (name, f"{n:,}", _LABELLERS[name]) for name, n in counts("labelled_by")
    ]
    causes: list[tuple[str, ...]] = [(name, f"{n:,}") for name, n in counts("cause")[:MOST_RANKED]]
    fields: list[tuple[str, ...]] = [
        (name, _FIELDS.get(name, "A text that the model was given, exactly.")) for name in columns
    ]
    groups = [
        about,
        ReportGroup("Who labelled what", table=ReportTable(("labelled_by", "Rows", "Meaning"), labellers)),
        ReportGroup("Commonest causes", table=ReportTable(("Cause", "Rows"), causes)),
        ReportGroup("Fields", table=ReportTable(("Field", "Meaning"), fields)),
    ]
    return Document([], groups)
