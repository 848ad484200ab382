"""A session's findings as a file: a report or training rows, by the file's extension."""

from typing import Any

from probe_tui.session.finding import Finding
from probe_tui.session.session import Session

SUFFIXES = (".html", ".md", ".csv", ".jsonl")


def render(session: Session, findings: list[Finding], suffix: str) -> bytes:
    from probe_tui.reports import document, html, markdown, training  # slow to import, and seldom wanted

    if suffix in (".html", ".md"):
        write = html.to_html if suffix == ".html" else markdown.to_markdown
        return write(document.build_document(session, findings)).encode()
    return render_rows(training.finding_rows(findings), suffix)


def render_rows(rows: list[dict[str, Any]], suffix: str) -> bytes:
    from probe_tui.reports import training

    return (training.to_csv if suffix == ".csv" else training.to_json_lines)(rows).encode()
