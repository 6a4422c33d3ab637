"""From one player-turn to the next."""

from collections.abc import Sequence

from campaigns.core.events import Event
from campaigns.core.names import listing, with_full_stop
from campaigns.core.rules import Ending, Result
from campaigns.referee.clock import deadlines
from campaigns.referee.flows import ending, moves, phases
from campaigns.referee.flows.flow import Moved
from campaigns.referee.flows.taking_turns import board
from campaigns.referee.messages import Line, plain, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.states import PlayerTurn
from campaigns.store.values import Deed, Phase, Proposal, Timeout

_MOST_COVERED = 2
"""Turns in a row that the computer will play for a late player."""


async def after_moves(s: Sitting, moved: Moved) -> None:
    match, seat, events = s.match, moved.seat, moved.events
    if match.offer and not (match.offer.proposal is Proposal.DRAW and match.offer.seat == seat):
        match.offer = None
    if not moved.passed:
        await board.show(s, events, turn_passed=False)
    elif not moved.finished:
        deadlines.renew(s)
        await board.show(s, events, turn_passed=True)
    elif match.settings.approve_after_hours == 0:
        await begin(s, events)
    else:
        news = f"The player-turn of {listing(map(s.title, moved.finished))} is finished."
        await hold(s, plain(news), events)


async def hold(s: Sitting, news: Line, events: Sequence[Event] = ()) -> None:
    s.match.reviews += 1
    phases.enter(s, Phase.HELD)
    await board.show(s, events, turn_passed=True)
    phases.call_gm(s, news)


async def opening_of_last(s: Sitting) -> int:
    """The first position of the player-turn in which the last order was given."""
    orders = await s.standing_entries(deeds=[Deed.ORDER])
    if not orders:
        return s.match.position
    *earlier, opening, _ = await s.history.lineage(orders[-1].position)
    playing = PlayerTurn.of(s.game, await s.state(opening.number))
    while earlier and PlayerTurn.of(s.game, await s.state(earlier[-1].number)) == playing:
        opening = earlier.pop()
    return opening.number


async def repeat_secret_orders(s: Sitting, left: int) -> None:
    """Those that the waiting side gave in a rejected player-turn, such as standing orders."""
    playing = s.game.phasing(await s.state())
    kept = set(await s.history.lineage(s.match.position))
    undone = {it.number for it in await s.history.lineage(left) if it not in kept}
    for entry in await s.history.entries(range(s.match.turn, s.match.turn + 1), [Deed.ORDER]):
        is_order = entry.deed is Deed.ORDER and entry.position in undone
        if is_order and entry.silent and entry.seat not in playing:
            await moves.repeat(s, entry)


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
        ran_out = with_full_stop(f"Time has run out for {names}")
        verdict = f"Victory for {s.title(winner)}" if winner else "The game is drawn"
        await ending.finish(
            s, Result(winner, f"{ran_out} {with_full_stop(verdict)}", ending=Ending.TIME)
        )
