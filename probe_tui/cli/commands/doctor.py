import os
import platform
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module, metadata
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from probe_tui.cli import model_flags, options, output
from probe_tui.cli.options import Flags
from probe_tui.config.model_config import ModelConfig, Role
from probe_tui.config.settings import load_settings, settings_path
from probe_tui.models.secrecy import is_this_machine
from probe_tui.resources.needed import Needed, megabytes, needed_by
from probe_tui.session.library import unnamed_folder
from probe_tui.util import extras, paths
from probe_tui.util.errors import ProbeError, first_line, suggest
from probe_tui.util.numbers import counted
from probe_tui.util.version import __version__

_MARKS = {"ok": "✔", "absent": "·", "problem": "✘"}
_Health = Literal["ok", "absent", "problem"]
_Outcome = tuple[_Health, str]

_PACKAGES = {
    "torch": "torch", "transformers": "transformers", "huggingface-hub": "huggingface_hub",
    "textual": "textual", "faiss-cpu": "faiss", "nltk": "nltk", "numpy": "numpy",
}  # fmt: skip


@options.command
@options.flag(
    "--model", metavar="ID|FOLDER", section="Model", help="The model to look for, if not the usual one."
)
@model_flags.device_flag
@model_flags.server_flags
@options.json_flag
def doctor(as_json: bool, **flags: Any) -> int:
    """Report versions, device, models and folders, and exit with 1 if something is broken.

    It changes nothing. Its only use of the network is to ask a writer's or judge's server that you have
    named for its list of models.
    """
    facts = []
    for kind, group in groupby(_examine(flags), key=lambda fact: fact.kind):
        facts += (of_kind := list(group))
        if as_json:
            output.print_json(*(fact._asdict() for fact in of_kind))
        else:
            output.stdout(f"{kind.capitalize()}s")
            output.print_table([(f"  {_MARKS[fact.status]}", fact.name, fact.detail) for fact in of_kind])
            output.stdout()
    problems = sum(fact.status == "problem" for fact in facts)
    if any(fact.kind == "model" and fact.status == "absent" for fact in facts):
        output.stderr("Models are fetched when first needed, or all at once by: probe-tui download")
    output.stderr(f"{counted(problems, 'problem')}, marked ✘." if problems else "No problems.")
    return output.FAILED if problems else 0


class Fact(NamedTuple):
    kind: str
    name: str
    status: _Health
    detail: str


def _examine(flags: Flags) -> Iterator[Fact]:
    """A part that is broken is reported, and the rest is still looked at."""
    yield Fact("version", "probe-tui", "ok", f"{__version__}, in {Path(paths.__file__).parents[1]}")
    yield Fact("version", "Python", "ok", f"{platform.python_version()}, on {platform.platform(terse=True)}")
    for package, module in _PACKAGES.items():
        yield _fact("version", package, partial(_version, package, module))
    yield (settings := _fact("setting", "config.yaml", _settings))
    yield _fact("setting", "themes", _themes)
    models = ModelConfig() if settings.status == "problem" else model_flags.models_from(flags)
    yield _fact("device", models.device, partial(_device, models.device))
    for needed in needed_by(models):
        yield _fact("model", needed.role, partial(_model, needed))
    if models.writer_server:
        yield _fact("server", "writer", partial(_server, "writer", models))
    if models.judge_server:
        yield _fact("server", "judge", partial(_server, "judge", models))
    for name in extras.EXTRAS:
        yield _fact("extra", name, partial(_extra, name))
    folders = {"settings": paths.config_folder, "sessions": unnamed_folder, "indexes": paths.cache_folder}
    for name, folder in folders.items():
        yield _fact("folder", name, partial(_folder, folder()))
    yield _fact("folder", "models", _model_folder)


def _fact(kind: str, name: str, look: Callable[[], _Outcome]) -> Fact:
    try:
        return Fact(kind, name, *look())
    except ProbeError as error:
        return Fact(kind, name, "problem", str(error))
    except Exception as error:  # a damaged installation can raise anything
        return Fact(kind, name, "problem", f"{first_line(error)}. Install probe-tui again.")


def _version(package: str, module: str) -> _Outcome:
    from probe_tui.models.vector_search import faiss_is_safe

    if module == "faiss" and not faiss_is_safe():
        return "ok", f"{metadata.version(package)}; on this system PyTorch finds the neighbours"
    return "ok", getattr(import_module(module), "__version__", None) or metadata.version(package)


def _settings() -> _Outcome:
    from probe_tui.ui.keymap import check_keymap

    check_keymap(load_settings().keymap)
    return (
        ("ok", str(settings_path())) if settings_path().exists() else ("absent", "none, so the defaults hold")
    )


def _themes() -> _Outcome:
    from probe_tui.ui.themes import load_themes

    themes, problems = load_themes()
    if problems:
        raise problems[0]
    return "ok", ", ".join(theme.name for theme in themes)


def _device(name: str) -> _Outcome:
    import torch

    from probe_tui.models.network.device import pick_device

    device = pick_device(name)
    if device.type == "cuda":
        gpu = torch.cuda.get_device_properties(device)
        return "ok", f"{device}: {gpu.name}, {gpu.total_memory / 1e9:.0f} GB"
    if device.type == "mps":
        return "ok", "mps: the Apple GPU"
    gpus = f"{torch.cuda.device_count()} CUDA GPUs" if torch.version.cuda else "this PyTorch has no CUDA"
    return "ok", f"cpu, threads: {torch.get_num_threads()}; {gpus}"


def _model(needed: Needed) -> _Outcome:
    from probe_tui.models.checkpoints.hub import cached_folder, is_folder, locate

    if is_folder(needed.name):
        folder = locate(needed.name, lambda *_: None).folder
    elif (cached := cached_folder(needed.name)) is None:
        return "absent", f"{needed.name}: not downloaded"
    else:
        folder = cached
    return "ok", f"{needed.name}: {megabytes(folder):,} MB"


def _server(role: Role, models: ModelConfig) -> _Outcome:
    from probe_tui.models.remote.chat_api import ServedModel
    from probe_tui.models.remote.served_writer import size_of

    model = ServedModel(role, models, lambda _: None)
    server, name = model.server, model.info.name
    offered, listed = server.models(), server.listing(name)
    if not listed:
        raise ProbeError(f"{server.name} does not list '{name}'.", suggest(name, offered))
    size = size_of(name, listed)
    weights = "" if size is None else f", {size / 1e9:.2g} billion weights"
    where = "this machine" if is_this_machine(server.url.host) else "another machine, so texts leave this one"
    return "ok", f"{name}{weights}, at {server.url.netloc.decode()} on {where}"


def _extra(name: str) -> _Outcome:
    if extras.is_installed(name):
        return "ok", extras.EXTRAS[name]
    return "absent", f"{extras.EXTRAS[name]}: {extras.install_command(name)}"


def _model_folder() -> _Outcome:
    from huggingface_hub import constants

    return _folder(Path(constants.HF_HUB_CACHE))


def _folder(path: Path) -> _Outcome:
    nearest = next(each for each in (path, *path.parents) if os.path.exists(each))  # noqa: PTH110 (it never raises)
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        return "problem", f"{path} cannot be written to. Check {nearest}."
    return ("ok", str(path)) if nearest == path else ("absent", f"{path} (made when first needed)")
