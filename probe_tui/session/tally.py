"""Raw, judged-valid and confirmed flips. Every summary, report and export counts them here."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from probe_tui.core.plurals import counted
from probe_tui.session.finding import Finding

Standing = Literal["all", "valid", "confirmed"]


class Tally(NamedTuple):
    flips: int
    valid: int
    """By the judge, whatever a reviewer said."""
    confirmed: int
    """By a person, whatever the judge said."""

    def __str__(self) -> str:
        return f"{counted(self.flips, 'flip')}, {self.valid:,} judged valid, {self.confirmed:,} confirmed"


NO_FLIPS = Tally(0, 0, 0)


def tally(findings: Iterable[Finding]) -> Tally:
    flips = valid = confirmed = 0
    for finding in findings:
        flips += 1
        valid += finding.judged_valid
        confirmed += finding.confirmed
    return Tally(flips, valid, confirmed)


def only(findings: Iterable[Finding], standing: Standing) -> list[Finding]:
    """Under `valid`, a person's verdict outranks the judge's."""
    if standing == "all":
        return list(findings)
    return [
        finding
        for finding in findings
        if finding.confirmed or (standing == "valid" and finding.judged_valid and not finding.dismissed)
    ]
