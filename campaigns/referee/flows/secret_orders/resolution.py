"""A campaign turn's private half: open → locked → draft."""

from campaigns.referee import seals
from campaigns.referee.flows import phases
from campaigns.referee.flows.secret_orders import interludes, publication
from campaigns.referee.messages import say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.tables import Draft
from campaigns.store.values import Hands, Phase


def lock(s: Sitting) -> None:
    """Fix the orders. The next tick drafts the turn, or drafts it again with the same dice."""
    for seat in s.acting_seats:
        seat.locked_in = seat.hands
    phases.enter(s, Phase.LOCKED)


def lock_if_all_ready(s: Sitting) -> bool:
    match = s.match
    somebody = any(seat.ready for seat in s.acting_seats)
    may_lock = match.phase is Phase.OPEN and match.settings.resolve_when_ready and not match.pause
    if locks := may_lock and somebody and not s.awaited:
        lock(s)
    return locks


async def resolve(s: Sitting) -> Draft:
    written = {
        sheet.seat: sheet.orders if sheet.amendment is None else sheet.amendment
        for sheet in await s.history.sheets(s.match.turn)
        if sheet.orders or sheet.amendment is not None
    }
    computers = {
        seat.name: await seals.chance(s, seat.name)
        for seat in s.acting_seats
        if seat.hands in (Hands.COMPUTER, Hands.CARETAKER) and seat.name not in written
    }
    away = {seat.name for seat in s.acting_seats if seat.hands is Hands.CARETAKER}
    saved, dice = await s.saved(), await seals.dice(s)
    extra = await interludes.results(s), await interludes.prepared(s)
    done = await s.think(
        jobs.resolve_turn, s.campaign, saved, written, computers, away, dice, *extra
    )
    return Draft(
        match_id=s.match.id,
        orders=done.orders,
        events=done.events,
        rolls=done.rolls,
        interludes=done.interludes,
        **done.reached.saved._asdict(),
    )


async def keep(s: Sitting, draft: Draft) -> None:
    earlier = await s.history.draft()
    await s.history.drop_draft()
    s.history.add(draft)
    s.match.reviews += 1
    phases.enter(s, Phase.DRAFT)
    if s.match.settings.approve_after_hours == 0 and not s.match.pause:
        await publication.publish(s)
    elif not earlier:
        phases.call_gm(
            s, say("Orders for turn {} are locked, and its draft is ready.", s.match.turn)
        )
