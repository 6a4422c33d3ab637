"""A campaign turn's private half: open → locked → draft."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from campaigns.core.dice import Dice
from campaigns.core.game import AnyCampaign
from campaigns.referee import deadlines, fairness, publication
from campaigns.referee.messages import Action, Button, Line, Moment, Post, Tone, each, say
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import Sitting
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


@dataclass(frozen=True)
class _Work:
    """All that a resolution needs, so that it can run with no transaction open."""

    campaign: AnyCampaign
    stored_state: str
    written: Mapping[str, Sequence[str]]
    computers: Mapping[str, Random]
    away: Collection[str]
    dice: Dice

    def draft(self, match_id: int) -> Draft:
        game = self.campaign
        state = game.load(self.stored_state)
        orders: dict[str, Sequence[Any]] = {}
        for seat in () if game.is_live(state) else game.acting(state):
            if seat in self.computers:
                write = game.caretaker_orders if seat in self.away else game.computer_orders
                orders[seat] = write(game.view(state, seat), self.computers[seat])
            else:
                orders[seat] = [game.parse(line) for line in self.written.get(seat, ())]
        events = game.resolve(state, orders, self.dice)
        return Draft(
            match_id=match_id,
            state=game.dump(state),
            orders={seat: tuple(map(str, given)) for seat, given in orders.items()},
            events=tuple(events),
            rolls=tuple(self.dice.rolls),
        )


async def draft_turn(referee: Referee, match_id: int) -> None:
    async with referee.reading(match_id) as s:
        if s.match.phase is not Phase.LOCKED:
            return
        version, work = s.match.version, await _gather(s)
    draft = await asyncio.to_thread(work.draft, match_id)
    async with referee.writing(match_id, seen_version=version) as s:
        await _keep(s, draft)


async def _gather(s: Sitting) -> _Work:
    sheets = await s.history.sheets(s.match.turn)
    handwritten = {sheet.seat for sheet in sheets if sheet.orders or sheet.amended}
    return _Work(
        s.campaign,
        (await s.history.snapshot(s.match.position)).state,
        written={sheet.seat: sheet.orders for sheet in sheets},
        computers={
            seat.name: await fairness.chance(s, seat.name)
            for seat in s.acting_seats
            if seat.computer and seat.name not in handwritten
        },
        away={seat.name for seat in s.acting_seats if seat.person},
        dice=await fairness.dice(s),
    )


async def _keep(s: Sitting, draft: Draft) -> None:
    earlier = await s.history.draft()
    if earlier:
        draft.narration = earlier.narration
        await s.history.drop_draft()
    s.history.add(draft)
    s.match.reviews += 1
    deadlines.enter(s, Phase.DRAFT)
    if s.match.settings.approve_after_hours == 0 and not s.match.pause:
        await publication.publish(s)
    elif not earlier:
        call_gm(s, say("Orders for turn {} are locked, and its draft is ready.", s.match.turn))


def call_gm(s: Sitting, news: Line) -> None:
    lines = [news, each(s.match.gms, "{}: please review it.")]
    if s.match.deadline:
        lines.append(say("If nobody does, it is approved {}.", Moment(s.match.deadline)))
    review = Button("Review", Action.REVIEW, tone=Tone.MAIN)
    s.post(Post(lines, [review], pings=[gm.id for gm in s.match.gms]))
