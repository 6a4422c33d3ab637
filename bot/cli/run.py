"""`olympus run`: the bot itself."""

import asyncio
import gc
import logging
import signal
import sys

import aiohttp
import discord
import typer

from bot.client import OlympusBot
from bot.permissions import INVITE_PERMISSIONS
from bot.settings import HostSettings, read_settings
from campaigns.core.errors import Refusal
from campaigns.referee.referee import Referee
from campaigns.referee.workers import pools
from campaigns.store.database import opened

_HOW_TO_GET_A_TOKEN = (
    "Open your application at https://discord.com/developers/applications, choose Bot, then Reset "
    "Token, and put the token in DISCORD_TOKEN or in a .env file. `olympus demo` needs no token."
)


def run() -> None:
    """Start the bot. It reads DISCORD_TOKEN and OLYMPUS_DATABASE_URL."""
    settings = read_settings()
    if not settings.token.get_secret_value().strip():
        raise Refusal(f"DISCORD_TOKEN is not set. {_HOW_TO_GET_A_TOKEN}")
    discord.utils.setup_logging(level=logging.INFO)
    prepare_process()
    try:
        asyncio.run(_serve(settings))
    except discord.LoginFailure:
        raise Refusal(f"Discord does not accept DISCORD_TOKEN. {_HOW_TO_GET_A_TOKEN}") from None
    except aiohttp.ClientConnectionError as error:
        raise Refusal(f"Discord cannot be reached: {error}") from None
    finally:
        pools.dismiss_all()


def prepare_process() -> None:
    # An order changes threads some twenty times, and each change waits this long for a busy one.
    sys.setswitchinterval(0.0005)
    # A full collection would stop every game for a fifth of a second, to walk the imports.
    gc.freeze()


async def _serve(settings: HostSettings) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    async with opened(settings.database_url.get_secret_value()) as database:
        referee = Referee(database, shards=settings.shards)
        async with OlympusBot(referee, settings.shard_count, settings.shard_ids) as bot:
            await bot.login(settings.token.get_secret_value())
            assert bot.application_id
            link = discord.utils.oauth_url(bot.application_id, permissions=INVITE_PERMISSIONS)
            typer.echo(f"Invite the bot to a server with:\n{link}")
            jobs = [
                asyncio.create_task(job) for job in (bot.connect(), bot.run_loop(), stop.wait())
            ]
            ended, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)
            for job in ended:
                job.result()
