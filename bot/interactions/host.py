"""What an interaction needs of the bot that it came to."""

from typing import TypeAlias

import discord
from discord.ext import commands

from bot.delivery.courier import Courier
from campaigns.referee.clock.timekeeper import Timekeeper
from campaigns.referee.referee import Referee


class Host(commands.AutoShardedBot):
    referee: Referee
    timekeeper: Timekeeper
    courier: Courier

    async def follow_up(self, match_id: int) -> None:
        """Spare a request's posts and consequences the wait for the next tick."""
        if match_id not in self.referee.stirred:
            return
        self.referee.stirred.remove(match_id)
        await self.courier.deliver(match_id)
        await self.timekeeper.crew.do(match_id)
        await self.courier.deliver(match_id)


Interaction: TypeAlias = discord.Interaction[Host]
