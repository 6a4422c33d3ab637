"""A campaign turn's private half: open → locked → draft."""

from campaigns.referee import seals
from campaigns.referee.clock import deadlines
from campaigns.referee.flows.secret_orders import publication
from campaigns.referee.messages import Action, Button, Line, Moment, Post, Role, Tone, each, say
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.tables import Draft
from campaigns.store.values import Phase


def lock(s: Sitting) -> None:
    """Fix the orders. The next tick drafts the turn, or drafts it again with the same dice."""
    deadlines.enter(s, Phase.LOCKED)


def lock_if_all_ready(s: Sitting) -> bool:
    match = s.match
    somebody = any(seat.ready for seat in s.acting_seats)
    may_lock = match.phase is Phase.OPEN and match.settings.resolve_when_ready and not match.pause
    if locks := may_lock and somebody and not s.awaited:
        lock(s)
    return locks


async def draft_turn(referee: Referee, match_id: int) -> None:
    """The match stays free meanwhile. If anyone changes it, the draft is `Stale`."""
    async with referee.reading(match_id) as s:
        if s.match.phase is not Phase.LOCKED:
            return
        version, draft = s.match.version, await _resolve(s)
    async with referee.writing(match_id, seen_version=version) as s:
        await _keep(s, draft)


async def _resolve(s: Sitting) -> Draft:
    written = {
        sheet.seat: sheet.orders if sheet.amendment is None else sheet.amendment
        for sheet in await s.history.sheets(s.match.turn)
        if sheet.orders or sheet.amendment is not None
    }
    computers = {
        seat.name: await seals.chance(s, seat.name)
        for seat in s.acting_seats
        if seat.computer and seat.name not in written
    }
    away = {seat.name for seat in s.acting_seats if seat.person}
    saved, dice = await s.saved(), await seals.dice(s)
    done = await s.think(jobs.resolve_turn, s.campaign, saved, written, computers, away, dice)
    return Draft(
        match_id=s.match.id,
        orders=done.orders,
        events=done.events,
        rolls=done.rolls,
        **done.reached.saved._asdict(),
    )


async def _keep(s: Sitting, draft: Draft) -> None:
    earlier = await s.history.draft()
    await s.history.drop_draft()
    s.history.add(draft)
    s.match.reviews += 1
    deadlines.enter(s, Phase.DRAFT)
    if s.match.settings.approve_after_hours == 0 and not s.match.pause:
        await publication.publish(s)
    elif not earlier:
        call_gm(s, say("Orders for turn {} are locked, and its draft is ready.", s.match.turn))


def call_gm(s: Sitting, news: Line) -> None:
    lines = [news, each([*s.match.gms, *map(Role, s.match.gm_roles)], "{}: please review it.")]
    if s.match.deadline:
        lines.append(say("If nobody does, it is approved {}.", Moment(s.match.deadline)))
    review = Button("Review", Action.REVIEW, tone=Tone.MAIN)
    s.post(Post(lines, [review], pings=s.gm_team))
