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
_STILL_ASKS = re.compile(
    r"\b(?:i|me|my|we|us|our|please|wh(?:at|y|en|ere|ich|o)|how)\b|^(?:is|are|do|does|can|could|will)\b", re.I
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
    before, after = around(old, new) or ("", "")
    sides = [side for side in (before.rstrip(" ,;:"), after.lstrip(" ,;:.!?")) if split_words(side)]
    return sides[0] if len(sides) == 1 else None


def around(old: str, new: str) -> tuple[str, str] | None:
    """What stands before and after the original in the new text, if it is there whole."""
    kept, found = words_of(old), split_words(new)
    words = [word.text.lower() for word in found]
    starts = range(len(words) - len(kept) + 1) if 0 < len(kept) < len(words) else ()
    first = next((start for start in starts if words[start : start + len(kept)] == kept), None)
    return None if first is None else (new[: found[first].start], new[found[first + len(kept) - 1].end :])


def answers_it(old: str, new: str) -> bool:
    """Whether a question has become a statement in which its asker has no part."""
    return old.endswith("?") and "?" not in new and not _STILL_ASKS.search(new)
