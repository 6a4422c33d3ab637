"""A match's threads: one main post, and one for each place of battle."""

import hashlib
from typing import Final

import discord

from bot import text
from campaigns.core.names import shorten
from campaigns.referee.messages import HEADER, SKIRMISHES, say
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
    if may_exist and (place := await find_thread(client, match, topic)):
        return place
    channel, title = await _channel(client, match), _title(match, topic)
    first = None
    if isinstance(channel, discord.ForumChannel):
        opener = say("Battles and role-play at {}.", topic) if topic else say("Setting up…")
        opener = say("Each turn's battles.") if topic == SKIRMISHES else opener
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
    return _place(match, topic, thread, first)


async def find_thread(client: discord.Client, match: Match, topic: str) -> Place | None:
    channel = await _channel(client, match)
    active = await channel.guild.active_threads()
    archived = [thread async for thread in channel.archived_threads(limit=100)]
    assert client.user
    wanted = {"name": _title(match, topic), "parent_id": channel.id, "owner_id": client.user.id}
    if thread := discord.utils.get([*active, *archived], **wanted):
        first = await anext(aiter(thread.history(limit=1, oldest_first=True)), None)
        return _place(match, topic, thread, first if first and is_post(client, first) else None)
    return None


def is_post(client: discord.Client, message: discord.Message) -> bool:
    """Whether it came from the outbox. `/roll` and Discord's notices also bear the bot's name."""
    plain = message.type is discord.MessageType.default and not message.interaction_metadata
    return plain and message.author == client.user and not message.flags.ephemeral


def mark(message: discord.Message) -> str:
    """Changes with every edit of a board, since each uploads its picture anew."""
    written = repr([message.content, *(file.id for file in message.attachments)])
    return hashlib.sha256(written.encode()).hexdigest()[:16]


async def _channel(
    client: discord.Client, match: Match
) -> discord.ForumChannel | discord.TextChannel:
    channel = client.get_channel(match.channel_id) or await client.fetch_channel(match.channel_id)
    assert isinstance(channel, discord.ForumChannel | discord.TextChannel)
    return channel


def _place(
    match: Match, topic: str, thread: discord.Thread, first: discord.Message | None
) -> Place:
    place = Place(match_id=match.id, topic=topic, thread_id=thread.id)
    if first:
        place.last_message_id, place.slots = first.id, {HEADER: first.id}
    return place


async def unarchive(client: discord.Client, place: Place) -> None:
    thread = await client.fetch_channel(place.thread_id)
    assert isinstance(thread, discord.Thread)
    await thread.edit(archived=False)
