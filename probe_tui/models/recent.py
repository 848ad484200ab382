"""A cache of bounded size for results that are worked out many at a time."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Drops what was used longest ago, once the sizes add up to more than `room`."""

    def __init__(self, room: int, size_of: Callable[[V], int] = lambda _: 1) -> None:
        self._room, self._size_of = room, size_of
        self._known: OrderedDict[K, V] = OrderedDict()

    def __contains__(self, key: K) -> bool:
        return key in self._known

    def fetch(self, keys: Sequence[K], make: Callable[[list[K]], Iterable[V]]) -> list[V]:
        """`make` gets each new key once. What it yields before it fails is kept."""
        try:
            if new := [key for key in dict.fromkeys(keys) if key not in self._known]:
                for key, value in zip(new, make(new), strict=True):
                    self._known[key] = value
                    self._room -= self._size_of(value)
            for key in keys:
                self._known.move_to_end(key)
            return [self._known[key] for key in keys]
        finally:
            while self._room < 0 and self._known:
                self._room += self._size_of(self._known.popitem(last=False)[1])
