"""`tick` does whatever is due: reminders, deadlines, drafts, approvals and the computer's moves."""

import logging
from datetime import datetime, timedelta

from campaigns.core.errors import Stale
from campaigns.core.game import Result
from campaigns.core.names import listing
from campaigns.referee import approval, attendance, deadlines, ending, fairness, moves, resolution
from campaigns.referee.crew import Crew
from campaigns.referee.messages import Post, each, say
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting, people, users
from campaigns.store.directory import (
    deadlines_before,
    last_heartbeat,
    matches_due,
    record_heartbeat,
)
from campaigns.store.values import Pause, Phase, Timeout

log = logging.getLogger(__name__)

OUTAGE = timedelta(minutes=15)
"""A longer silence than this may have kept players from giving their orders."""
_BEAT = timedelta(minutes=1)
_MOST_TIME_OWED = timedelta(hours=24)
_LONGEST_RETRY = timedelta(hours=1)
# A few at once overlap one match's thinking with another's storage, and leave room for players.
_MATCHES_AT_ONCE = 3


class Timekeeper:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._last_beat: datetime | None = None
        self.crew = Crew(self._attend, _MATCHES_AT_ONCE)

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
            horizon = now + min(lost, _MOST_TIME_OWED)
            hit = await deadlines_before(session, horizon, referee.shards) if lost > OUTAGE else ()
        for match_id in hit:
            await referee.act(match_id, None, make_up_for_silence, lost)
        await self.beat()

    async def _attend(self, match_id: int) -> None:
        """Do all that one match has due. Its faults are its own, and hold up no other."""
        try:
            await self.notice_outage()
            while await self._step(match_id):
                pass
        except Exception:
            log.exception("Game %s could not go on", match_id)
            await self._referee.act(match_id, None, _back_off)

    async def _step(self, match_id: int) -> bool:
        referee = self._referee
        async with referee.reading(match_id) as s:
            phase, wake_at = s.match.phase, s.match.wake_at
        if wake_at is None or wake_at > s.now:
            return False
        try:
            if s.match.from_backup:
                await referee.act(match_id, None, _seal_anew)
            elif phase is Phase.LOCKED:
                await resolution.draft_turn(referee, match_id)
            elif s.computer_to_move and not (s.match.failures and _is_due(s, s.match.deadline)):
                await moves.play_computer(referee, match_id)
            else:
                await referee.act(match_id, None, _keep_time)
        except Stale:
            log.debug("Game %s changed while it was being worked on; starting again", match_id)
        return True


def _is_due(s: Sitting, moment: datetime | None) -> bool:
    return moment is not None and moment <= s.now and not s.match.pause


async def _keep_time(s: Sitting) -> None:
    """Runs under the lock, so an extension announced a moment ago is always seen."""
    match = s.match
    match.failures = 0
    if _is_due(s, match.deadline):
        stuck = await s.history.stuck_letter()
        if stuck and s.now - stuck.written_at > OUTAGE:
            match.pause = Pause.UNDELIVERED
        else:
            await _call_time(s)
    elif _is_due(s, match.remind_at):
        _remind(s)


async def _call_time(s: Sitting) -> None:
    if s.match.phase is Phase.OPEN:
        resolution.lock(s)
    elif s.match.phase is not Phase.LIVE:
        await approval.approve_now(s)
    elif s.is_campaign:
        await moves.finish_fronts(s)
    else:
        await _time_out(s)


async def _time_out(s: Sitting) -> None:
    late = s.awaited
    names = listing(map(s.title, late))
    for seat in late:
        seat.missed += 1
    forgiven = all(seat.missed <= attendance.PATIENCE for seat in late)
    if not late:
        deadlines.enter(s, Phase.LIVE)
    elif s.match.settings.on_timeout is Timeout.COMPUTER and forgiven:
        for seat in late:
            seat.computer = True
        deadlines.enter(s, Phase.LIVE)
        s.announce(say("Time has run out for {}; the computer plays this turn.", names))
    else:
        winner = next((seat.name for seat in s.match.seats if seat not in late), None)
        verdict = f"Victory for {s.title(winner)}" if winner else "The game is drawn"
        await ending.finish(s, Result(winner, f"Time has run out for {names}. {verdict}."))


def _remind(s: Sitting) -> None:
    s.match.remind_at = None
    if s.match.phase in (Phase.DRAFT, Phase.HELD):
        s.match.remind_at = s.now + deadlines.GM_REMINDER_GAP
        resolution.call_gm(s, say("Turn {} is still waiting for approval.", s.match.turn))
    elif s.awaited:
        writing = s.match.phase is Phase.OPEN
        nudge = "{}: you are not ready yet. Saved orders count." if writing else "{}: your move."
        lines = [each(people(s.awaited), nudge), deadlines.deadline_line(s)]
        s.post(Post(lines, pings=users(s.awaited)))


async def make_up_for_silence(s: Sitting, lost: timedelta) -> None:
    """After the bot was offline, or could not post: a turn that lost its last hours starts anew."""
    if s.match.pause is Pause.UNDELIVERED:
        attendance.resume(s)
    deadline, fresh = s.match.deadline, deadlines.fresh_deadline(s)
    horizon = s.now + min(lost, _MOST_TIME_OWED)
    if s.match.pause or not (deadline and fresh and deadline < min(horizon, fresh)):
        return
    deadlines.set_deadline(s, fresh)
    news = say("The referee was offline or could not post, so the deadline has moved.")
    s.announce(news, deadlines.deadline_line(s), pings=users(s.awaited))


async def _seal_anew(s: Sitting) -> None:
    s.match.from_backup = False
    if s.match.phase is Phase.OVER:
        return
    news = say("The game has been restored from a backup, as it stood in turn {}.", s.match.turn)
    s.announce(news, fairness.commit_secret(s), pings=users(s.match.seats))
    if s.match.phase is Phase.DRAFT:
        resolution.lock(s)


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
            pings=[gm.id for gm in match.gms],
        )
