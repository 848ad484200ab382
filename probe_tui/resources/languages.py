"""Which helper models and recipes serve each language, and warnings for those that do not cover it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from probe_tui.catalogue.plans import Plan
from probe_tui.config.model_config import ZERO_SHOT_MODEL, ModelConfig, Role
from probe_tui.core.entry import Entry, Need, needs_of
from probe_tui.core.words import split_words
from probe_tui.lexicon.languages import CHINESE, ENGLISH, Language
from probe_tui.models.victim import Model, network_in
from probe_tui.protocol.commands import Warned
from probe_tui.util.errors import ProbeError

if TYPE_CHECKING:
    from probe_tui.lexicon.synonym_space import Neighbourhood

STAND_INS: dict[Role, tuple[str, ...]] = {
    "nli": (ZERO_SHOT_MODEL,),
    "masked_lm": ("google-bert/bert-base-uncased",),
    "causal_lm": ("openai-community/gpt2",),
    "reader": ("distilbert/distilbert-base-cased-distilled-squad",),
}
"""What is taken for English texts in place of a helper that has the victim's weights."""
MULTILINGUAL: dict[Role, str] = {
    "masked_lm": "google-bert/bert-base-multilingual-cased",
    "encoder": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "nli": "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
}
CHINESE_MASKED_LM = "google-bert/bert-base-chinese"

_VOCABULARY, _SYNONYMS = "the English words of the model's vocabulary", "an English synonym space"
ENOUGH_WORDS = 6
"""A text of so many settles the matter for its language."""


def helpers_for(language: Language, models: ModelConfig) -> ModelConfig:
    """Replaces the helpers that are at their English defaults. Those that the user chose stay."""
    if language is ENGLISH:
        return models
    usual: dict[Role, str] = (
        {**MULTILINGUAL, "masked_lm": CHINESE_MASKED_LM} if language is CHINESE else MULTILINGUAL
    )
    unchosen = (role for role in usual if models.name_of(role) == ModelConfig().name_of(role))
    return replace(models, **{str(role): usual[role] for role in unchosen})


def needs_in(language: Language, plan: Plan, entry: Entry, has_vectors: bool) -> list[Need]:
    """Refuses a recipe whose words are all English, since finding no flip would say nothing of the model."""
    needs = list(needs_of(entry, plan.options))
    if language is ENGLISH:
        return needs
    name = plan.recipe if plan.recipe_spec is None else ""
    if name == "textbugger" and not has_vectors:  # it has its slips
        needs.remove("synonyms")
    sources = (
        entry.english_source,
        _VOCABULARY if "victim_neighbours" in needs else None,
        _SYNONYMS if "synonyms" in needs and not has_vectors else None,
    )
    if source := next(filter(None, sources), None):
        own_way = {"hotflip": "Add --unit character, or use", "a2t": "Add --words-from mlm, or use"}
        way = own_way.get(name, "Give --vectors for it, or use" if source == _SYNONYMS else "Use")
        raise ProbeError(
            f"{plan.recipe} takes its words from {source}, so it cannot attack {language.name}.",
            f"{way} probe, bert-attack, bae or deepwordbug. If the text is English, add --language en.",
        )
    return needs


def flag_for(role: Role) -> str:
    return "--" + role.replace("_", "-")


class CoverageWarnings:
    def __init__(self, notify: Callable[[Warned], None]) -> None:
        self._notify = notify
        self._settled: set[tuple[str, Language]] = set()

    def check_model(self, role: Role, model: Model, language: Language, text: str) -> None:
        if (role, language) in self._settled or (network := network_in(model)) is None:
            return
        is_long = len(split_words(text[:1000])) >= ENOUGH_WORDS
        if language is ENGLISH and not is_long:
            return  # a few odd words say nothing about English
        if gap := network.language_gap(text, language.commonest):
            who, advice = f"'{model.info.name}'", f"Give {flag_for(role)} one that does."
            if role == "victim":
                who = "The model's tokenizer"
                advice = "Its answers may mean little, so try a model that was trained on it."
            self.warn(role, language, f"{who} does not cover {language.name}: {gap}. {advice}")
        elif is_long:
            self._settled.add((role, language))

    def check_writer(self, models: ModelConfig, language: Language) -> None:
        if language is not ENGLISH and models.writer == ModelConfig().writer and not models.writer_server:
            about = f"The writer was trained on English, so it may not cover {language.name}."
            self.warn("writer", language, f"{about} Give --writer one that does.")

    def check_vectors(self, vectors: "Neighbourhood", language: Language, text: str) -> None:
        if ("vectors", language) in self._settled:
            return
        words = [word.text for word in split_words(text) if word.text.isalpha()][: 3 * ENOUGH_WORDS]
        if any(vectors.nearest(word, 1) for word in words if not language.is_function_word(word)):
            self._settled.add(("vectors", language))
        elif words:
            about = f"The word vectors have none of this text's words, so they may not cover {language.name}."
            self.warn("vectors", language, f"{about} Give --vectors a file that does.")

    def warn(self, topic: str, language: Language, text: str) -> None:
        if (topic, language) not in self._settled:
            self._settled.add((topic, language))
            self._notify(Warned(text))
