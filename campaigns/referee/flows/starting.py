"""A match's first position, and a late joiner's first place in it."""

from dataclasses import replace

from campaigns.core.events import Event
from campaigns.referee import seals
from campaigns.referee.messages import say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.values import Deed, Seat


async def begin(s: Sitting) -> None:
    match = s.match
    for seat in match.seats:
        if seat.invited or seat.user_id is None:
            seat.hand_to(None)
            seat.computer = True
    sealed = seals.commit_secret(s)
    dice = await seals.dice(s)
    match.setup = replace(match.setup, seed=dice.roll(seals.SETUP_SIDES, seals.SETUP_STREAM))
    await s.reach(await s.think(jobs.start, s.game, match.setup))
    await seals.log_rolls(s, Deed.START, dice.rolls)
    seat_newcomers(s)
    await s.flow.start(s, say("### {} begins", match.name), sealed)


def add_seat(s: Sitting, name: str) -> Seat:
    seat = Seat(name, since=s.match.position)
    s.match.seats.append(seat)
    return seat


def seat_newcomers(s: Sitting) -> None:
    """The computer plays whoever has come into the game without a seat."""
    seated = {seat.name for seat in s.match.seats}
    for name in s.match.acting:
        if name not in seated:
            add_seat(s, name).computer = True


async def admit(s: Sitting, name: str) -> list[Event]:
    state = await s.state()
    events = list(await s.compute(s.campaign.admit, state, name))
    await s.advance(state)
    s.log(Deed.ADMIT, seat=name, events=tuple(events))
    s.match.opening, s.board_changed = s.match.position, True
    return events
