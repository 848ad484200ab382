"""What new texts are grown from: a finding, a weakness of a scan, or a topic."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.catalogue.plans import Failure, GenerateRequest
from probe_tui.core.example import Example
from probe_tui.core.results.weakness import Weakness
from probe_tui.session.batches import Batch
from probe_tui.session.finding import Finding
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError, suggest

MOST_EXAMPLES = 6
"""Of a weakness."""


class Origin(NamedTuple):
    """The sentence under which new texts are listed, their label if it is known, and what they are like."""

    example: Example
    label: str = ""
    like: tuple[Failure, ...] = ()

    def applied_to(self, request: GenerateRequest) -> GenerateRequest:
        """A label that the request gives comes first."""
        label = request.options.get("expect") or self.label
        return replace(request, options={**request.options, "expect": label}, like=self.like)


def origin_of(state: SessionState, findings: Sequence[Finding]) -> Origin:
    """The first that is a real failure gives the label. Those with another are left out."""
    if not (real := [each for each in findings if not (each.dismissed or each.called_invalid)]):
        raise ProbeError("There is no real failure here to grow from.", "If there is one, confirm it first.")
    real.sort(key=lambda each: (not each.confirmed, not each.stands))
    like = (
        Failure(each.variant.text, each.variant.example.text if each.is_flip else "")
        for each in real
        if each.label == real[0].label
    )
    example = state.examples[real[0].variant.example.id]
    return Origin(example, real[0].label, tuple(dict.fromkeys(like))[:MOST_EXAMPLES])


def examples_of(state: SessionState, weakness: Weakness) -> list[Finding]:
    return [state.findings[name] for name in state.scan.findings_under(weakness)] if state.scan else []


def origin_named(state: SessionState, name: str) -> Origin:
    """`name` is a finding's id, or a weakness's id, name or place in the scan's list."""
    if name in state.findings:
        return origin_of(state, [state.findings[name]])
    weaknesses = state.scan.listed if state.scan else []
    for place, weakness in enumerate(weaknesses, 1):
        if name in (weakness.id, weakness.name, weakness.full_name, str(place)):
            return origin_of(state, examples_of(state, weakness))
    known = [*(each.id for each in weaknesses), *state.findings]
    raise ProbeError(
        f"The session has no finding or weakness '{name[:60]}'.",
        suggest(name, known) if known else "Attack or scan some rows first.",
    )


def earlier_origin(batches: Iterable[Batch], example: Example, generator: str) -> Origin:
    """What this generator last wrote from under this sentence, so that asking again gives more of it."""
    own = [
        each.request
        for each in batches
        if (each.example.id, each.request.generator) == (example.id, generator)
    ]
    return Origin(example, str(own[-1].options.get("expect", "")), own[-1].like) if own else Origin(example)
