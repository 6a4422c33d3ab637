"""A tick, and the memory in use, with ten thousand games stored."""

import asyncio
import multiprocessing
import resource
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

from benchmarks import crowds
from benchmarks.measure import report, scratch_database
from bot.client import OlympusBot
from bot.demo.stage import HandClock
from campaigns.referee.queries import reports
from campaigns.referee.referee import Referee
from campaigns.store.database import opened

_FEW, _MANY = 10, 10_000
_TICKS = 200


async def _tick(bot: OlympusBot) -> float:
    start = time.perf_counter()
    await bot.tick()
    return time.perf_counter() - start


async def _visit_every_game(url: str) -> None:
    async with opened(url) as database:
        bot = OlympusBot(Referee(database))
        await bot.tick()
        for match_id in range(1, _MANY + 1):
            await bot.referee.ask(match_id, crowds.PLAYERS[0], reports.panel)


def _peak_memory(url: str) -> int:
    asyncio.run(_visit_every_game(url))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


async def _measure() -> None:
    async with scratch_database() as few_url, scratch_database() as many_url:
        async with opened(few_url) as few, opened(many_url) as many:
            bots = [OlympusBot(Referee(database, HandClock())) for database in (many, few)]
            for bot, count in zip(bots, (_MANY, _FEW), strict=True):
                await crowds.fill(bot.referee, count)
            pairs = [[await _tick(bot) for bot in bots] for _ in range(_TICKS)]
        report(
            "A tick with 10,000 games, beside 10",
            *map(statistics.median, zip(*pairs, strict=True)),
            2,
        )
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
            memory = await asyncio.wrap_future(fresh.submit(_peak_memory, many_url))
        report("Memory once each has shown a panel", memory, 300 * 2**20, 1, unit="MiB")


def run() -> None:
    asyncio.run(_measure())
