import re
from pathlib import Path
from typing import Any, get_args

import click

from probe_tui.cli import hub, inputs, options, recording
from probe_tui.reports import render
from probe_tui.reports.contrast import Which
from probe_tui.screencast.look import Look
from probe_tui.screencast.trimming import spans_of
from probe_tui.session import library
from probe_tui.session.player import Player
from probe_tui.session.tally import Standing
from probe_tui.util.errors import ProbeError

_DEFAULT = Look()
_FILMS = (".cast", ".gif")


class _Time(click.ParamType):  # type: ignore[type-arg]  # it is generic only in later releases of click
    """A time on the replay's clock."""

    name = "time"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        if (match := re.fullmatch(r"(?:(\d{1,6}):)?(\d{1,9}(?:\.\d*)?|\.\d+)", str(value))) is None:
            self.fail(
                f"'{value}' is not a time. Give seconds, or minutes and seconds such as 1:15.", param, ctx
            )
        return 60 * int(match[1] or 0) + float(match[2])


@options.command
@options.argument("session", metavar="SESSION")
@recording.out_flag(f"Ends in {' '.join(recording.EVERY_SUFFIX)}.", recording.EVERY_SUFFIX)
@hub.export_flags
@options.flag(
    "--size",
    default=f"{_DEFAULT.columns}x{_DEFAULT.lines}",
    show_default=True,
    metavar="WxH",
    help="Of a screencast.",
)
@options.flag("--theme", default=_DEFAULT.theme, show_default=True, metavar="THEME", help="Of a screencast.")
@options.flag(
    "--speed", type=click.FloatRange(0.05, 100), default=1.0, metavar="N", help="2 plays twice as fast."
)
@options.flag("--at", type=_Time(), metavar="TIME", help="The moment of an .svg.  [default: the end]")
@options.flag(
    "--from", "start", type=_Time(), metavar="TIME", help="Where a .cast or .gif starts: 75 or 1:15."
)
@options.flag("--to", "end", type=_Time(), metavar="TIME", help="Where it ends.")
@options.flag("--highlights", is_flag=True, help="Keep only the seconds around each finding.")
@recording.only_flag()
@options.flag(
    "--variants",
    type=click.Choice(get_args(Which)),
    help="Write generated variants, each set with its original, in place of findings.",
)
def export(session: str, size: str, theme: str, speed: float, at: float | None, **flags: Any) -> None:
    """Write a session as a screencast, a report, training data or a model card.

    The extension of --out chooses among the first three.
    """
    if not (flags["outs"] or flags["model_card"] or flags["dataset"]):
        raise ProbeError("There is nothing to write.", "Give --out, --model-card or --dataset.")
    hub.check_flags(flags)
    start, end, highlights = flags["start"], flags["end"], flags["highlights"]
    is_trimmed = highlights or start is not None or end is not None
    films = [out for out in flags["outs"] if out.suffix.lower() in _FILMS]
    if is_trimmed and not films:
        raise ProbeError("--from, --to and --highlights trim a screencast.", "Write a .cast or a .gif file.")
    for out in flags["outs"]:
        _check_choice(out, "all" if highlights and out in films else flags["standing"], flags["variants"])
    match = re.fullmatch(r"(\d{2,3})x(\d{2,3})", size)
    if match is None or int(match[1]) < 80 or int(match[2]) < 24:
        raise ProbeError(f"--size cannot be '{size}'.", "Give columns and lines, from 80x24 to 999x999.")
    recorded = recording.Recording(flags, inputs.load_session(library.find(session)))
    standing = flags["standing"] if highlights else None
    spans = spans_of(Player(recorded.session), start or 0.0, end, standing) if is_trimmed else ()
    recorded.look = Look(int(match[1]), int(match[2]), theme, speed, at, spans)
    deliver = hub.prepare(recorded.session, flags)
    recorded.export()
    deliver()


def _check_choice(out: Path, standing: Standing, variants: Which | None) -> None:
    is_squad = variants is not None and out.suffix.lower() == ".json"
    is_filtered = is_squad or out.suffix.lower() in render.SUFFIXES
    if options.is_given("standing") and standing != "all" and not is_filtered:
        raise ProbeError(
            f"--only cannot filter a {out.suffix} file.",
            f"Leave it out, or write {', '.join(render.SUFFIXES)}.",
        )
    if options.is_given("kinds") and (variants or out.suffix.lower() not in render.SUFFIXES):
        raise ProbeError(
            f"--findings cannot filter {'--variants' if variants else f'a {out.suffix} file'}.",
            "Leave it out.",
        )
    if variants and not (is_squad or recording.holds_rows(out)):
        raise ProbeError(
            "--variants writes rows of its own.", "Write .csv or .jsonl or, for questions, .json."
        )
