"""The user's defaults, from config.yaml in the platform's config folder. A flag overrides each."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_type_hints

import msgspec
import yaml

from probe_tui.catalogue import recipes
from probe_tui.catalogue.plans import Space
from probe_tui.config.model_choice import JUDGE_CAP, REQUEST_LIMITS, THE_WRITERS, read_server
from probe_tui.config.model_config import check_device
from probe_tui.core.threat import Threat
from probe_tui.util.errors import ProbeError, suggest
from probe_tui.util.files import read_source, write_atomically, writing_to
from probe_tui.util.paths import config_folder
from probe_tui.util.schema import at, convert, mapping, reading


class Settings(msgspec.Struct, frozen=True):
    model: str | None = None
    device: str | None = None
    masked_lm: str | None = None
    encoder: str | None = None
    nli: str | None = None
    causal_lm: str | None = None
    writer: str | None = None
    writer_server: str | None = None
    judge_server: str | None = None
    judge_model: str | None = None
    max_judge_requests: int | None = None
    max_requests: int | None = None
    timeout: float | None = None
    concurrency: int | None = None
    recipe: str | None = None
    threat: Threat | None = None
    fast: bool | None = None
    strict: bool | None = None
    vectors: str | None = None
    seed: int | None = None
    max_queries: int | None = None
    max_seconds: float | None = None
    max_change: float | None = None
    speed: Literal["slow", "normal", "fast", "full"] = "normal"
    space: Space = "semantic"
    record: bool = True
    author: str | None = None
    theme: str = "dark"
    keymap: dict[str, str] = {}


def settings_path() -> Path:
    return config_folder() / "config.yaml"


def bad_setting(key: str, error: ProbeError) -> ProbeError:
    return ProbeError(f"{settings_path()}, key '{key}': {error.cause}", error.next_step)


def load_settings() -> Settings:
    if not (path := settings_path()).exists():
        return Settings()
    return _parse(read_source(path)[0], path)


def save_settings(changes: Mapping[str, str | None]) -> None:
    """Sets these keys, or with None removes them. The file's other lines, and its comments, stay."""
    path = settings_path()
    text, encoding = read_source(path) if path.exists() else ("", "utf-8")
    wanted = msgspec.structs.replace(_parse(text, path), **changes)
    for key, value in changes.items():
        line = "" if value is None else yaml.safe_dump({key: value}, width=math.inf, allow_unicode=True)
        if old := re.search(rf"^{key} *:.*\n?", text, re.MULTILINE):
            text = text[: old.start()] + line + text[old.end() :]
        elif line:
            text += line if text.endswith("\n") or not text else f"\n{line}"
    try:
        is_right = _parse(text, path) == wanted
    except ProbeError:
        is_right = False
    if not is_right:
        raise ProbeError(f"The layout of {path} leaves no safe place for the change.", "Edit it by hand.")
    with writing_to(path):
        write_atomically(path, text.encode(encoding), private=True)  # an address may hold a password


def _parse(text: str, path: Path) -> Settings:
    with reading(text, str(path), as_text=False) as document:
        values, kinds = mapping({} if document is None else document, "the file"), get_type_hints(Settings)
        for key, value in values.items():
            with at(key, label=f"key '{key}'"):
                if key not in kinds:
                    raise ProbeError("there is no such setting.", suggest(key, kinds))
                values[key] = convert(value, kinds[key], "it")
                _check(key, values[key])
    return Settings(**values)


def _check(key: str, value: Any) -> None:
    if key == "recipe":
        recipes.make_plan(value)
    elif key == "seed":
        recipes.SEED.check(value)
    elif key == "device":
        check_device(value)
    elif key.endswith("_server") and (key, value) != ("judge_server", THE_WRITERS):
        read_server(value, key.removesuffix("_server"))
    elif key in REQUEST_LIMITS:
        REQUEST_LIMITS[key].check(value)
    elif key == JUDGE_CAP.name:
        JUDGE_CAP.check(value)
    elif key.startswith("max_"):
        recipes.make_plan(given={key: value})
    elif key == "keymap" and not "".join(value.values()).isprintable():
        raise ProbeError("a key has a hidden character in it.", "Type it again.")
