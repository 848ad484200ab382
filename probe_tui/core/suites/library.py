"""Finds and reads suites: the shipped ones, the user's own, and any file."""

import codecs
import os
from pathlib import Path

from probe_tui.core.errors import ProbeError, first_line, suggest
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.paths import bundled_folder, config_folder
from probe_tui.core.roles import class_roles
from probe_tui.core.safe_yaml import MAX_CHARACTERS
from probe_tui.core.suites.parse import parse_suite
from probe_tui.core.suites.suite import Suite

_SUFFIXES = (".yml", ".yaml")


def own_folder() -> Path:
    return config_folder() / "suites"


def _named() -> dict[str, Path]:
    """One of the user's outranks a shipped one of its name."""
    folders = (bundled_folder("suites"), own_folder())
    return {path.stem: path for at in folders for end in _SUFFIXES for path in sorted(at.glob(f"*{end}"))}


def suite_names() -> list[str]:
    return sorted(_named())


def default_suite(model: ModelInfo) -> str | None:
    if model.kind == "answers":
        return "qa"
    roles = class_roles(model.labels) if model.kind == "classes" else {}
    if "entailment" in roles:
        return "nli"
    if "same" in roles:
        return "paraphrase"
    return "sentiment" if {"positive", "negative"} <= roles.keys() and not model.reads_pairs else None


def find_suite(name_or_path: str) -> Path:
    if name_or_path in (named := _named()):
        return named[name_or_path]
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (it never raises)
    if path.suffix or len(path.parts) > 1 or os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return path
    raise ProbeError(f"'{name_or_path[:60]}' is neither a suite nor a file.", suggest(name_or_path, named))


def is_shipped(name_or_path: str) -> bool:
    return find_suite(name_or_path).resolve().parent == bundled_folder("suites").resolve()


def read_source(path: Path) -> tuple[str, str]:
    """The file's text, with its own line breaks, and the encoding that writes it back."""
    try:
        if path.exists() and not path.is_file():
            raise ProbeError(f"{path} is not a file.", "Give the path of a .yaml file.")
        with path.open("rb") as file:
            content = file.read(4 * MAX_CHARACTERS + 4)
        is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if is_wide else "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        return content.decode(encoding), encoding
    except OSError as error:
        raise ProbeError(f"Cannot read {path}: {first_line(error)}.", "Check the path.") from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ProbeError(f"{path}, line {line}: not UTF-8 text.", "Save it again as UTF-8.") from error


def read_suite(name_or_path: str) -> Suite:
    path = find_suite(name_or_path)
    suite = parse_suite(read_source(path)[0], str(path), path.stem)
    if not suite.tests:
        raise ProbeError(f"{path} has no tests.", "List them under 'tests'; docs/suites.md has the keys.")
    return suite
