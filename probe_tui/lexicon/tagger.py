"""NLTK's perceptron tagger, held to the tags that the dictionary allows each word."""

import msgspec
import regex

from probe_tui.lexicon import tables
from probe_tui.lexicon.morphology import PARTICIPLE_TAGS, Morphology
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.treebank import split_sentences
from probe_tui.lexicon.wordnet import WordNet
from probe_tui.util.light_import import import_without

_TAGGABLE = regex.compile(r"[\p{Latin}\x20-\x7e]")
_WEIGHTS = msgspec.json.Decoder(dict[str, float])
# A part of speech this much rarer than the word's commonest is a worse bet than the tagger's second choice.
_NEGLIGIBLE_SHARE = 0.03
# The dictionary knows nothing of these, so a word that it lists as a verb or an adjective may still be one.
_UNLISTED_TAGS = {"like": {"IN"}, "near": {"IN"}, "past": {"IN"}, "please": {"UH"}, "plus": {"CC"}}
# A participle counts as an adjective if it has at least this many uses as one for each use of its verb.
_WELL_WORN_RATIO = 0.25
_MENTIONS_OF_A_COMMON_WORD = 3


class TaggerTables(msgspec.Struct):
    weights: dict[str, msgspec.Raw]
    unambiguous: dict[str, str]
    tags: list[str]


class _LazyWeights:
    """Decodes a feature's weights when they are asked for, which halves the tagger's memory."""

    def __init__(self, records: dict[str, msgspec.Raw]) -> None:
        self._records = records

    def __contains__(self, feature: str) -> bool:
        return feature in self._records

    def __getitem__(self, feature: str) -> dict[str, float]:
        return _WEIGHTS.decode(self._records[feature])


class Tagger:
    def __init__(self, wordnet: WordNet, morphology: Morphology) -> None:
        perceptron = import_without("nltk.tag.perceptron", ("scipy", "sklearn"))  # which take 1 s and 100 MB
        stored = tables.read_compressed("tagger", TaggerTables)
        self._wordnet = wordnet
        self._morphology = morphology
        self._interjections = tables.word_set("exceptions", "interjections")
        self._new_model = perceptron.AveragedPerceptron
        self._nltk = perceptron.PerceptronTagger(load=False)
        self._nltk.model.weights = _LazyWeights(stored.weights)
        self._nltk.tagdict = stored.unambiguous | dict.fromkeys(self._interjections, "UH")
        self._nltk.classes = {tag for tag in stored.tags if tag[0].isalpha()}

    def tags(self, text: str) -> dict[int, str]:
        found: dict[int, str] = {}
        for sentence in split_sentences(text):
            tokens = []
            for token in sentence:
                if _TAGGABLE.search(token.text):
                    tokens.append(token)
                elif token.start is not None:
                    found[token.start] = "FW" if token.text[0].isalpha() else "SYM"
            words = self._in_newspaper_case([token.text for token in tokens])
            for token, tag in zip(tokens, self._tag_sentence(words), strict=True):
                if token.start is not None:
                    found[token.start] = tag
        return dict(sorted(found.items()))

    def _in_newspaper_case(self, words: list[str]) -> list[str]:
        """The tagger takes nearly any capital for a name, even in "Great food" and "AWFUL"."""
        in_capitals = "".join(words).isupper()
        opening = next((index for index, word in enumerate(words) if word[0].isalnum()), 0)
        cased = []
        for index, word in enumerate(words):
            lower = word.lower()
            opens_a_name = any(after.istitle() and after != "I" for after in words[index + 1 : index + 2])
            is_plain_opening = index == opening and word not in self._nltk.tagdict and not opens_a_name
            if lower == "i":
                cased.append("I")
            elif in_capitals or ((word.isupper() or is_plain_opening) and self._is_ordinary(lower)):
                cased.append(lower)
            else:
                cased.append(word)
        return cased

    def _is_ordinary(self, word: str) -> bool:
        if is_stop_word(word) or word in self._interjections:
            return True
        readings = self._morphology.readings(word)
        # "John" is a common noun too, but nobody writes it so.
        return bool(readings) and not self.is_mostly_a_name(word)

    def is_mostly_a_name(self, word: str) -> bool:
        return self._wordnet.mentions(word) < _MENTIONS_OF_A_COMMON_WORD and any(
            word not in self._wordnet.synset(sense.synset).lemmas
            for sense in self._wordnet.senses(word, "noun")
        )

    def _tag_sentence(self, words: list[str]) -> list[str]:
        """PerceptronTagger.tag, but choosing among the allowed tags, so that a slip does not spread."""
        nltk = self._nltk
        context = [*nltk.START, *map(nltk.normalize, words), *nltk.END]
        model = self._new_model(nltk.model.weights)
        previous, before_previous = nltk.START
        tags = []
        for index, word in enumerate(words):
            tag = nltk.tagdict.get(word)
            allowed = self._allowed_tags(word)
            if tag is None or (allowed and tag not in allowed and tag[:2] in ("NN", "JJ", "VB")):
                model.classes = allowed or nltk.classes
                tag, _ = model.predict(nltk._get_features(index, word, context, previous, before_previous))
            tags.append(tag)
            previous, before_previous = tag, previous
        for index, word in enumerate(words):
            if tags[index] in PARTICIPLE_TAGS and self._is_used_as_adjective(word, tags, index):
                tags[index] = "JJ"
            elif tags[index] == "VBG" and self._is_used_as_noun(word, tags, index):
                tags[index] = "NN"
        return tags

    def _allowed_tags(self, word: str) -> set[str]:
        """Empty where the dictionary has no say: names, function words, numbers and unknown words."""
        if not word.islower() or is_stop_word(word) or word[0].isdigit():
            return set()
        readings = self._morphology.readings(word)
        if not readings or self.is_mostly_a_name(word):
            return set()
        uses = [1 + sum(self._wordnet.sense_weights(each.lemma, each.part).values()) for each in readings]
        floor = _NEGLIGIBLE_SHARE * max(uses)
        if any(each.lemma != word for each in readings):
            # A lemma's count covers all its forms, so it says little about "building" or "thinks".
            floor = 0.0
        allowed = {each.tag for each, use in zip(readings, uses, strict=True) if use >= floor}
        return allowed | _UNLISTED_TAGS.get(word, set())

    def _is_used_as_noun(self, word: str, tags: list[str], index: int) -> bool:
        return index > 0 and tags[index - 1] in ("DT", "PRP$") and "NN" in self._allowed_tags(word)

    def _is_used_as_adjective(self, word: str, tags: list[str], index: int) -> bool:
        """A participle inside a noun phrase ("a rather moving story"), or a well-worn one ("boring")."""
        senses = self._wordnet.senses(word, "adjective")
        if not senses:
            return False
        before = next((tag for tag in reversed(tags[:index]) if tag not in ("RB", "JJ", "CC", ",")), "")
        after = tags[index + 1] if index + 1 < len(tags) else "."
        if before in ("DT", "PRP$", "POS") and after in ("NN", "NNS", "JJ", "CC", ","):
            return True
        has_complement = after in ("DT", "PRP", "PRP$", "NNP", "RP") or (after == "IN" and before[:2] != "VB")
        verbs = [each.lemma for each in self._morphology.readings(word) if each.tag in PARTICIPLE_TAGS]
        as_verb = sum(sense.uses for verb in verbs for sense in self._wordnet.senses(verb, "verb"))
        return not has_complement and sum(sense.uses for sense in senses) > _WELL_WORN_RATIO * as_verb
