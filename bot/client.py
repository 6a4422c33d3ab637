"""The bot: cogs, the click router, and the loop that keeps time and delivers posts."""

import asyncio
import logging
from collections import Counter
from datetime import datetime, timedelta

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot import command_list
from bot.cogs import COGS
from bot.cogs.story import mark_for_the_chronicle
from bot.delivery.courier import Courier
from bot.delivery.pacing import paced
from bot.delivery.watch import Watch
from bot.interactions.calls import report_error
from bot.interactions.controls import Click
from bot.interactions.host import Host, Interaction
from campaigns.core.errors import Illegal
from campaigns.referee.clock import interruptions
from campaigns.referee.clock.timekeeper import Timekeeper
from campaigns.referee.referee import Referee

log = logging.getLogger(__name__)

MAX_REQUESTS_PER_MINUTE = 120
_TICK_SECONDS = 5
_SYNC_PATIENCE_SECONDS = 20
_SYNC_RETRY = timedelta(minutes=30)
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree["OlympusBot"]):
    async def interaction_check(self, interaction: discord.Interaction["OlympusBot"], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        return await interaction.client.admits(interaction)

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await report_error(interaction, cause)


class OlympusBot(Host):
    def __init__(
        self, referee: Referee, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            http_trace=paced(),
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # discord.py takes None for "all"
        )
        self.referee = referee
        self.timekeeper = Timekeeper(referee)
        self.courier = Courier(self, referee)
        self.watch = referee.lookout = Watch(self, referee, self.follow_up)
        self._sync: asyncio.Task[bool] | None = None
        self._sync_again_at = referee.clock()
        self._minute: datetime | None = None
        self._requests: Counter[int] = Counter()

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())
        self.tree.add_command(mark_for_the_chronicle)
        # Discord may keep a sync waiting for hours, and the commands that it has still work.
        await asyncio.wait([self._start_sync()], timeout=_SYNC_PATIENCE_SECONDS)

    def _start_sync(self) -> asyncio.Task[bool]:
        self._sync = asyncio.create_task(command_list.sync(self.tree))
        self._sync_again_at = self.referee.clock() + _SYNC_RETRY
        return self._sync

    async def on_ready(self) -> None:
        await self.watch.make_rounds()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await interruptions.return_to_server(self.referee, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await interruptions.leave_server(self.referee, guild.id)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        await self.watch.notice_change(update)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS and await self.admits(interaction):
            try:
                await Click(interaction).follow()
            except Exception as error:
                await report_error(interaction, error)

    async def admits(self, interaction: Interaction) -> bool:
        minute = self.referee.clock().replace(second=0, microsecond=0)
        if minute != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[interaction.user.id] += 1
        if self._requests[interaction.user.id] <= MAX_REQUESTS_PER_MINUTE:
            return True
        limit = f"The limit is {MAX_REQUESTS_PER_MINUTE} requests a minute. Nothing was done."
        await report_error(interaction, Illegal(limit))
        return False

    async def tick(self) -> None:
        """One round of the loop, to its end, for the demo and the tests."""
        self._retry_sync()
        await self.timekeeper.tick()
        await self.courier.deliver_all()

    async def run_loop(self) -> None:
        try:
            await tasks.loop(seconds=_TICK_SECONDS)(self._dispatch).start()
        finally:
            for workers in (self.watch.crew, self.timekeeper.crew, self.courier):
                await workers.dismiss()

    async def _dispatch(self) -> None:
        # While Discord is out of reach players cannot give orders, so no time is kept.
        if not self.is_ready() or any(shard.is_closed() for shard in self.shards.values()):
            return
        self._retry_sync()
        for worker in (self.timekeeper, self.courier):
            try:
                await worker.dispatch()
            except Exception:
                log.exception("A tick failed")

    def _retry_sync(self) -> None:
        failed = self._sync and self._sync.done() and not self._sync.result()
        if failed and self._sync_again_at <= self.referee.clock():
            self._start_sync()
