"""A question-answering or masked model as a coreference victim. It is asked about each pronoun in turn."""

import copy
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import torch
from msgspec.structs import replace

from probe_tui.config.model_config import Precision
from probe_tui.core.prediction import DECIMALS, Excerpt, ExcerptLink, Prediction, no_answer
from probe_tui.core.pronouns import OF_THINGS, REFERS_TO, is_pronoun, pronouns_in
from probe_tui.core.tasks.coreference import RUNNER_UP
from probe_tui.core.tasks.links import linked
from probe_tui.core.words import Word
from probe_tui.models.cache import CachingVictim
from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.heads.answerer import Answerer
from probe_tui.models.heads.filler import GapFiller
from probe_tui.models.heads.mentions import find_candidates, is_possessive
from probe_tui.models.victim import Fields
from probe_tui.util.errors import ProbeError

KIND = "coreference"
REFERENTS_KEPT = 4
BEFORE, AFTER = 1200, 400
"""The characters on each side of a pronoun in which its referent is looked for."""
_CLAUSE_END = re.compile(r"[.;,!?](?:\s|$)")

Referents = list[tuple[float, int, int]] | str
"""The score, start and end of each in its passage, or else why the model gave no answer."""


class Query(NamedTuple):
    """A pronoun in the passage around it."""

    passage: str
    pronoun: Word
    shift: int
    """Where the passage starts in the text."""


def _query(text: str, pronoun: Word) -> Query:
    start = 0 if pronoun.start <= BEFORE else text.find(" ", pronoun.start - BEFORE, pronoun.start) + 1
    start = max(start, pronoun.start - BEFORE)
    moved = Word(pronoun.text, pronoun.start - start, pronoun.end - start)
    return Query(text[start : pronoun.end + AFTER], moved, start)


class Resolver(CachingVictim):
    """It sees only the text, so it never knows which pronoun or candidates the gold is about."""

    def __init__(self, model: Answerer | GapFiller) -> None:
        super().__init__()
        self.wrapped, self.fingerprint = model, model.fingerprint
        self.info = replace(model.info, kind=KIND, layers=0, heads=0, lacks_gradients=True)

    @property
    def batch_tokens(self) -> int:
        return self.wrapped.batcher.max_tokens // 2  # most texts are read more than once

    def cheaper(self, precision: Precision = "auto") -> Self | None:
        if (model := self.wrapped.cheaper(precision)) is None:
            return None
        twin = copy.copy(self)
        CachingVictim.__init__(twin)
        twin.wrapped, twin.info = model, replace(self.info, dtype=model.info.dtype)
        return twin

    def predict(self, texts: list[Fields]) -> Iterator[Prediction]:
        plain = [next(reversed(fields.values())) for fields in texts]
        queries = [[_query(text, pronoun) for pronoun in pronouns_in(text)] for text in plain]
        every, model = [query for own in queries for query in own], self.wrapped
        if not every:
            found: list[Referents] = []
        else:
            found = _answered(model, every) if isinstance(model, Answerer) else _filled(model, every)
        results = iter(found)
        return (_prediction([(query, next(results)) for query in own]) for own in queries)


def load_resolver(
    checkpoint: Checkpoint, device: torch.device, labels: tuple[str, ...], architectures: str
) -> Resolver:
    if labels:
        raise ProbeError(f"'{checkpoint.name}' has no classes to name.", "Leave --labels out.")
    if "ForQuestionAnswering" in architectures:
        return Resolver(Answerer(checkpoint, device))
    if architectures and not re.search("ForMaskedLM|ForPreTraining", architectures):
        raise ProbeError(
            f"'{checkpoint.name}' is neither a question-answering nor a masked model, so it cannot be asked "
            "about a pronoun.",
            "Give one of those, or a Python function that returns clusters, as --model FILE.py:NAME.",
        )
    return Resolver(GapFiller(checkpoint, device))


def _prediction(asked: Sequence[tuple[Query, Referents]]) -> Prediction:
    places, links, logits = dict[Excerpt, int](), [], []
    for (passage, pronoun, shift), referents in asked:
        if isinstance(referents, str):
            return no_answer(1, referents)
        source = Excerpt(shift + pronoun.start, shift + pronoun.end, pronoun.text)
        best = sorted(referents, key=lambda each: -each[0])[:REFERENTS_KEPT]
        for rank, (score, start, end) in enumerate(best):
            # The model names someone, and any mention of them is as good as another.
            target = Excerpt(shift + start, shift + end, passage[start:end], by_words=True)
            ends = [places.setdefault(each, len(places)) for each in (source, target)]
            links.append(ExcerptLink(ends[0], ends[1], RUNNER_UP if rank else REFERS_TO))
            logits.append(round(score, DECIMALS))
    return linked(places, links, logits)


def question_about(passage: str, pronoun: Word) -> str:
    """It quotes the words around the pronoun, which tell it from another of the same spelling."""
    word = pronoun.text.lower()
    clause = _CLAUSE_END.split(passage[: pronoun.start])[-1]
    before = [] if word in ("he", "she", "his", "they", "their", "its") else clause.split()[-3:]
    after = _CLAUSE_END.split(passage[pronoun.start :])[0].split()[:9]
    return f"{' '.join([*before, *after])}. {'What' if word in OF_THINGS else 'Who'} is {word}?"


def _answered(model: Answerer, queries: Sequence[Query]) -> list[Referents]:
    def referents(pronoun: Word, answers: Prediction) -> Referents:
        return answers.unanswered or [
            (logit, answer.start, answer.end)
            for answer, logit in zip(answers.excerpts, answers.logits, strict=True)
            if answer.text and not is_pronoun(answer.text) and not answer.start <= pronoun.start < answer.end
        ]

    asked = [{"question": question_about(*each[:2]), "context": each.passage} for each in queries]
    return list(map(referents, (each.pronoun for each in queries), model.predict(asked)))


def _filled(model: GapFiller, queries: Sequence[Query]) -> list[Referents]:
    """The blank goes before the pronoun, as in "because the ___ (she) left", so that its gender shows."""
    blanks, asked = [], []
    for number, (passage, pronoun, _) in enumerate(queries):
        right = "'s" * is_possessive(passage, pronoun) + f" ({pronoun.text}){passage[pronoun.end :]}"
        for article, candidates in find_candidates(passage, pronoun).items():
            blanks.append((passage[: pronoun.start] + article, right))
            asked.append((number, candidates))
    found: list[list[tuple[float, int, int]]] = [[] for _ in queries]
    words = [[word for candidate in candidates for word in candidate.words] for _, candidates in asked]
    unread = set()
    for (number, candidates), chances in zip(asked, model.chances(blanks, words), strict=True):
        if chances is None:
            unread.add(number)
        else:
            found[number] += ((max(map(chances.__getitem__, c.words)), c.start, c.end) for c in candidates)
    too_long = "A pronoun lies beyond the tokens that the model reads."
    return [too_long if number in unread else own for number, own in enumerate(found)]
