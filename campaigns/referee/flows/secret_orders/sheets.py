"""A seat's secret orders in a campaign: giving, listing, changing and withdrawing them."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any

from cachetools import LRUCache

from campaigns.core.desk import MAX_ITEMS, Item, Tone
from campaigns.core.errors import Illegal, Refusal, Stale
from campaigns.core.game import AnyGame
from campaigns.core.names import counted, shorten
from campaigns.core.sheet import AnySheet
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button, Control, Select
from campaigns.referee.flows import batches
from campaigns.referee.flows.secret_orders import attendance, resolution
from campaigns.referee.messages import Code, Line, Reply, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.values import Phase, Seat

_ORDERS_REMEMBERED = 4096
_latest: LRUCache[tuple[int, str], AnySheet] = LRUCache(64)
"""By match and seat. A player's taps come in runs, and each asks about the same orders."""


async def pending(s: Sitting, seat: str) -> list[Any]:
    return [_read(s.game, line) for line in (await s.history.sheet(s.match.turn, seat)).orders]


@lru_cache(_ORDERS_REMEMBERED)
def _read(game: AnyGame, line: str) -> Any:
    """Every page of a desk reads the whole sheet again."""
    return game.parse(line)


async def written(s: Sitting, seat: str) -> list[str]:
    """As they are printed now: an archive or an earlier release may have spelt them otherwise."""
    return list(map(str, await pending(s, seat)))


async def sheet_of(s: Sitting, seat: str) -> AnySheet:
    """It is blank during live battles, when its orders have been carried out."""
    view, orders = await s.view(seat), tuple(await pending(s, seat) if s.at_opening else ())
    sheet = _latest.get((s.match.id, seat))
    if not (sheet and sheet.view is view and sheet.orders == orders):
        sheet = _latest[s.match.id, seat] = s.campaign.sheet(view, orders)
    return sheet


async def briefing(s: Sitting, seat: str) -> AnySheet:
    """The seat's sheet, on a view with what others show it of their orders for this turn."""
    sheet = await sheet_of(s, seat)
    for other in s.campaign.confiding(sheet.view) if s.at_opening else ():
        if await pending(s, other):
            view = await s.compute(s.campaign.confided, sheet.view, await sheet_of(s, other))
            sheet = s.campaign.sheet(view, sheet.orders)
    return sheet


def writing_seat(s: Sitting) -> Seat:
    """The asker's seat, if it may write orders now."""
    seat, match = s.own_seat(), s.match
    s.require_running()
    _ = s.campaign
    if match.phase is not Phase.OPEN:
        raise Illegal(f"Orders for turn {match.turn} are locked. Give this when the next opens.")
    if seat.name not in match.acting:
        raise Illegal(f"{seat.name} is out of the game.")
    return seat


async def give(s: Sitting, *texts: str) -> Reply:
    seat = writing_seat(s)
    added, remarks = await add(s, texts)
    saved = [
        say("Saved for {}, turn {}: {}", seat.name, s.match.turn, Code(str(it))) for it in added
    ]
    buttons = [Button("My desk", Action.PANEL), Button("My orders", Action.ORDERS)]
    return Reply([*saved, *remarks], [] if s.led else buttons)


async def add(s: Sitting, texts: Sequence[str]) -> tuple[list[Any], list[Line]]:
    """All of these orders or none. Returns them as spelt, and what has newly come of them."""
    seat = writing_seat(s)
    before = await sheet_of(s, seat.name)
    after, added = before, []
    for text in texts:
        after = jobs.extended(s.campaign, after, text)
        added.append(after.orders[-1])
    await _save(s, seat, after.orders)
    _latest[s.match.id, seat.name] = after
    warned = _warnings(after)
    known = _warnings(before) if warned else []
    return added, _dropped(before.orders, after.orders) + [it for it in warned if it not in known]


async def write(s: Sitting, text: str, *, replacing: bool, seen: str | None = None) -> Reply:
    """Take a batch whole or not at all. A refused batch is kept for its writer to mend."""
    seat = s.own_seat()
    s.require_running()
    lines = batches.numbered_lines(text)
    before = await written(s, seat.name)
    replaces = sheet_stamp(s, before) if replacing else ""
    try:
        writing_seat(s)
    except Refusal as refusal:
        return batches.keep_unsent(seat, text, [say("{}", str(refusal))], replaces)
    if seen is not None and seen != replaces:
        stale = say(
            "**Nothing was saved:** the turn or your orders changed while that form was open."
        )
        at_risk = [say("Sending it again replaces {}", Code(order)) for order in before]
        return batches.keep_unsent(seat, text, [stale, *at_risk], replaces)

    run = s.compute if batches.is_short(lines) else s.think
    kept = [] if replacing else before
    given = [batches.own_order(line, seat.name) for _, line in lines]
    saved = await s.saved()
    after, refusals = await run(jobs.give_each, s.campaign, saved, seat.name, kept, given)
    faults = [
        say("- Line {}, {}: {}", number, Code(shorten(line)), refusals[index])
        for index, (number, line) in enumerate(lines)
        if index in refusals
    ]
    if faults:
        title = say("**Nothing was saved:** {} must be mended.", counted(len(faults), "order"))
        return batches.keep_unsent(seat, text, [title, *faults], replaces)
    await _save(s, seat, after)
    seat.unsent = ""
    return await listing(s, _dropped(before, after))


async def rearrange(s: Sitting, number: int, *, to_top: bool, seen: str | None = None) -> Reply:
    """Withdraw an order, or move it to the top, where it is paid for first."""
    seat = writing_seat(s)
    before = await sheet_of(s, seat.name)
    orders = before.orders
    if seen is not None and seen != sheet_stamp(s, orders):
        raise Stale("Your orders have changed since that list, so nothing was done.")
    if not 1 <= number <= len(orders):
        raise Illegal(f"You have {counted(len(orders), 'order')}; there is no number {number}.")
    chosen = orders[number - 1]
    if to_top:
        places = promotions(before, number - 1)
        after = await s.compute(lambda: next(filter(before.decides_the_same, places)))
        if number > 1 and after.orders == orders:
            raise Illegal(f'"{chosen}" can stand no higher: it needs or overrules an order above.')
    else:
        after = before.without({number})
        for order, refusal in after.faults_beyond(before).items():
            raise Illegal(f'Withdraw "{order}" first, because it depends on that order. {refusal}')
    await _save(s, seat, after.orders)
    return await listing(s, [say("Moved up: {}" if to_top else "Withdrew {}", Code(str(chosen)))])


async def strike(s: Sitting, numbers: Collection[int]) -> list[Line]:
    """Withdraw these orders, and any that stand on them."""
    seat = writing_seat(s)
    before = await sheet_of(s, seat.name)
    kept = before.without(numbers)
    orphans = kept.faults_beyond(before)
    after = [order for order in kept.orders if order not in orphans]
    await _save(s, seat, after)
    return [say("Struck {}.", counted(len(before.orders) - len(after), "order"))]


async def suggest(s: Sitting) -> list[Line]:
    """Add what the computer would order, from the seat's own view."""
    seat = writing_seat(s)
    before = await written(s, seat.name)
    after = await s.think(jobs.with_suggestions, s.campaign, await s.saved(), seat.name, before)
    await _save(s, seat, after)
    if added := len(after) - len(before):
        return [say("Suggested {}. Strike any that you do not want.", counted(added, "order"))]
    return [say("There is nothing more to suggest.")]


def promotions(sheet: AnySheet, index: int, top: int = 0) -> Iterator[AnySheet]:
    """With one order wherever it can stand, highest first: a build stays below its design."""
    order, rest = sheet.orders[index], sheet.without({index + 1}).orders
    trials = (sheet.holding([*rest[:at], order, *rest[at:]]) for at in range(top, index + 1))
    return (trial for trial in trials if not trial.faults_beyond(sheet))


async def listing(s: Sitting, news: Sequence[Line] = ()) -> Reply:
    seat = s.own_seat()
    s.require_running()
    orders = await written(s, seat.name)
    lines = [*news, say("### Orders of {} for turn {}", seat.name, s.match.turn)]
    lines += [say("{}. {}", number, Code(order)) for number, order in enumerate(orders, 1)]
    if s.match.phase is not Phase.OPEN:
        return Reply([*lines, say("They are locked.")])
    if not orders:
        lines.append(say("None yet."))
    lines += [*_warnings(await sheet_of(s, seat.name)), deadlines.deadline_line(s)]

    controls: list[Control] = []
    if orders:
        seen = sheet_stamp(s, orders)
        items = [Item(str(n), f"{n}. {order}") for n, order in enumerate(orders, 1)]
        controls.append(Select("Withdraw…", Action.WITHDRAW, tuple(items[-MAX_ITEMS:]), seen))
        if later := tuple(items[1:][-MAX_ITEMS:]):
            controls.append(Select("Pay first for…", Action.PROMOTE, later, seen))
    controls += [
        Button("Write orders", Action.WRITE),
        Button("My desk", Action.PANEL),
        _ready_button(s, seat),
    ]
    return Reply(lines, controls)


async def mark_ready(s: Sitting, ready: bool, turn: int | None = None) -> Reply:
    seat = s.own_seat()
    if turn is not None and turn != s.match.turn:
        raise Stale(f"That button was for turn {turn}; this is turn {s.match.turn}.")
    writing_seat(s)
    attendance.note_presence(s, seat)
    seat.ready = ready
    orders = counted(len(await pending(s, seat.name)), "order")
    if resolution.lock_if_all_ready(s):
        return Reply(
            [say("{} is ready, with {}. So is everyone: orders are locked.", seat.name, orders)]
        )
    if ready:
        text = "{} is ready, with {}. You can change them until everyone is, or the deadline comes."
    else:
        text = "{} is not ready. Your {} will still count at the deadline."
    return Reply([say(text, seat.name, orders)], [_ready_button(s, seat)])


def sheet_stamp(s: Sitting, orders: Sequence[object]) -> str:
    sheet = "\n".join(map(str, [s.match.turn, *orders]))
    return hashlib.sha256(sheet.encode()).hexdigest()[:10]


async def _save(s: Sitting, seat: Seat, orders: Sequence[Any]) -> None:
    sheet = await s.history.sheet(s.match.turn, seat.name)
    sheet.orders = tuple(map(str, orders))
    s.history.add(sheet)
    attendance.note_presence(s, seat)


def _dropped(before: Sequence[object], after: Sequence[object]) -> list[Line]:
    kept = set(map(str, after))
    return [say("No longer ordered: {}", Code(old)) for old in map(str, before) if old not in kept]


def _warnings(sheet: AnySheet) -> list[Line]:
    return [say("⚠️ {}", warning) for warning in sheet.warnings()]


def _ready_button(s: Sitting, seat: Seat) -> Button:
    if seat.ready:
        return Button("Not ready", Action.UNREADY, str(s.match.turn))
    return Button("Ready", Action.READY, str(s.match.turn), Tone.MAIN)
