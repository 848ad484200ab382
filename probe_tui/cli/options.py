"""The decorators that define a command and its flags, with headings in --help and completion in a shell."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from probe_tui.catalogue import recipes
from probe_tui.cli import guard
from probe_tui.cli.completing import completions
from probe_tui.config.settings import load_settings
from probe_tui.core.options import AnyOption, Selection, Words
from probe_tui.core.task_knowledge import checked_description
from probe_tui.core.threat import THREATS, Threat, checked_threat
from probe_tui.session import library
from probe_tui.util.numbers import parse_share

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Flags = dict[str, Any]

SECTIONS = ("Options", "Output", "Input", "Search", "Model", "Language models and servers", "Helper models")


class _Completing(click.Parameter):
    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return completions(self.metavar or "", incomplete) or super().shell_complete(ctx, incomplete)


class _Argument(_Completing, click.Argument):
    pass


class _Flag(_Completing, click.Option):
    def __init__(self, *names: Any, section: str = SECTIONS[0], **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.section = section


class _Command(click.Command):
    """A command. One that writes files gets --force, and its outputs are checked before it runs."""

    def __init__(self, *names: Any, **settings: Any) -> None:
        super().__init__(*names, **settings)
        if any(map(guard.is_output, self.params)):
            explanation = "Replace a file that probe-tui did not write. An input is never replaced."
            self.params.append(_Flag(["--force"], is_flag=True, section="Output", help=explanation))

    def invoke(self, ctx: click.Context) -> Any:
        assert self.callback is not None
        library.make_private()
        guard.check_command(ctx)
        return ctx.invoke(self.callback, **{name: ctx.params[name] for name in ctx.params if name != "force"})

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Looking for plug-ins slows the launch, so their recipes' flags wait until one could be meant."""
        known = {name for each in self.params for name in each.opts + each.secondary_opts}
        unknown = [arg for arg in args if arg.startswith("-") and arg.partition("=")[0] not in known]
        if flags_under("Search", self) and (unknown or ctx.resilient_parsing):
            added = (each for each in recipes.tunable_options().values() if each.flag not in known)
            option_flags(added, section="Search")(self)
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in SECTIONS:
            if rows := [row for each in flags_under(section, self) if (row := each.get_help_record(ctx))]:
                with formatter.section(section):
                    formatter.write_dl(rows)


def flags_under(section: str, owner: click.Command) -> list[click.Option]:
    return [each for each in owner.params if isinstance(each, _Flag) and each.section == section]


def command(callback: Callable[..., Any]) -> click.Command:
    return click.command(callback.__module__.rpartition(".")[2], cls=_Command)(callback)


argument: Callable[..., Decorator] = partial(click.argument, cls=_Argument)
flag: Callable[..., Decorator] = partial(click.option, cls=_Flag)

json_flag = flag("--json", "as_json", is_flag=True, section="Output", help="Print one JSON object a line.")
seed_flag = flag("--seed", type=int, metavar="N", help=recipes.SEED.description)
lock_flag = flag("--lock", multiple=True, metavar="WORD", help="Never change this word. Can be repeated.")
threat_flag = flag(
    "--threat",
    type=click.Choice(THREATS),
    help="Who edits: an honest writer, or someone who wants past a filter.  [default: natural]",
)
description_flag = flag(
    "--task-description",
    metavar="TEXT",
    callback=lambda _context, _flag, text: None if text is None else checked_description(text),
    help="A sentence on what the model is for, which the judge reads.",
)
metric_flag = flag(
    "--metric",
    multiple=True,
    metavar="FILE.py:NAME|FOLDER",
    help="A function of labels and predictions, or a module of the evaluate library. Can be repeated.",
)


def together(*decorators: Decorator) -> Decorator:
    def apply(callback: Callable[..., Any]) -> Callable[..., Any]:
        for decorate in reversed(decorators):
            callback = decorate(callback)
        return callback

    return apply


def judge_flag(explanation: str, default: bool = True) -> Decorator:
    return flag("--judge/--no-judge", default=default, show_default=True, help=explanation)


def option_flags(listed: Iterable[AnyOption], section: str = SECTIONS[0]) -> Decorator:
    """For the options of a catalogue's entries."""

    def metavar(option: AnyOption) -> str:
        if isinstance(option, Selection):
            return "|".join(option.choices) if option.only_one else "A,B"
        return "TEXT" if isinstance(option, Words) else "N"

    return together(
        *(
            flag(
                each.flag,
                type=type(each.default),
                metavar=metavar(each),
                section=section,
                help=each.description,
            )
            for each in listed
        )
    )


def seed_from(flags: Flags) -> int:
    seed = load_settings().seed if flags["seed"] is None else flags["seed"]
    return int(recipes.SEED.check(seed or 0))


def threat_from(flags: Flags) -> Threat:
    return checked_threat(flags["threat"] or load_settings().threat)


def failure_rate_from(flags: Flags) -> float | None:
    rate = flags["max_failure_rate"]
    return None if rate is None else parse_share(rate, "--max-failure-rate")


def is_given(name: str) -> bool:
    """Whether the flag is on the running command's line."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE
