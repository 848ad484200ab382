"""A recipe of the user's own: parts by name, with their options. docs/recipes.md has the file's layout."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct

from probe_tui.core.entry import Entry, Need, PerturbationEntry, needs_of
from probe_tui.core.errors import ProbeError, suggest
from probe_tui.core.forms import convert, located
from probe_tui.core.options import AnyOption, Option, OptionValue, Selection, check_options
from probe_tui.core.paths import config_folder, yaml_files
from probe_tui.core.perturbation_entries import PERTURBATIONS, switch
from probe_tui.core.recipe_entries import BUILT_IN, CROWD


class Part(Struct, frozen=True, omit_defaults=True):
    name: str
    options: dict[str, OptionValue] = {}


class Blueprint(Struct, frozen=True, omit_defaults=True):
    """Part of the session format."""

    perturbations: tuple[Part, ...]
    search: Part
    constraints: tuple[Part, ...] = ()
    description: str = ""
    max_change: float = 0.4


@dataclass(frozen=True)
class Kind:
    """A constraint or a search. attacks/assembly.py builds them."""

    needs: tuple[Need, ...] = ()
    options: tuple[AnyOption, ...] = ()


def _least(default: float) -> Option:
    return Option("least", default, "", 0, 1)


_RANK = Selection("rank", "unknown", "", ("unknown", "deletion", "gradient"), only_one=True)

PARTS: dict[str, Mapping[str, Kind | PerturbationEntry]] = {
    "perturbations": PERTURBATIONS,
    "constraints": {
        "no-stop-words": Kind(),
        "whole-words": Kind(options=(switch("dictionary", "", "yes"),)),
        "no-antonyms": Kind(),
        "same-part-of-speech": Kind(options=(switch("nouns_for_verbs", ""),)),
        "word-similarity": Kind(options=(_least(0.5),)),
        "sentence-similarity": Kind(
            ("encoder",), (_least(0.8), Option("window", 15, "", 0, 1000), switch("skip_short", ""))
        ),
        "grammar": Kind(("judge",)),
        "most-words": Kind(options=(Option("count", 1, "", 1, 1000),)),
    },
    "search": {
        "greedy": Kind(options=(_RANK,)),
        "saliency": Kind(),
        "best-first": Kind(),
        "beam": Kind(("gradients",), (Option("width", 3, "", 1, 100),)),
        "genetic": Kind(options=CROWD),
        "swarm": Kind(options=CROWD),
    },
}


class _File(Struct, frozen=True):
    perturbations: Any
    search: Any
    constraints: Any = ()
    name: str = ""
    description: str = ""
    max_change: float = 0.4


def own_recipes() -> dict[str, Path]:
    """By their files' names."""
    return yaml_files(config_folder() / "recipes")


def read_blueprint(path: Path) -> tuple[str, Blueprint]:
    from probe_tui.core.safe_yaml import load_file

    document = load_file(path, as_text=True)
    with located(str(path)):
        file = convert(document, _File)
        perturbations, constraints, searches = map(
            _parts, (file.perturbations, file.constraints, file.search)
        )
        if len(searches) != 1:
            raise ProbeError("a recipe has one search.", "Write it like 'search: greedy'.")
        blueprint = Blueprint(perturbations, searches[0], constraints, file.description, file.max_change)
        name = file.name or path.stem
        return path.name if any(entry.name == name for entry in BUILT_IN) else name, checked(blueprint)


def _parts(written: Any) -> tuple[Part, ...]:
    """Each is a name, or a name with its options under it. A lone one needs no dash."""
    parts = []
    for each in written if isinstance(written, list | tuple) else [written]:
        for name, options in each.items() if isinstance(each, dict) else [(each, None)]:
            if not isinstance(name, str) or not isinstance(options, dict | None):
                raise ProbeError(
                    f"'{name}' is not written as a part.", "Write it like '- wordnet: {count: 10}'."
                )
            parts.append(Part(name, {key: _typed(value) for key, value in (options or {}).items()}))
    return tuple(parts)


def _typed(value: Any) -> Any:
    if isinstance(value, list):
        return ",".join(map(str, value))
    text = str(value).strip().lower()
    if re.fullmatch(r"-?(\d{1,20}(\.\d*)?|\.\d+)(e-?\d+)?", text):
        return int(text) if text.lstrip("-").isdecimal() else float(text)
    return {"true": "yes", "false": "no"}.get(text, value)


def checked(blueprint: Blueprint) -> Blueprint:
    """With every default filled in."""
    if not blueprint.perturbations:
        raise ProbeError("it has no perturbation.", suggest("", PARTS["perturbations"]))
    if not 0 <= blueprint.max_change <= 1:
        raise ProbeError(f"max_change cannot be {blueprint.max_change}.", "Give a number from 0 to 1.")
    return Blueprint(
        tuple(_checked("perturbations", part) for part in blueprint.perturbations),
        _checked("search", blueprint.search),
        tuple(_checked("constraints", part) for part in blueprint.constraints),
        blueprint.description,
        blueprint.max_change,
    )


def _checked(section: str, part: Part) -> Part:
    if part.name not in PARTS[section]:
        raise ProbeError(f"'{section}' has no part named '{part.name}'.", suggest(part.name, PARTS[section]))
    try:
        return Part(
            part.name, check_options(f"'{part.name}'", PARTS[section][part.name].options, part.options)
        )
    except ProbeError as error:  # in a file, an option is a key and not a flag
        raise ProbeError(re.sub(r"^--", f"under '{part.name}', ", error.cause), error.next_step) from error


def as_entry(name: str, blueprint: Blueprint) -> Entry:
    sections = blueprint.perturbations, blueprint.constraints, (blueprint.search,)
    needs: list[Need] = ["lexicon"]
    for section, parts in zip(PARTS, sections, strict=True):
        for part in parts:
            kind = PARTS[section][part.name]
            needs += needs_of(kind, part.options) if isinstance(kind, Entry) else kind.needs
    sources = (PERTURBATIONS[part.name].english_source for part in blueprint.perturbations)
    return Entry(
        name,
        blueprint.description or "Your own recipe",
        "",
        tuple(dict.fromkeys(needs)),
        max_change=blueprint.max_change,
        english_source=next(filter(None, sources), ""),
    )
