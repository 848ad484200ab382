"""The built-in recipes. docs/recipes.md gives each one's departures from its paper."""

from dataclasses import replace
from functools import partial

from probe_tui.attacks import constraints, populations, searches
from probe_tui.attacks.evasion_search import least_disguise
from probe_tui.attacks.learning_search import learned_valid
from probe_tui.attacks.model_constraints import SentenceSimilarity
from probe_tui.attacks.recipe import Problem, Recipe
from probe_tui.attacks.triggers import try_trigger
from probe_tui.attacks.valid_search import EditSources, smallest_valid
from probe_tui.core.disguise import disguises_in
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.foreign import ChineseLexicon, ForeignLexicon
from probe_tui.perturb.base import AnyOf, Perturbation, Steps
from probe_tui.perturb.characters import Characters
from probe_tui.perturb.foreign import ContentWords, ListedWords, Openers, infill, substitutes
from probe_tui.perturb.infill import BestFitting
from probe_tui.perturb.phrases import Additions, Alternations
from probe_tui.perturb.rephrase import RESTRUCTURING, REWORDING, Rephrasings
from probe_tui.perturb.row_words import RowWords
from probe_tui.perturb.typos import Typos
from probe_tui.perturb.words import (
    EmbeddingNeighbours,
    Inflections,
    ListedEquivalents,
    LooseSynonyms,
    WordNetSynonyms,
)
from probe_tui.util.errors import ProbeError


def probe(
    lexicon: Lexicon, edits: str, flips: int, effort: int, additions: int = 1, learn: str = "yes"
) -> Recipe:
    """The project's own."""
    chosen = edits.split(",")
    perturbation: Perturbation
    if isinstance(lexicon, ForeignLexicon):
        perturbation, sources = AnyOf([]), _foreign_sources(lexicon, chosen, effort)
    else:
        perturbation, sources = ListedEquivalents(lexicon), _english_sources(lexicon, chosen, effort)
    disguises, sources = disguises_in(edits), replace(sources, additions=additions)
    valid_search = learned_valid if learn == "yes" else smallest_valid

    def search(problem: Problem) -> Steps[None]:
        """Disguises first, and then the other kinds of edit for the flips that are still missing."""
        missing = flips
        if disguises:
            missing = yield from least_disguise(problem, lexicon, disguises, flips, effort)
        if missing and len(chosen) > len(disguises):
            yield from valid_search(problem, sources, missing, effort)

    return Recipe(
        perturbation,
        constraints.usual(lexicon),
        search,
        edits_function_words=True,
        judges_its_flips=True,
        revises=True,
        needs_scores=False,
    )


def _english_sources(lexicon: Lexicon, chosen: list[str], effort: int) -> EditSources:
    kinds: dict[str, Perturbation] = {
        "swap": ListedEquivalents(lexicon),
        "phrase": Alternations(lexicon),
        "restructure": Rephrasings(lexicon, RESTRUCTURING),
        "rephrase": Rephrasings(lexicon, REWORDING),
        "rows": RowWords(lexicon),
        "typo": Typos(lexicon, 8 * effort),
    }
    # Their flips are the least often valid, and rephrasings cover the same words of praise and blame.
    takes_loose_synonyms = effort > 1 or "rephrase" not in chosen
    return EditSources(
        tight=[source for kind, source in kinds.items() if kind in chosen],
        loose=[LooseSynonyms(lexicon, 8 * effort)] if "swap" in chosen and takes_loose_synonyms else [],
        last_resort=[Additions(lexicon)] if "phrase" in chosen else [],
        uses_the_loop="rewrite" in chosen,
    )


def _foreign_sources(lexicon: ForeignLexicon, chosen: list[str], effort: int) -> EditSources:
    """A search for flips finds those masked-LM words that fool the judge, so a table comes first."""
    is_chinese = isinstance(lexicon, ChineseLexicon)
    asks_the_masked_lm = "swap" in chosen and (effort > 1 or not is_chinese)
    slips = ("same-sound", "look-alike") if is_chinese else ("swap", "delete", "double", "key")
    kinds: dict[str, Perturbation] = {
        "swap": ListedWords(lexicon, "swap"),
        "phrase": ListedWords(lexicon, "phrase"),
        "typo": ContentWords(lexicon, Characters(slips, each=(4 if is_chinese else 2) * effort, shortest=5)),
    }
    return EditSources(
        tight=[source for kind, source in kinds.items() if kind in chosen],
        loose=[ContentWords(lexicon, substitutes(lexicon, 24 * effort))] if asks_the_masked_lm else [],
        last_resort=[Openers(lexicon)] if "phrase" in chosen and isinstance(lexicon, ChineseLexicon) else [],
        uses_the_loop="rewrite" in chosen,
        words_screened=6,
    )


def pwws(lexicon: Lexicon, candidates: int, word_forms: str = "any", stop_words: str = "commonest") -> Recipe:
    """Ren et al. 2019, "Generating Natural Language Adversarial Examples through PWWS"."""
    return Recipe(
        WordNetSynonyms(lexicon, candidates, any_form=word_forms == "any"),
        [] if word_forms == "any" else [constraints.no_function_words(lexicon)],
        searches.weighted_saliency,
        edits_rarer_function_words=stop_words == "commonest",
    )


def bert_attack(lexicon: Lexicon, candidates: int) -> Recipe:
    """Li et al. 2020, "BERT-ATTACK: Adversarial Attack Against BERT Using BERT"."""
    return Recipe(substitutes(lexicon, candidates), constraints.usual(lexicon), searches.ranked_greedy)


def hotflip(
    lexicon: Lexicon, candidates: int, beam: int, min_similarity: float, unit: str = "word"
) -> Recipe:
    """Ebrahimi et al. 2018, "HotFlip: White-Box Adversarial Examples for Text Classification"."""
    if unit == "character":
        flips = Characters(("substitute", "delete", "insert"), inner=False, shortest=3)
        return Recipe(flips, [], partial(searches.gradient_beam, width=beam))
    return Recipe(
        EmbeddingNeighbours("victim", candidates),
        [*constraints.usual(lexicon), constraints.similar_enough(min_similarity)],
        partial(searches.gradient_beam, width=beam),
    )


def textfooler(lexicon: Lexicon, candidates: int, min_similarity: float, min_sentence: float) -> Recipe:
    """Jin et al. 2020, "Is BERT Really Robust?"."""
    return Recipe(
        EmbeddingNeighbours("synonym", candidates),
        [*constraints.usual(lexicon), constraints.similar_enough(min_similarity)],
        searches.ranked_greedy,
        checks=[SentenceSimilarity(min_sentence, against_previous=True)],
    )


def bae(lexicon: Lexicon, mode: str, candidates: int, min_sentence: float) -> Recipe:
    """Garg and Ramakrishnan 2020, "BAE: BERT-based Adversarial Examples for Text Classification"."""
    replace, insert = (infill(lexicon, action, candidates) for action in ("replace", "insert"))
    first = {"i": [insert], "r/i": [replace, insert]}.get(mode, [replace])
    search = partial(searches.ranked_greedy, rank="deletion", then=insert if mode == "r+i" else None)
    return Recipe(
        AnyOf(first),
        constraints.usual(lexicon),
        search,
        checks=[SentenceSimilarity(min_sentence)],
        revises=mode == "r+i",
    )


def clare(lexicon: Lexicon, candidates: int, min_sentence: float) -> Recipe:
    """Li et al. 2021, "Contextualized Perturbation for Textual Adversarial Attack"."""
    least = {"replace": 5e-4, "insert": 5e-3, "merge": 5e-3}
    actions = AnyOf([infill(lexicon, action, candidates, chance) for action, chance in least.items()])
    return Recipe(
        actions,
        constraints.usual(lexicon, any_form=True),
        searches.best_first,
        checks=[SentenceSimilarity(min_sentence)],
    )


def a2t(
    lexicon: Lexicon, words_from: str, candidates: int, min_similarity: float, min_sentence: float
) -> Recipe:
    """Yoo and Qi 2021, "Towards Improving Adversarial Training of NLP Models"."""
    is_masked = words_from == "mlm"
    return Recipe(
        infill(lexicon, "replace", candidates) if is_masked else EmbeddingNeighbours("synonym", candidates),
        [*constraints.usual(lexicon), constraints.similar_enough(0 if is_masked else min_similarity)],
        partial(searches.ranked_greedy, rank="gradient"),
        checks=[SentenceSimilarity(min_sentence, window=0)],
        most_words=lambda words: max(4, words // 10),
    )


def genetic(lexicon: Lexicon, population: int, generations: int) -> Recipe:
    """Alzantot et al. 2018, "Generating Natural Language Adversarial Examples"."""
    search = partial(populations.genetic, population=population, generations=generations)
    return Recipe(
        BestFitting(EmbeddingNeighbours("synonym", 8), 4), constraints.usual(lexicon), search, revises=True
    )


def pso(lexicon: Lexicon, population: int, generations: int) -> Recipe:
    """Zang et al. 2020, "Word-level Textual Adversarial Attacking as Combinatorial Optimization"."""
    search = partial(populations.swarm, population=population, generations=generations)
    return Recipe(
        WordNetSynonyms(lexicon, 30), [constraints.no_function_words(lexicon)], search, revises=True
    )


def morpheus(lexicon: Lexicon) -> Recipe:
    """Tan et al. 2020, "It's Morphin' Time!"."""
    return Recipe(Inflections(lexicon), [], searches.best_first, edits_function_words=True)


def input_reduction(lexicon: Lexicon) -> Recipe:
    """Feng et al. 2018, "Pathologies of Neural Models Make Interpretations Difficult"."""
    return Recipe(
        AnyOf([]), [], searches.reduce_input, edits_function_words=True, needs_scores=False, reduces=True
    )


def deepwordbug(lexicon: Lexicon, stop_words: str = "commonest") -> Recipe:
    """Gao et al. 2018, "Black-box Generation of Adversarial Text Sequences"."""
    slips = Characters(("swap", "substitute", "delete", "insert"), each=1, inner=False, shortest=2)
    # A slip moves at most two letters, which keeps the text within the paper's 30.
    return Recipe(
        slips,
        [],
        searches.ranked_greedy,
        most_words=lambda _: 15,
        edits_rarer_function_words=stop_words == "commonest",
    )


def textbugger(lexicon: Lexicon, min_sentence: float, stop_words: str = "commonest") -> Recipe:
    """Li et al. 2019, "TextBugger: Generating Adversarial Text Against Real-world Applications"."""
    slips = Characters(("space", "delete", "swap", "look-alike", "key"), each=1, shortest=3)
    search = partial(searches.ranked_greedy, rank="deletion")
    bugs = AnyOf(
        [slips] if isinstance(lexicon, ForeignLexicon) else [slips, EmbeddingNeighbours("synonym", 5)]
    )
    return Recipe(
        bugs,
        constraints.usual(lexicon, any_form=True),
        search,
        checks=[SentenceSimilarity(min_sentence, window=0)],
        edits_rarer_function_words=stop_words == "commonest",
    )


def pruthi(lexicon: Lexicon, typos: int, stop_words: str = "commonest") -> Recipe:
    """Pruthi et al. 2019, "Combating Adversarial Misspellings with Robust Word Recognition"."""
    return Recipe(
        Characters(("swap", "delete", "insert", "key")),
        [],
        searches.best_first,
        most_words=lambda _: typos,
        edits_rarer_function_words=stop_words == "commonest",
    )


def bad_characters(lexicon: Lexicon, tricks: str) -> Recipe:
    """Boucher et al. 2022, "Bad Characters: Imperceptible NLP Attacks"."""
    return Recipe(
        Characters(tuple(tricks.split(",")), each=4, inner=False, shortest=2), [], searches.ranked_greedy
    )


def triggers(lexicon: Lexicon, trigger: str, **_fitting: int) -> Recipe:
    """Wallace et al. 2019, "Universal Adversarial Triggers for Attacking and Analyzing NLP"."""
    if not trigger:
        raise ProbeError(
            "A trigger has to be fitted on a file first.", "Run it on its own, or give one with --trigger."
        )
    return Recipe(
        AnyOf([]), [], partial(try_trigger, words=trigger), edits_function_words=True, needs_scores=False
    )
