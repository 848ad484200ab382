"""`--model-card`, `--dataset` and `--upload`: the flags, and the writing and sending that they ask for."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from probe_tui.cli import guard, output
from probe_tui.cli.options import Flags, flag, is_given, together
from probe_tui.reports.overwriting import write_over
from probe_tui.session.session import Session
from probe_tui.session.tally import Standing
from probe_tui.util.errors import ProbeError

if TYPE_CHECKING:
    from probe_tui.reports.hub.upload import Upload


def _checked_card(context: click.Context, _: click.Parameter, name: str | None) -> Path | None:
    """Before the work begins."""
    if name is None or context.resilient_parsing:
        return None
    from probe_tui.reports.hub.model_card import card_path

    guard.check_writable(path := card_path(name))
    return path


card_flag = flag(
    "--model-card",
    callback=_checked_card,
    metavar="FILE",
    section="Output",
    help="Put the figures and known weaknesses in this model card. The rest of it is kept.",
)
export_flags = together(
    card_flag,
    flag(
        "--dataset",
        type=click.Path(path_type=Path),
        metavar="FOLDER",
        section="Output",
        help="Write a Hugging Face dataset with a card. Without --only, it has the confirmed findings.",
    ),
    flag(
        "--upload",
        metavar="OWNER/NAME",
        section="Output",
        help="Then send the dataset or the model card to this private repository on the Hub.",
    ),
    flag("--public", is_flag=True, section="Output", help="With --upload: allow a public repository."),
)


def check_flags(flags: Flags) -> None:
    if flags["public"] and flags["upload"] is None:
        raise ProbeError("--public is about an upload.", "Add --upload OWNER/NAME, or leave it out.")
    if flags["upload"] is not None:
        from probe_tui.reports.hub.upload import check_repository

        check_repository(flags["upload"])
        if bool(flags["dataset"]) == bool(flags["model_card"]):
            raise ProbeError("--upload sends one thing.", "Give either --dataset or --model-card.")
    if (
        flags["dataset"]
        and flags["model_card"]
        and flags["dataset"].resolve() == flags["model_card"].resolve().parent
    ):
        raise ProbeError("The model card would lie in the dataset's folder.", "Give each its own folder.")


def prepare(session: Session, flags: Flags) -> Callable[[], None]:
    """Makes the files, or refuses. It returns what writes and sends them."""
    from probe_tui.reports.hub import dataset, model_card

    path, folder, mask = flags.get("model_card"), flags.get("dataset"), not flags.get("no_mask")
    card = model_card.model_card(session.state, path, mask) if path else None
    rows = None
    if folder:
        standing: Standing = flags["standing"] if is_given("standing") else "confirmed"
        rows = dataset.dataset_folder(session, folder, standing, flags["kinds"], mask, guard.is_forced())

    def deliver() -> None:
        if path and card:
            write_over(path, card.content)
            output.stderr(f"Wrote {path} ({card.summary}).")
        if folder and rows:
            rows.write(folder)
            output.stderr(f"Wrote {folder} ({rows.summary}).")
            output.warn_of(rows.note)
        if repository := flags.get("upload"):
            from probe_tui.reports.hub import upload

            if rows:
                _send(upload.dataset_upload(rows, repository, flags["public"]))
            elif card:
                _send(upload.card_upload(card.content, repository, flags["public"]))

    return deliver


def _send(upload: "Upload") -> None:
    for line in upload.notice:
        output.stderr(line)
    if sys.stdin.isatty() and not click.confirm("Upload them?", err=True):
        raise ProbeError("Nothing was uploaded.", "The files are still here.")
    output.stderr(f"Uploaded to {upload.send()}")
