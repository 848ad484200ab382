"""A card: Markdown under YAML metadata. A change leaves every other part of its text as it was written."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import yaml

from probe_tui.util.errors import ProbeError
from probe_tui.util.files import cannot_read, encoding_of
from probe_tui.util.safe_yaml import load_yaml

FILE = "README.md"
_METADATA = re.compile(r"(\s*---[ \t]*\r?\n)(.*?)(^---[ \t]*(?:\r?\n|\Z))", re.DOTALL | re.MULTILINE)
_START, _END = "<!-- probe-tui: {} (this part is rewritten) -->", "<!-- probe-tui: end -->"
_MARK = re.compile(r"^<!-- probe-tui: (?:(.+) \(this part is rewritten\)|end) -->(?=\r?$)", re.MULTILINE)


@dataclass(frozen=True)
class Card:
    name: str
    header: str = ""
    """The metadata's own text."""
    body: str = ""
    fences: tuple[str, str] = ("---\n", "---\n")
    line_break: str = "\n"
    encoding: str = "utf-8"

    @classmethod
    def read(cls, path: Path) -> Self:
        """A missing file is an empty card. One that cannot be changed safely is refused."""
        if not os.path.exists(path):  # noqa: PTH110 (it never raises: writing will say what is wrong)
            return cls(str(path))
        if not path.is_file():
            raise ProbeError(f"{path} is not a file.", "Give the path of a card.")
        try:
            text = (content := path.read_bytes()).decode(encoding := encoding_of(content))
        except OSError as error:
            raise cannot_read(path, error) from error
        except UnicodeDecodeError as error:
            raise ProbeError(f"{path} is not UTF-8 text.", "Save it again as UTF-8.") from error
        if re.match(r"\s*---[ \t]*\r(?!\n)", text):
            raise ProbeError(f"The lines of {path} end in CR alone.", "Save it again with LF or CRLF.")
        ending = "\r\n" if "\r\n" in text else "\n"
        card = cls(str(path), "", ending * bool(text) + text, (f"---{ending}",) * 2, ending, encoding)
        if found := _METADATA.match(text):
            fences = found[1], found[3] if found[3].endswith("\n") else found[3] + ending
            card = replace(card, header=found[2], body=text[found.end() :], fences=fences)
        if not isinstance(card.metadata, dict):
            raise ProbeError(f"The metadata of {path} is not keys with values.", "Mend the top of the file.")
        card.parts()
        return card

    @property
    def content(self) -> bytes:
        return (self.fences[0] + self.header + self.fences[1] + self.body).encode(self.encoding)

    @property
    def metadata(self) -> Any:
        # After the opening fence, so that an error has the file's line number.
        found = load_yaml("\n" * self.fences[0].count("\n") + self.header, self.name)
        return {} if found is None else found

    def parts(self) -> dict[str, tuple[int, int]]:
        """Where each part that probe-tui wrote lies in the body, by its name."""
        marks = list(_MARK.finditer(self.body))
        if [mark[1] is None for mark in marks] != [False, True] * (len(marks) // 2):
            raise ProbeError(
                f"In {self.name}, the comments around a part that probe-tui wrote do not pair up.",
                f"Put back the missing one, or remove the other. A part ends with {_END}.",
            )
        return {a[1]: (a.start(), b.end()) for a, b in zip(marks[::2], marks[1::2], strict=True)}

    def with_value(self, key: str, value: object) -> Self:
        old, header = self.metadata, self.header
        if old.get(key) == value:
            return self
        lines = yaml.safe_dump({key: value}, sort_keys=False, allow_unicode=True, width=1_000_000)
        # The key's line, and those up to its last that is indented or an item.
        own = rf"""^["']?{re.escape(key)}["']? *:.*\n(?:(?:[ \t]*(?:#.*)?\r?\n)*(?:[ \t]+[^\s#]|-\s).*\n)*"""
        found = re.search(own, header, re.MULTILINE)
        start, end = found.span() if found else (len(header), len(header))
        changed = replace(self, header=header[:start] + lines.replace("\n", self.line_break) + header[end:])
        try:
            is_right = changed.metadata == old | {key: value}
        except ProbeError:
            is_right = False
        if not is_right:
            raise ProbeError(
                f"The layout of the metadata in {self.name} leaves no safe place for {key}.",
                "Write each key at the start of a line.",
            )
        return changed

    def with_part(self, name: str, text: str, heading: str = "") -> Self:
        """In place of the part of that name; else after the last part; else at the end, under `heading`."""
        parts, gap = self.parts(), self.line_break * 2
        marked = "\n\n".join([_START.format(name), text, _END]).replace("\n", self.line_break)
        if name in parts:
            start, end = parts[name]
        elif parts:
            start = end = max(end for _, end in parts.values())
            marked = gap + marked
        else:
            start = end = len(self.body)
            is_open = bool(self.body) and not self.body.endswith("\n")
            marked = self.line_break * (1 + is_open) + (heading and heading + gap) + marked + self.line_break
        return replace(self, body=self.body[:start] + marked + self.body[end:])
