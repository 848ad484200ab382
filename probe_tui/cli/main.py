"""The `probe-tui` command: finds the subcommand, and turns failures into one line and an exit status."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NoReturn

import click

from probe_tui.cli import output
from probe_tui.cli.attack import attack
from probe_tui.cli.audit import audit
from probe_tui.cli.check import check
from probe_tui.cli.compare import compare
from probe_tui.cli.evaluate import evaluate
from probe_tui.cli.explain import explain
from probe_tui.cli.export import export
from probe_tui.cli.generate import generate
from probe_tui.cli.harden import harden
from probe_tui.cli.list_catalogue import list_catalogue
from probe_tui.cli.merge import merge
from probe_tui.cli.neighbours import neighbours
from probe_tui.cli.predict import predict
from probe_tui.cli.record import record
from probe_tui.cli.replay import replay
from probe_tui.cli.rounds import rounds
from probe_tui.cli.shots import shots
from probe_tui.cli.split import split
from probe_tui.cli.stress import stress
from probe_tui.cli.verify import verify
from probe_tui.cli.workbench import workbench
from probe_tui.core.errors import ProbeError
from probe_tui.core.version import __version__

BAD_INPUT, INTERRUPTED = 2, 130


class _WorkbenchByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        if first in self.commands or first in ("-h", "--help", "--version"):
            return super().parse_args(ctx, args)
        close = get_close_matches(first, self.commands, n=1)
        if close and first.isalpha() and not os.path.exists(first):  # noqa: PTH110 (it never raises)
            raise ProbeError(f"'{first}' is neither a command nor a file.", f"Did you mean '{close[0]}'?")
        return super().parse_args(ctx, ["workbench", *args])


@click.group(
    cls=_WorkbenchByDefault,
    commands=[
        workbench,
        predict,
        attack,
        generate,
        explain,
        check,
        stress,
        evaluate,
        compare,
        audit,
        split,
        harden,
        rounds,
        merge,
        shots,
        neighbours,
        replay,
        verify,
        export,
        record,
        list_catalogue,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    subcommand_metavar="[FILE] | COMMAND [ARGS]...",
)
@click.version_option(__version__, prog_name="probe-tui")
def commands() -> None:
    """A terminal workbench for red-teaming text models.

    With no command, it opens the workbench; `probe-tui workbench --help` lists its flags, such as --model.
    """


def run(arguments: Sequence[str] | None = None) -> int:
    try:
        return int(commands.main(arguments, "probe-tui", standalone_mode=False) or 0)
    except ProbeError as error:
        output.tell(f"Error: {error}")
    except click.ClickException as error:
        output.tell(f"Error: {error.format_message()} See --help.")
    except (click.Abort, KeyboardInterrupt):
        output.tell("Interrupted.")
        return INTERRUPTED
    return BAD_INPUT


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: output.warn(str(message))
    sys.exit(run())
