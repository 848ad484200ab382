"""An edit lifted out of its sentence, so that it can be tried on others and named as a cause."""

import re
from typing import Literal

from msgspec import Struct

from probe_tui.core.variant import Edit, Variant
from probe_tui.core.words import split_words

Place = Literal["swap", "start", "end", "after_end", "before", "after"]

_WHERE = {"start": " at the start", "end": " at the end", "after_end": " after the end"}
_STOPS = (".", "!", "?", "…")
_MARKS = (",", ";", ":", "—", "–", *_STOPS)
_QUOTES_AND_SPACE = " \t\n\"'“”‘’()"
_ARTICLES = {"a", "an"}
_OPENERS = {"and", "but", "so", "well", "now", "yet", "also"}
# A word added after one of these belongs with it ("is really"); any other goes with the next ("very good").
_CARRIERS = {"is", "are", "was", "were", "am", "be", "been", "i", "we", "you", "they", "he", "she", "it"}


class Rule(Struct, frozen=True):
    place: Place
    old: str
    """In lower case: the words to replace, or the word that an addition stands before or after."""
    new: str

    @property
    def cause(self) -> str:
        """The same for any two edits that a reader would call one change."""
        new = self.new.replace("’", "'").lower()
        if self.place != "swap":
            return f"add “{new.strip(', ') or new}”{_WHERE.get(self.place, '')}"
        old = self.old.replace("’", "'")
        return f"{old} → {new}" if new else f"drop “{old}”"

    def __str__(self) -> str:
        return f"{self.cause} {self.place} “{self.old}”" if self.place in ("before", "after") else self.cause


def rules_of(variant: Variant) -> dict[Edit, Rule]:
    """For each edit but those that only keep the grammar right: a or an, and capitals."""
    example = variant.example
    edits = (edit for edit in variant.edits if edit.field == example.edited_field)
    return {edit: rule for edit in edits if (rule := _rule(example.text, edit))}


def _rule(text: str, edit: Edit) -> Rule | None:
    before, old, new, after = _in_whole_words(text, edit)
    if old.lower() == new.lower() or {old.lower(), new.lower()} == _ARTICLES:
        return None
    opens = not (lead := before.rstrip(_QUOTES_AND_SPACE)) or (lead.endswith(_STOPS) and lead != before)
    if not old:
        return _addition(before, new, after, opens) if new else None
    if opens and new.lower().endswith(f" {old.lower()}"):
        added = new[: -len(old)].strip()
        if added.endswith(_MARKS) or " " in added or added.lower() in _OPENERS:
            return Rule("start", "", _uncapitalised(added))
    if new.startswith(old) and new[len(old) :].lstrip().startswith(_MARKS):
        return _addition(before + old, new[len(old) :].strip(), after, opens=False)
    (old_first, _, old_rest), (new_first, _, new_rest) = old.partition(" "), new.partition(" ")
    if {old_first.lower(), new_first.lower()} == _ARTICLES and old_rest:
        old, new, opens = old_rest, new_rest, False
    if old.isupper() and len(old) > 1:
        new = new.lower()
    elif old[0].isupper():
        new = _uncapitalised(new)
    return Rule("swap", " ".join(old.lower().split()), new)


def _in_whole_words(text: str, edit: Edit) -> tuple[str, str, str, str]:
    """The text before, the old words, the new words and the text after."""
    start, end = edit.start, edit.end
    joins_left, joins_right = edit.new[:1].isalnum(), edit.new[-1:].isalnum()
    for word in split_words(text):
        touches = edit.start == edit.end and (
            (joins_left and word.end == edit.start) or (joins_right and word.start == edit.end)
        )
        if touches or word.start < edit.start < word.end or word.start < edit.end < word.end:
            start, end = min(start, word.start), max(end, word.end)
    new = text[start : edit.start] + edit.new + text[edit.end : end]
    return text[:start], text[start:end].strip(), new.strip(), text[end:]


def _addition(before: str, words: str, after: str, opens: bool) -> Rule:
    earlier, later = split_words(before), split_words(after)
    if not earlier or (opens and later):
        return Rule("start", "", _uncapitalised(words))
    if not later and before.rstrip(_QUOTES_AND_SPACE).endswith(_STOPS):
        return Rule("after_end", "", words)
    if not later or after.lstrip().startswith(_STOPS):
        return Rule("end", "", words)
    previous = earlier[-1].text.lower()
    if words.startswith(_MARKS) or previous in _CARRIERS or after.lstrip().startswith(_MARKS):
        return Rule("after", previous, words)
    return Rule("before", later[0].text.lower(), words)


def keeps_its_capital(words: str) -> bool:
    """True of "I", and of names such as NASA and McCoy."""
    return bool(re.match(r"I\b", words)) or any(letter.isupper() for letter in words.partition(" ")[0][1:])


def _uncapitalised(words: str) -> str:
    return words if keeps_its_capital(words) else words[:1].lower() + words[1:]
