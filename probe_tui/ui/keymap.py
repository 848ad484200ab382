"""Checks the user's keys. Textual would accept a misspelt name or key, and do nothing."""

from collections.abc import Mapping
from itertools import product

from textual.binding import Binding
from textual.keys import Keys, key_to_character

from probe_tui.core.errors import ProbeError, suggest
from probe_tui.core.settings import bad_setting
from probe_tui.ui import keys

_NAMED = {key.value for key in Keys}
_MODIFIERS = {"ctrl", "alt", "shift", "super", "meta"}


def check_keymap(keymap: Mapping[str, str]) -> None:
    names = dict.fromkeys(
        binding.id for listed in keys.ALL for binding in keys.bindings(listed) if binding.id
    )
    for name, wanted in keymap.items():
        if name not in names:
            raise bad_setting(f"keymap.{name}", ProbeError("there is no such action.", suggest(name, names)))
        for key in wanted.split(","):
            if not _is_key(key.strip()):
                problem = ProbeError(f"'{key}' is not a key.", "Write it like x, X, f5, ctrl+g or comma.")
                raise bad_setting(f"keymap.{name}", problem)
    for listed in keys.ALL[1:]:
        _check_clashes(with_room_made(keymap), keys.bindings([*keys.EVERYWHERE, *listed]))


def with_room_made(keymap: Mapping[str, str]) -> dict[str, str]:
    """An action that is left without a key is still in the command palette."""
    made = {name: wanted.replace(" ", "") for name, wanted in keymap.items()}
    for listed in keys.ALL[1:]:
        bindings = keys.bindings([*keys.EVERYWHERE, *listed])
        taken = {key for each in bindings if each.id in keymap for key in made[each.id or ""].split(",")}
        for each in bindings:
            own = each.key.split(",")
            if each.id in keys.GIVING_WAY and each.id not in keymap and taken.intersection(own):
                made[each.id or ""] = ",".join(key for key in own if key not in taken) or f"unbound_{each.id}"
    return made


def _check_clashes(keymap: Mapping[str, str], bindings: list[Binding]) -> None:
    """Actions that share a key by default never apply at once, so they may go on sharing."""
    defaults = {binding.id or binding.action: binding.key for binding in bindings}
    chosen = {name: set(keymap.get(name, key).replace(" ", "").split(",")) for name, key in defaults.items()}
    for name, other in product((name for name in keymap if name in defaults), defaults):
        if defaults[name] != defaults[other] and (shared := chosen[name] & chosen[other]):
            problem = ProbeError(
                f"'{min(shared)}' is also the key of '{other}'.", f"Choose another, or move '{other}' too."
            )
            raise bad_setting(f"keymap.{name}", problem)


def _is_key(key: str) -> bool:
    *modifiers, last = key.split("+") if len(key) > 1 else [key]
    return set(modifiers) <= _MODIFIERS and (
        len(last) == 1 or last in _NAMED or key_to_character(last) is not None
    )
