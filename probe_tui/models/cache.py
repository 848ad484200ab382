"""Caches of bounded size for what models compute, so that no text is scored twice."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from contextvars import ContextVar
from typing import TypeVar

from cachetools import LRUCache

from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction, no_answer
from probe_tui.models.victim import Fields
from probe_tui.util.jobs import set_within

K = TypeVar("K")
V = TypeVar("V")

MOST_BYTES = 10_000_000
"""Room for about 20,000 predictions of two classes."""
_IS_OFF = ContextVar("is_off", default=False)


def fetch_all(cache: LRUCache[K, V], keys: Sequence[K], make: Callable[[list[K]], Iterable[V]]) -> list[V]:
    """The value of each key. `make` gets those not cached, and what it yields before failing is kept."""
    found = {key: cache[key] for key in keys if key in cache}
    if new := [key for key in dict.fromkeys(keys) if key not in found]:
        for key, value in zip(new, make(new), strict=True):
            found[key] = value
            with suppress(ValueError):  # it is larger than the whole cache
                cache[key] = value
    return [found[key] for key in keys]


def uncached() -> AbstractContextManager[None]:
    """Turns the cache of predictions off, so that a timing is the model's own and memory stays level."""
    return set_within(_IS_OFF, True)


def key_of(fields: Fields) -> bytes:
    return hashlib.blake2b(ascii(fields).encode(), digest_size=16).digest()


class CachingVictim:
    """A base for victims, which gives them `score`. A subclass writes `predict`."""

    info: ModelInfo

    def __init__(self) -> None:
        self._predictions = LRUCache[bytes, Prediction](MOST_BYTES, _rough_bytes)

    def predict(self, texts: list[Fields]) -> Iterable[Prediction]:
        """Gets texts that are not cached, all with the same number of fields."""
        raise NotImplementedError

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        widths = dict.fromkeys(map(len, texts))
        alike = {n: iter(self._score_alike([each for each in texts if len(each) == n])) for n in widths}
        return [next(alike[len(fields)]) for fields in texts]

    def _score_alike(self, texts: list[Fields]) -> list[Prediction]:
        if _IS_OFF.get():
            return list(self._predict_readable(texts))
        keys = list(map(key_of, texts))
        by_key = dict(zip(keys, texts, strict=True))
        return fetch_all(
            self._predictions, keys, lambda new: self._predict_readable([by_key[key] for key in new])
        )

    def _predict_readable(self, texts: list[Fields]) -> Iterator[Prediction]:
        reasons = list(map(self.info.task.unreadable, texts))
        readable = [fields for fields, reason in zip(texts, reasons, strict=True) if not reason]
        answers = iter(self.predict(readable) if readable else ())
        for reason in reasons:
            yield no_answer(len(self.info.labels), reason) if reason else next(answers)


def _rough_bytes(prediction: Prediction) -> int:
    parts = len(prediction.excerpts) + len(prediction.links)
    return 400 + 32 * len(prediction.logits) + 200 * parts + len(prediction.reply or "")
