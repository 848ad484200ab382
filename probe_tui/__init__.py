"""A terminal workbench for red-teaming text models. `load` opens its Python API."""

from typing import TYPE_CHECKING, Any

from probe_tui.util.errors import ProbeError
from probe_tui.util.version import __version__

if TYPE_CHECKING:
    from probe_tui.api import export_dataset, load, load_judge

__all__ = ["ProbeError", "__version__", "export_dataset", "load", "load_judge"]


def __getattr__(name: str) -> Any:
    # Late, so that the command line and the engine's process do not pay for it.
    if name in ("export_dataset", "load", "load_judge"):
        from importlib import import_module

        return getattr(import_module("probe_tui.api"), name)
    raise AttributeError(f"module 'probe_tui' has no attribute {name!r}")
