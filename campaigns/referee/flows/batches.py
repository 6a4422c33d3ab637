"""Orders as players paste them, and keeping the ones that could not be given."""

from collections.abc import Sequence, Sized

from campaigns.core.desk import Tone
from campaigns.core.errors import Illegal
from campaigns.core.names import fold
from campaigns.core.orders.words import order_lines, split_seat
from campaigns.referee.controls import MAX_FORM_TEXT, Action, Button, Form, long_text
from campaigns.referee.messages import Attachment, Line, Reply
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.values import Seat

_SHORT_BATCH = 3


def is_short(lines: Sized) -> bool:
    """A few orders are taken at once. More go to a worker, and may have to queue."""
    return len(lines) <= _SHORT_BATCH


def own_order(line: str, seat: str) -> str:
    """Players may paste lines from a script, which start with their seat."""
    named, order = split_seat(line)
    return order if named and fold(named) == fold(seat) else line


def numbered_lines(text: str) -> list[tuple[int, str]]:
    lines = list(order_lines(text))
    if len(lines) > jobs.MAX_ORDERS:
        raise Illegal(f"The limit is {jobs.MAX_ORDERS} orders at a time; these are {len(lines)}.")
    return lines


def keep_unsent(seat: Seat, text: str, lines: Sequence[Line], replaces: str = "") -> Reply:
    """The text comes back as a file and, if it fits one, in a form."""
    seat.unsent = text if len(text) <= MAX_FORM_TEXT else ""
    edit = [Button("Edit and send again", Action.MEND, replaces, Tone.MAIN)] if seat.unsent else []
    return Reply(lines, edit, files=[Attachment("unsent-orders.txt", text.encode())])


async def mending_form(s: Sitting, replaces: str) -> Form:
    """Holds a refused batch, which adds or replaces as it did the first time."""
    return form(s, s.own_seat().unsent, replaces)


def form(s: Sitting, text: str, replaces: str) -> Form:
    s.require_running()
    if len(text) > MAX_FORM_TEXT:
        raise Illegal("Those orders are too long for a form. Send a file with /orders instead.")
    label = "These replace all your orders for the turn" if replaces else "One order a line"
    hint = s.game.notation[0]
    return Form(
        f"Orders for turn {s.match.turn}", Action.WRITTEN, replaces, [long_text(label, text, hint)]
    )
