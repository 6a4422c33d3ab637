"""A campaign's desk before the start: the map, the seats, edits, and starting."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaigns.core.desk import (
    Buttons,
    Field,
    Note,
    Page,
    Part,
    Path,
    Pick,
    Tap,
    Tone,
    named_by,
    token,
)
from campaigns.core.events import BOARD
from campaigns.core.menus import gone
from campaigns.core.names import counted
from campaigns.referee.controls import Action, Button
from campaigns.referee.desks import gm
from campaigns.referee.desks.pages import Leaf, asking
from campaigns.referee.flows.secret_orders import preview
from campaigns.referee.gm import preparations
from campaigns.referee.gm.preparations import Vacancy
from campaigns.referee.messages import Line
from campaigns.referee.queries import header
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Person, Seat

_SEATS, _EDITS = "seats", "edits"
_MOST_COMPUTERS_OFFERED = 7
_MEMBER = Field("member", "Its player", asks_for_member=True)


async def leaf(s: Sitting, path: Path) -> Leaf:
    if not path:
        return await _front(s)
    if not s.actor.is_gm_of(s.match):
        raise gone()
    if path == (_EDITS,):
        return Leaf(gm.edits_page(s, await preview.view(s)), "", partial(gm.carry_out, s))
    if path[0] != _SEATS:
        raise gone()
    seats = {seat.name: seat for seat in s.match.seats}
    page = _seat_page(seats[named_by(path[1], seats)]) if path[1:] else await _seats_page(s)
    return Leaf(page, _stamp(s), partial(_carry_out, s))


def _stamp(s: Sitting) -> str:
    return token(str([(seat.name, seat.user_id) for seat in s.match.seats]))[:6]


async def _front(s: Sitting) -> Leaf:
    _, *opening = (await header.report(s)).lines
    closing = [] if s.seat_held else [Button("Join", Action.JOIN, tone=Tone.MAIN)]
    room = (await s.compute(s.game.seating, s.match.setup)).open
    illustrate = None if room else partial(s.illustration, await preview.view(s))
    if not s.actor.is_gm_of(s.match):
        return Leaf(Page(s.match.name, [BOARD]), "", None, illustrate, opening, closing)
    taps = [Tap("Seats", (_SEATS,))]
    if room:
        counts = [n for n in range(_MOST_COMPUTERS_OFFERED + 1) if len(s.match.seats) + n in room]
        starts = [
            Tap(f"Start with {counted(n, 'computer')}", orders=("start", str(n))) for n in counts
        ]
        draws = [Tap(f"With {counted(n, 'more seat')}", orders=("draw", str(n))) for n in counts]
        menus = [Pick(f"Draw the {s.campaign.vocabulary.world} now, to see and edit it…", draws)]
    else:
        starts, menus = (
            [Tap("Start, with the computer in any empty seat", orders=("start", "0"))],
            [],
        )
        taps.append(Tap("Edits", (_EDITS,)))
        closing += [] if s.seat_held else [Button("Save as a scenario", Action.SCENARIO)]
    parts: list[Part] = [BOARD, Pick("Start the game…", starts), *menus, Buttons(taps)]
    return Leaf(Page(s.match.name, parts), "", partial(_carry_out, s), illustrate, opening, closing)


def _holder(seat: Seat) -> str:
    return seat.person.name if seat.person else "Reserved" if seat.computer else "Open"


async def _seats_page(s: Sitting) -> Page:
    taps = [Tap(it.name, (_SEATS, token(it.name)), detail=_holder(it)) for it in s.match.seats]
    noun = s.campaign.vocabulary.seat
    new = (
        []
        if await preview.is_drawn(s)
        else [asking(f"Add a {noun}", [Field("name", "Its name"), _MEMBER], "assign")]
    )
    note = Note("Give a seat to a member, reserve it, or put its player out.")
    return Page("Seats", [note, Pick("Choose a seat…", taps), Buttons(new)])


def _seat_page(seat: Seat) -> Page:
    taps = [asking("Give it to…", [_MEMBER], "assign", seat.name, title=f"Who plays {seat.name}?")]
    if seat.is_free:
        taps.append(Tap("Reserve it", (_SEATS,), ("vacate", seat.name, Vacancy.RESERVED)))
    else:
        opening = Tap("Open it", (_SEATS,), ("vacate", seat.name, Vacancy.OPEN))
        taps.append(
            replace(opening, label="Put them out", tone=Tone.DANGER) if seat.person else opening
        )
    return Page(seat.name, [Note(_holder(seat)), Buttons(taps)], (_SEATS,))


async def _carry_out(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    match orders:
        case ["start", computers]:
            return (await lobby.start(s, int(computers))).lines
        case ["draw", more]:
            return (await preparations.draw(s, int(more))).lines
        case ["vacate", seat, vacancy]:
            return (await preparations.vacate(s, seat, Vacancy(vacancy))).lines
        case ["assign", seat, member, name]:
            return (await preparations.assign(s, seat, Person(int(member), name))).lines
    raise gone()
