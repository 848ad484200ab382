"""The victim and the helpers that attacks draw on, each loaded when it is first needed."""

import copy
import dataclasses
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast

from msgspec.structs import replace

from probe_tui.attacks.checks import STRICT, CloseWords, NearWords, SentenceSimilarity
from probe_tui.attacks.coverage import Coverage
from probe_tui.attacks.languages import CHINESE_MASKED_LM, MULTILINGUAL, helpers_for, needs_in
from probe_tui.attacks.recipe import Recipe
from probe_tui.core.catalogue import Need, entry_of, needs_of
from probe_tui.core.commands import ZERO_SHOT_MODEL, Models, Progress, Warned
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import ModelLoaded, Plan, Space
from probe_tui.core.jobs import Job, blocking
from probe_tui.core.model_info import SERVER
from probe_tui.core.segmenter import require_chinese
from probe_tui.lexicon.english import Lexicon, load_lexicon
from probe_tui.lexicon.foreign import lexicon_for
from probe_tui.lexicon.languages import CHINESE, ENGLISH, Language, language_of
from probe_tui.models.aimed import with_aim
from probe_tui.models.loading import Notify, imported, load_model
from probe_tui.models.victim import Differentiable, Victim
from probe_tui.models.writing import Writer

if TYPE_CHECKING:
    from probe_tui.judge.judge import Judge
    from probe_tui.lexicon.index import WordIndex
    from probe_tui.lexicon.synonym_space import Neighbourhood
    from probe_tui.models.encoder import Encoder
    from probe_tui.models.masked_lm import MaskedLM

T = TypeVar("T")
STRICT_NEEDS: tuple[Need, ...] = ("synonyms", "encoder", "judge")
_STAND_INS = {
    "nli": (ZERO_SHOT_MODEL,),
    "masked_lm": ("google-bert/bert-base-uncased",),
    "causal_lm": ("openai-community/gpt2",),
}


def make_judge(lexicon: Lexicon, helpers: dict[str, Any]) -> "Judge":
    kind = "judge:Judge" if lexicon.language is ENGLISH else "multilingual:MultilingualJudge"
    return cast("Judge", imported(f"probe_tui.judge.{kind}")(lexicon, **helpers))


def _load_chinese() -> None:
    require_chinese()
    imported("probe_tui.lexicon.hanzi:same_sound")("好", 0)  # builds its index now, and not on a run's clock


def _cheaper(model: Any) -> Any:
    """None for a model that has no such copy, or whose layers cannot be converted."""
    try:
        return model.cheaper()
    except (AttributeError, ImportError, RuntimeError, TypeError):
        return None


def _share_weights(one: Any, other: Any) -> bool:
    prints = [getattr(model, "fingerprint", model.info.revision) for model in (one, other)]
    return bool(prints[0] == prints[1])


class Toolbox:
    def __init__(self, victim: Victim, models: Models, notify: Notify) -> None:
        self.plain_victim = victim
        self.victim = with_aim(victim, models.aim)
        self.models = self._chosen = models
        self.language = ENGLISH
        self._coverage = Coverage(notify)
        self._notify = notify
        self._loaded: dict[str, Any] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._builds: dict[Space, Iterator[float]] = {}

    def speaking(self, language: Language) -> "Toolbox":
        """The same toolbox, with the helpers and the lexicon for a language. What is loaded is shared."""
        if language is self.language:
            return self
        other = copy.copy(self)
        other.language, other.models = language, helpers_for(language, self._chosen)
        return other

    def for_text(self, text: str) -> Job["Toolbox"]:
        lexicon = yield from self._once("lexicon", load_lexicon)
        return self.speaking(language_of(text, lexicon.is_word))

    @property
    def is_foreign(self) -> bool:
        return self.language is not ENGLISH

    def check_tokenizer(self, fields: dict[str, str]) -> None:
        """Warns, once for a language, if the victim cannot read it."""
        text = max(fields.values(), key=len)
        self._coverage.check_victim(self.plain_victim, language_of(text), text)

    def _check_sources(self, needs: list[Need], text: str) -> None:
        coverage, language = self._coverage, self.language
        if "synonyms" in needs and self.models.vectors:
            coverage.check_vectors(self.index("synonym"), language, text)
        for role in MULTILINGUAL:
            if helper := self._loaded.get(f"{role} {getattr(self.models, role)}"):
                coverage.check_helper(role, helper, language, text)
        if "writer" in needs and self.models.writer == Models().writer and not self.models.writer_server:
            about = f"The writer was trained on English, so it may not cover {language.name}."
            coverage.warn("writer", language, f"{about} Give --writer one that does.")

    def with_victim(self, victim: Victim, models: Models) -> "Toolbox":
        """A toolbox for another victim that keeps the helpers already loaded."""
        other = Toolbox(victim, models, self._notify)
        if models.device == self.models.device:
            # Another writer would otherwise stay in memory beside the new one.
            is_same = (models.writer, models.writer_server) == (self.models.writer, self.models.writer_server)
            judges = (name for name in self._loaded if name.startswith("judge"))
            stale = ("victim_index", "draft", *judges, *([] if is_same else [f"writer {self.models.writer}"]))
            other._loaded = {name: tool for name, tool in self._loaded.items() if name not in stale}
        return other

    def has_victim_of(self, models: Models) -> bool:
        """Whether only the writer or the goal differs. Asking for the very same reads the files again."""
        own, models = self.models, replace(models, requests=self.models.requests)
        return (
            models != own == replace(models, writer=own.writer, writer_server=own.writer_server, aim=own.aim)
            and not models.server
        )

    @property
    def draft(self) -> Victim:
        """The cheaper copy, once a fast plan has asked for it, or the victim if it has none."""
        return cast(Victim, self._loaded.get("draft") or self.victim)

    @property
    def draft_encoder(self) -> "Encoder":
        return cast("Encoder", self._loaded.get(f"draft {self.models.encoder}") or self.encoder)

    def masked_lm_for(self, plan: Plan) -> "MaskedLM":
        cheaper = self._loaded.get(f"draft {self.models.masked_lm}") if plan.fast else None
        return cast("MaskedLM", cheaper or self.masked_lm)

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_for(load_lexicon(), self.language) if self.is_foreign else load_lexicon()

    @property
    def masked_lm(self) -> "MaskedLM":
        return cast("MaskedLM", self._loaded[f"masked_lm {self.models.masked_lm}"])

    @property
    def encoder(self) -> "Encoder":
        return cast("Encoder", self._loaded[f"encoder {self.models.encoder}"])

    @property
    def causal_lm(self) -> Writer:
        return cast(Writer, self._loaded[f"causal_lm {self.models.causal_lm}"])

    @property
    def writer(self) -> Writer:
        return cast(Writer, self._loaded[f"writer {self.models.writer}"])

    @property
    def judge(self) -> "Judge":
        return cast("Judge", self._loaded[f"judge {self.language.name}"])

    @property
    def has_gradients(self) -> bool:
        """Only a fast tokenizer says which tokens belong to a word."""
        tokenizer = getattr(self.victim, "tokenizer", None)
        return isinstance(self.victim, Differentiable) and getattr(tokenizer, "is_fast", True)

    def index(self, space: Space) -> "Neighbourhood":
        return cast("Neighbourhood", self._loaded[f"{space}_index"])

    def recipe(self, plan: Plan, text: str = "") -> Job[Recipe]:
        """The planned recipe for the text's language, with all that it needs loaded."""
        toolbox = (yield from self.for_text(text)) if text else self
        return (yield from toolbox._recipe(plan, text))

    def _recipe(self, plan: Plan, text: str) -> Job[Recipe]:
        entry = entry_of(plan.recipe, plan.blueprint)
        needs = needs_in(self.language, plan, needs_of(entry, plan.options), bool(self.models.vectors))
        lacks_synonyms = self.is_foreign and not self.models.vectors
        lacks_antonyms = self.is_foreign and "masked_lm" in needs and plan.blueprint is None
        needs += ["encoder"] if lacks_antonyms else []
        if plan.strict:
            needs += [need for need in STRICT_NEEDS if need != "synonyms" or not lacks_synonyms]
        yield from self.require(needs)
        if self.is_foreign:
            self._check_sources(needs, text)
        if plan.fast:
            yield from self.open_draft()
            if "masked_lm" in needs:
                yield from self._once(f"draft {self.models.masked_lm}", lambda: _cheaper(self.masked_lm))
        if plan.blueprint is None:
            recipe = cast(Recipe, imported(entry.target)(self.lexicon, **plan.options))
        else:
            recipe = imported("probe_tui.attacks.assembly:assemble")(self.lexicon, plan.blueprint)
        if recipe.reduces and self.models.aim is not None and self.models.aim.target is not None:
            raise ProbeError(f"{plan.recipe} keeps the answer, so it has no target.", "Leave --target out.")
        strict = (check for check in STRICT if not (lacks_synonyms and isinstance(check, CloseWords)))
        checks = [
            *([NearWords()] if lacks_antonyms else []),
            *recipe.checks,
            *(strict if plan.strict else ()),
        ]
        if plan.fast:
            checks = [
                c
                for each in checks
                for c in (each.hurried() if isinstance(each, SentenceSimilarity) else [each])
            ]
        if any(isinstance(each, SentenceSimilarity) and each.is_rough for each in checks):
            yield from self._once(f"draft {self.models.encoder}", lambda: _cheaper(self.encoder))
        return dataclasses.replace(recipe, checks=checks, language=self.language)

    def open_draft(self) -> Job[None]:
        def load() -> Any:
            if (draft := _cheaper(self.victim)) is None:
                self._notify(Warned("This model has no cheaper copy, so it scores every text itself."))
            return draft

        yield from self._once("draft", load)

    def require(self, needs: Iterable[Need]) -> Job[None]:
        for need in needs:
            match need:
                case "lexicon":
                    yield from self._once("lexicon", load_lexicon)
                    if self.language is CHINESE:
                        yield from self._once("chinese", _load_chinese)
                case "masked_lm" | "encoder" | "causal_lm" | "writer":
                    yield from self._helper(need)
                case "judge":
                    yield from self.open_judge()
                case "gradients" if not isinstance(self.victim, Differentiable):
                    raise ProbeError(
                        "This model gives no gradients.", "Use a recipe that needs none, such as pwws."
                    )
                case "synonyms":
                    yield from self.open_index("synonym")
                case "victim_neighbours":
                    yield from self.open_index("victim")
                case "semantic_neighbours":
                    yield from self.open_index("semantic")

    def open_judge(self) -> Job["Judge"]:
        yield from self.require(["lexicon"])
        if (name := f"judge {self.language.name}") not in self._loaded:
            helpers = {}
            for role in MULTILINGUAL if self.is_foreign else Models.helper_roles():
                helpers[role] = yield from self._independent_helper(role)
            self._loaded.setdefault(name, make_judge(self.lexicon, helpers))
        return self.judge

    def _independent_helper(self, role: str) -> Job[Any]:
        """A judge with the victim's weights would share its blind spots."""
        if self.is_foreign:
            return (yield from self._multilingual_helper(role))
        for name in (getattr(self.models, role), *_STAND_INS.get(role, ())):
            helper = yield from self._helper(role, name)
            if not _share_weights(helper, self.victim):
                return helper
            del self._loaded[f"{role} {name}"]
        flag = "--" + role.replace("_", "-")
        raise ProbeError(
            f"The judge's model '{name}' has the victim's weights.", f"Give {flag} another model."
        )

    def _multilingual_helper(self, role: str) -> Job[Any]:
        """There are too few to choose from, so one that the victim was tuned from is used, with a warning."""
        helper = yield from self._helper(role)
        if _share_weights(helper, self.victim):
            about = f"The judge's model '{helper.info.name}' shares the victim's embeddings."
            self._coverage.warn(
                f"shared {role}", ENGLISH, f"{about} Give --{role.replace('_', '-')} another."
            )
        return helper

    def open_index(self, space: Space) -> Job["Neighbourhood"]:
        if self.is_foreign:  # there is one index of each space, and the English helpers build it
            return (yield from self.speaking(ENGLISH).open_index(space))
        yield from self.require(["lexicon"])
        if space == "synonym":
            return (yield from self._open_synonyms())
        if space == "victim" and not hasattr(self.victim, "word_vectors"):
            raise ProbeError("This model shows no word vectors.", "Use the semantic space.")
        model = self.victim if space == "victim" else (yield from self._helper("encoder"))

        def open_stored() -> "WordIndex":
            index = cast("WordIndex", imported("probe_tui.lexicon.index:WordIndex")(model))
            index.open_stored()
            return index

        index = yield from self._once(f"{space}_index", open_stored)
        if not index.ready:
            yield from self._build(space, index)
        return index

    def _open_synonyms(self) -> Job["Neighbourhood"]:
        def read() -> Any:
            self._notify(Progress("vectors", "Reading the word vectors"))
            try:
                device = self.victim.info.device.replace(SERVER, "cpu")
                vectors = imported("probe_tui.lexicon.own_vectors:read_vectors")(self.models.vectors, device)
            finally:
                self._notify(Progress("vectors", None))
            self._notify(ModelLoaded(role="vectors", model=vectors.info))
            return vectors

        if self.models.vectors:
            return cast("Neighbourhood", (yield from self._once("synonym_index", read)))
        encoder, make = (
            (yield from self._helper("encoder")),
            imported("probe_tui.lexicon.synonym_space:SynonymSpace"),
        )
        space: Neighbourhood = yield from self._once("synonym_index", lambda: make(self.lexicon, encoder))
        return space

    def _build(self, space: Space, index: "WordIndex") -> Job[None]:
        """Jobs that want the same index advance one shared build."""
        topic = f"{space}_index"
        try:
            while not index.ready:
                share = next(self._builds.setdefault(space, index.build(self.lexicon.is_word)), None)
                if share is None:
                    del self._builds[space]
                else:
                    self._notify(Progress(topic, f"Indexing {space} neighbours", share))
                yield None
        finally:
            self._notify(Progress(topic, None))

    def _helper(self, role: str, name: str | None = None) -> Job[Any]:
        name = name or getattr(self.models, role)

        def load() -> Any:
            model = load_model(role, replace(self.models, **{role: name}), self._notify)
            # Under a role of its own, so that a reopened session does not give it English texts.
            gave_way = self.is_foreign and name != getattr(self._chosen, role)
            family = "chinese_" if name == CHINESE_MASKED_LM else "multilingual_"
            self._notify(ModelLoaded(role=family * gave_way + role, model=model.info))
            return model

        return self._once(f"{role} {name}", load)

    def _once(self, name: str, load: Callable[[], T]) -> Job[T]:
        lock = self._locks[name]

        def load_unless_done() -> None:
            with lock:
                if name not in self._loaded:
                    self._loaded[name] = load()

        if name not in self._loaded:
            yield from blocking(load_unless_done)
        return cast(T, self._loaded[name])
