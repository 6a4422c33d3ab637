"""A cache for images, whose sizes differ too much for a count of entries to bound the memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec, Protocol, TypeVar

_BYTES_PER_ENTRY = 1024


class Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


Arguments = ParamSpec("Arguments")
Value = TypeVar("Value", bound=Weighed)


def cached(megabytes: float) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """Keep a pure function's most recently used results, up to a total size. Thread-safe."""

    def decorate(make: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        kept: OrderedDict[Hashable, Value] = OrderedDict()
        lock = Lock()
        room = megabytes * 2**20

        @wraps(make)
        def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
            nonlocal room
            key = (args, *kwargs.items()) if kwargs else (args,)
            with lock:
                if (found := kept.get(key)) is not None:
                    kept.move_to_end(key)
                    return found
            # Made outside the lock, so that a slow drawing holds up no other thread.
            value = make(*args, **kwargs)
            with lock:
                if key not in kept:
                    kept[key] = value
                    room -= value.nbytes + _BYTES_PER_ENTRY
                while room < 0:
                    room += kept.popitem(last=False)[1].nbytes + _BYTES_PER_ENTRY
            return value

        return fetch

    return decorate
