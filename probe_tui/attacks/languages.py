"""What changes when a text is not English: the helper models, and which recipes can work."""

from collections.abc import Iterable

from msgspec.structs import replace

from probe_tui.core.commands import Models
from probe_tui.core.entry import Need
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import Plan
from probe_tui.lexicon.languages import CHINESE, ENGLISH, Language

MULTILINGUAL = {
    "masked_lm": "google-bert/bert-base-multilingual-cased",
    "encoder": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "nli": "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
}
CHINESE_MASKED_LM = "google-bert/bert-base-chinese"

_WORDNET, _INFLECTIONS = "WordNet", "English inflections"
_VOCABULARY, _SYNONYMS = "the English words of the model's vocabulary", "an English synonym space"
_SOURCES_OF_RECIPES = {"pwws": _WORDNET, "pso": _WORDNET, "morpheus": _INFLECTIONS}
_SOURCES_OF_PARTS = {"wordnet": _WORDNET, "inflections": _INFLECTIONS}


def helpers_for(language: Language, models: Models) -> Models:
    """Those left at their English defaults give way. Those that the user chose stay."""
    if language is ENGLISH:
        return models
    usual = MULTILINGUAL | ({"masked_lm": CHINESE_MASKED_LM} if language is CHINESE else {})
    defaults = {
        role: name for role, name in usual.items() if getattr(models, role) == getattr(Models(), role)
    }
    return replace(models, **defaults)


def needs_in(language: Language, plan: Plan, needs: Iterable[Need], has_vectors: bool) -> list[Need]:
    """Refuses a recipe whose words are all English, since finding no flip would say nothing of the model."""
    needs = list(needs)
    if language is ENGLISH:
        return needs
    name, parts = (plan.recipe, ()) if plan.blueprint is None else ("", plan.blueprint.perturbations)
    if not has_vectors and (name == "textbugger" or plan.options.get("words_from") == "mlm"):
        needs.remove("synonyms")
    sources = (
        _SOURCES_OF_RECIPES.get(name),
        *(_SOURCES_OF_PARTS.get(part.name) for part in parts),
        _VOCABULARY if "victim_neighbours" in needs else None,
        _SYNONYMS if "synonyms" in needs and not has_vectors else None,
    )
    if source := next(filter(None, sources), None):
        own_way = {"hotflip": "Add --unit character, or use", "a2t": "Add --words-from mlm, or use"}
        way = own_way.get(name, "Give --vectors for it, or use" if source == _SYNONYMS else "Use")
        raise ProbeError(
            f"{plan.recipe} takes its words from {source}, so it cannot attack {language.name}.",
            f"{way} probe, bert-attack, bae or deepwordbug.",
        )
    return needs
