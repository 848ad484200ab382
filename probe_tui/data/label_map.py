"""`--label-map`: other names for a file's labels."""

import re
from unicodedata import normalize

from probe_tui.core.numbering import split_labels
from probe_tui.data.table import excerpt, list_names
from probe_tui.util.errors import ProbeError

NO_CLASSES = "none"
"""The label of a row that has none of several possible classes."""

_DECIMAL = re.compile(r"-?\d{1,15}\.\d+([eE][-+]\d\d?)?")
_PREFIXED = re.compile(r"([BIESLUM]-)(.+)")


class LabelMap:
    def __init__(self, written: str | None) -> None:
        self._targets: dict[str, str] = {}
        self._unused: dict[str, str] = {}
        self.seen: dict[str, str | None] = {}
        """Each label that was offered for renaming, with its new name if it has one."""
        for entry in filter(None, split_labels(written or "")):
            old, sign, new = (part.strip() for part in entry.rpartition("="))
            if not (old and sign):
                raise ProbeError(
                    f"--label-map has {excerpt(entry)}, which is not OLD=NEW.",
                    "Write it like 0=negative,1=positive.",
                )
            if self._targets.setdefault(_fold(old), new) != new:
                raise ProbeError(f"--label-map gives {excerpt(old)} two names.", "Keep one of them.")
            self._unused[_fold(old)] = old

    def label(self, label: str) -> str | None:
        """The label's new name. In a list of classes each is mapped, and one mapped to nothing is dropped."""
        if not (label := _plain(normalize("NFC", label.strip()))) or not self._targets:
            return label or None
        old = split_labels(label)
        new = [self._renamed(part) for part in old]
        if new == old:
            return label
        return ",".join(dict.fromkeys(filter(None, new))) or (NO_CLASSES if len(old) > 1 else None)

    def tag(self, tag: str) -> str:
        """A whole tag is mapped, or else its type, with the prefix kept."""
        prefixed = _PREFIXED.fullmatch(tag)
        if not prefixed or _fold(tag) in self._targets:
            return self._renamed(tag) or "O"
        kind = self._renamed(prefixed[2])
        return "O" if kind in ("O", "o", "") else prefixed[1] + kind

    def relation(self, name: str) -> str:
        """A parse's relations are mapped too, but are not listed among the labels."""
        return (self._renamed(name) or name) if _fold(name) in self._targets else name

    def notes(self) -> list[str]:
        if not self._unused:
            return []
        present = f"The labels are {list_names(list(self.seen))}." if self.seen else "There are no labels."
        return [f"No label matches {list_names(list(self._unused.values()))} in --label-map. {present}"]

    def _renamed(self, name: str) -> str:
        self.seen[name] = self._targets.get(_fold(name))
        self._unused.pop(_fold(name), None)
        return self._targets.get(_fold(name), name)


def _fold(name: str) -> str:
    return _plain(normalize("NFKC", name).casefold())


def _plain(label: str) -> str:
    """pandas writes the class 1 as 1.0 when its column has a gap, and NumPy as 1.000e+00."""
    if label.isdecimal():
        return normalize("NFKC", label)
    return str(int(float(label))) if _DECIMAL.fullmatch(label) and float(label).is_integer() else label
