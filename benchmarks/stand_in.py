"""Discord's side: the loopback stand-in in a process of its own, and the gateway's events."""

import asyncio
import multiprocessing
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from benchmarks import crowds
from bot.cli.run import prepare_process
from campaigns.referee.workers import pools
from campaigns.store.values import Person
from tests.faults.loopback_discord import BOT, FORUM, LoopbackDiscord

KEEP_LIMITS = "keep the rate limits from now on"


def beside_discord(measure: Callable[[Connection], Awaitable[None]]) -> None:
    """Run it in a fresh process. Its pipe gives Discord's address and, when asked, its records."""
    processes = multiprocessing.get_context("forkserver")
    ours, theirs = processes.Pipe()
    processes.Process(target=_serve, args=(theirs,), daemon=True).start()
    bot = processes.Process(target=_as_the_bot, args=(measure, ours))
    bot.start()
    bot.join()


def _as_the_bot(measure: Callable[[Connection], Awaitable[None]], pipe: Connection) -> None:
    prepare_process()
    try:
        asyncio.run(measure(pipe))
    finally:
        pools.dismiss_all()


def _serve(pipe: Connection) -> None:
    async def serve() -> None:
        discord = LoopbackDiscord(crowds.GUILD)
        async with discord.serving() as address:
            pipe.send(address)
            while await asyncio.to_thread(pipe.recv) == KEEP_LIMITS:
                discord.has_usual_limits = True
            replies = [message["content"] for message in discord.messages["replies"]]
            pipe.send((discord.acknowledged_at, replies, discord.times_limited))

    with suppress(EOFError):
        asyncio.run(serve())


def command(
    number: int, player: Person, name: str, options: Mapping[str, str], typing: str = ""
) -> Any:
    """A slash command, or with `typing` a request to complete that option."""
    user = {"id": str(player.id), "username": player.name, "discriminator": "0", "avatar": None}
    filled = [
        {"name": k, "type": 3, "value": v, "focused": k == typing} for k, v in options.items()
    ]
    return {
        "id": str(number),
        "application_id": BOT["id"],
        "type": 4 if typing else 2,
        "token": "t",
        "version": 1,
        "attachment_size_limit": 10 << 20,
        "guild_id": str(crowds.GUILD),
        "channel": {"id": str(FORUM), "type": 0, "name": "lounge", "position": 0},
        "member": {"user": user, "roles": [], "flags": 0, "permissions": "0", "joined_at": None},
        "data": {"id": "1", "type": 1, "name": name, "options": filled},
    }
