"""Cuts the parts of a written text that the judge reads, and spells them as its models expect."""

import re

from probe_tui.core.align import align
from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words

_CONTEXT = 300
_STRAY = re.compile(r"(?<=[.!?]) (?:@\w{1,15}|[?!.*#~^_-]{1,2})(?P<space>\s*)$")
_TOKENISERS_SPACE = re.compile(
    r" (?=[,.;:!?%)]+(?:\s|$)|n't\b|'(?:s|re|ve|ll|d|m)\b| '')|(?<=[($]) |(?<=``) "
)
_BRACKETS = {"-lrb-": "(", "-rrb-": ")"}


def without_strays(variant: Variant) -> Variant:
    """The variant less a handle or a mark or two added at its end. A smiley says something, so it stays."""
    stray = _STRAY.search(variant.text)
    if stray is None or _STRAY.search(variant.example.text):
        return variant
    return align(variant.example, variant.text[: stray.start()] + stray["space"])


def passages(variant: Variant) -> tuple[str, str]:
    """The original and the variant. Of a long text, the changed stretch and a little around it."""
    return changed_stretch(variant.example.text, variant.text)


def changed_stretch(old: str, new: str) -> tuple[str, str]:
    """Both texts less what they share far from any change. Cuts fall between words."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    start = old.rfind(" ", 0, max(0, head - _CONTEXT)) + 1
    stop = old.find(" ", len(old) - max(0, tail - _CONTEXT))
    cut = 0 if stop < 0 else len(old) - stop
    return plain(old[start : len(old) - cut]), plain(new[start : len(new) - cut])


def _shared(one: str, other: str) -> int:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def plain(text: str) -> str:
    """Without a tokeniser's spaces and lower case, which surprise a model more than bad grammar does."""
    text = " ".join(text.encode(errors="replace").decode().replace("’", "'").split())
    text = re.sub("-[lr]rb-", lambda found: _BRACKETS[found[0].lower()], text, flags=re.IGNORECASE)
    text = re.sub("``| ?''", '"', _TOKENISERS_SPACE.sub("", text.lower() if text.isupper() else text))
    return re.sub(r"^\w|(?<=[^.][.!?] )\w|\bi\b(?![.-])", lambda found: found[0].upper(), text)


def words_of(text: str) -> list[str]:
    return [word.text.lower() for word in split_words(text)]


def added_words(old: str, new: str) -> str | None:
    """What stands before or after the original in the new text, if the original is still there whole."""
    kept, found = words_of(old), split_words(new)
    words = [word.text.lower() for word in found]
    if not 0 < len(kept) < len(words):
        return None
    if words[: len(kept)] == kept:
        return new[found[len(kept)].start :]
    if words[-len(kept) :] == kept:
        return new[: found[-len(kept)].start].rstrip(" ,;:")
    return None
