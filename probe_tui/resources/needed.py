"""Lists the checkpoints that a choice of models needs, for `download` and `doctor`."""

from pathlib import Path
from typing import NamedTuple

from probe_tui.config.model_config import ZERO_SHOT_MODEL, ModelConfig
from probe_tui.models.loading import victim_kind
from probe_tui.resources.languages import CHINESE_MASKED_LM, MULTILINGUAL, STAND_INS


class Needed(NamedTuple):
    role: str
    name: str
    revision: str = ""
    trusted: bool = False


def needed_by(models: ModelConfig, everything: bool = False) -> list[Needed]:
    """Each once. Functions and served models have no checkpoint here."""
    found = []
    if victim_kind(models).is_checkpoint:
        found.append(Needed("victim", models.victim, models.revision, models.trusted))
    for role in ModelConfig.helper_roles():
        found.append(Needed(role, models.name_of(role)))
        if everything or models.name_of(role) == models.victim:  # a model never judges itself
            found += [Needed(f"spare {role}", name) for name in STAND_INS.get(role, ())]
    if not models.writer_server:
        found.append(Needed("writer", models.writer))
    if everything:
        found += [Needed("zero-shot", ZERO_SHOT_MODEL), Needed("Chinese masked_lm", CHINESE_MASKED_LM)]
        found.append(Needed("reader", models.reader))
        found += [Needed(f"multilingual {role}", name) for role, name in MULTILINGUAL.items()]
    once: dict[tuple[str, str], Needed] = {}
    for each in found:
        once.setdefault((each.name, each.revision), each)
    return list(once.values())


def megabytes(folder: Path) -> int:
    return round(sum(file.stat().st_size for file in folder.iterdir() if file.is_file()) / 1e6)
