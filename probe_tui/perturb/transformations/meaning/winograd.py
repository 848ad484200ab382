"""Transformations of Winograd schemas that change the people or add a clause, and keep the answer."""

import re

from probe_tui.core.example import Example
from probe_tui.lexicon import tables
from probe_tui.lexicon.names import FIRST_NAMES, OTHER_GENDER, Gender, gender_of
from probe_tui.lexicon.noun_classes import creature
from probe_tui.perturb.transformations.base import TransformContext, options
from probe_tui.perturb.transformations.draft import Draft
from probe_tui.perturb.transformations.meaning.editing import Rewording, insert, mentions, reword
from probe_tui.perturb.transformations.meaning.genders import (
    BOUND_TO_GENDER,
    COUNTERPARTS,
    NEXT_WORD,
    bare_words,
    counterpart,
)

_PRONOUNS: dict[Gender, re.Pattern[str]] = {
    "female": re.compile(r"\b(?:she|hers?|herself)\b", re.IGNORECASE),
    "male": re.compile(r"\b(?:he|him|his|himself)\b", re.IGNORECASE),
}
_TITLED = re.compile(r"(?:Mrs?|Ms|Miss|Dr)\b")
_CLAUSE_FOLLOWS = re.compile(r" ?[.;]|(?: ?,)? (?:because|but|since|so|although|as|when|until)\b")
_ASIDES = tables.lines("transformations/fillers", "relative clauses")


def winograd_names(example: Example, context: TransformContext) -> Example | None:
    people = _people(example)
    if _pronoun_genders(example):
        people = {name: gender for name, gender in people.items() if gender}
    return _rewritten(example, _new_names(example, people, context), context, swaps_gender=False)


def winograd_gender(example: Example, context: TransformContext) -> Example | None:
    whole = " ".join(example.fields.values())
    people = _people(example)
    people |= {w.text: g for w in bare_words(whole) if w.text.istitle() and (g := gender_of(w.text))}
    words = (word.text for word in bare_words(whole))
    strangers = [word for word in words if word not in people and _may_be_a_name(word, context)]
    if strangers or not all(people.values()) or BOUND_TO_GENDER.search(whole):
        return None
    swapped = {name: gender and OTHER_GENDER[gender] for name, gender in people.items()}
    return _rewritten(example, _new_names(example, swapped, context), context, swaps_gender=True)


def _may_be_a_name(word: str, context: TransformContext) -> bool:
    """A person's, that is: WordNet knows the places."""
    if not word.istitle() or word.lower() in COUNTERPARTS or context.lexicon.is_word(word):
        return False
    return not context.lexicon.wordnet.senses(word.lower(), "noun")


def winograd_clause(example: Example, context: TransformContext) -> Example | None:
    draft, field = Draft(example, context), next(iter(example.fields))
    text, people, places = example.fields[field], _people(example), []
    for choice in _choices(example):
        name = re.sub(r"(?i)^(?:the|an?) ", "", choice)
        if not (found := mentions(text, name)) or not _takes_a_clause(text, *found[0], context):
            continue
        end = found[0][1]
        if not draft.is_free(end, end, field):
            continue
        if (
            choice in people
            or _TITLED.match(name)
            or creature(name.split()[-1].lower(), context.lexicon) == "person"
        ):
            places.append((end, "whom"))
        elif not name.istitle() or context.lexicon.is_word(name):
            places.append((end, "which"))
    if not places:
        return None
    end, pronoun = context.random.choice(places)
    closing = "" if re.match(r" ?[,.;]", text[end:]) else ","
    insert(draft, end, f", {pronoun} {context.random.choice(_ASIDES)}{closing}", field)
    return draft.done()


def _takes_a_clause(text: str, start: int, end: int, context: TransformContext) -> bool:
    """Whether the noun phrase ends here, and is not itself within a relative clause."""
    if text.endswith((" that ", " which ", " whom "), 0, start):
        return False
    if _CLAUSE_FOLLOWS.match(text, end):
        return True
    if (after := NEXT_WORD.match(text, end)) is None:
        return False
    tag = context.lexicon.tags(text).get(after.start(1))
    return tag in ("VBD", "VBZ", "VBP", "MD") or (tag == "VBN" and context.lexicon.can_be(after[1], "VBD"))


def _choices(example: Example) -> list[str]:
    return [text.strip() for text in options(example).values()]


def _pronoun_genders(example: Example) -> list[Gender]:
    whole = " ".join(example.fields.values())
    return [gender for gender, pronouns in _PRONOUNS.items() if pronouns.search(whole)]


def _people(example: Example) -> dict[str, Gender | None]:
    """The choices that are given names. Beside a known name, any capitalised word is one too."""
    names = [choice for choice in _choices(example) if choice.isalpha() and choice.istitle()]
    known = {name: gender for name in names if (gender := gender_of(name))}
    spoken = _pronoun_genders(example)
    if not known:
        return {}
    # A pronoun that fits no known name must be the stranger's.
    unclaimed = [gender for gender in spoken if gender not in known.values()]
    guess = unclaimed[0] if len(unclaimed) == 1 else None
    return {name: known.get(name, guess) for name in names}


def _new_names(
    example: Example, people: dict[str, Gender | None], context: TransformContext
) -> dict[str, str]:
    whole, renamed = " ".join(example.fields.values()), dict[str, str]()
    for old, gender in people.items():
        pool = FIRST_NAMES[gender] if gender else FIRST_NAMES["female"] + FIRST_NAMES["male"]
        free = [name for name in pool if name not in whole and name not in renamed.values()]
        renamed[old] = context.random.choice(free or pool)
    return renamed


def _rewritten(
    example: Example, names: dict[str, str], context: TransformContext, *, swaps_gender: bool
) -> Example | None:
    draft = Draft(example, context)
    for field, text in example.fields.items():
        for word in bare_words(text):
            if word.text in names:
                new: str | None = names[word.text]
            elif swaps_gender and word.text.lower() in COUNTERPARTS:
                new = counterpart(text, word, context)
            else:
                continue
            if new is None or not reword(draft, Rewording(word.start, word.end, new), field):
                return None
    return draft.done()
