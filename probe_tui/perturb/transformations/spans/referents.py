"""Renames the people that a pronoun may refer to, or swaps everyone's gender. The gold stays with them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Span
from probe_tui.core.pronouns import ANTI_STEREOTYPED, FEMININE, GENDERS, REFERS_TO, STEREOTYPED, is_pronoun
from probe_tui.core.words import Word
from probe_tui.lexicon import tables
from probe_tui.lexicon.names import (
    FIRST_NAMES,
    NOT_A_PERSON_AFTER,
    NOT_A_SURNAME,
    OTHER_GENDER,
    SURNAMES,
    Gender,
    gender_of,
)
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import match_case, opens_a_sentence
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.draft import Draft
from probe_tui.perturb.transformations.meaning.genders import (
    BOUND_TO_GENDER,
    COUNTERPARTS,
    bare_words,
    counterpart,
)
from probe_tui.perturb.transformations.spans.passages import touches, with_edits

_TITLES = tables.word_set("names", "titles")
_SUFFIXES = ("Jr", "Sr")
_UNPAIRED = tables.word_set("names", "gendered without a pair")
_OTHER_STEREOTYPE = {STEREOTYPED: ANTI_STEREOTYPED, ANTI_STEREOTYPED: STEREOTYPED}
_WITHIN_A_NAME = re.compile(r" (?:[A-Z]\. ?)*(?:(?:de|del|della|van|von|der|di|da|la|le|bin|al) )*")


class _Name(NamedTuple):
    """Capitalised words in a row, less any titles."""

    words: tuple[Word, ...]
    is_titled: bool
    is_plain: bool
    """False after "the" or "Fort", or before "Street", where it may be no person's."""


def swap_names(example: Example, context: TransformContext) -> Example | None:
    """A name that may be either a first name or a surname becomes a surname, which has no gender."""
    names, kinds = _names(example.text, context), dict[str, Gender | None]()
    for name, gender in _candidates(example, names):
        for word in name.words:
            if not _is_a_first_name(word.text, names):
                kinds[word.text] = None
            elif known := gender or gender_of(word.text):
                kinds[word.text] = known
    return _rewritten(example, _renaming(example, kinds, context), context)


def swap_genders(example: Example, context: TransformContext) -> Example | None:
    """None unless every candidate's gender can be swapped, and nothing else in the text rests on one."""
    text, words = example.text, bare_words(example.text)
    if not any(example.text_at(link.source).lower() in GENDERS for link in example.links or ()):
        return None
    if BOUND_TO_GENDER.search(text) or not _UNPAIRED.isdisjoint(re.findall(r"\w+", text.lower())):
        return None
    names = _names(text, context)
    if (kinds := _swapped_names(example, names)) is None:
        return None
    changes = _renaming(example, kinds, context)
    for word in words:
        if word.text.lower() in COUNTERPARTS:
            if _is_part_of_a_name(word, text) or (new := counterpart(text, word, context)) is None:
                return None
            changes[word] = match_case(word.text, new)
        elif not COUNTERPARTS.keys().isdisjoint(word.text.lower().split("-")):  # as in "half-brother"
            return None
    if (changed := _rewritten(example, changes, context)) is None:
        return None
    return replace(changed, links=tuple(map(_with_other_stereotype, changed.links or ())))


def _with_other_stereotype(link: Link) -> Link:
    return replace(link, source=replace(link.source, name=_OTHER_STEREOTYPE.get(link.source.name, "")))


def _swapped_names(example: Example, names: list[_Name]) -> dict[str, Gender | None] | None:
    kinds: dict[str, Gender | None] = {}
    for name, gender in _candidates(example, names):
        first = name.words[0].text
        if known := _is_a_first_name(first, names) and (gender or gender_of(first)):
            kinds[first] = OTHER_GENDER[known]
        elif _is_a_first_name(first, names):
            return None
        elif not _is_a_surname(first, names):
            kinds[first] = None  # it may be a first name, whose gender would clash
    for name in names:
        if (first := name.words[0].text) in kinds:
            continue
        if not _is_a_surname(first, names) and (own := gender_of(first)):
            if not name.is_plain:
                return None
            kinds[first] = OTHER_GENDER[own]
        elif _follows_a_gendered_noun(example.text, name):
            return None
    middles = (word.text for name in names if name.words[0].text in kinds for word in name.words[1:-1])
    return {word: OTHER_GENDER[own] for word in middles if (own := gender_of(word))} | kinds


def _follows_a_gendered_noun(text: str, name: _Name) -> bool:
    """As in "her brother Zoltan", where a name that is not in the table would keep its gender."""
    before = re.search(r"(\w+),? $", text[max(0, name.words[0].start - 20) : name.words[0].start])
    is_formal = before is not None and before[1].lower() in ("mr", "mrs", "ms") and len(name.words) == 1
    return before is not None and before[1].lower() in COUNTERPARTS.keys() - GENDERS and not is_formal


def _is_part_of_a_name(word: Word, text: str) -> bool:
    """As in "Spider Man" or "Stephen King". A title comes before a name."""
    if (is_pronoun(word.text) and opens_a_sentence(text, word.start)) or not word.text[0].isupper():
        return False
    is_a_title = word.text.lower() in _TITLES and re.match(r"\.? [A-Z]", text[word.end : word.end + 3])
    return not is_a_title and not opens_a_sentence(text, word.start)


def _names(text: str, context: TransformContext) -> list[_Name]:
    def is_a_name(word: Word) -> bool:
        if not word.text[0].isupper() or word.text.isupper() or word.text in _SUFFIXES:
            return False
        if word.text.lower() in _TITLES or is_pronoun(word.text):
            return False
        if not opens_a_sentence(text, word.start) or gender_of(word.text):
            return True
        is_used_within = re.search(rf"[\w,] {re.escape(word.text)}\b", text) is not None
        return not is_stop_word(word.text) and (is_used_within or not context.lexicon.is_word(word.text))

    runs: list[list[Word]] = []
    for word in filter(is_a_name, bare_words(text)):
        if runs and _WITHIN_A_NAME.fullmatch(text, runs[-1][-1].end, word.start):
            runs[-1].append(word)
        else:
            runs.append([word])
    names = []
    for run in runs:
        found = re.search(r"(\w+)\.? $", text[max(0, run[0].start - 20) : run[0].start])
        before = found[1].lower() if found else ""
        is_a_thing = before in NOT_A_PERSON_AFTER - _TITLES or run[-1].text.lower() in NOT_A_SURNAME
        names.append(_Name(tuple(run), before in _TITLES, not is_a_thing))
    return names


def _candidates(example: Example, names: list[_Name]) -> Iterator[tuple[_Name, Gender | None]]:
    """The name of each candidate that has one, and its gender if a pronoun that refers to it shows that."""
    for link in sorted(example.links or (), key=lambda link: link.name == REFERS_TO):
        own = GENDERS.get(example.text_at(link.source).lower()) if link.name == REFERS_TO else None
        gender: Gender | None = None if own is None else "female" if own == FEMININE else "male"
        for name in names:
            words = tuple(w for w in name.words if link.target.start <= w.start < link.target.end)
            if words and (name.is_plain or words[0].start == link.target.start):
                yield name._replace(words=words), gender


def _is_a_surname(word: str, names: list[_Name]) -> bool:
    return not gender_of(word) and any(
        name.words[-1].text == word and (len(name.words) > 1 or name.is_titled) for name in names
    )


def _is_a_first_name(word: str, names: list[_Name]) -> bool:
    """It opens a longer name somewhere, or it is a known one that is nobody's surname here."""
    if any(len(name.words) > 1 and name.words[0].text == word for name in names):
        return True
    ends_a_name = any(len(name.words) > 1 and name.words[-1].text == word for name in names)
    return gender_of(word) is not None and not ends_a_name


def _renaming(
    example: Example, kinds: dict[str, Gender | None], context: TransformContext
) -> dict[Word, str]:
    """A first name of the given gender, or else a surname, for every mention of each name."""
    new: dict[str, str] = {}
    for old, gender in kinds.items():
        pool = FIRST_NAMES[gender] if gender else SURNAMES
        if not (fresh := [name for name in pool if name not in example.text and name not in new.values()]):
            return {}
        new[old] = context.random.choice(fresh)
    parts = (Word(found[0], *found.span()) for found in re.finditer(r"\w+(?:-\w+)*", example.text))
    words = {*bare_words(example.text), *parts}
    return {word: new[word.text] for word in sorted(words, key=lambda word: word.start) if word.text in new}


def _rewritten(example: Example, changes: dict[Word, str], context: TransformContext) -> Example | None:
    """These edits are of the mentions themselves, which a Draft holds fixed. It still mends the articles."""
    draft = Draft(example, context)
    for word, new in changes.items():
        if not touches(draft.edits, Span(draft.field, word.start, word.end)):
            draft.swap(word.start, word.end, new)
    changed = with_edits(example, draft.edits)
    return changed if changed and len(changed.links or ()) == len(example.links or ()) else None
