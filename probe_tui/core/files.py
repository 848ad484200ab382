"""Writes that either finish or leave the old file as it was."""

import os
import secrets
import shutil
from pathlib import Path

from probe_tui.core.errors import ProbeError, first_line


def cannot_write(path: Path, error: OSError) -> ProbeError:
    return ProbeError(f"Cannot write {path}: {first_line(error)}.", "Save it somewhere else.")


def write_atomically(path: Path, content: bytes) -> None:
    path = path.resolve()  # replace what a link points to, not the link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
