"""What can be told from the words alone."""

import re
from difflib import SequenceMatcher

from probe_tui.core.variant import Variant
from probe_tui.core.visible import strip_hidden
from probe_tui.core.words import split_words
from probe_tui.judge.change import Change
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import article_for

_NEGATORS = "no not never none nothing nobody nowhere neither nor without cannot hardly barely scarcely"
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_OTHER_AMOUNTS = "twenty thirty forty fifty hundred thousand million billion half twice both"
_NEGATIONS, _AMOUNTS = frozenset(_NEGATORS.split()), frozenset(_OTHER_AMOUNTS.split())
_NUMBERS = dict(enumerate(_SMALL_NUMBERS.split()))
_STRESSING, _CONCEDING = {"but", "yet"}, {"though", "although", "albeit", "while"}
_SHORTEST_READABLE_TYPO = 4


def is_listed(change: Change, lexicon: Lexicon) -> bool:
    return change.new.lower() in lexicon.equivalents(change.old, change.tag)


def is_typo(change: Change, lexicon: Lexicon) -> bool:
    """One slip in a word that is long enough to be recognised still."""
    old, new = change.old.lower(), change.new.lower()
    if len(old) < _SHORTEST_READABLE_TYPO or len(split_words(old)) != 1 or lexicon.is_word(new):
        return False
    swaps = (old[:i] + old[i + 1] + old[i] + old[i + 2 :] for i in range(len(old) - 1))
    steps = (op for op in SequenceMatcher(None, old, new).get_opcodes() if op[0] != "equal")
    return new in swaps or sum(max(i2 - i1, j2 - j1) for _, i1, i2, j1, j2 in steps) == 1


def looks_the_same(change: Change) -> bool:
    """Only letter case, spacing or invisible characters differ."""
    return strip_hidden(change.old).casefold().split() == strip_hidden(change.new).casefold().split()


def objection(change: Change, lexicon: Lexicon) -> str | None:
    """A reason that settles the matter."""
    old, new = change.difference
    if sorted(filter(None, map(_amount, old))) != sorted(filter(None, map(_amount, new))):
        return f"number changed: {change}"
    opposites = [
        (a, b) for a in old for b in new if a not in new and b not in old and lexicon.are_antonyms(a, b)
    ]
    negated = (_negations(old) + _negations(new)) % 2 == 1
    if opposites and not negated:  # together they cancel: "impossible", "not possible"
        return f"antonym: “{opposites[0][1]}” is the opposite of “{opposites[0][0]}”"
    if negated and not opposites:
        return f"negation changed: {change}"
    return None


def moves_the_emphasis(change: Change) -> bool:
    """ "Small but cosy" praises, and "small, though cosy" complains."""
    old, new = ({*words} for words in change.difference)
    return any(a & _STRESSING and b & _CONCEDING for a, b in ((old, new), (new, old)))


def misgiving(change: Change, lexicon: Lexicon) -> str | None:
    """A reason for doubt only, since the tagger and the dictionary both slip."""
    olds, news = change.difference
    if not (len(olds) == len(news) == 1 and olds[0].isascii() and lexicon.is_word(olds[0])):
        return None
    old, new, tag = olds[0], news[0], change.tag
    if not all(map(lexicon.is_word, new.split("-"))) and not lexicon.is_word(new):
        return f"unreadable: “{new}” is not a word"
    if (
        lexicon.is_word(new)
        and not is_stop_word(new)
        and lexicon.can_be(old, tag)
        and not lexicon.can_be(new, tag)
    ):
        return f"broken grammar: “{new}” has the wrong form for “{old}”"
    return None


def wrong_article(variant: Variant) -> str | None:
    for edit in variant.edits:
        text, (start, _) = variant.fields[edit.field], variant.locate(edit)
        article = re.search(r"\b(an?)\s+$", text[max(0, start - 8) : start], re.IGNORECASE)
        word = edit.new.strip()
        if article and word[:1].isalpha() and article[1].lower() != article_for(word):
            return f"broken grammar: “{article[1]} {word}”"
    return None


def _negations(words: list[str]) -> int:
    phrases = re.findall(r"\b(?:far from|anything but|fail(?:s|ed)? to)\b", " ".join(words))
    return len(phrases) + sum(word in _NEGATIONS or word.endswith("n't") for word in words)


def _amount(word: str) -> str | None:
    """The same for "two" and "2". "One" is left out: it is mostly a pronoun."""
    if word in _AMOUNTS or word in _NUMBERS.values():
        return None if word == "one" else word
    if re.fullmatch(r"[\d.,]+", word):
        return _NUMBERS.get(int(word), word) if word.isdecimal() and len(word) < 3 else word.replace(",", "")
    return None
