"""A player's desk: the game's own pages, and the referee's for the order sheet."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from campaigns.core.desk import Buttons, Note, Page, Part, Path, Pick, Tap, Tone
from campaigns.core.names import counted, shorten
from campaigns.core.sheet import AnySheet
from campaigns.referee import status
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button
from campaigns.referee.desks import post_room
from campaigns.referee.desks.more import MORE
from campaigns.referee.desks.pages import Leaf
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.messages import Line, plain, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

ORDERS = "orders"
_MOST_WITH_BUTTONS = 10
_ORDERS_A_PAGE = 15
_LONGEST_SHOWN = 110
_MOST_REMARKS = 4

# What a tap's "orders" begin with, where the referee is meant and not the game.
_SUGGEST, _STRIKE, _READY, _UNREADY = ":suggest", ":strike", ":ready", ":unready"


async def leaf(s: Sitting, path: Path) -> Leaf:
    seat = s.own_seat()
    sheet = await sheets.briefing(s, seat.name)
    is_open = is_writing(s)
    opening: list[Line] = []
    closing: list[Tap | Button] = []
    if path[:1] == (ORDERS,):
        page = await s.compute(_orders_page, s, sheet, path)
        closing = (
            [Button("Write orders", Action.WRITE), _ready(seat.ready)]
            if is_open and not s.led
            else []
        )
    else:
        page = await s.compute(s.campaign.desk, sheet, path, is_open=is_open)
    if not path:
        opening = [deadlines.deadline_line(s) if is_open else plain(status.line(s, sheet.view))]
        opening += [say("You are **ready**, and can still change your orders.")] * (
            is_open and seat.ready
        )
        opening += [say("-# In a turn in which you give no orders, the computer does.")] * bool(
            s.led
        )
        closing = _front_buttons(s, sheet.view, len(sheet.orders), is_open)
    return Leaf(
        page,
        stamp(s, sheet),
        partial(carry_out, s) if is_open else None,
        lambda subject: s.illustration(sheet.planned(), subject),
        opening,
        closing,
    )


def is_writing(s: Sitting) -> bool:
    return s.match.phase is Phase.OPEN and s.own_seat().name in s.match.acting


def stamp(s: Sitting, sheet: AnySheet) -> str:
    return sheets.sheet_stamp(s, sheet.orders)[:6]


def _front_buttons(s: Sitting, view: Any, orders: int, is_open: bool) -> list[Tap | Button]:
    fronts = s.campaign.fronts(view).items() if s.match.phase is Phase.BATTLES else ()
    due = [topic for topic, seat in fronts if seat == s.own_seat().name and not s.led]
    comeback = [Button("Come back anew", Action.JOIN, tone=Tone.MAIN)] * s.is_out(s.own_seat())
    label = (
        f"Orders ({orders}) and Ready"
        if is_open and not (s.own_seat().ready or s.led)
        else f"Orders ({orders})"
    )
    return [
        *(Button(f"Fight at {topic}", Action.MENU, topic, Tone.MAIN) for topic in due[:4]),
        Tap("Suggest my turn", (ORDERS,), (_SUGGEST,)),
        *comeback,
        Button("The GM's desk", Action.REVIEW) if s.led else Button("My report", Action.REPORT),
        post_room.door(s),
        Tap("More…", (MORE,)),
        *([Tap(label, (ORDERS,), tone=Tone.MAIN)] if s.at_opening and not s.match.result else []),
    ]


def _ready(is_ready: bool) -> Tap:
    if is_ready:
        return Tap("Not ready", (), (_UNREADY,))
    return Tap("Ready", (), (_READY,), tone=Tone.MAIN)


def _orders_page(s: Sitting, sheet: AnySheet, path: Path) -> Page:
    pending = sheet.orders
    first = int(path[1]) if path[1:] and path[1].isdecimal() and int(path[1]) < len(pending) else 0
    numbered = list(enumerate(zip(pending, s.campaign.reasons(sheet), strict=True), 1))
    shown, has_buttons = (
        numbered[first : first + _ORDERS_A_PAGE],
        len(pending) <= _MOST_WITH_BUTTONS,
    )
    parts: list[Part] = [] if pending else [Note("None yet.")]
    strikes = []
    for number, (order, reason) in shown:
        text, strike = shorten(f"{number}. {order}", _LONGEST_SHOWN), (_STRIKE, str(number))
        button = Tap(f"Strike {number}", orders=strike) if has_buttons else None
        parts += [Note(text, tap=button), *([Note(reason, is_small=True)] if reason else [])]
        strikes.append(Tap(text, orders=strike))
    warnings = sheet.warnings()
    parts += [Note(f"⚠️ {warning}") for warning in warnings[:_MOST_REMARKS]]
    if unshown := warnings[_MOST_REMARKS:]:
        parts.append(Note(f"And {counted(len(unshown), 'more warning')}, which /orders lists."))
    taps = [Tap("Suggest my turn", orders=(_SUGGEST,))]
    if len(pending) > _ORDERS_A_PAGE:
        taps.append(Tap("More of them", (ORDERS, str(first + _ORDERS_A_PAGE))))
    if not has_buttons:
        everything = Tap("All of them", orders=(_STRIKE, *(str(number) for number, _ in numbered)))
        parts.append(Pick("Strike an order…", [*strikes, everything]))
    return Page(
        f"{counted(len(pending), 'order')} for turn {s.match.turn}", [*parts, Buttons(taps)]
    )


async def carry_out(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    deed, *rest = orders
    if deed == _SUGGEST:
        return await sheets.suggest(s)
    if deed == _STRIKE:
        return await sheets.strike(s, set(map(int, rest)))
    if deed in (_READY, _UNREADY):
        return (await sheets.mark_ready(s, deed == _READY)).lines
    added, remarks = await sheets.add(s, orders)
    saved = [say("✅ {}", shorten(str(order), _LONGEST_SHOWN)) for order in added[-_MOST_REMARKS:]]
    return [*saved, *remarks[:_MOST_REMARKS]]
