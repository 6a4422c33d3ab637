"""Every feature, through the interface that its users call, in small games and large ones.

make bench ONLY=features    # FEATURES_IN picks the games whose names hold that text
"""

import asyncio
import multiprocessing
import os
import secrets
import statistics
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from discord import app_commands

from benchmarks.features import board, campaign, processes
from benchmarks.features.rows import Row, show
from benchmarks.features.stopwatch import Stopwatch
from benchmarks.fields import largest_field
from bot.cli.run import prepare_process
from bot.demo.stage import HandClock, staged
from campaigns.games import DEFAULT_GAME, GAME_IDS
from campaigns.referee.workers import pools

_USUAL_TAP, _LARGE_TAP = 0.2, 5
_SEED = 0


class Case(NamedTuple):
    visit: Callable[[Stopwatch], Awaitable[None]]
    is_large: bool = False


CASES = {
    "8 nations, turn 15": Case(partial(campaign.visit, nations=8, turns=15)),
    **{it: Case(partial(board.visit, game_id=it)) for it in GAME_IDS if it != DEFAULT_GAME},
    "8 nations, turn 100": Case(partial(campaign.visit, nations=8, turns=100), True),
    "100 nations, turn 15": Case(partial(campaign.visit, nations=100, turns=15), True),
    "ogre, 300 units": Case(partial(board.visit, game_id="ogre", scenario=largest_field()), True),
}


class Visited(NamedTuple):
    rows: list[Row]
    peak_bytes: int
    untimed: set[str]
    server: int


def _rows(name: str, stopwatch: Stopwatch) -> Iterator[Row]:
    target = _LARGE_TAP if CASES[name].is_large else _USUAL_TAP
    for (what, has_file), pairs in stopwatch.times.items():
        has_target = not (has_file or what.startswith("/"))
        taken, yardstick = map(statistics.median, zip(*pairs, strict=True))
        feature = what + " +file" * has_file
        yield Row(feature, name, taken, yardstick, target if has_target else None)


async def _visit(name: str, database: str) -> Visited:
    async with staged(database, HandClock()) as stage:
        await CASES[name].visit(stopwatch := Stopwatch(stage))
        untimed = {
            command.qualified_name
            for command in stage.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        } - stopwatch.commands
        return Visited([*_rows(name, stopwatch)], stopwatch.peak_bytes, untimed, stage.guild.id)


def _as_the_bot(name: str, database: str) -> Visited:
    """Every run plays the same games. In many another, the visitor's nation falls by turn 100."""
    prepare_process()
    chance = Random(_SEED)
    try:
        with patch.multiple(
            secrets, token_hex=lambda size: chance.randbytes(size).hex(), randbelow=chance.randrange
        ):
            return asyncio.run(_visit(name, database))
    finally:
        pools.dismiss_all()


def _summary(name: str, visited: Visited) -> str:
    taps = [row for row in visited.rows if row.target]
    usual, worst = statistics.median(it.ratio for it in taps), max(it.ratio for it in taps)
    return (
        f"{name}: {len(visited.rows)} kinds of request, {visited.peak_bytes >> 20} MiB. "
        f"Of {len(taps)} taps and completions with no picture, the median takes {usual:.2f}x, "
        f"the worst {worst:.2f}x, and {sum(it.is_missed for it in taps)} miss the target."
    )


def run() -> None:
    chosen = [name for name in CASES if os.environ.get("FEATURES_IN", "") in name]
    visits, commands = list[Visited](), list[Row]()
    for name in chosen:
        fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        with TemporaryDirectory() as folder, fresh:
            database = f"sqlite+aiosqlite:///{folder}/bench.db"
            visits.append(fresh.submit(_as_the_bot, name, database).result())
            print(_summary(name, visits[-1]), flush=True)
            if CASES[name].is_large or name == chosen[0]:
                commands += processes.hosts(name, Path(folder), database, visits[-1].server)
    show("Through the bot, beside the chess board:", (it for one in visits for it in one.rows))
    if untimed := set.intersection(*(it.untimed for it in visits)):
        print("Commands not timed:", *sorted(untimed))
    if chosen == list(CASES):
        with TemporaryDirectory() as folder:
            commands += processes.starts(GAME_IDS, Path(folder))
            commands += processes.sandboxes(GAME_IDS, Path(folder))
    show("As a process, beside `import discord`:", commands)
