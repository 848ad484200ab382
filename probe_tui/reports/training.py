"""Findings as training rows: each text, free of any mark-up, with its right label."""

import csv
import io
import re
from typing import Any

from msgspec import to_builtins

from probe_tui.core.example import Example
from probe_tui.core.link_forms import link_records
from probe_tui.core.prompt import drop_rate
from probe_tui.session.finding import Finding, WrittenRow, group_by_weakness
from probe_tui.util.visible import json_line

# What a spreadsheet takes for the start of a formula, even after spaces.
_FORMULA = re.compile(r"[\s\ufeff\u200b]*[=+\-@＝＋－＠]|[\t\r]")
_TERMINAL_CODE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def finding_rows(findings: list[Finding]) -> list[dict[str, Any]]:
    causes = {finding.id: bug.cause for bug in group_by_weakness(findings) for finding in bug.findings}
    return [
        {
            "id": finding.id,
            **finding.variant.fields,
            **_gold(finding),
            "labelled_by": _labeller(finding),
            "original": finding.source if isinstance(finding, WrittenRow) else finding.variant.example.text,
            "predicted": finding.predicted,
            **({"rule": finding.model.task.rule} if finding.model.task.rule else {}),
            **_drop(finding),
            "recipe": finding.recipe,
            "cause": causes[finding.id],
            "failure": finding.is_failure,
            "threat": finding.threat if finding.is_flip else None,
            "judge": finding.validity and finding.validity.verdict,
            "judge_reasons": "; ".join(finding.validity.reasons) if finding.validity else None,
            "judged_valid": finding.judged_valid,
            "review": finding.verdict,
            "confirmed": finding.confirmed,
            "plausibility": finding.review.plausibility,
            "grammar": finding.review.grammar,
            "tags": ", ".join(finding.review.tags),
            "note": finding.review.note,
            "kind": _kind(finding),
        }
        for finding in findings
    ]


def _kind(finding: Finding) -> str:
    return "flip" if finding.is_flip else "new_text" if isinstance(finding, WrittenRow) else "already_wrong"


def _gold(finding: Finding) -> dict[str, Any]:
    """Spans and tags as they lie in the changed text."""
    task, variant = finding.model.task, finding.variant
    if finding.has_own_label:
        return {"label": finding.label if task.is_label(finding.label) else None}
    example = finding.labelled
    if task.label_problem(example):  # a person took back the only usable label that the row had
        return {"label": None}
    label = task.gold(task.edited(example, variant.edits) if task.has_links else example)
    return {"label": label, **to_builtins(task.gold_details(example, variant))}


def _labeller(finding: Finding) -> str:
    example, review = finding.variant.example, finding.review
    if isinstance(finding, WrittenRow):
        return "model" if finding.is_model_labelled else "person"
    if review.label is not None and not review.scripted:
        return "person"
    if finding.meant is not None and finding.meant != finding.original_label:
        return "generator"
    return "data" if example.has_gold and not finding.model.task.label_problem(example) else "model"


def _drop(finding: Finding) -> dict[str, float | None]:
    clean, attacked = finding.before.accuracy, finding.after.accuracy
    if clean is None or attacked is None:
        return {}
    return {"accuracy_before": clean, "accuracy_after": attacked, "drop_rate": drop_rate(clean, attacked)}


def gold_columns(example: Example) -> dict[str, Any]:
    """An example's gold, in columns that the data readers take back."""
    if example.answers is not None:
        texts = example.answer_texts
        return {"answers": {"text": texts, "answer_start": [span.start for span in example.answers]}}
    if example.tags:
        words = [example.text[tag.start : tag.end] for tag in example.tags]
        if example.links:
            return {"text": example.text, "tokens": words, **_parse_columns(example)}
        return {"tokens": words, "tags": [tag.name for tag in example.tags]}
    if example.links is not None:
        return {"links": to_builtins(link_records(example))}
    return {"label": example.label}


def _parse_columns(example: Example) -> dict[str, list[str]]:
    """As in CoNLL-U, where _ stands for what is not known."""
    numbers = {tag.start: str(number) for number, tag in enumerate(example.tags, 1)}
    arcs = {
        link.target.start: ("0" if link.source == link.target else numbers[link.source.start], link.name)
        for link in example.links or ()
        if link.source.start in numbers
    }
    heads, relations = zip(*(arcs.get(tag.start, ("_", "_")) for tag in example.tags), strict=True)
    return {"upos": [tag.name or "_" for tag in example.tags], "head": [*heads], "deprel": [*relations]}


def to_json_lines(rows: list[dict[str, Any]]) -> str:
    """Exact: every text reads back as it was."""
    return "".join(f"{json_line(row)}\n" for row in rows)


def to_csv(rows: list[dict[str, Any]]) -> str:
    output = io.StringIO()
    columns = dict.fromkeys(key for row in rows for key in row) or ("id", "text", "label")
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)
    writer.writerows([map(_cell, columns), *([_cell(row.get(key)) for key in columns] for row in rows)])
    return output.getvalue()


def _cell(value: object) -> str:
    """CSV has no escapes, so here alone a text may differ from the original."""
    value = json_line(value) if isinstance(value, list | dict) else value
    text = _TERMINAL_CODE.sub(lambda match: f"<U+{ord(match[0]):04X}>", "" if value is None else str(value))
    return f"'{text}" if _FORMULA.match(text) else text
