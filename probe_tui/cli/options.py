"""Flags that several commands share, and the objects that they add up to."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click
from msgspec.structs import asdict, replace

from probe_tui.core import catalogue
from probe_tui.core.aim import make_aim
from probe_tui.core.commands import NO_ADDRESS, OUTPUTS, Models, check_device
from probe_tui.core.events import Plan
from probe_tui.core.model_choice import REQUEST_LIMITS, choose_victim, limit_requests, with_recorded_reading
from probe_tui.core.options import AnyOption, Selection, Words
from probe_tui.core.settings import load_settings
from probe_tui.core.tasks import KINDS
from probe_tui.core.tasks.regression import DEFAULT_SHIFT

F = TypeVar("F", bound=Callable[..., Any])
Flags = dict[str, Any]

_DEFAULT = Models()
_MODEL = "ID|FOLDER|FILE.py:NAME|URL"
_TUNABLE = {option.name: option for entry in catalogue.BUILT_IN for option in entry.budgets + entry.options}
_PLANNED = ("recipe", "seed", *catalogue.SWITCHES, *_TUNABLE)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorate in reversed(decorators):
            command = decorate(command)
        return command

    return apply


def model_flags(command: F) -> F:
    explanation = f"The model to test.  [default: {_DEFAULT.victim}]"
    return click.option("--model", metavar=_MODEL, help=explanation)(_other_model_flags(command))


def several_model_flags(command: F) -> F:
    explanation = "A model to compare. Give it once for each; the other flags hold for all."
    return click.option("--model", multiple=True, metavar=_MODEL, help=explanation)(
        _other_model_flags(command)
    )


def _other_model_flags(command: F) -> F:
    return together(
        click.option("--revision", metavar="NAME", help="The model's branch, tag or commit on the Hub."),
        click.option(
            "--trust-remote-code", is_flag=True, help="Run the Python code that --model comes with."
        ),
        click.option(
            "--outputs", type=click.Choice(OUTPUTS), help="What a function or an HTTP classifier returns."
        ),
        click.option(
            "--http-body", metavar="JSON", help='An HTTP classifier\'s request, with "{texts}" or "{text}".'
        ),
        click.option("--http-scores", metavar="KEY.KEY", help="Where its reply has the scores."),
        click.option("--device", metavar="DEVICE", help="auto (the default), cpu, cuda, cuda:N or mps."),
        click.option(
            "--labels",
            metavar="A,B",
            help="The classes' names, in the model's order; with --prompt, its label words.",
        ),
        click.option(
            "--task", type=click.Choice(KINDS), help="What the model's outputs mean, if it does not say."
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
        click.option(
            "--shift",
            type=float,
            metavar="N",
            help=f"How far a regression must move.  [default: {DEFAULT_SHIFT}]",
        ),
        click.option("--label-only", is_flag=True, help="Let searches see the model's answer and no scores."),
        click.option("--vectors", metavar="FILE", help="Word vectors or neighbour lists, for synonyms."),
        click.option("--seed", type=int, help=catalogue.SEED.description),
    )(command)


def option_flags(listed: Iterable[AnyOption]) -> Callable[[F], F]:
    def metavar(option: AnyOption) -> str:
        if isinstance(option, Selection):
            return "|".join(option.choices) if option.only_one else "A,B"
        return "TEXT" if isinstance(option, Words) else "N"

    return together(
        *(click.option(o.flag, type=type(o.default), metavar=metavar(o), help=o.description) for o in listed)
    )


def lock_flag(command: F) -> F:
    explanation = "Never change this word. Can be repeated."
    return click.option("--lock", multiple=True, metavar="WORD", help=explanation)(command)


def search_flags(command: F) -> F:
    return together(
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


def train_flag(command: F) -> F:
    return click.option("--train", metavar="FILE", help="The model's training data.")(command)


def metric_flag(command: F) -> F:
    explanation = "A metric of your own: a function of the labels and the predictions. Can be repeated."
    return click.option("--metric", multiple=True, metavar="FILE.py:NAME", help=explanation)(command)


def explain_files(command: F) -> F:
    return together(
        train_flag,
        click.option("--treebank", metavar="FILE", help="A CoNLL-U file, to find heads that follow syntax."),
    )(command)


def files_from(flags: Flags) -> dict[str, str]:
    return {f"--{name}": flags[name] for name in ("train", "treebank") if flags.get(name)}


def json_flag(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")(command)


def models_from(flags: Flags, recorded: Models | None = None) -> Models:
    """Flags first; then what a session used or, without one, the settings."""
    names = {name: name for name in ("device", "vectors", "writer", "writer_server", *Models.helper_roles())}
    settings = asdict(load_settings())
    usual = choose_victim(_overlay(_DEFAULT, names, settings), settings["model"])
    models = _overlay(recorded or usual, names, flags)
    if flags["writer"] and models.writer_server == NO_ADDRESS:
        models = replace(models, writer_server="")
    check_device(models.device)
    if recorded is None:
        limits = (settings[name] if flags[name] is None else flags[name] for name in REQUEST_LIMITS)
        models = replace(models, requests=limit_requests(*limits))
    if aim := make_aim(flags.get("goal_class"), flags["threshold"], flags["label_only"], flags["shift"]):
        models = replace(models, aim=aim)
    labels = [name.strip() for name in flags["labels"].split(",")] if flags["labels"] else []
    models = choose_victim(
        models, flags["model"], labels, flags["prompt"], flags["pattern"], flags["zero_shot"], flags["server"]
    )
    is_named = flags["model"] is not None
    models = replace(
        models,
        task=flags["task"] or (None if _names_victim(flags) else models.task),
        revision=flags["revision"] or ("" if is_named else models.revision),
        # Never for a model that only a session names.
        trusted=models.trusted or (flags["trust_remote_code"] and (is_named or recorded is None)),
        outputs=flags["outputs"],
        http_body=flags["http_body"] or "",
        http_scores=flags["http_scores"] or "",
    )
    return models if recorded is None else with_recorded_reading(models, recorded)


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
    return _names_victim(flags) or bool(flags["revision"])


def _names_victim(flags: Flags) -> bool:
    return flags["model"] is not None or bool(flags["prompt"] or flags["zero_shot"])


def gives_plan(flags: Flags) -> bool:
    return any(flags.get(name) is not None for name in _PLANNED if name not in catalogue.SWITCHES)


def seed_from(flags: Flags) -> int:
    seed: int | None = load_settings().seed if flags["seed"] is None else flags["seed"]
    return seed or 0
