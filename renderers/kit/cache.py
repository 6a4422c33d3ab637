"""A cache for images, whose sizes differ too much for a count of entries to bound it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any, ParamSpec, Protocol, TypeVar

import cachetools
from cachetools.keys import hashkey


class Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


Arguments = ParamSpec("Arguments")
Value = TypeVar("Value", bound=Weighed)

_BYTES_PER_ENTRY = 1024


class Budget:
    """Memory that functions share. When it runs out, what has lain unused longest goes."""

    def __init__(self, megabytes: int) -> None:
        self._kept = cachetools.LRUCache[Any, Any](megabytes * 2**20, _size)
        self._lock = Lock()

    def cached(self, make: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        """Keep a pure function's results. Thread-safe."""
        return cachetools.cached(self._kept, partial(hashkey, make), self._lock)(make)

    def recall(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """For where the key cannot be the arguments. It must say all that the result depends on."""
        key = hashkey(key)
        with self._lock:
            value: Value | None = self._kept.get(key)
        if value is None:
            value = make()
            with self._lock, suppress(ValueError):  # It may be too large to keep.
                self._kept[key] = value
        return value


def _size(value: Weighed) -> int:
    return value.nbytes + _BYTES_PER_ENTRY


# Fonts, and the pictures being drawn, take as much again.
cached = Budget(megabytes=48).cached
RECENT_BANDS = Budget(megabytes=6)
"""Apart from the rest, since each picture brings new ones that would crowd out its sprites."""
