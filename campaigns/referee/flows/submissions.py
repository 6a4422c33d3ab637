"""Taking orders in any game: in notation, from a shared slash command, a form or a file."""

from campaigns.referee.controls import Form
from campaigns.referee.flows import batches
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import leading
from campaigns.referee.messages import Reply
from campaigns.referee.sitting import Sitting


async def submit(s: Sitting, text: str) -> Reply:
    return await s.flow.submit(s, text)


async def submit_phrase(s: Sitting, verb: str, *blanks: str) -> Reply:
    return await submit(s, s.game.phrase(verb, *blanks))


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
