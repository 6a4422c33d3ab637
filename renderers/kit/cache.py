"""A cache for images, whose sizes differ too much for a count of entries to bound the memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, Generic, ParamSpec, Protocol, TypeVar

_BYTES_PER_ENTRY = 1024


class Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


Arguments = ParamSpec("Arguments")
Value = TypeVar("Value", bound=Weighed)


class _Shelf(Generic[Value]):
    """One function's results, the least recently used first."""

    def __init__(self, limit: float) -> None:
        self.kept: OrderedDict[Hashable, Value] = OrderedDict()
        self.limit = limit
        self.used = 0


class Budget:
    """The memory that caches share. When it runs out, the largest of them gives way."""

    def __init__(self, megabytes: float) -> None:
        self._room = megabytes * 2**20
        self._shelves: list[_Shelf[Any]] = []
        self._lock = Lock()

    def cached(
        self, megabytes: float
    ) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
        """Keep a pure function's most recently used results, up to a total size. Thread-safe."""

        def decorate(make: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
            shelf: _Shelf[Value] = _Shelf(megabytes * 2**20)
            self._shelves.append(shelf)

            @wraps(make)
            def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
                key = (args, *kwargs.items()) if kwargs else (args,)
                with self._lock:
                    if (found := shelf.kept.get(key)) is not None:
                        shelf.kept.move_to_end(key)
                        return found
                # Made outside the lock, so that a slow drawing holds up no other thread.
                value = make(*args, **kwargs)
                with self._lock:
                    self._keep(shelf, key, value)
                return value

            return fetch

        return decorate

    def _keep(self, shelf: _Shelf[Value], key: Hashable, value: Value) -> None:
        if key not in shelf.kept:
            shelf.kept[key] = value
            self._charge(shelf, value.nbytes + _BYTES_PER_ENTRY)
        while shelf.used > shelf.limit:
            self._drop_oldest(shelf)
        while self._room < 0:
            self._drop_oldest(max(self._shelves, key=lambda it: it.used))

    def _drop_oldest(self, shelf: _Shelf[Value]) -> None:
        _, oldest = shelf.kept.popitem(last=False)
        self._charge(shelf, -(oldest.nbytes + _BYTES_PER_ENTRY))

    def _charge(self, shelf: _Shelf[Value], nbytes: int) -> None:
        shelf.used += nbytes
        self._room -= nbytes


cached = Budget(megabytes=96).cached
