"""An order, from its arrival at the real bot to the end of its reply."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import cycle, islice

import discord
import simcord
from discord.ext import commands

from benchmarks import galaxies
from benchmarks.measure import report, scratch_database
from bot.demo.stage import HandClock, Stage, staged
from campaigns.core.events import PUBLIC
from campaigns.sandbox.table import Table
from campaigns.store.database import opened
from campaigns.store.tables import Server

_ORDERS, _ROUNDS = 100, 9


def _time_commands(bot: commands.Bot | commands.AutoShardedBot) -> list[float]:
    """Timed inside the bot, since simcord idles for a while after each command."""
    times: list[float] = []
    dispatch: Callable[..., Awaitable[None]] = bot.tree._call

    async def timed(interaction: discord.Interaction) -> None:
        start = time.perf_counter()
        await dispatch(interaction)
        times.append(time.perf_counter() - start)

    bot.tree._call = timed
    return times


async def _bare_bot() -> float:
    """Defers, commits one row with the same engine and settings, and replies."""
    async with scratch_database() as url, opened(url) as database:
        bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))

        @bot.tree.command()
        async def move(interaction: discord.Interaction, what: str, to: str) -> None:
            await interaction.response.defer(ephemeral=True)
            async with database.writing() as session:
                session.add(Server(id=interaction.id, channel_id=1))
            await interaction.edit_original_response(content=f"{what} moves to {to}.")

        async with simcord.run(bot) as env:
            guild = env.create_guild()
            channel, player = guild.create_text_channel("a"), guild.add_member(env.create_user("a"))
            await bot.tree.sync()
            times = _time_commands(bot)
            for _ in range(_ORDERS):
                await player.slash(channel, "move", what="Owl", to="Delos")
    return statistics.median(times)


async def _real_bot(table: Table) -> float:
    async with scratch_database() as url, staged(url, HandClock()) as stage:
        player = stage.member("player")
        await _begin(stage, player, table.seats[0], len(table.seats))
        async with stage.referee.writing(1) as s:
            await s.advance(table.state)
            s.match.opening = s.match.position
        view, times = table.view(PUBLIC), _time_commands(stage.bot)
        ships = [ship.name for ship in view.ships.values() if ship.nation == table.seats[0]]
        ships = [ship for ship in ships if not view.ships[ship].defense][:10]
        places = view.nations[table.seats[0]].planets
        for ship, place in islice(zip(cycle(ships), cycle(places)), _ORDERS):
            await player.slash(stage.post(1), "move", what=ship, to=place)
        return statistics.median(times)


async def _begin(stage: Stage, player: simcord.MemberActor, seat: str, nations: int) -> None:
    await stage.manager.slash(stage.lounge, "game new")
    await player.slash(stage.post(1), "game join", name=seat)
    await stage.manager.slash(stage.post(1), "game start", computers=nations - 1)


def run() -> None:
    """The three take turns, so that a busy machine slows them alike."""
    bots = _bare_bot, *(partial(_real_bot, galaxies.campaign(scale)) for scale in (1, 10))
    rounds = [[asyncio.run(bot()) for bot in bots] for _ in range(_ROUNDS)]
    bare, usual, large = map(statistics.median, zip(*rounds, strict=True))
    report("An order, beside a bare bot", usual, bare, 3)
    report("An order in a campaign ten times the size", large, usual, 2)
