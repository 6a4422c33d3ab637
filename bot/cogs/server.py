"""`/setup`."""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot import permissions
from bot.interactions.calls import Call, command
from bot.interactions.host import Interaction
from campaigns.referee.messages import Channel, Reply, Role, say
from campaigns.referee.queries import finding


class ServerCommands(Cog):
    @command()
    @app_commands.default_permissions(manage_guild=True)
    async def setup(
        self,
        interaction: Interaction,
        channel: discord.ForumChannel | discord.TextChannel,
        hosts: discord.Role | None = None,
    ) -> None:
        """Choose where games are played, and check my permissions there.

        Args:
            channel: A forum, or a text channel for threads
            hosts: Only this role may create games (default: everyone)
        """
        call = Call(interaction)
        await call.defer()
        finding.require_manager(call.actor)
        permissions.require_permissions(channel)
        audience = permissions.audience(channel)
        if hosts:
            permissions.require_sight(channel, hosts)
        alive = {existing.id for existing in channel.guild.channels}
        await finding.set_up_server(
            call.referee, call.actor, channel.id, hosts.id if hosts else None, alive
        )
        lines = [
            say("Games will be played in {}, where I have all I need.", Channel(channel.id)),
            say("{} can create one with `/game new`.", Role(hosts.id) if hosts else "Anyone"),
        ]
        await call.send(Reply([*lines, *audience]))
