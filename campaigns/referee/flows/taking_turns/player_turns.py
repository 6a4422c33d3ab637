"""From one player-turn to the next."""

from collections.abc import Sequence

from campaigns.core.events import Event
from campaigns.core.names import listing
from campaigns.core.rules import Ending, Result
from campaigns.referee.clock import deadlines
from campaigns.referee.flows import ending, phases
from campaigns.referee.flows.flow import Moved
from campaigns.referee.flows.taking_turns import board
from campaigns.referee.messages import Line, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase, Proposal, Timeout

_MOST_COVERED = 2
"""Turns in a row that the computer will play for a late player."""


async def after_moves(s: Sitting, moved: Moved) -> None:
    match, seat, events = s.match, moved.seat, moved.events
    if match.offer and not (match.offer.proposal is Proposal.DRAW and match.offer.seat == seat):
        match.offer = None
    if not moved.passed:
        await board.show(s, events, turn_passed=False)
    elif match.settings.approve_after_hours == 0:
        await begin(s, events)
    else:
        match.reviews += 1
        phases.enter(s, Phase.HELD)
        await board.show(s, events, turn_passed=True)
        phases.call_gm(s, say("The player-turn of {} is finished.", s.title(seat)))


async def begin(s: Sitting, events: Sequence[Event] = (), notes: Sequence[Line] = ()) -> None:
    s.match.opening = s.match.position
    for seat in s.match.seats:
        seat.computer = seat.user_id is None
    phases.enter(s, Phase.LIVE)
    await board.show(s, events, turn_passed=True, notes=notes)
    if s.match.result:
        await ending.finish(s, s.match.result)


async def time_out(s: Sitting) -> None:
    late = s.awaited
    names = listing(map(s.title, late))
    for seat in late:
        seat.missed += 1
    forgiven = all(seat.missed <= _MOST_COVERED for seat in late)
    if not late:
        deadlines.restart(s)
    elif s.match.settings.on_timeout is Timeout.COMPUTER and forgiven:
        for seat in late:
            seat.computer = True
        deadlines.restart(s)
        s.announce(say("Time has run out for {}; the computer plays this turn.", names))
    else:
        winner = next((seat.name for seat in s.match.seats if seat not in late), None)
        verdict = f"Victory for {s.title(winner)}" if winner else "The game is drawn"
        await ending.finish(
            s, Result(winner, f"Time has run out for {names}. {verdict}.", ending=Ending.TIME)
        )
