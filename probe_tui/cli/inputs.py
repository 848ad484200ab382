"""The flags that say what to read, and the examples that they add up to."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from probe_tui.cli.options import F, Flags, together
from probe_tui.cli.output import warn
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import FileOpened
from probe_tui.core.example import Example, aspect_example, choice_example, text_fields
from probe_tui.data.columns import FLAGS, ROLES
from probe_tui.data.formats import READERS
from probe_tui.data.label_map import LabelMap
from probe_tui.data.load import MAX_BYTES
from probe_tui.data.read import Columns, Dataset, read_bytes, read_file
from probe_tui.engine.shelf import reference_to

_FLAG_NAMES = {choice: f"read_{choice}" for choice in FLAGS}
"""Where the value of each flag about reading is kept. Plain `text` and `label` are other flags'."""
_ALSO_FOR_TEXT = ("label_map", "edit_field")
_ALSO_FOR_TRAINING = (*ROLES, "label_map", "encoding", "delimiter", "header")


def _reading(choice: str, metavar: str, explanation: str) -> Callable[[F], F]:
    return click.option(FLAGS[choice], _FLAG_NAMES[choice], metavar=metavar, help=explanation)


def input_flags(command: F) -> F:
    return together(
        click.option("--text", help="One text, in place of a file."),
        click.option(
            "--text-pair", metavar="TEXT", help="The second text of a pair, or a question's context."
        ),
        click.option("--aspect", metavar="TERM", help="The aspect of --text to classify. It stays as it is."),
        click.option(
            "--choice", multiple=True, metavar="TEXT", help="An answer to --text. Give two or more."
        ),
        click.option("--label", metavar="CLASS", help="The right class for --text, by name or index."),
        _reading("text", "COLUMN", "The file's column of texts, by name or number."),
        _reading("pair", "COLUMN", "The file's column of second texts or contexts, or none."),
        _reading("label", "COLUMN", "The file's column of labels, several 0/1 columns, or none."),
        _reading("aspect", "COLUMN", "The file's column of aspects, or none."),
        _reading("choices", "A,B", "The file's columns of choices, or one column of lists."),
        _reading("label_map", "OLD=NEW,…", "Rename the input's labels."),
        _reading("edit_field", "NAME|N", "The field that attacks change. The others stay as they are."),
        _reading("format", "NAME", f"What the file holds: {', '.join(READERS)}."),
        _reading("encoding", "NAME", "The file's encoding, such as cp1252 or gb18030."),
        _reading("delimiter", "CHARACTER", "What separates cells, such as ; or tab."),
        click.option(
            "--header/--no-header",
            _FLAG_NAMES["header"],
            default=None,
            callback=lambda _, __, given: None if given is None else "yes" if given else "no",
            help="Whether the first row names the columns.",
        ),
        _reading("sheet", "NAME|N", "The workbook's sheet."),
        _reading("split", "NAME", "The dataset's split, or the key of a list in JSON or YAML."),
        click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Use only the first N rows."),
    )(command)


def columns_from(flags: Flags) -> Columns:
    return Columns(**{choice: flags[name] for choice, name in _FLAG_NAMES.items()})


def train_columns(flags: Flags) -> dict[str, str]:
    """Training data is laid out like the input, but is another file, sheet or split."""
    return {choice: given for choice in _ALSO_FOR_TRAINING if (given := flags.get(_FLAG_NAMES[choice]))}


def with_recorded(flags: Flags, recorded: dict[str, str]) -> Flags:
    """Flags first; then the choices that a session made about its file."""
    names = _FLAG_NAMES.items()
    return flags | {name: recorded.get(choice) for choice, name in names if flags[name] is None}


def typed_example(source: str | None, flags: Flags) -> Example | None:
    text, pair, aspect, choices = (flags[name] for name in ("text", "text_pair", "aspect", "choice"))
    if text is None:
        if pair is not None or flags["label"] is not None:
            raise ProbeError(
                "--text-pair and --label go with --text.", "For a file, use --pair-column or --label-column."
            )
        if aspect is not None or choices:
            raise ProbeError(
                "--aspect and --choice go with --text.",
                "For a file, use --aspect-column or --choice-columns.",
            )
        return None
    if source is not None:
        raise ProbeError("Both a file and --text were given.", "Give one of them.")
    if aspect is not None and (pair is not None or choices):
        raise ProbeError("--aspect goes with neither --text-pair nor --choice.", "Leave one of them out.")

    columns = columns_from(flags)
    label_map = LabelMap(columns.label_map)
    label = None if flags["label"] is None else label_map.label(flags["label"])
    in_use = (*_ALSO_FOR_TEXT, *(_ALSO_FOR_TRAINING if flags.get("train") else ()))
    idle = [FLAGS[choice] for choice in columns.as_record() if choice not in in_use]
    for note in (*label_map.notes(), *(f"{flag} does not apply to --text." for flag in idle)):
        warn(note)
    if choices:
        example = choice_example("1", text, choices, label, context=pair)
    elif aspect is not None:
        example = aspect_example("1", text, aspect, label)
    else:
        example = Example("1", text_fields(text, pair), label)
    return example if columns.edit_field is None else example.editing(columns.edit_field)


def piped_bytes() -> bytes:
    if sys.stdin is None:
        raise ProbeError("Standard input is closed.", "Pipe the data in, or name a file.")
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def read_standard_input(columns: Columns, others: Sequence[str] = ()) -> Dataset:
    return read_bytes(piped_bytes(), "standard input", columns, others)


def name_of(source: str | None) -> str:
    if source is None:
        return "the text"
    return "standard input" if source == "-" else Path(source).name or source


@dataclass(frozen=True)
class Input:
    examples: list[Example]
    file: FileOpened | None = None
    others: dict[str, list[str]] = field(default_factory=dict)


def input_from(source: str | None, flags: Flags, others: Sequence[str] = ()) -> Input:
    """`others` are further columns to read."""
    if (example := typed_example(source, flags)) is not None:
        if others:
            raise ProbeError(f"--text has no column '{others[0]}'.", "Give a file.")
        return Input([example])
    if source is None:
        raise ProbeError("There is no input.", "Give a file, - for standard input, or --text TEXT.")
    columns = columns_from(flags)
    if source == "-":
        dataset, file = read_standard_input(columns, others), None
    else:
        dataset = read_file(Path(source), columns, others)
        file = reference_to(Path(source), dataset, columns)
    for note in dataset.notes:
        warn(note)
    limit = flags["limit"]
    return Input(
        dataset.examples[:limit], file, {name: each[:limit] for name, each in dataset.others.items()}
    )
