"""Running one job for many matches, so that a slow or failing match holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

log = logging.getLogger(__name__)


class Crew:
    def __init__(self, job: Callable[[int], Awaitable[None]], size: int) -> None:
        self._job = job
        self._size = size
        self._waiting: dict[int, None] = {}
        self._busy: set[int] = set()
        self._workers: set[asyncio.Task[None]] = set()

    async def do(self, match_id: int) -> None:
        """Run the job now, ahead of the queue, unless it is already running for this match."""
        self._waiting.pop(match_id, None)
        if match_id in self._busy:
            return
        self._busy.add(match_id)
        try:
            await self._job(match_id)
        except Exception:
            log.exception("Game %s: the work is left for the next tick", match_id)
        finally:
            self._busy.remove(match_id)

    def queue(self, match_ids: Iterable[int]) -> None:
        self._waiting |= dict.fromkeys(match_ids)
        while len(self._workers) < min(self._size, len(self._waiting) + len(self._busy)):
            worker = asyncio.create_task(self._work())
            self._workers.add(worker)
            worker.add_done_callback(self._workers.remove)

    async def idle(self) -> None:
        await asyncio.gather(*self._workers)

    async def dismiss(self) -> None:
        """Whatever is cut short was either committed or will be found due again."""
        for worker in self._workers:
            worker.cancel()
        await asyncio.gather(*self._workers, return_exceptions=True)

    async def _work(self) -> None:
        while self._waiting:
            await self.do(next(iter(self._waiting)))
