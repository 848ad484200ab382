"""Reads and writes files, and says in plain words what went wrong."""

import codecs
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from probe_tui.core.errors import ProbeError, first_line
from probe_tui.core.paths import typed_path

MAX_YAML_CHARACTERS = 8_000_000


def cannot_read(path: Path, error: Exception) -> ProbeError:
    return ProbeError(f"Cannot read {path}: {first_line(error)}.", "Check the path.")


def cannot_write(path: Path, error: OSError) -> ProbeError:
    return ProbeError(f"Cannot write {path}: {first_line(error)}.", "Save it somewhere else.")


def encoding_of(content: bytes) -> str:
    """UTF-8, unless a byte-order mark says otherwise. Encoding with it writes a mark again."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"


def read_source(path: Path) -> tuple[str, str]:
    """A YAML file that a person wrote: its text, with its own line breaks, and its encoding."""
    try:
        if path.exists() and not path.is_file():
            raise ProbeError(f"{path} is not a file.", "Give the path of a .yaml file.")
        with path.open("rb") as file:
            content = file.read(4 * MAX_YAML_CHARACTERS + 4)
    except (OSError, ValueError) as error:  # ValueError is for a NUL in the path
        raise cannot_read(path, error) from error
    try:
        return content.decode(encoding := encoding_of(content)), encoding
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ProbeError(f"{path}, line {line}: not UTF-8 text.", "Save it again as UTF-8.") from error


def write_atomically(path: Path, content: bytes) -> None:
    """It either finishes, or leaves the old file as it was."""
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
        with typed_path(path).open("rb") as file:
            return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()[:40]}"
    except (OSError, ValueError) as error:
        raise cannot_read(path, error) from error


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from error
