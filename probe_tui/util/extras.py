"""The optional parts of the product, and what to say when one is not installed."""

import shlex
import sys
from importlib.util import find_spec

from probe_tui.util.errors import ProbeError

EXTRAS = {
    "chinese": "changing Chinese text",
    "datasets": "Hugging Face datasets",
    "evaluate": "metric modules of the evaluate library",
    "gif": "GIF export",
    "peft": "PEFT adapters",
    "ray": "runs over several workers",
    "spacy": "spaCy pipelines",
}

_MODULES = {
    "chinese": ("pypinyin", "rjieba"),
    "datasets": ("datasets",),
    "evaluate": ("evaluate",),
    "gif": ("fontTools", "manimgx_fonts", "manimgx_fonts_cjk", "matplotlib", "PIL"),
    "peft": ("peft",),
    "ray": ("ray",),
    "spacy": ("spacy",),
}


def is_installed(extra: str) -> bool:
    """Whether the extra's packages are there. It imports none of them."""
    return all(_can_import(module) for module in _MODULES[extra])


def install_command(extra: str) -> str:
    """The command that installs the extra here. It never names probe-tui, a stranger's package on PyPI."""
    if _can_import("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:  # uv makes its environments without pip
        installer = ["uv", "pip", "install", "--python", sys.executable]
    return shlex.join([*installer, *_requirements(extra)])


def require(extra: str, what: str) -> None:
    """Raises unless the extra is installed. `what` begins the message, such as "GIF export"."""
    if not is_installed(extra):
        raise ProbeError(f"{what} needs the extra '{extra}'.", f"Run: {install_command(extra)}")


def _can_import(module: str) -> bool:
    """A user's own folder called `datasets` is found too, but has no origin."""
    found = find_spec(module)
    return found is not None and found.origin is not None


def _requirements(extra: str) -> list[str]:
    from importlib import metadata  # slow to import

    try:
        declared = metadata.requires("probe-tui") or []
    except metadata.PackageNotFoundError:  # a checkout that was only put on the path
        return [f".[{extra}]"]
    marked = (line.partition(";") for line in declared)
    return [name.strip() for name, _, marker in marked if marker.replace('"', "'").endswith(f"'{extra}'")]
