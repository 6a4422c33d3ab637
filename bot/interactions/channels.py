"""Where a new game goes, and who can take part in it there."""

import discord

from bot.interactions.calls import Call, human
from bot.permissions import GamesChannel, require_permissions, require_sight
from campaigns.core.errors import Illegal
from campaigns.referee.queries import finding
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Person


async def channel_for_new_game(call: Call, *members: discord.Member | None) -> int:
    """The channel chosen by /setup, else the one in which the command was typed."""
    here, guild = call.interaction.channel, call.interaction.guild
    chosen = await finding.games_channel(call.referee, call.actor.guild_id)
    if chosen and guild:
        channel: object = guild.get_channel(chosen)
    else:
        channel = here.parent if isinstance(here, discord.Thread) else here
    if not isinstance(channel, GamesChannel):
        raise Illegal("I have no channel for games. A server manager can choose one with /setup.")
    require_permissions(channel)
    for member in (call.interaction.user, *members):
        if isinstance(member, discord.Member):
            require_sight(channel, member)
    return channel.id


async def player(call: Call, member: discord.Member) -> Person:
    """A member who is to take part in the call's game, and so must be able to see it."""
    await call.defer()
    person = human(member)
    if channel := member.guild.get_channel(await call.ask(_channel_id)):
        require_sight(channel, member)
    return person


async def _channel_id(s: Sitting) -> int:
    return s.match.channel_id
