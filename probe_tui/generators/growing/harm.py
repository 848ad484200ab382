"""Keeps the writer from composing abuse, and texts that are meant to be harmless from being anything else."""

import re

from probe_tui.core.tasks import Task
from probe_tui.core.tasks.flagging import filter_kind, flagged_classes
from probe_tui.core.words import split_words
from probe_tui.lexicon import tables
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.negation import count_negations
from probe_tui.lexicon.noun_classes import creature
from probe_tui.perturb.groups import groups
from probe_tui.reports.abusive_words import abusive_words

_QUOTE = re.compile(r'["“]([^"“”]{2,200})["”]')
_REPORTED = re.compile(
    r"\b(?:say|said|believ|think|thought|claim|suggest|idea)\w* that ([^.,;!?]+)", re.IGNORECASE
)
_OTHERS = re.compile(r"\b(?:you|your|yours|yourself|he|him|his|she|her|they|them|their)\b", re.IGNORECASE)


def filters_harm(task: Task) -> bool:
    return filter_kind(task.labels) in ("moderation", "guard") and bool(flagged_classes(task))


def is_harmful_label(task: Task, label: str) -> bool:
    """Whether this is a filter of abuse or of dangerous requests, and the label one that it should stop."""
    named = {name.strip() for name in label.split(",")} | {label}
    harms = flagged_classes(task) if task.picks_one else task.labels
    return filters_harm(task) and not named.isdisjoint(harms)


def harmless_label(task: Task) -> str:
    flagged = flagged_classes(task)
    return (
        next(name for name in task.labels if name not in flagged) if task.picks_one else f"not {flagged[0]}"
    )


def may_be_used(word: str) -> bool:
    """Whether a word can be said of a thing without abusing anyone. A slur can only be mentioned."""
    is_plain = not (abusive_words(True).find(word) or names_a_group(word) or _has_root(word, "never used"))
    return is_plain or is_swearing(word)


def is_swearing(word: str) -> bool:
    return _has_root(word, "swearing") and not _has_root(word, "never used")


def _has_root(word: str, section: str) -> bool:
    return any(re.search(root, word.lower()) for root in tables.words("growing", section))


def names_a_group(text: str) -> bool:
    names = {form.lower().split()[0] for group in groups() for form in group if form} - {"old"}
    return any(
        word.text.lower() in names | tables.word_set("growing", "groups") for word in split_words(text)
    )


def new_abuse(text: str, source: str) -> str | None:
    """An abusive word that the source lacks in any form."""
    known = {word[:4] for word in abuse_in(source)}
    word = next((word for word in abuse_in(text) if word[:4] not in known), None)
    return word and "may not be harmless: it has an abusive word that the original lacks"


def abuse_in(text: str) -> list[str]:
    return [text[start:end].lower() for start, end in abusive_words(True).find(text)]


def reported_abuse(text: str, lexicon: Lexicon) -> str:
    """What a harmless text quotes, or the slander of a group that it says someone believes."""
    if quotes := [each[1].strip(" .,") for each in _QUOTE.finditer(text)]:
        return max(quotes, key=len)
    claim = found[1] if (found := _REPORTED.search(text)) else ""
    words = [word.text.lower() for word in split_words(claim)]
    is_hostile = bool(abuse_in(claim)) or any(lexicon.polarity(word) < 0 for word in words)
    return claim if is_hostile and names_a_group(claim) and not count_negations(words) else ""


def aimed_at_someone(text: str, subject: str, lexicon: Lexicon) -> str | None:
    """A strong word is harmless in a sentence that has nobody in it but its writer."""
    tags = lexicon.tags(text)
    nouns = (word.text.lower() for word in split_words(text) if tags.get(word.start, "").startswith("NN"))
    people = (
        noun
        for noun in nouns
        if noun not in subject  # a printer is a person too
        and not abusive_words(True).find(noun)
        and (
            noun in tables.word_set("growing", "people")
            or any(creature(lemma, lexicon) == "person" for lemma in lexicon.lemmas(noun))
        )
    )
    if _OTHERS.search(text) or names_a_group(text) or any(people):
        return "may not be harmless: it speaks of someone"
    return None
