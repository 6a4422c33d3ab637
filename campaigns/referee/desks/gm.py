"""The GM's desk. Each deed is that of a `/gm` command, which checks the GM's rights itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from campaigns.core.desk import (
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Path,
    Pick,
    Question,
    Tap,
    Tone,
    named_by,
    token,
)
from campaigns.core.events import ALL_SEEING, BOARD
from campaigns.core.menus import gone
from campaigns.core.names import counted, shorten
from campaigns.core.orders.words import MAX_ORDER_LENGTH
from campaigns.referee import status
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import TEXT, Action, Button, long_text
from campaigns.referee.desks import post_room
from campaigns.referee.desks.more import GM
from campaigns.referee.desks.pages import Leaf, asking
from campaigns.referee.desks.story import STORY
from campaigns.referee.flows import phases
from campaigns.referee.flows.secret_orders import interludes, review
from campaigns.referee.gm import drafts, edits, leading, requests, running
from campaigns.referee.messages import Line, Reply, as_told_to, plain
from campaigns.referee.sitting import Sitting
from campaigns.store.tables import Draft
from campaigns.store.values import Phase, Seat

_ORDERS, _REQUESTS, _EDITS, _CLOCK = "orders", "requests", "edits", "clock"
AS = "as"
_MOST_LINES = 8
_LONGEST_LINE = 200
_MOST_ORDERS_LISTED = 25
_AUDIENCES = (Item("private", "Only that nation"), Item("public", "Everyone"))


async def leaf(s: Sitting, path: Path) -> Leaf:
    """`path` is what follows the word for this desk."""
    s.require_gm()
    draft = await s.history.draft() if s.match.phase is Phase.DRAFT and not s.seat_held else None
    stamp = token(f"{s.match.position} {s.match.reviews} {s.match.deadline}")[:6]
    doing = partial(carry_out, s)
    if path == (_EDITS,):
        page = replace(edits_page(s, await s.view(s.viewer)), back=(GM,))
    elif path == (_CLOCK,):
        page = _clock(s)
    elif path == (_REQUESTS,):
        page = await _requests(s)
    elif path[:1] == (_ORDERS,) and path[1:] and draft:
        page = _orders(draft, named_by(path[1], draft.orders))
    elif path:
        raise gone()
    else:
        view = await s.view_of(draft.saved, ALL_SEEING) if draft else await s.view(s.viewer)
        opening = [
            plain(status.line(s, view)),
            deadlines.deadline_line(s),
            *([] if s.match.result else await review.submissions(s)),
        ]
        page = Page(f"The GM's desk: {s.match.name}", await _front(s, draft))
        return Leaf(page, stamp, doing, partial(s.illustration, view), opening, _verdicts(s, draft))
    return Leaf(page, stamp, doing)


async def _front(s: Sitting, draft: Draft | None) -> list[Part]:
    parts: list[Part] = [BOARD]
    if draft:
        notable = interludes.for_review(draft.interludes)
        notable += [it.text for it in as_told_to(ALL_SEEING, draft.events) if it.notable]
        parts += [Note(f"• {shorten(text, _LONGEST_LINE)}") for text in notable[:_MOST_LINES]]
        if len(notable) > _MOST_LINES:
            parts.append(
                Note(f"And {len(notable) - _MOST_LINES} more in the whole draft.", is_small=True)
            )
        seats = [
            Tap(seat, (GM, _ORDERS, token(seat)), detail=counted(len(given), "order"))
            for seat, given in draft.orders.items()
        ]
        parts.append(Pick("Read, strike or amend the orders of…", seats))
    elif s.match.phase is Phase.DRAFT:
        parts.append(Note("You hold a seat, so you approve blind: the draft stays closed to you."))
    waiting = [] if s.seat_held else await s.history.open_requests()
    if waiting:
        answer = Tap("Requests", (GM, _REQUESTS), tone=Tone.MAIN)
        parts.append(
            Note("for an answer.", counted(len(waiting), "request waits", "requests wait"), answer)
        )
    letters = [] if s.seat_held else [post_room.door(s)]
    if s.match.result:
        return [*parts, Buttons(letters)]
    if not s.seat_held and s.match.phase is Phase.OPEN:
        led = [Tap(seat.name, desk_of(seat)) for seat in leading.leaderless(s)]
        parts.append(Pick("Give orders for…", led))
    taps = [Tap("Edits", (GM, _EDITS)), Tap("Story", (GM, STORY)), *letters]
    return [*parts, Buttons([*taps, Tap("Time and approval", (GM, _CLOCK))])]


def desk_of(seat: Seat) -> Path:
    """Where a GM finds the desk of a seat that has no player."""
    return AS, token(seat.name)[:5]


def _verdicts(s: Sitting, draft: Draft | None) -> list[Tap | Button]:
    reading = [
        Button("The whole draft", Action.REVIEW, "all"),
        Button("Narrate", Action.NARRATE, str(s.match.reviews)),
    ]
    verdicts = phases.verdicts(s) if s.match.phase is Phase.DRAFT else []
    return [*(reading if draft else [Button("Chronicle", Action.CHRONICLE)]), *verdicts]


def _orders(draft: Draft, seat: str) -> Page:
    numbered = list(enumerate(draft.orders[seat], 1))
    lines = [Note(shorten(f"{n}. {order}", 100)) for n, order in numbered[:_MOST_ORDERS_LISTED]]

    def amending(title: str, number: str, order: str) -> Question:
        field = Field(TEXT, "The order", preset=(order,), max_length=MAX_ORDER_LENGTH)
        return Question(
            title, [field], lambda it: Tap("", (GM,), ("amend", seat, number, it.one(TEXT)))
        )

    strikes = [Tap(f"{n}. {order}", (GM,), ("amend", seat, str(n), "")) for n, order in numbered]
    changes = [
        Tap(f"{n}. {order}", form=amending(f"Change {n}. {order}", str(n), order))
        for n, order in numbered
    ]
    add = Tap("Add an order", form=amending("Add an order", "", ""))
    parts: list[Part] = [*lines, Pick("Strike…", strikes), Pick("Change…", changes), Buttons([add])]
    return Page(f"The orders of {seat}", parts, (GM,))


async def _requests(s: Sitting) -> Page:
    s.require_unseated_gm()

    fields = [
        long_text("Your answer", max_length=1000, required=True),
        Field("audience", "Who reads it", _AUDIENCES, preset=("private",)),
        long_text("Any edits that go with it", hint=s.game.edit_notation[0], key="effects"),
    ]
    waiting = (await s.history.open_requests())[:3]
    notes = [
        Note(
            it.text,
            f"{it.number}. {it.seat}:",
            asking(f"Answer {it.number}", fields, "answer", str(it.number)),
        )
        for it in waiting
    ]
    return Page("Requests", notes or [Note("None is waiting.")], (GM,))


def edits_page(s: Sitting, view: Any) -> Page:
    reason = Field("reason", "The reason, which everyone reads", max_length=200, required=False)
    fields = [long_text("One edit a line", required=True), reason]
    page = s.campaign.edit_desk(view)
    return replace(page, parts=[*page.parts, Buttons([asking("Any other edit", fields, "edit")])])


def _clock(s: Sitting) -> Page:
    match, is_automatic = s.match, s.match.settings.approve_after_hours == 0
    taps = [Tap("Resume", (GM,), ("resume",)) if match.pause else Tap("Pause", (GM,), ("pause",))]
    if match.deadline:
        taps.append(Tap("One more day", (GM,), ("extend",)))
    approval = Tap(
        "Approve them myself" if is_automatic else "Approve them automatically",
        (GM,),
        ("approval", "" if is_automatic else "0"),
    )
    parts: list[Part] = [
        Note(
            "Turns are approved automatically."
            if is_automatic
            else "Turns wait for your approval.",
            tap=approval,
        )
    ]
    if match.phase in (Phase.OPEN, Phase.BATTLES) and not match.pause:
        now = Tap("Resolve now", (GM,), ("resolve",), tone=Tone.DANGER)
        parts.append(Note("End this turn without waiting for anyone.", tap=now))
    return Page("Time and approval", [*parts, Buttons(taps)], (GM,))


async def carry_out(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    return (await _deed(s, orders)).lines[:_MOST_LINES]


async def _deed(s: Sitting, orders: Sequence[str]) -> Reply:
    match orders:
        case ["amend", seat, number, order]:
            return await drafts.amend(s, seat, int(number) if number else None, order)
        case ["answer", number, text, audience, effects]:
            return await requests.answer(
                s, int(number), text, public=audience == "public", effects=effects
            )
        case ["edit", text, reason]:
            return await edits.edit(s, text, reason)
        case ["approval", hours]:
            return await running.change_settings(
                s, {"approve_after_hours": int(hours) if hours else None}
            )
        case ["pause"]:
            return await running.pause(s)
        case ["resume"]:
            return await running.resume(s)
        case ["extend"]:
            return await running.extend(s, "1 day")
        case ["resolve"]:
            return await running.resolve_now(s)
    return await edits.edit(s, "\n".join(orders))
