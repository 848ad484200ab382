"""One transformation's line in the catalogue."""

from dataclasses import dataclass
from typing import Literal, get_args

from probe_tui.core.entry import Entry, Need
from probe_tui.core.roles import Subject

Group = Literal["morphology", "syntax", "paradigmatic relation", "pragmatics"]
GROUPS: tuple[Group, ...] = get_args(Group)
Tongue = Literal["English", "Chinese", "any"]


@dataclass(frozen=True)
class Transformation(Entry):
    """It is offered only for the tasks that it names."""

    kind: str = "transformation"
    group: Group = "morphology"
    keeps: tuple[Subject, ...] = ()
    """The tasks whose right answer stays as it was."""
    sets: tuple[Subject, ...] = ()
    """The tasks for which it changes the right answer, and says to what."""
    probes: tuple[Subject, ...] = ()
    """The tasks for which the text has no right answer any more, so that only agreement is of interest."""
    language: Tongue = "English"

    def effect_on(self, subject: Subject) -> Literal["keeps", "sets", "probes"] | None:
        effects: tuple[Literal["keeps", "sets", "probes"], ...] = ("keeps", "sets", "probes")
        return next((effect for effect in effects if subject in getattr(self, effect)), None)


def transformation(
    name: str,
    module: str,
    group: Group,
    description: str,
    *,
    keeps: tuple[Subject, ...] = (),
    sets: tuple[Subject, ...] = (),
    probes: tuple[Subject, ...] = (),
    needs: tuple[Need, ...] = (),
    language: Tongue = "English",
) -> Transformation:
    """Its function has its name, and lies in that module of `perturb/transformations`."""
    target = f"probe_tui.perturb.transformations.{module}:{name.replace('-', '_')}"
    return Transformation(
        name,
        description,
        target,
        needs,
        group=group,
        keeps=keeps,
        sets=sets,
        probes=probes,
        language=language,
    )
