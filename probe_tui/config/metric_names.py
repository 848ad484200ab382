"""Reads how the user names a module of the `evaluate` library: its folder, and then any options."""

import os
import re
from pathlib import Path

from probe_tui.util.errors import ProbeError
from probe_tui.util.paths import typed_path


def module_target(name: str) -> tuple[Path, dict[str, str]]:
    """The module's script and its options, from FOLDER[:KEY=VALUE]... It runs nothing."""
    written, *options = re.split(r":(?=\w+=)", name)
    folder = typed_path(written)
    if not written or not os.path.isdir(folder):  # noqa: PTH112 (it never raises)
        raise ProbeError(
            f"'{name[:80]}' does not name a metric.",
            "Write it as FILE.py:NAME, or give the folder of a module of the evaluate library.",
        )
    # A clone may have another name than its script, and has the demo and tests beside it.
    scripts = [path for path in folder.glob("*.py") if path.stem not in ("app", "tests", "__init__")]
    named = [path for path in scripts if path.stem == folder.resolve().name] or scripts
    if len(named) != 1:
        raise ProbeError(
            f"{folder} is not the folder of one module of the evaluate library.",
            f"It should hold a script called {folder.resolve().name}.py.",
        )
    return named[0], {key: value for key, _, value in (option.partition("=") for option in options)}
