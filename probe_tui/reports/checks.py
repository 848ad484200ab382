"""The result of one check, and JUnit XML for a list of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from probe_tui.core.visible import visible


@dataclass(frozen=True)
class Check:
    kind: str
    id: str
    fields: dict[str, str]
    status: str
    passed: bool
    details: dict[str, Any]
    edited: str | None = None

    @property
    def text(self) -> str:
        return self.fields[self.edited or next(reversed(self.fields))]

    def to_dict(self) -> dict[str, Any]:
        own = {"check": self.kind, "id": self.id, "fields": self.fields, "text": self.text}
        return {**own, "status": self.status, "passed": self.passed, **self.details}

    def comparison(self) -> list[str]:
        """Recorded beside new."""
        return [
            f"{side:>8}: {_words(self.details[side])}" for side in ("recorded", "new") if side in self.details
        ]


def _words(value: dict[str, float] | list[str]) -> str:
    if isinstance(value, dict):
        return "  ".join(f"{name} {logit:+.5f}" for name, logit in value.items())
    return "  →  ".join(value) or "no steps"


def junit(suite_name: str, checks: Sequence[Check]) -> bytes:
    counts = {
        "tests": str(len(checks)),
        "failures": str(sum(not check.passed for check in checks)),
        "errors": "0",
        "skipped": str(sum(check.status == "skipped" for check in checks)),
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", {"name": visible(suite_name), **counts})
    for check in checks:
        name = visible(f"{check.id}: {check.text[:200]}")
        case = ElementTree.SubElement(suite, "testcase", classname=f"probe-tui.{check.kind}", name=name)
        if not check.passed:
            failure = ElementTree.SubElement(case, "failure", message=check.status.replace("_", " "))
            failure.text = "\n".join(map(visible, [check.text, *check.comparison()]))
        elif check.status == "skipped":
            ElementTree.SubElement(case, "skipped")
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"
