"""The victim, with the helper models, word indexes and judge that work on it draws on."""

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from probe_tui.catalogue.plans import Space
from probe_tui.config.model_choice import with_judge_of
from probe_tui.config.model_config import ModelConfig, Precision, Role
from probe_tui.core.entry import Need
from probe_tui.core.example import Example
from probe_tui.core.model_info import SERVER
from probe_tui.core.segmenter import require_chinese
from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.core.threat import Threat
from probe_tui.judge.base import Judge
from probe_tui.judge.taught import TaughtJudge
from probe_tui.judge.unmarked import UnmarkedJudge
from probe_tui.lexicon.english import Lexicon, load_lexicon
from probe_tui.lexicon.foreign import ForeignLexicon, lexicon_for
from probe_tui.lexicon.languages import CHINESE, ENGLISH, Language, language_of
from probe_tui.models import loading
from probe_tui.models.aim import with_aim
from probe_tui.models.victim import Differentiable, Notify, Victim, WordSpace, fingerprint_of
from probe_tui.models.writing import Writer
from probe_tui.protocol.commands import Progress
from probe_tui.protocol.events import ModelLoaded
from probe_tui.resources.caches import HelperCache, Indexes, LoadCache, M, cheaper_copy_of
from probe_tui.resources.languages import (
    CHINESE_MASKED_LM,
    MULTILINGUAL,
    STAND_INS,
    CoverageWarnings,
    flag_for,
    helpers_for,
)
from probe_tui.session.learning.lessons import NO_LESSONS, Lessons
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import Job

if TYPE_CHECKING:
    from probe_tui.judge.english import EnglishJudge
    from probe_tui.judge.multilingual import MultilingualJudge
    from probe_tui.judge.served import JudgeServer
    from probe_tui.lexicon.synonym_space import Neighbourhood
    from probe_tui.models.helpers.encoder import Encoder
    from probe_tui.models.helpers.entailment import Entailment
    from probe_tui.models.helpers.masked_lm import MaskedLM
    from probe_tui.models.language.language_model import CausalLM


def make_judge(lexicon: Lexicon, helpers: dict[str, Any]) -> "EnglishJudge | MultilingualJudge":
    if isinstance(lexicon, ForeignLexicon):
        from probe_tui.judge.multilingual import MultilingualJudge

        return MultilingualJudge(lexicon, **helpers)
    from probe_tui.judge.english import EnglishJudge

    return EnglishJudge(lexicon, **helpers)


def _load_chinese() -> None:
    require_chinese()
    from probe_tui.lexicon.hanzi import same_sound

    same_sound("好", 0)  # builds its index now, and not on a run's clock


class Resources:
    """A victim and everything that is loaded beside it, each thing when it is first needed.

    The `open_` methods and `require` are jobs that load. The properties give what has been loaded.
    """

    def __init__(
        self, victim: Victim, models: ModelConfig, notify: Notify, loader: loading.ModelLoader | None = None
    ) -> None:
        self.plain_victim = victim
        """Without the user's goal."""
        self.victim = with_aim(victim, models.aim)
        self.models = self._chosen = models
        self.language = ENGLISH
        self.threat: Threat = "natural"
        self._knowledge = TaskKnowledge()
        self.lessons = NO_LESSONS
        self.coverage = CoverageWarnings(notify)
        self._notify, self._loader = notify, loader or loading.DEFAULT_LOADER
        self._masked_lms = HelperCache("masked_lm", self._loader.masked_lm)
        self._encoders = HelperCache("encoder", self._loader.encoder)
        self._entailment_models = HelperCache("nli", self._loader.nli)
        self._causal_lms = HelperCache("causal_lm", self._loader.causal_lm)
        self._writers = HelperCache("writer", self._loader.writer)
        self._readers = HelperCache("reader", self._loader.reader)
        self.helpers: dict[Role, HelperCache[Any]] = {
            "masked_lm": self._masked_lms,
            "encoder": self._encoders,
            "nli": self._entailment_models,
            "causal_lm": self._causal_lms,
            "writer": self._writers,
            "reader": self._readers,
        }
        self._cheaper_victim, self._word_lists = LoadCache[Victim | None](), LoadCache[object]()
        self._language_judges: dict[Language, EnglishJudge | MultilingualJudge] = {}
        self._judges: dict[tuple[Language, Threat, str], Judge] = {}
        self._judge_servers = LoadCache["JudgeServer"]()
        self._indexes = Indexes(notify)

    def for_language(self, language: Language) -> "Resources":
        """A view with the helpers and the lexicon for a language. What is loaded is shared."""
        if language is self.language:
            return self
        other = copy.copy(self)
        other.language, other.models = language, helpers_for(language, self._chosen)
        return other

    def for_threat(self, threat: Threat) -> "Resources":
        """A view whose judge gives its verdicts under a threat."""
        other = copy.copy(self)
        other.threat = threat
        return other

    def knowing(self, knowledge: TaskKnowledge) -> "Resources":
        """A view whose judge is told about the user's task."""
        other = copy.copy(self)
        other._knowledge = knowledge
        return other

    def taught(self, lessons: Lessons) -> "Resources":
        """A view whose judge has learned from people's reviews."""
        other = copy.copy(self)
        other.lessons = lessons
        return other

    @property
    def knowledge(self) -> TaskKnowledge:
        """With the victim's classes."""
        info = self.victim.info
        if self._knowledge.classes != (classes := info.labels if info.task.has_classes else ()):
            self._knowledge = replace(self._knowledge, classes=classes)
        return self._knowledge

    def for_text(self, text: Example | str) -> Job["Resources"]:
        """A view for the text's language. Give an example if there is one: it knows its file's languages."""
        yield from self._word_lists.once("lexicon", load_lexicon)
        return self.for_language(language_of(text, load_lexicon().is_word))

    @property
    def is_foreign(self) -> bool:
        return self.language is not ENGLISH

    def check_tokenizer(self, fields: dict[str, str]) -> None:
        """Warns, once for a language, if the victim cannot read it."""
        text = max(fields.values(), key=len)
        self.coverage.check_model("victim", self.plain_victim, language_of(text), text)

    def with_victim(self, victim: Victim, models: ModelConfig) -> "Resources":
        """Resources for another victim, which keep what is loaded and still of use."""
        other, old = Resources(victim, models, self._notify, self._loader), self.models
        other._knowledge = self._knowledge
        if with_judge_of(models, old) == models:  # so that its count of requests goes on
            other._judge_servers.take_over(self._judge_servers)
        if (models.device, models.precision) != (old.device, old.precision):
            return other
        other._word_lists.take_over(self._word_lists)
        for role, helper in self.helpers.items():
            has_moved = role == "writer" and old.writer_server != models.writer_server
            replaced = [old.name_of(role)] * (has_moved or old.name_of(role) != models.name_of(role))
            other.helpers[role].loaded.take_over(helper.loaded, *replaced)
            other.helpers[role].cheaper.take_over(helper.cheaper, *replaced)
        stale: list[Space] = ["semantic", "synonym"] if old.encoder != models.encoder else []
        if old.vectors != models.vectors:
            stale.append("synonym")
        other._indexes.take_over(self._indexes, "victim", *stale)
        return other

    def in_precision(self, precision: Precision) -> "Resources":
        """Resources for the same victim. In another precision, the helpers are loaded again."""
        if precision == self.models.precision:
            return self
        return self.with_victim(self.plain_victim, replace(self._chosen, precision=precision))

    def has_victim_of(self, models: ModelConfig) -> bool:
        """Whether only the writer, the judge or the goal differs. The very same is read again."""
        own, models = self.models, replace(models, requests=self.models.requests)
        alike = replace(models, writer=own.writer, writer_server=own.writer_server, aim=own.aim)
        return models != own == with_judge_of(alike, own) and not models.server

    @property
    def cheaper_victim(self) -> Victim:
        """The victim's cheaper copy, once a fast plan has asked for it. Failing that, the victim."""
        return self._cheaper_victim.get("victim") or self.victim

    @property
    def cheaper_encoder(self) -> "Encoder":
        return self._encoders.cheaper.get(self.models.encoder) or self.encoder

    @property
    def cheaper_masked_lm(self) -> "MaskedLM":
        return self._masked_lms.cheaper.get(self.models.masked_lm) or self.masked_lm

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_for(load_lexicon(), self.language)

    @property
    def masked_lm(self) -> "MaskedLM":
        return self._masked_lms.loaded[self.models.masked_lm]

    @property
    def encoder(self) -> "Encoder":
        return self._encoders.loaded[self.models.encoder]

    @property
    def nli(self) -> "Entailment":
        return self._entailment_models.loaded[self.models.nli]

    @property
    def causal_lm(self) -> "CausalLM":
        return self._causal_lms.loaded[self.models.causal_lm]

    @property
    def writer(self) -> Writer:
        return self._writers.loaded[self.models.writer]

    @property
    def language_judge(self) -> "EnglishJudge | MultilingualJudge":
        """The judge of meaning alone, which holds the helper models."""
        return self._language_judges[self.language]

    @property
    def judge(self) -> Judge:
        """For final verdicts. It asks the judge server, if the user has named one."""
        if not self.models.judge_server:
            return self.local_judge
        from probe_tui.judge.served import ServedJudge

        server, label_of = self._judge_servers["judge"], self.victim.info.task.shown_gold
        return self._taught(ServedJudge(self._layers, server, self.threat, self.knowledge, label_of))

    @property
    def local_judge(self) -> Judge:
        """For weighing candidates. It sends nothing to a server."""
        return self._taught(self._layers)

    @property
    def _layers(self) -> Judge:
        if (key := (self.language, self.threat, self._knowledge.digest)) not in self._judges:
            self._judges[key] = self._layered_judge()
        if self.is_foreign:
            return UnmarkedJudge(self._judges[key])
        from probe_tui.judge.remarks import RemarkLayer

        # It is not kept, since it reads labels as today's victim does.
        return UnmarkedJudge(RemarkLayer(self._judges[key], self.lexicon, self._kind_of_text, self.threat))

    def _kind_of_text(self, example: Example) -> str:
        from probe_tui.lexicon.remarks import kind_of

        task = self.victim.info.task
        if task.label_problem(example) or task.gold(example) is None:
            example = task.resolved(example, self.victim.score([example.fields])[0])
        return kind_of(task.labels, task.counted_gold(example) or "", example) if task.has_classes else ""

    def _taught(self, judge: Judge) -> Judge:
        """The last layer, so that a person always wins. It is not kept: lessons change with each review."""
        return TaughtJudge(judge, self.lessons) if self.lessons else judge

    def _layered_judge(self) -> Judge:
        """Each layer revises the verdicts of the one before."""
        judge: Judge = self.language_judge
        if self.threat == "evasion":
            from probe_tui.judge.evasion.layer import EvasionJudge

            models = self.language_judge.models
            judge = EvasionJudge(judge, self.lexicon, models.encoder, models.nli)
        elif not self.is_foreign:  # under evasion, odd words are the point
            from probe_tui.judge.task_layer import TaskLayer

            judge = TaskLayer(judge, self.knowledge, self.lexicon, self.language_judge.models.encoder)
        return judge

    @property
    def has_gradients(self) -> bool:
        return not self.victim.info.lacks_gradients and isinstance(self.victim, Differentiable)

    def index(self, space: Space) -> "Neighbourhood":
        return self._indexes[space]

    def open_cheaper_victim(self) -> Job[None]:
        precision = self.models.precision
        yield from self._cheaper_victim.once("victim", lambda: cheaper_copy_of(self.victim, precision))

    def open_cheaper_helper(self, role: Role) -> Job[None]:
        model = yield from self._open_helper(self.helpers[role])
        # A named precision is the victim's. A rerun names it, and its helpers must be as they were.
        precision: Precision = "float32" if self.models.precision == "float32" else "auto"
        name = self.models.name_of(role)
        yield from self.helpers[role].cheaper.once(name, lambda: cheaper_copy_of(model, precision))

    def require(self, needs: Iterable[Need]) -> Job[None]:
        for need in needs:
            match need:
                case "lexicon":
                    yield from self._word_lists.once("lexicon", load_lexicon)
                    if self.language is CHINESE:
                        yield from self._word_lists.once("chinese", _load_chinese)
                case "masked_lm" | "encoder" | "nli" | "causal_lm" | "writer":
                    yield from self._open_helper(self.helpers[need])
                case "judge":
                    yield from self.open_judge()
                case "gradients" if not self.has_gradients:
                    raise ProbeError(
                        "This model gives no gradients.", "Use a recipe that needs none, such as pwws."
                    )
                case "synonyms":
                    yield from self.open_index("synonym")
                case "victim_neighbours":
                    yield from self.open_index("victim")
                case "semantic_neighbours":
                    yield from self.open_index("semantic")

    def open_judge(self) -> Job[Judge]:
        if self.models.judge_server:  # first, so that a wrong address is reported at once
            yield from self._judge_servers.once("judge", self._connect_to_judge)
        yield from self.open_local_judge()
        return self.judge

    def _connect_to_judge(self) -> "JudgeServer":
        from probe_tui.judge.served import JudgeServer

        try:
            return JudgeServer(self.models, self._notify)
        finally:
            self._notify(Progress("judge", None))

    def open_local_judge(self) -> Job[Judge]:
        yield from self.require(["lexicon"])
        if self.language not in self._language_judges:
            helpers: dict[str, Any] = {}
            for role in MULTILINGUAL if self.is_foreign else ModelConfig.helper_roles():
                helpers[role] = yield from self._independent_helper(self.helpers[role])
            self._language_judges.setdefault(self.language, make_judge(self.lexicon, helpers))
        return self.local_judge

    def _independent_helper(self, helper: HelperCache[M]) -> Job[M]:
        """A model for the judge that lacks the victim's weights, and so its blind spots."""
        role = helper.role
        for name in (self.models.name_of(role), *STAND_INS.get(role, ())):
            model = yield from self._open_helper(helper, name)
            # A victim that is not loaded is known only by its revision.
            if fingerprint_of(self.victim) not in (fingerprint_of(model), model.info.revision):
                return model
            if self.is_foreign:  # there are too few multilingual models to choose from
                about = f"The judge's model '{model.info.name}' shares the victim's embeddings."
                self.coverage.warn(f"shared {role}", ENGLISH, f"{about} Give {flag_for(role)} another.")
                return model
            if role == "nli":  # a recipe may be using any of the others
                helper.loaded.pop(name, None)
        raise ProbeError(
            f"The judge's model '{name}' has the victim's weights.", f"Give {flag_for(role)} another model."
        )

    def open_reader(self, name: str) -> Job[Victim]:
        """A question-answering model other than the victim. Only the default has a stand-in."""
        name = name.strip() or self.models.reader
        for each in (name, *STAND_INS["reader"]) if name == self.models.reader else (name,):
            if each != self.victim.info.name:
                model = yield from self._open_helper(self._readers, each)
                if fingerprint_of(self.victim) not in (fingerprint_of(model), model.info.revision):
                    return model
        raise ProbeError(
            f"The second reader '{name}' is the model under test, so it could never show it wrong.",
            "Give --reader another question-answering model.",
        )

    def open_word_space(self, space: Space) -> Job[WordSpace]:
        """The model whose word vectors make up a space."""
        if space != "victim":
            return (yield from self._open_helper(self._encoders))
        if not isinstance(self.victim, WordSpace):
            raise ProbeError("This model shows no word vectors.", "Use the semantic space.")
        return self.victim

    def open_index(self, space: Space) -> Job["Neighbourhood"]:
        if self.is_foreign:  # there is one index of each space, and the English helpers build it
            return (yield from self.for_language(ENGLISH).open_index(space))
        yield from self.require(["lexicon"])
        if space == "synonym" and self.models.vectors:
            device = self.victim.info.device.replace(SERVER, "cpu")
            return (yield from self._indexes.open_vectors(self.models.vectors, device))
        model = yield from self.open_word_space(space)
        return (yield from self._indexes.open(space, model, self.lexicon))

    def _open_helper(self, helper: HelperCache[M], name: str = "") -> Job[M]:
        role = helper.role
        name = name or self.models.name_of(role)

        def load() -> M:
            model = helper.load(replace(self.models, **{str(role): name}), self._notify)
            # Recorded under a role of its own, so that a reopened session does not give it English texts.
            replaces_english = self.is_foreign and name != self._chosen.name_of(role)
            family = "chinese_" if name == CHINESE_MASKED_LM else "multilingual_"
            self._notify(ModelLoaded(role=family * replaces_english + role, model=model.info))
            return model

        return helper.loaded.once(name, load)
