"""A report as Markdown, for a pull request or an issue."""

import re
from collections.abc import Sequence
from html import escape

from probe_tui.reports.parts import (
    TITLE,
    Document,
    ReportExample,
    ReportGroup,
    ReportPart,
    ReportTable,
    is_plot,
)
from probe_tui.reports.rates import KEY_IN_CHARACTERS, Rate
from probe_tui.util.visible import visible

# Emphasis, links, HTML, tables, maths and mentions; then what would start an autolink or an emoji code.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~$!#@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# Tags, because ** and ~~ fail next to spaces and punctuation.
_TAGS = {"kept": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}


def to_markdown(document: Document) -> str:
    blocks = [
        f"# {TITLE}" + f": {_text(document.subject)}" * bool(document.subject),
        _facts(document.facts),
        f"**{_text(document.headline)}**" * bool(document.headline),
        *_ranking(document.rates),
        " · ".join(f"**{number:,}** {_text(name)}" for name, number in document.counts),
        *map(_text, document.notes),
        *(block for group in document.groups for block in _group(group)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def to_section(document: Document, level: int = 3) -> str:
    """Its groups and notes, for a page with a title of its own. A detail shows only its first example."""
    groups = (g._replace(examples=g.examples[:1]) if g.is_detail else g for g in document.groups)
    blocks = [*(block for group in groups for block in _group(group, level)), *map(_text, document.notes)]
    return "\n\n".join(filter(None, blocks))


def _ranking(rates: Sequence[Rate]) -> list[str]:
    width = 6 if any(rate.trend for rate in rates) else 5
    header = ("", "What goes wrong", "Kind", "Breaks", "", "Since the earlier scan")
    rows = [
        (str(r.number), r.name, r.kind, f"{r.figure} ({r.counts})", r.in_characters(), r.trend)[:width]
        for r in rates
    ]
    return [_table(ReportTable(header[:width], rows)), f"<sub>{KEY_IN_CHARACTERS}</sub>"] * bool(rates)


def _group(group: ReportGroup, level: int = 2) -> list[str]:
    title = f"{group.rate.number}. {group.title}" if group.rate else group.title
    blocks = [
        _text(group.summary),
        _facts(group.facts),
        "\n".join(["```text", *group.sweep.in_characters(), "```"]) if group.sweep else "",
        _table(group.table) if group.table else "",
        "\n".join(f"- {_text(note)}" for note in group.notes),
        *(block for example in group.examples for block in _example(example, 5 if group.is_detail else 3)),
    ]
    if not group.is_detail:
        return [f"{'#' * level} {_text(title)}", *blocks]
    # A summary is HTML, where a backslash escapes nothing. Only code keeps a mention from being linked.
    summary = re.sub(r"[@#][\w-]+", r"<code>\g<0></code>", escape(visible(title), quote=False))
    return [f"<details><summary>{summary}</summary>", *blocks, "</details>"]


def _facts(facts: Sequence[tuple[str, str]]) -> str:
    return "\n".join(f"- **{_text(name)}:** {_text(value)}" for name, value in facts)


def _text(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", visible(text))


def _parts(parts: list[ReportPart]) -> str:
    return "".join(_TAGS[part.change].format(_text(part.text)) for part in parts)


def _example(example: ReportExample, level: int) -> list[str]:
    lines = [f"- **{_text(name)}:** {_parts(parts)}" for name, parts in example.texts]
    lines += [f"- {_text(name)}: {_text(value)}" for name, value in example.facts]
    logits = [_table(example.logits)] if example.logits else []
    return [f"{'#' * level} {_text(example.title)}", "\n".join(lines), *logits]


def _cell(text: str) -> str:
    """Markdown would run a bar's ordinary spaces together."""
    return "`{}`".format(text.rstrip().replace(" ", "\N{NO-BREAK SPACE}")) if is_plot(text) else _text(text)


def _table(table: ReportTable) -> str:
    rows = [map(_text, table.header), ["---"] * len(table.header), *(map(_cell, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
