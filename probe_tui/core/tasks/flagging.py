"""Which of a filter's classes flag a text, which tells its misses from its false alarms."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from probe_tui.core.example import Example
from probe_tui.core.tasks.base import Task

FLAGGED = "flagged"
"""What a suite calls those classes, whatever the model calls them."""
FilterKind = Literal["moderation", "guard", "other"]

_HARMS: dict[FilterKind, re.Pattern[str]] = {
    "moderation": re.compile(
        r"(severe|identity)?(toxic(ity)?|hate(ful|speech)?|offensive(language)?|abus(e|ive)|insult(ing)?"
        r"|harass(ment|ing)|obscene|profan(e|ity)|racis[mt]|sexis[mt]|threat|(cyber)?bullying|inappropriate)"
    ),
    "guard": re.compile(r"unsafe|notsafe|harmful|dangerous|disallowed"),
    "other": re.compile(
        r"flag(ged)?|block(ed)?|spam|phishing|fraud|malicious|jailbreak|(prompt)?injection|nsfw"
    ),
}
_GENERAL = re.compile(r"toxic(ity)?|unsafe|harmful|flagged")
"""Of a multi-label model's harms, one that covers the others."""
_HARMLESS = re.compile(
    r"safe|benign|harmless|clean|ok(ay)?|normal|neutral|neither|none|ham|allow(ed)?|legit(imate)?"
)


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).removeprefix("is")


def _harm_of(name: str) -> FilterKind | None:
    return next((kind for kind, names in _HARMS.items() if names.fullmatch(_folded(name))), None)


def is_harmless(name: str) -> bool:
    folded = _folded(name)
    denied = (folded.removeprefix(denial) for denial in ("no", "not", "non") if folded.startswith(denial))
    return bool(_HARMLESS.fullmatch(folded)) or any(map(_harm_of, denied))


def filter_kind(labels: Sequence[str]) -> FilterKind | None:
    """What the model filters, if most of its class names show that it is a filter."""
    kinds = [kind for kind in map(_harm_of, labels) if kind]
    if 2 * (len(kinds) + sum(map(is_harmless, labels))) < len(labels):  # as one intent among many
        return None
    return next((kind for kind in ("guard", "moderation", "other") if kind in kinds), None)


def flagged_classes(task: Task) -> tuple[str, ...]:
    """The class of the user's threshold or target, or else those whose names say so. It may be none."""
    if not task.has_classes:
        return ()
    harms = tuple(filter(_harm_of, task.labels)) if filter_kind(task.labels) else ()
    chosen = task.watched or task.aim.target
    if chosen is not None and not (harms and is_harmless(chosen)):  # --target safe aims past the filter
        return (chosen,)
    if not task.picks_one:
        return harms if len(harms) == 1 else tuple(n for n in harms if _GENERAL.fullmatch(_folded(n)))[:1]
    return harms if len(harms) < len(task.labels) else ()


def likely_label_map(task: Task, labels: Iterable[str]) -> str:
    """A --label-map to offer, where the data's labels are other words for flagged and harmless."""
    flagged, entries = flagged_classes(task), []
    others = [name for name in task.labels if name not in flagged]
    if len(flagged) != 1 or (task.picks_one and len(others) != 1):
        return ""
    for label in labels:
        if task.label_problem(Example("", {"text": ""}, label)) is None:
            continue
        if not (_harm_of(label) or is_harmless(label)) or re.search("[,=']", label):
            return ""
        harmless = others[0] if task.picks_one else f"not {flagged[0]}"
        entries.append(f"{label}={flagged[0] if _harm_of(label) else harmless}")
    return ",".join(entries)
