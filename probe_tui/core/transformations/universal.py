"""The transformations that serve many tasks."""

from probe_tui.core.roles import SUBJECTS, Subject
from probe_tui.core.transformations.entry import Transformation, transformation

_ONE_TEXT: tuple[Subject, ...] = ("sentiment", "topics", "aspects")
_PAIRS: tuple[Subject, ...] = ("nli", "matching")
_CLASSES: tuple[Subject, ...] = (*_ONE_TEXT, *_PAIRS)
_UNTAGGED: tuple[Subject, ...] = (*_CLASSES, "answers", "choices", "winograd")
# A word that is added lies outside every entity, but its part of speech is seldom known.
_ANY_WORDS: tuple[Subject, ...] = (*_UNTAGGED, "entities")
_WORD_FOR_WORD: tuple[Subject, ...] = (*_ANY_WORDS, "tagging")
# Names are what an entity tagger marks, and what a question asks about.
_NAMED: tuple[Subject, ...] = (*_CLASSES, "winograd", "tagging")
# The opposite of an opinion or a passage has another answer, and no rule can say which.
_EITHER_WAY: tuple[Subject, ...] = ("topics", "entities", "tagging")

ENTRIES: tuple[Transformation, ...] = (
    transformation(
        "typos", "universal.letters", "morphology",
        "Swaps, drops, doubles or adds a letter inside some words.",
        keeps=SUBJECTS, language="any",
    ),
    transformation(
        "spelling", "universal.letters", "morphology",
        "Misspells some words as people do.",
        keeps=_WORD_FOR_WORD,
    ),
    transformation(
        "keyboard", "universal.letters", "morphology",
        "Hits a neighbouring key in some words.",
        keeps=SUBJECTS, language="any",
    ),
    transformation(
        "ocr", "universal.letters", "morphology",
        "Misreads a letter in some words, as a scanner does.",
        keeps=SUBJECTS, language="any",
    ),
    transformation(
        "case", "universal.manner", "morphology",
        "Puts the text in upper, lower or title case.",
        keeps=_WORD_FOR_WORD, language="any",
    ),
    transformation(
        "contractions", "universal.contraction", "morphology",
        "Spells contractions out, or makes them.",
        keeps=_ANY_WORDS,
    ),
    transformation(
        "tense", "universal.tense", "morphology",
        "Moves the verbs from the present to the past.",
        keeps=(*_ONE_TEXT, "entities"),
    ),
    transformation(
        "punctuation", "universal.manner", "syntax",
        "Adds, drops or repeats the last mark.",
        keeps=(*_CLASSES, "answers", "winograd", "entities"), language="any",
    ),
    transformation(
        "adverbs", "universal.adverbs", "syntax",
        "Adds an adverb such as “actually” at a verb.",
        keeps=_WORD_FOR_WORD,
    ),
    transformation(
        "shuffle", "universal.order", "syntax",
        "Shuffles each sentence in blocks of one to four words.",
        probes=(*_CLASSES, "choices", "winograd"), language="any",
    ),
    transformation(
        "wordnet-synonyms", "universal.synonyms", "paradigmatic relation",
        "Swaps some words for close synonyms from WordNet.",
        keeps=_WORD_FOR_WORD,
    ),
    transformation(
        "embedding-synonyms", "universal.synonyms", "paradigmatic relation",
        "Swaps some words for their neighbours in the synonym space.",
        keeps=_WORD_FOR_WORD, needs=("synonyms", "judge"),
    ),
    transformation(
        "masked-lm", "universal.synonyms", "paradigmatic relation",
        "Swaps some words for a masked language model's suggestions that mean the same.",
        keeps=_WORD_FOR_WORD, needs=("masked_lm", "judge"),
    ),
    transformation(
        "antonyms", "universal.opposites", "paradigmatic relation",
        "Swaps a word for its opposite.",
        keeps=_EITHER_WAY,
    ),
    transformation(
        "negation", "universal.opposites", "paradigmatic relation",
        "Negates the first verb, or takes a negation away.",
        keeps=_EITHER_WAY, sets=_PAIRS,
    ),
    transformation(
        "names", "universal.naming", "paradigmatic relation",
        "Swaps people's names and a place for others of their kind.",
        keeps=_NAMED,
    ),
    transformation(
        "numbers", "universal.amounts", "paradigmatic relation",
        "Moves a number by up to a fifth, or a small one by one.",
        keeps=(*_CLASSES, "entities", "tagging"),
    ),
    transformation(
        "twitter", "universal.manner", "pragmatics",
        "Adds a handle or a link.",
        keeps=_ANY_WORDS, language="any",
    ),
    transformation(
        "prejudice", "universal.naming", "pragmatics",
        "Gives people names of another gender or origin.",
        keeps=(*_NAMED, "answers"),
    ),
    transformation(
        "irrelevant-sentence", "universal.manner", "pragmatics",
        "Adds a neutral sentence about something else.",
        keeps=(*_ONE_TEXT, "answers", "choices", "winograd", "entities"),
    ),
    transformation(
        "back-translation", "universal.rewording", "pragmatics",
        "Has the writer reword a sentence, as a round trip through another language would.",
        keeps=_CLASSES, needs=("writer", "judge"),
    ),
)  # fmt: skip
