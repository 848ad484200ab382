"""Writes that either finish or leave the old file as it was."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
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


def revision_of(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise ProbeError(f"{path} is not a file.", "Check the path.")
        with path.expanduser().open("rb") as file:
            return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()[:40]}"
    except OSError as error:
        raise ProbeError(f"Cannot read {path}: {first_line(error)}.", "Check the path.") from error


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from error
