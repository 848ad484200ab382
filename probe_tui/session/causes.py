"""Groups findings by the change behind them, so that nine flips from one phrase read as one bug."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from probe_tui.session.finding import Finding

NO_CAUSE = "a change of capitals, spacing or article"


class Bug(NamedTuple):
    cause: str
    model_key: str
    findings: list[Finding]


def group_by_cause(findings: Iterable[Finding]) -> list[Bug]:
    """The largest first. A flip of several edits goes with the one that most findings share."""
    causes = [
        (finding, [(name, finding.model.key) for name in finding.causes or (NO_CAUSE,)])
        for finding in findings
    ]
    shared = Counter(cause for _, own in causes for cause in own)
    rank = {cause: place for place, (cause, _) in enumerate(shared.most_common())}
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding, own in causes:
        groups.setdefault(min(own, key=rank.__getitem__), []).append(finding)
    return sorted((Bug(*cause, found) for cause, found in groups.items()), key=lambda bug: -len(bug.findings))
