"""The English lexicon: tags, synonyms, antonyms and inflections behind one class."""

import re
import threading
from functools import cache, lru_cache

from probe_tui.core.markers import blanked
from probe_tui.core.words import split_words
from probe_tui.lexicon.antonyms import Antonyms
from probe_tui.lexicon.equivalents import Equivalents
from probe_tui.lexicon.languages import ENGLISH
from probe_tui.lexicon.morphology import PART_OF_TAG, TAGS, Morphology, WordAnalysis
from probe_tui.lexicon.stopwords import function_words, is_stop_word
from probe_tui.lexicon.surface import opens_a_sentence
from probe_tui.lexicon.tagger import Tagger
from probe_tui.lexicon.thesaurus import Closeness, Synonym, Thesaurus
from probe_tui.lexicon.wordnet import WordNet

__all__ = ["Lexicon", "Synonym", "load_lexicon"]

_STAND_INS = {"JJ": ("VBG", "VBN"), "NN": ("VBG",)}
_LOADING = threading.Lock()


class Lexicon:
    """Answers questions about English words, given in any case. Tags are those of the Penn Treebank."""

    language = ENGLISH

    def __init__(self) -> None:
        self.wordnet = WordNet()
        self._morphology = Morphology(self.wordnet)
        self._tagger = Tagger(self.wordnet, self._morphology)
        self._thesaurus = Thesaurus(self.wordnet, self._morphology)
        self._antonyms = Antonyms(self.wordnet, self._morphology)
        self._equivalents = Equivalents(self._morphology)
        self._tags = lru_cache(maxsize=8192)(self._tagger.tags)

    def tags(self, text: str) -> dict[int, str]:
        """The tag of every word of split_words(text), by its start. A contraction has its first part's."""
        return self._tags(blanked(text))

    def role_at(self, text: str, start: int) -> str:
        """A word's tag, but an adjective's for a participle that governs nothing: "the smile is forced"."""
        tags = self.tags(text)
        if (tag := tags.get(start, "")) not in ("VBN", "VBG", "VBD"):
            return tag
        word = next(word for word in split_words(text) if word.start == start)
        next_tag = next((tag for at, tag in tags.items() if at > start), "")
        has_auxiliary = re.search(
            r"(?:\bha(?:s|d|ve|ving)|['’](?:ve|d|s))\b", text[max(0, start - 30) : start]
        )
        if (
            tag == "VBN"
            and next_tag in ("DT", "PRP", "PRP$")
            and not has_auxiliary
            and self.can_be(word.text, "VBD")
        ):
            return "VBD"  # a passive takes no object: "and still enjoyed every minute"
        stands_alone = re.match(r"\s*(?:[,.;!]|$|(?:and|but|or|yet)\b)", text[word.end : word.end + 8])
        return "JJ" if stands_alone and self.wordnet.senses(word.text.lower(), "adjective") else tag

    def synonyms(self, word: str, tag: str) -> list[Synonym]:
        """Single words in the same form, best fit first. Closed classes and names have none."""
        if tag not in PART_OF_TAG or is_stop_word(word):
            return []
        word = word.lower()
        return [
            each for each in self._thesaurus.synonyms(word, tag) if not self.are_antonyms(word, each.word)
        ]

    def equivalents(self, word: str, tag: str) -> list[str]:
        """Words and short phrases from the project's own table, in the same form."""
        return self._equivalents.of(word.lower(), tag)

    def related(self, word: str, tag: str) -> list[str]:
        """The table's looser relatives of a word, which fit in some sentences only."""
        return self._equivalents.related(word.lower(), tag)

    def inflect(self, lemma: str, tag: str) -> str | None:
        """A word, or a phrase by its head."""
        return self._equivalents.inflect(lemma.lower(), tag)

    def closeness(self, word: str, other: str, tag: str) -> Closeness:
        """What WordNet says of two words in that part of speech."""
        return self._thesaurus.closeness(word.lower(), other.lower(), tag)

    def readings(self, word: str) -> tuple[WordAnalysis, ...]:
        return self._morphology.readings(word.lower())

    def inflections(self, word: str, tag: str) -> list[str]:
        """The word's other forms in the same part of speech."""
        own = (each for each in self.readings(word) if each.part == PART_OF_TAG.get(tag))
        forms = (self._morphology.inflect(each.lemma, other) for each in own for other in TAGS[each.part])
        return [form for form in dict.fromkeys(forms) if form and form != word.lower()]

    def has_sentiment(self, word: str) -> bool:
        return self._antonyms.has_sentiment(word.lower())

    def polarity(self, word: str) -> int:
        """-1 for a clearly unpleasant word, 1 for a pleasant one, and 0 for the rest."""
        return self._antonyms.polarity(word.lower())

    def lemmas(self, word: str) -> set[str]:
        return {word.lower(), *(reading.lemma for reading in self._morphology.readings(word.lower()))}

    def are_antonyms(self, a: str, b: str) -> bool:
        """Opposites in WordNet, by a negating affix, or in sentiment."""
        return self._antonyms.are_opposed(a.lower(), b.lower())

    def is_word(self, word: str) -> bool:
        """A whole English word in any form: not a fragment, a name or an abbreviation."""
        word = word.lower().replace("’", "'")
        if "'" in word[1:-1] and is_stop_word(word):
            return word != "n't"
        return word in function_words() or self._morphology.is_known(word)

    def stands_for(self, old: str, new: str) -> bool:
        """Whether `new` is a whole word. The dictionary is English, so it has no say about other scripts."""
        return new.isalpha() and (self.is_word(new) or not old.isascii())

    def has_the_form(self, text: str, start: int, old: str, new: str) -> bool:
        """Whether `new` could play the part of the word at this place."""
        return self.can_be(new, self.tags(text).get(start, "")) or not old.isascii()

    def is_common_word(self, text: str, start: int) -> bool:
        """Whether the word at this place is one of the dictionary's, and not a name."""
        words = split_words(text)
        word = next((word.text for word in words if word.start == start), "")
        if is_stop_word(word):
            return True
        if word.istitle() and (not opens_a_sentence(text, start, ".!?:") or self.is_mostly_a_name(word)):
            return False
        return self.is_word(word) and not self.tags(text)[start].startswith("NNP")

    def is_mostly_a_name(self, word: str) -> bool:
        return not is_stop_word(word) and self._tagger.is_mostly_a_name(word.lower())

    def is_english(self, text: str) -> bool:
        words = [word.text for word in split_words(text) if any(map(str.isalpha, word.text))]
        known = sum(is_stop_word(word) or self.is_word(word) for word in words)
        return known >= len(words) * (0.34 if len(words) < 3 or any(map(is_stop_word, words)) else 0.7)

    def can_be(self, word: str, tag: str) -> bool:
        """Whether this form could stand where the tag does. True for closed classes and names."""
        if tag not in PART_OF_TAG:
            return True
        accepted = (tag, *_STAND_INS.get(tag, ()))
        return any(reading.tag in accepted for reading in self._morphology.readings(word.lower()))


def load_lexicon() -> Lexicon:
    """The one shared lexicon, loaded in full so that no later call stalls."""
    with _LOADING:
        return _shared_lexicon()


@cache
def _shared_lexicon() -> Lexicon:
    return Lexicon()
