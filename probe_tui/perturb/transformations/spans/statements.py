"""Turns a question and an answer into a statement, for the shapes of question that rules can read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.morphology import TAG_OF_DO
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.wordnet import PartOfSpeech
from probe_tui.perturb.transformations.spans.answer_kinds import DATE, YEAR

_PREPOSITIONS = "about after against at by during for from in into of on over through to with"
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
BLANK = re.compile(r"(?<!\w)_+(?!\w)")
_BE = ("is", "are", "was", "were")
_MODALS = ("can", "could", "will", "would", "may", "might", "must", "should")
_AUXILIARIES = (*_BE, *TAG_OF_DO, *_MODALS, "has", "have", "had")
_ARTICLES = ("the", "a", "an")
_OPENS_A_PHRASE = PREPOSITIONS.union(
    _ARTICLES, ("his", "her", "its", "their", "this", "that", "these", "those", "and", "or")
)
_ADVERBS = ("first", "last", "also", "once", "ever", "still")
_CLAUSE = frozenset(["that", "which", "who", "whom", "when", "where", "while", "if", "because"])
_NOT_IN_A_SUBJECT = _CLAUSE.union(("to", "time", "before", "after", "since", "it", "he", "she", "they"))
"""After its first word, these show that the verb to come belongs to another clause."""
_QUESTION = re.compile(
    r"(?:(in|on|at|by|for|from|to|during) )?(who|what|which|when|where|how many) ([^?,;:\"]+?) ?\?",
    re.IGNORECASE,
)
_TIMES = ("year", "date", "day", "month", "century", "decade")


def statement(question: str, answer: str, lexicon: Lexicon) -> str | None:
    question = " ".join(question.split())
    if len(BLANK.findall(question)) == 1 and not question.endswith("?"):
        filled = BLANK.sub(lambda _: answer.rstrip("."), question)
    elif (asked := _QUESTION.fullmatch(question)) and (words := _stated(asked, answer, lexicon)):
        filled = " ".join(words)
    else:
        return None
    return f"{filled[0].upper()}{filled[1:].rstrip(' .')}."


def _stated(asked: re.Match[str], answer: str, lexicon: Lexicon) -> list[str] | None:
    preposition, wh, words = (asked[1] or "").lower(), asked[2].lower(), asked[3].split()
    at = next(
        (n for n, word in enumerate(words) if word in _AUXILIARIES or _is_finite(words, n, lexicon)), None
    )
    if at is None or at > (4 if wh in ("what", "which", "how many") else 0) or at == len(words) - 1:
        return None
    nouns, verb, rest = words[:at], words[at], words[at + 1 :]
    if _CLAUSE.intersection(nouns) or "not" in rest or (wh == "how many" and not nouns):
        return None
    filler = [answer]
    if wh == "how many":
        if not re.fullmatch(r"[\d,.]+|[a-z]+", answer) or "of" in nouns:
            return None
        filler += nouns
    if wh in ("when", "where") or (nouns[-1:] and nouns[-1] in _TIMES) or nouns == ["times"]:
        usual = "on" if re.fullmatch(DATE, answer) and not re.fullmatch(rf"\w+ {YEAR}", answer) else "in"
        if wh != "where" and not re.fullmatch(rf"{YEAR}|{DATE}|.*\btimes", " ".join(filler)):
            return None
        if nouns == ["times"]:
            preposition = ""
        elif wh != "where" and verb in ("is", "are", "do", "does"):
            return None  # something that recurs has no year
        elif wh != "where" or not preposition:
            preposition = usual
        return _with_adjunct(verb, rest, preposition, filler, lexicon)
    if preposition:
        return _with_adjunct(verb, rest, preposition, filler, lexicon)
    if verb in ("are", "were", "have") and wh != "how many":
        return None  # the answer may be singular
    if verb not in _AUXILIARIES or _is_predicate(verb, rest, lexicon):
        is_singular = verb.endswith("s") or bool({"his", "her", "its"}.intersection(rest))
        return None if is_singular and _may_be_plural(answer, lexicon) else [*filler, verb, *rest]
    if clause := _uninverted(verb, rest, lexicon):
        return _with_object(*clause, filler, is_passive=verb in _BE)
    if verb in _BE and wh != "how many" and _is_noun_phrase(rest, lexicon):
        return [*rest, verb, *filler]
    return None


def _may_be_plural(phrase: str, lexicon: Lexicon) -> bool:
    return any(
        word == "and" or (word.endswith("s") and lexicon.can_be(word, "NNS")) for word in phrase.split()
    )


def _with_adjunct(
    verb: str, rest: list[str], preposition: str, filler: list[str], lexicon: Lexicon
) -> list[str] | None:
    clause = _uninverted(verb, rest, lexicon)
    if clause is None and verb in _BE and _is_noun_phrase(rest, lexicon):
        if rest[-1].islower() and lexicon.can_be(rest[-1], "JJ"):
            return None  # it may be the complement: "was the app available"
        clause = [*rest, verb], []
    if clause is None:
        return None
    words = [*clause[0], *clause[1]]
    if preposition and rest[-1] not in PREPOSITIONS:
        words.append(preposition)
    return words + filler


def _with_object(
    opening: list[str], rest: list[str], filler: list[str], is_passive: bool
) -> list[str] | None:
    """The gap is after a stranded preposition, or else straight after the verb."""
    if rest and rest[-1] in PREPOSITIONS | {"as"}:
        return [*opening, *rest, *filler]
    if is_passive and opening[-1] not in ("called", "named"):
        return None
    if rest and (
        rest[0] not in PREPOSITIONS - {"to"} or PREPOSITIONS.intersection(rest[1:2]) or "as" in rest
    ):
        return None
    return [*opening, *filler, *rest]


def _uninverted(auxiliary: str, words: list[str], lexicon: Lexicon) -> tuple[list[str], list[str]] | None:
    """The subject with its verb, and what follows them."""
    tag = "VB" if auxiliary in (*TAG_OF_DO, *_MODALS) else "VBN"
    at = next((n for n in range(1, len(words)) if _is_main_verb(words, n, tag, lexicon)), None)
    if auxiliary in _MODALS and "be" in words[1:] and "to" not in words:
        at = words.index("be", 1)  # "can fine sand be found"
    if at is None or auxiliary not in _AUXILIARIES or not _is_subject(words[:at], lexicon):
        return None
    if auxiliary in TAG_OF_DO:
        verb = lexicon.inflect(words[at], TAG_OF_DO[auxiliary])
        return ([*words[:at], verb], words[at + 1 :]) if verb else None
    if auxiliary in _BE and words[0] == "the" and at < len(words) - 1 and words[at - 1].islower():
        return None  # "the name given to…" may be all one phrase
    subject = at - (words[at - 1] in _ADVERBS or words[at - 1].endswith("ally"))
    return [*words[:subject], auxiliary, *words[subject : at + 1]], words[at + 1 :]


def _is_subject(words: list[str], lexicon: Lexicon) -> bool:
    if words[0] in _CLAUSE or _NOT_IN_A_SUBJECT.intersection(words[1:]):
        return False
    # In "who did commentary for the show", "did" is the main verb.
    is_bare = words[0].islower() and not is_stop_word(words[0]) and not lexicon.can_be(words[0], "NNS")
    return not (is_bare and PREPOSITIONS.intersection(words[1:2]))


def _is_main_verb(words: Sequence[str], at: int, tag: str, lexicon: Lexicon) -> bool:
    word, before = words[at], words[at - 1]
    if not word.islower() or before in _OPENS_A_PHRASE or before.endswith(("'s", "’s", "'")):
        return False
    if word in ("have", "be", "been"):
        return True
    following = words[at + 1] if at + 1 < len(words) else ""
    if tag == "VB" and following.islower() and _is_verb(following, tag, lexicon):
        return False  # "the home run record stand"
    return _is_verb(word, tag, lexicon, 0.3 if tag == "VB" else 0.0)


def _is_verb(word: str, tag: str, lexicon: Lexicon, least: float = 1.0) -> bool:
    """Whether it has that form, and at least so many uses as a verb for each other use."""
    lemmas = [reading.lemma for reading in lexicon.readings(word) if reading.tag == tag]
    if not lemmas or is_stop_word(word):
        return False

    def uses(lemma: str, part: PartOfSpeech) -> float:
        return sum(lexicon.wordnet.sense_weights(lemma, part).values())

    others = [uses(each.lemma, each.part) for each in lexicon.readings(word) if each.part != "verb"]
    return uses(lemmas[0], "verb") >= least * max(others, default=0)


def _is_finite(words: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    word, later = words[at], words[at + 1 :]
    if not word.islower() or set(later[:3]) & set(_AUXILIARIES) or set(later) & set(TAG_OF_DO):
        return False
    if at and words[at - 1] in _OPENS_A_PHRASE:
        return False
    return _is_verb(word, "VBD", lexicon) or _is_verb(word, "VBZ", lexicon, 2.0)


def _is_predicate(auxiliary: str, words: list[str], lexicon: Lexicon) -> bool:
    """Whether the question word was the subject: "who was chosen…", "who will sing…"."""
    if auxiliary in TAG_OF_DO or words[-1] in PREPOSITIONS or not words[0].islower():
        return False
    if auxiliary in ("has", "have", "had") and words[0] in _ARTICLES:
        return _uninverted(auxiliary, words, lexicon) is None
    tag = "VB" if auxiliary in _MODALS else "VBN"
    return words[0] in PREPOSITIONS | {"be", "been"} or _is_verb(words[0], tag, lexicon)


def _is_noun_phrase(words: list[str], lexicon: Lexicon) -> bool:
    """One without a clause in it."""
    if (
        not (words[0] == "the" or words[0][0].isupper())
        or is_stop_word(words[-1])
        or _CLAUSE.intersection(words)
    ):
        return False
    if any(word in _ARTICLES and before not in _OPENS_A_PHRASE for before, word in pairwise(words)):
        return False  # a subject and its complement: "Ann the first choice"
    verbs = ("VBN", "VBD", "VBG")
    return not any(word.islower() and _is_verb(word, tag, lexicon) for word in words for tag in verbs)
