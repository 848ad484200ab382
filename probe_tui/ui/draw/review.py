"""Rows of the Review screen: the queue, a flip's two texts, the judge's view and the reviewer's."""

from typing import get_args

from probe_tui.core.passages import answers_questions
from probe_tui.core.variant import Variant
from probe_tui.protocol.events import Opinion
from probe_tui.reports.parts import ReportPart, marked
from probe_tui.session.agreement import Agreement
from probe_tui.session.finding import FALSE_ALARM, MISS, Bug, Finding, WrittenRow
from probe_tui.session.history import ExampleHistory
from probe_tui.session.state import SessionState
from probe_tui.session.tally import tally
from probe_tui.session.wording import trial_account
from probe_tui.ui.draw.arcs import arc_picture
from probe_tui.ui.draw.cells import Cell, Row, clip, fit, hanging, paragraph, width_of
from probe_tui.ui.draw.links import shown_links
from probe_tui.ui.draw.passages import passage_rows
from probe_tui.ui.draw.sentence import MAX_CHARACTERS_SHOWN, text_pieces, wrap_cells
from probe_tui.ui.draw.status import VERDICT_TONES, flip_mark

CONTEXT_CHARACTERS = 160
_MODEL_LABELLED = "It is model-labelled until you confirm it."
_NO_JUDGE_NEEDED = "Nothing was edited, so the label stands unless you reject it."


def heading_row(bug: Bug, width: int) -> Row:
    count = f"{len(bug.findings):,}× "
    name = f"{bug.cause}, with no edit" if bug.cause in (MISS, FALSE_ALARM) else bug.cause
    return [Cell(count, "accent"), Cell(fit(name, width - len(count)), "strong")]


def queue_row(finding: Finding, lone_cause: str | None, width: int) -> Row:
    """A flip in the queue. One that has no heading above it starts with its cause."""
    indent, cause = ("  ", "") if lone_cause is None else ("", clip(lone_cause, width - 4))
    text = fit(f"{cause}  {finding.variant.text}" if cause else finding.variant.text, width - len(indent) - 4)
    reviewed = Cell(" ✓" if finding.review.verdict else "", "good")
    named = len(cause) if text.startswith(cause) else 0
    words = [Cell(f" {text[:named]}", "strong"), Cell(text[named:], "dim" if cause else "plain")]
    return [Cell(indent), flip_mark(finding), *words, reviewed]


def difference_rows(finding: Finding, width: int, roomy: bool) -> list[Row]:
    variant = finding.variant
    rows: list[Row] = [[]] * roomy
    if isinstance(finding, WrittenRow) and answers_questions(finding.model.task):
        rows += wrap_cells([Cell(variant.text[:MAX_CHARACTERS_SHOWN], "accent")], width)
        rows += paragraph(
            f"⟦{clip(finding.label, 200)}⟧, and the model says ⟨{clip(finding.predicted, 200)}⟩.", width
        )
        return rows + [[]] * roomy + passage_rows(finding.labelled, finding.model.task, finding.after, width)
    for name, text in variant.example.context.items():
        rows += [*paragraph(f"{name}: {text[:MAX_CHARACTERS_SHOWN]}", width), *[[]] * roomy]
    if not finding.is_flip:
        rows += wrap_cells([Cell(variant.text[:MAX_CHARACTERS_SHOWN])], width) + [[]] * roomy
        return rows + paragraph(f"The model says {clip(finding.predicted, 200)}.", width)
    for sign, parts in (("− ", marked(variant, "removed")), ("+ ", marked(variant, "added"))):
        rows += hanging(Cell(sign, "dim"), wrap_cells([shortened(part) for part in parts], width - 2))
        rows += [[]] * (roomy and sign == "− ")
    return rows


def arc_rows(finding: Finding, width: int, height: int) -> list[Row]:
    """The text under the arcs that are wrong. It is empty unless they all fit."""
    variant = finding.variant if finding.is_flip else Variant(finding.labelled)
    links = shown_links(finding.model.task, variant, finding.before, finding.after)
    if len(variant.fields) > 1 or not (wrong := [link for link in links if link.standing != "right"]):
        return []
    pieces = text_pieces(variant, ExampleHistory(), finding.after, None)
    rows, drawn = arc_picture(pieces, variant.text, wrong, width, height, may_scroll=False)
    return rows if drawn == len(wrong) else []


def shortened(part: ReportPart) -> Cell:
    """The middle of a long unchanged stretch is left out, so that the changes stay in sight."""
    if part.change != "kept":
        return Cell(part.text[:MAX_CHARACTERS_SHOWN], "changed")
    if len(part.text) > 3 * CONTEXT_CHARACTERS:
        return Cell(f"{part.text[:CONTEXT_CHARACTERS]} […] {part.text[-CONTEXT_CHARACTERS:]}")
    return Cell(part.text)


def reason_rows(finding: Finding, unjudged: str, width: int) -> list[Row]:
    if isinstance(finding, WrittenRow):
        label = _MODEL_LABELLED if finding.is_model_labelled else "A person has settled its label."
        return paragraph(f"A generator wrote this text. {label}", width, "plain")
    if not finding.is_flip:
        return paragraph(_NO_JUDGE_NEEDED, width, "plain")
    if (validity := finding.validity) is None:
        return paragraph(unjudged, width)
    tone, filled = VERDICT_TONES[validity.verdict], round(max(0.0, min(validity.score, 1.0)) * 10)
    gauge = [Cell("━" * filled, tone), Cell("─" * (10 - filled) + f" {validity.score:.2f}", "dim")]
    rows = [[Cell(f"{validity.verdict}  ", tone), *gauge]]
    for reason in validity.reasons:
        rows += hanging(Cell("· ", "dim"), paragraph(reason[:MAX_CHARACTERS_SHOWN], width - 2, "plain"))
    if (other := finding.other_validity) is not None:
        rows += paragraph(f"Under {other.threat}, it is {other.verdict}.", width)
    return rows


def agreement_rows(finding: Finding, agreement: Agreement, width: int) -> list[Row]:
    if not (finding.is_flip and agreement.compared):
        return []
    counts = f"{agreement.agreed:,} of {agreement.compared:,}"
    words = f"Agreed with you on {counts}"
    return paragraph(words if len(words) <= width else f"Agreed on {counts}", width)


def cause_rows(bug: Bug, finding: Finding, state: SessionState, width: int, live: bool) -> list[Row]:
    rows = paragraph(f"Weakness: {clip(bug.cause, 200)}", width, "strong") * bool(finding.weakness)
    if not bug.is_of_flips:
        hint = "v: a real bug. x: the label is wrong, or it is no bug. l: correct the label."
        return rows + paragraph(hint, width) * live
    rule = bug.rule_of(finding)
    cause = bug.cause if rule is None else rule.cause
    rows = rows or paragraph(f"Cause: {clip(cause, 200)}", width, "strong")
    if trial := state.trials.get((cause, bug.model_key)):
        return rows + paragraph(trial_account(trial, state), width, "accent")
    group = f"{clip(bug.cause, 200)}: " * (cause != bug.cause and not finding.weakness)
    rows += paragraph(f"{group}{tally(state.findings[each.id] for each in bug.findings)}.", width)
    if live and rule is not None:
        hint = f" tries {'this edit' if finding.weakness else 'it'} on every sentence"
        rows.append([Cell("a", "key", "try_on_all"), Cell(hint, "dim", "try_on_all")])
    return rows


def review_rows(finding: Finding, width: int, depth: int, live: bool) -> list[Row]:
    """The fields of a person's review. A click's target is the action that changes the field."""
    review = finding.review
    gap: list[Row] = [[]] * (depth >= 10)

    def field(key: str, name: str, action: str) -> Row:
        return [Cell(f"{key} " * live, "key", action), Cell(f"{name} ", "dim", action)]

    def words(lead: Row, text: str) -> list[Row]:
        indent, most_lines = width_of(lead), max(1, depth - 9)
        lines = paragraph(text[:MAX_CHARACTERS_SHOWN] or "–", width - indent, "plain", most_lines)
        cells = [line[0]._replace(target=lead[0].target) for line in lines]
        return [[*lead, cells[0]], *([Cell(" " * indent), cell] for cell in cells[1:])]

    def rating(key: str, scale: str, given: int | None) -> Row:
        dots = [("● ", "accent") if n <= (given or 0) else ("○ ", "dim") for n in range(1, 6)]
        cells = (Cell(*dot, f"set_rating('{scale}', {n})") for n, dot in enumerate(dots, 1))
        return [*field(key, scale.ljust(12), f"rate('{scale}')"), *cells]

    def verdict(name: str) -> Cell:
        text, tone = (f"[{name}]", "picked") if name == review.verdict else (f" {name} ", "dim")
        return Cell(text, tone, f"verdict('{name}')")

    label = finding.label + ("" if review.label is None else " (changed)")
    label += " (model-labelled)" * finding.is_model_labelled
    note = " ".join(filter(None, [*(f"#{tag}" for tag in review.tags), review.note]))
    return [
        [verdict(name) for name in get_args(Opinion)],
        *gap,
        *words(field("l", "label", "label"), label),
        rating("p", "plausibility", review.plausibility),
        rating("g", "grammar", review.grammar),
        *words(field("n", "note", "note"), note),
        *gap,
        *[field("e", "mend the wording", "mend")] * (live and depth > 5 and finding.is_flip),
    ]
