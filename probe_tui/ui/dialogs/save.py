"""Dialogs that write a file: the session under a name, or an export of its findings."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from probe_tui.core.results.weakness import Weakness
from probe_tui.reports import overwriting, render
from probe_tui.reports.overwriting import holds_session, is_earlier_output
from probe_tui.reports.weakness_exports import examples_to_hand_on
from probe_tui.session.autosave import session_path
from probe_tui.session.tally import Standing, only, tally
from probe_tui.ui.dialogs.base import Choice, ChoiceOption, Dialog, FormDialog, question
from probe_tui.util.errors import ProbeError
from probe_tui.util.input_paths import InputPath
from probe_tui.util.numbers import counted
from probe_tui.util.paths import typed_path
from probe_tui.workbench.workbench import Workbench

_STANDINGS: dict[Standing, str] = {
    "valid": "Those that are valid, or confirmed",
    "confirmed": "Only those that a person confirmed",
    "all": "Every one",
}


def save_form(app: App[Any], bench: Workbench) -> FormDialog:
    autosave = bench.autosave

    def save(path: Path) -> None:
        _mention_backup(app, path, autosave.save(path))
        app.notify(f"Saved. Play it with: probe-tui replay {path}")

    def accept(name: str) -> Dialog | None:
        if _is_export(name):
            return _export(app, bench, name)
        if (path := session_path(name)) == autosave.name:
            save(path)
            return None
        if not holds_session(path):  # one that is open here may be saved over, and is backed up
            _refuse_input_files(bench, path)
        return _ask_if_it_exists(path, partial(save, path), partial(save_form, app, bench))

    once = "Recording is off, so this writes the session once, as it stands." * (
        not autosave.record_as_it_goes
    )
    return question("Save the session as", accept, str(autosave.name or "session.yaml"), once)


def export_form(app: App[Any], bench: Workbench) -> FormDialog:
    note = (
        "A report ends in .html or .md. Training rows end in .csv or .jsonl. "
        "README.md is a model card, and a name that ends in / is a dataset folder."
    )
    return question("Export as", partial(_export, app, bench), "report.html", note)


def training_rows_form(app: App[Any], bench: Workbench, weakness: Weakness) -> FormDialog:
    def accept(name: str) -> Dialog | None:
        if Path(name.strip()).suffix.lower() not in (".csv", ".jsonl") or not name.isprintable():
            raise ProbeError("That is not a name for training rows.", "End it in .csv or .jsonl.")
        path = typed_path(name.strip())
        _refuse_input_files(bench, path)
        return _ask_if_it_exists(
            path, partial(write, path), partial(training_rows_form, app, bench, weakness)
        )

    def write(path: Path) -> None:
        from probe_tui.reports.training import finding_rows

        rows = finding_rows(examples_to_hand_on(bench.state, weakness))
        _mention_backup(
            app, path, overwriting.write_over(path, render.render_rows(rows, path.suffix.lower()))
        )
        app.notify(f"Wrote {path} ({counted(len(rows), 'row')}).")

    note = "This weakness's examples, with their right labels. For all the weaknesses, export with ctrl+e."
    return question("Export training rows as", accept, "weakness.csv", note)


def _is_export(name: str) -> bool:
    return Path(name.strip()).suffix.lower() in render.SUFFIXES


def _export(app: App[Any], bench: Workbench, name: str) -> Dialog | None:
    if name.strip().endswith("/") and name.isprintable():
        return _export_dataset(app, bench, typed_path(name.strip()))
    if not _is_export(name) or not name.isprintable():
        raise ProbeError(
            "That is not the name of an export.", f"End it in {', '.join(render.SUFFIXES)} or /."
        )
    if Path(name.strip()).name == "README.md":
        return _export_model_card(app, bench, name.strip())
    path, findings = typed_path(name.strip()), bench.state.findings.values()
    has_rows = bool(bench.state.tally.wrong)
    _refuse_input_files(bench, path)

    def write(standing: Standing) -> Dialog | None:
        make = partial(render.export, bench.autosave.session, path.suffix.lower(), standing)
        return _ask_if_abusive(path, make, deliver)

    def deliver(made: render.Export) -> None:
        _mention_backup(app, path, overwriting.write_over(path, made.content))
        summary = f" ({made.summary})" if findings and made.summary else ""
        app.notify(f"Wrote {path}{summary}. {made.note}".rstrip())

    def size(standing: Standing) -> str:
        counts = tally(only(findings, standing))
        return counted(counts.flips, "flip") + f", {counted(counts.wrong, 'wrong row')}" * has_rows

    def choose_findings() -> Dialog | None:
        if not findings:
            return write("all")
        options: list[ChoiceOption] = [
            (size(standing), about, partial(write, standing)) for standing, about in _STANDINGS.items()
        ]
        return Choice(
            f"Which {'findings' if has_rows else 'flips'} go into {path.name}?", options, compact=True
        )

    return _ask_if_it_exists(path, choose_findings, partial(export_form, app, bench))


def _ask_if_abusive(
    path: Path, make: Callable[..., render.Export], deliver: Callable[[render.Export], None]
) -> Dialog | None:
    if not (made := make()).is_masked:
        deliver(made)
        return None
    options: list[ChoiceOption] = [
        ("Mask them", "As in i••••. An edit can still be seen.", lambda: deliver(make())),
        ("Show them", "The texts are exact.", lambda: deliver(make(mask=False))),
    ]
    return Choice(f"{path.name} would hold abusive words", options)


def _export_model_card(app: App[Any], bench: Workbench, name: str) -> Dialog | None:
    """It asks nothing about an existing card, since all that is there is kept."""
    from probe_tui.reports.hub.model_card import card_path, model_card

    def deliver(made: render.Export) -> None:
        overwriting.write_over(path, made.content)
        app.notify(f"Wrote the model card {path} ({made.summary}).")

    return _ask_if_abusive(path := card_path(name), partial(model_card, bench.state, path), deliver)


def _export_dataset(app: App[Any], bench: Workbench, folder: Path) -> Dialog:
    from probe_tui.reports.hub.dataset import dataset_folder

    def write(standing: Standing) -> None:
        (made := dataset_folder(bench.autosave.session, folder, standing)).write(folder)
        app.notify(f"Wrote the dataset {folder} ({made.summary}).")

    findings = list(bench.state.findings.values())
    dataset_folder(bench.autosave.session, folder, "all")  # a refusal belongs in the form
    standings = sorted(_STANDINGS, key=lambda standing: standing != "confirmed")
    options: list[ChoiceOption] = [
        (counted(count, "finding"), _STANDINGS[standing], partial(write, standing))
        for standing in standings
        if (count := len(only(findings, standing)))
    ]
    return Choice(f"Which findings go into {folder.name}?", options, compact=True)


def _refuse_input_files(bench: Workbench, path: Path) -> None:
    chosen = (
        InputPath(overwriting.path_of(name))
        for name in (*bench.setup.files.values(), *bench.setup.metrics)
        if name
    )
    overwriting.check_not_read(path, [*overwriting.named_by(bench.autosave.session), *chosen])


def _mention_backup(app: App[Any], path: Path, backup: Path | None) -> None:
    if backup is not None:
        app.notify(f"The session that {path.name} held is now in {backup.name}.")


def _what_is_lost(path: Path) -> str:
    if holds_session(path):
        return "The session in it is kept as a backup."
    if is_earlier_output(path, path.suffix.lower()):
        return "It is an earlier export."
    return "probe-tui did not write it."


def _ask_if_it_exists(
    path: Path, go_on: Callable[[], Dialog | None], ask_again: Callable[[], Dialog]
) -> Dialog | None:
    if not os.path.exists(path):  # noqa: PTH110 (it never raises: writing will say what is wrong)
        return go_on()
    options = [("Choose another name", "", ask_again), ("Replace it", _what_is_lost(path), go_on)]
    return Choice(f"{path.name} exists", options)
