"""A cache for images, whose sizes differ too much for a count of entries to bound the memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from threading import Lock
from typing import ParamSpec, Protocol, TypeVar, cast

_BYTES_PER_ENTRY = 1024


class Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


Arguments = ParamSpec("Arguments")
Value = TypeVar("Value", bound=Weighed)


@dataclass(eq=False, slots=True)
class _Shelf:
    """One function's results, the least recently used first."""

    room: float
    entries: OrderedDict[Hashable, "_Entry"] = field(default_factory=OrderedDict)


@dataclass(eq=False, slots=True)
class _Entry:
    shelf: _Shelf
    key: Hashable
    value: Weighed
    nbytes: int


class Budget:
    """The memory that caches share. When it runs out, what has lain unused longest goes."""

    def __init__(self, megabytes: float) -> None:
        self._room = megabytes * 2**20
        self._by_age: OrderedDict[_Entry, None] = OrderedDict()
        self._lock = Lock()

    def cached(
        self, megabytes: float
    ) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
        """Keep a pure function's most recently used results, up to a total size. Thread-safe."""

        def decorate(make: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
            shelf = _Shelf(megabytes * 2**20)

            @wraps(make)
            def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
                key = (args, *kwargs.items()) if kwargs else (args,)
                with self._lock:
                    if found := shelf.entries.get(key):
                        shelf.entries.move_to_end(found.key)
                        self._by_age.move_to_end(found)
                        return cast("Value", found.value)
                # Made outside the lock, so that a slow drawing holds up no other thread.
                value = make(*args, **kwargs)
                with self._lock:
                    if key not in shelf.entries:
                        self._keep(_Entry(shelf, key, value, value.nbytes + _BYTES_PER_ENTRY))
                return value

            return fetch

        return decorate

    def _keep(self, entry: _Entry) -> None:
        shelf = entry.shelf
        shelf.entries[entry.key], self._by_age[entry] = entry, None
        shelf.room -= entry.nbytes
        self._room -= entry.nbytes
        while shelf.room < 0:
            self._drop(next(iter(shelf.entries.values())))
        while self._room < 0:
            self._drop(next(iter(self._by_age)))

    def _drop(self, entry: _Entry) -> None:
        del entry.shelf.entries[entry.key], self._by_age[entry]
        entry.shelf.room += entry.nbytes
        self._room += entry.nbytes


# Fonts, and the pictures being drawn, take as much again.
cached = Budget(megabytes=64).cached
