"""Rows of the Review screen: the queue, a flip's two texts, the judge's view and the reviewer's."""

from probe_tui.core.events import RuleTried
from probe_tui.core.visible import counted
from probe_tui.reports.document import Part, marked
from probe_tui.session.causes import Bug
from probe_tui.session.state import Finding
from probe_tui.session.wording import trial_words
from probe_tui.ui.draw.cells import Cell, Row, clip, fit, paragraph
from probe_tui.ui.draw.sentence import MAX_CHARACTERS_SHOWN, wrap_cells
from probe_tui.ui.draw.verdicts import VERDICT_TONES, flip_mark

CONTEXT_CHARACTERS = 160


def heading_row(bug: Bug, width: int) -> Row:
    count = f"{len(bug.findings):,}× "
    return [Cell(count, "accent"), Cell(fit(bug.cause, width - len(count)), "strong")]


def queue_row(finding: Finding, lone_cause: str | None, width: int) -> Row:
    """Under a heading it shows its text. On its own, its cause comes first."""
    indent, cause = ("  ", "") if lone_cause is None else ("", clip(lone_cause, width - 4))
    text = fit(f"{cause}  {finding.variant.text}" if cause else finding.variant.text, width - len(indent) - 4)
    reviewed = Cell(" ✓" if finding.review.verdict else "", "good")
    named = len(cause) if text.startswith(cause) else 0
    words = [Cell(f" {text[:named]}", "strong"), Cell(text[named:], "dim" if cause else "plain")]
    return [Cell(indent), flip_mark(finding), *words, reviewed]


def difference_rows(finding: Finding, width: int, roomy: bool) -> list[Row]:
    variant = finding.variant
    rows: list[Row] = [[]] * roomy
    for name, text in list(variant.fields.items())[:-1]:
        rows += [*paragraph(f"{name}: {text[:MAX_CHARACTERS_SHOWN]}", width), *[[]] * roomy]
    for sign, parts in (("− ", marked(variant, "removed")), ("+ ", marked(variant, "added"))):
        lines = wrap_cells([_cell(part) for part in parts], width - 2)
        rows += [[Cell("  " if index else sign, "dim"), *line] for index, line in enumerate(lines)]
        rows += [[]] * roomy
    return rows


def _cell(part: Part) -> Cell:
    """The middle of a long unchanged stretch is left out, so that the changes stay in sight."""
    if part.change != "kept":
        return Cell(part.text[:MAX_CHARACTERS_SHOWN], "changed")
    if len(part.text) > 3 * CONTEXT_CHARACTERS:
        return Cell(f"{part.text[:CONTEXT_CHARACTERS]} […] {part.text[-CONTEXT_CHARACTERS:]}")
    return Cell(part.text)


def reason_rows(finding: Finding, unjudged: str, width: int) -> list[Row]:
    if (validity := finding.validity) is None:
        return paragraph(unjudged, width)
    rows = [
        [
            Cell(validity.verdict, VERDICT_TONES[validity.verdict]),
            Cell(f"  score {validity.score:.2f}", "dim"),
        ]
    ]
    return rows + [row for reason in validity.reasons for row in paragraph(reason, width, "plain")]


def cause_rows(bug: Bug, trial: RuleTried | None, width: int) -> list[Row]:
    rule = f" As a rule, it {trial_words(trial)}." if trial else ""
    return paragraph(f"Cause: {clip(bug.cause, 200)}, in {counted(len(bug.findings), 'flip')}.{rule}", width)


def review_rows(finding: Finding, width: int) -> list[Row]:
    """A click's target is the action that changes the field."""
    review = finding.review
    verdict = paragraph(
        finding.verdict or "No verdict yet", width, VERDICT_TONES.get(review.verdict or "", "dim")
    )

    def field(name: str, value: object, action: str, room: int = width) -> Row:
        return [
            Cell(f"{name} ", "dim", action),
            Cell(clip(str(value or "–"), room - len(name) - 1), "plain", action),
        ]

    ratings = [field(name, getattr(review, name), f"rate('{name}')") for name in ("plausibility", "grammar")]
    rows = [
        *verdict,
        field("label", finding.label + ("" if review.label is None else " (corrected)"), "label"),
        [*ratings[0], Cell("  "), *ratings[1]],
        field("tags", ", ".join(review.tags), "note"),
    ]
    note = paragraph(f"note {review.note[:MAX_CHARACTERS_SHOWN]}", width, "plain") if review.note else []
    return rows + ([[row[0]._replace(target="note")] for row in note] or [field("note", "", "note")])
