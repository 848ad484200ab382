"""Tells whether a victim's name means a pickle, or a folder that holds one, without opening it."""

import os
import re
from pathlib import Path

from probe_tui.util.paths import typed_path

SETFIT_HEAD = "model_head.pkl"
_FILE = re.compile(r"(?!https?://).*\.(pkl|pickle|joblib)(\.(gz|bz2|xz|lzma|z))?", re.IGNORECASE | re.DOTALL)


def is_pickle_file(name: str) -> bool:
    """By its ending. It need not exist."""
    return _FILE.fullmatch(name) is not None and not os.path.isdir(typed_path(name))  # noqa: PTH112


def pickle_of(name: str) -> Path | None:
    """The file that loading this victim from this machine would unpickle."""
    if is_pickle_file(name):
        return typed_path(name)
    head = typed_path(name) / SETFIT_HEAD
    return head if name and os.path.isfile(head) else None  # noqa: PTH113 (it never raises)
