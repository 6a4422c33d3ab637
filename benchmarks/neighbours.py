"""One game's orders and autocomplete, while other games do all the heavy work at once."""

import asyncio
import itertools
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import timedelta
from multiprocessing.connection import Connection
from statistics import quantiles

import discord
import psutil
from sqlmodel import delete

from benchmarks import crowds, stand_in
from benchmarks.fields import largest_field
from benchmarks.measure import report, resident_bytes, scratch_database
from bot.client import OlympusBot
from bot.demo.stage import HandClock
from campaigns.core.rules import Setup
from campaigns.games import find_game
from campaigns.referee.archive import exports, imports
from campaigns.referee.clock import unattended
from campaigns.referee.flows import submissions
from campaigns.referee.gm import running as pace
from campaigns.referee.queries import replays
from campaigns.referee.referee import Referee
from campaigns.referee.seats import lobby
from campaigns.store.database import opened
from campaigns.store.tables import Replay
from renderers.replay import film
from tests.faults.loopback_discord import FORUM, log_in

_IDLE_PROBES, _BUSY_PROBES = 200, 400
_PASTE, _ORDERS_FILMED, _CLICKS = 49, 150, 6
_ANN, _BOB = crowds.PLAYERS[:2]
_OGRE = find_game("ogre")


async def _ogre(referee: Referee, scenario: str, *, computers: bool) -> int:
    new = lobby.NewMatch(_OGRE, Setup(scenario), FORUM, gm=crowds.GM.person)
    match_id, _ = await lobby.create(referee, _ANN, new)
    await referee.act(match_id, _BOB, lobby.join, None)
    async with referee.writing(match_id) as s:
        for seat in s.match.seats if computers else ():
            seat.hand_to(None)
            seat.computer = True
    return match_id


async def _heavy_jobs(referee: Referee) -> dict[str, Callable[[], Awaitable[object]]]:
    filmed = await _ogre(referee, _OGRE.scenarios[_OGRE.default_scenario], computers=True)
    for _ in range(_ORDERS_FILMED):
        await unattended.play_computer(referee, filmed)
    await referee.act(filmed, crowds.GM, pace.end, "")
    thinking = await _ogre(referee, largest_field(), computers=True)
    pasted, long = [await _ogre(referee, largest_field(), computers=False) for _ in range(2)]
    paste = "\n".join(f"move a{n} {n + 1:02}11" for n in range(_PASTE))
    await referee.act(long, _ANN, submissions.submit, paste)
    archive = (await referee.ask(long, crowds.GM, exports.export)).files[0]

    async def replay() -> None:
        await asyncio.gather(*(replays.replay(referee, filmed, _ANN, film) for _ in range(_CLICKS)))
        async with referee.database.writing() as session:
            await session.exec(delete(Replay))

    async def paste_and_go_back() -> None:
        await referee.act(pasted, _ANN, submissions.submit, paste)
        async with referee.writing(pasted) as s:
            await s.stand_at(1)

    return {
        "replays": replay,
        "exports": lambda: referee.ask(long, crowds.GM, exports.export),
        "imports": lambda: imports.import_archive(
            referee, crowds.GM, FORUM, archive.data, archive.filename
        ),
        "pastes": paste_and_go_back,
        "computer moves": lambda: unattended.play_computer(referee, thinking),
    }


async def _probe(bot: OlympusBot, clock: HandClock, count: int) -> list[float]:
    """The 99th percentiles of an order and of its autocomplete, each to the end of its answer."""
    times: dict[str, list[float]] = {"": [], "order": []}
    for number, (typing, taken) in itertools.product(range(count), times.items()):
        order = "design " if typing else f"design Probe corvette lasers {number % 5 + 1}"
        event = stand_in.command(number, _ANN.person, "play", {"order": order, "game": "1"}, typing)
        clock.now += timedelta(seconds=1)
        start = time.perf_counter()
        await asyncio.sleep(0.02)
        await bot.tree._call(discord.Interaction(data=event, state=bot._connection))
        taken.append(time.perf_counter() - start - 0.02)
    return [quantiles(taken, n=100)[98] for taken in times.values()]


async def _repeat(name: str, job: Callable[[], Awaitable[object]], done: Counter[str]) -> None:
    while True:
        await job()
        done[name] += 1


async def _watch_memory(peaks: list[int]) -> None:
    bot = psutil.Process()
    while True:
        peaks.append(resident_bytes(bot))
        await asyncio.sleep(0.1)


async def _measure(pipe: Connection) -> None:
    async with scratch_database() as url, opened(url) as database:
        clock, done, peaks = HandClock(), Counter[str](), list[int]()
        referee = Referee(database, clock)
        await crowds.fill(referee, 1)
        jobs = await _heavy_jobs(referee)
        async with OlympusBot(referee) as bot:
            await log_in(bot, pipe.recv())
            idle = await _probe(bot, clock, _IDLE_PROBES)
            async with asyncio.TaskGroup() as group:
                work = [_repeat(*named, done) for named in jobs.items()] + [_watch_memory(peaks)]
                running = list(map(group.create_task, work))
                busy = await _probe(bot, clock, _BUSY_PROBES)
                for task in running:
                    task.cancel()
    for what, loaded, alone in zip(("An order", "Autocomplete"), busy, idle, strict=True):
        report(f"{what} amid heavy work, 99th percentile", loaded, alone, 10)
    note = ", ".join(f"{count} {name}" for name, count in done.items())
    report("Memory meanwhile, with the workers", max(peaks), 600 * 2**20, 1, "MiB", note)


def run() -> None:
    stand_in.beside_discord(_measure)
