"""Tells whether a victim's name means a spaCy pipeline, without importing spaCy or the pipeline."""

import os
import re
from pathlib import Path

from probe_tui.util.paths import typed_path

_OFFICIAL = re.compile(r"[a-z]{2,3}_(core|dep|ent|sent)_(web|news|wiki|ud)_(sm|md|lg|trf)")


def spacy_folder(name: str) -> Path | None:
    """A folder that `nlp.to_disk` wrote, or the one in a package's folder or in `spacy train`'s output."""
    try:
        path = typed_path(name)
        inner = [path / "model-best", *sorted(path.glob(f"{path.name}-*"))] if name and path.is_dir() else []
        is_other = (path / "config.json").exists()
        folders = [path] if is_other else [path, *inner]
        return next((each for each in folders if name and _is_pipeline(each)), None)
    except (OSError, ValueError):
        return None


def _is_pipeline(folder: Path) -> bool:
    return all(os.path.isfile(folder / file) for file in ("config.cfg", "meta.json"))  # noqa: PTH113


def installed_pipelines() -> set[str]:
    """The packages that declare themselves spaCy pipelines."""
    from importlib import metadata  # slow to import

    return metadata.entry_points(group="spacy_models").names


def is_spacy_name(name: str) -> bool:
    if spacy_folder(name):
        return True
    if not name.isidentifier() or os.path.isfile(f"{name}/config.json"):  # noqa: PTH113
        return False
    return bool(_OFFICIAL.fullmatch(name)) or name in installed_pipelines()
