"""Looking at games' posts: for play that the database lacks, and for what shuts players out."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord
from cachetools import TTLCache

from bot import permissions
from bot.delivery import threads, troubles
from campaigns.referee.clock import interruptions
from campaigns.referee.lookout import Lookout, Obstacle, OutOfReach, Records
from campaigns.referee.messages import BOARD_SLOT, thread_lane
from campaigns.referee.people import users
from campaigns.referee.queries import finding
from campaigns.referee.referee import Referee
from campaigns.referee.workers.crew import Crew
from campaigns.store import directory
from campaigns.store.outbox import Lane, Outbox
from campaigns.store.tables import Letter, Match, Place
from campaigns.store.values import Pause, Phase

_MATCHES_AT_ONCE = 2
# Near a server's cap on open threads, reopening one archives another, and so on for ever.
_SECONDS_BETWEEN_REOPENINGS = 3600


@asynccontextmanager
async def _asking_discord() -> AsyncIterator[None]:
    try:
        yield
    except troubles.FROM_DISCORD as error:
        raise OutOfReach(
            "Discord did not let me look at the game's post, so nothing was done. Try again."
        ) from error


class Watch(Lookout):
    def __init__(
        self, client: discord.Client, referee: Referee, follow_up: Callable[[int], Awaitable[None]]
    ) -> None:
        self._client = client
        self._referee = referee
        self._follow_up = follow_up
        self._outbox = Outbox(referee.database)
        self._reopened: TTLCache[int, bool] = TTLCache(10_000, _SECONDS_BETWEEN_REOPENINGS)
        self.crew = Crew(self._inspect, _MATCHES_AT_ONCE)

    async def make_rounds(self) -> None:
        """Catch up with what happened while the bot was away."""
        referee = self._referee
        async with referee.database.reading() as session:
            shelved = await directory.shelved_servers(session, referee.shards)
        for guild_id in filter(self._client.get_guild, shelved):
            await interruptions.return_to_server(referee, guild_id)
        async with referee.database.reading() as session:
            self.crew.queue(await directory.matches_running(session, referee.shards))

    async def notice_change(self, update: discord.RawThreadUpdateEvent) -> None:
        ours = self._client.user and int(update.data["owner_id"]) == self._client.user.id
        if ours and (match_id := await finding.match_in_thread(self._referee, update.thread_id)):
            await self._inspect(match_id)

    async def _inspect(self, match_id: int) -> None:
        referee = self._referee
        # Whatever is missed here is looked at again before a die is rolled or a deadline falls.
        with suppress(OutOfReach):
            await referee.vouch(match_id)
            obstacle = await self.obstacle(match_id)
            async with referee.reading(match_id) as s:
                is_paused_for_it = s.match.pause is Pause.SHUT_OUT
            if is_paused_for_it != (obstacle in interruptions.LASTING):
                await referee.act(match_id, None, interruptions.heed, obstacle)
                referee.stirred.add(match_id)
            await self._follow_up(match_id)

    # Has the database been put back?

    async def compare(self, match_id: int) -> Records:
        async with self._referee.reading(match_id) as s:
            match, topics = s.match, await interruptions.topics_in_play(s)
        async with _asking_discord():
            try:
                found = {await self._compare_thread(match, topic) for topic in topics}
            except (discord.Forbidden, discord.NotFound):
                await shelve_if_removed(self._client, self._referee, match.guild_id)
                return Records.UNCERTAIN
        return next(
            one for one in (Records.BEHIND, Records.UNCERTAIN, Records.CURRENT) if one in found
        )

    async def _compare_thread(self, match: Match, topic: str) -> Records:
        lane = Lane(match.id, thread_lane(topic))
        place, letter = await self._outbox.progress(lane, topic)
        if place is None and letter:
            place = await threads.find_thread(self._client, match, topic)
        if place is None:
            return Records.CURRENT
        board_id = place.slots.get(BOARD_SLOT)
        since = discord.Object(board_id - 1 if board_id else place.last_message_id or 1)
        history = self._client.get_partial_messageable(place.thread_id).history(
            after=since, limit=None
        )
        posts = [message async for message in history if threads.is_post(self._client, message)]
        # During an upgrade, the process that is leaving may have posted meanwhile.
        latest, letter = await self._outbox.progress(lane, topic)
        return _judge(latest or place, letter, posts)

    # Can its players play?

    async def obstacle(self, match_id: int) -> Obstacle | None:
        async with self._referee.reading(match_id) as s:
            match = s.match
            if match.phase in (Phase.LOBBY, Phase.OVER):
                return None
            places = [
                await s.history.place(topic) for topic in await interruptions.topics_in_play(s)
            ]
        async with _asking_discord():
            found = [await self._obstacle_in(match, place) for place in places if place]
            if await self._hidden_from_any(match, users(s.flow.at_stake(s))):
                found.append(Obstacle.HIDDEN)
        return next((obstacle for obstacle in Obstacle if obstacle in found), None)

    async def _obstacle_in(self, match: Match, place: Place) -> Obstacle | None:
        try:
            thread = await self._client.fetch_channel(place.thread_id)
            assert isinstance(thread, discord.Thread)
            if thread.locked:
                return Obstacle.LOCKED
            if not thread.archived:
                return None
            if match.deadline and not match.pause and thread.id not in self._reopened:
                self._reopened[thread.id] = True
                await thread.edit(archived=False)
        except (discord.Forbidden, discord.NotFound):
            await shelve_if_removed(self._client, self._referee, match.guild_id)
        return Obstacle.CLOSED

    async def _hidden_from_any(self, match: Match, user_ids: list[int]) -> bool:
        guild = self._client.get_guild(match.guild_id)
        channel = guild and guild.get_channel(match.channel_id)
        for user_id in user_ids:
            # Whoever has left the server has left the game, and the clock may say so.
            with suppress(discord.NotFound):
                if channel and not permissions.can_see(
                    channel, await channel.guild.fetch_member(user_id)
                ):
                    return True
        return False


async def shelve_if_removed(client: discord.Client, referee: Referee, guild_id: int) -> bool:
    """When Discord refuses something, the bot may have been removed while it was not running."""
    if client.get_guild(guild_id):
        return False
    try:
        await client.fetch_guild(guild_id, with_counts=False)
    except (discord.Forbidden, discord.NotFound):
        await interruptions.leave_server(referee, guild_id)
        return True
    return False


def _judge(place: Place, next_letter: Letter | None, posts: list[discord.Message]) -> Records:
    """A process that was killed may have sent one message, or made one edit, unrecorded."""
    in_flight = next_letter is not None and next_letter.attempts > 0
    unknown = [post for post in posts if post.id > place.last_message_id]
    if len(unknown) > in_flight or any(post.edited_at for post in unknown):
        return Records.BEHIND
    if BOARD_SLOT not in place.slots:
        return Records.CURRENT
    board = discord.utils.get(posts, id=place.slots[BOARD_SLOT])
    if board and (not board.edited_at or threads.mark(board) == place.board_mark):
        return Records.CURRENT
    return Records.BEHIND if board and place.board_mark and not in_flight else Records.UNCERTAIN
