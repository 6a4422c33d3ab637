"""Sending one post exactly once, even if an earlier try died half-way."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot import compose, threads, troubles
from bot.compose import Part
from bot.troubles import Code
from campaigns.core.events import PUBLIC, Subject
from campaigns.referee import reports
from campaigns.referee.messages import HEADER, Post
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import POSTS
from campaigns.store.outbox import Outbox
from campaigns.store.tables import Letter, Match, Place
from renderers.picture import Picture

log = logging.getLogger(__name__)

_TRIES = 3


class Sender:
    """One visit to one match's queue."""

    def __init__(
        self, client: discord.Client, referee: Referee, outbox: Outbox, match_id: int
    ) -> None:
        self._client = client
        self._referee = referee
        self._outbox = outbox
        self._match_id = match_id
        self._drawn: dict[tuple[int, Subject], list[Picture]] = {}

    async def send(self, letter: Letter) -> None:
        post = POSTS.validate_json(letter.post)
        if post.recipient:
            await self._send_privately(letter, post, post.recipient)
            return
        try:
            await self._send_publicly(letter, post)
        except discord.HTTPException as error:
            if not (post.topic and troubles.remedy(error)):
                raise
            # A battle's post that is locked, or cannot be made, must not hold up the game.
            letter.parts_sent = 0
            await self._send_publicly(letter, replace(post, topic=""))

    async def _send_publicly(self, letter: Letter, post: Post) -> None:
        place = await self._place(letter, post)
        try:
            await self._send_to(place, letter, post)
        except discord.HTTPException as error:
            if error.code == Code.UNKNOWN_CHANNEL:
                await self._outbox.forget(place)
                letter.parts_sent = 0
                place = await self._place(letter, post)
            elif error.code == Code.THREAD_ARCHIVED:
                await threads.unarchive(self._client, place)
            elif troubles.objects_to_content(error) and letter.attempts > _TRIES:
                await self._send_as_file(place, letter, post)
                return
            else:
                raise
            await self._send_to(place, letter, post)

    async def _place(self, letter: Letter, post: Post) -> Place:
        if place := await self._outbox.place(self._match_id, post.topic):
            return place
        async with self._referee.reading(self._match_id) as s:
            match: Match = s.match
        may_exist = letter.attempts > 1
        place = await threads.open_thread(self._client, match, post.topic, may_exist=may_exist)
        await self._outbox.record(letter, place, finished=False)
        if not post.topic and post.slot != HEADER:
            await self._referee.act(self._match_id, None, reports.renew_header)
        return place

    async def _send_to(self, place: Place, letter: Letter, post: Post) -> None:
        slot, rewrites = post.slot, post.rewrites
        if slot == HEADER:
            post = await self._referee.ask(self._match_id, None, reports.header)
        pictures = await self._pictures(post)
        max_pages = 1 if rewrites else compose.MAX_PAGES
        parts = compose.parts(post.lines, pictures, post.controls, max_pages)
        channel = self._client.get_partial_messageable(place.thread_id)
        if (
            rewrites
            and slot in place.slots
            and await self._edit(channel, place.slots[slot], parts[0])
        ):
            await self._outbox.record(letter, None, finished=True)
            return
        in_doubt = letter.attempts > 1
        for part in parts[letter.parts_sent :]:
            message = (
                await self._arrived(channel, part, place.last_message_id) if in_doubt else None
            )
            message = message or await self._post(channel, letter, part, post.pings)
            place.last_message_id = message.id
            if slot:
                place.slots = {**place.slots, slot: message.id}
            letter.parts_sent += 1
            await self._outbox.record(letter, place, finished=letter.parts_sent == len(parts))

    async def _send_as_file(self, place: Place, letter: Letter, post: Post) -> None:
        """For text or a picture that Discord will never take, such as a word AutoMod blocks."""
        notice = f"Discord refused a post, so it is attached. ({letter.nonce[:6]})"
        part = Part(notice, [compose.as_file(post.lines)], post.controls)
        channel = self._client.get_partial_messageable(place.thread_id)
        if post.lines and not await self._arrived(channel, part, place.last_message_id):
            await self._post(channel, letter, part, ())
        await self._outbox.record(letter, None, finished=True)

    async def _send_privately(self, letter: Letter, post: Post, user_id: int) -> None:
        """A direct message is a courtesy: the report is always at hand in the server."""
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            for part in compose.parts(post.lines)[letter.parts_sent :]:
                if letter.attempts == 1 or not await self._arrived(channel, part, 0):
                    await self._post(channel, letter, part, ())
                letter.parts_sent += 1
        except discord.HTTPException as error:
            if not troubles.remedy(error) and letter.attempts < _TRIES:
                raise
        await self._outbox.record(letter, None, finished=True)

    async def _post(
        self, channel: discord.abc.Messageable, letter: Letter, part: Part, pings: Sequence[int]
    ) -> discord.Message:
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in pings]
        return await channel.send(
            part.content,
            files=part.files(),
            view=part.view(self._match_id),
            allowed_mentions=mentions,
            nonce=f"{letter.nonce}-{letter.parts_sent}",
            suppress_embeds=True,
        )

    async def _edit(self, channel: discord.PartialMessageable, message_id: int, part: Part) -> bool:
        """False if somebody has deleted the message."""
        try:
            await channel.get_partial_message(message_id).edit(
                content=part.content,
                attachments=part.files(),
                view=part.view(self._match_id),
                allowed_mentions=discord.AllowedMentions.none(),
            )
        except discord.HTTPException as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def _arrived(
        self, channel: discord.abc.Messageable, part: Part, after_id: int
    ) -> discord.Message | None:
        """Did an earlier try get through unrecorded? A nonce answers that for minutes only."""
        since = discord.Object(after_id) if after_id else None
        async for message in channel.history(after=since, limit=None if since else 20):
            if message.author == self._client.user and message.content == part.content:
                return message
        return None

    async def _pictures(self, post: Post) -> list[Picture]:
        """The latest position's pictures are kept, since the header shows them again."""
        self._drawn = {key: kept for key, kept in self._drawn.items() if key[0] == post.position}
        pictures = []
        for subject in post.subjects:
            key = (post.position, subject)
            if key not in self._drawn:
                self._drawn[key] = await self._draw(post.position, subject)
            pictures += self._drawn[key]
        return pictures

    async def _draw(self, position: int, subject: Subject) -> list[Picture]:
        async with self._referee.reading(self._match_id) as s:
            illustration = s.illustration(await s.view(PUBLIC, position), subject)
        try:
            return await compose.draw(illustration)
        except Exception:
            # A picture that cannot be drawn must not hold up every later post.
            log.exception("Game %s: a picture could not be drawn", self._match_id)
            return []
