"""Checks every command's output files before its work begins, by the rules in `reports/overwriting.py`.

A command has nothing to do for it. Its outputs are the flags named here. Its inputs are the parameters
that --help shows as a FILE, FOLDER, INPUT, SCRIPT, SESSION or SUITE.
"""

import errno
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from probe_tui.cli.completing import PATHS
from probe_tui.config.model_config import ModelConfig
from probe_tui.config.settings import load_settings
from probe_tui.reports import overwriting
from probe_tui.reports.overwriting import JUNIT, holds_session, is_earlier_output, is_known
from probe_tui.session import library
from probe_tui.session.read import SUFFIXES as SESSION_SUFFIXES
from probe_tui.session.read import read_session
from probe_tui.session.recorder import claim, release
from probe_tui.util import input_paths
from probe_tui.util.errors import ProbeError
from probe_tui.util.files import writing_to
from probe_tui.util.input_paths import InputPath
from probe_tui.util.paths import config_folder

_FILE_FLAGS, _FOLDER_FLAGS = ("--out", "--junit", "--suite"), ("--to", "--aflite", "--dataset")
_SETTINGS_WITH_PATHS = ("model", "vectors", "recipe", "writer", *ModelConfig.helper_roles())


def is_output(parameter: click.Parameter) -> bool:
    return parameter.opts[0] in (*_FILE_FLAGS, *_FOLDER_FLAGS)


def check_command(context: click.Context) -> None:
    input_paths.forget()
    input_paths.note(*_named_inputs(context))
    outputs = list(_outputs(context))
    _check_distinct(outputs)
    existing = [(flag, path) for flag, path in outputs if flag in _FILE_FLAGS and os.path.exists(path)]  # noqa: PTH110 (it never raises)
    if existing or is_forced() or context.params.get("overwrite"):  # it takes time
        input_paths.note(*_unnamed_inputs(context))
    for flag, path in existing:
        kind = JUNIT if flag == "--junit" else path.suffix.lower()
        if not is_extended(path):
            overwriting.check_not_read(path)
            if flag == "--suite":
                _check_suite_is_new(path)
            elif is_known(kind):  # or the command says that it writes no such file
                _check_replaceable(path, kind)
        if holds_session(path):
            release(claim(path))  # refuses one that is being recorded
    for flag, path in outputs:
        if flag in _FILE_FLAGS:
            check_writable(path)


def check_writable(path: Path) -> None:
    """It leaves nothing behind, not even the folder."""
    with writing_to(path):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        tempfile.TemporaryFile(dir=next(filter(Path.exists, path.absolute().parents))).close()


def check_again(path: Path) -> None:
    """Just before a file is written, when all that the command reads is known."""
    if is_extended(path):
        return
    overwriting.check_not_read(path)
    context = click.get_current_context()
    flags = {given: flag for flag, given in _outputs(context)}
    is_part = flags.get(path.parent) in _FOLDER_FLAGS and context.params.get("overwrite")
    if flags.get(path) == "--suite":
        _check_suite_is_new(path)
    elif not is_part:
        _check_replaceable(path, JUNIT if flags.get(path) == "--junit" else path.suffix.lower())


def is_forced() -> bool:
    return bool(click.get_current_context().params.get("force"))


def is_extended(path: Path) -> bool:
    return path == _extended_session(click.get_current_context())


def _check_replaceable(path: Path, kind: str) -> None:
    if not os.path.exists(path) or path.is_dir():  # noqa: PTH110 (it never raises)
        return
    if not path.is_file():
        raise ProbeError(f"{path} is a device or a pipe, not a file.", "Give a file's name.")
    if not is_forced() and not is_earlier_output(path, kind):
        raise ProbeError(
            f"{path} exists, and is not an earlier output of this kind.",
            "Give another name, or add --force to replace it.",
        )


def _check_suite_is_new(path: Path) -> None:
    """People edit suites, so not even one that probe-tui wrote is replaced unasked."""
    if os.path.exists(path) and not is_forced():  # noqa: PTH110 (it never raises)
        raise ProbeError(f"{path} exists.", "Give the suite another name, or add --force to replace it.")
    _check_replaceable(path, path.suffix.lower())


def _values(context: click.Context, parameter: click.Parameter) -> list[str | Path]:
    value = context.params.get(parameter.name or "")
    listed = value if isinstance(value, tuple) else (value,)
    return [each for each in listed if isinstance(each, str | Path) and each]


def _outputs(context: click.Context) -> Iterator[tuple[str, Path]]:
    for parameter in filter(is_output, context.command.params):
        yield from ((parameter.opts[0], Path(each)) for each in _values(context, parameter))


def _check_distinct(outputs: list[tuple[str, Path]]) -> None:
    """Names that differ only in case are one file on macOS and Windows."""
    for number, (flag, path) in enumerate(outputs):
        for earlier_flag, earlier in outputs[:number]:
            one, other = (os.path.realpath(each).casefold() for each in (path, earlier))
            if one == other or overwriting.is_same_file(path, earlier):
                if flag == earlier_flag:
                    raise ProbeError(f"{flag} names {path} twice.", "Give it once.")
                raise ProbeError(f"{earlier_flag} and {flag} both name {path}.", "Give each its own name.")


def _extended_session(context: click.Context) -> Path | None:
    """The one that `merge`, `attack --resume` and `scan --resume` read and then only add to."""
    name = context.command.name
    if name != "merge" and not (name in ("attack", "scan") and context.params.get("resume")):
        return None
    return next((path for _, path in _outputs(context) if path.suffix.lower() in SESSION_SUFFIXES), None)


def _inputs(context: click.Context) -> Iterator[tuple[set[str], str | Path]]:
    """Each with the words that stand for it in --help."""
    for parameter in context.command.params:
        words = set(re.findall("[A-Z]+", parameter.metavar or ""))
        if words & PATHS and not is_output(parameter):
            yield from ((words, value) for value in _values(context, parameter))


def _named_inputs(context: click.Context) -> Iterator[InputPath]:
    yield InputPath(config_folder())
    for words, value in _inputs(context):
        if value == "-":
            yield InputPath(Path("/dev/stdin"))  # the shell may have opened a file for it
        elif "SESSION" in words:
            yield InputPath(library.find(str(value)))
        elif "SUITE" in words:
            from probe_tui.suites.library import find_suite

            yield InputPath(find_suite(str(value)))
        else:
            yield InputPath(overwriting.path_of(value), is_model="ID" in words)


def _unnamed_inputs(context: click.Context) -> Iterator[InputPath]:
    """What the settings and the sessions name, and the models that were downloaded."""
    from huggingface_hub.constants import HF_HUB_CACHE

    yield InputPath(Path(HF_HUB_CACHE), is_model=True)
    with suppress(ProbeError):  # a command that needs them reports it
        settings = load_settings()
        names = (getattr(settings, key) for key in _SETTINGS_WITH_PATHS)
        yield from (InputPath(overwriting.path_of(name), is_model=True) for name in names if name)
    read = (library.find(str(value)) for words, value in _inputs(context) if "SESSION" in words)
    for path in (*read, *filter(None, [_extended_session(context)])):
        with suppress(ProbeError):
            yield from overwriting.named_by(read_session(path))
