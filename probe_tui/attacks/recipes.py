"""The built-in recipes. docs/attacks.md gives each one's departures from its paper."""

from functools import partial

from probe_tui.attacks import constraints, searches
from probe_tui.attacks.pool import Sources
from probe_tui.attacks.recipe import Recipe
from probe_tui.attacks.valid_search import smallest_valid
from probe_tui.lexicon.english import Lexicon
from probe_tui.perturb.base import Perturbation
from probe_tui.perturb.phrases import Additions, Alternations
from probe_tui.perturb.typos import Typos
from probe_tui.perturb.words import (
    EmbeddingNeighbours,
    ListedEquivalents,
    LooseSynonyms,
    MaskedLMSubstitutes,
    WordNetSynonyms,
)


def probe(lexicon: Lexicon, edits: str, flips: int, effort: int) -> Recipe:
    """The project's own."""
    kinds: dict[str, Perturbation] = {
        "swap": ListedEquivalents(lexicon),
        "phrase": Alternations(lexicon),
        "typo": Typos(lexicon, 8 * effort),
    }
    chosen = edits.split(",")
    sources = Sources(
        tight=[source for kind, source in kinds.items() if kind in chosen],
        loose=[LooseSynonyms(lexicon, 8 * effort)] if "swap" in chosen else [],
        last_resort=[Additions(lexicon)] if "phrase" in chosen else [],
        rewrites=8 * effort * ("rewrite" in chosen),
    )
    search = partial(smallest_valid, sources=sources, flips=flips, effort=effort)
    return Recipe(
        kinds["swap"], _word_checks(lexicon), search, edits_function_words=True, vets_its_flips=True
    )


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
