"""Sending one post exactly once, even if an earlier try died half-way."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

import discord

from bot import compose
from bot.compose import Part
from bot.delivery import threads, troubles
from bot.delivery.gallery import Gallery
from bot.delivery.troubles import Code
from campaigns.referee.messages import BOARD_SLOT, HEADER, Ping, Post
from campaigns.referee.queries import header
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import POSTS, Sitting
from campaigns.store.outbox import Outbox
from campaigns.store.tables import Letter, Place

_TRIES = 3
_DIRECT_MESSAGES_KEEP = timedelta(days=1)
EDIT_PATIENCE_SECONDS = 8


class Sender:
    """One visit to one lane. Only a thread's own lane adds to it, or writes its `Place`."""

    def __init__(
        self,
        client: discord.Client,
        referee: Referee,
        outbox: Outbox,
        gallery: Gallery,
        match_id: int,
    ) -> None:
        self._client = client
        self._referee = referee
        self._outbox = outbox
        self._gallery = gallery
        self._match_id = match_id

    async def send(self, letter: Letter) -> None:
        post = POSTS.validate_json(letter.post)
        if post.recipient:
            await self._send_privately(letter, post, post.recipient)
        elif post.newcomers:
            await self._add_members(letter, post.newcomers)
        elif letter.lane == HEADER:
            await self._rewrite_header(letter, post)
        else:
            try:
                await self._send_publicly(letter, post)
            except discord.HTTPException as error:
                if not (post.topic and troubles.remedy(error)):
                    raise
                # A battle whose post is locked, or cannot be made, is told in the main one.
                await self._redirect(letter, replace(post, topic=""))

    async def _redirect(self, letter: Letter, post: Post) -> None:
        await self._outbox.redirect(letter, POSTS.dump_json(post).decode(), self._referee.clock())

    async def _rewrite_header(self, letter: Letter, post: Post) -> None:
        """If it must be posted anew, that is for the main lane."""
        place = await self._outbox.place(self._match_id, "")
        if place and HEADER in place.slots:
            [part] = await self._header(with_picture=bool(post.subjects))
            if part.uploads and not post.subjects:
                # Its text overflows into a file, and files can only be replaced all together.
                [part] = await self._header(with_picture=True)
            try:
                if await self._edit(
                    place, HEADER, part, keep_files=not (post.subjects or part.uploads)
                ):
                    await self._outbox.record(letter, None, finished=True)
                    return
            except discord.HTTPException as error:
                if troubles.objects_to_content(error) and letter.attempts > _TRIES:
                    await self._outbox.record(letter, None, finished=True)
                    return
                if error.code != Code.UNKNOWN_CHANNEL:
                    raise
        await self._redirect(letter, post)

    async def _header(self, *, with_picture: bool) -> list[Part]:
        post = await self._referee.ask(self._match_id, None, header.first_message)
        pictures = await self._gallery.pictures(self._match_id, post) if with_picture else []
        return compose.parts(post.lines, pictures[:1], post.controls, max_pages=1)

    async def _send_publicly(self, letter: Letter, post: Post) -> None:
        place = await self._place(letter, post)
        try:
            await self._send_to(place, letter, post)
        except discord.HTTPException as error:
            if error.code == Code.UNKNOWN_CHANNEL:
                await self._outbox.forget(place)
                letter.parts_sent = 0
                place = await self._place(letter, post, is_remade=True)
            elif error.code == Code.THREAD_ARCHIVED:
                await threads.unarchive(self._client, place)
            elif troubles.objects_to_content(error) and letter.attempts > _TRIES:
                await self._send_as_file(place, letter, post)
                return
            else:
                raise
            await self._send_to(place, letter, post)

    async def _place(self, letter: Letter, post: Post, *, is_remade: bool = False) -> Place:
        if place := await self._outbox.place(self._match_id, post.topic):
            return place
        async with self._referee.reading(self._match_id) as s:
            match = s.match
        may_exist = letter.attempts > 1
        place = await threads.open_thread(self._client, match, post.topic, may_exist=may_exist)
        await self._outbox.record(letter, place, finished=False)
        if not post.topic and (is_remade or post.slot != HEADER):
            await self._referee.act(self._match_id, None, _furnish_thread)
        return place

    async def _send_to(self, place: Place, letter: Letter, post: Post) -> None:
        if post.slot == HEADER:
            parts = await self._header(with_picture=True)
        else:
            pictures = await self._gallery.pictures(self._match_id, post)
            max_pages = 1 if post.rewrites else compose.MAX_PAGES
            parts = compose.parts(post.lines, pictures, post.controls, max_pages, post.pings)
        if (
            post.rewrites
            and post.slot in place.slots
            and await self._rewrite(place, letter, post, parts[0])
        ):
            return
        if post.retires:
            await self._outbox.record(letter, None, finished=True)
            return
        channel = self._client.get_partial_messageable(place.thread_id)
        in_doubt = letter.attempts > 1
        for part in (unsent := parts[letter.parts_sent :]):
            message = (
                await self._arrived(channel, part, place.last_message_id) if in_doubt else None
            )
            message = message or await self._post(channel, letter, part, post.pings)
            place.last_message_id = message.id
            _note(place, post.slot, message)
            letter.parts_sent += 1
            await self._outbox.record(letter, place, finished=letter.parts_sent == len(parts))
        if not unsent:
            await self._outbox.record(letter, None, finished=True)

    async def _rewrite(self, place: Place, letter: Letter, post: Post, part: Part) -> bool:
        """False if it must be posted anew. Edits have their own limits, which no game waits for."""
        edit = asyncio.ensure_future(self._edit(place, post.slot, part, keep_files=post.retires))
        edit.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            # Cancelling a request that sleeps on the global limit would stop every later one.
            edited = await asyncio.wait_for(asyncio.shield(edit), EDIT_PATIENCE_SECONDS)
        except (TimeoutError, discord.HTTPException) as error:
            if isinstance(error, discord.HTTPException) and not troubles.is_rate_limit(error):
                raise
            if post.slot != HEADER:
                return False
            await self._outbox.redirect(letter, letter.post, self._referee.clock(), HEADER)
            return True
        if edited:
            _note(place, post.slot, edited)
            await self._outbox.record(letter, place, finished=True)
        return edited is not None

    async def _send_as_file(self, place: Place, letter: Letter, post: Post) -> None:
        """For text or a picture that Discord will never take, such as a word AutoMod blocks."""
        notice = f"Discord refused a post, so it is attached. ({letter.nonce[:6]})"
        part = Part(notice, [compose.as_file(post.lines)], post.controls)
        channel = self._client.get_partial_messageable(place.thread_id)
        if post.lines:
            message = await self._arrived(channel, part, place.last_message_id)
            place.last_message_id = (message or await self._post(channel, letter, part, ())).id
        await self._outbox.record(letter, place, finished=True)

    async def _add_members(self, letter: Letter, user_ids: Sequence[int]) -> None:
        """The post then shows in their channel list. One who cannot be added is still pinged."""
        if place := await self._outbox.place(self._match_id, ""):
            for user_id in user_ids:
                try:
                    await self._client.http.add_user_to_thread(place.thread_id, user_id)
                except discord.HTTPException as error:
                    if not troubles.remedy(error) and letter.attempts < _TRIES:
                        raise
        await self._outbox.record(letter, None, finished=True)

    async def _send_privately(self, letter: Letter, post: Post, user_id: int) -> None:
        """It outlasts an outage, but may be dropped: the report is at hand in the server."""
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            for part in compose.parts(post.lines)[letter.parts_sent :]:
                if letter.attempts == 1 or not await self._arrived(channel, part, 0):
                    await self._post(channel, letter, part, ())
                letter.parts_sent += 1
        except discord.HTTPException as error:
            is_fresh = self._referee.clock() - letter.written_at < _DIRECT_MESSAGES_KEEP
            if is_fresh and not troubles.remedy(error):
                raise
        await self._outbox.record(letter, None, finished=True)

    async def _post(
        self, channel: discord.abc.Messageable, letter: Letter, part: Part, pings: Sequence[Ping]
    ) -> discord.Message:
        return await channel.send(
            part.content,
            files=part.files(),
            view=part.view(self._match_id),
            allowed_mentions=part.mentions(pings),
            nonce=f"{letter.nonce}-{letter.parts_sent}",
            suppress_embeds=True,
        )

    async def _edit(
        self, place: Place, slot: str, part: Part, *, keep_files: bool = False
    ) -> discord.Message | None:
        """None if somebody has deleted the message."""
        channel = self._client.get_partial_messageable(place.thread_id)
        message = channel.get_partial_message(place.slots[slot])

        async def edit() -> discord.Message:
            files: Any = discord.utils.MISSING if keep_files else part.files()
            return await message.edit(
                content=part.content,
                attachments=files,
                view=part.view(self._match_id),
                allowed_mentions=discord.AllowedMentions.none(),
            )

        try:
            return await edit()
        except discord.HTTPException as error:
            if error.code == Code.UNKNOWN_MESSAGE:
                return None
            if error.code != Code.THREAD_ARCHIVED:
                raise
        await threads.unarchive(self._client, place)
        return await edit()

    async def _arrived(
        self, channel: discord.abc.Messageable, part: Part, after_id: int
    ) -> discord.Message | None:
        """Did an earlier try get through unrecorded? A nonce answers that for minutes only."""
        since = discord.Object(after_id) if after_id else None
        async for message in channel.history(after=since, limit=None if since else 20):
            if message.author == self._client.user and message.content == part.content:
                return message
        return None


def _note(place: Place, slot: str, message: discord.Message) -> None:
    if slot:
        place.slots = {**place.slots, slot: message.id}
    if slot == BOARD_SLOT:
        place.board_mark = threads.mark(message)


async def _furnish_thread(s: Sitting) -> None:
    s.open_thread()
