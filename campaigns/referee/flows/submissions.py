"""Taking orders in any game: in notation, from a shared slash command, a menu, a form or a file."""

from collections.abc import Sequence

from campaigns.core.errors import Illegal
from campaigns.referee import status
from campaigns.referee.flows import moves
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.messages import (
    MAX_FORM_TEXT,
    Action,
    Button,
    Code,
    Form,
    Line,
    Reply,
    Tone,
    plain,
    say,
)
from campaigns.referee.queries import menus
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase


def _writes_orders(s: Sitting) -> bool:
    return s.is_campaign and s.match.phase is not Phase.LIVE


async def submit(s: Sitting, text: str, front: str = "") -> Reply:
    """One order, or several with semicolons or line breaks between them."""
    if _writes_orders(s):
        lines = sheets.numbered_lines(text)
        if len(lines) != 1:
            return await sheets.write(s, text, replacing=False)
        return await sheets.give(s, sheets.own_order(lines[0][1], s.own_seat().name))
    batch = await moves.play_batch(s, text)
    if batch.unplayed:
        return sheets.keep_unsent(s.own_seat(), "\n".join(batch.unplayed), batch.lines)
    return await _next_step(s, batch.lines, front)


async def submit_phrase(s: Sitting, verb: str, *blanks: str) -> Reply:
    return await submit(s, s.game.phrase(verb, *blanks))


async def submit_pick(s: Sitting, pick: menus.Pick) -> Reply:
    """The stamp is checked again under the lock, so two clicks at once give one order."""
    await menus.require_fresh(s, pick)
    stays_in_menu = _writes_orders(s)
    answer = await submit(s, pick.order, pick.front)
    return await menus.open_menu(s, news=answer.lines) if stays_in_menu else answer


async def _next_step(s: Sitting, news: Sequence[Line], front: str) -> Reply:
    seat, view = s.own_seat().name, await s.view(s.viewer)
    to_act = s.campaign.fronts(view).get(front) == seat if s.is_campaign else seat in s.match.acting
    if to_act and s.match.phase is Phase.LIVE:
        return await menus.open_menu(s, front, news)
    return Reply([*news, say("**{}**", status.line(s, view))])


async def orders_overview(s: Sitting) -> Reply:
    if s.is_campaign:
        return await sheets.listing(s)
    kept = [say("- {}", Code(line)) for line in s.own_seat().unsent.splitlines()]
    lines = (
        [say("**Kept to hand**"), *kept] if kept else [say("You can paste many orders at once.")]
    )
    return Reply(lines, [Button("Write orders", Action.WRITE, tone=Tone.MAIN)])


async def blank_form(s: Sitting) -> Form:
    """In a campaign it holds the saved orders, and replaces them."""
    if not s.is_campaign:
        return await mending_form(s, "")
    saved = await sheets.pending(s, s.own_seat().name)
    return _form(s, "\n".join(map(str, saved)), sheets.sheet_stamp(s, saved))


async def mending_form(s: Sitting, replaces: str) -> Form:
    """Holds a refused batch, which adds or replaces as it did the first time."""
    return _form(s, s.own_seat().unsent, replaces)


def _form(s: Sitting, text: str, replaces: str) -> Form:
    s.require_running()
    if len(text) > MAX_FORM_TEXT:
        raise Illegal("Those orders are too long for a form. Send a file with /orders instead.")
    label = "These replace all your orders for the turn" if replaces else "One order a line"
    hint = s.game.notation[0]
    return Form(f"Orders for turn {s.match.turn}", label, Action.WRITTEN, replaces, text, hint)


async def submit_form(s: Sitting, text: str, replaces: str) -> Reply:
    """`replaces` is the stamp of the saved orders that the form stood for, if any."""
    if s.is_campaign:
        return await sheets.write(s, text, replacing=bool(replaces), seen=replaces or None)
    return await submit_file(s, text)


async def submit_file(s: Sitting, text: str) -> Reply:
    """In a campaign it is the whole turn."""
    if s.is_campaign:
        return await sheets.write(s, text, replacing=True)
    seat = s.own_seat()
    seat.unsent = ""
    try:
        moves.playing_seat(s)
    except Illegal as refusal:
        return sheets.keep_unsent(seat, text, [plain(str(refusal))])
    return await submit(s, text)
