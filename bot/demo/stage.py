"""A simulated server with the bot in it, and a clock that is moved by hand."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import discord
import simcord

from bot.client import OlympusBot
from campaigns.core.errors import Refusal
from campaigns.referee.people import Actor
from campaigns.referee.referee import Clock, Referee
from campaigns.store.database import Database, opened
from campaigns.store.values import Person

# One interaction can carry a whole turn's resolution and pictures, on a slow machine.
_PATIENCE_SECONDS = 300


class HandClock:
    def __init__(self, now: datetime | None = None) -> None:
        self.now = now or datetime.now(UTC).replace(microsecond=0)

    def __call__(self) -> datetime:
        return self.now


class Stage:
    def __init__(self, env: simcord.Env, bot: OlympusBot) -> None:
        self.env = env
        self.bot = bot
        self.guild = env.create_guild("Olympus")
        self.lounge = self.guild.create_text_channel("lounge")
        self.forum = self.guild.create_forum_channel("games")
        managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.manager = self.guild.add_member(env.create_user("manager"), roles=[managers])
        self.members = [self.manager]
        self._errors_seen = 0

    @property
    def referee(self) -> Referee:
        return self.bot.referee

    @property
    def clock(self) -> HandClock:
        assert isinstance(self.referee.clock, HandClock), "this stage runs on real time"
        return self.referee.clock

    def member(self, name: str) -> simcord.MemberActor:
        self.members.append(self.guild.add_member(self.env.create_user(name)))
        return self.members[-1]

    def actor(self, member: simcord.MemberActor) -> Actor:
        return Actor(Person(member.id, member.name), self.guild.id)

    def post(self, match_id: int) -> simcord.ChannelHandle:
        """A game's main post, which is the first that it makes."""
        return next(
            one for one in self.forum.threads if str(one.name).endswith(f"(game {match_id})")
        )

    def take_faults(self) -> list[BaseException]:
        """The errors that commands have raised since the last look, other than refusals."""
        errors, self._errors_seen = self.env.errors_since(self._errors_seen), self.env.error_cursor
        causes = [getattr(error, "original", error) for error in errors]
        return [cause for cause in causes if not isinstance(cause, Refusal)]

    async def wait(self, until: datetime | timedelta) -> None:
        """Let time pass with the bot running."""
        self.clock.now = self.clock.now + until if isinstance(until, timedelta) else until
        await self.bot.timekeeper.beat()
        await self.tick()

    async def tick(self) -> None:
        await self.bot.tick()
        await self.env.settle()

    async def restart(self, after: timedelta = timedelta()) -> None:
        self.clock.now += after
        await self.replace_bot()
        await self.tick()

    async def replace_bot(self) -> None:
        """With one that knows only what is in the database."""
        self.bot = _bot(self.referee.database, self.clock)
        await self.env.restart_bot(self.bot)


def _bot(database: Database, clock: Clock) -> OlympusBot:
    return OlympusBot(Referee(database, clock), shard_count=1)


@asynccontextmanager
async def staged(database_url: str, clock: Clock) -> AsyncIterator[Stage]:
    async with opened(database_url) as database:
        bot = _bot(database, clock)
        env = simcord.Env(bot, settle_timeout=_PATIENCE_SECONDS)
        env.backend.edit_bot_profile("Olympus Referee")
        env.backend.advance_clock((clock() - env.backend.clock.now()).total_seconds())
        await env.start()
        try:
            stage = Stage(env, bot)
            await env.settle()
            await stage.manager.slash(stage.lounge, "setup", channel=stage.forum)
            yield stage
        finally:
            await env.shutdown()
        if faults := stage.take_faults():
            raise BaseExceptionGroup("The bot failed", faults)
