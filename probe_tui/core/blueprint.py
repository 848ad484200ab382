"""A recipe of the user's own: parts by name, with their options. docs/recipes.md has the file's layout."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct

from probe_tui.core.errors import ProbeError, suggest
from probe_tui.core.forms import convert, located
from probe_tui.core.options import AnyOption, Option, OptionValue, Selection, check_options
from probe_tui.core.paths import config_folder
from probe_tui.core.recipe_entries import BUILT_IN

SLIPS = (
    "swap", "delete", "double", "key", "insert", "substitute", "space",
    "look-alike", "homoglyph", "invisible", "backspace", "reorder", "same-sound",
)  # fmt: skip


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
    needs: str = ""
    options: tuple[AnyOption, ...] = ()


def _count(default: int) -> Option:
    return Option("count", default, "", 1, 1000)


def _share(name: str, default: float) -> Option:
    return Option(name, default, "", 0, 1)


def _switch(name: str, default: str = "no") -> Selection:
    return Selection(name, default, "", ("no", "yes"), only_one=True)


_RANK = Selection("rank", "unknown", "", ("unknown", "deletion", "gradient"), only_one=True)
_CROWD = (Option("population", 60, "", 2, 1000), Option("generations", 20, "", 1, 1000))
_ACTIONS = Selection("actions", "replace", "", ("replace", "insert", "merge"))

PARTS = {
    "perturbations": {
        "synonyms": Kind("synonyms", (_count(50),)),
        "wordnet": Kind("", (_count(30), _switch("any_form"))),
        "victim-neighbours": Kind("victim_neighbours", (_count(40),)),
        "unmasked-lm": Kind("masked_lm", (_count(48),)),
        "masked-lm": Kind("masked_lm", (_count(50), _ACTIONS, _share("least", 0.0))),
        "inflections": Kind(),
        "characters": Kind(
            "",
            (
                Selection("kinds", "swap,delete,key,insert", "", SLIPS),
                Option("each", 0, "", 0, 1000),
                _switch("inner", "yes"),
                Option("shortest", 4, "", 1, 100),
            ),
        ),
    },
    "constraints": {
        "no-stop-words": Kind(),
        "whole-words": Kind("", (_switch("dictionary", "yes"),)),
        "no-antonyms": Kind(),
        "same-part-of-speech": Kind("", (_switch("nouns_for_verbs"),)),
        "word-similarity": Kind("", (_share("least", 0.5),)),
        "sentence-similarity": Kind(
            "encoder", (_share("least", 0.8), Option("window", 15, "", 0, 1000), _switch("skip_short"))
        ),
        "grammar": Kind("judge"),
        "most-words": Kind("", (_count(1),)),
    },
    "search": {
        "greedy": Kind("", (_RANK,)),
        "saliency": Kind(),
        "best-first": Kind(),
        "beam": Kind("gradients", (Option("width", 3, "", 1, 100),)),
        "genetic": Kind("", _CROWD),
        "swarm": Kind("", _CROWD),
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
    folder = config_folder() / "recipes"
    return {path.stem: path for pattern in ("*.yml", "*.yaml") for path in sorted(folder.glob(pattern))}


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
    if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e-?\d+)?", text):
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


def needs_of_parts(blueprint: Blueprint) -> list[str]:
    sections = blueprint.perturbations, blueprint.constraints, (blueprint.search,)
    kinds = (PARTS[name][part.name] for name, parts in zip(PARTS, sections, strict=True) for part in parts)
    return list(dict.fromkeys(["lexicon", *(kind.needs for kind in kinds if kind.needs)]))
