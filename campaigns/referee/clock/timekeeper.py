"""`tick` does whatever is due: reminders, deadlines, drafts, approvals and the computer's moves."""

import logging
from datetime import datetime, timedelta

from campaigns.core.errors import Stale
from campaigns.referee.clock import deadlines, interruptions, unattended
from campaigns.referee.clock.interruptions import MOST_TIME_OWED, OUTAGE
from campaigns.referee.flows import phases
from campaigns.referee.lookout import OutOfReach
from campaigns.referee.messages import Post, each, say
from campaigns.referee.people import people, users
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers.crew import Crew
from campaigns.store.directory import (
    deadlines_before,
    last_heartbeat,
    matches_due,
    record_heartbeat,
)
from campaigns.store.values import Pause, Phase

log = logging.getLogger(__name__)

_BEAT = timedelta(minutes=1)
_LONGEST_RETRY = timedelta(hours=1)
# A few at once overlap one match's thinking with another's storage, and leave room for players.
_MATCHES_AT_ONCE = 3
# The computer's turn in a large game is hundreds of orders, which no deadline should wait for.
_PATIENCE_SECONDS = 2


class Timekeeper:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._last_beat: datetime | None = None
        self.crew = Crew(self._attend, _MATCHES_AT_ONCE, _PATIENCE_SECONDS)

    async def tick(self) -> None:
        await self.dispatch()
        await self.crew.idle()

    async def dispatch(self) -> None:
        """Set going whatever is due, without waiting for it."""
        await self.notice_outage()
        referee = self._referee
        async with referee.database.reading() as session:
            self.crew.queue(await matches_due(session, referee.clock(), referee.shards))

    async def beat(self) -> None:
        """Record that the bot is running now."""
        now = self._referee.clock()
        async with self._referee.database.writing() as session:
            await record_heartbeat(session, self._referee.shards, now)
        self._last_beat = now

    async def notice_outage(self) -> None:
        """Give a fresh deadline to every turn that lost its last hours to an outage."""
        referee, now = self._referee, self._referee.clock()
        if self._last_beat and now - self._last_beat < _BEAT:
            return
        async with referee.database.reading() as session:
            lost = now - (await last_heartbeat(session, referee.shards) or now)
            horizon = now + min(lost, MOST_TIME_OWED)
            hit = await deadlines_before(session, horizon, referee.shards) if lost > OUTAGE else ()
        for match_id in hit:
            await referee.act(match_id, None, interruptions.make_up_for_silence, lost)
        await self.beat()

    async def _attend(self, match_id: int) -> None:
        """Do all that one match has due. Its faults are its own, and hold up no other."""
        try:
            await self.notice_outage()
            while await self._step(match_id):
                pass
        except OutOfReach:
            log.warning("Game %s must wait until its post can be looked at", match_id)
        except Exception:
            log.exception("Game %s could not go on", match_id)
            await self._referee.act(match_id, None, _back_off)

    async def _step(self, match_id: int) -> bool:
        referee = self._referee
        await referee.vouch(match_id)
        async with referee.reading(match_id) as s:
            match = s.match
        if match.wake_at is None or match.wake_at > s.now or match.shelved:
            return False
        try:
            if match.phase is Phase.LOCKED:
                await unattended.draft_turn(referee, match_id)
            elif match.pause is Pause.SHUT_OUT:
                obstacle = await referee.lookout.obstacle(match_id)
                await referee.act(match_id, None, interruptions.heed, obstacle)
            elif match.pause or not s.computer_to_move or _computer_is_stuck(s):
                await self._keep_time(s)
            else:
                await unattended.play_computer(referee, match_id)
        except Stale:
            log.debug("Game %s changed while it was being worked on; starting again", match_id)
        return True

    async def _keep_time(self, seen: Sitting) -> None:
        """The match must be as it was seen, so an extension made a moment ago always counts."""
        referee, match = self._referee, seen.match
        due = _is_due(seen, match.deadline)
        obstacle = await referee.lookout.obstacle(match.id) if due else None
        async with referee.writing(match.id, seen_version=match.version) as s:
            s.match.failures = 0
            if due and not await interruptions.stay_the_deadline(s, obstacle):
                await (s.flow.approve(s) if s.match.phase.waits_for_gm else s.flow.call_time(s))
            elif not due and _is_due(s, s.match.remind_at):
                _remind(s)


def _is_due(s: Sitting, moment: datetime | None) -> bool:
    return moment is not None and moment <= s.now and not s.match.pause


def _computer_is_stuck(s: Sitting) -> bool:
    return bool(s.match.failures) and _is_due(s, s.match.deadline)


def _remind(s: Sitting) -> None:
    s.match.remind_at = None
    if s.match.phase.waits_for_gm:
        s.match.remind_at = s.now + deadlines.GM_REMINDER_GAP
        phases.call_gm(s, say("Turn {} is still waiting for approval.", s.match.turn))
    elif s.awaited:
        writing = s.match.phase is Phase.OPEN
        nudge = "{}: you are not ready yet. Saved orders count." if writing else "{}: your move."
        lines = [each(people(s.awaited), nudge), deadlines.deadline_line(s)]
        s.post(Post(lines, pings=users(s.awaited)))


async def _back_off(s: Sitting) -> None:
    match = s.match
    match.failures += 1
    match.wake_at = s.now + min(_BEAT * 2 ** min(match.failures - 1, 10), _LONGEST_RETRY)
    if match.failures == 1:
        unresolved = match.phase is Phase.LOCKED
        s.announce(
            say("The referee hit a fault in turn {}. Nothing is lost or half done.", match.turn),
            say("It will try again. If this lasts, ask the bot's host to read its log."),
            *([say("`/gm reject` reopens the orders.")] if unresolved else []),
            pings=s.gm_team,
        )
