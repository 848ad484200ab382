"""Where sessions are recorded before they have a name, and which ones were used last."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from probe_tui.core.files import write_atomically
from probe_tui.core.paths import data_folder

MAX_RECENT = 50


def unnamed_folder() -> Path:
    return data_folder() / "sessions"


def unnamed_path() -> Path:
    stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}"
    names = (f"{stem}{f'-{number}' if number else ''}.yaml" for number in range(1000))
    return next(path for name in names if not (path := unnamed_folder() / name).exists())


def recent() -> list[Path]:
    """Those that still exist, the one written last first."""
    times = {}
    for path in {*_named(), *unnamed_folder().glob("*.yaml")}:
        with suppress(OSError, ValueError):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: -times[path])[:MAX_RECENT]


def remember(path: Path) -> None:
    paths = dict.fromkeys(map(str, [path.resolve(), *_named()]))
    with suppress(OSError):  # the list is a convenience; the session itself is safe
        write_atomically(data_folder() / "recent.json", json.dumps(list(paths)[:MAX_RECENT]).encode())


def _named() -> list[Path]:
    try:
        return [Path(name) for name in json.loads((data_folder() / "recent.json").read_bytes())]
    except (OSError, ValueError, TypeError):
        return []
