"""Remembers a victim's predictions, so that no text is scored twice."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from probe_tui.core.prediction import Prediction
from probe_tui.models.victim import Fields

CACHED_LOGITS = 100_000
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
        self._known: OrderedDict[bytes, Prediction] = OrderedDict()

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        if _IS_OFF.get() and len({len(fields) for fields in texts}) == 1:
            return list(self._run(list(texts)))
        keys = list(map(key_of, texts))
        new = {key: fields for key, fields in zip(keys, texts, strict=True) if key not in self._known}
        for width in {len(fields) for fields in new.values()}:
            alike = {key: fields for key, fields in new.items() if len(fields) == width}
            self._known.update(zip(alike, self._run(list(alike.values())), strict=True))
        for key in keys:
            self._known.move_to_end(key)
        predictions = [self._known[key] for key in keys]
        while predictions and len(self._known) * len(predictions[0].logits) > CACHED_LOGITS:
            self._known.popitem(last=False)
        return predictions
