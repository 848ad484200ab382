"""A scan in the terminal: its progress on standard error, and its summary on standard output."""

import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from probe_tui.catalogue.scan_config import ScanConfig
from probe_tui.cli import output
from probe_tui.core.results.weakness import REWORDED, Weakness
from probe_tui.reports.masking import MASKED, Masker
from probe_tui.reports.parts import ReportPart, marked
from probe_tui.session import scan_wording as wording
from probe_tui.session.finding import Finding
from probe_tui.session.scan_results import ScanResults
from probe_tui.session.state import SessionState
from probe_tui.ui.draw.cells import bar
from probe_tui.util.jobs import Job, slices
from probe_tui.util.numbers import counted
from probe_tui.util.visible import visible

EXAMPLES_SHOWN, LEADS_SHOWN, HELD_SHOWN = 2, 5, 8
_NARROWEST, _WIDEST, _BAR = 50, 110, 10
_INDENT = " " * 4
_STYLES = {"kept": "", "removed": "underline", "added": "bold yellow"}
_TREND_STYLES = {"new": "bold red", "worse": "bold red", "same": "", "better": "green", "fixed": "green"}


class ScanProgress:
    """Names each weakness when it is confirmed, and keeps a line of totals: in a log, now and then."""

    def __init__(self, state: SessionState, config: ScanConfig, masks: bool) -> None:
        self._state, self._config, self._masks = state, config, masks
        self._named = {each.id for each in state.scan.ranked("confirmed")} if state.scan else set()
        self._logged, self._line = time.monotonic(), ""

    def follow(self, job: Job[None]) -> None:
        """Runs a scan. An interrupt closes its job, which then reports what it knows."""
        with closing(slices(job)) as steps:
            for _ in steps:
                self._show()

    def _show(self) -> None:
        if (scan := self._state.scan) is None:
            return
        confirmed, done, config = scan.ranked("confirmed"), scan.progress, self._config
        for each in confirmed:
            if each.id not in self._named:
                self._named.add(each.id)
                name = Masker.of(self._state).text(each.name) if self._masks else each.name
                output.stderr(f"{done.seconds:4.0f} s  Confirmed: {name}")
        most = f" of {config.max_queries:,}" if config.max_queries else ""
        line = (
            f"{done.seconds:,.0f} of {config.max_seconds:,g} s · {done.queries:,}{most} queries · "
            f"{len(confirmed):,} confirmed, {len(scan.ranked('checking')):,} being checked"
        )
        if line != self._line:
            self._line = line
            output.status(line)
        if not sys.stderr.isatty() and time.monotonic() - self._logged >= output.SECONDS_BETWEEN_LOG_LINES:
            self._logged = time.monotonic()
            output.stderr(line)


class ScanSummary:
    """The worst weaknesses in full, and then a line each for the others, the leads and the trends."""

    def __init__(self, state: SessionState, config: ScanConfig, masks: bool, in_full: int) -> None:
        assert state.scan is not None
        self._scan, self._findings, self._in_full = state.scan, state.findings, in_full
        self._config, self._masker = config, Masker.of(state) if masks else None
        self._width = min(max(shutil.get_terminal_size().columns - 1, _NARROWEST), _WIDEST)
        self._console, self._has_masked = Console(width=self._width), False

    def print(self) -> None:
        for line in self._lines():
            output.print_styled((part.text, str(part.style or "none")) for part in line.render(self._console))
        output.warn_of(MASKED * self._has_masked)

    def _lines(self) -> Iterator[Text]:
        scan, most = self._scan, self._in_full
        confirmed, leads, held = (
            scan.ranked("confirmed"),
            scan.ranked("checking", "lead"),
            scan.ranked("held"),
        )
        found = counted(len(confirmed), "weakness", "weaknesses") if confirmed else "No weakness"
        yield from self._wrapped(Text(f"{found} confirmed in {_model_words(scan)}", "bold"))
        yield from self._wrapped(Text(f"{_data_words(scan)} · {wording.effort_words(scan)}", "dim"))
        for place, weakness in enumerate(confirmed[:most], 1):
            yield Text()
            yield from self._weakness(place, weakness)
        if others := confirmed[most:]:
            yield from self._heading("Also confirmed" if most else "Confirmed")
            yield from self._table(others, range(most + 1, len(confirmed) + 1))
        if leads:
            yield from self._heading("Leads, which other rows have not confirmed")
            yield from self._table(leads[:LEADS_SHOWN])
            yield from [Text(f"{_INDENT}… and {len(leads) - LEADS_SHOWN:,} more")] * (
                len(leads) > LEADS_SHOWN
            )
            for lead in (each for each in leads if each.pattern == REWORDED):
                yield from self._heading(lead.name)
                for name in scan.findings.get(lead.id, [])[:EXAMPLES_SHOWN]:
                    yield from self._example(self._findings[name])
        if held:
            yield from self._heading("Tried, and held")
            yield from self._wrapped(self._text(_held_words(held)), _INDENT)
        if trends := wording.compared(scan):
            yield from self._heading(f"Against the baseline: {wording.trend_summary(scan)}")
            for weakness in trends:
                yield from self._trend(weakness)
        yield Text()
        for note in (*(scan.end.notes if scan.end else ()), bound_words(scan, self._config)):
            yield from self._wrapped(self._text(note))

    def _heading(self, title: str) -> Iterator[Text]:
        yield Text()
        yield from self._wrapped(Text(title, "bold"))

    def _weakness(self, place: int, weakness: Weakness) -> Iterator[Text]:
        yield from self._wrapped(self._text(weakness.name, "bold"), f"{place:>2}  ")
        yield from self._wrapped(_rate(weakness) + self._text(f"  {wording.kind_words(weakness)}"), _INDENT)
        figures = " ".join(filter(None, [wording.rate_sentence(weakness), weakness.note]))
        yield from self._wrapped(self._text(figures, "dim"), _INDENT)
        for name in self._scan.findings.get(weakness.id, [])[:EXAMPLES_SHOWN]:
            yield from self._example(self._findings[name])
        if weakness.next_step:
            yield from self._wrapped(self._text(weakness.next_step), f"{_INDENT}Next: ")

    def _example(self, finding: Finding) -> Iterator[Text]:
        variant, inset = finding.variant, _INDENT + "  "
        edits = [(variant.example.text, variant.text)]
        masker, room = self._masker and self._masker.knowing(edits), self._width - len(inset)

        def shown(parts: list[ReportPart]) -> Text:
            masked = masker.parts(parts) if masker else parts
            self._has_masked |= masked != parts
            return _shortened(masked, room)

        lines = [shown([ReportPart(f"{name}: {text}")]) for name, text in variant.example.context.items()][:1]
        lines.append(shown(marked(variant, "removed")))
        marks = [f"{_INDENT}· ", *[inset] * (len(lines) - 1)]
        if finding.is_flip:
            lines.append(shown(marked(variant, "added")))
            marks.append(f"{_INDENT}→ ")
        answer = self._text(wording.answer_words(finding), "cyan")
        if (gap := room - lines[-1].cell_len - answer.cell_len) >= 2:
            lines[-1] += Text(" " * gap) + answer
        else:
            lines.append(Text(" " * max(0, room - answer.cell_len)) + answer)
            marks.append(inset)
        for mark, line in zip(marks, lines, strict=True):
            yield from [Text(mark) + line] if line.cell_len <= room else self._wrapped(line, mark)

    def _table(self, weaknesses: Sequence[Weakness], places: Iterable[int] = ()) -> Iterator[Text]:
        """Those without places are leads, which get no bar."""
        numbers, widest = (
            [f"{each:>2}  " for each in places],
            max(len(wording.count_words(w)) for w in weaknesses),
        )
        for row, weakness in enumerate(weaknesses):
            count = Text(f"  {wording.count_words(weakness) * bool(weakness.tried):>{widest}}")
            figures = Text("  ") + _rate(weakness) + count if numbers else count
            kind = f" ({wording.kind_words(weakness)})" * (weakness.evidence == "edit")  # a slice's name says
            name = self._text(weakness.name) + self._text(kind, "dim")
            room = self._width - figures.cell_len
            first, *rest = self._wrapped(name, numbers[row] if numbers else _INDENT, room)
            yield first + Text(" " * (room - first.cell_len)) + figures
            yield from rest

    def _trend(self, weakness: Weakness) -> Iterator[Text]:
        earlier = weakness.earlier
        assert earlier is not None
        was = wording.percent(min(1.0, earlier.broke / earlier.tried)) if earlier.tried else "–"
        now = wording.percent(weakness.rate) if weakness.tried else "–"
        opening = Text.assemble(_INDENT, (f"{earlier.trend:<7}", _TREND_STYLES[earlier.trend]))
        yield from self._wrapped(self._text(weakness.name), opening + f"{was:>5} → {now:>5}  ")

    def _text(self, text: str, style: str = "") -> Text:
        masked = self._masker.text(text) if self._masker else text
        self._has_masked |= masked != text
        return Text.assemble((visible(masked), style))

    def _wrapped(self, text: Text, opening: str | Text = "", width: int = 0) -> Iterator[Text]:
        """The later lines are indented as far as the opening of the first reaches."""
        opening = Text(opening) if isinstance(opening, str) else opening
        for number, line in enumerate(text.wrap(self._console, (width or self._width) - opening.cell_len)):
            line.rstrip()
            yield Text.assemble(" " * opening.cell_len if number else opening, line)


def bound_words(scan: ScanResults, config: ScanConfig) -> str:
    """How it ended. If a bound ended it, which one, and how to go further."""
    outcome = scan.end and scan.end.outcome
    if outcome == "out_of_time":
        used = f", with {scan.progress.queries:,} of its {config.max_queries or 0:,} queries used"
        return (
            f"It stopped at --max-seconds {config.max_seconds:g}{used * bool(config.max_queries)}. "
            "A longer scan may find more."
        )
    if outcome == "out_of_queries" and config.max_queries:
        return f"It stopped at --max-queries {config.max_queries}. A longer scan may find more."
    return wording.ending_sentence(scan)


def _model_words(scan: ScanResults) -> str:
    return visible(" at ".join(filter(None, [scan.model.short_name, scan.model.task.rule])))


def _data_words(scan: ScanResults) -> str:
    data, done = scan.start.data, scan.progress
    of_all = f"{done.rows:,} of " * (done.rows < data.source_rows)
    rows = of_all + counted(max(data.source_rows, done.rows), "row")
    has_labels = any(row.has_gold for row in data.rows)
    wrong = f"{done.wrong:,} wrong with no edit" if has_labels else "no labels"
    return visible(f"{data.source}: {rows}, {wrong}")


def _held_words(held: Sequence[Weakness]) -> str:
    """Slices are only counted, since their names read as faults."""
    edits = sorted((each for each in held if each.evidence == "edit"), key=lambda each: -each.tried)
    names, groups = list(dict.fromkeys(each.name for each in edits)), len(held) - len(edits)
    more = [counted(len(names) - HELD_SHOWN, "more edit")] * (len(names) > HELD_SHOWN)
    return " · ".join([*names[:HELD_SHOWN], *more, *[counted(groups, "slice")] * bool(groups)])


def _rate(weakness: Weakness) -> Text:
    filled = bar(weakness.rate, _BAR)
    return Text.assemble(
        (filled, "red"), ("░" * (_BAR - len(filled)), "dim"), f" {wording.percent(weakness.rate):>4}"
    )


def _shortened(parts: list[ReportPart], room: int) -> Text:
    """Within about two lines. The longest unchanged stretches lose what is farthest from an edit."""
    texts = [visible(part.text) for part in parts]
    keep = max(
        8, (2 * room - sum(cell_len(t) for t, p in zip(texts, parts, strict=True) if p.change != "kept"))
    )
    if sum(map(cell_len, texts)) > 2 * room:
        keep //= max(1, sum(part.change == "kept" for part in parts))
        for place, (text, part) in enumerate(zip(texts, parts, strict=True)):
            most = keep if part.change == "kept" else room
            if len(text) > most + 1:
                is_first, is_last = place == 0, place == len(parts) - 1
                head = most // 2 if part.change != "kept" or is_first == is_last else most * is_last
                texts[place] = f"{text[:head]}…{text[len(text) - (most - head) :]}"
    return Text.assemble(*((text, _STYLES[part.change]) for text, part in zip(texts, parts, strict=True)))
