"""The built-in recipes. docs/attacks.md gives each one's departures from its paper."""

from functools import partial

from probe_tui.attacks import constraints, searches
from probe_tui.attacks.recipe import Recipe
from probe_tui.lexicon.english import Lexicon
from probe_tui.perturb.words import EmbeddingNeighbours, MaskedLMSubstitutes, WordNetSynonyms


def pwws(lexicon: Lexicon, candidates: int) -> Recipe:
    """Ren et al. 2019, "Generating Natural Language Adversarial Examples through PWWS"."""
    return Recipe(
        WordNetSynonyms(lexicon, candidates), [constraints.no_stop_words], searches.weighted_saliency
    )


def bert_attack(lexicon: Lexicon, candidates: int) -> Recipe:
    """Li et al. 2020, "BERT-ATTACK: Adversarial Attack Against BERT Using BERT"."""
    return Recipe(MaskedLMSubstitutes(candidates), _word_checks(lexicon), searches.ranked_greedy)


def hotflip(lexicon: Lexicon, candidates: int, beam: int, min_similarity: float) -> Recipe:
    """Ebrahimi et al. 2018, "HotFlip: White-Box Adversarial Examples for Text Classification"."""
    return Recipe(
        EmbeddingNeighbours("victim", candidates),
        [*_word_checks(lexicon), constraints.similar_enough(min_similarity)],
        partial(searches.gradient_beam, width=beam),
    )


def _word_checks(lexicon: Lexicon) -> list[constraints.Constraint]:
    return [
        constraints.no_stop_words,
        constraints.whole_words(lexicon),
        constraints.no_antonyms(lexicon),
        constraints.same_part_of_speech(lexicon),
    ]
