"""Flags that several commands share, and the objects that they add up to."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import asdict, replace

from probe_tui.cli.output import warn
from probe_tui.core import catalogue
from probe_tui.core.aim import make_aim
from probe_tui.core.commands import NO_ADDRESS, Models, check_device
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import FileOpened, Plan
from probe_tui.core.example import Example, text_fields
from probe_tui.core.model_choice import REQUEST_LIMITS, choose_victim, limit_requests
from probe_tui.core.options import AnyOption, Selection, Words
from probe_tui.core.settings import load_settings
from probe_tui.data.load import MAX_BYTES
from probe_tui.data.read import Columns, read_bytes, read_file
from probe_tui.engine.shelf import reference_to

F = TypeVar("F", bound=Callable[..., Any])
Flags = dict[str, Any]

_DEFAULT = Models()
_TUNABLE = {option.name: option for entry in catalogue.BUILT_IN for option in entry.budgets + entry.options}
_PLANNED = ("recipe", "seed", *catalogue.SWITCHES, *_TUNABLE)


def _together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorate in reversed(decorators):
            command = decorate(command)
        return command

    return apply


def model_flags(command: F) -> F:
    return _together(
        click.option(
            "--model", metavar="ID|FOLDER", help=f"The model to test.  [default: {_DEFAULT.victim}]"
        ),
        click.option("--device", metavar="DEVICE", help="auto (the default), cpu, cuda, cuda:N or mps."),
        click.option(
            "--labels",
            metavar="A,B",
            help="The classes' names, in the model's order; with --prompt, its label words.",
        ),
        click.option(
            "--masked-lm", metavar="ID|FOLDER", help="The masked language model that proposes words."
        ),
        click.option(
            "--encoder", metavar="ID|FOLDER", help="The sentence encoder behind semantic neighbours."
        ),
        click.option("--nli", metavar="ID|FOLDER", help="The judge's entailment model."),
        click.option("--causal-lm", metavar="ID|FOLDER", help="The judge's model of fluency."),
        click.option(
            "--prompt",
            metavar="TEXT|FILE",
            help="Test a language model: a prompt with {text}, or a YAML file.",
        ),
        click.option("--pattern", metavar="REGEX", help="With --prompt: what a free reply should match."),
        click.option("--zero-shot", is_flag=True, help="Test an NLI model on the classes in --labels."),
        click.option("--server", metavar="URL", help="An OpenAI-compatible server that has --model."),
        click.option(
            "--writer",
            metavar="ID|FOLDER",
            help=f"The model that writes variants.  [default: {_DEFAULT.writer}]",
        ),
        click.option("--writer-server", metavar="URL", help="An OpenAI-compatible server that has --writer."),
        click.option(
            "--max-requests", type=click.IntRange(min=1), metavar="N", help="Most to send to servers, in all."
        ),
        click.option("--timeout", type=float, metavar="SECONDS", help="Longest silence from a server."),
        click.option("--concurrency", type=int, metavar="N", help="Most requests under way at once."),
        click.option(
            "--threshold", metavar="CLASS=P", help="The model says CLASS when its probability is P or more."
        ),
        click.option("--label-only", is_flag=True, help="Let searches see the model's answer and no scores."),
        click.option("--vectors", metavar="FILE", help="Word vectors or neighbour lists, for synonyms."),
        click.option("--seed", type=int, help=catalogue.SEED.description),
    )(command)


def input_flags(command: F) -> F:
    return _together(
        click.option("--text", help="One text, in place of a file."),
        click.option("--text-pair", metavar="TEXT", help="The second text of a pair. Attacks edit this one."),
        click.option("--label", metavar="CLASS", help="The right class for --text, by name or index."),
        click.option(
            "--text-column", metavar="COLUMN", help="The file's column of texts, by name or number."
        ),
        click.option("--pair-column", metavar="COLUMN", help="The file's column of second texts."),
        click.option("--label-column", metavar="COLUMN", help="The file's column of labels."),
        click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Use only the first N rows."),
    )(command)


def option_flags(listed: Iterable[AnyOption]) -> Callable[[F], F]:
    def metavar(option: AnyOption) -> str:
        if isinstance(option, Selection):
            return "|".join(option.choices) if option.only_one else "A,B"
        return "TEXT" if isinstance(option, Words) else "N"

    return _together(
        *(click.option(o.flag, type=type(o.default), metavar=metavar(o), help=o.description) for o in listed)
    )


def lock_flag(command: F) -> F:
    explanation = "Never change this word. Can be repeated."
    return click.option("--lock", multiple=True, metavar="WORD", help=explanation)(command)


def search_flags(command: F) -> F:
    return _together(
        click.option(
            "--recipe",
            metavar="NAME|FILE",
            help=f"See `probe-tui list`.  [default: {catalogue.DEFAULT_RECIPE}]",
        ),
        click.option("--target", "goal_class", metavar="CLASS", help="Succeed only by reaching this class."),
        click.option("--strict/--no-strict", default=None, help="Add Morris et al.'s tighter constraints."),
        click.option("--fast/--no-fast", default=None, help="Let a cheaper copy of the model shortlist."),
        option_flags(_TUNABLE.values()),
        lock_flag,
        click.option("--trace", is_flag=True, help="Record every scored text in the session."),
    )(command)


def json_flag(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")(command)


def models_from(flags: Flags, recorded: Models | None = None) -> Models:
    """Flags first; then what a session used or, without one, the settings."""
    names = {name: name for name in ("device", "vectors", "writer", "writer_server", *Models.helper_roles())}
    settings = asdict(load_settings())
    models = _overlay(recorded or _overlay(_DEFAULT, {"victim": "model", **names}, settings), names, flags)
    if flags["writer"] and models.writer_server == NO_ADDRESS:
        models = replace(models, writer_server="")
    check_device(models.device)
    if recorded is None:
        limits = (settings[name] if flags[name] is None else flags[name] for name in REQUEST_LIMITS)
        models = replace(models, requests=limit_requests(*limits))
    if aim := make_aim(flags.get("goal_class"), flags["threshold"], flags["label_only"]):
        models = replace(models, aim=aim)
    labels = [name.strip() for name in flags["labels"].split(",")] if flags["labels"] else []
    return choose_victim(
        models, flags["model"], labels, flags["prompt"], flags["pattern"], flags["zero_shot"], flags["server"]
    )


def _overlay(models: Models, names: dict[str, str], values: Flags) -> Models:
    return replace(models, **{role: values[name] for role, name in names.items() if values[name] is not None})


def plan_from(flags: Flags, recorded: Plan | None = None) -> Plan:
    """Flags first; then what a session used or, without one, the settings."""
    base = {**asdict(recorded), **recorded.options} if recorded else asdict(load_settings())
    values = {name: base.get(name) if flags.get(name) is None else flags[name] for name in _PLANNED}
    blueprint = recorded.blueprint if recorded and values["recipe"] == recorded.recipe else None
    return catalogue.make_plan(
        values.pop("recipe") or catalogue.DEFAULT_RECIPE, values.pop("seed") or 0, values, blueprint
    )


def gives_victim(flags: Flags) -> bool:
    return flags["model"] is not None or bool(flags["prompt"] or flags["zero_shot"])


def gives_plan(flags: Flags) -> bool:
    return any(flags.get(name) is not None for name in _PLANNED if name not in catalogue.SWITCHES)


def columns_from(flags: Flags) -> Columns:
    return Columns(flags["text_column"], flags["pair_column"], flags["label_column"])


def typed_example(source: str | None, flags: Flags) -> Example | None:
    if flags["text"] is None:
        if flags["text_pair"] is not None or flags["label"] is not None:
            raise ProbeError(
                "--text-pair and --label go with --text.", "For a file, use --pair-column or --label-column."
            )
        return None
    if source is not None:
        raise ProbeError("Both a file and --text were given.", "Give one of them.")
    return Example("1", text_fields(flags["text"], flags["text_pair"]), flags["label"])


@dataclass(frozen=True)
class Input:
    examples: list[Example]
    file: FileOpened | None = None


def input_from(source: str | None, flags: Flags) -> Input:
    if (example := typed_example(source, flags)) is not None:
        return Input([example])
    if source is None:
        raise ProbeError("There is no input.", "Give a file, - for standard input, or --text TEXT.")
    columns = columns_from(flags)
    if source == "-":
        dataset, file = read_bytes(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input", columns), None
    else:
        dataset = read_file(Path(source), columns)
        file = reference_to(Path(source), dataset, columns)
    for note in dataset.notes:
        warn(note)
    return Input(dataset.examples[: flags["limit"]], file)
