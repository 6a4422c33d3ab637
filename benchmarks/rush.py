"""A thousand campaigns in mid-game reach one deadline while players keep giving orders.

The real bot resolves, draws and posts every turn to a stand-in for Discord, which runs in
another process and keeps the rate limits. RUSH_CAMPAIGNS sets another number of campaigns.
"""

import asyncio
import itertools
import os
import time
from datetime import timedelta
from multiprocessing.connection import Connection
from statistics import quantiles
from typing import Any

import psutil
from sqlmodel import select

from benchmarks import crowds, stand_in
from benchmarks.measure import resident_bytes, scratch_database
from bot.client import OlympusBot
from bot.demo.stage import HandClock
from campaigns.referee.messages import HEADER, Post
from campaigns.referee.referee import Referee
from campaigns.store.database import opened
from campaigns.store.directory import matches_due
from campaigns.store.tables import MAIN_LANE, Letter
from tests.faults.loopback_discord import log_in

_CAMPAIGNS = int(os.environ.get("RUSH_CAMPAIGNS", 1000))
_TURN, _COMPUTERS = 15, 2
_ORDERS_PER_SECOND = 10
_DISCORDS_LIMIT = 3
_LONGEST_RUN = 3600


def _order(number: int) -> Any:
    """The gateway's event for `/play`, from a player of one of the campaigns."""
    player = crowds.PLAYERS[number % len(crowds.PLAYERS)].person
    options = {
        "order": f"design D{number} corvette lasers 2",
        "game": str(number * 7 % _CAMPAIGNS + 1),
    }
    return stand_in.command(number, player, "play", options)


async def _give_orders(bot: OlympusBot, clock: HandClock, arrived: dict[int, float]) -> None:
    """Each is timed from when it should have arrived, so a stalled loop counts against it."""
    start = time.time()
    for number in itertools.count(1):
        due = start + number / _ORDERS_PER_SECOND
        await asyncio.sleep(due - time.time())
        arrived[number] = due
        # Four people stand in for thousands, so time must pass for their rate limit.
        clock.now += timedelta(seconds=0.2)
        bot._connection.parse_interaction_create(_order(number))


async def _watch_the_loop(stalls: list[float]) -> None:
    while True:
        start = time.perf_counter()
        await asyncio.sleep(0.005)
        stalls.append(time.perf_counter() - start - 0.005)


async def _open_posts(bot: OlympusBot) -> None:
    for match_id in range(1, _CAMPAIGNS + 1):
        async with bot.referee.writing(match_id) as s:
            s.post(Post(slot=HEADER, rewrites=True), MAIN_LANE)
    await bot.courier.deliver_all()


async def _drained(referee: Referee) -> tuple[dict[str, float], int]:
    """When each kind of work was at an end, and the peak memory."""
    start, ended, peak = time.perf_counter(), dict[str, float](), 0
    while True:
        await asyncio.sleep(1)
        peak = max(peak, await asyncio.to_thread(resident_bytes, psutil.Process()))
        async with referee.database.reading() as session:
            due = await matches_due(session, referee.clock(), referee.shards)
            lanes = set(await session.exec(select(Letter.lane).distinct()))
        left = {
            "resolved": due,
            "every turn posted": due or MAIN_LANE in lanes,
            "every battle and header too": due or lanes,
        }
        for work in (it for it in left if not left[it]):
            ended.setdefault(work, time.perf_counter() - start)
        if len(ended) == len(left):
            return ended, peak


async def _measure(pipe: Connection) -> None:
    async with scratch_database() as url, opened(url) as database:
        clock, arrived, stalls = HandClock(), {}, []
        await crowds.fill(Referee(database, clock), _CAMPAIGNS, _TURN, _COMPUTERS)
        async with OlympusBot(Referee(database, clock)) as bot:
            await log_in(bot, pipe.recv())
            bot.is_ready = lambda: True
            await _open_posts(bot)
            pipe.send(stand_in.KEEP_LIMITS)
            clock.now += timedelta(days=2)
            await bot.timekeeper.beat()
            jobs = (bot.run_loop(), _give_orders(bot, clock, arrived), _watch_the_loop(stalls))
            running = [asyncio.create_task(job) for job in jobs]
            ended, peak = await asyncio.wait_for(_drained(bot.referee), _LONGEST_RUN)
            for task in running:
                task.cancel()
            await asyncio.sleep(_DISCORDS_LIMIT)

    pipe.send("finished")
    acknowledged, replies, limited = pipe.recv()
    waits = [acknowledged.get(number, float("inf")) - at for number, at in arrived.items()]
    saved, locked = (sum(word in reply for reply in replies) for word in ("Saved", "locked"))
    late, slow = sum(wait > _DISCORDS_LIMIT for wait in waits), quantiles(waits, n=100)[98]
    print(f"{_CAMPAIGNS} campaigns:", ", ".join(f"{it} in {at:.0f} s" for it, at in ended.items()))
    print(f"  {len(waits)} orders meanwhile: {saved} saved, {locked} refused as locked")
    print(f"  acknowledged late: {late}; 99th percentile {slow:.3f} s, longest {max(waits):.3f} s")
    print(f"  longest stall of the loop {max(stalls):.3f} s")
    print(f"  {limited} requests met a rate limit; peak memory {peak >> 20} MiB, with the workers")


def run() -> None:
    stand_in.beside_discord(_measure)
