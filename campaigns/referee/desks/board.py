"""A board game's desk: the game's own pages, and the referee's for looking back and for time."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from campaigns.core.desk import (
    NOTES,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Path,
    Pencil,
    Tap,
    token,
)
from campaigns.core.errors import Illegal, Stale
from campaigns.core.events import BOARD, PUBLIC, seen_by
from campaigns.core.menus import gone
from campaigns.core.names import shorten
from campaigns.referee import status
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button
from campaigns.referee.desks.more import LENGTHS, MORE
from campaigns.referee.desks.pages import Leaf, Step, asking
from campaigns.referee.flows import moves, phases
from campaigns.referee.flows.taking_turns import jottings
from campaigns.referee.messages import Line, plain
from campaigns.referee.seats import absence
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Deed, Entry, Phase

_LAST_TURN = "last"
_MOST_LINES = 12
_LONGEST_LINE = 240
_BREAKS = tuple(Item(it, it) for it in ("3 days", "7 days", "14 days", "21 days", "30 days"))


async def leaf(s: Sitting, path: Path) -> Leaf:
    seat = s.own_seat()
    view = await s.view(seat.name)
    if path[:1] == (_LAST_TURN,):
        return await _last_turn(s, path[1:])
    if path == (MORE,):
        return _more(s)
    illustrate = partial(s.illustration, view)
    undo = Button("Undo", Action.UNDO, await s.compute(s.game.stamp, await s.view(PUBLIC)))
    closing: list[Tap | Button] = [Tap("More…", (MORE,))]
    if s.match.phase is not Phase.LIVE:
        page = Page(s.match.name, [BOARD, Note(status.line(s, view))])
        return Leaf(page, "", None, illustrate, closing=closing)
    pencilled = jottings.current(s, view)
    page = await s.compute(s.game.board_desk, view, pencilled, path)
    stamp = token(await s.compute(s.game.stamp, view) + "\n".join(pencilled.draft))[:6]
    opening = [plain("The game is paused.")] if s.match.pause else []
    return Leaf(page, stamp, partial(_carry_out, s), illustrate, opening, [undo, *closing])


async def chosen_on_board(s: Sitting, public_stamp: str, value: str) -> Step:
    """The menu under the public board opens the same choice on the player's own desk."""
    seat = phases.playing_seat(s)
    if public_stamp != s.game.stamp(await s.view(PUBLIC)):
        raise Stale("The game has moved on since that was drawn, so nothing was done.")
    view = await s.view(seat.name)
    values = [choice.value for choice in (await s.compute(s.game.menu, view, ())).choices]
    if seat.name not in s.match.acting or value not in values:
        raise Illegal(f"That is not yours to choose. {status.line(s, view)}")
    return Step(path=(str(values.index(value)),))


async def _carry_out(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    match orders:
        case [Pencil.DRAFT, *request]:
            await jottings.redraft(s, request)
            return ()
        case [Pencil.ACCEPT]:
            return (await jottings.accept(s))[-_MOST_LINES:]
        case [Pencil.NOTE, place, words]:
            return (await jottings.note(s, place, words)).lines
        case [":time", length]:
            return (await absence.more_time(s, length)).lines
        case [":pause", length]:
            return (await absence.propose_pause(s, length)).lines
        case [_]:
            return await moves.tapped(s, orders)
    raise gone()


def _more(s: Sitting) -> Leaf:
    taps = [Tap("Their last turn", (_LAST_TURN,))]
    buttons = [Button("In words", Action.PANEL, "all"), Button("Help", Action.HELP)]
    if s.match.phase is not Phase.LIVE:
        return Leaf(Page("More", [Buttons(taps)]), "", closing=buttons)
    taps += [Tap("Notes", (NOTES,))] * s.game.takes_notes
    time = [asking("Propose a pause", [Field("length", "For how long", _BREAKS)], ":pause")]
    if s.own_seat() not in s.awaited:
        time.append(asking("Give them more time", [Field("length", "How much", LENGTHS)], ":time"))
    page, closing = (
        Page("More", [Buttons(taps), Buttons(time)]),
        [Button("Write orders", Action.WRITE), *buttons],
    )
    return Leaf(page, "", partial(_carry_out, s), None, [deadlines.deadline_line(s)], closing)


async def _their_orders(s: Sitting) -> list[Entry]:
    """The other side's last run of orders, through any answers that it asked of the viewer."""
    seat, turn = s.own_seat().name, s.match.turn
    entries = await s.standing_entries(range(turn - 1, turn + 1), [Deed.ORDER])
    theirs = [it for it in entries if it.seat != seat and not it.silent]
    by_turn = [list(run) for _, run in groupby(theirs, lambda it: it.turn)]
    return max(reversed(by_turn), key=lambda run: min(len(run), 2), default=[])


async def _last_turn(s: Sitting, path: Path) -> Leaf:
    orders, seat = await _their_orders(s), s.own_seat().name
    if not orders:
        return Leaf(Page("Their last turn", [Note("They have not moved yet.")], (MORE,)), "")
    at = min(int(path[0]), len(orders) - 1) if path and path[0].isdecimal() else 0
    told = [Note(shorten(it.text, _LONGEST_LINE)) for it in seen_by(seat, orders[at].events)]
    steps = [Tap("◀ Before", (_LAST_TURN, str(at - 1)))] if at else []
    steps += [Tap("Next ▶", (_LAST_TURN, str(at + 1)))] if at + 1 < len(orders) else []
    parts: list[Part] = [BOARD, *(told[:_MOST_LINES] or [Note("A phase ends.")]), Buttons(steps)]
    illustrate = partial(s.illustration, await s.view(seat, orders[at].position))
    return Leaf(Page(f"Their last turn: {at + 1} of {len(orders)}", parts), "", None, illustrate)
