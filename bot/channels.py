"""The channel that holds a server's games, and what the bot must be allowed to do there."""

import discord

from bot.calls import Call
from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.referee import finding

GamesChannel = discord.ForumChannel | discord.TextChannel

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "manage_threads": "Manage Threads",
}
_NEEDED_WITHOUT_A_FORUM = {**_NEEDED, "create_public_threads": "Create Public Threads"}

INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDED_WITHOUT_A_FORUM, True))


def require_permissions(channel: GamesChannel) -> None:
    if channel.type is discord.ChannelType.news:
        raise Illegal(
            "An announcement channel cannot hold games. Choose a forum or a text channel."
        )
    needed = _NEEDED if isinstance(channel, discord.ForumChannel) else _NEEDED_WITHOUT_A_FORUM
    granted = channel.permissions_for(channel.guild.me)
    if missing := [label for name, label in needed.items() if not getattr(granted, name)]:
        raise Illegal(
            f"In #{channel.name} I lack {listing(missing)}. A server manager can grant that under "
            "Edit Channel, Permissions, or choose another channel with /setup."
        )


async def channel_for_new_game(call: Call) -> int:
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
    return channel.id
