"""What a scan is asked to do, and the rows that it does it on."""

from typing import cast

from msgspec import Struct

from probe_tui.catalogue.recipes import SEED
from probe_tui.core.example import Example
from probe_tui.core.options import Option, Selection
from probe_tui.core.roles import SUBJECTS, Subject
from probe_tui.core.threat import Threat, checked_threat
from probe_tui.util.errors import ProbeError

MAX_SECONDS = 120.0
_SECONDS, _QUERIES = Option("max_seconds", MAX_SECONDS, "", 1), Option("max_queries", 1, "", 1)
_SUBJECT = Selection("subject", "", "", tuple(SUBJECTS), only_one=True)


class ScanConfig(Struct, frozen=True, omit_defaults=True):
    """The settings of a scan. Part of the session format."""

    max_seconds: float = MAX_SECONDS
    max_queries: int | None = None
    threat: Threat | None = None
    """Without it, both threats if the model is a filter, and otherwise `natural`."""
    judge: bool = True
    subject: Subject | None = None
    seed: int = 0
    loop: bool = False
    """Whether a writer rewords the rows that no edit breaks."""


def make_scan_config(
    max_seconds: float,
    max_queries: int | None,
    threat: str | None,
    judge: bool,
    subject: str | None,
    seed: int,
    loop: bool = False,
) -> ScanConfig:
    """It refuses what a user should not give, or a session should not hold."""
    if loop and not judge:
        raise ProbeError("The loop needs the judge.", "Turn the judge on, or the loop off.")
    return ScanConfig(
        float(_SECONDS.check(max_seconds)),
        None if max_queries is None else int(_QUERIES.check(max_queries)),
        None if threat is None else checked_threat(threat),
        judge,
        None if subject is None else cast(Subject, _SUBJECT.check(subject)),
        int(SEED.check(seed)),
        loop,
    )


class ScanData(Struct, frozen=True, omit_defaults=True):
    """The rows that a scan may use: a sample, if the input is large. Part of the session format."""

    rows: tuple[Example, ...]
    columns: dict[str, tuple[str, ...]] = {}
    """The input's other columns, with a value for each row."""
    source: str = ""
    """The name of the input."""
    source_rows: int = 0
    """How many rows the input has."""
