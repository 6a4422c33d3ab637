"""A few processes for heavy work. In a thread it would hold the interpreter from every other game.

A job is a module's function, with plain arguments and no database.
"""

import asyncio
import gc
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

import loky
import psutil

from campaigns.core.errors import Illegal

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_IDLE_SECONDS = 600
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Pool:
    """Its processes start with the first job, and end when they have long been idle."""

    def __init__(self, size: int, niceness: int, most_waiting: int | None = None) -> None:
        self._size = size
        self._niceness = niceness
        self._most_waiting = most_waiting
        self._waiting = 0
        self._executor: loky.ProcessPoolExecutor | None = None

    def require_room(self) -> None:
        if self._most_waiting and self._waiting >= self._most_waiting:
            raise Illegal(
                f"{self._waiting} replays, imports and exports are under way. Try again shortly."
            )

    async def run(
        self, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        self.require_room()
        executor = self._executor = self._executor or loky.ProcessPoolExecutor(
            self._size,
            timeout=_IDLE_SECONDS,
            initializer=_settle_in,
            initargs=(os.getpid(), self._niceness),
        )
        self._waiting += 1
        try:
            # Submitting starts any missing process, which takes too long for the event loop.
            future = await asyncio.to_thread(executor.submit, job, *args, **kwargs)
            answer: Answer = await asyncio.wrap_future(future)
        except loky.BrokenProcessPool:
            if self._executor is executor:
                self._executor = None
            raise
        finally:
            self._waiting -= 1
        return answer

    def dismiss(self) -> None:
        """Jobs write to no database, so cutting one short loses nothing."""
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


def _settle_in(bot: int, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    collect_garbage_seldom()
    threading.Thread(target=_end_with, args=(bot,), daemon=True).start()


def collect_garbage_seldom() -> None:
    """A large state is many objects and few cycles. Searching it took a third of a resolution."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _end_with(bot: int) -> None:
    """A bot that is killed cannot dismiss its workers."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(bot).wait()
    os._exit(0)


THINKERS = Pool(2, niceness=5)
"""What a game waits for: the computer's moves, a turn's resolution, a long paste."""
CLERKS = Pool(1, niceness=10, most_waiting=20)
"""What no game waits for: replays, exports and imports."""


def dismiss_all() -> None:
    THINKERS.dismiss()
    CLERKS.dismiss()
