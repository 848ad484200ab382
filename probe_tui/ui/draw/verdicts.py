"""How far a flip can be trusted: its mark, the judge's words, and the counts."""

from rich.cells import cell_len

from probe_tui.session.finding import Finding
from probe_tui.session.tally import Tally
from probe_tui.session.wording import judge_words
from probe_tui.ui.draw.cells import Cell, Row, paragraph

VERDICT_TONES = {"valid": "good", "doubtful": "warning", "unsure": "warning", "invalid": "dim"}
VERDICT_MARKS = {
    "valid": Cell("✘", "bad"),
    "doubtful": Cell("?", "warning"),
    "unsure": Cell("?", "warning"),
    "invalid": Cell("⊘", "dim"),
}


def flip_mark(finding: Finding) -> Cell:
    """A review outranks the judge."""
    if finding.confirmed:
        return Cell("★", "bad")
    judged = finding.validity.verdict if finding.validity else ""
    verdict = finding.review.verdict or judged if finding.is_failure else "invalid"
    return VERDICT_MARKS.get(verdict, Cell("◌", "warning"))


def judge_rows(finding: Finding, unjudged: str, width: int, most_lines: int) -> list[Row]:
    """`unjudged` says why there is no verdict, if there is none."""
    if finding.validity is None:
        return paragraph(unjudged, width, most_lines=most_lines)
    tone = "good" if finding.validity.verdict == "valid" else "warning"
    return paragraph(f"Judged {judge_words(finding.validity)}.", width, tone, most_lines)


def tally_words(counts: Tally, width: int) -> tuple[str, list[Row]]:
    """A list's subtitle where the counts fit in one, and otherwise rows to put under it."""
    flips, valid, confirmed = str(counts).split(", ")
    if cell_len(line := f"{flips} · {valid} · {confirmed}") <= width - 2:
        return line, []
    lines = (
        [f"{flips} · {valid}", confirmed] if len(flips + valid) + 3 <= width else [flips, valid, confirmed]
    )
    return "", [[Cell(line, "dim")] for line in ("─" * width, *lines)]
