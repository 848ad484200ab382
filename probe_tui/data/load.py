"""Gets a file's bytes without hanging or filling the memory."""

import stat
from pathlib import Path

from probe_tui.core.errors import ProbeError, first_line
from probe_tui.core.visible import visible

MAX_BYTES = 500_000_000


def load_bytes(path: Path) -> bytes:
    name = visible(str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise ProbeError(f"{name} is a folder.", "Name a file inside it.")
        if not stat.S_ISREG(status.st_mode):
            raise ProbeError(
                f"{name} is a device or a pipe, which may never end.",
                "Name an ordinary file, or pass - and pipe the data in.",
            )
        check_size(status.st_size, name)
        return path.read_bytes()
    except FileNotFoundError:
        raise ProbeError(f"{name} does not exist.", "Check the path.") from None
    except (OSError, ValueError, MemoryError) as error:
        raise ProbeError(
            f"Cannot read {name}: {first_line(error)}.", "Check the path and its permissions."
        ) from None


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise ProbeError(
            f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.", "Split it into smaller files."
        )
