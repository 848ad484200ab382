"""A session in memory, and the bytes of its file."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from probe_tui.protocol.events import Event
from probe_tui.session import json_line
from probe_tui.session.finding import Finding
from probe_tui.session.reducer import reduce
from probe_tui.session.state import SessionState
from probe_tui.session.wording import judge_words
from probe_tui.util.version import __version__

FORMAT = 1
MAX_BYTES = 256_000_000


class TimedEvent(NamedTuple):
    delay: float
    """Seconds since the entry before."""
    event: Event | None
    """None if the reader skipped it. Its line is saved again all the same."""
    line: str


@dataclass
class Session:
    """A list of timed events, and the state that they add up to."""

    seed: int = 0
    finished: bool = False
    entries: list[TimedEvent] = field(default_factory=list)
    state: SessionState = field(default_factory=SessionState)
    other_keys: dict[str, Any] = field(default_factory=dict)
    """Header keys that this version does not know, kept for the next save."""
    torn: bool = False
    """Whether the file's last event was cut short, and dropped."""
    reformatted: bool = False
    """Whether a person changed the file's layout, which the next save will not keep."""

    def add(self, event: Event, delay: float = 0.0) -> TimedEvent:
        delay = round(delay, 2)
        line = json_line.dump({**msgspec.to_builtins(event), "delay": delay})
        return self.append(TimedEvent(delay, event, line))

    def append(self, entry: TimedEvent) -> TimedEvent:
        if entry.event is not None:
            reduce(self.state, entry.event)
        self.entries.append(entry)
        return entry

    def to_bytes(self) -> bytes:
        status = "finished" if self.finished else "recording"
        lines = [
            f"format: {FORMAT}",
            f'version: "{__version__}"',
            f"seed: {self.seed}",
            f'status: "{status}"',
        ]
        lines += [f"{json_line.dump(key)}: {json_line.dump(value)}" for key, value in self.other_keys.items()]
        tally = self.state.tally
        absent = ("wrong",) * (not tally.wrong) + ("evasion",) * (not tally.evasion_flips)
        absent += ("written",) * (not tally.written)
        counts = {name: n for name, n in tally._asdict().items() if not name.startswith(absent)}
        lines += [f"counts: {json_line.dump(counts)}", *_listed("findings", self.state.flips)]
        if tally.wrong:
            lines += _listed(
                "already_wrong", [row for row in self.state.findings.values() if not row.is_flip]
            )
        return "\n".join([*lines, "events:", ""]).encode() + b"".join(map(event_bytes, self.entries))


def event_bytes(entry: TimedEvent) -> bytes:
    return f"- {entry.line}\n".encode()


def _listed(heading: str, findings: list[Finding]) -> list[str]:
    lines = [f"{heading}:" if findings else f"{heading}: []"]
    for finding in findings:
        for index, (key, value) in enumerate(_summary(finding).items()):
            lines.append(f"{'  ' if index else '- '}{key}: {json_line.dump(value)}")
    return lines


def _summary(finding: Finding) -> dict[str, Any]:
    """A finding as the header lists it for people. Loading ignores it, and uses the events."""
    example, is_flip = finding.variant.example, finding.is_flip
    return {
        "id": finding.id,
        **({"premise": example.fields["premise"]} if "premise" in example.fields else {}),
        **({"before": example.text, "after": finding.variant.text} if is_flip else {"text": example.text}),
        "label": finding.label,
        **({"model_labelled": True} if finding.is_model_labelled else {}),
        "predicted": finding.predicted,
        **({} if finding.threat == "natural" else {"threat": finding.threat}),
        **({"judge": finding.validity and judge_words(finding.validity)} if is_flip else {}),
        "verdict": finding.verdict,
        "confirmed": finding.confirmed,
    }
