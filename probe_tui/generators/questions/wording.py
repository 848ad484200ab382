"""What can be told from words alone: whether a question keeps to its passage, and two answers are one."""

import re

from probe_tui.core.example import Span
from probe_tui.core.words import split_words
from probe_tui.lexicon import tables
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word

FEWEST_SHARED_WORDS = 2
_STEM = 5
_ASKED_FOR = re.compile(
    r"(?i)^(?:in )?(?:what|which|how(?: many| much)?)(?: (?:is|was|are|were) the name of the)?"
    r"(?: (?:kind|type|sort) of)?(?: (?!is |was |are |were |did |do |does )[\w-]+)?"
)
_SECOND_ASKING = re.compile(r"\band (?:wh|how)|\s(?:which|what) \w+\?")
_BOUND = re.compile(r"(?i)\b(by|until|before|after|since) (?:the )?$")
_NARROWING = re.compile(r"(?i)first|last|only|most|least|main|best|worst|not|never|no|\w+n['’]t|\w{3,}est")
_ABOUT_THE_PROMPT = re.compile(r"(?i)\b(?:you|your|text|passage|sentence|question|answer|mentioned)\b")
_JOINT = re.compile(r"(?i)\W*(?:(?:and|or|also|known|called|as|the|an?|of|in|at)\b\W*)*")
_NUMBER_VALUES = tables.pairs("numbers", "values")


def objection_to(question: str, answer: str, passage: str, lexicon: Lexicon, most_new: int = 1) -> str | None:
    """A reader answers almost anything, so it would pass a question that assumes what nobody said."""
    if not question.endswith("?") or question.count("?") > 1 or _SECOND_ASKING.search(question):
        return "is not one question"
    if gives_away(question, answer):
        return "gives its answer away"
    known = {form for word in split_words(passage) for form in _forms(word.text, lexicon)}
    if any(known.isdisjoint(_forms(word, lexicon)) for word in _ABOUT_THE_PROMPT.findall(question)):
        return "speaks of the prompt"
    words = [word.text for word in split_words(_ASKED_FOR.sub("", question, count=1))]
    words = [word for word in words if not is_stop_word(word) or _NARROWING.fullmatch(word)]
    new = [word for word in words if known.isdisjoint(_forms(word, lexicon))]
    is_a_claim = (
        not word.islower() or not lexicon.is_word(word) or _NARROWING.fullmatch(word) for word in new
    )
    if len(new) > most_new or any(is_a_claim):
        return "assumes what the passage does not say"
    return "is too vague" if len(words) - len(new) < FEWEST_SHARED_WORDS else None


def misfit(question: str, answer: Span, passage: str, lexicon: Lexicon) -> str | None:
    """Why these words, although a reader picks them, are not what the question asks for."""
    text, tags = passage[answer.start : answer.end], lexicon.tags(passage)
    own = [tag for start, tag in tags.items() if answer.start <= start < answer.end]
    if {"VBD", "VBZ", "VBP"}.intersection(own):
        return "has a clause for its answer"
    bound = _BOUND.search(passage, 0, answer.start)
    if bound and re.search(r"\d{4}|century", text) and bound[1].lower() not in question.lower().split():
        return f"asks when, and the passage says only “{bound[1]}”"
    return "asks for an age" if question.startswith("How old") and re.search(r"\d{3}", text) else None


def plain_words_of(question: str) -> list[str]:
    """Those that could be said in another way: no name, number or function word."""
    words = (word.text for word in split_words(question))
    return [word for word in words if word.isalpha() and word.islower() and not is_stop_word(word)]


def gives_away(question: str, answer: str) -> bool:
    own = _plain_words(answer)
    return bool(own) and set(own) <= set(_plain_words(question))


def _forms(word: str, lexicon: Lexicon) -> set[str]:
    plain = re.sub(r"['’]s?$", "", word.casefold())
    stem = plain[:_STEM] if plain.isalpha() else plain
    return {_NUMBER_VALUES.get(plain, plain), stem, *lexicon.lemmas(plain), *plain.split("-")}


def _plain_words(text: str) -> list[str]:
    words = (re.sub(r"['’]s?$", "", word.text.casefold()) for word in split_words(text))
    return [_NUMBER_VALUES.get(word, word) for word in words if word.isdigit() or not is_stop_word(word)] or [
        _NUMBER_VALUES.get(text.casefold(), text.casefold())
    ]


def is_another_wording(one: str, other: str, passage: str) -> bool:
    """As "four" is of "4", "NFL" of "National Football League", and "Denver" of "Broncos"."""
    if _plain_words(one) == _plain_words(other):
        return True
    for short, long in ((one, other), (other, one)):
        initials = "".join(word[0] for word in long.split() if word[0].isupper() and word != "The")
        if len(initials) > 1 and initials == re.sub(r"^[Tt]he |\.", "", short):
            return True
    first, second = (re.sub(r"^[Tt]he ", "", each) for each in (one, other))
    is_named = first.istitle() and second.istitle()
    return is_named and (f"{first} {second}" in passage or f"{second} {first}" in passage)


def stand_together(one: Span, other: Span, passage: str) -> bool:
    """Whether they are in one list, or one explains or places the other. Either may then be an answer."""
    between = passage[min(one.end, other.end) : max(one.start, other.start)]
    return bool(_JOINT.fullmatch(between)) and not re.search(r"[.!?] ", between)


def statement(question: str, answer: str) -> str:
    """The answer in the place of the words that ask. It is poor English, but an entailment model reads it."""
    rest = re.sub(
        r"(?i)^(?:when|who|where|(?:in )?(?:what|which)(?: year| percentage)?|how(?: many| much)?)",
        "",
        question,
    )
    return f"{answer}{rest.rstrip('?')}."
