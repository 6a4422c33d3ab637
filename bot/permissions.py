"""What the bot and its players must be allowed to do in the channel that holds the games."""

import discord

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.referee.messages import Line, Role, each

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


def can_see(channel: discord.abc.GuildChannel, who: discord.Member | discord.Role) -> bool:
    granted = channel.permissions_for(who)
    return granted.view_channel and granted.read_message_history


def require_sight(channel: discord.abc.GuildChannel, who: discord.Member | discord.Role) -> None:
    if not can_see(channel, who):
        name = who.display_name if isinstance(who, discord.Member) else f"The role {who.name}"
        raise Illegal(
            f"{name} cannot see #{channel.name}, where the game is played. A server manager can "
            "grant View Channel and Read Message History under Edit Channel, Permissions."
        )


def audience(channel: GamesChannel) -> list[Line]:
    """Who can play in a channel, if not everyone. Administrators always can, so do not count."""
    guild = channel.guild
    if can_see(channel, guild.default_role):
        return []
    roles = [
        Role(role.id, role.name)
        for role in guild.roles
        if can_see(channel, role) and not (role.permissions.administrator or role.is_bot_managed())
    ]
    by_name = any(
        overwrite.view_channel and not isinstance(who, discord.Role) and who.id != guild.me.id
        for who, overwrite in channel.overwrites.items()
    )
    if not (roles or by_name):
        raise Illegal(
            f"Players cannot see #{channel.name}. Give @everyone, or a role for players, View "
            "Channel and Read Message History under Edit Channel, Permissions."
        )
    named = ["members who are let in by name"] if by_name else []
    return [each([*roles, *named], "⚠️ Only these can see it, and so only they can play: {}.")]
