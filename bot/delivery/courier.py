"""Emptying the outbox: each lane in order, retrying what fails, and telling the GM."""

import logging
from contextlib import suppress
from datetime import timedelta

import discord

from bot import text
from bot.delivery import troubles
from bot.delivery.gallery import Gallery
from bot.delivery.sending import Sender
from bot.delivery.watch import shelve_if_removed
from campaigns.referee.clock import interruptions
from campaigns.referee.lookout import OutOfReach
from campaigns.referee.messages import say
from campaigns.referee.referee import Referee
from campaigns.referee.workers.crew import Crew
from campaigns.store.outbox import Lane, Outbox
from campaigns.store.tables import MAIN_LANE, Letter

log = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=10), timedelta(minutes=30)
# Most of them are only waiting for Discord; `compose.draw` limits the real work.
_MAIN_LANES_AT_ONCE = 8
# Battle reports and headers are most of the drawing, which must not keep a turn waiting.
_OTHER_LANES_AT_ONCE = 2
# discord.py sleeps through a rate limit: seconds after a channel's fifth message, and minutes for
# a new thread. Other lanes go on meanwhile.
_PATIENCE_SECONDS = 1.5
_LONGEST_WAIT_OF_A_REQUEST = 5


class Courier:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        self._outbox = Outbox(referee.database)
        self._gallery = Gallery(referee)
        self.main_crew = Crew(self._deliver, _MAIN_LANES_AT_ONCE, _PATIENCE_SECONDS)
        self.side_crew = Crew(self._deliver, _OTHER_LANES_AT_ONCE, _PATIENCE_SECONDS)

    async def deliver_all(self) -> None:
        await self.dispatch()
        while self.main_crew.is_busy or self.side_crew.is_busy:
            await self.main_crew.idle()
            await self.side_crew.idle()

    async def dismiss(self) -> None:
        await self.main_crew.dismiss()
        await self.side_crew.dismiss()

    async def dispatch(self, match_id: int | None = None) -> None:
        """Set going whatever is due, without waiting for it."""
        now, shards = self._referee.clock(), self._referee.shards
        lanes = await self._outbox.lanes_waiting(now, shards, match_id)
        self.main_crew.queue(lane for lane in lanes if lane.name == MAIN_LANE)
        self.side_crew.queue(lane for lane in lanes if lane.name != MAIN_LANE)

    async def deliver(self, match_id: int) -> None:
        """Send a match's main posts now, and set the rest going."""
        await self.main_crew.attend(Lane(match_id), _LONGEST_WAIT_OF_A_REQUEST)

    async def open_post(self, match_id: int) -> int | None:
        """A new match's thread, unless Discord is slow to make it."""
        await self.deliver(match_id)
        place = await self._outbox.place(match_id, "")
        return place.thread_id if place else None

    async def _deliver(self, lane: Lane) -> None:
        referee = self._referee
        try:
            await referee.vouch(lane.match_id)
        except OutOfReach:
            return
        sender = Sender(self._client, referee, self._outbox, self._gallery, lane.match_id)
        while letter := await self._outbox.claim(lane, referee.clock()):
            try:
                await sender.send(letter)
            except Exception as error:
                await self._postpone(letter, error)
                break
            late = referee.clock() - letter.written_at
            if late > interruptions.OUTAGE and await self._was_awaited(letter):
                await referee.act(lane.match_id, None, interruptions.make_up_for_silence, late)
        await self.dispatch(lane.match_id)

    async def _was_awaited(self, letter: Letter) -> bool:
        async with self._referee.reading(letter.match_id) as s:
            return letter.lane in await interruptions.lanes_in_play(s)

    async def _postpone(self, letter: Letter, error: Exception) -> None:
        remedy = troubles.remedy(error)
        known = isinstance(error, discord.HTTPException)
        log.warning("Game %s: a post must wait: %s", letter.match_id, error, exc_info=not known)
        wait = min(_FIRST_RETRY * 2 ** min(letter.attempts - 1, 12), _LONGEST_RETRY)
        await self._outbox.postpone(letter, self._referee.clock() + wait, troubles.describe(error))
        if not remedy:
            return
        async with self._referee.reading(letter.match_id) as s:
            match = s.match
        if await shelve_if_removed(self._client, self._referee, match.guild_id):
            return
        if remedy != letter.trouble and letter.lane == MAIN_LANE:
            warning = say("I cannot post in {} (game {}). {}", match.name, match.id, remedy)
            for gm in match.gms or [match.creator]:
                with suppress(discord.HTTPException):
                    channel = await self._client.create_dm(discord.Object(gm.id))
                    await channel.send(text.markdown(warning))
