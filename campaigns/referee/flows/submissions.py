"""Taking orders in any game: in notation, from a shared slash command, a menu, a form or a file."""

from campaigns.referee.controls import Form
from campaigns.referee.flows import batches
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import leading
from campaigns.referee.messages import Reply
from campaigns.referee.queries import menus
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase


async def submit(s: Sitting, text: str) -> Reply:
    return await s.flow.submit(s, text)


async def submit_phrase(s: Sitting, verb: str, *blanks: str) -> Reply:
    return await submit(s, s.game.phrase(verb, *blanks))


async def submit_pick(s: Sitting, pick: menus.Pick) -> Reply:
    """The stamp is checked again under the lock, so two clicks at once give one order."""
    await menus.require_fresh(s, pick)
    stays_in_menu = s.match.phase is Phase.OPEN
    answer = await s.flow.submit(s, pick.order, pick.front)
    return await menus.open_menu(s, news=answer.lines) if stays_in_menu else answer


async def submit_sheet(s: Sitting, text: str, replaces: str | None = None) -> Reply:
    return await s.flow.submit_sheet(s, text, replaces)


async def orders_overview(s: Sitting) -> Reply:
    return await s.flow.orders_overview(s)


async def blank_form(s: Sitting) -> Form:
    return await s.flow.blank_form(s)


async def submit_as(s: Sitting, seat: str, text: str) -> Reply:
    """A GM's orders for a seat that has no player."""
    leading.lead(s, s.seat(seat))
    return await sheets.give(s, *(line for _, line in batches.numbered_lines(text)))
