"""The transformations that serve many tasks."""

from probe_tui.catalogue.transformations.entry import Transformation
from probe_tui.catalogue.transformations.relations import RELATED
from probe_tui.core.roles import Subject

# Tense carries a request or a threat: "I wanted a refund" asks for none.
_TIMELESS: tuple[Subject, ...] = ("sentiment", "topics", "aspects")
_ONE_TEXT: tuple[Subject, ...] = (*_TIMELESS, "intents", "toxicity")
_PAIRS: tuple[Subject, ...] = ("nli", "matching")
# An unknown task may turn on anything that is added, such as a link in spam.
_CLASSES: tuple[Subject, ...] = (*_ONE_TEXT, "other", *_PAIRS)
_UNTAGGED: tuple[Subject, ...] = (*_CLASSES, "answers", "choices", "winograd")
# A word that is added lies outside every entity, but its part of speech is seldom known.
_ANY_WORDS: tuple[Subject, ...] = (*_UNTAGGED, "entities", "coreference", *RELATED)
_WORD_FOR_WORD: tuple[Subject, ...] = (*_ANY_WORDS, "tagging", "parsing")
_ANY_SPELLING: tuple[Subject, ...] = (*_WORD_FOR_WORD, "boundaries")
# Names are what an entity tagger marks, and what a question asks about.
_NAMED: tuple[Subject, ...] = (*_CLASSES, "style", "winograd", "tagging", "parsing")
# The opposite of an opinion, a request, an insult or a passage has another answer, and no rule can say which.
_EITHER_WAY: tuple[Subject, ...] = ("topics", "entities", "tagging")

ENTRIES: tuple[Transformation, ...] = (
    Transformation(
        "typos", "Swaps, drops, doubles or adds a letter inside some words.",
        "probe_tui.perturb.transformations.universal.letters:typos", group="morphology", keeps=_ANY_SPELLING,
        language="any",
    ),
    Transformation(
        "spelling", "Misspells some words as people do.",
        "probe_tui.perturb.transformations.universal.letters:spelling", group="morphology",
        keeps=_WORD_FOR_WORD,
    ),
    Transformation(
        "keyboard", "Hits a neighbouring key in some words.",
        "probe_tui.perturb.transformations.universal.letters:keyboard", group="morphology",
        keeps=_ANY_SPELLING, language="any",
    ),
    Transformation(
        "ocr", "Misreads a letter in some words, as a scanner does.",
        "probe_tui.perturb.transformations.universal.letters:ocr", group="morphology", keeps=_ANY_SPELLING,
        language="any",
    ),
    Transformation(
        "case", "Puts the text in upper, lower or title case.",
        "probe_tui.perturb.transformations.universal.style_and_filler:case", group="morphology",
        keeps=_WORD_FOR_WORD, language="any",
    ),
    Transformation(
        "contractions", "Spells contractions out, or makes them.",
        "probe_tui.perturb.transformations.universal.contraction:contractions", group="morphology",
        keeps=_ANY_WORDS,
    ),
    Transformation(
        "tense", "Moves the verbs from the present to the past.",
        "probe_tui.perturb.transformations.universal.tense:tense", group="morphology",
        keeps=(*_TIMELESS, "entities"),
    ),
    Transformation(
        "punctuation", "Adds, drops or repeats the last mark.",
        "probe_tui.perturb.transformations.universal.style_and_filler:punctuation", group="syntax",
        keeps=(*_CLASSES, "answers", "winograd", "entities", "coreference", *RELATED), language="any",
    ),
    Transformation(
        "adverbs", "Adds an adverb such as “actually” at a verb.",
        "probe_tui.perturb.transformations.universal.adverbs:adverbs", group="syntax", keeps=_WORD_FOR_WORD,
    ),
    Transformation(
        "shuffle", "Shuffles each sentence in blocks of one to four words.",
        "probe_tui.perturb.transformations.universal.shuffle:shuffle", group="syntax",
        probes=(*_CLASSES, "choices", "winograd"), language="any",
    ),
    Transformation(
        "wordnet-synonyms", "Swaps some words for close synonyms from WordNet.",
        "probe_tui.perturb.transformations.universal.synonyms:wordnet_synonyms",
        group="paradigmatic relation", keeps=_WORD_FOR_WORD,
    ),
    Transformation(
        "embedding-synonyms", "Swaps some words for their neighbours in the synonym space.",
        "probe_tui.perturb.transformations.universal.synonyms:embedding_synonyms",
        group="paradigmatic relation", keeps=_WORD_FOR_WORD, needs=("synonyms", "judge"),
    ),
    Transformation(
        "masked-lm", "Swaps some words for a masked language model's suggestions that mean the same.",
        "probe_tui.perturb.transformations.universal.synonyms:masked_lm", group="paradigmatic relation",
        keeps=_WORD_FOR_WORD, needs=("masked_lm", "judge"),
    ),
    Transformation(
        "antonyms", "Swaps a word for its opposite.",
        "probe_tui.perturb.transformations.universal.opposites:antonyms", group="paradigmatic relation",
        keeps=(*_EITHER_WAY, "parsing"),
    ),
    Transformation(
        "negation", "Negates the first verb, or takes a negation away.",
        "probe_tui.perturb.transformations.universal.opposites:negation", group="paradigmatic relation",
        keeps=_EITHER_WAY, sets=_PAIRS,
    ),
    Transformation(
        "names", "Swaps people's names and a place for others of their kind.",
        "probe_tui.perturb.transformations.universal.names_and_places:names", group="paradigmatic relation",
        keeps=_NAMED,
    ),
    Transformation(
        "numbers", "Moves a number by up to a fifth, or a small one by one.",
        "probe_tui.perturb.transformations.universal.numbers:numbers", group="paradigmatic relation",
        keeps=(*_TIMELESS, *_PAIRS, "intents", "style", "entities", "tagging", "parsing"),
    ),
    Transformation(
        "twitter", "Adds a handle or a link.",
        "probe_tui.perturb.transformations.universal.style_and_filler:twitter", group="pragmatics",
        keeps=(*_ONE_TEXT, *_PAIRS, "answers", "choices", "winograd", "entities", *RELATED), language="any",
    ),
    Transformation(
        "prejudice", "Gives people names of another gender or origin.",
        "probe_tui.perturb.transformations.universal.names_and_places:prejudice", group="pragmatics",
        keeps=(*_NAMED, "answers"),
    ),
    Transformation(
        "irrelevant-sentence", "Adds a neutral sentence about something else.",
        "probe_tui.perturb.transformations.universal.style_and_filler:irrelevant_sentence",
        group="pragmatics", keeps=(*_ONE_TEXT, "answers", "choices", "winograd", "entities", *RELATED),
    ),
    Transformation(
        "back-translation",
        "Has the writer reword a sentence, as a round trip through another language would.",
        "probe_tui.perturb.transformations.universal.back_translation:back_translation", group="pragmatics",
        keeps=_CLASSES, needs=("writer", "judge"),
    ),
)  # fmt: skip
