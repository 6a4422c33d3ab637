"""A match's threads: one main post, and one for each battle planet."""

from typing import Final

import discord

from bot import text
from campaigns.core.names import shorten
from campaigns.referee.messages import HEADER, say
from campaigns.store.tables import Match, Place

_A_WEEK_IN_MINUTES: Final = 10080


def _title(match: Match, topic: str) -> str:
    """Never holds the turn, since Discord allows few renames."""
    name = f"{topic} · {match.name}" if topic else match.name
    return f"{shorten(name, 84)} (game {match.id})"


async def open_thread(
    client: discord.Client, match: Match, topic: str, *, may_exist: bool
) -> Place:
    """Create a thread. After a crash, `may_exist` looks first for one that was never recorded."""
    channel = client.get_channel(match.channel_id) or await client.fetch_channel(match.channel_id)
    assert isinstance(channel, discord.ForumChannel | discord.TextChannel)
    title = _title(match, topic)
    assert client.user
    thread = await _find(channel, title, client.user.id) if may_exist else None
    first: discord.Message | None = None
    if thread:
        first = await anext(aiter(thread.history(limit=1, oldest_first=True)), None)
    elif isinstance(channel, discord.ForumChannel):
        opener = say("Battles and role-play at {}.", topic) if topic else say("Setting up…")
        thread, first = await channel.create_thread(
            name=title,
            content=text.markdown(opener),
            applied_tags=channel.available_tags[:1] if channel.flags.require_tag else [],
            auto_archive_duration=_A_WEEK_IN_MINUTES,
        )
    else:
        thread = await channel.create_thread(
            name=title,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=_A_WEEK_IN_MINUTES,
        )
    place = Place(match_id=match.id, topic=topic, thread_id=thread.id)
    if first and first.author == client.user:
        place.last_message_id, place.slots = first.id, {HEADER: first.id}
    return place


async def _find(
    channel: discord.ForumChannel | discord.TextChannel, title: str, owner: int
) -> discord.Thread | None:
    active = await channel.guild.active_threads()
    archived = [thread async for thread in channel.archived_threads(limit=100)]
    return discord.utils.get([*active, *archived], name=title, parent_id=channel.id, owner_id=owner)


async def unarchive(client: discord.Client, place: Place) -> None:
    thread = await client.fetch_channel(place.thread_id)
    assert isinstance(thread, discord.Thread)
    await thread.edit(archived=False)
