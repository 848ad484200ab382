"""Transformations for answers, choices, entities, tags and Chinese."""

from probe_tui.catalogue.transformations.entry import Transformation
from probe_tui.core.roles import Subject

_QUESTIONS: tuple[Subject, ...] = ("answers", "choices")
_ENTITIES: tuple[Subject, ...] = ("entities",)
_CHINESE: tuple[Subject, ...] = ("sentiment", "topics", "intents", "toxicity", "other", "boundaries")

ENTRIES: tuple[Transformation, ...] = (
    Transformation(
        "distracting-sentence", "Adds a wrong answer to a slightly different question.",
        "probe_tui.perturb.transformations.spans.distractor_sentences:distracting_sentence",
        group="pragmatics", keeps=_QUESTIONS,
    ),
    Transformation(
        "trap-span", "Adds a wrong answer beside the question's own words.",
        "probe_tui.perturb.transformations.spans.distractor_sentences:trap_span", group="pragmatics",
        keeps=_QUESTIONS,
    ),
    Transformation(
        "sentence-order", "Moves the passage's opening sentences to its end.",
        "probe_tui.perturb.transformations.spans.reordering:sentence_order", group="syntax", keeps=_QUESTIONS,
    ),
    Transformation(
        "question-paraphrase", "Asks the same question in other words.",
        "probe_tui.perturb.transformations.spans.question_paraphrase:question_paraphrase", group="syntax",
        keeps=_QUESTIONS,
    ),
    Transformation(
        "character-swap", "Swaps two letters in the question's words and their echoes.",
        "probe_tui.perturb.transformations.spans.reordering:character_swap", group="morphology",
        keeps=_QUESTIONS,
    ),
    Transformation(
        "distractor-options", "Takes the wrong choices from the passage.",
        "probe_tui.perturb.transformations.spans.wrong_choices:distractor_options", group="pragmatics",
        keeps=("choices",),
    ),
    Transformation(
        "rename-in-distribution", "Renames the answer after another row's answer.",
        "probe_tui.perturb.transformations.spans.answer_names:rename_in_distribution",
        group="paradigmatic relation", keeps=_QUESTIONS,
    ),
    Transformation(
        "rename-from-lists", "Renames the answer from lists, with people of five origins.",
        "probe_tui.perturb.transformations.spans.answer_names:rename_from_lists",
        group="paradigmatic relation", keeps=_QUESTIONS,
    ),
    Transformation(
        "rename-at-random", "Renames the answer with random letters.",
        "probe_tui.perturb.transformations.spans.answer_names:rename_at_random",
        group="paradigmatic relation", keeps=_QUESTIONS,
    ),
    Transformation(
        "entity-typos", "Puts a typo in each name.",
        "probe_tui.perturb.transformations.spans.entity_names:entity_typos", group="morphology",
        keeps=_ENTITIES,
    ),
    Transformation(
        "unseen-names", "Puts in invented names of the same type.",
        "probe_tui.perturb.transformations.spans.entity_names:unseen_names", group="paradigmatic relation",
        keeps=_ENTITIES,
    ),
    Transformation(
        "longer-names", "Puts in names of four words or more.",
        "probe_tui.perturb.transformations.spans.entity_names:longer_names", group="paradigmatic relation",
        keeps=_ENTITIES,
    ),
    Transformation(
        "cross-category-names", "Puts in names that borrow from another type.",
        "probe_tui.perturb.transformations.spans.entity_names:cross_category_names",
        group="paradigmatic relation", keeps=_ENTITIES,
    ),
    Transformation(
        "concatenation", "Appends one or two other rows, with their tags.",
        "probe_tui.perturb.transformations.spans.entity_names:concatenation", group="pragmatics",
        keeps=_ENTITIES, language="any",
    ),
    Transformation(
        "name-permutation", "Gives each name random letters, the same in every row.",
        "probe_tui.perturb.transformations.spans.entity_names:name_permutation", group="morphology",
        keeps=_ENTITIES,
    ),
    Transformation(
        "mention-permutation", "Gives each mention of a name fresh random letters.",
        "probe_tui.perturb.transformations.spans.entity_names:mention_permutation", group="morphology",
        keeps=_ENTITIES,
    ),
    Transformation(
        "multi-pos-words", "Puts in words that have several parts of speech.",
        "probe_tui.perturb.transformations.spans.word_classes:multi_pos_words", group="paradigmatic relation",
        keeps=("tagging", "parsing"),
    ),
    Transformation(
        "prefixes", "Adds, drops or changes a prefix, within a part of speech.",
        "probe_tui.perturb.transformations.spans.word_classes:prefixes", group="morphology",
        keeps=("tagging", "parsing"),
    ),
    Transformation(
        "reduplication", "Doubles an adjective, a verb or an adverb.",
        "probe_tui.perturb.transformations.spans.chinese:reduplication", group="morphology", keeps=_CHINESE,
        language="Chinese",
    ),
    Transformation(
        "chinese-names", "Gives people other Chinese names.",
        "probe_tui.perturb.transformations.spans.chinese:chinese_names", group="paradigmatic relation",
        keeps=(*_CHINESE, "tagging"), language="Chinese",
    ),
    Transformation(
        "chinese-numbers", "Writes digits as Chinese numerals, and the reverse.",
        "probe_tui.perturb.transformations.spans.chinese:chinese_numbers", group="morphology",
        keeps=(*_CHINESE, "tagging"), language="Chinese",
    ),
    Transformation(
        "chinese-synonyms", "Swaps up to three Chinese words for synonyms.",
        "probe_tui.perturb.transformations.spans.chinese:chinese_synonyms", group="paradigmatic relation",
        keeps=(*_CHINESE, "tagging"), language="Chinese",
    ),
)  # fmt: skip
