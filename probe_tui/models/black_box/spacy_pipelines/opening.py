"""Opens a spaCy pipeline by its package's name or its folder, as far as that is safe."""

import hashlib
from pathlib import Path
from typing import Any

from probe_tui.config.model_config import ModelConfig
from probe_tui.config.spacy_names import installed_pipelines, spacy_folder
from probe_tui.models.user_code import printing_to_stderr, reporting_errors
from probe_tui.util import extras
from probe_tui.util.errors import ProbeError


def open_pipeline(models: ModelConfig) -> tuple[Any, str, str]:
    """The pipeline, the name to record, and a hash of its files.

    A folder's config.cfg calls any function that spaCy knows, with any arguments, so a session may not name
    one. It may choose among the pipelines that the user has installed, and among no other packages.
    """
    name, folder = models.victim, spacy_folder(models.victim)
    if folder and not models.trusted:
        raise ProbeError(
            f"The session's model is a spaCy folder ({folder.name}). Loading one runs what its config names, "
            "and a session may not run any code.",
            "If you trust that folder, name it yourself with --model.",
        )
    extras.require("spacy", "A spaCy pipeline")
    if not folder and name not in (installed := installed_pipelines()):
        others = f" Installed: {', '.join(sorted(installed))}." if installed else ""
        raise ProbeError(
            f"The spaCy pipeline '{name}' is not installed.{others}",
            f"Install it beside probe-tui with `python -m spacy download {name}`, or give its folder.",
        )
    next_step = "If it has components of your own, load it in a Python file, and give --model FILE.py:NAME."
    with printing_to_stderr(), reporting_errors(f"Loading '{name}'", next_step, None):
        from spacy import util

        nlp = util.load_model_from_path(folder) if folder else util.load_model_from_package(name)
        return nlp, str(folder.resolve()) if folder else name, _hash_of(nlp.path)


def _hash_of(folder: Path | None) -> str:
    digest = hashlib.sha256()
    for file in sorted(each for each in folder.rglob("*") if each.is_file()) if folder else ():
        if file.suffix != ".pyc" and file.name != "README.md" and not file.name.startswith("."):
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return f"sha256:{digest.hexdigest()[:40]}"
