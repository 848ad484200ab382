"""Shows a failure of a suite or a stress test: in a report, as lines for a terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.results.cases import Case
from probe_tui.reports.parts import ReportExample, ReportPart, marked
from probe_tui.session.wording import change_words

EXAMPLES_SHOWN = 3


def answers_of(case: Case) -> str:
    answers = change_words(*_differing(case.before, case.after)) if case.changed else case.before
    return " · ".join(filter(None, [answers, case.note]))


def _differing(before: str, after: str) -> tuple[str, str]:
    """An answer of many parts, such as a parse, loses those that both have."""
    was, now = before.split("; "), after.split("; ")
    old, new = (
        "; ".join(part for part in one if part not in other) for one, other in ((was, now), (now, was))
    )
    return (old, new) if old and new else (before, after)


def texts_of(case: Case) -> Iterator[tuple[str, list[ReportPart]]]:
    old, new = case.example, case.changed or case.example
    for name, text in new.fields.items():
        if old.fields.get(name, text) == text:
            yield name, [ReportPart(text)]
        else:
            variant, prefix = align(old.editing(name), text), f"{name} " * (len(new.fields) > 1)
            yield f"{prefix}before", marked(variant, "removed")
            yield f"{prefix}after", marked(variant, "added")


def examples_of(cases: Sequence[Case]) -> list[ReportExample]:
    return [ReportExample(answers_of(case), list(texts_of(case)), []) for case in cases[:EXAMPLES_SHOWN]]


def lines_of(case: Case) -> list[str]:
    """The case as lines for a terminal. The middle of a long unchanged stretch is cut."""
    if case.changed is None:
        return [f"{_joined(case.example)}  [{answers_of(case)}]".removesuffix("  []")]
    texts = list(texts_of(case))
    width = max(len(name) for name, _ in texts)
    lines = (f"{name:>{width}}: {''.join(shortened(part.text) for part in parts)}" for name, parts in texts)
    return [*lines, f"{'':{width}}  [{answers_of(case)}]"]


def _joined(example: Example) -> str:
    return "  ›  ".join(map(shortened, example.fields.values()))


def shortened(text: str, longest: int = 160) -> str:
    """Cuts the middle out of a long text, between words where it can, since half a word escapes masking."""
    if len(text) <= longest:
        return text
    start, end = text[: longest * 3 // 8], text[-longest * 3 // 8 :]
    return f"{start.rpartition(' ')[0] or start} … {end.partition(' ')[2] or end}"


def record_of(case: Case) -> dict[str, Any]:
    return {
        "id": case.example.id,
        "fields": case.example.fields,
        "predicted": case.before,
        "changed_fields": case.changed and case.changed.fields,
        "changed_predicted": case.changed and case.after,
        "reason": case.note,
    }
