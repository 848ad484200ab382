"""The judge server: a stronger language model that gives the final verdict. See docs/judge.md."""

import hashlib
import json
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from probe_tui.config.model_config import ModelConfig
from probe_tui.core.chat import Chat
from probe_tui.core.example import Example
from probe_tui.core.results.metrics_report import without_folders
from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.judge.base import Judge, JudgeLayer
from probe_tui.judge.grades import MOST_REASONS
from probe_tui.judge.server_chat import REPLY_FORMAT, ServerReply, chat_about, may_address_a_judge, read_reply
from probe_tui.judge.verdict_cache import VerdictCache
from probe_tui.models.remote.chat_api import Completion, ServedModel
from probe_tui.models.remote.parallel import in_order
from probe_tui.models.remote.server import RequestCounter
from probe_tui.models.victim import Notify
from probe_tui.protocol.commands import Warned
from probe_tui.protocol.events import Validity
from probe_tui.protocol.events.findings import DOUBTFUL, VALID
from probe_tui.util.errors import OutOfRequests
from probe_tui.util.visible import strip_hidden

_JUST_UNDER = 0.001
_BANDS = {
    "valid": (VALID, 1.0),
    "doubtful": (DOUBTFUL, VALID - _JUST_UNDER),
    "invalid": (0.0, DOUBTFUL - _JUST_UNDER),
}
_UNREADABLE = "Its reply was not the JSON that was asked for."
_ADDRESSED = "not trusted: the judge server passed it, but the text may be telling it to"

ServerAnswer = ServerReply | str | None
"""A verdict; or why the server gave none; or None if the run may send no more requests."""


class JudgeServer:
    """The connection to the served model, with its cache and its cap."""

    def __init__(self, models: ModelConfig, notify: Notify) -> None:
        self._model, self._notify = ServedModel("judge", models, notify), notify
        self._server, self._cache = self._model.server, VerdictCache()
        self._cap = self._server.own_cap = RequestCounter(models.max_judge_requests)
        self.name = without_folders(strip_hidden(self._model.info.name))[:100]
        self._failures: dict[str, str] = {}
        """They last for this run only."""
        self._warned: set[str] = set()

    def answers(self, chats: Sequence[Chat]) -> list[ServerAnswer]:
        keys = list(map(self._key, chats))
        new = [
            (key, chat) for key, chat in dict(zip(keys, chats, strict=True)).items() if not self._known(key)
        ]
        replies = in_order(len(new), self._server.concurrency, lambda number: self._ask(new[number][1]))
        for (key, _), reply in zip(new, replies, strict=True):
            if isinstance(reply, OutOfRequests):
                is_own = self._cap.spent == self._cap.most
                self._warn(
                    "cap",
                    "The judge server has had all the requests that it may, so the local judge gives the "
                    f"verdicts from here on. Raise {'--max-judge-requests' if is_own else '--max-requests'}.",
                )
            else:
                self._keep(key, reply)
        return list(map(self._known, keys))

    def _key(self, chat: Chat) -> str:
        url, turns = self._server.url, [turn.content for turn in chat]
        where = url.scheme, url.host, url.port, url.path  # without any password
        return hashlib.sha256(json.dumps([where, self._model.info.name, turns]).encode()).hexdigest()

    def _known(self, key: str) -> ServerAnswer:
        return self._failures.get(key) or read_reply(self._cache.get(key) or "")

    def _ask(self, chat: Chat) -> Completion | OutOfRequests:
        try:
            return self._model.answer(chat, logprobs=False, response_format=REPLY_FORMAT)
        except OutOfRequests as error:
            return error

    def _keep(self, key: str, completion: Completion) -> None:
        reply = None if completion.problem else read_reply(completion.text)
        if reply is None:
            self._failures[key] = problem = completion.problem or _UNREADABLE
            self._warn(
                "failure", f"The judge server gave no verdict on a text, so it is not valid. {problem}"
            )
        else:
            reason = self._server.quote(strip_hidden(reply.reason))
            self._cache.put(key, json.dumps(reply._replace(reason=reason)._asdict()))

    def _warn(self, topic: str, text: str) -> None:
        if topic not in self._warned:
            self._warned.add(topic)
            self._notify(Warned(text))


class ServedJudge(JudgeLayer):
    """Puts the server's verdict in place of the local judge's, except in the quick screen."""

    def __init__(
        self,
        under: Judge,
        server: JudgeServer,
        threat: Threat,
        knowledge: TaskKnowledge,
        label_of: Callable[[Example], str | None],
    ) -> None:
        super().__init__(under)
        self._server, self._threat, self._knowledge, self._label_of = server, threat, knowledge, label_of

    def revise(self, variants: Sequence[Variant], verdicts: list[Validity], is_quick: bool) -> list[Validity]:
        asked = {} if is_quick else {place: each for place, each in enumerate(variants) if each.edits}
        chats = [
            chat_about(each, self._threat, self._knowledge, self._label_of(each.example))
            for each in asked.values()
        ]
        answers = dict(zip(asked, self._server.answers(chats), strict=True))
        return [
            self._revised(variant, local, answers.get(place))
            for place, (variant, local) in enumerate(zip(variants, verdicts, strict=True))
        ]

    def _revised(self, variant: Variant, local: Validity, answer: ServerAnswer) -> Validity:
        if answer is None:
            return local
        if isinstance(answer, str):  # or a text could dodge the server by making it refuse
            unsure = replace(local, verdict="doubtful", score=_BANDS["doubtful"][1])
            reason = f"no verdict from the judge server: {answer.rstrip('.')}"
            return _with_reason(unsure if local.verdict == "valid" else local, reason)
        low, high = _BANDS[answer.verdict]
        if low > _BANDS[local.verdict][0] and may_address_a_judge(variant):
            return _with_reason(local, _ADDRESSED) if answer.verdict == "valid" else local
        score = round(low + (high - low) * local.score, 3)  # the local judge ranks those with one verdict
        reasons = (f"judge server: {self._server.name} says “{answer.reason or answer.verdict}”",)
        return replace(local, verdict=answer.verdict, score=score, reasons=reasons, by=self._server.name)


def _with_reason(validity: Validity, reason: str) -> Validity:
    return replace(validity, reasons=(*validity.reasons[: MOST_REASONS - 1], reason))
