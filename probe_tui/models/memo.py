"""Remembers a victim's predictions, so that no text is scored twice."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from probe_tui.core.prediction import Prediction
from probe_tui.models.recent import Recent
from probe_tui.models.victim import Fields

MOST_BYTES = 10_000_000
"""Room for about 20,000 predictions of two classes."""
_IS_OFF = ContextVar("is_off", default=False)


@contextmanager
def afresh() -> Iterator[None]:
    """Within it, nothing is recalled or kept: a timing is then the model's own, and memory stays level."""
    token = _IS_OFF.set(True)
    try:
        yield
    finally:
        _IS_OFF.reset(token)


def key_of(fields: Fields) -> bytes:
    return hashlib.blake2b(ascii(fields).encode(), digest_size=16).digest()


class Memo:
    def __init__(self, run: Callable[[list[Fields]], Iterable[Prediction]]) -> None:
        """`run` gets new texts, all with as many fields. What it yields before failing is kept."""
        self._run = run
        self._known = Recent[bytes, Prediction](MOST_BYTES, _rough_bytes)

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        widths = dict.fromkeys(map(len, texts))
        alike = {n: iter(self._score_alike([each for each in texts if len(each) == n])) for n in widths}
        return [next(alike[len(fields)]) for fields in texts]

    def _score_alike(self, texts: list[Fields]) -> list[Prediction]:
        if _IS_OFF.get():
            return list(self._run(texts))
        keys = list(map(key_of, texts))
        by_key = dict(zip(keys, texts, strict=True))
        return self._known.fetch(keys, lambda new: self._run([by_key[key] for key in new]))


def _rough_bytes(prediction: Prediction) -> int:
    return 400 + 32 * len(prediction.logits) + 200 * len(prediction.excerpts) + len(prediction.reply or "")
