"""Emptying the outbox: in order for each match, retrying what fails, and telling the GM."""

import logging
from contextlib import suppress
from datetime import timedelta

import discord

from bot import text, troubles
from bot.sending import Sender
from campaigns.referee.crew import Crew
from campaigns.referee.messages import say
from campaigns.referee.referee import Referee
from campaigns.referee.timekeeper import OUTAGE, make_up_for_silence
from campaigns.store.outbox import Outbox
from campaigns.store.tables import Letter

log = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=10), timedelta(minutes=30)
# Most of them are only waiting for Discord; `compose.draw` limits the real work.
_MATCHES_AT_ONCE = 8


class Courier:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        self._outbox = Outbox(referee.database)
        self.crew = Crew(self._deliver, _MATCHES_AT_ONCE)

    async def deliver_all(self) -> None:
        await self.dispatch()
        await self.crew.idle()

    async def dispatch(self) -> None:
        """Set going whatever is due, without waiting for it."""
        now, shards = self._referee.clock(), self._referee.shards
        self.crew.queue(await self._outbox.matches_waiting(now, shards))

    async def _deliver(self, match_id: int) -> None:
        sender = Sender(self._client, self._referee, self._outbox, match_id)
        while letter := await self._outbox.claim(match_id, self._referee.clock()):
            try:
                await sender.send(letter)
            except Exception as error:
                await self._postpone(letter, error)
                continue
            late = self._referee.clock() - letter.written_at
            if letter.trouble and late > OUTAGE:
                await self._referee.act(match_id, None, make_up_for_silence, late)

    async def _postpone(self, letter: Letter, error: Exception) -> None:
        remedy = troubles.remedy(error)
        known = isinstance(error, discord.HTTPException)
        log.warning("Game %s: a post must wait: %s", letter.match_id, error, exc_info=not known)
        wait = min(_FIRST_RETRY * 2 ** min(letter.attempts - 1, 12), _LONGEST_RETRY)
        await self._outbox.postpone(letter, self._referee.clock() + wait, troubles.describe(error))
        if remedy and remedy != letter.trouble:
            await self._tell_gms(letter.match_id, remedy)

    async def _tell_gms(self, match_id: int, remedy: str) -> None:
        async with self._referee.reading(match_id) as s:
            warning = say("I cannot post in {} (game {}). {}", s.match.name, match_id, remedy)
        for gm in s.match.gms or [s.match.creator]:
            with suppress(discord.HTTPException):
                channel = await self._client.create_dm(discord.Object(gm.id))
                await channel.send(text.markdown(warning))
