"""Running one job for many matches, so that a slow or failing match holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)


class Crew(Generic[Key]):
    """Runs `size` jobs at a time. One that outlasts `patience` seconds goes on, uncounted."""

    def __init__(
        self, job: Callable[[Key], Awaitable[None]], size: int, patience: float | None = None
    ) -> None:
        self._job = job
        self._size = size
        self._patience = patience
        self._waiting: dict[Key, None] = {}
        self._busy: set[Key] = set()
        self._hands = 0
        self._tasks: set[asyncio.Future[None]] = set()

    async def do(self, key: Key) -> None:
        """Run the job now, ahead of the queue, unless it is already running for this key."""
        self._waiting.pop(key, None)
        if key in self._busy:
            return
        self._busy.add(key)
        try:
            await self._job(key)
        except Exception:
            log.exception("Game %s: the work is left for the next tick", key)
        finally:
            self._busy.remove(key)

    async def attend(self, key: Key, patience: float | None) -> None:
        """The same, but wait for it only so many seconds."""
        self._waiting.pop(key, None)
        await asyncio.wait([self._start(self.do(key))], timeout=patience)

    def queue(self, keys: Iterable[Key]) -> None:
        self._waiting |= dict.fromkeys(keys)
        for _ in range(min(self._size - self._hands, len(self._waiting))):
            self._hands += 1
            self._start(self._work())

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def dismiss(self) -> None:
        """Whatever is cut short was either committed or will be found due again."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, work: Awaitable[None]) -> asyncio.Future[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)
        return task

    async def _work(self) -> None:
        try:
            while self._waiting:
                await self.attend(next(iter(self._waiting)), self._patience)
        finally:
            self._hands -= 1
