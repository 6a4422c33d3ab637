"""What the bot's processes do in the fault tests: the real referee, timekeeper and courier."""

import asyncio
import itertools
import multiprocessing
import os
from contextlib import asynccontextmanager

import discord

from bot.cli import app
from bot.client import OlympusBot
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import approval
from campaigns.referee.referee import Referee
from campaigns.referee.workers import pools
from campaigns.store.database import Database
from campaigns.store.values import Phase
from tests.campaigns.referee.campaign import ANN, BOB, GM, begin_campaign, stored
from tests.faults.loopback_discord import log_in

TURNS_PER_MATCH = 6

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([__name__, "renderers.return_to_olympus"])


def start(work, *arguments):
    process = processes.Process(target=_run, args=(work, *arguments))
    process.start()
    return process


def _run(work, *arguments):
    try:
        asyncio.run(work(*arguments))
    finally:
        pools.dismiss_all()


@asynccontextmanager
async def _bot(url, address, now):
    database = Database(url)
    referee = Referee(database, lambda: now)
    async with OlympusBot(referee) as bot:
        await log_in(bot, address)
        yield referee, bot.timekeeper, bot.courier
    await database.close()


async def tick(url, address, now, starting_line=None):
    async with _bot(url, address, now) as (_, timekeeper, courier):
        await timekeeper.beat()
        if starting_line:
            starting_line.wait(timeout=60)
        await timekeeper.tick()
        await courier.deliver_all()


async def play_for_ever(url, address, now, match_id, life, journal):
    """Writes to the journal what it is about to do, and each order once it is acknowledged."""
    async with _bot(url, address, now) as (referee, timekeeper, courier):
        for number in itertools.count():
            journal.send(("doing", "delivery"))
            await courier.deliver_all()
            match = await stored(referee, match_id)
            if match.turn > TURNS_PER_MATCH:
                journal.send(("doing", "creation"))
                match_id = await begin_campaign(referee)
                journal.send(("match", match_id))
            elif match.phase is Phase.OPEN:
                journal.send(("doing", "orders"))
                order = f"design D{life}x{number} corvette lasers 1"
                await referee.act(match_id, ANN, sheets.give, order)
                journal.send(("acknowledged", (match_id, order)))
                for player in (ANN, BOB):
                    await referee.act(match_id, player, sheets.mark_ready, True)
            elif match.phase is Phase.LOCKED:
                journal.send(("doing", "resolution"))
                await timekeeper.crew.do(match_id)
            else:
                journal.send(("doing", "approval"))
                await referee.act(match_id, GM, approval.approve)


def run_command(url, address, output):
    """`olympus run`, with loopback in Discord's place and a gateway that never speaks."""

    async def connect(_bot):
        print("connected", flush=True)
        await asyncio.Event().wait()

    os.environ.update(DISCORD_TOKEN="a.b.c", OLYMPUS_DATABASE_URL=url)
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    discord.http.Route.BASE = address
    OlympusBot.connect = connect
    app(["run"])
