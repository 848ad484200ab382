"""The dialog that previews how a data file will be read, and lets the user correct that."""

import threading
from asyncio import TimerHandle
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Label

from probe_tui.core.example import LETTERS, Example
from probe_tui.core.link_forms import links_in_words
from probe_tui.data.columns import FLAGS
from probe_tui.data.read import Columns, Dataset, read_file
from probe_tui.ui.dialogs.base import Dialog
from probe_tui.ui.draw.cells import clip, column_widths, fit
from probe_tui.ui.textual_internals import call_after
from probe_tui.ui.widgets.text_input import TextInput
from probe_tui.util.errors import describe
from probe_tui.util.numbers import counted
from probe_tui.util.visible import visible

Add = Callable[[Path, Dataset, Columns], object]

_PAUSE = 0.3
"""Seconds without typing before the file is read again."""
_ROWS_SHOWN = 4
_LABELS_SHOWN = 6
_GRID = (
    "text", "format",
    "pair", "encoding",
    "label", "delimiter",
    "label_map", "header",
    "aspect", "sheet",
    "choices", "split",
    "edit_field", "language",
)  # fmt: skip
_HINTS = {"label_map": "old=new,…"}


class _Reading(NamedTuple):
    columns: Columns
    dataset: Dataset | None
    summary: str
    """What it holds, or why it cannot be read."""


class OpenData(Dialog):
    """A preview of a file, with a field for each reading flag. `add` is called if the user accepts."""

    BINDINGS = [
        Binding("pageup", "scroll_preview(-1)", show=False),
        Binding("pagedown", "scroll_preview(1)", show=False),
    ]
    DEFAULT_CSS = """
    OpenData #preview { height: 1fr; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    OpenData #preview > Label { width: 100%; }
    OpenData #summary { text-style: bold; }
    OpenData #summary.problem { color: $text-error; }
    OpenData #names { color: $text-muted; }
    OpenData #notes { color: $text-warning; }
    OpenData #grid {
        height: 8;
        padding-top: 1;
        grid-size: 4;
        grid-columns: 14 1fr 10 1fr;
        grid-rows: 1;
        grid-gutter: 0 1;
    }
    OpenData #grid > Label { width: 100%; text-align: right; color: $text-muted; }
    OpenData #grid > TextInput { background: $panel; }
    OpenData #grid > TextInput:focus { background: $primary 25%; }
    """

    class Read(Message):
        def __init__(self, reading: _Reading) -> None:
            super().__init__()
            self.reading = reading

    def __init__(self, path: Path, add: Add, choices: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._path, self._add = path, add
        self._inputs = {
            each: TextInput((choices or {}).get(each, ""), id=each, select=True) for each in FLAGS
        }
        # Held, not looked up: a reading may arrive while the dialog is being taken down.
        self._labels = {part: Label(id=part) for part in ("summary", "rows", "notes", "names")}
        self._shown: _Reading | None = None
        self._is_reading = self._is_accepted = False
        self._timer: TimerHandle | None = None

    def compose(self) -> ComposeResult:
        box = self.frame(f"Open {self._path.name}", "enter open · tab next · pgdn more · esc cancel")
        box.styles.max_height = 30
        with box.add_class("editor"):
            with VerticalScroll(id="preview", can_focus=False):
                yield from self._labels.values()
            with Grid(id="grid"):
                # Named as the flags are, which the notes and errors mention.
                for choice in _GRID:
                    yield Label(FLAGS[choice].removeprefix("--"))
                    yield self._inputs[choice]
            yield self.buttons("Open")

    @property
    def _columns(self) -> Columns:
        return Columns.from_record(
            {name: v for name, box in self._inputs.items() if (v := box.value.strip())}
        )

    def on_mount(self) -> None:
        self._catch_up()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw_rows)

    def on_input_changed(self) -> None:
        self._is_accepted = False
        if self._timer is not None:
            self._timer.cancel()
        self._timer = call_after(_PAUSE, self, self._catch_up)

    def action_accept(self) -> None:
        self._is_accepted = True
        self._catch_up()

    def action_scroll_preview(self, direction: int) -> None:
        preview = self.query_one("#preview")
        preview.scroll_relative(y=direction * (preview.size.height - 1), animate=False)

    def on_open_data_read(self, message: Read) -> None:
        self._is_reading, self._shown = False, message.reading
        self._draw(message.reading)
        self._catch_up()

    def _catch_up(self) -> None:
        """Reads, unless the preview already follows the choices. Then it accepts, if the user has."""
        columns, shown = self._columns, self._shown
        if self._is_reading:
            return
        if shown is None or shown.columns != columns:
            self._is_reading = True
            self._labels["summary"].remove_class("problem").update("Reading…")
            # Not a Textual worker: quitting would wait for it, and a download may take minutes.
            threading.Thread(target=lambda: self._report(_read(self._path, columns)), daemon=True).start()
        elif self._is_accepted and shown.dataset is not None and self.is_active:
            self.app.call_later(self._add, self._path, shown.dataset, columns)
            self.dismiss()
        else:
            self._is_accepted = False

    def _report(self, reading: _Reading) -> None:
        with suppress(RuntimeError):  # the app has ended meanwhile
            self.post_message(self.Read(reading))

    def _draw(self, reading: _Reading) -> None:
        dataset = reading.dataset
        summary = self._labels["summary"].set_class(dataset is None, "problem")
        summary.update(Content(visible(reading.summary)))
        notes = "\n".join(f"! {visible(note)}" for note in dataset.notes) if dataset else ""
        self._labels["notes"].update(Content(notes))
        self._labels["notes"].display = bool(notes)
        self._draw_rows()
        for choice, box in self._inputs.items():
            found = dataset.found.get(choice) if dataset else None
            box.placeholder = visible(found or _HINTS.get(choice, ""))
        if dataset is not None:
            listed = (f"{n} {clip(name, 30)}".rstrip() for n, name in enumerate(dataset.names[:100], 1))
            self._labels["names"].update(Content(f"Columns: {', '.join(listed)}"))

    def _draw_rows(self) -> None:
        if self._shown is not None:
            dataset, width = self._shown.dataset, self._labels["summary"].size.width
            table = _table(dataset.examples[:_ROWS_SHOWN], width) if dataset else Content()
            self._labels["rows"].update(table)


def _read(path: Path, columns: Columns) -> _Reading:
    try:
        dataset = read_file(path, columns)
    except Exception as error:  # whatever it is, the dialog must not wait for ever
        return _Reading(columns, None, describe(error))
    return _Reading(columns, dataset, _summary(dataset.examples))


def _summary(examples: list[Example]) -> str:
    counts = Counter(tag.name for example in examples for tag in example.tags)
    counts.update(link.name for example in examples if not example.tags for link in example.links or ())
    counts.update(example.label for example in examples if example.label is not None)
    counts.update("answered" if e.answers else "unanswerable" for e in examples if e.answers is not None)
    parts = [f"{clip(name, 20)} ({count:,})" for name, count in counts.most_common(_LABELS_SHOWN)]
    if len(counts) > _LABELS_SHOWN:
        parts.append(f"{len(counts) - _LABELS_SHOWN:,} more")
    if without := sum(not example.has_gold for example in examples):
        parts.append(f"no label ({without:,})")
    return f"{counted(len(examples), 'row')}: {', '.join(parts)}"


def _table(examples: list[Example], width: int) -> Content:
    """A column for each field and one for the label. Choices share one, as there may be many."""
    rows = [_cells(example) for example in examples]
    titles = list(rows[0])
    lines = [titles, *([row.get(title, "") for title in titles] for row in rows)]
    widths = column_widths(lines, width, 2)
    header, *body = ("  ".join(map(fit, line, widths)) for line in lines)
    return Content.assemble((header, "underline"), *(f"\n{line}" for line in body))


def _cells(example: Example) -> dict[str, str]:
    cells = {name: text for name, text in example.fields.items() if name not in LETTERS}
    if choices := [f"{name} {text}" for name, text in example.fields.items() if name in LETTERS]:
        cells["choices"] = " · ".join(choices)
    if example.tags:
        text = example.fields["text"]
        marked = [f"{text[tag.start : tag.end]}/{tag.name}" for tag in example.tags if tag.name != "O"]
        return cells | {"label": " ".join(marked) or "all O"}
    if example.answers is not None:
        answers = (example.text_at(span) for span in example.answers)
        return cells | {"label": next(answers, "(unanswerable)")}
    if example.links is not None:
        return cells | {"label": "; ".join(links_in_words(example)) or "no links"}
    return cells | {"label": example.label or "–"}
